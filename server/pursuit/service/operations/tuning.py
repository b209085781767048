"""Tuning a chase to a party."""

from pursuit.engine.errors import Code, Refusal
from pursuit.kit.chances import Prospect
from pursuit.kit.fields import choice, whole
from pursuit.language import tr
from pursuit.protocol import Json, replies, requests
from pursuit.registry import RULESETS
from pursuit.service.odds_scheduler import worded_forecast
from pursuit.service.operations.operation import operation
from pursuit.service.operations.setups import opening_at
from pursuit.service.service import Service
from pursuit.tables.keys import Key
from pursuit.views.tuning import LEVELS, expectation


class TuneRequestSchema(requests.ForecastRequestSchema):
    level = choice(LEVELS, required=True)
    shown = whole(-9999, 9999, metadata={"description": "An earlier answer, which is kept if it is still near enough."})


@operation("POST tune", TuneRequestSchema)
async def tune(service: Service, key: Key, body: Json) -> replies.Tuned:
    """Find the options that make a setup easy, tense or deadly for its party, and say what to expect."""
    opening, winded = await opening_at(service, key, body["setup"])
    if not (tuning := RULESETS[opening.rules.name].tuning_for(opening.rules)):
        known = ", ".join(spec.name for spec in RULESETS.values() if spec.tuning)
        raise Refusal(
            Code.NOT_ALLOWED,
            tr("The {rules} rules cannot be tuned. Choose one of: {known}.", rules=opening.rules.name, known=known),
        )
    runners, level = opening.players(winded), LEVELS[body["level"]]
    tuned = await service.odds_scheduler.ask(
        key.table_id, "tune", opening, runners, level.target, body.get("shown"), thorough=body["thorough"]
    )
    if not tuned:
        raise Refusal(Code.NOT_ALLOWED, tr("The odds could not be worked out just now. Try again."))
    if not tuned.each:
        raise Refusal(Code.NOT_ALLOWED, tr("Nobody in this party can run, so there is nothing to tune."))
    prospects = [Prospect(tuned.each.get(one.id, 0), tuned.runs, down=one.id not in tuned.each) for one in runners]
    return {
        "options": {tuning.option: tuned.value},
        "text": expectation(tuning, level, runners, tuned),
        **worded_forecast(opening, runners, prospects),
    }
