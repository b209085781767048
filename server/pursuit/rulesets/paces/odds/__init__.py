"""Exact odds for a lone runner in `paces`."""
