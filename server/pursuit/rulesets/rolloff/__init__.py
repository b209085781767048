"""`rolloff`: the old opposed roll."""
