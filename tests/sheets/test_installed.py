"""The reader that the manual builds, installed as another package would be."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.sheets.actors import Actor, effect, item

PAGE = Path(__file__).parents[2] / "docs" / "systems.md"


def test_the_manuals_reader_loads_from_its_entry_point(tmp_path):
    files = dict(re.findall(r"^```\w+ (\S+)\n(.*?)^```", PAGE.read_text("utf-8"), re.MULTILINE | re.DOTALL))
    ((group, entries),) = tomllib.loads(files["pyproject.toml"])["project"]["entry-points"].items()
    (tmp_path / "mice.py").write_text(files["mice.py"])
    installed = tmp_path / "pursuit_mice-1.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: pursuit-mice\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text(f"[{group}]\nmice = {entries['mice']}\n")
    mouse = Actor("mice", "mouse", {"scurry": 9, "grit": 8, "whiskers": 2, "hp.value": 3}, [item("Cheese", "gear")])
    (tmp_path / "pip.json").write_bytes(mouse.export(_stats={"systemId": "mice"}, effects=[effect("system.grit", "1")]))

    command = [sys.executable, "-m", "pursuit", "sheet", "--json", "pip.json"]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True, check=True
    )

    read = json.loads(done.stdout)
    assert (read["speed"], read["constitution"], read["hp"], read["save"], read["slots"]) == (180, 9, 3, 14, 6)
    assert (read["skills"], read["items"][0]["kind"]) == ({"dexterity": 2}, "food")
