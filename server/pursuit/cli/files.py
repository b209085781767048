"""Reading the files that users name."""

from pathlib import Path
from typing import Any

from pursuit.engine.errors import Code, Refusal
from pursuit.kit.fields import MAX_FILE_BYTES, parse_json


def read_file(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(Code.INVALID, f"This file cannot be read: {error.strerror}.") from error
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(Code.TOO_LARGE, f"This file is past the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
    return data


def read_json(file: Path) -> Any:
    return parse_json(read_file(file))
