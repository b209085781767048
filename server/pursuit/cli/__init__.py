"""The `pursuit` command."""

import io
import sys
from typing import Any

import click

from pursuit import __version__
from pursuit.cli.archive import export, import_
from pursuit.cli.catalogue import catalogue
from pursuit.cli.demo import demo
from pursuit.cli.doctor import doctor
from pursuit.cli.hazards import hazards
from pursuit.cli.install import install_module
from pursuit.cli.keys import keys, pair
from pursuit.cli.odds import odds
from pursuit.cli.presets import presets
from pursuit.cli.recap import recap
from pursuit.cli.restore import restore
from pursuit.cli.run import run
from pursuit.cli.serve import serve
from pursuit.cli.sheet import sheet
from pursuit.cli.simulate import simulate
from pursuit.cli.watch import watch
from pursuit.engine.errors import Refusal


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            # Windows would write redirected output in a code page that has no minus sign, and double a CSV's \r.
            if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
        return super().main(*arguments, **options)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(refusal.for_author) from refusal


_PLAYING = [serve, demo, watch, recap, pair, keys]
_PREPARING = [run, odds, simulate, sheet, hazards, presets, catalogue]
_HOSTING = [install_module, export, import_, doctor, restore]


@click.group(cls=_Commands, commands=[*_PLAYING, *_PREPARING, *_HOSTING])
@click.version_option(__version__)
def main() -> None:
    """Run tense, quick chases at your table. Start with `pursuit serve`, or watch one with `pursuit demo`."""
