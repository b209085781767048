"""The game: pure functions from a chase, a command and dice to a new chase and its events."""
