"""Draws odds.svg, beside this file: the exact chance of escape by load and starting gap."""

from collections.abc import Iterator
from pathlib import Path

from pursuit.engine.chase import Participant
from pursuit.kit.hazards import load_hazards
from pursuit.library.shelf import HAZARDS, built_in
from pursuit.odds.forecast import forecast
from pursuit.rulesets.paces import chart
from pursuit.rulesets.paces.rules import Paces

LOADS = [
    ("Unencumbered", 120, "#0072b2"),
    ("Lightly", 90, "#007a5a"),
    ("Heavily", 60, "#b56a00"),
    ("Severely", 30, "#b3261e"),
]
GAPS = range(1, chart.ESCAPE_GAP)
LEFT, RIGHT, TOP, BOTTOM = 200, 690, 84, 384


def escape(speed: int, gap: int) -> float:
    rules = Paces(gap=gap, hazards=load_hazards(built_in(HAZARDS)["forest"]))
    runner = Participant(id="runner", name="Runner", speed=speed, constitution=12, stamina=12)
    (prospect,) = forecast(rules, [runner], [Participant(id="it", name="It", speed=90, grapple=4)], seconds=600)
    assert prospect.runs is None
    return prospect.escape


def x(gap: int) -> float:
    return LEFT + (RIGHT - LEFT) * (gap - GAPS[0]) / (len(GAPS) - 1)


def y(chance: float) -> float:
    return round(BOTTOM - (BOTTOM - TOP) * chance, 1)


def text(left: float, top: float, words: str, anchor: str = "middle", style: str = 'fill="#444"') -> str:
    return f'<text x="{left:g}" y="{top:g}" text-anchor="{anchor}" {style}>{words}</text>'


def frame() -> Iterator[str]:
    yield '<rect width="760" height="450" fill="white"/>'
    yield text(24, 32, "Chance of escape, by load and starting gap", "start", 'font-size="18" font-weight="bold"')
    yield text(24, 54, "A lone runner playing their best in the forest, from a pursuer with speed 90", "start")
    for percent in range(0, 101, 25):
        yield f'<path d="M{LEFT} {y(percent / 100)}H{RIGHT}" stroke="#ddd"/>'
        yield text(RIGHT + 50, y(percent / 100) + 4, f"{percent}%", "end")
    for gap in GAPS:
        yield text(x(gap), BOTTOM + 22, f"{gap} ({gap * chart.FEET} ft)")
    yield text((LEFT + RIGHT) / 2, BOTTOM + 48, "Starting gap, in paces")


def lines() -> Iterator[str]:
    for load, speed, colour in LOADS:
        chances = [escape(speed, gap) for gap in GAPS]
        print(f"| {load} ({speed}) | {' | '.join(f'{chance:.1%}' for chance in chances)} |")
        points = [(x(gap), y(chance)) for gap, chance in zip(GAPS, chances, strict=True)]
        path = " ".join(f"{left:g},{top:g}" for left, top in points)
        yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2.5"/>'
        yield from (f'<circle cx="{left:g}" cy="{top:g}" r="4" fill="{colour}"/>' for left, top in points)
        yield text(LEFT - 12, points[0][1] + 4, f"{load} ({speed})", "end", f'fill="{colour}" font-weight="bold"')


if __name__ == "__main__":
    opening = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 450" font-family="sans-serif" font-size="13">'
    Path(__file__).with_suffix(".svg").write_text("\n".join([opening, *frame(), *lines(), "</svg>\n"]), "utf-8")
