"""One table, as it comes from a blog, a PDF, a page of notes or a spreadsheet."""

import pytest

from pursuit.engine.errors import Refusal
from tests.hazards.reading import odds, read

CELLAR = [("Rolling barrel", 1), ("Low beam", 2), ("Nothing", 3)]
MARKDOWN = "| d6 | Hazard |\n|----|:--|\n| 1 | Rolling barrel |\n| 2-3 | Low beam |\n| 4-6 | Nothing |\n"
LAYOUTS = {
    "numbered": "d6 Cellar troubles\n1. Rolling barrel\n2-3. Low beam\n4-6. Nothing\n",
    "bare numbers": "d6 Complication\n1 Rolling barrel\n2–3 Low beam\n4 - 6 Nothing",
    "brackets": "(1) Rolling barrel\r\n\r\n(2 or 3) Low beam\r\n\r\n[4 to 6] Nothing",
    "colons and dashes": "Roll 1d6\n1: Rolling barrel\n2, 3 - Low beam\n4+ — Nothing",
    "tight": "1.Rolling barrel\n2-3)Low beam\n4-6:Nothing",
    "bold bullets": "## Cellar (d6)\n- **1.** Rolling barrel\n- **2-3** *Low beam*\n- **4-6**: [Nothing](x.md)",
    "one line": "1. Rolling barrel; 2-3. Low beam; 4-6. Nothing",
    "a cell a line": "d6\nHazard\n1\nRolling barrel\n2-3\nLow beam\n4-6\nNothing\n\n254\n",
    "in a post": "9 February 2014\n\nRoll a d6, and weep.\n\n1 Rolling barrel\n....\n2-3 Low beam\n4-6 Nothing\nShare",
    "fenced": "```\n1. Rolling barrel\n2-3. Low beam\n4-6. Nothing\n```",
    "quoted": "> 1. Rolling barrel\n> 2-3. Low beam\n> 4-6. Nothing",
    "markdown": f"---\ntags: [chase]\n---\n# Cellar\n\n{MARKDOWN}^cellar\n\nMore notes.",
    "markdown in a fence": f"```markdown\n{MARKDOWN}```",
    "markdown, with no outer bars": "Roll | Result\n--|--\n1 | Rolling barrel\n2-3 | [[beams|Low beam]]\n4-6 | Nothing",
    "markdown, with no header": "| 1 | Rolling barrel |\n|-|-|\n| 2-3 | Low beam |\n| 4-6 | Nothing |",
    "markdown, with no divider": MARKDOWN.replace("|----|:--|\n", ""),
    "markdown, after another table": f"| Foe | hp |\n|-|-|\n| Rat | 2 |\n\n{MARKDOWN}",
    "markdown, with a blank header": "- Sword (d10)\n# Cellar\n| | |\n|-|-|\n" + MARKDOWN.replace("|----|:--|\n", ""),
    "cells in a fence": "```csv\nname,weight,notes\n-,,(mine)\nRolling barrel,1\nLow beam,2\nNothing,3\n```",
    "own headings": "d6,Complication\n1,Rolling barrel\n2-3,Low beam\n4-6,Nothing\nTotal,3\n",
    "another language": "Keller;\nWurf;Hindernis\n1;Rolling barrel\n2-3;Low beam\n4-6;Nothing",
    "copied cells": "Roll (1d6)\tWhat goes wrong\n1\tRolling barrel\n2-3\tLow beam\n4-6\tNothing",
    "copied cells, with no header": "1\tRolling barrel\n2-3\tLow beam\n4-6\tNothing",
    "the roll last": ",Obstacle,Die roll\n,Rolling barrel,1\n,Low beam,2-3\n,Nothing,4-6\n,,\n,Source: mine,",
    "in halves": "d6,Result,,d6,Result\n1,Rolling barrel,,4-6,Nothing\n2-3,Low beam,,,",
    "from and to": "Min,Max,Event\n1,1,Rolling barrel\n2,3,Low beam\n4,6,Nothing",
    "weights": "Obstacle,Chance\nRolling barrel,1%\nLow beam,2%\nNothing,3%\nTotal,6%",
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("file_name", ["", "cellar.txt"])
def test_every_layout_gives_the_same_table(layout, file_name):
    assert odds(LAYOUTS[layout], file_name) == CELLAR


def test_a_paste_is_named_by_its_title_and_a_file_by_its_own_name():
    titled = ["numbered", "bold bullets", "markdown", "another language", "bare numbers"]
    names = [read(LAYOUTS[layout])[0]["name"] for layout in titled]
    assert names == ["Cellar troubles", "Cellar", "Cellar", "Keller", "Hazards"]
    assert read(LAYOUTS["numbered"], "crypt.txt")[0]["name"] == "crypt"


def test_a_pdfs_broken_lines_are_joined_even_where_one_opens_with_a_number():
    table, _ = read(
        "d4 Complication\n1 A cart. The obsta-\ncle costs you\n2 feet of ﬂoor, and\n10 minutes.\n\f41\n"
        "d4 Complication\n2 A dog. Make a DC\n15 Wisdom check.\n3-4 Rats. Roll\n    1. again\n    2. twice",
        fill_in=False,
    )
    assert table["entries"] == [
        {"name": "A cart", "text": "The obstacle costs you 2 feet of floor, and 10 minutes.", "weight": 1},
        {"name": "A dog", "text": "Make a DC 15 Wisdom check.", "weight": 1},
        {"name": "Rats", "text": "Roll 1. again 2. twice", "weight": 2},
    ]


@pytest.mark.parametrize(
    "text",
    ["Cart\n3 goblins\nDog", "Lanes:\n- Cart\n- 3 goblins\n- Dog\n\nEnjoy.", "1. Cart\n1. 3 goblins\n1. Dog"],
)
def test_lines_with_no_numbers_of_their_own_are_equally_likely(text):
    assert odds(text) == [("Cart", 1), ("3 goblins", 1), ("Dog", 1)]


@pytest.mark.parametrize(
    "text", ["1 Cart\n2 Dog\n\nRoofs\n1 Tile\n2 Gap", "|d2|Event|\n|-|-|\n|1|Cart|\n|2|Dog|\n\n" * 2]
)
def test_of_several_tables_the_first_is_read_and_the_referee_is_told(text):
    assert odds(text) == [("Cart", 1), ("Dog", 1)]
    assert "There are 2 tables here" in read(text)[1][0]


def test_the_last_row_may_run_on_but_what_follows_it_is_left_out():
    table, notes = read("1. Root\n2. Wolves. Make a\nDC 12 check.\nPosted by Ann")
    assert (table["entries"][1]["text"], "'Posted by Ann'" in notes[0]) == ("Make a DC 12 check.", True)


@pytest.mark.parametrize("row", ["### {}. {}\n{}", "**{}. {}**\n{}", "{}. {}\n\n{}", "<h3>{}. {}</h3><p>{}</p>"])
def test_a_row_may_be_a_heading_with_its_words_under_it(row):
    table, _ = read("\n\n".join([row.format(1, "Cart", "It rolls."), row.format(2, "Dog", "It bites."), "Enjoy!"]))
    assert [(each["name"], each["text"]) for each in table["entries"]] == [("Cart", "It rolls."), ("Dog", "It bites.")]


def test_columns_of_words_are_read_out_but_the_referees_notes_are_not():
    table, notes = read("d2,Obstacle,What it does,Check,GM notes\n1-2,Pit,The floor ends here,Dex 12,It is a mimic")
    check = {"dc": 12, "skills": ["dexterity"]}
    assert table["entries"] == [{"name": "Pit", "text": "The floor ends here. Check: Dex 12", "weight": 2} | check]
    assert notes[0].startswith("Left out 'GM notes'")


def test_a_comma_in_the_only_column_of_words_needs_no_quotes():
    assert odds("d2,Complication\n1,Mud, deep and cold\n2,Dog", "a.csv") == [("Mud, deep and cold", 1), ("Dog", 1)]


def test_a_spreadsheets_text_is_not_taken_for_markup():
    assert odds("name\n<b>*Pit*</b>", "a.csv") == [("<b>*Pit*</b>", 1)]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "no table here"),
        (b"%PDF-1.7", "copy what you need"),
        (b"\x89PNG\r\n\x1a\n\x00", "not plain text"),
        ("<!DOCTYPE html><table>", "no table here"),
        ("d6,Hazard\n1,Pit\nsoon,Mud\n3,Dog", "In row 3, the roll 'soon' must be like 4 or 3-5.$"),
        ("d6,Hazard\n1,Pit\n6-2,Mud", "In row 3, the roll '6-2'"),
        ("d4,Hazard\n5,Pit\n6,Mud", "no row that its dice can roll"),
        ("".join(f"{number}. Pit\n" for number in range(1, 1002)), "limit of 1,000"),
        ("word\n" * 50_000, "limit of 200,000 characters"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_refused_by_its_cause(content, words):
    with pytest.raises(Refusal, match=words):
        read(content)


@pytest.mark.parametrize("cell", ["th", "td"])
@pytest.mark.parametrize("between", ["</thead>", "</thead><tbody>", "\n</thead>\n<tbody>\n"])
def test_a_tables_head_stays_with_its_body_on_a_busy_page(cell, between):
    head = f"<ul><li>Home</li><li>Rules</li></ul><table><thead><tr><{cell}>d6<{cell}>Complication</tr>"
    assert odds(f"{head}{between}<tr><td>1-2<td>Cart</tr><tr><td>3+<td>Crowd</table>") == [("Cart", 2), ("Crowd", 4)]


@pytest.mark.parametrize("foot", ["254\n{}", "{}\n254", "254\n\n{}", "{} 254", "254 {}"])
@pytest.mark.parametrize("head", ["CHAPTER 8. RUNNING THE GAME", "CHAPTER 8 | RUNNING THE GAME"])
def test_a_pages_running_head_is_left_out_and_named(foot, head):
    table, notes = read(f"d4\n1 Cart. It rolls\n{foot.format(head)}\ndownhill.\n2 Dog.\nRUN FAST!\n3-4 Wall")
    assert [each.get("text") for each in table["entries"]] == ["It rolls downhill.", "RUN FAST!", None]
    assert any(note.startswith("Left out") and head in note for note in notes)
