"""Odds and simulation for any ruleset, through its solver. Only `link` is sure not to load numpy."""
