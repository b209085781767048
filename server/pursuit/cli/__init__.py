"""The `pursuit` command."""

import click

from pursuit import __version__
from pursuit.cli.demo import demo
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


@click.group(
    cls=_Commands, commands=[serve, demo, watch, run, odds, simulate, sheet, install_module, hazards, recap, pair, keys]
)
@click.version_option(__version__)
def main() -> None:
    """Run tense, quick chases at your table. Start with `pursuit demo`, then `pursuit serve`."""
