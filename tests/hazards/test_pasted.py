"""The first stage of reading: plain lines that keep what their layout tells."""

from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pursuit.engine.errors import Refusal
from pursuit.library.pasted import MAX_MARKS, lines_of, plain_text, split_asides, unwrapped


def laid_out(text):
    return [{name: value for name, value in asdict(line).items() if value} for line in lines_of(text)]


def test_markdown_keeps_its_line_numbers_and_its_layout():
    page = (
        "---\ntitle: Opera\n---\n## Backstage ##\n\n- **Wigs** of [horsehair](x.md) %% lice %%\n  2. [[a|Up]]\n"
        "| Room | |\n|---|---|\n| A \\| B | C<br>D |\n1\tTabs"
    )
    assert laid_out(page) == [
        {"number": 2, "text": "title: Opera", "secret": True, "front_matter": True},
        {"number": 4, "text": "Backstage", "gap": True, "heading": 2},
        {"number": 6, "text": "Wigs of horsehair", "gap": True, "bullet": True, "lead": "Wigs"},
        {"number": 6, "text": "lice", "secret": True},
        {"number": 7, "text": "2. Up", "indent": 2},
        {"number": 8, "text": "Room", "cells": ("Room", ""), "header": True},
        {"number": 10, "text": "A | B | C D", "cells": ("A | B", "C\nD")},
        {"number": 11, "text": "1 | Tabs", "cells": ("1", "Tabs")},
    ]


def test_html_on_one_line_comes_in_order_and_a_secret_keeps_its_layout():
    page = (
        '<section class="secret"><h3>Vault</h3></section><ol start="4"><li>Lens &amp; <i>lamp</i><ul><li>Oil</ul></ol>'
    )
    assert laid_out(page) == [
        {"number": 1, "text": "Vault", "gap": True, "heading": 3, "secret": True},
        {"number": 1, "text": "4. Lens & lamp", "gap": True},
        {"number": 1, "text": "Oil", "gap": True, "bullet": True, "indent": 4},
    ]


def test_cells_that_span_leave_the_others_in_their_columns():
    page = "<table><tr><td rowspan=2>a<td colspan=2>b<td>c\n<tr><td>d<td>e<td>f</table>"
    assert [line.cells for line in lines_of(page)] == [("a", "b", "", "c"), ("a", "d", "e", "f")]


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("@Check[type:astronomy-lore|dc:18]{Astronomy Lore}", "DC 18 Astronomy Lore"),
        ("@Check[athletics,acrobatics|dc:20]{Vault it}", "DC 20 Athletics or Acrobatics (Vault it)"),
        ("[[/save dex 12]]{Duck}", "DC 12 Dexterity saving throw (Duck)"),
        ("a **[[/save dex 12]]** saving throw", "a DC 12 Dexterity saving throw"),
        ("@UUID[Actor.aaaabbbbccccdddd]{*Rex*}", "Rex"),
        ("`dice: 2d6|noform` obsta\xadcles, ﬁve", "2d6 obstacles, five"),
        ("A <trapdoor>, 1 < 2 & <title>3", "A <trapdoor>, 1 < 2 &"),
    ],
)
def test_markup_becomes_words(markup, words):
    assert lines_of(markup)[0].text == words


def test_broken_lines_are_joined_before_an_aside_is_cut():
    words = unwrapped(line.text for line in lines_of("A tum\xad\nbril (GM: it is\nempty) rolls"))
    assert split_asides(words) == ("A tumbril rolls", "(GM: it is empty)")


MARKUP = """<p> </p> <b> </b> <td> <tr> <table> </table> <li> <ol> <br> <title> <textarea> <script> <x y=" "> < > ** _ `
| \\ # - [ ] & <span class="secret"> </span> <![ <? <!"""
PIECES = st.sampled_from([*MARKUP.split(), '<i class="secret">', "</i>", "\n", "\n", "\t", "WORD", "WORD"])


@given(st.lists(PIECES, max_size=25))
def test_no_markup_swallows_a_word_outside_a_tag(pieces):
    text = "".join(f" {piece} " for piece in pieces if piece not in (">", '">'))
    before_tags = "".join(part.rpartition(">")[2] if '"' in part else part for part in text.split("<"))
    read = " ".join(line.text for line in lines_of(text))
    assert before_tags.count("WORD") <= read.count("WORD") <= text.count("WORD")


def test_what_is_too_large_or_is_not_text_is_refused():
    with pytest.raises(Refusal, match="limit of 30,000 lines, cells and tags"):
        lines_of("<b>" * (MAX_MARKS + 1))
    with pytest.raises(Refusal, match="not plain text"):
        plain_text("%PDF-1.7")
