"""The health check, for the console and for `pursuit doctor`. It changes nothing, and shows no key."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from pursuit import __version__, module
from pursuit.archives.restoring import damage_in_folder
from pursuit.computer import foundry_folder
from pursuit.engine.errors import Refusal, quoted
from pursuit.language import tr
from pursuit.protocol.host import Finding, Installation
from pursuit.registry import RULESETS
from pursuit.storage import backups, database
from pursuit.storage.data_folder import is_being_replaced
from pursuit.web import samples
from pursuit.web.files import PAGES

_LITTLE_ROOM = 50_000_000


def findings(data: Path) -> list[Finding]:
    return [_package(), *_folder(data), *_database(data), _foundry(data)]


def installation(data: Path) -> Installation:
    if (modules := foundry_folder.find_modules(data)) is None:
        return {"state": "no_foundry", "text": tr("Foundry was not found on this computer.")}
    if (version := foundry_folder.installed_version(modules)) is None:
        return {
            "state": "missing",
            "text": tr("Foundry is on this computer, and the module is not yet in {folder}.", folder=modules),
        }
    if version != __version__:
        text = tr(
            "Foundry has version {theirs} of the module, and Pursuit is {ours}.", theirs=version, ours=__version__
        )
        return {"state": "different", "text": text}
    if not foundry_folder.has_same_files(modules):
        return {"state": "different", "text": tr("Foundry's copy of the module is not the same as this Pursuit's.")}
    return {"state": "current", "text": tr("The module is installed in {folder}.", folder=modules)}


def _package() -> Finding:
    needed = [module.FOLDER / "scripts" / "main.mjs", *(PAGES / f"{n}.html" for n in ("console", "play", "overlay"))]
    try:
        for file in needed:
            file.stat()
    except OSError as error:
        return Finding(verdict="problem", text=tr("{file} is missing. Install Pursuit again.", file=error.filename))
    for ruleset in RULESETS:
        try:
            samples.updates(ruleset)
        except Refusal as refusal:
            text = tr(
                "The ruleset {ruleset} refuses its own sample: {reason}",
                ruleset=quoted(ruleset),
                reason=refusal.for_author,
            )
            return Finding(verdict="problem", text=text)
    return Finding(verdict="ok", text=tr("The pages and the module are in place, and a sample of every ruleset plays."))


def _folder(data: Path) -> Iterator[Finding]:
    nearest = next(folder for folder in (data.absolute(), *data.absolute().parents) if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        yield Finding(
            verdict="problem", text=tr("{folder} cannot be written. Choose another folder with --data.", folder=data)
        )
    elif (free := shutil.disk_usage(nearest).free) < _LITTLE_ROOM:
        text = tr(
            "The disk that holds {folder} has {megabytes} MB free. Make some room.",
            folder=data,
            megabytes=free // 1_000_000,
        )
        yield Finding(verdict="problem", text=text)
    else:
        yield Finding(verdict="ok", text=tr("The data folder is {folder}.", folder=data))
    # Windows has no such bits, and keeps a user's data folder private by itself.
    file = data / database.FILE_NAME
    if os.name == "posix" and file.exists() and file.stat().st_mode & 0o044 and data.stat().st_mode & 0o011:
        text = tr("Other users of this computer can read your keys. Run: chmod 700 '{folder}'", folder=data)
        yield Finding(verdict="problem", text=text)


def _database(data: Path) -> Iterator[Finding]:
    file = data / database.FILE_NAME
    if is_being_replaced(data):
        yield Finding(verdict="problem", text=tr("A restore was cut short."), remedy="mend")
        return
    if not file.exists() and not backups.newest_first(data):
        yield Finding(verdict="note", text=tr("There are no tables yet. Pursuit makes the first when it starts."))
        return
    try:
        damage = damage_in_folder(data)
    except Refusal as refusal:
        yield Finding(verdict="problem", text=refusal.message)
        return
    if damage:
        yield Finding(verdict="problem", text=tr("{file} is damaged: {fault}.", file=file, fault=damage), remedy="mend")
        return
    with closing(sqlite3.connect(file)) as db:
        (commands,) = db.execute("SELECT count(*) FROM log").fetchone()
        used = {name for (name,) in db.execute("SELECT DISTINCT ruleset FROM chases")}
    yield Finding(verdict="ok", text=tr("Every table reads back whole. Commands stored: {count:,}.", count=commands))
    for name in sorted(used - RULESETS.keys()):
        text = tr(
            "Some chases use the ruleset {ruleset}, which is not installed. They are kept until it is.",
            ruleset=quoted(name),
        )
        yield Finding(verdict="note", text=text)


def _foundry(data: Path) -> Finding:
    found = installation(data)
    match found["state"]:
        case "current":
            return Finding(verdict="ok", text=found["text"])
        case "no_foundry":
            fine = tr("That is fine if you play without it, or hosted.")
            return Finding(verdict="note", text=f"{found['text']} {fine}")
        case state:
            return Finding(verdict="note" if state == "missing" else "problem", text=found["text"], remedy="install")
