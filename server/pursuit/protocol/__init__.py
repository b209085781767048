"""The shapes of everything that goes in and out: marshmallow loads the input, and documents the output."""

from typing import Any

Json = dict[str, Any]
