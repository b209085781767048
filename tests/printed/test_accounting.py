"""However a chase is laid out or mangled, no line is dropped or invented without the preview saying so."""

import json
import re
from contextlib import closing
from itertools import count
from random import Random

import pytest

from pursuit.engine.errors import Refusal
from pursuit.library import presets
from pursuit.library.shelf import Library
from pursuit.storage.database import in_memory
from tests.printed.reading import chase_of

TITLES = ["{W} OBSTACLE 3", "{W} Yard (2nd)", "3. {W}", "## {W}", "<h3>{W} (6)</h3>", "**{W}**", "{W} Gate", "#### {W}"]
CHECKS = [
    "DC {n} Athletics to {w}, DC {n} Will to {w} the {W}",
    "Chase Points 3; Overcome DC {n} Stealth or {W} Lore to {w}",
    "- Nature DC {n} ({w})",
    "{W} it: DC {n} Reflex; {w} it: DC {n} Arcana",
    "| {W} (4th) | DC {n} Society to {w} | {w} |",
    "{W} (1st)DC {n} Thievery to {w}; {w} (5th) DC {n} Thievery",
    "<p>@Check[medicine|dc:{n}] {W} (+2 with {w})</p>",
    "Perception to {w}, or a Strike against AC {n} to {w}",
    "The {w} needs a DC {n} Crafting check to {w}.",
    "{W}: DC {n} Survival to {w}",
]
PROSE = [
    "The {w} is {w}.",
    "{w} and {w}",
    "Failure {W} takes 1d6 {w} damage.",
    "Chase Points: 2. {W}.",
    "- {w}",
    "",
    "12",
]
PROSE += ["| {W} | {W} |\n|---|---|", "{W}\t{w}", "Overcome {w}", "{W} {w}. " * 60]
SECRETS = ["\nGM: {s}.\n", "%%{s}%%", "The {w} sways (GM: {s}).", '<div class="secret">{s} DC {n} Will to {s}</div>']


def mangled(seed):
    """Lines in any order, in which every word and every DC of our own is different."""
    chance, serial = Random(seed), count()
    dcs = chance.sample(range(10, 100), 90)

    def fill(found):
        letters = "".join(chr(ord("a") + int(digit)) for digit in f"{next(serial):04}")
        return str(dcs.pop()) if found[1] == "n" else {"w": "zq", "W": "Zq", "s": "zqs"}[found[1]] + letters

    pools = chance.choices([TITLES, CHECKS, PROSE, SECRETS], [3, 4, 3, 1], k=chance.randint(2, 30))
    return re.sub(r"\{(\w)\}", fill, "\n".join(map(chance.choice, pools)))


def words_in(value):
    return set(re.findall(r"zq[a-js]+", json.dumps(value).lower().replace("\\n", " ")))


@pytest.mark.parametrize("first", range(0, 600, 100))
def test_every_word_is_somewhere_every_dc_was_printed_and_no_secret_is_shown(first):
    read = 0
    with closing(in_memory()) as db:
        for text in map(mangled, range(first, first + 100)):
            try:
                chase = chase_of(text)
            except Refusal:
                continue
            read += 1
            places = presets.checked(chase["preset"], Library(db, ""))["options"]["places"]
            assert words_in([chase["preset"], chase["left_out"]]) == words_in(text), text
            printed = set(map(int, re.findall(r"(?:DC |dc:|AC )(\d+)", text)))
            told = " ".join([*chase["left_out"], *(place.get("notes", "") for place in places)])
            used = {way["dc"] for place in places for way in place["ways"]}
            assert printed <= used | set(map(int, re.findall(r"\d+", told))), text
            assert all(
                f"DC {dc}." in " ".join(chase["notes"]) or "no DC" in str(chase["notes"]) for dc in used - printed
            )
            shown = [place | {"notes": ""} for place in places]
            assert not any(word.startswith("zqs") for word in words_in(shown)), text
    assert read > 80
