"""`slots`: fleeing a fight, and bargaining after the roll."""
