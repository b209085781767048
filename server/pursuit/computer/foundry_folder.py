"""Finds Foundry's data on this computer, and keeps the module in it."""

import filecmp
import json
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from pursuit import module
from pursuit.computer.notes import Choices
from pursuit.engine.errors import Code, Refusal
from pursuit.language import tr


def usual_folders() -> list[Path]:
    home = Path.home()
    parents = {
        "win32": [Path(os.environ.get("LOCALAPPDATA", home / "AppData" / "Local"))],
        "darwin": [home / "Library" / "Application Support"],
    }.get(sys.platform, [Path(os.environ.get("XDG_DATA_HOME") or home / ".local" / "share"), home, Path("/local")])
    return [parent / "FoundryVTT" for parent in parents]


def find_modules(data: Path) -> Path | None:
    """Return Foundry's `Data/modules`: the one that the host last named, or else the one in the usual place."""
    if (named := Choices.read(data).foundry) and (found := _modules_in(Path(named))):
        return found
    for folder in usual_folders():
        # Foundry leaves its options in the usual place when its data is moved.
        with suppress(OSError, ValueError, KeyError, TypeError):
            moved = json.loads((folder / "Config" / "options.json").read_bytes())["dataPath"]
            if found := _modules_in(Path(moved)):
                return found
        if found := _modules_in(folder):
            return found
    return None


def install(data: Path, folder: Path | None = None) -> Path:
    """Copy the module into Foundry's user data `folder`, or the one that is found. Returns its `Data/modules`."""
    if (modules := _modules_in(folder) if folder else find_modules(data)) is None:
        fact = tr("There is no Foundry data in {folders}.", folders=folder or ", ".join(map(str, usual_folders())))
        advice = tr("Give the folder that Foundry's settings call User Data Path.")
        raise Refusal(Code.NOT_FOUND, f"{fact} {advice}", for_author=f"{fact} {advice} For a hosted game, use --zip.")
    try:
        shutil.copytree(module.FOLDER, modules / module.ID, dirs_exist_ok=True, copy_function=shutil.copyfile)
    except OSError as error:
        advice = tr("Close Foundry, check that the folder can be written and the disk is not full, and try again.")
        fact = tr("The module could not be written to {folder}.", folder=modules)
        raise Refusal(Code.STORAGE, f"{fact} {advice}") from error
    return modules


def installed_version(modules: Path) -> str | None:
    try:
        return str(json.loads((modules / module.ID / "module.json").read_bytes())["version"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def has_same_files(modules: Path) -> bool:
    """Whether Foundry's copy has all of this Pursuit's files, unchanged. Its manifest may have links of its own."""
    names = {file.relative_to(module.FOLDER).as_posix() for file in module.FOLDER.rglob("*.*")} - {"module.json"}
    same, _, _ = filecmp.cmpfiles(module.FOLDER, modules / module.ID, names, shallow=False)
    return len(same) == len(names)


def _modules_in(folder: Path) -> Path | None:
    """The user may name the data folder itself, its `Data`, or its `Data/modules`."""
    with suppress(OSError):
        folder = folder.resolve()
        for data in (folder / "Data", folder.parent if folder.name.lower() == "modules" else folder):
            if data.name == "Data" and data.is_dir():
                return data / "modules"
    return None
