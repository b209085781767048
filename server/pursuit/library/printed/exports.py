"""Chases in Foundry's JSON: a journal entry, or the export of the module pf2e-subsystems."""

from collections.abc import Callable, Iterator
from html import escape
from typing import Any

from marshmallow import EXCLUDE, fields

from pursuit.engine.chase import MAX_PURSUERS
from pursuit.kit.fields import MAX_CHARACTERS, BoundedList, Schema, flag, load, nested, whole
from pursuit.kit.places.decks import MAX_PLACES, MAX_ROUNDS
from pursuit.language import tr, tr_later
from pursuit.library import pasted
from pursuit.library.printed.chases import Chase, chase_in, obstacle_of
from pursuit.library.printed.outline import paragraphs_of
from pursuit.protocol import Json

_MAX_CHASES = 50
_MAX_PAGES = 500
_PARTS = ("obstacles", "participants")


class _Foreign(Schema):
    class Meta:
        unknown = EXCLUDE


def _words() -> fields.String:
    return fields.String(load_default="", allow_none=True, error_messages={"invalid": tr_later("must be text")})


def _order(**options: Any) -> fields.Float:
    wrong: dict[str, Any] = dict.fromkeys(("invalid", "special"), tr_later("must be a number"))
    return fields.Float(load_default=0, allow_none=True, error_messages=wrong, **options)


def _number(most: int) -> fields.Integer:
    """A form in Foundry may have stored it as text."""
    field = whole(0, most, allow_none=True)
    field.strict = False
    return field


class _Listed(_Foreign):
    name = _words()
    position = _order()


class _Points(_Foreign):
    goal = _number(100)


class _Rounds(_Foreign):
    max = _number(MAX_ROUNDS)


class _Obstacle(_Listed):
    points = nested(_Points, data_key="chasePoints", load_default=dict)
    overcome = _words()


class _Participant(_Listed):
    player = flag(load_default=False)
    hidden = flag(load_default=False)


class _Chase(_Listed):
    premise = _words()
    gmNotes = _words()
    rounds = nested(_Rounds, load_default=dict)
    obstacles = BoundedList(nested(_Obstacle), MAX_PLACES, load_default=list)
    participants = BoundedList(nested(_Participant), MAX_PURSUERS, load_default=list)


class _Subsystems(_Foreign):
    chase = BoundedList(nested(_Chase), _MAX_CHASES)


class _Text(_Foreign):
    content = _words()


class _Page(_Foreign):
    name = _words()
    position = _order(data_key="sort")
    text = nested(_Text, load_default=dict)


class _Journal(_Foreign):
    name = _words()
    pages = BoundedList(nested(_Page), _MAX_PAGES)


def is_export(data: Any) -> bool:
    return isinstance(data, dict) and "ruleset" not in data and not {"chase", "pages"}.isdisjoint(data)


def chases_in(data: Json) -> list[Chase]:
    if "pages" in data:
        return [_journal(load(_Journal(), data, "journal entry"))]
    listed = _as_list(data["chase"], lambda chase: chase | {part: _as_list(chase.get(part, [])) for part in _PARTS})
    chases = _in_order(load(_Subsystems(), {"chase": listed}, "export")["chase"])
    # Each is read by itself, and the limits are on them all.
    pasted.within_limits("".join(html for chase in chases for html in _texts(chase)))
    return list(map(_subsystem, chases))


def _as_list(by_id: Any, convert: Callable[[Json], Json] = dict) -> Any:
    """The module keeps each list as an object. Whatever else is there is left for the schema to refuse."""
    listed = [*by_id.values()] if isinstance(by_id, dict) else by_id
    return (
        [convert(each) if isinstance(each, dict) else each for each in listed] if isinstance(listed, list) else listed
    )


def _in_order(listed: list[Json]) -> list[Json]:
    return sorted(listed, key=lambda each: each["position"] or 0)


def _journal(entry: Json) -> Chase:
    """A page's name is a heading, since each obstacle may have a page to itself."""
    pages = _in_order(entry["pages"])
    html = "".join(f"<h1>{escape(_name(page))}</h1>{page['text'].get('content') or ''}" for page in pages)
    chase = chase_in(pasted.lines_of(html, markdown=False))
    chase.name = chase.name or _name(entry)
    return chase


def _texts(chase: Json) -> Iterator[str]:
    yield from (chase["premise"] or "", chase["gmNotes"] or "")
    yield from (f"{each['overcome']}<br>" for each in chase["obstacles"])


def _subsystem(source: Json) -> Chase:
    chase = Chase(_name(source))
    chase.foes = [_name(one) for one in source["participants"] if _name(one) and not (one["player"] or one["hidden"])]
    for each in _in_order(source["obstacles"]):
        paragraphs, strays, notes = paragraphs_of(_lines(each["overcome"]))
        chase.obstacles.append(obstacle_of(_name(each), each["points"].get("goal") or None, paragraphs))
        chase.left_out += strays
        chase.notes += notes
    for first in chase.obstacles[:1]:
        first.background = [line.text for part in ("premise", "gmNotes") for line in _lines(source[part])]
    if rounds := source["rounds"].get("max"):
        chase.options = {"kind": "clock", "rounds": rounds}
        chase.notes.append(
            tr("It has a last round, number {rounds}, so it is played against the clock.", rounds=rounds)
        )
    return chase


def _lines(html: str | None) -> list[pasted.Line]:
    return pasted.lines_of(html or "", markdown=False)


def _name(named: Json) -> str:
    return " ".join(pasted.tidied(named["name"] or "").split())[:MAX_CHARACTERS]
