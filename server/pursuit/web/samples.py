"""Sample chases, for placing the overlay: fixed scripts, played on the real rules."""

import json
from contextlib import closing
from functools import cache
from pathlib import Path

from aiohttp import web

from pursuit.protocol import Json
from pursuit.protocol.rulesets import RULESETS
from pursuit.rules.errors import Code, Refusal
from pursuit.tables.database import in_memory
from pursuit.tables.host import Host
from pursuit.views.moment import Audience
from pursuit.web.wire import respond

_SCRIPTS = Path(__file__).parents[1] / "data" / "samples"


def routes() -> list[web.RouteDef]:
    return [web.get("/samples/{ruleset}", sample)]


async def sample(request: web.Request) -> web.Response:
    """Get the public updates of a sample chase."""
    ruleset = request.match_info["ruleset"]
    if ruleset not in RULESETS:
        raise Refusal(Code.NOT_FOUND, f"There is no such sample chase. Use one of: {', '.join(RULESETS)}.")
    return respond({"updates": updates(ruleset)})


def commands(ruleset: str) -> list[Json]:
    """The sample's script as the referee's commands, each still needing an id."""
    script = json.loads((_SCRIPTS / f"{ruleset}.json").read_bytes())
    return [{"action": "start", "setup": script["setup"]}, *script["steps"]]


@cache
def updates(ruleset: str) -> list[Json]:
    with closing(in_memory()) as db:
        host = Host(db, rate_limit=0)
        key = host.make_table("Sample").referee
        table = host.table(key)
        receipts = [table.submit(key, {"id": str(number)} | each) for number, each in enumerate(commands(ruleset))]
        return [receipt.moment.answer(Audience.PUBLIC, receipt.events) for receipt in receipts]
