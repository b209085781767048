"""A quicker `dataclasses.replace`. A simulation copies runners millions of times, and `__init__` was most of that."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    # Type checkers know this one, and hold each field's name and type to the class.
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        """For dataclasses that keep their fields, and nothing else, in `__dict__`, and have no `__post_init__`."""
        copy = object.__new__(type(original))
        object.__setattr__(copy, "__dict__", original.__dict__ | changes)
        return copy
