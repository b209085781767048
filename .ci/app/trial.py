"""Tries a download of the app as a new user would. What it should hold is taken from the installed package."""

import argparse
import asyncio
import base64
import io
import json
import statistics
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from typing import Any

import openpyxl
from click.testing import CliRunner

from newcomer import PATIENCE, Launch, Newcomer, leaving_no_worker
from pursuit import __version__, cli, module
from pursuit.client import connect
from pursuit.language import Language, in_language, tr
from pursuit.language.catalogues import CODES
from pursuit.language.formats import listed
from pursuit.registry import RULESETS
from pursuit.sheets.readers import READERS
from pursuit.web.files import PAGES

LAUNCHES = 5


def try_commands(user: Newcomer) -> None:
    # First, so that nothing below can touch a real user's tables.
    assert str(user.home) in user.command("keys", status=1), "The app does not keep its data in the new home folder."
    (actor := user.home / "actor.json").write_text('{"name": "Zoe", "type": "character", "system": {}, "items": []}')
    (script := user.home / "script.json").write_text(json.dumps(RULESETS["paces"].sample))
    for arguments in (
        ["--version"],
        ["presets", "list", "--data", str(user.home / "other")],
        ["simulate", "--json", "--runs", "200", "--processes", "2", str(script)],
        *(["sheet", "--system", system, str(actor)] for system in READERS),
    ):
        expected = CliRunner().invoke(cli.main, arguments, prog_name="pursuit").output
        assert (said := user.command(*arguments)) == expected, f"{arguments} said:\n{said}\nand not:\n{expected}"
    assert "Escapes" in user.command("simulate", "--runs", 100, script)
    print(f"ok  The command line, a simulation in two processes, and {len(READERS)} sheet readers")


def try_files(user: Newcomer, app: Launch) -> None:
    leaks = [name for name in app.environment if "LIBRARY_PATH" in name]
    assert not leaks, f"The browser was given {leaks}."
    for file in PAGES.rglob("*.*"):
        assert app.fetch(f"/pages/{file.relative_to(PAGES).as_posix()}") == file.read_bytes(), file
    assert _unzipped(app.fetch("/foundry/module.zip")) == _unzipped(module.zipped(f"{app.address}/foundry"))
    assert f"pursuit-relay {__version__}" in (user.folder / "Licences.txt").read_text(encoding="utf-8")
    print("ok  The pages, the module's zip and the licences")

    workbook, sheet = openpyxl.Workbook(), io.BytesIO()
    for row in (["d2", "Hazard"], [1, "Café awning"], [2, "Loose tiles"]):
        workbook.worksheets[0].append(row)
    workbook.save(sheet)
    text = "d2,Hazard\n1,Café awning\n2,Loose tiles\n".encode("cp1252")
    for name, content in (("roofs.xlsx", sheet.getvalue()), ("lanes.csv", text)):
        app.ask("hazards-add", name=name, file={"name": name, "base64": base64.b64encode(content).decode()})
        assert "Café awning" in app.ask("hazards-export", name=name, format="csv")["file"]["text"]
    print("ok  Hazard tables from a workbook and from a Windows text file")


async def try_rulesets(app: Launch) -> None:
    async with connect(app.address, app.table, app.key) as table:
        for name, spec in RULESETS.items():
            odds = app.ask("forecast", setup=spec.sample["setup"])
            assert odds["chances"], f"There are no odds for {name}: {odds}"
            await table.send("start", setup=spec.sample["setup"])
            if name == "route":
                drawn = app.ask("map")
                assert len({(place["x"], place["y"]) for place in drawn["places"]}) > 1, f"The map is empty: {drawn}"
            for step in spec.sample["steps"]:
                await table.send(**step)
            assert table.view["chase"]["over"], f"The sample of {name} did not end."
    print(f"ok  A chase over the socket, and its odds, in {len(RULESETS)} rulesets; a route's map")


def try_languages(app: Launch) -> None:
    """A recap needs a language's catalogue, and its lists and dates. The last one leaves the table in English."""
    for code in reversed(CODES):
        app.ask("settings", language=code)
        with in_language(Language(code)):
            opening, text = tr("The chase"), app.ask("recap")["file"]["text"]
            assert f"## {opening}" in text, text
            assert listed(["Tobin", "Wren"]) in text, text
    print(f"ok  A recap in each of {len(CODES)} languages")


async def roll(app: Launch) -> int:
    async with connect(app.address, app.table, app.key) as table:
        await table.send("start", setup=RULESETS["paces"].sample["setup"])
        return await table.send("run", who=table.view["chase"]["runners"][0]["id"])


async def first_screen(app: Launch) -> tuple[int, Any]:
    """Fetch the console and its first update. Returns the table's `seq` and its chase."""
    assert b"<html" in app.fetch(f"/console/{app.table}")
    async with connect(app.address, app.table, app.key) as table:
        return table.seq, table.view["chase"]


def try_launches(user: Newcomer) -> list[float]:
    """Returns the seconds to the first screen, at each launch."""
    began = time.monotonic()
    with user.launch() as app:
        asyncio.run(first_screen(app))
        seconds = [time.monotonic() - began]
        try_files(user, app)
        asyncio.run(try_rulesets(app))
        try_languages(app)
        with user.launch() as second:
            assert (second.address, second.table) == (app.address, app.table), f"A second launch opened {second.url}."
            assert second.process.wait(PATIENCE) == 0
        print("ok  A second launch opens the running console")

        seq = asyncio.run(roll(app))
        rolled = asyncio.run(first_screen(app))
        assert rolled[0] == seq
        with leaving_no_worker(service := user.service_of(app)):
            service.kill()
    while len(seconds) < LAUNCHES:
        began = time.monotonic()
        with user.launch() as app:
            assert asyncio.run(first_screen(app)) == rolled, "The roll was not kept."
            seconds.append(time.monotonic() - began)
            with leaving_no_worker(user.service_of(app)):
                app.fetch("/api/v1/host/quit", {}, app.host_key)
                assert app.process.wait(PATIENCE) == 0
    print("ok  Killing it and quitting it both keep the last roll, and leave no worker")
    return seconds


def _unzipped(archive: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def main(download: Path) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        user = Newcomer(download, Path(scratch).resolve())
        user.log.touch()
        try:
            try_commands(user)
            seconds = try_launches(user)
            assert b"Traceback" not in user.log.read_bytes()
        except BaseException:
            print("The app said:", user.log.read_text(encoding="ascii", errors="backslashreplace"), file=sys.stderr)
            raise
        unpacked = sum(file.lstat().st_size for file in user.folder.rglob("*") if not file.is_dir())
    print(f"{download.name} is {download.stat().st_size / 1e6:.0f} MB, and {unpacked / 1e6:.0f} MB unpacked.")
    print(f"First screen: {seconds[0]:.1f} s with no data, then a median of {statistics.median(seconds[1:]):.1f} s.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("download", type=Path)
    main(parser.parse_args().download)
