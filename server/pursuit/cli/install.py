"""`pursuit install-module`."""

import json
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import click

from pursuit import module


@click.command("install-module")
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--zip", "archive", type=click.Path(dir_okay=False, path_type=Path), help="Write a zip, for a hosted game."
)
def install_module(folder: Path | None, archive: Path | None) -> None:
    """Copy the module into Foundry's user data FOLDER, which is found if you do not give it."""
    try:
        if archive:
            archive.write_bytes(module.zipped())
            click.echo(f"Wrote {archive}. Upload it to your host, or unpack it into Data/modules/{module.ID} there.")
            return
        target = _modules_in(folder) if folder else modules_folder()
        if target is None:
            looked = folder or ", ".join(map(str, usual_folders()))
            advice = "Give the folder that Foundry's settings call User Data Path, or use --zip for a hosted game."
            raise click.ClickException(f"There is no Foundry data in {looked}. {advice}")
        shutil.copytree(module.FOLDER, target / module.ID, dirs_exist_ok=True, copy_function=shutil.copyfile)
    except OSError as error:
        raise click.ClickException(f"The module could not be written: {error}.") from error
    click.echo(f"Installed in {target / module.ID}. Restart Foundry, then turn on Pursuit under Manage Modules.")


def usual_folders() -> list[Path]:
    home = Path.home()
    parents = {
        "win32": [Path(os.environ.get("LOCALAPPDATA", home / "AppData" / "Local"))],
        "darwin": [home / "Library" / "Application Support"],
    }.get(sys.platform, [Path(os.environ.get("XDG_DATA_HOME") or home / ".local" / "share"), home, Path("/local")])
    return [parent / "FoundryVTT" for parent in parents]


def modules_folder() -> Path | None:
    for folder in usual_folders():
        # Foundry leaves its options in the usual place when its data is moved.
        with suppress(OSError, ValueError, KeyError, TypeError):
            moved = json.loads((folder / "Config" / "options.json").read_bytes())["dataPath"]
            if found := _modules_in(Path(moved)):
                return found
        if found := _modules_in(folder):
            return found
    return None


def _modules_in(folder: Path) -> Path | None:
    """The user may name the data folder itself, its `Data`, or its `Data/modules`."""
    folder = folder.resolve()
    for data in (folder / "Data", folder.parent if folder.name == "modules" else folder):
        if data.name == "Data" and data.is_dir():
            return data / "modules"
    return None
