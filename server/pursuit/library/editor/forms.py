"""The editor's boxes, and what a new chase, deck or hazard table starts as."""

from typing import Any, cast

from pursuit.engine.chase import Participant
from pursuit.kit.hazards import FORMAT as HAZARDS_FORMAT
from pursuit.kit.places import PlaceEditor
from pursuit.kit.places.decks import MAX_PLACES
from pursuit.kit.places.editor import PLACE_WORDS
from pursuit.kit.places.fields import FORMAT as DECK_FORMAT
from pursuit.kit.places.hazard_decks import SKILLS
from pursuit.kit.shapes import Choice, Input, Json
from pursuit.kit.words import capitalised, listed
from pursuit.language import tr, tr_n
from pursuit.language.skills import folded, skill_name
from pursuit.protocol.editor import KindName, OfferedParty, PlaceForms
from pursuit.registry import RULESETS
from pursuit.views.forms import named_skills

_SHOWN = ("label", "hint", "blank", "name")
"""The fields of a `PlaceEditor`'s boxes, stakes and new ways that hold words."""


def editors() -> dict[str, PlaceEditor]:
    """By ruleset. The first also edits decks."""
    return {name: spec.editor for name, spec in RULESETS.items() if spec.editor}


def editor_for(entry: Json) -> PlaceEditor:
    """Return the editor of a half-finished preset's ruleset, or else that of decks."""
    known = editors()
    return known.get(str(entry.get("ruleset"))) or next(iter(known.values()))


def place_forms(editor: PlaceEditor) -> PlaceForms:
    usual, new_ways = editor.stakes[0]["check"], _in_words(editor.new_ways)
    words = {key: tr(text) for key, text in (PLACE_WORDS | dict(editor.words)).items()}
    place: list[Input] = [
        {"path": ["name"], "kind": "text", "label": words["name"]},
        {"path": ["text"], "kind": "lines", "label": tr("Read out"), "blank": tr("What the players see, if you like")},
        {
            "path": ["ending"],
            "kind": "lines",
            "label": tr("Ending"),
            "blank": tr("Read out when someone gets away from it"),
        },
        {"path": ["safe"], "kind": "toggle", "label": tr(editor.safe)},
    ]
    return {
        "place": {each["path"][0]: each for each in place},
        "words": words,
        "leading": editor.leading,
        "extras": _in_words(editor.place),
        "way": {each["path"][0]: each for each in _way_boxes(editor, usual["dc"])},
        "outcomes": _in_words(editor.outcomes),
        "stakes": _in_words(editor.stakes),
        "skills": [] if editor.skills else _skill_choices(),
        "max_ways": editor.max_ways,
        "forks": editor.forks,
        "new_place": {"name": words["new"], "ways": new_ways},
        "new_safe_place": {"name": tr("Safety"), "safe": True},
        "new_finale": {"name": tr("New finale"), "ways": new_ways},
        "new_way": {"name": tr("Another way")} | usual,
    }


def _way_boxes(editor: PlaceEditor, dc: int | None) -> list[Input]:
    edges: list[Choice] = [
        {"value": None, "label": tr("One die")},
        {"value": "advantage", "label": tr("Advantage")},
        {"value": "disadvantage", "label": tr("Disadvantage")},
    ]
    example = tr(editor.skills) if editor.skills else tr("climb, strength")
    skills = {"path": ["skills"], "kind": "words", "label": tr("Best of these skills"), "blank": example}
    return [
        {"path": ["name"], "kind": "text", "label": tr("Way"), "blank": tr("What the button says")},
        {"path": ["dc"], "kind": "number", "label": tr("DC"), "value": dc},
        cast(Input, skills | named_skills()),
        {"path": ["roll"], "kind": "choice", "label": tr("Roll"), "choices": edges},
    ]


def _skill_choices() -> list[Choice]:
    paired = [[skill, ability] for ability, skills in SKILLS.items() for skill in skills]
    paired.sort(key=lambda pair: folded(skill_name(pair[0])))
    return [
        {"value": each, "label": capitalised(skill_name(each[0]))} for each in (*paired, *([one] for one in SKILLS))
    ]


def _in_words(marked: Any, key: str = "") -> Any:
    if isinstance(marked, dict):
        return {name: _in_words(each, name) for name, each in marked.items()}
    if isinstance(marked, list | tuple):
        return [_in_words(each) for each in marked]
    return tr(marked) if key in _SHOWN else marked


def outlines(entry: Json) -> list[list[str]]:
    """Return the lines that stand for each place of a half-finished preset, if its rules give any."""
    match editor_for(entry).outline, entry:
        case outline, {"options": {"places": list(places)}} if outline:
            return [outline(place) if isinstance(place, dict) else [] for place in places[:MAX_PLACES]]
    return []


def blanks() -> dict[KindName, Json]:
    """Each can be saved as it is. The chase is under the first rules that have places."""
    ruleset, editor = next(iter(editors().items()))
    forms = place_forms(editor)
    ending = [{"id": "last"} | forms["new_safe_place"]] * editor.forks
    return {
        "presets": {
            "name": tr("New chase"),
            "ruleset": ruleset,
            "options": {"places": [{"id": "first"} | forms["new_place"], *ending]},
            RULESETS[ruleset].foe_side: [{"id": "foe", "name": tr("Something")}],
        },
        "decks": {"format": DECK_FORMAT, "name": tr("New deck"), "places": [{"id": "drawn"} | forms["new_place"]]},
        "hazards": {
            "format": HAZARDS_FORMAT,
            "name": tr("New table"),
            "entries": [{"name": tr("New hazard"), "dc": 12, "paces": -1}],
        },
    }


def note(entry: Json) -> str:
    """What a list says of a preset, a deck or a hazard table, as in `Route · 8 places · Ghoul and Bone monk`."""
    if "entries" in entry:
        return tr_n("{n} hazard", "{n} hazards", len(entry["entries"]))
    if "places" in entry:
        finales = [tr_n("{n} finale", "{n} finales", len(entry["finales"]))] if entry.get("finales") else []
        return " · ".join([tr_n("{n} place", "{n} places", len(entry["places"])), *finales])
    spec, places = RULESETS[entry["ruleset"]], entry["options"].get("places", [])
    foes = list(dict.fromkeys(one["name"] for one in entry.get(spec.foe_side, [])))
    parts = [tr(spec.short_title or capitalised(spec.name)), editor_for(entry).counted(len(places)), listed(foes[:3])]
    return " · ".join(part for part in parts if part)


def offered_party(label: str, members: list[Json], *, alone: bool) -> OfferedParty:
    """A party rested and unhurt, whatever the table remembers. `alone` says that the table has only this one."""
    rested = [
        one | {"stamina": one.get("constitution", Participant.constitution), "hp": one["max_hp"]} for one in members
    ]
    names = listed([one["name"] for one in members])
    told = tr_n("{names}, rested and unhurt.", "{names}, rested and unhurt.", len(members), names=names)
    advice = [tr("Save your own party in the Chase tab, to see theirs.")] * alone
    return {"label": label, "note": " ".join([told, *advice]), "members": rested}
