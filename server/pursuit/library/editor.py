"""The editor's boxes, its ready-made stakes, and what a new chase, deck or hazard table starts as."""

from marshmallow import ValidationError

from pursuit.engine.chase import Participant
from pursuit.engine.places import MAX_WAYS
from pursuit.kit import check_words
from pursuit.kit.hazard_fields import FORMAT as HAZARDS_FORMAT
from pursuit.kit.place_fields import FORMAT as DECK_FORMAT
from pursuit.kit.place_fields import WaySchema
from pursuit.kit.shapes import Choice, Input, Json
from pursuit.kit.words import count, listed
from pursuit.protocol.editor import KindName, OfferedParty, PlaceForms, Stakes
from pursuit.registry import RULESETS

_PLAIN: Json = {"dc": 12, "success": {"paces": 1}, "failure": {"paces": -2}}
_BOLD: Json = {"dc": 15, "success": {"paces": 3}, "failure": {"paces": -2, "damage": 2}}
_SLOW: Json = _PLAIN | {"dc": None, "success": {"paces": -1}}
_STAKES: list[Stakes] = [
    {"label": "Plain", "check": _PLAIN},
    {"label": "Bold", "check": _BOLD},
    {"label": "Slow", "check": _SLOW},
    {"label": "Tiring", "check": _BOLD | {"failure": {"paces": -2, "stamina": -3}}},
    {"label": "Helps the others", "check": _PLAIN | {"dc": 14, "success": {"paces": 1, "party": 1}}},
    {"label": "A breather", "check": _SLOW | {"success": {"paces": -2, "stamina": 5}}},
]
_SKILLS = {
    "strength": ["athletics"],
    "dexterity": ["acrobatics", "sleight of hand", "stealth"],
    "constitution": [],
    "intelligence": ["arcana", "history", "investigation", "nature", "religion"],
    "wisdom": ["animal handling", "insight", "medicine", "perception", "survival"],
    "charisma": ["deception", "intimidation", "performance", "persuasion"],
}

_PLACE: list[Input] = [
    {"path": ["name"], "kind": "text", "label": "Name of the place"},
    {"path": ["text"], "kind": "lines", "label": "Read out", "blank": "What the players see, if you like"},
    {"path": ["cover"], "kind": "toggle", "label": "Cover to hide in"},
    {"path": ["safe"], "kind": "toggle", "label": "Safe: reaching it is escape"},
]
_EDGES: list[Choice] = [
    {"value": None, "label": "One die"},
    {"value": "advantage", "label": "Advantage"},
    {"value": "disadvantage", "label": "Disadvantage"},
]
_WAY: list[Input] = [
    {"path": ["name"], "kind": "text", "label": "Way", "blank": "What the button says"},
    {"path": ["dc"], "kind": "number", "label": "DC", "value": _PLAIN["dc"]},
    {"path": ["skills"], "kind": "words", "label": "Best of these skills", "blank": "climb, strength"},
    {"path": ["roll"], "kind": "choice", "label": "Roll", "choices": _EDGES},
]
_EFFECTS: list[Input] = [
    {"path": ["paces"], "kind": "number", "label": "Paces", "blank": "0"},
    {"path": ["stamina"], "kind": "number", "label": "Stamina", "blank": "0"},
    {"path": ["damage"], "kind": "number", "label": "Damage", "blank": "0"},
    {"path": ["party"], "kind": "number", "label": "Others' paces", "blank": "0"},
    {"path": ["remove"], "kind": "number", "label": "Pursuers stopped", "blank": "0"},
    {"path": ["win"], "kind": "toggle", "label": "Wins outright"},
]

_NEW_PLACE: Json = {
    "name": "New place",
    "ways": [
        {"id": "plain", "name": "Push through", "skills": ["athletics", "strength"]} | _PLAIN,
        {"id": "bold", "name": "Leap for it", "skills": ["acrobatics", "dexterity"]} | _BOLD,
        {"id": "slow", "name": "Go round"} | _SLOW,
    ],
}
_NEW_SAFE_PLACE: Json = {"name": "Safety", "safe": True}


def place_forms() -> PlaceForms:
    paired = sorted([skill, ability] for ability, skills in _SKILLS.items() for skill in skills)
    skills = [*paired, *([ability] for ability in _SKILLS)]
    return {
        "place": {each["path"][0]: each for each in _PLACE},
        "way": {each["path"][0]: each for each in _WAY},
        "effects": _EFFECTS,
        "stakes": _STAKES,
        "skills": [{"value": each, "label": each[0].capitalize()} for each in skills],
        "max_ways": MAX_WAYS,
        "new_place": _NEW_PLACE,
        "new_safe_place": _NEW_SAFE_PLACE,
        "new_way": {"name": "Another way"} | _PLAIN,
    }


def blanks() -> dict[KindName, Json]:
    """Each can be saved as it is. The chase is under the first rules that have places."""
    spec = min((each for each in RULESETS.values() if "places" in each.options().fields), key=lambda each: each.rank)
    return {
        "presets": {
            "name": "New chase",
            "ruleset": spec.name,
            "options": {"places": [{"id": "first"} | _NEW_PLACE, {"id": "last"} | _NEW_SAFE_PLACE]},
            spec.foe_side: [{"id": "foe", "name": "Something"}],
        },
        "decks": {"format": DECK_FORMAT, "name": "New deck", "places": [{"id": "drawn"} | _NEW_PLACE]},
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
        return count(len(entry["places"]), "place")
    spec, places = RULESETS[entry["ruleset"]], entry["options"].get("places", [])
    foes = list(dict.fromkeys(one["name"] for one in entry.get(spec.foe_side, [])))
    parts = [spec.title.partition(":")[0], places and count(len(places), "place"), listed(foes[:3])]
    return " · ".join(part for part in parts if part)


def stakes_of(way: Json) -> str:
    """What is at stake on a way that is being typed, or nothing while its effects cannot be read."""
    effects = {name: way[name] for name in ("success", "failure") if name in way}
    unrolled = {"dc": None} if way.get("dc", _PLAIN["dc"]) is None else {}
    try:
        loaded = WaySchema().load({"id": "way", "name": "Way"} | effects | unrolled)
    except ValidationError:
        return ""
    return "No roll. " * bool(unrolled) + check_words.stakes(loaded, win="an outright win")


def offered_party(label: str, members: list[Json], *, alone: bool) -> OfferedParty:
    """A party rested and unhurt, whatever the table remembers. `alone` says that the table has only this one."""
    rested = [
        one | {"stamina": one.get("constitution", Participant.constitution), "hp": one["max_hp"]} for one in members
    ]
    advice = " Save your own party in the Chase tab, to see theirs." * alone
    names = f"{listed([one['name'] for one in members])}, rested and unhurt.{advice}"
    return {"label": label, "note": names, "members": rested}
