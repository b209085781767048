"""Options that name something in a table's library."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from marshmallow import ValidationError, fields

from pursuit.kit.fields import MAX_CHARACTERS, Schema, load, nested, parse_json, text
from pursuit.language import tr, tr_as


@dataclass(frozen=True)
class Kind:
    """A kind of thing that a table keeps by name."""

    name: str
    """Stored, and the folder under `data/` that holds the built-in ones."""
    noun: str
    """In English. Mark it with `tr_later(noun, "thing")`."""
    forgets: bool = False
    """At the limit the oldest makes way, since the referee never asked for it to be kept."""
    suits: Callable[[Any], bool] | None = field(default=None, compare=False)
    """Only the things that pass this are listed."""

    @property
    def thing(self) -> str:
        """The noun, in the reader's language."""
        return tr_as("thing", self.noun)

    def built_in(self) -> list[Any]:
        """Read the things of this kind that come with Pursuit, as JSON and in English."""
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
        longest = MAX_CHARACTERS + max((len(_suffix(other.noun)) for other in self._others), default=0)
        self.shapes: tuple[fields.Field[Any], ...] = (text(longest), *self._wholes)

    def offered(self, labels: Callable[[Kind], Mapping[str, str]]) -> dict[str, str]:
        """What a form lists, given each kind's labels by name. No two of the names mean the same thing."""
        return dict(labels(self.kind)) | {
            name + _suffix(other.noun): label + _suffix(other.thing)
            for other in self._others
            for name, label in labels(other).items()
        }

    def meanings(self, name: str) -> list[tuple[Kind, str]]:
        """The kinds and names that a name may stand for. It stands for the first that exists."""
        suffixes = [(other, _suffix(noun)) for other in self._others for noun in (other.noun, other.thing)]
        marked = [(other, name.removesuffix(suffix)) for other, suffix in suffixes if name.endswith(suffix)]
        return [*marked, *((kind, name) for kind in self._schemas)]

    def load_entry(self, kind: Kind, entry: object) -> Any:
        """Load what the library keeps under a name."""
        return load(self._schemas[kind](), entry, kind.noun)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any) -> Any:
        if not isinstance(value, str | dict):
            raise ValidationError(tr("must be a {thing}, or the name of one", thing=self.kind.thing))
        if isinstance(value, str):
            return self.shapes[0].deserialize(value)
        return max(self._wholes, key=lambda shape: len(value.keys() & shape.schema.fields)).deserialize(value)


def _suffix(noun: str) -> str:
    return f" ({noun})"


def library_fields(schema: Schema) -> dict[str, LibraryField]:
    return {name: field for name, field in schema.fields.items() if isinstance(field, LibraryField)}
