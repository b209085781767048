"""`pursuit doctor`. It changes nothing, and shows no key."""

import json
import os
import platform
import shutil
import socket
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import click

from pursuit import __version__, module
from pursuit.archives.restoring import damage_in_folder
from pursuit.cli.data import DEFAULT_PORT, data_option
from pursuit.cli.install import modules_folder
from pursuit.engine.errors import Refusal, quoted
from pursuit.registry import RULESETS
from pursuit.storage import backups, database
from pursuit.storage.data_folder import is_being_replaced
from pursuit.storage.faults import RESTORE_ADVICE
from pursuit.web import samples
from pursuit.web.files import PAGES

FINE, NOTE, FAULT = "ok", "note", "PROBLEM"
_LITTLE_ROOM = 50_000_000

Finding = tuple[str, str]


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=DEFAULT_PORT, show_default=True)
@data_option
def doctor(port: int, data: Path) -> None:
    """Check the installation, your data, the port and the Foundry module."""
    click.echo(f"Pursuit {__version__}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}\n")
    findings = [_package(), *_folder(data), *_database(data), _service(port), _foundry()]
    for verdict, text in findings:
        click.echo(f"{click.style(f'{verdict:8}', fg={FINE: 'green', FAULT: 'red'}.get(verdict))} {text}")
    raise SystemExit(any(verdict == FAULT for verdict, _ in findings))


def _package() -> Finding:
    needed = [module.FOLDER / "scripts" / "main.mjs", *(PAGES / f"{n}.html" for n in ("console", "play", "overlay"))]
    try:
        for file in needed:
            file.stat()
    except OSError as error:
        return FAULT, f"{error.filename} is missing. Install Pursuit again."
    for ruleset in RULESETS:
        try:
            samples.updates(ruleset)
        except Refusal as refusal:
            return FAULT, f"The ruleset {quoted(ruleset)} refuses its own sample: {refusal.for_author}"
    return FINE, "The pages and the module are in place, and a sample of every ruleset plays."


def _folder(data: Path) -> Iterator[Finding]:
    nearest = next(folder for folder in (data.absolute(), *data.absolute().parents) if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        yield FAULT, f"{data} cannot be written. Choose another folder with --data."
    elif (free := shutil.disk_usage(nearest).free) < _LITTLE_ROOM:
        yield FAULT, f"The disk that holds {data} has {free // 1_000_000} MB free. Make some room."
    else:
        yield FINE, f"The data folder is {data}."
    # Windows has no such bits, and keeps a user's data folder private by itself.
    file = data / database.FILE_NAME
    if os.name == "posix" and file.exists() and file.stat().st_mode & 0o044 and data.stat().st_mode & 0o011:
        yield FAULT, f"Other users of this computer can read your keys. Run: chmod 700 '{data}'"


def _database(data: Path) -> Iterator[Finding]:
    file = data / database.FILE_NAME
    if is_being_replaced(data):
        yield FAULT, "A restore was cut short. Run `pursuit restore` to finish it."
        return
    if not file.exists() and not backups.newest_first(data):
        yield NOTE, "There are no tables yet. `pursuit serve` makes the first."
        return
    try:
        damage = damage_in_folder(data)
    except Refusal as refusal:
        yield FAULT, refusal.for_author
        return
    if damage:
        yield FAULT, f"{file} is damaged: {damage}. {RESTORE_ADVICE}"
        return
    with closing(sqlite3.connect(file)) as db:
        (commands,) = db.execute("SELECT count(*) FROM log").fetchone()
        used = {name for (name,) in db.execute("SELECT DISTINCT ruleset FROM chases")}
    yield FINE, f"Every table reads back whole. Commands stored: {commands:,}."
    for name in sorted(used - RULESETS.keys()):
        yield NOTE, f"Some chases use the ruleset {quoted(name)}, which is not installed. They are kept until it is."


def _service(port: int) -> Finding:
    with socket.socket() as knock:
        knock.settimeout(3)
        if knock.connect_ex(("127.0.0.1", port)):
            return NOTE, f"Nothing is running on port {port}. `pursuit serve` starts it."
    try:
        with closing(HTTPConnection("127.0.0.1", port, timeout=3)) as connection:
            connection.request("GET", "/healthz")
            health = json.load(connection.getresponse())
        version = {health["service"]: health["version"]}["pursuit"]
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        return FAULT, f"Port {port} is in use. Unless that is Pursuit serving https, choose another with --port."
    if version != __version__:
        return FAULT, f"Pursuit {version} is still running on port {port}. Stop it, and run `pursuit serve` again."
    return FINE, f"Pursuit is running at http://127.0.0.1:{port}."


def _foundry() -> Finding:
    if (modules := modules_folder()) is None:
        return NOTE, "Foundry's data is not in its usual place. That is fine if you play without it, or hosted."
    try:
        version = json.loads((modules / module.ID / "module.json").read_bytes())["version"]
    except (OSError, ValueError, LookupError):
        return NOTE, f"The module is not in {modules}. `pursuit install-module` puts it there."
    if version != __version__:
        return FAULT, f"Foundry has version {version} of the module. `pursuit install-module` updates it."
    return FINE, f"The module is installed in {modules}."
