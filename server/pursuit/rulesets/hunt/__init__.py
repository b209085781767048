"""`hunt`: the players give chase, through the same places as on a route."""
