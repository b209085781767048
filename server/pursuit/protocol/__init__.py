"""The shapes of everything that goes in and out."""

from pursuit.kit.shapes import Json

__all__ = ["Json"]
