"""The editor's boxes, and what a new chase, deck or hazard table starts as."""

from pursuit.engine.chase import Participant
from pursuit.kit.hazards import FORMAT as HAZARDS_FORMAT
from pursuit.kit.places import PlaceEditor
from pursuit.kit.places.decks import MAX_PLACES
from pursuit.kit.places.editor import PLACE_WORDS
from pursuit.kit.places.fields import FORMAT as DECK_FORMAT
from pursuit.kit.places.hazard_decks import SKILLS
from pursuit.kit.shapes import Choice, Input, Json
from pursuit.kit.words import count, listed
from pursuit.protocol.editor import KindName, OfferedParty, PlaceForms
from pursuit.registry import RULESETS

_PLACE: list[Input] = [
    {"path": ["text"], "kind": "lines", "label": "Read out", "blank": "What the players see, if you like"},
    {"path": ["ending"], "kind": "lines", "label": "Ending", "blank": "Read out when someone gets away from it"},
]
_EDGES: list[Choice] = [
    {"value": None, "label": "One die"},
    {"value": "advantage", "label": "Advantage"},
    {"value": "disadvantage", "label": "Disadvantage"},
]
_WAY: list[Input] = [
    {"path": ["name"], "kind": "text", "label": "Way", "blank": "What the button says"},
    {"path": ["dc"], "kind": "number", "label": "DC"},
    {"path": ["skills"], "kind": "words", "label": "Best of these skills", "blank": "climb, strength"},
    {"path": ["roll"], "kind": "choice", "label": "Roll", "choices": _EDGES},
]


def editors() -> dict[str, PlaceEditor]:
    """By ruleset. The first also edits decks."""
    return {name: spec.editor for name, spec in RULESETS.items() if spec.editor}


def editor_for(entry: Json) -> PlaceEditor:
    """Return the editor of a half-finished preset's ruleset, or else that of decks."""
    known = editors()
    return known.get(str(entry.get("ruleset"))) or next(iter(known.values()))


def place_forms(editor: PlaceEditor) -> PlaceForms:
    paired = sorted([skill, ability] for ability, skills in SKILLS.items() for skill in skills)
    skills, usual = [*paired, *([ability] for ability in SKILLS)], editor.stakes[0]["check"]
    way = {each["path"][0]: each for each in _WAY}
    safe: Input = {"path": ["safe"], "kind": "toggle", "label": editor.safe}
    words = PLACE_WORDS | dict(editor.words)
    name: Input = {"path": ["name"], "kind": "text", "label": words["name"]}
    if editor.skills:
        skills, way["skills"] = [], {**way["skills"], "blank": editor.skills}
    return {
        "place": {each["path"][0]: each for each in (name, *_PLACE, safe)},
        "words": words,
        "leading": editor.leading,
        "extras": editor.place,
        "way": way | {"dc": {**way["dc"], "value": usual["dc"]}},
        "outcomes": editor.outcomes,
        "stakes": editor.stakes,
        "skills": [{"value": each, "label": each[0].capitalize()} for each in skills],
        "max_ways": editor.max_ways,
        "forks": editor.forks,
        "new_place": {"name": words["new"], "ways": editor.new_ways},
        "new_safe_place": {"name": "Safety", "safe": True},
        "new_finale": {"name": "New finale", "ways": editor.new_ways},
        "new_way": {"name": "Another way"} | usual,
    }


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
            "name": "New chase",
            "ruleset": ruleset,
            "options": {"places": [{"id": "first"} | forms["new_place"], *ending]},
            RULESETS[ruleset].foe_side: [{"id": "foe", "name": "Something"}],
        },
        "decks": {"format": DECK_FORMAT, "name": "New deck", "places": [{"id": "drawn"} | forms["new_place"]]},
        "hazards": {
            "format": HAZARDS_FORMAT,
            "name": "New table",
            "entries": [{"name": "New hazard", "dc": 12, "paces": -1}],
        },
    }


def note(entry: Json) -> str:
    """What a list says of a preset, a deck or a hazard table, as in `Route · 8 places · Ghoul and Bone monk`."""
    if "entries" in entry:
        return count(len(entry["entries"]), "hazard")
    if "places" in entry:
        finales = [count(len(entry["finales"]), "finale")] if entry.get("finales") else []
        return " · ".join([count(len(entry["places"]), "place"), *finales])
    spec, places = RULESETS[entry["ruleset"]], entry["options"].get("places", [])
    foes = list(dict.fromkeys(one["name"] for one in entry.get(spec.foe_side, [])))
    parts = [spec.short_title or spec.name.capitalize(), editor_for(entry).counted(len(places)), listed(foes[:3])]
    return " · ".join(part for part in parts if part)


def offered_party(label: str, members: list[Json], *, alone: bool) -> OfferedParty:
    """A party rested and unhurt, whatever the table remembers. `alone` says that the table has only this one."""
    rested = [
        one | {"stamina": one.get("constitution", Participant.constitution), "hp": one["max_hp"]} for one in members
    ]
    advice = " Save your own party in the Chase tab, to see theirs." * alone
    names = f"{listed([one['name'] for one in members])}, rested and unhurt.{advice}"
    return {"label": label, "note": names, "members": rested}
