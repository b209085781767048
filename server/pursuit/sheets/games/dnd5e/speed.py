"""Speeds, after encumbrance, and with and without exhaustion."""

from pursuit.kit import tr
from pursuit.kit.sheets import FEET_A_METRE, HUMAN_SPEED, MODES, Document, Reading, Sheet, evaluate, weight_of
from pursuit.sheets.games.dnd5e import load, values

_HUMAN = 30
_CRAWL = 5
_STEP = 10
_FEET_A_LEVEL_OF_EXHAUSTION = 5
_HALVED_FROM_LEVEL = 2
_SQUARE = 5
_MOVEMENT = "attributes.movement"


def base(sheet: Sheet) -> dict[str, object]:
    """Return each speed before effects, by path. One that is blank on the actor comes from its species."""
    found: dict[str, object] = {}
    for race in sheet.having("race")[:1]:
        found = {mode: rate for mode in MODES if (rate := _stored(race, "movement", mode))}
        found["units"] = sheet.get(f"{_MOVEMENT}.units") or race.get("movement.units")
    for mode in MODES:
        own = _stored(sheet, _MOVEMENT, mode)
        found[mode] = own or found.get(mode, own)
    return {f"{_MOVEMENT}.{name}": value for name, value in found.items()}


def read(sheet: Sheet, reading: Reading) -> None:
    """Set speed and its bonus, and offer `walk` in feet, before exhaustion."""
    lost = _lost_to_load(sheet, reading)
    live = {mode: sheet.fresh(f"{_MOVEMENT}.speeds.{mode}", f"{_MOVEMENT}.{mode}") for mode in MODES}
    units = _units(sheet)
    tired = 0 if values.is_2014(sheet) else values.exhaustion(sheet) * _FEET_A_LEVEL_OF_EXHAUSTION
    unladen = _unladen(sheet, units, tired, reading)
    walk = _laden(_unladen(sheet, units, 0, reading), lost).get("walk")
    if rates := {mode: rate * _feet(units) for mode, rate in live.items() if rate is not None}:
        walk = _rested(sheet, rates.get("walk"), tired, lost, otherwise=walk)
    else:
        rates = _laden(unladen, lost)
    if lost is None:
        lost = max(0, unladen.get("walk", 0) - rates.get("walk", 0))
    reading.best_speed(rates, _HUMAN, tr("That is in feet, after any encumbrance."), lost=lost)
    reading.give_own("walk", walk, tr("Walking speed in feet, after any encumbrance and before any exhaustion."))


def _laden(rates: dict[str, float], lost: float | None) -> dict[str, float]:
    if lost is None:
        return {"walk": min(rates.get("walk", 0), _CRAWL)}
    return {mode: max(0, rate - lost) for mode, rate in rates.items()}


def _rested(
    sheet: Sheet, live: float | None, tired: float, lost: float | None, *, otherwise: float | None
) -> float | None:
    """Give back what the system took off a live speed for exhaustion. A halt or a crawl hides it, hence `otherwise`."""
    level = values.exhaustion(sheet)
    if not level:
        return live
    if not live or lost is None:
        return otherwise
    # The system halves a speed before it takes off the load.
    return 2 * live + lost if values.is_2014(sheet) and level >= _HALVED_FROM_LEVEL else live + tired


def _stored(document: Document, movement: str, mode: str) -> object:
    newer = document.stored(f"{movement}.speeds.{mode}")
    return document.stored(f"{movement}.{mode}") if newer is None else newer


def _units(sheet: Sheet) -> object:
    """Blank units are the species', or else the world's. They are None if that is not known either."""
    world = ("m" if sheet.switch("metricLengthUnits") else "ft") if "metricLengthUnits" in sheet.settings else None
    return sheet.get(f"{_MOVEMENT}.units") or base(sheet).get(f"{_MOVEMENT}.units") or world


def _feet(units: object) -> float:
    return FEET_A_METRE if units == "m" else 1


def _unladen(sheet: Sheet, units: object, tired: float, reading: Reading) -> dict[str, float]:
    """Work out the speeds in feet from their parts, leaving out those that are blank."""
    # An export has had `base` laid over it already, and its effects over that.
    find = base(sheet).get if sheet.live else sheet.get
    if units in ("mi", "km"):
        reading.note(tr("Its speeds are for travel, in miles or kilometres, and are not counted."))
        return {}
    extra, multiplier = values.bonus(sheet, f"{_MOVEMENT}.bonus", reading), sheet.amount(f"{_MOVEMENT}.multiplier", 1)
    slowed = _lost_to_armour(sheet) + tired
    rates = {}
    for mode in MODES:
        formula = find(f"{_MOVEMENT}.{mode}")
        if (rate := evaluate(formula, lambda name: values.variable(sheet, name))) is not None:
            rates[mode] = rate and max(0, (rate + extra) * _feet(units) - slowed) * multiplier
            if mode == "walk" and rate % _SQUARE and not units:
                reading.note(_may_be_metres(rate))
        elif formula and not sheet.live:
            reading.note(tr("The speed “{formula}” is not counted.", formula=formula))
    return rates


def _may_be_metres(rate: float) -> str:
    feet = rate * FEET_A_METRE
    return tr(
        "The sheet has no units, so {rate:,} is read as feet. "
        "If it is metres, use speed {speed}, or {feet} under Dash.",
        rate=rate,
        speed=round(feet * HUMAN_SPEED / _HUMAN),
        feet=round(feet),
    )


def _lost_to_armour(sheet: Sheet) -> int:
    """Only version 6 slows those who are too weak for their armour."""
    if sheet.get(f"{_MOVEMENT}.speeds") is None or sheet.at("flags.dnd5e.ignoreArmorSpeedReduction"):
        return 0
    needed = max((item.amount("strength") for item in sheet.having("equipment") if item.get("equipped")), default=0)
    return _STEP if needed > sheet.amount("abilities.str.value", needed) else 0


def _lost_to_load(sheet: Sheet, reading: Reading) -> float | None:
    """Return the feet that their load costs, or None if it has them at a crawl."""
    if sheet.type != "character":
        return 0
    rule = reading.scheme(sheet, "encumbrance", ("none", "normal", "variant"), "none")
    share = weight_of(load.burdens(sheet)) / load.max_pounds(sheet)
    if rule != "none" and share > 1:
        return None
    return _STEP * ((share > 1 / 3) + (share > 2 / 3)) if rule == "variant" else 0
