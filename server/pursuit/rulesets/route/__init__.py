"""`route`: the players flee through places, choosing a way through each."""
