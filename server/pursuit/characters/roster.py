"""A table's characters and parties.

A character's record is stored when the referee changes it. The chases since are laid over that as it is read, so an
undo or a correction needs no bookkeeping here.
"""

from collections.abc import Sequence
from hashlib import sha256
from itertools import islice

from msgspec import convert, to_builtins

from pursuit.characters.record import Character, appearances
from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal
from pursuit.engine.records import ChaseRecord
from pursuit.language import Language, in_language, tr
from pursuit.language.catalogues import CODES
from pursuit.library.shelf import CHARACTERS, PARTIES, built_in, handle_of
from pursuit.protocol import Json
from pursuit.registry import RULESETS
from pursuit.tables.table import Table
from pursuit.tables.worlds import worlds_of

MAX_CHASES = 30
"""Someone who is in no party is forgotten once they have missed this many chases."""

RECENT_CHASES = 10
"""Nobody undoes further back than this. What was left behind in an older chase is gone for good."""

_PARTY_VERSION = 2
"""A party with no version was saved before there were records, and may be newer than its members' last chase."""


class Characters:
    """`known` holds them by id, beginning with those of the latest chase. Make a new one for each request."""

    def __init__(self, table: Table) -> None:
        self._table, self._library = table, table.library
        self._aged: dict[str, Character] = {}
        own = [self._library.get(PARTIES, name) for name in self._library.own_names(PARTIES)]
        self.known = {one["id"]: self._stored(one["id"]) or _new(one) for party in own for one in party["runners"]}
        worlds = worlds_of(self._library)
        for age, record in reversed(list(enumerate(islice(table.chases(), MAX_CHASES)))):
            self._lay_over(record, worlds.get(record.id), aged=age >= RECENT_CHASES)

    def parties(self) -> list[Json]:
        """Return every party, with its members as they are now."""
        return [
            {
                "name": party["name"],
                "runners": [self._member(one, linked="version" in party) for one in party["runners"]],
            }
            for party in self._library.all(PARTIES)
        ]

    def samples(self) -> list[Json]:
        """Return the sample's runners as they come, under the ids that they have at this table."""
        return [one | {"id": self._member(one, linked=False)["id"]} for one in _samples()]

    def as_party(self, name: str, runners: Sequence[Json]) -> Json:
        """Record what has been typed for these runners, and return the party to store. It holds them unhurt."""
        members = []
        for one in runners:
            before = _unless_sample(self._find(one["id"]), one["name"])
            if (typed := before.with_fields(one)) != before:
                self._store(typed)
            members.append(typed.restored("hp", "items").fields)
        return {"name": name, "version": _PARTY_VERSION, "runners": members}

    def restore(self, who: str, part: str) -> Character:
        """Give someone back their `hp` or their `items`. Raises `Refusal` for a stranger, or during their chase."""
        if who not in self.known:
            raise Refusal(Code.UNKNOWN_PARTICIPANT, tr("This table has no such character."))
        if (running := self._table.now.state.running) and running.chase.find(who):
            raise Refusal(Code.CHASE_RUNNING, tr("They are in the chase that is running. Use Change someone."))
        self._store(restored := self.known[who].restored(part))
        return restored

    def store_aged(self) -> None:
        """Store what the older chases did, before those are too old to be read."""
        for character in self._aged.values():
            self._store(character)

    def _lay_over(self, record: ChaseRecord, world: str | None, *, aged: bool) -> None:
        if not (spec := RULESETS.get(record.rules.name)):
            return
        given, played = self._table.setup_of(record).get(spec.rules.side, ()), {}
        for who, seen in appearances(record, given, spec.player_fields, world):
            character = self._find(who)
            if seen.name and seen.started >= character.started:
                character = _unless_sample(character, seen.name)
            if not (character.fields or seen.name):
                continue
            played[who] = character.after(seen)
            if aged and played[who] is not character:
                played[who] = self._aged[who] = replace(played[who], left=[])
        self.known = played | {who: one for who, one in self.known.items() if who not in played}

    def _find(self, who: str) -> Character:
        samples = (_new(one) for one in _samples() if one["id"] == who)
        return self.known.get(who) or self._stored(who) or next(samples, Character({}))

    def _member(self, saved: Json, *, linked: bool) -> Json:
        """A member that is `linked` is simply their record. Any other is as they were saved, less their losses."""
        character = self.known.get(saved["id"])
        if character and not _same_name(saved["id"], character.fields["name"], saved["name"]):
            if any(one["id"] == saved["id"] for one in _samples()):
                # Two people have this sample runner's id, so the saved one gets an id of their own.
                return self._member(saved | {"id": f"{saved['id']} {saved['name'][:150]}"}, linked=linked)
        elif character and linked:
            return character.fields
        fields = _new(saved).fields
        if character:
            now, gone = character.fields, {item["id"] for item in character.left}
            fields["items"] = [item for item in fields.get("items", ()) if item["id"] not in gone]
            if now["hp"] < now["max_hp"]:
                fields |= {"hp": now["hp"], "max_hp": max(now["max_hp"], fields["max_hp"])}
        return fields

    def _stored(self, who: str) -> Character | None:
        saved = self._library.find(CHARACTERS, _shelf_name(who))
        return convert(saved, Character) if saved else None

    def _store(self, character: Character) -> None:
        self._library.put(
            CHARACTERS, {"name": _shelf_name(character.fields["id"]), "version": 1} | to_builtins(character)
        )


def names_of(table: Table, who: Sequence[str]) -> list[str]:
    """Return the names of those ids that the table knows."""
    record = table.now.state.record
    names = {one.id: one.name for one in record.chase.runners} if record else {}
    if not names.keys() >= set(who):
        names = known_names(Characters(table))
    return [names[one] for one in who if one in names]


def known_names(characters: Characters) -> dict[str, str]:
    """Return names by id, for the table's characters and the sample party."""
    return {one["id"]: one["name"] for one in (*_samples(), *(each.fields for each in characters.known.values()))}


def _samples() -> list[Json]:
    return [one for party in built_in(PARTIES).values() for one in party["runners"]]


def _unless_sample(character: Character, name: str) -> Character:
    """Someone who has a sample runner's id under another name is not that runner, and has none of their gear."""
    who, was = character.fields.get("id", ""), character.fields.get("name")
    if name != was and was in (own := _sample_names(who)) and name not in own:
        return Character({})
    return character


def _same_name(who: str, first: str, second: str) -> bool:
    return handle_of(first) == handle_of(second) or {first, second} <= _sample_names(who)


def _sample_names(who: str) -> set[str]:
    """What the sample runner with this id, if any, is called in each language. A table may change its language."""
    names: set[str] = set()
    if any(one["id"] == who for one in _samples()):
        for code in CODES:
            with in_language(Language(code)):
                names |= {one["name"] for one in _samples() if one["id"] == who}
    return names


def _new(fields: Json) -> Character:
    return Character({}).with_fields(fields)


def _shelf_name(who: str) -> str:
    """The library's names match in any letter case, and ids do not."""
    return sha256(who.encode(errors="replace")).hexdigest()[:32]
