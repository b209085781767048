"""The words of the built-in decks, hazard tables and chases, which are found by the names of their fields."""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace  # noqa: TID251
from typing import Any, TypeVar, cast

from pursuit.language import tr_as

STORY = "story"
"""The context of whatever is read aloud from a deck, a hazard table or a ready-made chase."""
STORY_FIELDS = ("name", "pitch", "text", "ending", "notes", "trick_words", "reason")

_Thing = TypeVar("_Thing")


def translated(thing: _Thing) -> _Thing:
    """A built-in thing, which is written in English, in the reader's language."""
    return cast(_Thing, reworded(thing, lambda text: tr_as(STORY, text)))


def story_in(thing: object, key: str = "") -> Iterator[str]:
    """Yield the texts in some JSON or dataclasses. `key` is the name of the field that holds `thing`."""
    if isinstance(thing, str) and thing and key in STORY_FIELDS:
        yield thing
    elif isinstance(thing, list | tuple):
        yield from (text for each in thing for text in story_in(each))
    else:
        yield from (text for name, each in _parts(thing).items() for text in story_in(each, name))


def reworded(thing: Any, words: Callable[[str], str], key: str = "") -> Any:
    """Return a copy in which `words` has replaced each text that `story_in` finds."""
    if isinstance(thing, str):
        return words(thing) if thing and key in STORY_FIELDS else thing
    if isinstance(thing, list | tuple):
        return type(thing)(reworded(each, words) for each in thing)
    parts = {name: reworded(each, words, name) for name, each in _parts(thing).items()}
    return thing if not parts else parts if isinstance(thing, dict) else replace(thing, **parts)


def _parts(thing: object) -> dict[str, Any]:
    if is_dataclass(thing):
        return {field.name: getattr(thing, field.name) for field in fields(thing) if field.init}
    return thing if isinstance(thing, dict) else {}
