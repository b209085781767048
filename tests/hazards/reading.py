import io
import json

import openpyxl

from pursuit.library import hazard_files


def read(content, name="", **options):
    """With no name, as if pasted."""
    return hazard_files.read(name, content.encode() if isinstance(content, str) else content, **options)


def odds(content, name=""):
    return [(entry["name"], entry.get("weight", 1)) for entry in read(content, name)[0]["entries"]]


def weights(content, name=""):
    return [weight for _, weight in odds(content, name)]


def rolltable(*results, formula="1d6", **more):
    """The export of results, each given as its text or its fields. Those with no range take their place's number."""
    rows = [{"description": each} if isinstance(each, str) else each for each in results]
    rows = [{"range": [number, number]} | row for number, row in enumerate(rows, 1)]
    return json.dumps({"name": "Omens", "formula": formula, "results": rows} | more)


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()
