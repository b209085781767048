"""The start dialog: a first guess at the setup, and the forms for changing it."""

import re
from collections import Counter
from collections.abc import Sequence
from operator import attrgetter
from typing import cast

from pursuit.engine.chase import Participant
from pursuit.engine.records import TableState
from pursuit.engine.rules import AnyRules
from pursuit.kit.fields import MAX_CHARACTERS
from pursuit.kit.shapes import Input, Json
from pursuit.kit.sheets import OwnRules
from pursuit.kit.spec import RulesetSpec
from pursuit.kit.words import listed
from pursuit.language import tr, tr_later
from pursuit.protocol import replies
from pursuit.protocol.participants import PURSUER_DEFAULTS, USUAL_PLAYER, for_next_time, participant_schema
from pursuit.registry import RULESETS
from pursuit.views.forms import Labels, defaults_of, inputs
from pursuit.views.tuning import level_input

FIRST_OFFERED = next(iter(RULESETS))
"""The rules that a table is offered until it has played some."""

_FOE_HP = tr_later("With none, attacks cannot stop it. Players never see the number.")
_RARE = ("shoots", "sweeps", "wants", "silhouette")
_UNSEEN = tr_later("Something")
STANCES = {"runners": "flee", "pursuers": "hunt"}
"""An option that offers both of these says whether the players flee or give chase."""


def from_tokens(tokens: list[Json], party: list[Json], state: TableState) -> Json:
    """Guess a `setup` from Foundry's tokens, with `notes` on the guess.

    `tokens` are selected or targeted. `party` is the players' characters, for when none of those is a runner.
    """
    runners, pursuers = _sides(tokens)
    notes = []
    if not runners:
        taken = {token["id"] for token in pursuers}
        runners = [character for character in party if character["id"] not in taken]
        notes.append(
            tr("No runner was selected, so these are the players' characters.")
            if runners
            else tr("No runner was selected. Type one in, or select tokens and click Start Pursuit again.")
        )
    if not pursuers:
        notes.append(tr("No pursuer was selected or targeted, so this one has no token. Give it a name."))
    if hidden := [token["name"] for token in pursuers if token["hidden"]]:
        notes.append(tr("Hidden from the players, and so not named or pictured: {names}.", names=listed(hidden)))
    pursuers = _unnumbered(pursuers)
    cast = cast_of([*runners, *pursuers], state, masked=pursuers)
    setup = {
        "ruleset": FIRST_OFFERED,
        "runners": cast[: len(runners)] or [{"id": "runner-1", "name": tr("Runner")}],
        "pursuers": cast[len(runners) :] or [{"id": "pursuer-1", "name": tr(_UNSEEN)}],
    }
    return {"setup": setup, "notes": notes}


def liked_rules(improvised: Sequence[AnyRules], own: OwnRules | None) -> list[RulesetSpec]:
    """Return the rulesets in the order in which they are offered for improvising.

    `improvised` has the rules of the table's recent chases that came from no preset, newest first. Failing those, the
    world's `own` may come first.
    """
    preferred = [own.ruleset] if own and own.preferred else []
    names = [*(rules.name for rules in improvised), *preferred, FIRST_OFFERED, *RULESETS]
    return [RULESETS[name] for name in names if name in RULESETS]


def under_rules(setup: Json, spec: RulesetSpec, improvised: Sequence[AnyRules]) -> Json:
    """Put a guessed setup under some rules, in the kind of chase that was last improvised in them."""
    last = next((rules for rules in improvised if rules.name == spec.name), spec.rules)
    kind = {name: getattr(last, name) for name in _stances(inputs(spec.options())).get("runners", ())}
    return {"ruleset": spec.name, "options": kind, spec.rules.side: setup["runners"], spec.foe_side: setup["pursuers"]}


def first_setup(party: list[Json], preset: Json) -> Json:
    """Return a setup for a table that has never played: a preset's other side, under the rules offered first."""
    return from_memory(
        party, preset if preset["ruleset"] == FIRST_OFFERED else preset | {"ruleset": FIRST_OFFERED, "options": {}}
    )


