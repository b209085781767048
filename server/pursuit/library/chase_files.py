"""The chase file: one preset, whole, as JSON. A file may come from a stranger, so all of it is checked."""

import json
import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.kit.fields import parse_json
from pursuit.language import tr, tr_later
from pursuit.library import presets
from pursuit.library.decoding import text_of
from pursuit.library.shelf import PRESETS, Library, handle_of, names_like
from pursuit.protocol import Json
from pursuit.protocol.library_requests import IfTaken
from pursuit.protocol.replies import Download, Kept
from pursuit.registry import RULESETS
from pursuit.storage import database, old_guesses

FORMAT = 2
MAX_CHASE_BYTES = 800_000
"""Without the file's indentation. The start form sends a chase and a party in one message, which holds 1 MB."""

_MAX_STEM = 60


def export(preset: Json, library: Library) -> Download:
    """Return a file that `read` accepts at any table, or refuse a preset that could not start."""
    whole = _within_limit(_portable(presets.checked(preset, library), library))
    stem = "-".join(re.findall(r"[^\W_]+", whole["name"].lower()))[:_MAX_STEM].strip("-") or "chase"
    text = json.dumps({"format": FORMAT} | whole, indent=2, ensure_ascii=False)
    return {"name": f"{stem}.chase.json", "text": f"{text}\n"}


def read(content: bytes, library: Library) -> Json:
    """Return the preset in a file, with no picture, token or sheet data. Raises only `Refusal`."""
    return _preset_in(_parse(content), library)


def add(preset: Json, library: Library, if_taken: IfTaken) -> Kept:
    """Keep a checked preset. Its deck and hazard table stay inside it, so the table's own are never touched."""
    return library.add(PRESETS, preset, if_taken, partial(_portable, library=library))


def with_offered(library: Library, offered: Sequence[str]) -> tuple[list[Json], list[str]]:
    """Return the table's presets and then those in the offered files, with a note on each file that is refused.

    An offered chase is not stored. One whose name is taken is numbered, unless it is the same chase.
    """
    listed, notes = {handle_of(preset["name"]): preset for preset in library.all(PRESETS)}, []
    for text in offered:
        data = None
        try:
            data = _parse(text.encode(errors="replace"))
            preset = _preset_in(data, library)
        except Refusal as refusal:
            if isinstance(data, dict) and "name" in data:
                left_out = tr("The chase {name} from another module is left out.", name=quoted(data["name"]))
            else:
                left_out = tr("A chase from another module is left out.")
            notes.append(f"{left_out} {refusal.message}")
            continue
        for name in names_like(preset["name"]):
            renamed = preset | {"name": name}
            if listed.setdefault(handle_of(name), renamed) == renamed:
                break
    return list(listed.values()), notes


def _preset_in(data: Any, library: Library) -> Json:
    if mistake := _mistaken_for_a_chase(data):
        raise Refusal(Code.INVALID, mistake)
    _check_format(version := data.pop("format", FORMAT))
    if version == 1:
        old_guesses.write_down("presets", data)
    return _only_what_the_rules_read(presets.checked(_within_limit(data), library, tr_later("chase file", "thing")))


def _portable(preset: Json, library: Library) -> Json:
    """Return a preset with the table's own things in place of their names."""
    if preset["ruleset"] not in RULESETS:
        return preset
    named = presets.named_by(preset, library).items()
    own = {option: library.get(kind, name) for option, (kind, name) in named if library.owns(kind, name)}
    return _only_what_the_rules_read(preset) | {"options": preset["options"] | own}


def _only_what_the_rules_read(preset: Json) -> Json:
    """Leave out pictures, which a browser would fetch, and whatever else came from a token or a sheet."""
    spec = RULESETS[preset["ruleset"]]
    wanted = {"id", "name", *spec.foe_fields}
    return preset | {
        spec.foe_side: [{name: value for name, value in one.items() if name in wanted} for one in preset[spec.foe_side]]
    }


def _parse(content: bytes) -> Any:
    if database.is_ours(content):
        advice = tr("Import it in the console's Table tab, or with `pursuit import`.")
        raise Refusal(Code.INVALID, " ".join([tr("This is a whole table, not a chase file."), advice]))
    text = text_of(content)
    if not text.strip():
        raise Refusal(Code.INVALID, tr("There is nothing to read. Paste the chase, or download its file again."))
    if not text.lstrip().startswith(("{", "[")):
        fault = tr(
            "This is not a chase file: it begins with {start}, and not with {{.", start=quoted(text.lstrip()[:12])
        )
        raise Refusal(Code.INVALID, fault)
    return parse_json(text.encode())


def _mistaken_for_a_chase(data: Any) -> str | None:
    match data:
        case {"ruleset": _} | {"pursuers": _} | {"options": _}:
            return None
        case {"entries": _}:
            return tr(
                "This is a hazard table, not a chase file. Add it under Hazard tables, or with `pursuit hazards add`."
            )
        case {"results": list()}:
            return tr(
                "This is a Foundry RollTable, not a chase file. "
                "Add it under Hazard tables, or with `pursuit hazards add`."
            )
        case {"system": _, "items": _} | {"prototypeToken": _}:
            return tr("This is a Foundry actor, not a chase file. Add it in the console, under Numbers and options.")
        case {"places": _}:
            return tr("This is a deck of places, not a chase file. A chase holds its deck under options > deck.")
        case {"setup": _}:
            return tr("This is a script, not a chase file. Play it with `pursuit run`.")
        case {"format": int(version)} if version > FORMAT:
            return None
    return tr("This is not a chase file, which has a name, a ruleset, and pursuers or a quarry.")


def _check_format(version: object) -> None:
    if type(version) is not int or version < 1:
        fault = tr_later("In the chase file, format must be from 1 to {latest}, and is {given}.")
        raise Refusal(Code.INVALID, tr(fault, latest=FORMAT, given=quoted(version)))
    if version > FORMAT:
        newer = tr_later(
            "This chase file is from a newer Pursuit: its format is {given}, not {latest}. "
            "Update Pursuit, and add it again."
        )
        raise Refusal(Code.INVALID, tr(newer, given=quoted(version), latest=FORMAT))


def _within_limit(preset: Json) -> Json:
    if len(json.dumps(preset, separators=(",", ":"), ensure_ascii=False).encode(errors="replace")) > MAX_CHASE_BYTES:
        fault = tr_later(
            "This chase is past the limit of {most} kB. Shorten its text, or give it a smaller deck or hazard table."
        )
        raise Refusal(Code.OVER_LIMIT, tr(fault, most=MAX_CHASE_BYTES // 1000))
    return preset
