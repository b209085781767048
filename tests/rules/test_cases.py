import json
from pathlib import Path

import pytest

from pursuit.cli.run import play_script

FILES = sorted(Path(__file__).parent.glob("*cases.jsonl"))
CASES = [json.loads(line) for file in FILES for line in file.read_text().splitlines()]


def only(wanted, got):
    """`got`, cut down to the keys that the case names."""
    if isinstance(wanted, dict):
        return {key: only(value, got.get(key)) for key, value in wanted.items()}
    if isinstance(wanted, list):
        return [only(*pair) for pair in zip(wanted, got, strict=True)]
    return got


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_worked_case(case):
    results = play_script(case["script"]).results
    steps = [{"refused": bool(no), "chase": answer["view"]["chase"]} for no, answer in results]
    assert only(case["expect"], steps) == case["expect"]
