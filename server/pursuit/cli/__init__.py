"""The `pursuit` command."""

import click

from pursuit import __version__
from pursuit.cli.archive import export, import_
from pursuit.cli.demo import demo
from pursuit.cli.doctor import doctor
from pursuit.cli.hazards import hazards
from pursuit.cli.install import install_module
from pursuit.cli.keys import keys, pair
from pursuit.cli.odds import odds
from pursuit.cli.recap import recap
from pursuit.cli.run import run
from pursuit.cli.serve import serve
from pursuit.cli.sheet import sheet
from pursuit.cli.simulate import simulate
from pursuit.cli.watch import watch
from pursuit.rules.errors import Refusal


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(refusal.message) from refusal


_PLAYING = [serve, demo, watch, recap, pair, keys]
_PREPARING = [run, odds, simulate, sheet, hazards]
_HOSTING = [install_module, export, import_, doctor]


@click.group(cls=_Commands, commands=[*_PLAYING, *_PREPARING, *_HOSTING])
@click.version_option(__version__)
def main() -> None:
    """Run tense, quick chases at your table. Start with `pursuit serve`, or watch one with `pursuit demo`."""
