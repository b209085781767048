"""Options that name something in a table's library."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from marshmallow import ValidationError, fields

from pursuit.kit.fields import MAX_CHARACTERS, Schema, load, nested, parse_json, text


@dataclass(frozen=True)
class Kind:
    """A kind of thing that a table keeps by name."""

    name: str
    """Stored, and the folder under `data/` that holds the built-in ones."""
    noun: str
    forgets: bool = False
    """At the limit the oldest makes way, since the referee never asked for it to be kept."""
    suits: Callable[[Any], bool] | None = field(default=None, compare=False)
    """Only the things that pass this are listed."""

    def built_in(self) -> list[Any]:
        """Read the things of this kind that come with Pursuit, as JSON."""
        folder = files("pursuit").joinpath("data", self.name)
        sources = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
        return [parse_json(source.read_bytes()) for source in sources]


class LibraryField(fields.Field[Any]):
    """A thing given whole, or its name. A name is looked up and loaded before the rules see it.

    Things of the `others` kinds serve too, each loaded by its schema. A name means the field's own kind if there is
    one of that name, and `Cellar (hazard table)` means the kind with that noun.
    """

    def __init__(
        self, kind: Kind, schema: type[Schema], others: Mapping[Kind, type[Schema]] | None = None, **options: Any
    ) -> None:
        super().__init__(**options)
        self.kind, self._others = kind, others or {}
        self._schemas = {kind: schema, **self._others}
        self._wholes = [nested(each) for each in self._schemas.values()]
        longest = MAX_CHARACTERS + max((len(_suffix(other)) for other in self._others), default=0)
        self.shapes: tuple[fields.Field[Any], ...] = (text(longest), *self._wholes)

    def offered(self, names: Callable[[Kind], Iterable[str]]) -> list[str]:
        """What a form lists, given the names of each kind. No two of them mean the same thing."""
        return [*names(self.kind), *(name + _suffix(other) for other in self._others for name in names(other))]

    def meanings(self, name: str) -> list[tuple[Kind, str]]:
        """The kinds and names that a name may stand for. It stands for the first that exists."""
        marked = [(other, name.removesuffix(_suffix(other))) for other in self._others if name.endswith(_suffix(other))]
        return [*marked, *((kind, name) for kind in self._schemas)]

    def load_entry(self, kind: Kind, entry: object) -> Any:
        """Load what the library keeps under a name."""
        return load(self._schemas[kind](), entry, kind.noun)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any) -> Any:
        if not isinstance(value, str | dict):
            raise ValidationError(f"must be a {self.kind.noun}, or the name of one")
        if isinstance(value, str):
            return self.shapes[0].deserialize(value)
        return max(self._wholes, key=lambda shape: len(value.keys() & shape.schema.fields)).deserialize(value)


def _suffix(kind: Kind) -> str:
    return f" ({kind.noun})"


def library_fields(schema: Schema) -> dict[str, LibraryField]:
    return {name: field for name, field in schema.fields.items() if isinstance(field, LibraryField)}
