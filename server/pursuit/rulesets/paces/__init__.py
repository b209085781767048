"""`paces`: a tireless pursuer, and a gap that closes."""
