"""The start dialog: a first guess at the setup, and the forms for changing it."""

from collections import Counter
from collections.abc import Sequence

from pursuit.protocol import Json
from pursuit.protocol.fields import MOST_CHARACTERS
from pursuit.protocol.forms import defaults_of, inputs
from pursuit.protocol.participants import PURSUER_DEFAULTS, ParticipantSchema
from pursuit.protocol.rulesets import RULESETS, Offer
from pursuit.rules.chase import Participant
from pursuit.rules.scene import TableState
from pursuit.views.desk import still_winded
from pursuit.views.words import listed

_UNSEEN = "Something"


def from_tokens(tokens: list[Json], party: list[Json], state: TableState) -> Json:
    """`tokens` are selected or targeted; `party` is the players' characters, for when none of those is a runner."""
    runners, pursuers = _sides(tokens)
    notes = []
    if not runners:
        taken = {token["id"] for token in pursuers}
        runners = [character for character in party if character["id"] not in taken]
        notes.append(
            "No runner was selected, so these are the players' characters."
            if runners
            else "No runner was selected. Type one in, or select tokens and click Start Pursuit again."
        )
    if not pursuers:
        notes.append("No pursuer was selected or targeted, so this one has no token. Give it a name.")
    if hidden := [token["name"] for token in pursuers if token["hidden"]]:
        notes.append(f"Hidden from the players, and so not named or pictured: {listed(hidden)}.")
    cast = cast_of([*runners, *pursuers], state, masked=pursuers)
    notes += _winded(cast, state)
    setup = {
        "ruleset": "paces",
        "runners": cast[: len(runners)] or [{"id": "runner-1", "name": "Runner"}],
        "pursuers": cast[len(runners) :] or [{"id": "pursuer-1", "name": _UNSEEN}],
    }
    return {"setup": setup, "notes": notes}


def from_memory(runners: list[Json], preset: Json, state: TableState) -> Json:
    setup = {name: preset[name] for name in ("ruleset", "options", "pursuers")}
    return {"setup": setup | {"runners": for_next_time(runners)}, "notes": _winded(runners, state)}


def with_forms(guess: Json, hazards: Sequence[str], presets: Sequence[Json]) -> Json:
    return guess | {
        "rulesets": [_form(offer, hazards) for offer in RULESETS.values()],
        "presets": [_preset_setup(preset, guess["setup"]["pursuers"]) for preset in presets],
    }


def namesakes(runners: Sequence[Participant]) -> list[str]:
    names = Counter(runner.name for runner in runners)
    return [
        f"{times} runners are called {name}. Rename them, to tell them apart."
        for name, times in names.items()
        if times > 1
    ]


def for_next_time(cast: list[Json]) -> list[Json]:
    """A token belongs to tonight's scene, and stamina to tonight's running."""
    return [{name: value for name, value in one.items() if name not in ("ref", "stamina")} for one in cast]


def _winded(cast: list[Json], state: TableState) -> list[str]:
    winded = {one["id"]: state.winded[one["id"]] for one in cast if one["id"] in state.winded}
    return [still_winded(winded)] if winded else []


def _sides(tokens: list[Json]) -> tuple[list[Json], list[Json]]:
    """Players' tokens run. Of the rest, targets give chase; with no target, the hostile; failing that, all."""
    others = [token for token in tokens if not token["player_owned"]]
    pursuers = [token for token in others if token["targeted"]] or [token for token in others if token["hostile"]]
    # Only pursuers are masked, so the hidden begin on that side, and keep their masks if they are moved.
    pursuers = [token for token in others if token in pursuers or token["hidden"]]
    if not pursuers and len(others) < len(tokens):
        pursuers = others
    return [token for token in tokens if token not in pursuers], pursuers


def _masked(token: Json) -> Json:
    # An actor's id would lead a curious player from a disguise to its sheet.
    stranger = token if token["player_owned"] else token | {"id": token["ref"].rpartition(".")[2] or token["ref"]}
    return stranger | {"name": _UNSEEN, "image": None} if token["hidden"] else stranger


def cast_of(tokens: list[Json], state: TableState, masked: list[Json]) -> list[Json]:
    """Participants for these tokens. Those in `masked` give away no more than the players can see."""
    cast: dict[str, Json] = {}
    for number, seen in enumerate(tokens, 1):
        token = _masked(seen) if seen in masked else seen
        who = f"{token['id']}-{number}" if token["id"] in cast else token["id"]
        name = token["name"].strip()[:MOST_CHARACTERS] or "Nameless"
        cast[who] = {"id": who, "name": name, "image": token["image"], "ref": token["ref"]}
        if who in state.winded:
            cast[who]["constitution"] = state.winded[who].constitution
    return list(cast.values())


def participant_inputs(offer: Offer, side: str, values: Json | None = None, under: str | None = None) -> list[Json]:
    """`side` is "runner" or "pursuer"."""
    names = offer.runner_fields if side == "runner" else offer.pursuer_fields
    usual = defaults_of(Participant) | {"stamina": None} | ({} if side == "runner" else PURSUER_DEFAULTS)
    return inputs(ParticipantSchema(), ["name", *names], usual | (values or {}), under=under)


def _form(offer: Offer, hazards: Sequence[str]) -> Json:
    return {
        "name": offer.rules.name,
        "title": offer.title,
        "options": inputs(offer.options(), values=defaults_of(offer.rules), hazards=hazards),
        "runners": participant_inputs(offer, "runner"),
        "pursuers": participant_inputs(offer, "pursuer"),
    }


def _preset_setup(preset: Json, pursuers: list[Json]) -> Json:
    """A preset's numbers, worn by the tokens that were chosen to give chase."""
    tokens = [{name: one[name] for name in ("id", "name", "image", "ref")} for one in pursuers if "ref" in one]
    saved = preset["pursuers"]
    worn = [saved[min(number, len(saved) - 1)] | token for number, token in enumerate(tokens)]
    return preset | {"pursuers": worn or saved}
