"""What a referee prepares: presets, decks and hazard tables, with their files, pasted text and the editor's forms."""
