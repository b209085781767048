import json

import pytest

from tests.cli.program import command
from tests.scripts import do, runner, setup

SCRIPT = {"setup": setup(runner("zoe", name="Zoë")), "steps": [do("run", "zoe", 18), do("fly"), 7, do("hide", "zoe")]}


def run(*arguments):
    return command("run", *arguments)


@pytest.fixture
def script(tmp_path):
    (tmp_path / "chase.json").write_text(json.dumps(SCRIPT))
    return tmp_path / "chase.json"


def test_a_script_is_told_as_text_and_play_goes_on_past_a_refusal(script):
    result = run(script)
    assert result.exit_code == 0
    assert "  Rolled 18. Zoë gains 1 pace: 4 paces, about 120 feet. Stamina 9.\n\nRound 2\n" in result.stdout
    assert "Step 2 was refused: There is no action 'fly'" in result.stdout
    assert "(secret) Stealth" in result.stdout
    assert "Zoë: Hiding · 4 paces · 120 ft · Stamina 9 of 10 · 6 hp" in result.stdout


def test_json_gives_one_line_a_file(script):
    lines = [json.loads(line) for line in run("--json", script, script).stdout.splitlines()]
    assert [[step["refused"] for step in line] for line in lines] == [[None, None, "invalid", "invalid", None]] * 2


def test_a_whole_number_may_have_a_point_but_no_fraction(script):
    script.write_text(json.dumps(SCRIPT).replace("90", "90.0").replace("18", "18.0"))
    assert "Rolled 18. Zoë gains 1 pace" in run(script).stdout
    script.write_text(json.dumps(SCRIPT).replace("90", "90.5"))
    assert "speed must be a whole number" in run(script).stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_notepad_saves_it(script, encoding):
    script.write_bytes(json.dumps(SCRIPT, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding))
    assert "Zoë gains 1 pace" in run(script).stdout


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "cannot be read: No such file"),
        ('{"setup": {},\n}', "line 2 column 1"),
        ("[]", "must be a JSON object"),
        ("{}", "setup is missing"),
        (json.dumps({"setup": setup(gap=0)}), "gap must be"),
        (" " * 5_000_001, "limit of 5 MB"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_named_and_the_others_are_still_played(tmp_path, script, content, words):
    bad = tmp_path / "bad.json"
    if content:
        bad.write_text(content)
    result = run("--json", bad, script)
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 1)
    assert "bad.json" in result.stderr
    assert words in result.stderr
