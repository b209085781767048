"""Keeps a table's chases and Foundry's sheets in step, remembering what has been seen and written."""
