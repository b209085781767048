"""Finds the English that is to be translated: in Python, in JavaScript, and in the JSON of places and chases."""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog

from pursuit.language.story import STORY, story_in

_JS_TEXT = r'"(?:[^"\\]|\\.)*"'
_JS_ARGUMENT = rf"{_JS_TEXT}(?:\s*\+\s*{_JS_TEXT})*"
_JS_CALL = re.compile(rf"\b(tr|trAs|trN|trLater)\(\s*({_JS_ARGUMENT})(?:,\s*({_JS_ARGUMENT}))?")


class Found(NamedTuple):
    english: str | tuple[str, str]
    context: str | None = None


def template(*folders: Path) -> Catalog:
    """Every message under these folders, in the order of the source, with the files that use it."""
    found = Catalog()
    readers = {".py": _in_python, ".mjs": _in_javascript, ".json": _in_json}
    for folder in folders:
        for file in sorted(folder.rglob("*"), key=Path.as_posix):
            if file.suffix in readers and (file.suffix != ".json" or _holds_story(file.relative_to(folder))):
                where = [(file.relative_to(folder).as_posix(), 0)]
                for each in readers[file.suffix](file.read_text("utf-8")):
                    found.add(each.english, locations=where, context=each.context)
    return found


def _holds_story(file: Path) -> bool:
    return file.name == "sample.json" or file.parts[0] == "data"


def _in_python(source: str) -> Iterator[Found]:
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        texts = [list(_texts(each)) for each in (*call.args, *(keyword.value for keyword in call.keywords))]
        match name, texts:
            case "tr" | "pick", [first, *_]:
                yield from map(Found, first)
            case "tr_n", [[one], [several], *_]:
                yield Found((one, several))
            case ("tr_as", [[context], words, *_]) | ("tr_later", [words, [context]]):
                yield from (Found(each, context) for each in words)
            case "load", [_, _, [thing]]:
                yield Found(thing, "thing")
            case "tr_later" | "labelled" | "Complaint", _:
                yield from (Found(each) for argument in texts for each in argument)


def _texts(node: ast.expr) -> Iterator[str]:
    """The texts that are written out in an expression, but for a dict's keys."""
    match node:
        case ast.Constant(str(text)) if any(map(str.isalpha, text)):
            yield text
        case ast.Tuple(parts) | ast.List(parts) | ast.Dict(values=parts):
            yield from (text for part in parts for text in _texts(part))
        case ast.Starred(value):
            yield from _texts(value)
        case ast.IfExp(_, first, second) | ast.BinOp(first, ast.BitOr(), second):
            yield from (*_texts(first), *_texts(second))


def _in_javascript(source: str) -> Iterator[Found]:
    for name, *arguments in _JS_CALL.findall(source):
        first, second = ("".join(map(json.loads, re.findall(_JS_TEXT, each))) for each in arguments)
        yield {"trAs": Found(second, first), "trN": Found((first, second))}.get(name, Found(first))


def _in_json(source: str) -> Iterator[Found]:
    return (Found(text, STORY) for text in story_in(json.loads(source)))
