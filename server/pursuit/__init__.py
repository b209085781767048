"""Pursuit runs chases for tabletop games."""
