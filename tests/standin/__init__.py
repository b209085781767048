"""A strict stand-in for the part of Foundry VTT that the module uses.

It runs the unmodified module in a real browser, and fails the test on anything it does not know. It is written from
Foundry's public documentation and the community's type definitions, so it shows that the module agrees with those,
not that it works in Foundry.
"""

from tests.standin.server import Foundry
from tests.standin.tabs import Tab, Tabs
from tests.standin.world import Role

__all__ = ["Foundry", "Role", "Tab", "Tabs"]
