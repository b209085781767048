"""The built-in readers, one for each game system. `pyproject.toml` registers them, as any other package would."""
