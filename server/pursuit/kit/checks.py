"""Checks: a d20 and a skill against a DC, what is at stake on one, and the stamina and ground that it costs."""

from pursuit.engine.chase import MAX_PURSUERS, Participant
from pursuit.engine.checks import MAX_GAP, NO_DAMAGE, Boost, Check, CheckRoll, Degree, Effects, GapRunner, Toll
from pursuit.engine.dice import D20
from pursuit.engine.hazards import Damage
from pursuit.engine.stamina import pay, recover
from pursuit.kit.fields import Record, choice, flag, labelled, nested, text, whole
from pursuit.kit.hazards import damage_field, skills_field
from pursuit.kit.words import capitalised, listed, paces, signed, skill_name
from pursuit.language import tr, tr_later, tr_n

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

EDGES = tr_later(("advantage", "disadvantage"))
_RESULTS = tr_later(
    {
        (False, False): "Rolled {face}, needing {needed}",
        (False, True): "Rolled {face}, needing {needed} after a boost of {boost}",
        (True, False): "{skill}: rolled {face}, needing {needed}",
        (True, True): "{skill}: rolled {face}, needing {needed} after a boost of {boost}",
    }
)
"""By whether a skill is named, and whether a boost was rolled."""


class EffectsSchema(Record):
    builds = Effects

    paces = whole(-MAX_GAP, MAX_GAP, metadata=labelled("Paces"))
    stamina = whole(-100, 100, metadata=labelled("Stamina"))
    damage = damage_field(tr_later("Damage"))
    win = flag()
    party = whole(-MAX_GAP, MAX_GAP, metadata=labelled("Others' paces"))
    remove = whole(0, MAX_PURSUERS, metadata=labelled("Pursuers stopped"))
    harm = damage_field(tr_later("Harm"))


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
        return tr("No roll.")
    extra = boost.bonus if boost else NO_DAMAGE
    face = face_needed(check.dc + difficulty - bonus, boost)
    edge = check.boosted(boost).roll
    edges = [each for each in (edge and tr(edge), extra.count and f"+{amount(extra)}") if each]
    skill = capitalised(skill_name(check.skill_of(roller) or next(iter(check.skills), "")))
    if face <= 1:
        return tr("{skill}, you cannot fail." if skill else "You cannot fail.", skill=skill)
    if not edges:
        return tr("{skill}, you need {face}." if skill else "You need {face}.", skill=skill, face=face)
    words = tr_later("{skill}, you need {face} with {advantages}." if skill else "You need {face} with {advantages}.")
    return tr(words, skill=skill, face=face, advantages=listed(edges))


def need_in_brief(check: Check, bonus: int, difficulty: int = 0, boost: Boost | None = None) -> str:
    """The number alone, as in `11+`, for a button's `need`."""
    return tr("No roll") if check.dc is None else f"{max(face_needed(check.dc + difficulty - bonus, boost), 1)}+"


def face_needed(unboosted: int, boost: Boost | None) -> int:
    """What the die must show. A boost that is a die is rolled later, so only a flat one lowers the number."""
    return unboosted - (boost.bonus.plus if boost and not boost.bonus.count else 0)


def stakes(check: Check, *, free_paces: int = 0, win: str = "", hunting: bool = False) -> str:
    """Success, then failure, as in `+3 paces, or −2 and 2 damage.`

    `free_paces` is added to both. `win`, already translated, takes the place of `you get away`.
    """
    win = win or tr("you catch your quarry" if hunting else "you get away")
    gain, loss = (effects.paces + free_paces for effects in (check.success, check.failure))
    gains = listed([paces(gain)] * bool(gain) + besides_paces(check.success, win, hunting)) or tr("no change")
    if check.dc is None:
        return capitalised(f"{gains}.")
    short = [signed(loss) if gain else paces(loss)] * bool(loss)
    losses = listed(short + besides_paces(check.failure, win, hunting)) or tr("no change")
    return capitalised(tr("{on_success}, or {on_failure}.", on_success=gains, on_failure=losses))


def fall_warning(damage: Damage, hp: int) -> str:
    """A button's `warning`, if this damage could take the last of these hit points. Otherwise it is empty."""
    if damage == NO_DAMAGE or damage.count * damage.sides + damage.plus < hp:
        return ""
    certain = damage.count + damage.plus >= hp
    return tr("You have {hp} hp: you will go down." if certain else "You have {hp} hp: you may go down.", hp=hp)


def result(roll: CheckRoll | None, skill: str = "") -> str:
    """What the die showed and what it needed, as in `Rolled 13, needing 11`. It is empty if there was no roll.

    `skill`, already translated, goes first, as in `Stealth: rolled 13, needing 11`.
    """
    if roll is None:
        return ""
    face, needed = roll.kept.faces[0], max(roll.dc - roll.kept.modifier, 1)
    rolled = str(face)
    if len(roll.rolls) > 1:
        rolled = tr("{face} (of {faces})", face=face, faces=listed([str(each.faces[0]) for each in roll.rolls]))
    words = _RESULTS[bool(skill), bool(roll.boost)]
    return tr(words, skill=skill, face=rolled, needed=needed, boost=roll.boost and roll.boost.total)


def harm(toll: Toll) -> list[str]:
    """The damage and stamina in a toll, each as a few words."""
    words = [
        toll.damage and tr("{damage} damage", damage=toll.damage),
        toll.stamina and tr("{change} stamina", change=signed(toll.stamina)),
    ]
    return [each for each in words if each]


def besides_paces(effects: Effects, win: str, hunting: bool) -> list[str]:
    """Every other effect, each as a few words."""
    words = [
        effects.damage != NO_DAMAGE and tr("{damage} damage", damage=amount(effects.damage)),
        effects.stamina and tr("{change} stamina", change=signed(effects.stamina)),
        effects.party and tr("{paces} for the others", paces=paces(effects.party)),
        effects.remove and _removals(effects.remove, hunting),
        effects.harm != NO_DAMAGE and tr("a hit for {damage}", damage=amount(effects.harm)),
        effects.win and win,
    ]
    return [each for each in words if each]


def _removals(number: int, hunting: bool) -> str:
    if hunting:
        return tr_n("a trick foiled", "{n} tricks foiled", number)
    return tr_n("a pursuer stopped", "{n} pursuers stopped", number)


def amount(damage: Damage) -> str:
    """As in `2` and `1d6+1`."""
    if not damage.count:
        return str(damage.plus)
    return f"{damage.count}d{damage.sides}{signed(damage.plus) if damage.plus else ''}"
