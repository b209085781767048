"""The console's editor of chases, decks and hazard tables. Its pages are in `web/pages/console/prepare`."""
