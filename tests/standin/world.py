"""The documents of one world, and the methods a test builds it with."""

import copy
import math
import random
import string
from collections.abc import Iterable
from enum import IntEnum
from typing import Any

Document = dict[str, Any]

KINDS = (
    "User",
    "Actor",
    "Scene",
    "Token",
    "Macro",
    "JournalEntry",
    "ChatMessage",
    "Setting",
    "Item",
    "Folder",
    "RollTable",
    "Combat",
)
OWNER = 3
PORTRAIT = "icons/svg/mystery-man.svg"


class Role(IntEnum):
    PLAYER = 1
    TRUSTED = 2
    ASSISTANT = 3
    GM = 4


def new_id() -> str:
    return "".join(random.choices(string.ascii_letters + string.digits, k=16))


class World:
    """Documents are plain dicts that change in place, so the one a builder returns stays current."""

    def __init__(self) -> None:
        self.store: dict[str, dict[str, Document]] = {kind: {} for kind in KINDS}
        self.system = "homebrew"
        self.explored: set[tuple[int, int]] = set()
        """The grid spaces from which players' tokens have lifted the fog by moving. Nothing covers them again."""

    def broadcast(self, frame: dict[str, Any]) -> None:
        """Tell every connected tab. A world on its own has none."""

    def documents(self, kind: str) -> list[Document]:
        return list(self.store[kind].values())

    @property
    def messages(self) -> list[Document]:
        return self.documents("ChatMessage")

    def insert(self, kind: str, fields: Document, by: str | None = None) -> Document:
        document = {"_id": new_id(), "flags": {}, **fields}
        self.store[kind][document["_id"]] = document
        self.broadcast({"event": "create", "kind": kind, "source": document, "by": by})
        return document

    def update(
        self, kind: str, document: Document, fields: Document, by: str | None = None, hook: str | None = None
    ) -> None:
        """Replace top-level fields. `hook` is called in place of the document's own."""
        document.update(fields)
        self.broadcast({"event": "update", "kind": kind, "source": document, "changed": fields, "by": by, "hook": hook})

    def delete(self, kind: str, document: Document, by: str | None = None) -> None:
        del self.store[kind][document["_id"]]
        self.broadcast({"event": "delete", "kind": kind, "source": document, "by": by})

    def add_user(self, name: str, role: Role = Role.PLAYER) -> Document:
        return self.insert("User", {"name": name, "role": role, "character": None, "hotbar": {}})

    def add_actor(
        self,
        name: str,
        owners: Iterable[Document] = (),
        *,
        character_of: Document | None = None,
        img: str = PORTRAIT,
        **sheet: Any,
    ) -> Document:
        """`character_of` makes that user an owner too. `sheet` may give `type`, `system`, `items` and `derived`."""
        everyone = [*owners, character_of] if character_of else owners
        ownership = {user["_id"]: OWNER for user in everyone}
        actor = self.insert(
            "Actor",
            {
                "name": name,
                "img": img,
                "ownership": ownership,
                "type": "character",
                "system": {},
                "items": [],
                "derived": {},
            }
            | sheet,
        )
        if character_of:
            self.update("User", character_of, {"character": actor["_id"]})
        return actor

    def import_actor(self, export: Document, *, character_of: Document | None = None) -> Document:
        """Add an actor from Export Data, with every field but its id, folder and picture."""
        fields = {name: value for name, value in copy.deepcopy(export).items() if name not in ("_id", "folder", "img")}
        owner = {character_of["_id"]: OWNER} if character_of else {}
        return self.add_actor(**fields | {"ownership": fields.get("ownership", {}) | owner}, character_of=character_of)

    def add_scene(
        self,
        width: int = 3000,
        height: int = 2000,
        *,
        size: int = 100,
        distance: float = 5,
        units: str = "ft",
        grid_type: int = 1,
        padding: float = 0.25,
        shift: tuple[int, int] = (0, 0),
        vision: bool = False,
    ) -> Document:
        """Tabs open on the first scene. Padding is a share of each side, rounded up to whole grid spaces.

        `shift` moves the map and not the grid, as aligning a map by hand does. `vision` turns on token vision and fog.
        """
        left, top = (math.ceil(side * padding / size) * size for side in (width, height))
        dimensions = {"sceneX": left - shift[0], "sceneY": top - shift[1], "sceneWidth": width, "sceneHeight": height}
        grid = {"size": size, "distance": distance, "units": units, "type": grid_type}
        return self.insert("Scene", {"dimensions": dimensions, "grid": grid, "walls": [], "tokenVision": vision})

    def add_token(
        self,
        scene: Document,
        actor: Document | None,
        column: float = 0,
        row: float = 0,
        *,
        name: str | None = None,
        linked: bool = False,
        hidden: bool = False,
        disposition: int | None = None,
        spaces: float = 1,
    ) -> Document:
        """Unless told otherwise, a token is friendly if its actor has an owner and hostile if not."""
        x, y = _pixels(scene, column, row)
        friendly = actor and OWNER in actor["ownership"].values()
        fields = {
            "sceneId": scene["_id"],
            "name": name or (actor["name"] if actor else "Token"),
            "x": x,
            "y": y,
            "width": spaces,
            "height": spaces,
            "hidden": hidden,
            "disposition": (1 if friendly else -1) if disposition is None else disposition,
            "actorLink": linked,
            "actorId": actor["_id"] if actor else None,
            "texture": {"src": actor["img"] if actor else PORTRAIT},
        }
        if actor and not linked:
            own = copy.deepcopy(actor) | {"_id": new_id(), "copyOf": actor["_id"]}
            fields["ownActor"] = self.insert("Actor", own)["_id"]
        return self.insert("Token", fields)

    def add_wall(self, scene: Document, start: tuple[float, float], end: tuple[float, float]) -> None:
        """Each end is a (column, row) on the map."""
        self.update("Scene", scene, {"walls": [*scene["walls"], [_pixels(scene, *start), _pixels(scene, *end)]]})


def _pixels(scene: Document, column: float, row: float) -> tuple[int, int]:
    size, dimensions = scene["grid"]["size"], scene["dimensions"]
    left, top = (math.ceil(dimensions[edge] / size) for edge in ("sceneX", "sceneY"))
    return round((left + column) * size), round((top + row) * size)
