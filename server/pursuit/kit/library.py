"""Options that name something in a table's library."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from marshmallow import ValidationError, fields

from pursuit.kit.fields import Schema, load, nested, parse_json, text


@dataclass(frozen=True)
class Kind:
    """A kind of thing that a table keeps by name."""

    name: str
    """Stored, and the folder under `data/` that holds the built-in ones."""
    noun: str
    forgets: bool = False
    """At the limit the oldest makes way, since the referee never asked for it to be kept."""

    def built_in(self) -> list[Any]:
        """Read the things of this kind that come with Pursuit, as JSON."""
        folder = files("pursuit").joinpath("data", self.name)
        sources = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
        return [parse_json(source.read_bytes()) for source in sources]


class LibraryField(fields.Field[Any]):
    """A thing given whole, or its name. A name is looked up and loaded before the rules see it."""

    def __init__(self, kind: Kind, schema: type[Schema], **options: Any) -> None:
        super().__init__(**options)
        self.kind, self.schema = kind, schema
        self.shapes: tuple[fields.Field[Any], ...] = (text(), nested(schema))

    def load_entry(self, entry: object) -> Any:
        """Load what the library keeps under a name."""
        return load(self.schema(), entry, self.kind.noun)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any) -> Any:
        if not isinstance(value, str | dict):
            raise ValidationError(f"must be a {self.kind.noun}, or the name of one")
        return self.shapes[isinstance(value, dict)].deserialize(value)


def library_fields(schema: Schema) -> dict[str, LibraryField]:
    return {name: field for name, field in schema.fields.items() if isinstance(field, LibraryField)}
