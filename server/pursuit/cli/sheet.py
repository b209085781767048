"""`pursuit sheet`."""

import json
from pathlib import Path

import click

from pursuit.cli.data import library_of, table_options
from pursuit.cli.files import read_file
from pursuit.engine.errors import quoted
from pursuit.kit.sheets import Reading, as_number
from pursuit.kit.sheets.reading import LABELS
from pursuit.protocol import Json
from pursuit.sheets import read, wants
from pursuit.sheets.exports import Export, from_export
from pursuit.sheets.readers import READERS
from pursuit.sheets.sync.actors import mapping_of
from pursuit.storage.database import FILE_NAME

_SWITCHES = {"true": True, "false": False}


def _settings(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> Json:
    settings: Json = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"{quoted(pair)} must be NAME=VALUE, such as encumbranceOption=basic.")
        number = as_number(value)
        settings[name] = _SWITCHES.get(value.lower(), value) if number is None else number
    return settings


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the participant as JSON, with notes.")
@click.option("--system", metavar="ID", help=f"The game system, if the file does not say: {', '.join(READERS)}.")
@click.option(
    "--setting",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_settings,
    help="A world setting, which an export leaves out. May be repeated.",
)
@table_options
@click.argument("file", type=click.Path(path_type=Path))
def sheet(as_json: bool, system: str | None, settings: Json, data: Path, table: str | None, file: Path) -> None:
    """Read an actor that was saved with Foundry's Export Data.

    A system that has no reader is read by the mapping that the table has saved for it.
    """

    def saved_mapping(system: str) -> Json | None:
        if not (data / FILE_NAME).exists():
            return None
        with library_of(data, table) as library:
            return mapping_of(library, system)

    export = from_export(read_file(file), system, settings, saved_mapping)
    system = export.world["system"]
    reading = read(export.world, export.sheet, export.id, export.mapping)
    used = wants(system)["settings"]
    for name in settings.keys() - used:
        reading.notes.append(f"The setting {quoted(name)} is not used. This reader uses: {', '.join(used) or 'none'}.")
    click.echo(json.dumps(_participant(export, reading)) if as_json else _as_text(export, reading))


def _participant(export: Export, reading: Reading) -> Json:
    assumed = [f"{LABELS[name]} is assumed. {reading.sources[name]}" for name in LABELS if name in reading.assumed]
    image = {"image": export.image} if export.image else {}
    return {"id": export.id, "name": export.name, **image, **reading.fields, "notes": assumed + reading.notes}


def _as_text(export: Export, reading: Reading) -> str:
    items, skills = reading.fields["items"], reading.fields["skills"]
    numbers = reading.fields | {"items": len(items), "skills": len(skills)}
    lines = [f"{export.name} ({export.world['system']})"]
    for name, number in numbers.items():
        if name in LABELS:
            assumed = "Assumed. " * (name in reading.assumed)
            lines.append(f"  {LABELS[name]:<13}{number:>4}  {assumed}{reading.sources[name]}")
        if name == "skills":
            lines += [f"{bonus:>+19}  {skill}" for skill, bonus in skills.items()]
    lines += [f"{item['slots']:>19}  {item['name']}" for item in items]
    return "\n".join(lines + [f"Note: {note}" for note in reading.notes])
