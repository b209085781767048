"""The weights are the odds of the table's own dice."""

from collections import Counter
from itertools import product

import pytest

from pursuit.library.hazard_files.dice import dice_of
from tests.hazards.reading import odds, read, rolltable, weights


def table(dice, *rolls):
    return f"{dice},Hazard\n" + "".join(f'"{roll}",Row {number}\n' for number, roll in enumerate(rolls))


def listed(dice, *rolls):
    return f"{dice}\n" + "".join(f"{roll} Row\n" for roll in rolls)


@pytest.mark.parametrize("layout", [table, listed])
@pytest.mark.parametrize(
    ("dice", "rolls", "expected"),
    [
        ("2d6", "2 3-6 7 8-11 12", [1, 14, 6, 14, 1]),
        ("Roll", "2 3-6 7 8-11 12", [1, 14, 6, 14, 1]),
        ("2D6", "≤6 7-9 10+", [15, 15, 6]),
        ("d8+d12", "2-3 4-19 20", [3, 92, 1]),
        ("d66", "11-16 21-33 34-65 66", [6, 9, 20, 1]),
        ("Roll", "11-26 31-66", [12, 24]),
        ("d66", "1-10 11-66", [10, 56]),
        ("d100", "01-05 06-95 96-00", [5, 90, 5]),
        ("d%", "01-99 00", [99, 1]),
        ("d100", "00-09 10-99", [10, 90]),
        ("Roll", "01-50 51-99 00", [50, 49, 1]),
        ("d10", "1-8 9 0", [8, 1, 1]),
        ("d6", "1,3,5 2 4/6", [3, 1, 2]),
    ],
)
def test_each_row_weighs_what_its_dice_give_it(layout, dice, rolls, expected):
    assert weights(layout(dice, *rolls.split())) == expected


@pytest.mark.parametrize(
    ("formula", "sides", "total"),
    [
        ("3d6 + 2", [6, 6, 6], lambda faces: sum(faces) + 2),
        ("1d8-1d4-1", [8, 4], lambda faces: faces[0] - faces[1] - 1),
        ("2d20kh", [20, 20], max),
        ("3d6kl1", [6, 6, 6], min),
        ("1d6*10 + 1d6", [6, 6], lambda faces: 10 * faces[0] + faces[1]),
    ],
)
def test_the_ways_agree_with_counting_every_throw(formula, sides, total):
    assert dice_of(formula, []).ways == Counter(map(total, product(*(range(1, each + 1) for each in sides))))


def test_lines_with_no_numbers_take_the_totals_of_the_dice_in_order():
    assert weights("2d3 Omens\nA\nB\nC\nD\nE") == [1, 2, 3, 2, 1]


def test_rows_that_share_a_number_come_up_together():
    mastiff = {"type": "document", "range": [1, 1], "name": "Mastiff", "documentUuid": "Actor.aaaabbbbccccdddd"}
    alley = rolltable("Dogs give chase", mastiff, {"description": "Clear way", "range": [2, 4]}, formula="1d4")
    assert read(alley)[0]["entries"] == [
        {"name": "Dogs give chase", "text": "Mastiff", "weight": 1},
        {"name": "Clear way", "text": "", "weight": 3, "clear": True},
    ]
    assert weights("d6\n1-3 Rain\n3-6 Wind") == [2, 1, 3]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (table("d20", "1", "2-10"), "No row comes up on 11–20"),
        (table("Roll", "3-10", "11-18"), "the numbers suggest 3d6"),
        (table("10d6", "10", "11-60"), "The odds are rounded"),
        (rolltable("Pit", formula="1d6x + @luck"), "cannot work out '1d6x + @luck'"),
        (table("Roll", "1-5", "6-10", "11+"), "11+ counts as one number"),
    ],
    ids=range(5),
)
def test_any_liberty_with_the_odds_is_told(content, words):
    assert words in " ".join(read(content)[1])


def test_a_blank_row_keeps_its_share_as_open_ground():
    for content in (rolltable("Pit", {"range": [2, 6]}), "d6,Hazard\n1,Pit\n2-6,"):
        assert odds(content) == [("Pit", 1), ("Nothing happens", 5)]


def rolls_on(uuid, **more):
    return {"type": "document", "name": "Sewers", "documentUuid": uuid} | more


def test_a_table_within_a_table_shares_out_its_rows_chance():
    sewers = {"formula": "1d3", "results": [{"text": "Rats", "range": [1, 2]}, {"text": "Gas", "range": [3, 3]}]}
    rows = rolls_on("RollTable.a"), "Clear way"
    assert odds(rolltable(*rows, formula="1d2", linked={"RollTable.a": sewers})) == [
        ("Rats", 2),
        ("Gas", 1),
        ("Clear way", 3),
    ]
    alone, notes = read(rolltable(*rows, formula="1d2"))
    assert [entry["name"] for entry in alone["entries"]] == ["Clear way"]
    assert "roll on another table: 'Sewers'" in notes[1]


def test_a_table_that_leads_back_to_itself_ends():
    loop = {"results": [rolls_on("RollTable.a", range=[1, 1]), {"text": "Gas", "range": [2, 2]}]}
    assert odds(rolltable(rolls_on("RollTable.a"), formula="1", linked={"RollTable.a": loop})) == [("Gas", 1)]


@pytest.mark.parametrize("top", ["11+", "11 or higher", "11 ou plus"])
@pytest.mark.parametrize("dice", ["Roll a d20.", "Roll a d20 at the end of each turn.", "d20 Complication"])
def test_an_open_end_runs_to_the_top_of_the_dice(dice, top):
    assert odds(f"{dice}\n1-5 Cart\n6-10 Dogs\n{top} Lawn") == [("Cart", 5), ("Dogs", 5), ("Lawn", 10)]
    assert odds(f"{dice}\n1-10 Cart\n{top} Lawn") == odds(f"{dice}\n10 or less Cart\n{top} Lawn")
    assert odds(f"{dice}\n1-10 Cart\n{top} Lawn") == [("Cart", 10), ("Lawn", 10)]
