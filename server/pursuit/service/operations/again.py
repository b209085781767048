"""Run again: the start form for the chase that follows a fight."""

from collections.abc import Sequence
from typing import cast

from msgspec import json

from pursuit.characters.roster import Characters
from pursuit.engine.chase import Participant
from pursuit.engine.errors import Code, Refusal
from pursuit.engine.records import ChaseRecord
from pursuit.kit.words import packs
from pursuit.language import tr, tr_later
from pursuit.library.editor.revisions import digest_of
from pursuit.library.shelf import PRESETS
from pursuit.protocol import Json, library_requests, replies
from pursuit.protocol.setups import with_preset
from pursuit.registry import RULESETS
from pursuit.service.operations.operation import operation
from pursuit.service.operations.participants import fill_in
from pursuit.service.operations.setups import draft_setup
from pursuit.service.service import Service
from pursuit.tables.keys import Key
from pursuit.tables.table import Table
from pursuit.views.narration import presenter_of

_FROM_SHEETS = tr_later("Running again from the fight, with hit points from the sheets.")
_FROM_MEMORY = tr_later(
    "Running again from the fight. Type everyone's hit points as they now stand, and take out any foe who fell."
)


@operation("POST again", library_requests.AgainSchema)
def again(service: Service, key: Key, body: Json) -> replies.Draft:
    """Draft the chase that starts from the last one's fight. Foundry sends its fighters as `tokens`."""
    table = service.host.table(key)
    record = table.now.state.record
    if not (record and record.over and (sequel := presenter_of(record).sequel(_options(table, record)))):
        raise Refusal(Code.NOT_ALLOWED, tr("The last chase has not ended in a fight, so there is nothing to run from."))
    spec, form = RULESETS[record.rules.name], cast(Json, draft_setup.handler(service, key, body))
    players = [_as_given(one, spec.player_fields) for one in sequel.players]
    deathless = [name for name in spec.foe_fields if name != "hp"]
    foes = [_as_given(one, deathless if one.max_hp is None else spec.foe_fields) for one in sequel.foes]
    fallen = set(body.get("defeated", ()))
    if "tokens" in body:
        fallen |= _deleted(foes, body["tokens"])
        form |= _from_sheets(service, key, body, players, foes)
    else:
        known = Characters(table).known
        players = [known[one["id"]].fields for one in players]
        foes = [{name: value for name, value in one.items() if name != "ref"} for one in foes]
        form["notes"] = [tr(_FROM_MEMORY)]
    fallen |= {one["id"] for one in foes if one.get("hp") == 0}
    if out := [one for one in (*sequel.players, *sequel.foes) if one.id in fallen]:
        form["notes"].append(tr("Defeated, and so left out: {names}.", names=packs(out)))
    players, foes = ([one for one in side if one["id"] not in fallen] for side in (players, foes))
    if not players or all(one.get("waits_at") for one in foes):
        raise Refusal(Code.NOT_ALLOWED, tr("One side of the fight is all defeated, so there is no chase to run again."))
    setup = {"ruleset": spec.name, "options": sequel.options, spec.rules.side: players, spec.foe_side: foes}
    return cast(replies.Draft, form | {"setup": setup, "follows": f"again {record.id} {digest_of({'foes': foes})}"})


def _options(table: Table, record: ChaseRecord) -> Json:
    """A chase's options as they were given, less a difficulty that was tuned to the party as they were then."""
    setup, tuning = table.setup_of(record), RULESETS[record.rules.name].tuning
    if preset := "preset" in setup and table.library.find(PRESETS, setup["preset"]):
        setup = with_preset(setup, preset)
    stale = tuning.option if tuning and setup.get("tuned") else None
    return {name: value for name, value in setup.get("options", {}).items() if name != stale}


def _as_given(one: Participant, fields: Sequence[str]) -> Json:
    """As a setup gives them. Stamina is left to the table, which remembers it and any rest."""
    whole, wanted = json.decode(json.encode(one)), ("id", "name", "image", "ref", *fields)
    return {name: whole[name] for name in wanted if name != "stamina" and whole[name] is not None}


def _deleted(foes: Sequence[Json], tokens: Sequence[Json]) -> set[str]:
    """The ids of the fighters whose own token has gone from its scene."""
    there = {token["ref"] for token in tokens}
    own = [one for one in foes if not one.get("waits_at") and one.get("ref", "").split(".")[::2] == ["Scene", "Token"]]
    return {one["id"] for one in own if one["ref"] not in there}


def _from_sheets(service: Service, key: Key, body: Json, players: list[Json], foes: list[Json]) -> Json:
    """Give the players, in place, what their sheets say now, and the foes their hit points. Returns the form's extras.

    A foe's other numbers may be a preset's, and a number that a sheet lacks is better known to the last chase.
    """
    read = {one["id"]: {name: one.get(name) for name in ("id", "name", "ref")} for one in (*players, *foes)}
    extras = fill_in(service, key, body, *([read[one["id"]] for one in side] for side in (players, foes)))
    for one in (*players, *foes):
        fields, sources = read[one["id"]], extras["sources"].get(one["id"], {})
        found = [name for name, source in sources.items() if not (source["assumed"] or source["typed"])]
        if one in foes:
            found = ["hp"] if "hp" in found and ("hp" in one or fields.get("hp") == 0) else []
            extras["sources"].pop(one["id"], None)
        one |= {name: fields[name] for name in found if name in fields}
    # With no `actors`, numbers that were only carried over are not remembered as typed for a sheet.
    return extras | {"notes": [tr(_FROM_SHEETS), *extras["notes"]], "actors": {}, "buttons": []}
