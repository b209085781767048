"""`slots`, as the rest of Pursuit sees it."""

from pursuit import kit
from pursuit.kit.gear import GEAR_ACTIONS
from pursuit.rulesets.slots.cards import SlotsPresenter
from pursuit.rulesets.slots.rules import DIVISORS, Slots


class SlotsOptionsSchema(kit.Schema):
    die = kit.pick({sides: f"d{sides}" for sides in DIVISORS}, metadata=kit.labelled("Die"))
    divisor = kit.whole(
        1,
        10,
        allow_none=True,
        metadata=kit.labelled("Slots a point", "1 on a d20, 2 on a d10, 3 on a d6.", blank="usual"),
    )
    uncharted_bonus = kit.whole(0, 100, metadata=kit.labelled("Uncharted way", "What taking it is worth, in slots."))
    scenery = kit.scenery_field()
    one_roll = kit.flag(
        metadata=kit.labelled("One roll", "Only the quickest pursuer rolls, so a pack is no harder to outrun.")
    )


SPEC = kit.RulesetSpec(
    rules=Slots,
    presenter=SlotsPresenter,
    sample=kit.sample_in(__package__),
    options=SlotsOptionsSchema,
    solver="pursuit.rulesets.slots.solver:SlotsSolver",
    title=kit.tr_later("Slots: flee a fight"),
    short_title=kit.tr_later("Slots"),
    actions=GEAR_ACTIONS | {"flee": kit.Action(rolls=True), "clever": kit.CLEVER},
    runner_fields=("slots", "bonus", "incapacitated", "items"),
    pursuer_fields=("bonus",),
    odds_words=kit.OddsWords(
        likely=kit.tr_later("{name} escapes {how_often} on the first roll, dropping nothing"),
        sure=kit.tr_later("{name} {how_often} escapes on the first roll, dropping nothing"),
        chance_while=dict.fromkeys(("running", "cornered", "fighting"), "{name}: {chance} to escape this try"),
        loss="dropped",
    ),
    billing=lambda _: kit.Billing(length=kit.tr_later("A roll or two"), scenery="dungeon"),
    rank=40,
)
