"""Fills in the participants that Foundry's tokens stand for: their numbers and their portraits."""

from collections.abc import Sequence

from pursuit import sheets
from pursuit.language import tr, tr_later
from pursuit.protocol import Json
from pursuit.service.service import Service
from pursuit.sheets.forms import mapping_button
from pursuit.sheets.sync import actors
from pursuit.sheets.sync.changes import SheetChanges
from pursuit.sheets.sync.debts import SheetDebts
from pursuit.sheets.sync.hand_marks import HandMarks
from pursuit.sheets.sync.words import sources
from pursuit.sheets.writing.live import LiveSheet
from pursuit.sheets.writing.plans import Debt, plan
from pursuit.tables.keys import Key
from pursuit.tables.table import Table

_NOT_YET_APPLIED = tr_later(
    "{name}'s losses from the last chase have not been applied to their sheet. These numbers allow for them."
)


def fill_in(service: Service, key: Key, body: Json, runners: list[Json], pursuers: Sequence[Json] = ()) -> Json:
    """Give the participants, in place, the portraits and numbers of their tokens in `body`.

    Returns the `sources`, `actors`, `notes` and `buttons` that the start dialog adds to its draft.
    """
    tokens = {each["ref"]: each for each in body.get("party", []) + body.get("tokens", [])}
    cast = [(one, tokens.get(one.get("ref"), {})) for one in (*runners, *pursuers)]
    for one, token in cast:
        # A hidden pursuer has lost its picture by now.
        if one.get("image") and token["portrait"]:
            one["image"] = service.host.portraits.keep(key.table_id, token["portrait"])
        elif one.get("image") and not one["image"].startswith(("http://", "https://")):
            one["image"] = None
    with_sheets = [(one, token) for one, token in cast if token.get("sheet")]
    if not body.get("world") or not with_sheets:
        return {"sources": {}, "actors": {}, "notes": [], "buttons": []}
    return _read_sheets(service.host.table(key), body["world"], with_sheets, {one["id"] for one in pursuers})


def _read_sheets(table: Table, world: Json, cast: list[tuple[Json, Json]], pursuers: set[str]) -> Json:
    """Read each sheet as it will be once earlier chases' losses are applied, and note it for when play starts."""
    system, library, sheet_debts = world["system"], table.library, SheetDebts(table)
    mapping = actors.mapping_of(library, system)
    extras: Json = {"sources": {}, "actors": {}, "notes": [], "buttons": []}
    drafted: dict[str, tuple[LiveSheet, list[Debt]]] = {}
    guesses, marks = {}, HandMarks(library)
    for one, token in cast:
        who = one["id"]
        # A linked character has its actor's id in every scene.
        linked = token["id"] if token["id"] == token["actor"] else None
        accounts = (each for each in sheet_debts.accounts if each.ref == token["ref"] or each.id == linked)
        debts = sheet_debts.debts(sheet_debts.in_world(accounts, world))
        sheet = marks.allowing_for(LiveSheet(world, token["sheet"], mapping), debts)
        drafted[token["ref"]], owed = (sheet, debts), plan(sheet, debts)
        reading = actors.read_actor(owed.sheet, who, pursuer=who in pursuers)
        guesses[who] = actors.guesses_in(reading, system, pursuer=who in pursuers)
        if token["actor"]:
            actors.recall_typed(library, token["actor"], who, reading, guesses[who])
        extras["sources"][who], extras["actors"][who] = sources(reading), token["actor"]
        if joined := table.now.state.running:
            reading.fields = sheets.fields_under(reading, joined.rules.name)
        one |= reading.for_either_side()
        extras["notes"] += [tr("{name}: {note}", name=one["name"], note=note) for note in reading.notes]
        if owed.writes:
            extras["notes"].append(tr(_NOT_YET_APPLIED, name=one["name"]))
    if not sheets.knows(system):
        extras["buttons"].append(mapping_button(system, cast[0][1]["sheet"], mapping or {}))
    actors.note_guesses(library, guesses)
    marks.save()
    changes = SheetChanges(table)
    changes.note_draft(drafted)
    changes.save()
    return extras