def from_memory(party: list[Json], rules: Json) -> Json:
    """Return a setup for a party, with the rules, options and other side of `rules`, a preset or an earlier setup."""
    spec = RULESETS[rules["ruleset"]]
    # What was tuned last time was tuned to the party as they were then.
    stale = spec.tuning.option if spec.tuning and rules.get("tuned") else None
    return {
        "ruleset": spec.name,
        "options": {name: value for name, value in rules.get("options", {}).items() if name != stale},
        spec.rules.side: for_next_time(party),
        spec.foe_side: for_next_time(rules[spec.foe_side]),
    } | ({"origin": rules["origin"]} if "origin" in rules else {})


def with_forms(guess: Json, library: Labels, presets: Sequence[Json], *, from_sheets: bool) -> replies.Draft:
    """Complete a draft with each ruleset's form and the table's presets. Sheets keep their own full hit points."""
    foes = guess["setup"][RULESETS[guess["setup"]["ruleset"]].foe_side]
    forms = {
        "rulesets": ruleset_forms(library, ("max_hp",) if from_sheets else ()),
        "presets": [_preset_setup(preset, foes) for preset in presets if preset["ruleset"] in RULESETS],
    }
    return cast(replies.Draft, guess | forms)


def with_own_rules(draft: replies.Draft, own: OwnRules, settings: Json) -> replies.Draft:
    """Offer a world's own rules, and put the options that it settles into their form, their presets and the setup."""
    settled, spec = dict(own.options(settings)), RULESETS[own.ruleset]

    def in_setup(setup: Json) -> Json:
        return setup | {"options": setup.get("options", {}) | settled} if setup["ruleset"] == spec.name else setup

    def in_form(form: replies.RulesetForm) -> replies.RulesetForm:
        boxes = [box | {"value": settled.get(box["path"][0], box["value"])} for box in form["options"]]
        return form | {"options": boxes, "settled": settled}

    return draft | {
        "setup": in_setup(draft["setup"]),
        "presets": [in_setup(preset) for preset in draft["presets"]],
        "rulesets": [in_form(form) if form["name"] == spec.name else form for form in draft["rulesets"]],
        "offer": {"ruleset": spec.name, "text": tr(own.offer)},
    }


def ruleset_forms(library: Labels, omitted: Sequence[str] = ()) -> list[replies.RulesetForm]:
    """Return each ruleset's boxes but for the `omitted` fields, in the order in which they are offered."""
    return [_form(spec, library, omitted) for spec in sorted(RULESETS.values(), key=attrgetter("rank"))]


def namesakes(runners: Sequence[Participant]) -> list[str]:
    """Return a warning for each name that runners share."""
    names = Counter(runner.name for runner in runners)
    return [
        tr("{n} runners are called {name}. Rename them, to tell them apart.", n=times, name=name)
        for name, times in names.items()
        if times > 1
    ]


def _sides(tokens: list[Json]) -> tuple[list[Json], list[Json]]:
    """Players' tokens run. Of the rest, targets give chase; with no target, the hostile; failing that, all."""
    others = [token for token in tokens if not token["player_owned"]]
    pursuers = [token for token in others if token["targeted"]] or [token for token in others if token["hostile"]]
    # Only pursuers are masked, so the hidden begin on that side, and keep their masks if they are moved.
    pursuers = [token for token in others if token in pursuers or token["hidden"]]
    if not pursuers and len(others) < len(tokens):
        pursuers = others
    return [token for token in tokens if token not in pursuers], pursuers


def _unnumbered(tokens: list[Json]) -> list[Json]:
    """Give one name to copies that Foundry has numbered, as in `Ghoul (2)`, so that they are a pack."""
    names = [re.sub(r" \(\d+\)$", "", token["name"]) for token in tokens]
    return [
        token | {"name": name} if names.count(name) > 1 else token for token, name in zip(tokens, names, strict=True)
    ]


