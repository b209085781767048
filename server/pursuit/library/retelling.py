"""A chase's built-in places, hazards and foes in the table's language, when that has changed since it began."""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import Any

from pursuit.engine.chase import Participant
from pursuit.engine.copying import replace
from pursuit.engine.records import ChaseRecord
from pursuit.kit.places.hazard_decks import WAY_NAMES
from pursuit.language import Language, current, in_language, tr_as
from pursuit.language.story import STORY, reworded, story_in
from pursuit.library.shelf import DECKS, HAZARDS, PRESETS


def retold(record: ChaseRecord) -> ChaseRecord:
    """Return a stored chase in the reader's language. Only words change, and none that a referee wrote."""
    code, languages = current().code, record.languages
    if languages == (code,):
        return record
    english = {told: text for each in languages for text, told in _told_in(each).items()}
    foes = tuple(_named(one, english) for one in record.chase.pursuers)
    chase = replace(_retold_fields(record.chase, english), pursuers=foes)
    rules = _retold_fields(record.rules, english)
    return replace(record, rules=rules, chase=chase, languages=tuple(dict.fromkeys([*languages, code])))


def _retold_fields(holder: Any, english: Mapping[str, str]) -> Any:
    """A deck, route or table with one text that is not built in is the referee's, and is left whole as it is."""
    changes = {}
    for name in (field.name for field in fields(holder) if field.name not in ("runners", "pursuers")):
        value = getattr(holder, name)
        if (texts := set(story_in(value, name))) and texts <= english.keys():
            changes[name] = reworded(value, lambda told: tr_as(STORY, english[told]), name)
    return replace(holder, **changes)


def _named(foe: Participant, english: Mapping[str, str]) -> Participant:
    """The start form gives a pack the first one's id, numbered."""
    name, first = english.get(foe.name), foe.id.partition("#")[0]
    return replace(foe, name=tr_as(STORY, name)) if name and (first, name) in _built_in_foes() else foe


def _told_in(code: str) -> dict[str, str]:
    with in_language(Language(code)):
        return {text: tr_as(STORY, text) for text in _built_in_texts()}


@cache
def _built_in_texts() -> tuple[str, ...]:
    things = [kind.built_in() for kind in (DECKS, HAZARDS, PRESETS)]
    return tuple(dict.fromkeys([*story_in(things), *WAY_NAMES.values()]))


@cache
def _built_in_foes() -> set[tuple[str, str]]:
    sides = (preset.get(side, ()) for preset in PRESETS.built_in() for side in ("runners", "pursuers"))
    return {(one["id"], one["name"]) for side in sides for one in side}
