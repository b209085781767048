"""The start dialog: a first guess at the setup, and the forms for changing it."""

from collections.abc import Sequence

from pursuit.protocol import Json
from pursuit.protocol.fields import MOST_CHARACTERS
from pursuit.protocol.forms import defaults_of, describe
from pursuit.protocol.participants import PURSUER_DEFAULTS, ParticipantSchema
from pursuit.protocol.rulesets import RULESETS, Offer
from pursuit.rules.chase import Participant
from pursuit.views.words import listed

_UNSEEN = "Something"


def draft(tokens: list[Json], party: list[Json], hazards: Sequence[str]) -> Json:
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
    cast = _cast([*runners, *[_masked(token) if token["hidden"] else token for token in pursuers]])
    setup = {
        "ruleset": "paces",
        "runners": cast[: len(runners)] or [{"id": "runner-1", "name": "Runner"}],
        "pursuers": cast[len(runners) :] or [{"id": "pursuer-1", "name": _UNSEEN}],
    }
    return {"setup": setup, "notes": notes, "rulesets": [_form(offer, hazards) for offer in RULESETS.values()]}


def _sides(tokens: list[Json]) -> tuple[list[Json], list[Json]]:
    """Players' tokens run. Of the rest, targets give chase; with no target, the hostile; failing that, all."""
    others = [token for token in tokens if not token["player_owned"]]
    pursuers = [token for token in others if token["targeted"]] or [token for token in others if token["hostile"]]
    if not pursuers and len(others) < len(tokens):
        pursuers = others
    return [token for token in tokens if token not in pursuers], pursuers


def _masked(token: Json) -> Json:
    # An actor's id would lead a curious player to its sheet.
    return token | {"id": "hidden", "name": _UNSEEN, "image": None}


def _cast(tokens: list[Json]) -> list[Json]:
    cast: dict[str, Json] = {}
    for number, token in enumerate(tokens, 1):
        who = f"{token['id']}-{number}" if token["id"] in cast else token["id"]
        name = token["name"].strip()[:MOST_CHARACTERS] or "Nameless"
        cast[who] = {"id": who, "name": name, "image": token["image"], "ref": token["ref"]}
    return list(cast.values())


def _form(offer: Offer, hazards: Sequence[str]) -> Json:
    sheet, runner = ParticipantSchema().fields, defaults_of(Participant) | {"stamina": None}
    options = offer.options().fields
    return {
        "name": offer.rules.name,
        "title": offer.title,
        "options": [describe(name, field, defaults_of(offer.rules), hazards) for name, field in options.items()],
        "runners": [describe(name, sheet[name], runner) for name in ("name", *offer.runner_fields)],
        "pursuers": [
            describe(name, sheet[name], runner | PURSUER_DEFAULTS) for name in ("name", *offer.pursuer_fields)
        ],
    }
