"""Notes for the start form on skills that look like slips, and would silently count as 0."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass

from pursuit.engine.chase import Participant
from pursuit.engine.errors import quoted
from pursuit.engine.rules import AnyRules
from pursuit.kit.words import listed
from pursuit.language import tr_n
from pursuit.language.skills import is_usual

_MOST_SLIPS = 10
"""Whoever has more unusual skills than this has a sheet's whole list, as an investigator does."""


def skill_notes(rules: AnyRules, runners: Sequence[Participant], foes: Sequence[Participant]) -> list[str]:
    """Point out the unusual skills that no check asks for, and those that a check asks for and nobody has."""
    asked, notes = dict.fromkeys(_asked_for(rules)), []
    for runner in runners:
        unusual = [skill for skill in runner.skills if not is_usual(skill)]
        if len(unusual) <= _MOST_SLIPS and (unused := [quoted(skill) for skill in unusual if skill not in asked]):
            notes.append(
                tr_n(
                    "Nothing in this chase asks for {name}'s skill {skills}. Check its spelling.",
                    "Nothing in this chase asks for {name}'s skills {skills}. Check their spelling.",
                    len(unused),
                    name=runner.name,
                    skills=listed(unused),
                )
            )
    had = {skill for one in (*runners, *foes) for skill in one.skills}
    if lacking := [quoted(skill) for skill in asked if not is_usual(skill) and skill not in had][:_MOST_SLIPS]:
        notes.append(
            tr_n(
                "This chase asks for the skill {skills}, which nobody has.",
                "This chase asks for the skills {skills}, which nobody has.",
                len(lacking),
                skills=listed(lacking),
            )
        )
    return notes


def _asked_for(thing: object) -> Iterator[str]:
    """The skills of every check in some rules' places, decks and hazard tables."""
    if isinstance(thing, tuple):
        yield from (skill for each in thing for skill in _asked_for(each))
    elif is_dataclass(thing):
        for field in fields(thing):
            value = getattr(thing, field.name)
            yield from value if field.name == "skills" and isinstance(value, tuple) else _asked_for(value)
