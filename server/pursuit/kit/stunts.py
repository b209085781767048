"""Stunts: a player's idea, which the referee offers back as a check."""

from pursuit.engine.copying import replace
from pursuit.engine.rules import RulesT
from pursuit.engine.stunts import (
    GaveUp,
    OfferRules,
    OfferRunner,
    OfferRunnerT,
    Stunt,
    StuntRules,
    StuntRunner,
    StuntRunnerT,
    give_party_paces,
    why_not_offer,
)
from pursuit.engine.turns import TurnChaseT
from pursuit.kit.checks import CheckSchema, need, stakes
from pursuit.kit.fields import Schema, flag, labelled, nested, text, whole
from pursuit.kit.presenter import Presenter, StuntSetting
from pursuit.kit.shapes import Button, Input, Json
from pursuit.kit.spec import Action
from pursuit.kit.words import button, with_form
from pursuit.language import tr, tr_later

__all__ = [
    "STUNT_ACTIONS",
    "GaveUp",
    "OfferPresenter",
    "OfferRules",
    "OfferRunner",
    "Stunt",
    "StuntPresenter",
    "StuntRules",
    "StuntRunner",
    "StuntSchema",
    "StuntSetting",
    "give_party_paces",
    "stunt_actions",
]


class StuntSchema(CheckSchema):
    builds = Stunt

    words = text(blank=True, metadata=labelled("In their words", "If it is not blank, it takes the place of `name`."))
    item = text(allow_none=True)
    amount = whole(1, 10**9, metadata=labelled("How many", blank="1"))
    way = text(allow_none=True)
    free = flag(metadata=labelled("Free", "It uses no turn, as Misty Step does."))

    def build(self, data: Json) -> object:
        return super().build(data | {"name": data.get("words", "").strip() or data["name"]})


class OfferSchema(Schema):
    who = text(required=True)
    everyone = flag(metadata=labelled("Everyone", "Offer it as well to all who have yet to act."))


class AskSchema(Schema):
    text = text(required=True, metadata=labelled("Your idea"))


def stunt_actions(offered: type[StuntSchema]) -> dict[str, Action]:
    """`offer`, `attempt` and `ask`, for stunts of this shape."""
    offer = type("OfferSchema", (OfferSchema,), {"stunt": nested(offered, required=True)})
    return {
        "offer": Action(arguments=offer, summary=tr_later("the stunt offered")),
        "attempt": Action(summary=tr_later("their stunt"), rolls=True),
        "ask": Action(arguments=AskSchema, summary=tr_later("their idea")),
    }


STUNT_ACTIONS = stunt_actions(StuntSchema)


class OfferPresenter(Presenter[RulesT, TurnChaseT, OfferRunnerT]):
    """Gives the referee the Stunt tool, and each player "I have a better idea"."""

    def stunt_setting(self, runner: OfferRunnerT) -> StuntSetting | None:
        if why_not_offer(self.chase, runner):
            return None
        return StuntSetting(pursuers=len(self.foes), has_company=len(self.chase.active) > 1)

    def aside_buttons(self, runner: OfferRunnerT) -> list[Button]:
        if runner.has_rolled:
            return []
        idea: Input = {"path": ["text"], "kind": "text", "label": tr("Your idea"), "blank": tr("I cast Web")}
        ask = with_form(button(tr("I have a better idea"), "ask"), [idea], tr("Tell the referee"))
        return [{**ask, "sent": tr("The referee has your idea.")} if runner.idea else ask]

    def offer_button(self, runner: OfferRunnerT, note: str, hint: str) -> Button:
        """The button that attempts the runner's offer, marked as a stunt of theirs."""
        assert runner.offer
        offered = tr("A stunt for {name}", name=runner.name)
        return {**button(runner.offer.name, "attempt", note=note, hint=hint), "offered": offered}

    def idea_note(self, runner: OfferRunnerT) -> str:
        """What a row says of an idea. Its words are for the referee alone."""
        return tr("has an idea") if runner.idea and runner.in_chase and not (self.chase.over or self.called_off) else ""


class StuntPresenter(OfferPresenter[RulesT, TurnChaseT, StuntRunnerT]):
    def attempt_button(self, runner: StuntRunnerT) -> Button:
        """The button for the runner's offer."""
        stunt, hunting = runner.offer, self.rules.forward < 0
        assert stunt
        item, held = stunt.cost(runner), runner.status == "held"
        if held:
            stunt = replace(stunt, failure=replace(stunt.failure, paces=0, win=False))
        sentences = [
            need(stunt, runner, stunt.skill_bonus(runner), boost=runner.boost),
            stakes(stunt, hunting=hunting),
            stunt.free and tr("You keep your turn."),
            held and tr("Success frees you, and failure loses the struggle."),
            item and tr("Uses up {item}.", item=item),
        ]
        note = " ".join(each for each in sentences if each)
        hint = tr("Your stunt. It is free." if stunt.free else "Your stunt. It takes your turn, and costs no stamina.")
        return self.offer_button(runner, note, hint)
