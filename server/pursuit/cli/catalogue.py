"""`pursuit catalogue`."""

import json
import re
from pathlib import Path

import click
from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import PoFileError

from pursuit import module
from pursuit.language import catalogues
from pursuit.language.catalogues import ENGLISH, fault_in, forms, name_of, read
from pursuit.language.extraction import template
from pursuit.language.updating import as_foundry_file, as_po, updated

_MOST_SHOWN = 10


@click.command()
@click.argument("package", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--add", metavar="CODE", help="Begin a catalogue for this language, such as it or pt_BR.")
@click.option("--check", is_flag=True, help="Change nothing, and fail unless all is translated and up to date.")
def catalogue(package: Path | None, add: str | None, check: bool) -> None:
    """Bring the translators' catalogues up to date: Pursuit's own, or those in the folder of a ruleset's PACKAGE."""
    folder = package / "locales" if package else catalogues.FOLDER
    english = template(package) if package else template(folder.parent, module.FOLDER)
    old = ({_code(add): Catalog(_code(add))} if add else {}) | {file.stem: _read(file) for file in folder.glob("*.po")}
    new = {code: updated(old[code], english) for code in sorted(old)}
    files = {folder / f"{code}.po": as_po(each) for code, each in new.items()}
    files |= {} if package else _module_files({ENGLISH: updated(Catalog(ENGLISH), english)} | new)
    stale = [file for file in files if not file.is_file() or file.read_bytes() != files[file]]
    for file in stale:
        click.echo(f"{file.name} is out of date." if check else f"Wrote {file}")
        if not check:
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(files[file])
    faults = sum(_report(code, each) for code, each in new.items())
    if check and (stale or faults):
        raise click.ClickException("Run `pursuit catalogue`, and translate what it lists.")


def _code(given: str) -> str:
    try:
        return str(Locale.parse(given.replace("-", "_")))
    except (ValueError, UnknownLocaleError) as error:
        raise click.BadParameter(f"{given} is not a language's code.", param_hint="--add") from error


def _read(file: Path) -> Catalog:
    try:
        return read(file)
    except (PoFileError, ValueError) as error:
        raise click.ClickException(f"{file.name} cannot be read: {error}") from error


def _module_files(languages: dict[str, Catalog]) -> dict[Path, bytes]:
    """A file in `lang/` for each language, and the manifest that lists them."""
    files, entries = {}, []
    for code, each in languages.items():
        tag = code.replace("_", "-")
        files[module.FOLDER / "lang" / f"{tag}.json"] = as_foundry_file(code, each)
        entries.append(json.dumps({"lang": tag, "name": name_of(code), "path": f"lang/{tag}.json"}, ensure_ascii=False))
    manifest, listing = module.FOLDER / "module.json", '"languages": [\n    ' + ",\n    ".join(entries) + "\n  ]"
    return files | {manifest: re.sub(r'"languages": \[[^]]*]', listing, manifest.read_text("utf-8")).encode()}


def _report(code: str, catalog: Catalog) -> int:
    faults = [(each, fault) for each in catalog if each.id and (fault := fault_in(each, catalog.num_plurals))]
    click.echo(f"{code}: {len(catalog) - len(faults):,} of {len(catalog):,} translated.")
    for message, fault in sorted(faults, key=lambda each: not any(forms(each[0].string)))[:_MOST_SHOWN]:
        click.echo(f"  {forms(message.id)[0]!r}: {fault}")
    return len(faults)
