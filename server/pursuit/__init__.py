"""Pursuit runs chases for tabletop games.

The public Python surface is `pursuit.client`. Every other module is internal, and may change.
"""

__version__ = "0.3.0"
