"""A quicker `dataclasses.replace`. A simulation copies runners millions of times, and `__init__` was most of that."""

import dataclasses
from functools import cache
from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    # Type checkers know this one, and hold each field's name and type to the class.
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        """Copy a dataclass with changes. A name that is no field raises `TypeError`."""
        cls = type(original)
        count = _plain_field_count(cls)
        # Too many values means a misspelt name, or a cached property that the copy must not keep.
        if not count or len(values := original.__dict__ | changes) != count:
            return dataclasses.replace(original, **changes)
        copy = object.__new__(cls)
        object.__setattr__(copy, "__dict__", values)
        return copy

    @cache
    def _plain_field_count(cls):
        """How many fields the class has, or 0 if only its `__init__` can make one."""
        return 0 if hasattr(cls, "__post_init__") or "__slots__" in vars(cls) else len(dataclasses.fields(cls))
