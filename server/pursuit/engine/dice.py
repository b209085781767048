"""Named dice. A command may bring its own faces, and every face used is kept."""

import random
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.language import tr

Faces = Mapping[str, Sequence[int]]

D20 = 20
FAIR = secrets.SystemRandom()


def toward_zero(number: int, divisor: int) -> int:
    """Divide and drop the fraction, whatever the sign."""
    return number // divisor if number >= 0 else -(-number // divisor)


@dataclass(frozen=True, slots=True)
class Roll:
    name: str
    sides: int
    faces: tuple[int, ...]
    modifier: int = 0
    dropped: bool = False
    """Of two dice under advantage or disadvantage, it is the one that does not count."""

    @property
    def total(self) -> int:
        return sum(self.faces) + self.modifier


class Dice:
    """The dice of one command: the given faces in order, then chance."""

    def __init__(self, given: Faces | None = None, chance: random.Random = FAIR) -> None:
        self.given = given or {}
        self.used: dict[str, list[int]] = {}
        self._chance = chance

    def check(self, sides: Mapping[str, int]) -> None:
        """Refuse bad names and faces up front: a refusal that came after a roll would be a free reroll."""
        for name, faces in self.given.items():
            if name not in sides:
                example = next((known for known in sides if known.startswith("run:")), "run:ID")
                problem = tr("has no die named {die}. Names look like {example}", die=quoted(name), example=example)
                raise Refusal(Code.BAD_DICE, tr("This chase has no such die."), {"path": ["dice"], "problem": problem})
            for face in faces:
                if not 1 <= face <= sides[name]:
                    message = tr(
                        "A d{sides} has no {face}. Give a face from 1 to {sides}.", sides=sides[name], face=face
                    )
                    raise Refusal(Code.BAD_DICE, message)

    def record(self) -> Faces:
        """The faces used, then any given and not needed: all that a replay should have."""
        names = {**self.given, **self.used}
        used = {name: self.used.get(name, []) for name in names}
        return {name: [*faces, *self.given.get(name, ())[len(faces) :]] for name, faces in used.items()}

    def roll(self, name: str, sides: int, modifier: int = 0, *, count: int = 1) -> Roll:
        faces = (self._face(name, sides),) if count == 1 else tuple([self._face(name, sides) for _ in range(count)])
        return Roll(name, sides, faces, modifier)

    def _face(self, name: str, sides: int) -> int:
        given, used = self.given.get(name, ()), self.used.setdefault(name, [])
        # Damage is checked against the table's largest die, but a smaller one may come up.
        face = min(given[len(used)], sides) if len(used) < len(given) else self._chance.randint(1, sides)
        used.append(face)
        return face
