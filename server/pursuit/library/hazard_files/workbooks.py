"""The cells of an Excel workbook. A small file can stand for a great deal, so each part is measured before use."""

import io
import zipfile
from typing import IO, Any

from pursuit.engine.errors import Code, Refusal
from pursuit.kit.fields import MAX_FILE_BYTES
from pursuit.language import tr, tr_later

_SAVE_AS_CSV = tr_later(
    "That workbook cannot be read. In your spreadsheet, save the table as CSV, or copy its cells and paste."
)

_MAX_TAGS = 100_000
"""The time goes by the number of XML tags, and a style's takes ten times as long as a cell's."""


class _MeasuredZip(zipfile.ZipFile):
    def __init__(self, content: bytes) -> None:
        super().__init__(io.BytesIO(content))
        self._tags: dict[object, int] = {}

    def open(self, name: str | zipfile.ZipInfo, *arguments: Any, **options: Any) -> IO[bytes]:
        with super().open(name, *arguments, **options) as member:
            xml = member.read(MAX_FILE_BYTES + 1)
        self._tags[name] = xml.count(b"<") - xml.count(b"</")
        if len(xml) > MAX_FILE_BYTES:
            raise _too_large(
                tr("This workbook is past the limit of {most} MB once it is unpacked.", most=MAX_FILE_BYTES // 10**6)
            )
        if sum(self._tags.values()) > _MAX_TAGS:
            raise _too_large(
                tr("This workbook is past the limit of {most:,} cells, values and styles.", most=_MAX_TAGS)
            )
        return io.BytesIO(xml)


def first_sheet(content: bytes, max_rows: int, max_columns: int) -> tuple[list[list[str]], list[str]]:
    """Return the rows of a workbook's first sheet, and every sheet's title. Raises only `Refusal`."""
    # Slow to import, and seldom needed.
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet

    try:
        # These are the steps of `load_workbook` that one sheet needs. The styles say which numbers are dates.
        reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        reader.archive = _MeasuredZip(content)
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        apply_stylesheet(reader.archive, reader.wb)
        titles = [sheet.name for sheet in reader.parser.sheets]
        reader.parser.sheets = reader.parser.sheets[:1]
        reader.read_worksheets()
        rows, characters = [], 0
        for row in reader.wb.worksheets[0].iter_rows(max_row=max_rows, max_col=max_columns, values_only=True):
            rows.append(cells := ["" if value is None else str(value) for value in row])
            # A text is stored once, however many cells show it.
            if (characters := characters + sum(map(len, cells))) > MAX_FILE_BYTES:
                raise _too_large(
                    tr("This workbook is past the limit of {most:,} characters in a sheet.", most=MAX_FILE_BYTES)
                )
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise Refusal(Code.INVALID, tr(_SAVE_AS_CSV)) from error
    return rows, titles


def _too_large(problem: str) -> Refusal:
    return Refusal(Code.OVER_LIMIT, problem + " " + tr("Copy out the table alone."))
