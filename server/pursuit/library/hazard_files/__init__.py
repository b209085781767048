"""Hazard tables as referees bring them and take them away.

Text, CSV and workbooks all become lines, in which `grids` or else `lists` finds a `rows.Source`. A RollTable is one
already. `entries` turns a source into hazards.
"""

import json
import re
from pathlib import PurePath
from typing import Any

from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.kit.fields import MAX_CHARACTERS, parse_json
from pursuit.kit.hazards import FORMAT, load_hazards, with_open_ground
from pursuit.language import tr
from pursuit.library import decoding, pasted
from pursuit.library.hazard_files import grids, lists, rolltables, spreadsheets
from pursuit.library.hazard_files.entries import entries_of
from pursuit.library.hazard_files.headings import OWN
from pursuit.library.hazard_files.rows import Source, accounted, some
from pursuit.library.hazard_files.sentences import cut
from pursuit.protocol import Json
from pursuit.protocol.replies import Download
from pursuit.storage import old_guesses

_JSON = re.compile(r'\s*+(?:```\w*+\s*+)?(?=\{\s*["}]|\[\s*[{\]])')


def read(file_name: str, content: bytes, name: str | None = None, *, fill_in: bool = True) -> tuple[Json, list[str]]:
    """A checked table in its JSON form, and notes on whatever was left out or guessed. Raises only `Refusal`.

    Pasted text has a blank `file_name`. With `fill_in`, rows get the checks and prices that their words state.
    The time taken is linear in the content's size, but can be seconds: keep it off the event loop.
    """
    path = PurePath(file_name)
    found, title, notes = _read(path.suffix.lower(), content), "", list[str]()
    if isinstance(found, Source):
        entries, notes = entries_of(found, fill_in=fill_in)
        title = found.name or path.stem.strip() or found.title
        found = {"entries": entries}
    table = {"name": cut(title or path.stem.strip(), MAX_CHARACTERS) or tr("Hazards")} | found
    table |= {"name": name} if name else {}
    if free := [quoted(one.name) for one in load_hazards(table).entries if one.dc is not None and not one.has_effect]:
        notes.append(tr("These have a check, but no price for failing it: {names}.", names=some(free)))
    return with_open_ground(table), notes


def _read(suffix: str, content: bytes) -> Source | Json:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _from_cells(*spreadsheets.from_workbook(content))
    if (opening := _JSON.match(text := decoding.text_of(content))) or suffix == ".json":
        return _from_json(parse_json(text[opening.end() if opening else 0 :].rstrip("`\r\n ").encode()))
    text, is_csv = pasted.plain_text(text), suffix in (".csv", ".tsv")
    if (lines := spreadsheets.from_text(text, is_csv=is_csv)) or is_csv:
        return _from_cells(lines, [])
    lines = lists.one_to_a_line(pasted.lines_of(text))
    return accounted(lines, grids.read(lines) or lists.read(lines))


def _from_cells(lines: list[pasted.Line], notes: list[str]) -> Source:
    if not (source := grids.read(lines)):
        problem = tr(
            "No row names the columns. Start with a row such as: {headings}. Only {name} is needed.",
            headings=", ".join(OWN),
            name="name",
        )
        raise Refusal(Code.INVALID, " ".join([problem, *notes]))
    source.notes += notes
    return accounted(lines, source)


def _from_json(data: Any) -> Source | Json:
    match data:
        case {"results": list()}:
            return rolltables.read(data)
        case {"entries": _}:
            if data.get("format") == 1:
                old_guesses.write_down("hazards", data)
            return dict(data)
        case list():
            return {"entries": data}
    raise Refusal(Code.INVALID, tr("This file is not a hazard table from Pursuit, or a RollTable's export."))


def export(table: Json, format_: str) -> Download:
    """A file that `read` turns back into the same table."""
    if format_ == "csv":
        return {"name": f"{table['name']}.csv", "text": spreadsheets.write(table["entries"])}
    data = {"format": FORMAT} | {name: value for name, value in table.items() if name != "format"}
    return {"name": f"{table['name']}.json", "text": json.dumps(data, indent=2, ensure_ascii=False) + "\n"}
