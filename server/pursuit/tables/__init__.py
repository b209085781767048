"""The path that every command takes: keys, rights, play, undo and correction."""
