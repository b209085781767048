"""Whole tables in and out of a data folder: exports, imports and restoring."""
