"""`dash`: the fifth edition's chase, in feet, Dashes and exhaustion."""
