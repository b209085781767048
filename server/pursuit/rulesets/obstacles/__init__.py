"""`obstacles`: the party moves as one, and earns points between them to get past each obstacle."""
