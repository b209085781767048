"""A chase as a book, a web page or a referee's notes print it, read as a preset for the `obstacles` rules.

Every line ends up in the preset or in `left_out`, but for labels, numbering and levels. Whatever is guessed has a note.
"""

import re
from pathlib import PurePath

from pursuit.engine.errors import Code, Refusal
from pursuit.kit.fields import parse_json
from pursuit.language import tr, tr_later
from pursuit.library import decoding, pasted
from pursuit.library.printed import exports
from pursuit.library.printed.chases import as_preset, chase_in
from pursuit.protocol.editor import PrintedChase
from pursuit.storage import database

_JSON = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+(?:[{"\]]|\[\[)|$)')
_EMBEDDED_JSON = re.compile(r'^[ \t]*+"(?:chase|pages|ruleset)": ?[\[{"]', re.MULTILINE)
_NOTHING = tr_later(
    "No obstacle was found. Each needs a name, and then a check, such as DC 15 Athletics to climb the "
    "wall. If it is a hazard table, add it under Hazard tables, or with `pursuit hazards add`."
)


def read(file_name: str, content: bytes) -> list[PrintedChase]:
    """Return the chases in a text or an export, or none if it is a file of some other kind. Raises only `Refusal`."""
    if database.is_ours(content):
        return []
    if _JSON.match(text := decoding.text_of(content)) or _EMBEDDED_JSON.search(text):
        data = parse_json(text.encode()) if text.lstrip().startswith("{") else None
        if not (data and exports.is_export(data)):
            return []
        chases = exports.chases_in(data)
    else:
        chases = [chase_in(pasted.lines_of(pasted.plain_text(text)))]
    name = " ".join(pasted.tidied(PurePath(file_name).stem).replace("_", " ").split())
    if not (found := [as_preset(chase, name) for chase in chases if chase.obstacles]):
        raise Refusal(Code.INVALID, tr(_NOTHING))
    return found


def remarks(chase: PrintedChase) -> list[str]:
    """What to tell one who has no editor to look at."""
    notes = [tr("Note: {note}", note=each) for each in chase["notes"]]
    return notes + [tr("Left out: {words}", words=each) for each in chase["left_out"]]
