"""Hazard tables as referees bring them and take them away: JSON, a spreadsheet's CSV, or a Foundry RollTable."""

import json
from pathlib import PurePath
from typing import Any

from pursuit.protocol import Json
from pursuit.protocol.fields import MOST_CHARACTERS, parse_json
from pursuit.protocol.hazard_files import rolltables, spreadsheets
from pursuit.protocol.hazards import FORMAT, load_hazards
from pursuit.rules.errors import Code, Refusal

FORMATS = ("json", "csv")


def read(file_name: str, content: bytes, name: str | None = None) -> tuple[Json, list[str]]:
    """A checked table in its JSON form, and notes on whatever was left out."""
    path = PurePath(file_name)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal(Code.INVALID, "That is a whole workbook. In your spreadsheet, save the table as CSV.")
    if path.suffix.lower() == ".json" or content.lstrip().startswith((b"{", b"[")):
        table, notes = _from_json(parse_json(content))
    else:
        table, notes = spreadsheets.read(content)
    table = {"name": path.stem.strip()[:MOST_CHARACTERS] or "Hazards"} | table | ({"name": name} if name else {})
    load_hazards(table)
    return table, notes


def _from_json(data: Any) -> tuple[Json, list[str]]:
    match data:
        case {"results": list()}:
            return rolltables.read(data)
        case {"entries": _}:
            return dict(data), []
        case list():
            return {"entries": data}, []
    raise Refusal(Code.INVALID, 'This file is not a hazard table. It needs "entries", or to be a RollTable\'s export.')


def export(table: Json, format_: str) -> Json:
    """A file that `read` turns back into the same table."""
    if format_ == "csv":
        text = spreadsheets.write(table["entries"])
    else:
        text = json.dumps({"format": FORMAT} | table, indent=2, ensure_ascii=False) + "\n"
    return {"name": f"{table['name']}.{format_}", "text": text}
