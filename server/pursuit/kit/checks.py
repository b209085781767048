"""Checks: a d20 and a skill against a DC, what is at stake on one, and the stamina and ground that it costs."""

from pursuit.engine.chase import MAX_PURSUERS, Participant
from pursuit.engine.checks import MAX_GAP, NO_DAMAGE, Boost, Check, CheckRoll, Degree, Effects, GapRunner, Toll
from pursuit.engine.dice import D20
from pursuit.engine.hazards import Damage
from pursuit.engine.stamina import pay, recover
from pursuit.kit.fields import Record, choice, flag, labelled, nested, text, whole
from pursuit.kit.hazards import damage_field, skills_field
from pursuit.kit.words import listed, paces, signed

__all__ = [
    "D20",
    "MAX_GAP",
    "Check",
    "CheckRoll",
    "Degree",
    "Effects",
    "GapRunner",
    "Toll",
    "amount",
    "face_needed",
    "fall_warning",
    "harm",
    "need",
    "need_in_brief",
    "pay",
    "recover",
    "result",
    "stakes",
]

EDGES = ("advantage", "disadvantage")


class EffectsSchema(Record):
    builds = Effects

    paces = whole(-MAX_GAP, MAX_GAP, metadata=labelled("Paces"))
    stamina = whole(-100, 100, metadata=labelled("Stamina"))
    damage = damage_field("Damage")
    win = flag()
    party = whole(-MAX_GAP, MAX_GAP, metadata=labelled("Others' paces"))
    remove = whole(0, MAX_PURSUERS, metadata=labelled("Pursuers stopped"))
    harm = damage_field("Harm")


class CheckSchema(Record):
    name = text(required=True, metadata=labelled("Name"))
    skills = skills_field()
    dc = whole(-100, 100, allow_none=True, metadata=labelled("DC"))
    roll = choice(EDGES, allow_none=True)
    success = nested(EffectsSchema)
    failure = nested(EffectsSchema)


def need(check: Check, roller: Participant, bonus: int, difficulty: int = 0, boost: Boost | None = None) -> str:
    """The skill, and the number that the roller's die must show, as in `Acrobatics, you need 11.`"""
    if check.dc is None:
        return "No roll."
    extra = boost.bonus if boost else NO_DAMAGE
    face = face_needed(check.dc + difficulty - bonus, boost)
    number = "you cannot fail" if face <= 1 else f"you need {face}"
    edges = [each for each in (check.boosted(boost).roll, extra.count and f"+{amount(extra)}") if each]
    edge = f" with {listed(edges)}" if edges and face > 1 else ""
    skill = check.skill_of(roller) or next(iter(check.skills), None)
    words = f"{skill}, {number}{edge}." if skill else f"{number}{edge}."
    return words[0].upper() + words[1:]


def need_in_brief(check: Check, bonus: int, difficulty: int = 0, boost: Boost | None = None) -> str:
    """The number alone, as in `11+`, for a button's `need`."""
    return "No roll" if check.dc is None else f"{max(face_needed(check.dc + difficulty - bonus, boost), 1)}+"


def face_needed(unboosted: int, boost: Boost | None) -> int:
    """What the die must show. A boost that is a die is rolled later, so only a flat one lowers the number."""
    return unboosted - (boost.bonus.plus if boost and not boost.bonus.count else 0)


def stakes(check: Check, *, free_paces: int = 0, win: str = "you get away", hunting: bool = False) -> str:
    """Success, then failure, as in `+3 paces, or −2 and 2 damage.` `free_paces` is added to both."""
    gain, loss = (effects.paces + free_paces for effects in (check.success, check.failure))
    words = listed([paces(gain)] * bool(gain) + besides_paces(check.success, win, hunting)) or "no change"
    if check.dc is not None:
        short = [signed(loss) if gain else paces(loss)] * bool(loss)
        words += f", or {listed(short + besides_paces(check.failure, win, hunting)) or 'no change'}"
    return f"{words[0].upper()}{words[1:]}."


def fall_warning(damage: Damage, hp: int) -> str:
    """A button's `warning`, if this damage could take the last of these hit points. Otherwise it is empty."""
    if damage == NO_DAMAGE or damage.count * damage.sides + damage.plus < hp:
        return ""
    return (
        f"You have {hp} hp: you will go down."
        if damage.count + damage.plus >= hp
        else f"You have {hp} hp: you may go down."
    )


def result(roll: CheckRoll | None) -> str:
    """What the die showed and what it needed, as in `Rolled 13, needing 11`. It is empty if there was no roll."""
    if roll is None:
        return ""
    face, needed = roll.kept.faces[0], max(roll.dc - roll.kept.modifier, 1)
    both = f" (of {listed([str(each.faces[0]) for each in roll.rolls])})" if len(roll.rolls) > 1 else ""
    boosted = f" after a boost of {roll.boost.total}" if roll.boost else ""
    return f"Rolled {face}{both}, needing {needed}{boosted}"


def harm(toll: Toll) -> list[str]:
    """The damage and stamina in a toll, each as a few words."""
    return [f"{toll.damage} damage"] * bool(toll.damage) + [f"{signed(toll.stamina)} stamina"] * bool(toll.stamina)


def besides_paces(effects: Effects, win: str, hunting: bool) -> list[str]:
    """Every other effect, each as a few words."""
    one, several = ("a trick foiled", "{} tricks foiled") if hunting else ("a pursuer stopped", "{} pursuers stopped")
    words = [
        effects.damage != NO_DAMAGE and f"{amount(effects.damage)} damage",
        effects.stamina and f"{signed(effects.stamina)} stamina",
        effects.party and f"{paces(effects.party)} for the others",
        effects.remove and (one if effects.remove == 1 else several.format(effects.remove)),
        effects.harm != NO_DAMAGE and f"a hit for {amount(effects.harm)}",
        effects.win and win,
    ]
    return [each for each in words if each]


def amount(damage: Damage) -> str:
    """As in `2` and `1d6+1`."""
    if not damage.count:
        return str(damage.plus)
    return f"{damage.count}d{damage.sides}{signed(damage.plus) if damage.plus else ''}"
