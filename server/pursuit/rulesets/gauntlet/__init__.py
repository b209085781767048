"""`gauntlet`: survive five rounds, each with its own obstacle."""
