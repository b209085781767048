"""Exact odds and simulation, on top of the rules. `chances` and `recall` are light; the rest may load numpy."""
