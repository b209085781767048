"""A table's life: its keys, the path that every command takes, and the SQLite store."""
