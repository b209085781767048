import csv
import io
import json

import pytest

from pursuit.engine.errors import Refusal
from pursuit.kit.hazards import load_hazards
from pursuit.library import hazard_files
from pursuit.library.shelf import HAZARDS, built_in
from pursuit.protocol.library_requests import FORMATS
from tests.cli.program import command

CLEAN = "name,text,dc,paces,damage\nPit,Café floor,12,-2,1d4\nDraught,,,1,\n"
ENTRIES = [
    {"name": "Pit", "text": "Café floor", "dc": 12, "paces": -2, "damage": "1d4"},
    {"name": "Draught", "paces": 1},
]


def read(content, name="crypt.csv"):
    return hazard_files.read(name, content.encode() if isinstance(content, str) else content)


def rolltable(*results, formula="1d6"):
    return read(json.dumps({"name": "Omens", "formula": formula, "results": results}), "export.json")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.encode("utf-8-sig"),
        "sep=;\nMy hazards;;\n\n" + CLEAN.replace(",", ";").replace("\n", "\n;;;;\n"),
        ' Hazard , Description,DC,Paces,Damage (hp),\nPit, "Café floor",12.0,−2,1d4,\nDraught,,-,+1\n',
    ],
    ids=range(7),
)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(content):
    assert read(content) == ({"name": "crypt", "entries": ENTRIES}, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_json_reads_the_same_however_it_was_saved(encoding):
    table = {"name": "crypt", "entries": ENTRIES}
    assert read(json.dumps(table, ensure_ascii=False).encode(encoding), "crypt.json") == (table, [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_is_not_garbled(encoding):
    content = "name,text\n" + f"Pit,{'deep ' * 60}\n" * 900 + "Café,warm\n"
    assert read(content.encode(encoding))[0]["entries"][-1]["name"] == "Café"


def test_a_few_words_in_another_script_are_not_garbled():
    assert read(CLEAN.replace("Pit", "落とし穴"))[0]["entries"][0]["name"] == "落とし穴"


def test_a_roll_column_gives_the_weights_and_an_unknown_column_is_named():
    table, notes = read("d100,name,damge\n01-90,Mud,1\n91–00,Pit,2\n")
    assert table["entries"] == [{"name": "Mud", "weight": 90}, {"name": "Pit", "weight": 10}]
    assert notes[0].startswith("Left out 'damge'")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Title\n\nname,paces\nPit,1\nMud,far\n", "Row 5: Paces must be a whole number from -7 to 7"),
        ("name,paces\n,1\n", "Row 2: Hazard is missing"),
        ("name,paces\nPit,1.5\n", "Row 2: Paces must be a whole number"),
        ("name,text\nPit,deep, and dark\n", "Row 2 has more cells"),
        ("name,dc,DC\nPit,1,2\n", "two dc columns"),
        ("roll,name\n02-Jan,Pit\n", "made a date"),
        ("Pit,1\n", "No row names the columns"),
        ("name\n", "no hazards under the header"),
        ("name\n" + "Pit\n" * 1001, "limit of 1,000"),
        (b"PK\x03\x04", "save the table as CSV"),
        ('{"entries": [{"name": "Pit"}, {"name": "Mud", "damage": "lots"}]}', "Mud: Damage must be"),
        ('{"format": 3, "entries": [{"name": "Pit"}]}', "newer Pursuit"),
        ('{"name": "Bandit", "type": "npc"}', "not a hazard table"),
        ('{"results": [{"text": "a", "range": [1, 1]}, {"text": "b", "range": [3, 2]}]}', "Row 2 needs a range"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_refused_by_row_and_cause(content, words):
    with pytest.raises(Refusal) as refused:
        read(content)
    assert words in refused.value.message


def test_a_rolltable_of_any_version_is_narrated():
    table, _ = rolltable(
        {"type": 0, "text": "Crows: they <b>watch</b> &amp; wait.", "range": [4, 6]},
        {"type": "text", "name": "", "description": "<p>[[/r 1d4]] @UUID[Actor.a]{wolves}</p>", "range": [1, 2]},
        {"type": "document", "name": "Ghoul", "description": '<section class="secret">Kin</section>', "range": [3, 3]},
    )
    assert table["entries"] == [
        {"name": "1d4 wolves", "text": "", "weight": 2},
        {"name": "Ghoul", "text": "", "weight": 1},
        {"name": "Crows", "text": "they watch & wait.", "weight": 3},
    ]


def test_a_rolltable_keeps_the_curve_of_its_dice():
    rows = [{"text": "x", "range": span} for span in ([1, 1], [2, 2], [3, 6], [7, 7], [8, 12])]
    table, notes = rolltable(*rows, formula="2d6")
    assert [entry["weight"] for entry in table["entries"]] == [1, 14, 6, 15]
    assert "can never roll: 1." in notes[1]


@pytest.mark.parametrize("format_", FORMATS)
def test_an_export_reads_back_whole_and_holds_no_formula(format_):
    tricky = {"name": "odd", "entries": [{"name": "=1+1", "text": '\'@a, "b"\nc', "paces": -1}, {"name": "12"}]}
    for table in [*built_in(HAZARDS).values(), tricky]:
        file = hazard_files.export(table, format_)
        # A spreadsheet has rows alone.
        whole = table if format_ == "json" else table | {"scenery": None}
        assert load_hazards(read(file["text"], file["name"])[0]) == load_hazards(whole)
    assert list(csv.reader(io.StringIO(hazard_files.export(tricky, "csv")["text"])))[1][0] == "'=1+1"


def test_a_table_is_kept_listed_used_and_removed_and_a_bad_one_is_not_stored(tmp_path):
    def hazards(*arguments):
        return command("hazards", *arguments, "--data", tmp_path).output

    file = tmp_path / "crypt.csv"
    file.write_text("name,paces\nPit,far")
    assert "Row 2" in hazards("add", file)
    assert "crypt" not in hazards("list")
    file.write_bytes(CLEAN.encode())
    assert hazards("add", file) == "Added crypt, with 2 hazards.\n"
    assert hazards("show", "CRYPT").splitlines() == [
        "1. Pit. Café floor (dodge 12 or −2 paces, 1d4 damage)",
        "2. Draught. (+1 pace)",
    ]
    assert command("hazards", "check", file).output == hazards("show", "crypt")
    assert json.loads(hazards("export", "crypt")) == {"format": 2, "name": "crypt", "entries": ENTRIES}
    assert "already a hazard table" in hazards("add", file, "--name", "forest")
    assert "Added forest" in hazards("add", file, "--name", "forest", "--replace")
    hazards("remove", "forest")
    assert "forest, with 15 hazards (built in)" in hazards("list")