def _masked(token: Json) -> Json:
    # An actor's id would lead a curious player from a disguise to its sheet.
    stranger = token if token["player_owned"] else token | {"id": token["ref"].rpartition(".")[2] or token["ref"]}
    return stranger | {"name": tr(_UNSEEN), "image": None} if token["hidden"] else stranger


def cast_of(tokens: list[Json], state: TableState, masked: list[Json]) -> list[Json]:
    """Participants for these tokens. Those in `masked` give away no more than the players can see."""
    cast: dict[str, Json] = {}
    for number, seen in enumerate(tokens, 1):
        token = _masked(seen) if seen in masked else seen
        who = f"{token['id']}-{number}" if token["id"] in cast else token["id"]
        name = token["name"].strip()[:MAX_CHARACTERS] or tr("Nameless")
        cast[who] = {"id": who, "name": name, "image": token["image"], "ref": token["ref"]}
        if who in state.winded:
            cast[who]["constitution"] = state.winded[who].constitution
    return list(cast.values())


def participant_inputs(
    spec: RulesetSpec, side: str, values: Json | None = None, under: str | None = None, omitted: Sequence[str] = ()
) -> list[Input]:
    """Return the boxes for a participant on one side of a setup, "runner" or "pursuer", filled in with `values`."""
    players = f"{side}s" == spec.rules.side
    names = [name for name in (spec.player_fields if players else spec.foe_fields) if name not in omitted]
    usual = (
        defaults_of(spec.rules.participant_type) | {"stamina": None} | ({} if side == "runner" else PURSUER_DEFAULTS)
    )
    usual |= USUAL_PLAYER if players else {} if spec.foes_always_have_hp else {"hp": None}
    boxes = inputs(participant_schema(spec)(), ["name", *names], usual | (values or {}), under=under)
    if not players and "hp" in names:
        boxes[1 + names.index("hp")]["secret"] = True
        if not spec.foes_always_have_hp:
            boxes[1 + names.index("hp")] |= {"hint": tr(_FOE_HP), "blank": tr("none")}
    for box in boxes:
        if box["path"][-1] in _RARE:
            box["rare"] = True
    return boxes


def _form(spec: RulesetSpec, library: Labels, omitted: Sequence[str]) -> replies.RulesetForm:
    tunes = spec.tuning.option if spec.tuning else None
    options = inputs(spec.options(), values=defaults_of(spec.rules), library=library)
    return {
        "name": spec.rules.name,
        "title": tr(spec.title),
        "party": spec.rules.side,
        "options": [_left_to_tuning(box) if box["path"] == [tunes] else box for box in options],
        "runners": participant_inputs(spec, "runner", omitted=omitted),
        "pursuers": participant_inputs(spec, "pursuer", omitted=omitted),
        "tuning": level_input() if spec.tuning else None,
        "tunes": tunes,
        "stances": _stances(options),
    }


def _stances(options: Sequence[Input]) -> dict[str, Json]:
    for box in options:
        offered = [choice["value"] for choice in box.get("choices", ())]
        if all(value in offered for value in STANCES.values()):
            return {side: {box["path"][0]: value} for side, value in STANCES.items()}
    return {}


def _left_to_tuning(box: Input) -> Input:
    hint = " ".join([box.get("hint", ""), tr("Leave it blank to have it tuned.")]).strip()
    return {**box, "value": None, "blank": tr("tuned"), "hint": hint}


def _preset_setup(preset: Json, pursuers: list[Json]) -> Json:
    """Return a preset with its numbers given to the tokens that were chosen as the other side, if any were.

    A token keeps its sheet's hit points. Those who lie in wait stay as they are, since the tokens give chase.
    A preset with nobody on the other side has no place for tokens.
    """
    own = ("id", "name", "image", "ref", "hp")
    tokens = [{name: one[name] for name in own if name in one} for one in pursuers if "ref" in one]
    side = RULESETS[preset["ruleset"]].foe_side
    saved = [one for one in preset[side] if not one.get("waits_at")]
    worn = [saved[min(number, len(saved) - 1)] | token for number, token in enumerate(tokens) if saved]
    return preset | {side: [*(worn or saved), *(one for one in preset[side] if one.get("waits_at"))]}
