"""The ruleset that the architecture page builds, taken from the page itself."""

import re
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

PAGE = Path(__file__).parents[2] / "docs" / "architecture.md"


def example_files():
    """The files that the page tells its reader to save, by name."""
    return dict(re.findall(r"^```\w+ (\S+)\n(.*?)^```", PAGE.read_text("utf-8"), re.MULTILINE | re.DOTALL))


@cache
def example_spec():
    module = sys.modules["stairs"] = ModuleType("stairs")
    exec(example_files()["stairs.py"], vars(module))
    return module.SPEC
