"""The start form's gallery: a poster for each preset, and the grounds on which a chase can be improvised.

Presets are read as they are stored, since loading some hundreds of them would keep the form waiting.
"""

from collections.abc import Sequence
from typing import Protocol

from pursuit.engine.chase import Participant
from pursuit.kit.library import Kind, LibraryField, library_fields
from pursuit.kit.scenery import SCENERIES
from pursuit.kit.shapes import Json
from pursuit.kit.words import capitalised, packs
from pursuit.language import tr, tr_later
from pursuit.protocol.gallery import Ground, Grounds, Poster
from pursuit.protocol.replies import RulesetForm
from pursuit.registry import RULESETS
from pursuit.views.draft import STANCES
from pursuit.views.scene.sides import figures_of

_KINDS = tr_later({"runners": "The party flees", "pursuers": "The party gives chase"})


class Shelf(Protocol):
    """What the gallery reads of a table's library."""

    def labels(self, kind: Kind) -> dict[str, str]: ...
    def find(self, kind: Kind, name: str) -> Json | None: ...
    def meant_by(self, field: LibraryField, name: str) -> tuple[Kind, str]: ...


def posters(presets: Sequence[Json], forms: Sequence[RulesetForm], ready: Sequence[Json], shelf: Shelf) -> list[Poster]:
    """The table's own come first. Of the `ready` ones, those with places of their own come before the rest."""
    by_name = {form["name"]: form for form in forms}
    named = {name: library_fields(RULESETS[name].options()) for name in by_name}
    playable = [one for one in presets if one["ruleset"] in by_name]
    playable.sort(key=lambda one: (one in ready, one in ready and "places" not in one["options"]))
    return [
        _poster(one, by_name[one["ruleset"]], _scenery_named(one, named[one["ruleset"]], shelf), own=one not in ready)
        for one in playable
    ]


def grounds(shelf: Shelf) -> dict[str, Grounds]:
    """By ruleset: its decks or hazard tables or, if it takes neither, the sceneries."""
    found: dict[str, Grounds] = {}
    by_kind: dict[Kind, list[Ground]] = {}
    for name, spec in RULESETS.items():
        schema = spec.options()
        if named := library_fields(schema):
            option, field = next(iter(named.items()))
            if field.kind not in by_kind:
                by_kind[field.kind] = _grounds_of(field.kind, shelf)
            found[name] = {"option": option, "choices": by_kind[field.kind]}
        elif "scenery" in schema.fields:
            drawn: list[Ground] = [
                {"value": each, "label": tr(words), "terrain": each} for each, words in SCENERIES.items()
            ]
            found[name] = {"option": "scenery", "choices": drawn}
    return found


def _grounds_of(kind: Kind, shelf: Shelf) -> list[Ground]:
    return [
        {"value": name, "label": capitalised(label), "terrain": _scenery_of(shelf.find(kind, name))}
        for name, label in shelf.labels(kind).items()
    ]


def _poster(preset: Json, form: RulesetForm, ground: str, *, own: bool) -> Poster:
    spec = RULESETS[preset["ruleset"]]
    options = {box["path"][0]: box["value"] for box in form["options"]} | preset["options"]
    billing, (side, kind) = spec.billing(options), _kind(form, options)
    places = spec.editor.counted(len(options.get("places") or ())) if spec.editor else ""
    foes = [one for one in preset[spec.foe_side] if not one.get("waits_at")]
    silhouette, count = figures_of(foes, foes, None, hunt=side == "pursuers") if foes else (None, 0)
    return {
        "name": preset["name"],
        "pitch": preset.get("pitch") or packs(Participant(id=one["id"], name=one["name"]) for one in foes),
        "kind": kind,
        "length": places or tr(billing.length),
        "game": tr(billing.game),
        "own": own,
        "terrain": options.get("scenery") or billing.scenery or ground,
        "silhouette": silhouette,
        "count": count,
        "hunt": side == "pursuers",
    }


def _kind(form: RulesetForm, options: Json) -> tuple[str | None, str]:
    """The players' side, and that in words. A race has no side, and takes its words from the option that says so."""
    if not (stance := form.get("stances", {}).get("runners")):
        return form["party"], tr(_KINDS[form["party"]])
    [option] = stance
    if side := next((side for side, value in STANCES.items() if value == options[option]), None):
        return side, tr(_KINDS[side])
    box = next(box for box in form["options"] if box["path"] == [option])
    return None, next(each["label"] for each in box["choices"] if each["value"] == options[option])


def _scenery_named(preset: Json, fields: dict[str, LibraryField], shelf: Shelf) -> str:
    """That of the deck or hazard table that a preset names, or holds."""
    for option, field in fields.items():
        thing = preset["options"].get(option, field.load_default)
        return _scenery_of(shelf.find(*shelf.meant_by(field, thing)) if isinstance(thing, str) else thing)
    return "plain"


def _scenery_of(thing: Json | None) -> str:
    scenery: str = (thing or {}).get("scenery") or "plain"
    return scenery
