"""Sample chases, for placing the overlay: fixed scripts, played on the real rules."""

from contextlib import closing
from functools import cache

from aiohttp import web

from pursuit.engine.errors import Code, Refusal
from pursuit.kit.fields import load
from pursuit.language import Language, in_language, tr, use_language
from pursuit.language.catalogues import ENGLISH
from pursuit.language.story import translated
from pursuit.protocol import Json
from pursuit.protocol.settings import DEFAULT_SETTINGS, SettingsSchema, language_of
from pursuit.protocol.view import Answer
from pursuit.registry import RULESETS
from pursuit.storage.database import in_memory
from pursuit.tables.host import Host
from pursuit.views.audience import Audience
from pursuit.views.scene import scene_of
from pursuit.web.state import SERVICE
from pursuit.web.wire import respond


def routes() -> list[web.RouteDef]:
    return [web.get("/samples/{ruleset}", sample)]


async def sample(request: web.Request) -> web.Response:
    """Get the public updates of a sample chase, in the `language` of the query and with `metres=true` in metres."""
    ruleset = request.match_info["ruleset"]
    if ruleset not in RULESETS:
        raise Refusal(
            Code.NOT_FOUND, tr("There is no such sample chase. Use one of: {names}.", names=", ".join(RULESETS))
        )
    art = {f"overlay_{name}": request.query[name] for name in ("terrain", "silhouette") if name in request.query}
    spoken = {"language": request.query.get("language", ENGLISH), "metres": request.query.get("metres") == "true"}
    settings = DEFAULT_SETTINGS | load(SettingsSchema(), art | spoken, "address")
    language = language_of(settings)
    use_language(language)
    dispatcher = request.app[SERVICE].dispatcher
    return respond(
        {
            "updates": await dispatcher.in_side_thread(
                lambda: [_redrawn(each, settings) for each in updates(ruleset, language)]
            )
        }
    )


def _redrawn(update: Answer, settings: Json) -> Answer:
    *older, card = update["view"]["cards"]
    return {**update, "view": {**update["view"], "cards": [*older, {**card, "scene": scene_of(card, settings)}]}}


def commands(ruleset: str) -> list[Json]:
    """The sample's script as the referee's commands, each still needing an id."""
    script = translated(RULESETS[ruleset].sample)
    return [{"action": "start", "setup": script["setup"]}, *script["steps"]]


@cache
def updates(ruleset: str, language: Language = Language()) -> list[Answer]:  # noqa: B008
    with closing(in_memory()) as db, in_language(language):
        host = Host(db, rate_limit=0)
        key = host.make_table("Sample").referee
        table = host.table(key)
        table.configure({"language": language.code, "metres": language.metres})
        receipts = [table.submit(key, {"id": str(number)} | each) for number, each in enumerate(commands(ruleset))]
        return [receipt.snapshot.answer(Audience.PUBLIC, receipt.events) for receipt in receipts]
