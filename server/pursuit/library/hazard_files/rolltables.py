"""A Foundry RollTable, of any version.

The module adds `linked` to it: by UUID, the name of each document that it links to, and the whole of each RollTable.
"""

from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.language import tr
from pursuit.library import pasted
from pursuit.library.hazard_files.dice import OPEN_END
from pursuit.library.hazard_files.odds import weigh
from pursuit.library.hazard_files.rows import Outcome, Row, Source, check_size, some
from pursuit.library.hazard_files.sentences import words_of
from pursuit.protocol import Json

MAX_DEPTH = 5
"""Foundry's own limit on tables within tables."""
MAX_LINKED_ROWS = 10_000
MAX_TAGS = 100_000


def read(table: Json) -> Source:
    reader = _Reader(table.get("linked"))
    source = reader.source(table, depth=0)
    names = some(list(reader.unfollowed))
    advice = tr("Choose this RollTable inside Foundry, and they are followed.")
    if not source.rows and reader.unfollowed:
        problem = tr("Every row rolls on another table: {names}.", names=names)
        raise Refusal(Code.INVALID, f"{problem} {advice}")
    source.notes.append(tr("A row with no check or price is narrated, and costs nothing."))
    if reader.unfollowed:
        source.notes.append(tr("Left out the rows that roll on another table: {names}.", names=names) + f" {advice}")
    if table.get("replacement") is False:
        source.notes.append(tr("This RollTable draws each row only once. In a chase, a row can come up again."))
    source.notes += reader.notes
    return source


class _Reader:
    def __init__(self, linked: object) -> None:
        documents = linked.items() if isinstance(linked, dict) else ()
        self._linked: dict[str, Json] = {uuid: each for uuid, each in documents if isinstance(each, dict)}
        self._followed: dict[str, tuple[Outcome, ...]] = {}
        self._work = self._tags = 0
        self.unfollowed: dict[str, None] = {}
        self.notes: dict[str, None] = {}

    def source(self, table: Json, depth: int) -> Source:
        check_size(len(table["results"]))
        results = table["results"]
        if all(isinstance(result, dict) and "range" not in result for result in results):
            results = [result | {"range": [number, number]} for number, result in enumerate(results, 1)]
        rows = [self._row(number, result, depth) for number, result in enumerate(results, 1)]
        return Source([row for row in rows if row], _text(table.get("name")), formula=_text(table.get("formula")))

    def _row(self, number: int, result: object, depth: int) -> Row | None:
        if not isinstance(result, dict):
            raise Refusal(Code.INVALID, tr("Row {row} is not a RollTable result. Export the table again.", row=number))
        match result.get("range"):
            case [int(low), int(high)] if -OPEN_END < low <= high < OPEN_END:
                spans = ((low, high),)
            case _:
                raise Refusal(Code.INVALID, tr("Row {row} needs a range, from a low number to a high one.", row=number))
        name, text = self._words(result.get("name")), self._words(result.get("description") or result.get("text"))
        uuid = _uuid(result)
        outcomes = self._follow(uuid, depth + 1)
        self._work += (len(outcomes) or 1) + (high - low) // 100  # The odds are counted total by total.
        if self._work > MAX_LINKED_ROWS:
            raise Refusal(
                Code.OVER_LIMIT,
                tr("These RollTables are past the limit of {most:,} rows in all.", most=MAX_LINKED_ROWS),
            )
        if not outcomes and "RollTable" in uuid.split("."):
            self.unfollowed[quoted(name or text)] = None
            return None
        if uuid and not (name or text):
            name = self._name_of(uuid)
        return Row(number, name, "" if text == name else text, spans, {"text": ""}, outcomes)

    def _follow(self, uuid: str, depth: int) -> tuple[Outcome, ...]:
        table = self._linked.get(uuid, {})
        if uuid not in self._followed and depth <= MAX_DEPTH and isinstance(table.get("results"), list):
            self._followed[uuid] = ()  # A table that leads back to itself finds nothing there.
            self._followed[uuid] = tuple(weigh(self.source(table, depth))[0])
        return self._followed.get(uuid, ())

    def _words(self, html: object) -> str:
        self._tags += sum(map(_text(html).count, "<[\n"))
        if self._tags > MAX_TAGS:
            raise Refusal(
                Code.OVER_LIMIT, tr("These RollTables are past the limit of {most:,} tags and links.", most=MAX_TAGS)
            )
        lines = pasted.lines_of(_text(html), markdown=False, name_of=self._name_of)
        if any(line.secret for line in lines):
            self.notes.setdefault(tr("Left out its secrets and comments, which players will not hear."))
        return words_of(line for line in lines if not line.secret)

    def _name_of(self, uuid: str) -> str:
        if name := _text(self._linked.get(uuid, {}).get("name")):
            return name[:200]
        if not uuid.endswith(name := pasted.name_in(uuid)):
            self.notes.setdefault(
                tr("This file does not name everything that it links to. Inside Foundry, they are named.")
            )
        return name


def _uuid(result: Json) -> str:
    """Before v13, a result named a collection, which was a kind of document or a compendium."""
    collection = _text(result.get("documentCollection") or result.get("collection"))
    document = _text(result.get("documentId") or result.get("resultId"))
    if result.get("type") in ("text", 0):
        return ""
    if collection and document:
        return f"Compendium.{collection}.{document}" if "." in collection else f"{collection}.{document}"
    return _text(result.get("documentUuid"))


def _text(value: object) -> str:
    return value.encode(errors="replace").decode().strip() if isinstance(value, str) else ""
