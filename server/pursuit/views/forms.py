"""Describes a schema's fields for drawing, so that a new ruleset or option needs no JavaScript."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING
from dataclasses import fields as dataclass_fields
from typing import Any, cast

from marshmallow import Schema, fields, missing, validate
from msgspec import to_builtins

from pursuit.kit.fields import Bonuses, BoundedList
from pursuit.kit.hazards import WeaponField
from pursuit.kit.library import Kind, LibraryField
from pursuit.kit.shapes import Choice, Input, Json
from pursuit.language import tr, tr_later
from pursuit.language.formats import capitalised
from pursuit.language.skills import skill_names

Labels = Callable[[Kind], Mapping[str, str]]
"""Gives the labels of a library's things of one kind, by name."""


def defaults_of(cls: type) -> Json:
    """Return a dataclass's default values, by field name."""
    return {field.name: field.default for field in dataclass_fields(cls) if field.default is not MISSING}


def inputs(
    schema: Schema,
    names: Iterable[str] | None = None,
    values: Mapping[str, Any] | None = None,
    *,
    under: str | None = None,
    library: Labels = lambda _: {},
) -> list[Input]:
    """Return the inputs for the named fields, or for all that have a label.

    `values` fills them in, `under` is the key that holds them when sent, and `library` lists the things of a kind.
    """
    drawn: list[Input] = []
    for name in names or [name for name, field in schema.fields.items() if "title" in field.metadata]:
        field = schema.fields[name]
        value = (values or {}).get(name) if field.load_default is missing else field.load_default
        words = {"label": tr(field.metadata["title"]), "hint": tr(field.metadata.get("description", ""))}
        words["blank"] = tr(field.metadata.get("blank", ""))
        base = {"path": [under, name] if under else [name], "value": value}
        secret = {"secret": True} if field.metadata.get("secret") else {}
        shown = {each: tr(each) for each in field.metadata.get("named", ()) if tr(each) != each}
        named = {"names": shown} if shown else {}
        drawn.append(cast(Input, base | words | secret | named | _kind(field, value, library)))
    return drawn


def choices(values: Iterable[str]) -> list[Choice]:
    """Return a choice for each value, labelled with that value."""
    return [{"value": value, "label": capitalised(value)} for value in values]


def named_skills() -> Json:
    """What a box of skills needs, to show them in the reader's language."""
    return {"names": names} if (names := skill_names()) else {}


def _kind(field: fields.Field[Any], value: Any, library: Labels) -> Json:
    if field.metadata.get("summarised"):
        return {"kind": "summary", "value": None}
    if option := field.metadata.get("among"):
        return {"kind": "choice", "among": option, "choices": [{"value": None, "label": tr(field.metadata["blank"])}]}
    if isinstance(field, LibraryField):
        none = [{"value": None, "label": tr("None")}] if field.allow_none else []
        things = [{"value": name, "label": capitalised(label)} for name, label in field.offered(library).items()]
        return {"kind": "choice", "choices": [*things, *none]}
    if isinstance(field, fields.Boolean):
        return {"kind": "toggle"}
    if isinstance(field, BoundedList):
        return _list_kind(field, to_builtins(list(value or ())))
    if isinstance(field, Bonuses):
        return {"kind": "bonuses", "value": dict(value or {})} | named_skills()
    for check in field.validators:
        if isinstance(check, validate.OneOf):
            pairs = zip(check.choices, check.labels, strict=True)
            unset = [(None, field.metadata.get("blank", tr_later("None")))] if field.allow_none else []
            return {
                "kind": "choice",
                "choices": [{"value": option, "label": tr(label)} for option, label in [*unset, *pairs]],
            }
        if isinstance(check, validate.Range):
            nullable = {"nullable": True} if field.metadata.get("nullable") else {}
            return {"kind": "number", "min": check.min, "max": check.max} | nullable
    # A number's box is narrow, and sends dice as they are typed.
    return {"kind": "number" if isinstance(field, WeaponField) else "lines" if field.metadata.get("lines") else "text"}


def _list_kind(field: BoundedList, entries: list[Any]) -> Json:
    if not isinstance(field.inner, fields.Nested):
        return {"kind": "words", "value": entries} | (named_skills() if field.metadata.get("skills") else {})
    entry = field.inner.schema
    return {"kind": "list", "value": entries, "inputs": inputs(entry), "ids": "id" in entry.fields}
