"""Whatever is given, the readers return a valid table or refuse it, and an export is safe to open."""

import csv
import io
import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pursuit.engine.errors import Refusal
from pursuit.kit.hazards import load_hazards
from pursuit.library import hazard_files
from tests.hazards.reading import read, rolltable, weights
from tests.hazards.test_layouts import LAYOUTS

WORDS = """1 2 0 00 12+ <3 2-1 9999 d6 2d6 0d6 d0 d66 99d9999 2d20kh name text dc roll weight damage Total Min Max Pit
[[ ]] [[/save [[/damage @UUID[ @Check[ &Reference[ <p> </p> <![foo[ &#0; &#xD800; &#1; |-|-| ``` DC"""
PIECES = [*"\n\n\n\t ,;|\"'-+#*.:()[]{}<>=`\\&@!\x00\x85\r²٣İßﬁ", *WORDS.split()]
SOUP = st.lists(st.sampled_from(PIECES), max_size=20).map("".join)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | SOUP | st.just("\ud800"), st.lists, max_leaves=3
)
RESULT = st.fixed_dictionaries(
    {"range": st.lists(st.integers(-1, 4), min_size=2, max_size=2).map(sorted)},
    optional={"name": SOUP, "description": SOUP, "text": JUNK, "type": JUNK, "documentUuid": st.just("RollTable.a")},
)
TABLE = st.fixed_dictionaries(
    {"results": st.lists(RESULT, max_size=4)}, optional={"formula": SOUP | JUNK, "name": SOUP | JUNK}
)


def read_or_refuse(content, name=""):
    with suppress(Refusal):
        table, notes = read(content, name)
        assert load_hazards(table).sides > 0
        json.dumps([table, notes], ensure_ascii=False).encode()


@settings(max_examples=400)
@given(
    st.sampled_from(["", *LAYOUTS.values()]),
    st.integers(0, 80),
    st.integers(0, 9),
    SOUP,
    st.sampled_from(["", "a.csv"]),
)
def test_any_damage_to_a_table_of_text(layout, start, length, soup, name):
    read_or_refuse(layout[:start] + soup + layout[start + length :], name)


@settings(max_examples=150)
@given(TABLE, TABLE | JUNK)
def test_any_rolltable(table, linked):
    read_or_refuse(json.dumps(table | {"linked": {"RollTable.a": linked}}))


@given(st.sampled_from([b"", b"\xff\xfe", b"PK\x03\x04", b"{"]), st.binary(max_size=60))
def test_any_bytes(opening, rest):
    read_or_refuse(opening + rest)


@pytest.mark.parametrize(
    "words", ["<a " * 7000, "<![foo[", f"&#{'9' * 5000};", "<div>" * 4000, "[[" * 9000], ids=range(5)
)
def test_tangled_markup_is_read(words):
    assert weights(rolltable(f"Pit {words}", formula="1")) == [1]
    assert weights(f"1. Pit {words}\n2. Mud") == [1, 1]


def test_many_linked_tables_with_vast_ranges_are_refused():
    linked = {f"RollTable.{n}": {"results": [{"text": "Pit", "range": [1, 19_000]}] * 9} for n in range(1000)}
    with pytest.raises(Refusal, match="past the limit of 10,000 rows"):
        read(rolltable(*({"documentUuid": uuid} for uuid in linked), linked=linked))


def test_an_enormous_range_is_refused():
    with pytest.raises(Refusal, match="Row 1 needs a range"):
        read(rolltable({"text": "Pit", "range": [1, 10**400]}, formula=""))
    with pytest.raises(Refusal, match="In row 2, the roll"):
        read(f"d6,name\n1-{'9' * 400},Pit", "a.csv")


CELL = st.lists(st.sampled_from([*"=+-@;,\t\n\"' \xa0\uff1d", "a", "1+1"]), max_size=8).map(
    lambda bits: "".join(bits) + "x"
)


@settings(max_examples=200)
@given(CELL.map(str.lstrip), CELL.map(str.lstrip))
def test_an_export_reads_back_whole(name, text):
    table = {"name": "odd", "entries": [{"name": name, "text": text}]}
    assert read(hazard_files.export(table, "csv")["text"], "odd.csv") == (table, [])


@settings(max_examples=200)
@given(CELL | st.sampled_from(["a;=1+1;", " =1+1"]), CELL)
def test_no_cell_of_an_export_is_a_formula_under_any_separator(name, text):
    exported = hazard_files.export({"name": "odd", "entries": [{"name": name, "text": text}]}, "csv")["text"]
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(exported), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if re.match(r"\s*[=+\-@\uff1d]", cell)]
