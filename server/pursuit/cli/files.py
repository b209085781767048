"""Reading the files that users name."""

import json
from pathlib import Path
from typing import Any

from pursuit.protocol.fields import MOST_FILE_BYTES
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
    try:
        return json.loads(read_file(file))
    except (ValueError, RecursionError) as error:
        raise Refusal(Code.INVALID, f"This file is not valid JSON: {error}.") from error
