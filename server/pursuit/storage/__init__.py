"""SQLite: the rows, the journal of play, migrations, backups, and mending a damaged file."""
