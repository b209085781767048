"""Exact odds and simulation, on top of the rules. Only `chances`, `recall` and `link` are sure not to load numpy."""
