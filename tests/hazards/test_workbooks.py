"""Excel workbooks, and the small ones that stand for a great deal."""

import datetime
import io
import re
import zipfile

import pytest
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from pursuit.engine.errors import Refusal
from tests.hazards.reading import odds, read, workbook

SHEET, STYLES = "xl/worksheets/sheet1.xml", "xl/styles.xml"


def edited(content, part, pattern, replacement):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            xml = old.read(name).decode()
            new.writestr(name, re.sub(pattern, replacement, xml, count=1) if name == part else xml)
    return file.getvalue()


def test_an_excel_workbook():
    rows = [["Cellar"], [], ["d6", "Hazard"], [1, "Rolling barrel"], ["2-3", "Low beam"], ["4-6", "Nothing"]]
    assert odds(workbook(*rows), "cellar.xlsx") == [("Rolling barrel", 1), ("Low beam", 2), ("Nothing", 3)]
    with pytest.raises(Refusal, match=r"row 7.*made a date"):
        read(workbook(*rows, [datetime.date(2024, 7, 8), "Rat"]), "cellar.xlsx")


def test_the_largest_table_is_within_the_limits():
    header = ["name", "text", "weight", "dc", "paces", "stamina", "damage", *(["notes"] * 10)]
    rows = [[f"Pit {number}", f"It is {number} feet deep.", 1, 12, -1, 1, 2, *range(10)] for number in range(1000)]
    assert len(odds(workbook(header, *rows), "pits.xlsx")) == 1000


def test_other_sheets_are_not_opened():
    one = workbook(["name"], ["Pit"])
    table, notes = read(edited(one, "xl/workbook.xml", "<sheet .*?/>", lambda sheet: sheet[0] * 20_000), "a.xlsx")
    assert (table["entries"], notes) == ([{"name": "Pit", "clear": True}], ["Only the first sheet, 'Sheet', was read."])


@pytest.mark.parametrize(
    ("part", "before", "filler", "times", "limit"),
    [
        (SHEET, "</row>", "<c/>", 100_000, "100,000 cells, values and styles"),
        (STYLES, "</cellXfs>", "<xf/>", 100_000, "100,000 cells, values and styles"),
        (STYLES, "</cellXfs>", " ", 5_000_000, "5 MB once it is unpacked"),
    ],
)
def test_a_small_file_that_unpacks_to_a_great_deal_is_refused(part, before, filler, times, limit):
    content = edited(workbook(["name"], ["Pit"]), part, f"(?={before})", filler * times)
    assert len(content) < 20_000
    with pytest.raises(Refusal, match=f"past the limit of {limit}"):
        read(content, "a.xlsx")


def test_one_long_text_counts_each_time_that_a_cell_shows_it():
    content = workbook(["name"])
    with zipfile.ZipFile(file := io.BytesIO(content), "a") as archive:
        archive.writestr("texts.xml", f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>{"word " * 6000}</t></si></sst>')
    listed = f'<Override PartName="/texts.xml" ContentType="{SHARED_STRINGS}"/>'
    content = edited(file.getvalue(), "[Content_Types].xml", "(?=</Types>)", listed)
    content = edited(content, SHEET, "(?=</sheetData>)", ("<row>" + '<c t="s"><v>0</v></c>' * 20 + "</row>") * 10)
    with pytest.raises(Refusal, match="past the limit of 5,000,000 characters"):
        read(content, "a.xlsx")


def test_a_table_on_a_later_sheet_is_refused_for_that_cause():
    content = edited(workbook(["Read me"]), "xl/workbook.xml", "<sheet .*?/>", lambda sheet: sheet[0] * 2)
    with pytest.raises(Refusal, match="Only the first sheet"):
        read(content, "a.xlsx")
