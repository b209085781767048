"""Checking a preset against the library in which it is to be kept."""

from random import Random
from typing import Any

from pursuit.engine.chase import Participant
from pursuit.engine.dice import Dice
from pursuit.engine.errors import Code, Refusal
from pursuit.engine.rules import AnyRules
from pursuit.kit.fields import load
from pursuit.kit.library import Kind, library_fields
from pursuit.kit.words import listed
from pursuit.language import tr, tr_later
from pursuit.language.skills import with_skill_ids
from pursuit.library.setups import looked_up
from pursuit.library.shelf import PRESETS, Library, handle_of
from pursuit.protocol import Json
from pursuit.protocol.participants import for_next_time, participant_from, sides_of
from pursuit.protocol.setups import PresetSchema, RulesSchema
from pursuit.registry import DEFAULT_RULESET, RULESETS

# No id that passes validation holds this character, so it cannot clash with the preset's own.
_ANYONE = "\0"


def from_setup(name: str, setup: Json, library: Library) -> Json:
    """Return a setup as a preset, with the pitch of any that has that name. Only its rules and options are checked."""
    rules = {"ruleset": setup.get("ruleset", DEFAULT_RULESET), "options": setup.get("options", {})}
    side = RULESETS[load(RulesSchema(), rules, "preset")["ruleset"]].foe_side
    named = {"name": name} | _pitch_of(library.namesake(PRESETS, name) or {})
    return named | rules | ({side: setup[side]} if side in setup else {})


def checked(preset: Any, library: Library, what: str = PRESETS.noun) -> Json:
    """Return a preset as it is stored, or refuse one that would not start. A refusal calls it `what`."""
    rules, players, foes = _cast(load(PresetSchema(), preset, what), library)
    rules.start(players, foes, Dice({}, Random(0)))
    side = RULESETS[rules.name].foe_side
    kept = {"name": preset["name"], **_pitch_of(preset), "ruleset": rules.name, "options": preset.get("options", {})}
    return dict(with_skill_ids(kept | {side: for_next_time(preset[side])}))


def warnings_of(preset: Json, library: Library) -> list[str]:
    """Return what is amiss on a checked preset's map, though it can be played."""
    rules, _, foes = _cast(load(PresetSchema(), preset, "preset"), library)
    editor, options = RULESETS[rules.name].editor, vars(rules)
    return [each["text"] for each in editor.warnings(options["places"], foes, options.get("rounds"))] if editor else []


def named_by(preset: Json, library: Library) -> dict[str, tuple[Kind, str]]:
    """Return, by option, the things that a stored preset takes from the library, if only by default."""
    spec = RULESETS.get(preset["ruleset"])
    return {
        option: library.meant_by(field, name)
        for option, field in (library_fields(spec.options()) if spec else {}).items()
        if isinstance(name := preset["options"].get(option, field.load_default), str)
    }


def needing(library: Library, kind: Kind, name: str) -> list[str]:
    """Return the names of the table's own presets that use this thing. A built-in one never needs the table's."""
    own = (library.get(PRESETS, each) for each in library.own_names(PRESETS))
    return [
        preset["name"]
        for preset in own
        if (kind, handle_of(name)) in [(each, handle_of(used)) for each, used in named_by(preset, library).values()]
    ]


def remove_unused(library: Library, kind: Kind, name: str) -> None:
    """Delete one of the table's own things. Raises `Refusal` if a preset uses it."""
    if library.owns(kind, name) and (users := needing(library, kind, name)):
        used = tr_later(
            "The {thing} {name} is used by these presets: {presets}. Give those another {thing}, or delete them, first."
        )
        raise Refusal(Code.NOT_ALLOWED, tr(used, thing=kind.thing, name=name, presets=listed(users)))
    library.remove(kind, name)


def _pitch_of(preset: Json) -> Json:
    return {"pitch": preset["pitch"]} if preset.get("pitch") else {}


def _cast(loaded: Json, library: Library) -> tuple[AnyRules, list[Participant], list[Participant]]:
    """Return a loaded preset's rules, a stand-in for the players, and the other side."""
    spec = RULESETS[loaded["ruleset"]]
    rules = spec.rules(**looked_up(spec, loaded["options"], library))
    anyone = [{"id": _ANYONE, "name": tr("A player")}]
    players, foes = sides_of(rules.side, loaded.get("runners", anyone), loaded.get("pursuers", anyone))
    return rules, [participant_from(rules, one) for one in players], [participant_from(rules, one) for one in foes]
