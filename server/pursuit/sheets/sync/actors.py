"""Foundry's actors as participants: from their sheets, the referee's mapping, or the numbers typed last time."""

from collections.abc import Mapping, Sequence

from msgspec import to_builtins

from pursuit import sheets
from pursuit.kit.sheets import Reading
from pursuit.kit.sheets.reading import LABELS
from pursuit.language import tr
from pursuit.library.shelf import ACCOUNTS, ACTORS, MAPPINGS, Library
from pursuit.protocol import Json
from pursuit.protocol.participants import PURSUER_DEFAULTS
from pursuit.sheets.writing.live import LiveSheet

_TYPED_VERSION = 2
_MAX_GUESSES = 300


def mapping_of(library: Library, system: str) -> Json | None:
    """Return the referee's path to each number, for a game system that has no reader."""
    saved = library.find(MAPPINGS, system)
    return saved and saved["fields"]


def read_actor(sheet: LiveSheet, who: str, *, pursuer: bool) -> Reading:
    """Read a participant, with a usual pursuer's numbers where a pursuer's sheet has none."""
    reading = sheet.read(who)
    for name in reading.blank & PURSUER_DEFAULTS.keys() if pursuer else ():
        reading.assume(
            name, PURSUER_DEFAULTS[name], tr("The sheet has no number for this, so it is a usual pursuer's.")
        )
    if pursuer and not reading.fields["hp"]:
        reading.note(tr("Its sheet is at 0 hit points, so any harm will stop it."))
    return reading


def guesses_in(reading: Reading, system: str, *, pursuer: bool) -> Json:
    """Return the fields that the sheet does not settle, which are the only ones for which typing is remembered."""
    names = reading.assumed | (set() if sheets.knows(system) else {"items"})
    fields = reading.for_either_side() if pursuer else reading.fields
    return {name: fields.get(name) for name in sorted(names)}


def note_guesses(library: Library, guesses: Mapping[str, Json]) -> None:
    """Keep each participant's `guesses_in`, by id, so that `remember_typed` can tell what was typed over them."""
    older = {who: fields for who, fields in _noted_guesses(library).items() if who not in guesses}
    kept = dict([*older.items(), *guesses.items()][-_MAX_GUESSES:])
    library.put(ACCOUNTS, {"name": "guesses", "version": 1, "guesses": kept})


def remember_typed(library: Library, cast: Sequence[tuple[str, Json]]) -> None:
    """Keep, for each actor's id, the fields in which its participant differs from what was guessed.

    Typing the guess back forgets a field. A participant who came from no draft counts as typed throughout.
    """
    noted = _noted_guesses(library)
    typed: dict[str, Json] = {}
    for actor, participant in cast:
        guesses = noted.get(participant["id"], dict.fromkeys(LABELS))
        given = {name: _plain(participant[name]) for name in guesses if name in participant}
        # Several tokens may share an actor, and those left alone must not erase what was typed for another.
        typed.setdefault(actor, {}).update({name: value for name, value in given.items() if value != guesses[name]})
    for actor, fields in typed.items():
        if fields or library.find(ACTORS, actor):
            library.put(ACTORS, {"name": actor, "version": _TYPED_VERSION} | fields)


def recall_typed(library: Library, actor: str, who: str, reading: Reading, guesses: Json) -> None:
    """Put what was typed for this actor last time in place of the reading's `guesses`."""
    saved = library.find(ACTORS, actor) or {}
    for name in guesses.keys() & saved.keys():
        value = saved[name]
        if name == "items":
            # Unlinked tokens share an actor, and no two items in a chase may share an id.
            value = [item | {"id": f"{who[:150]}:{number}"} for number, item in enumerate(value)]
        if value != guesses[name]:
            reading.fields[name], reading.sources[name] = value, tr("As you typed it last time.")
            reading.assumed.discard(name)
            reading.blank.discard(name)
            reading.typed.add(name)


def _noted_guesses(library: Library) -> dict[str, Json]:
    guesses: dict[str, Json] = (library.find(ACCOUNTS, "guesses") or {}).get("guesses", {})
    return guesses


def _plain(value: object) -> object:
    return [to_builtins(each) for each in value] if isinstance(value, tuple) else value
