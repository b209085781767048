"""Reading the files that users name."""

from pathlib import Path
from typing import Any

from pursuit.protocol.fields import MOST_FILE_BYTES, parse_json
from pursuit.rules.errors import Code, Refusal


def read_file(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            data = stream.read(MOST_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(Code.INVALID, f"This file cannot be read: {error.strerror}.") from error
    if len(data) > MOST_FILE_BYTES:
        raise Refusal(Code.TOO_LARGE, f"This file is past the limit of {MOST_FILE_BYTES // 1_000_000} MB.")
    return data


def read_json(file: Path) -> Any:
    return parse_json(read_file(file))
