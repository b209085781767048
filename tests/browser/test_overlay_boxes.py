"""Measures the overlay: nothing is cut, covered, under 12 px or off screen, for 1 to 12 runners in each layout."""

import random
from contextlib import closing
from pathlib import Path

import pytest

from pursuit.language import Language
from pursuit.language.catalogues import ENGLISH
from pursuit.registry import RULESETS
from pursuit.service.codec import decode, encode
from pursuit.storage.database import in_memory
from pursuit.tables.host import Host
from pursuit.views.audience import Audience
from pursuit.web import samples
from tests.scripts import do, runner, setup

MEASURE = Path(__file__).with_name("overlay_boxes.js").read_text().strip().removesuffix(";")
NAMES = [
    *("寿限無寿限無五劫の擦り切れ海砂利水魚の水行末", "Anne-Marie-Louise-d'Orléans-Montpensier"),
    *("Bartholomew Featherstonehaugh-Cholmondeley", "アレクサンドラ・フォン・ローゼンベルク"),
    *("爱新觉罗努尔哈赤诸葛孔明司马仲达", "Wolfeschlegelsteinhausenbergerdorff", "عبد الرحمن بن خالد المخزومي"),
    *("Brother Aldous the Elder", "Brother Aldous the Younger", "Wren", "Wren", "Éowyn"),
]
FOES = [{"id": f"foe{number}", "name": "The Thing That Waits Beneath the Reeds of Marrowmere"} for number in range(2)]
LAYOUTS = ["lower", "side", "full"]


def chase(size, **options):
    """The public answers of a whole chase, with seeded dice. Every other runner has odds, which take room."""
    party = [runner(f"r{number}", name=name) for number, name in enumerate(NAMES[:size])]
    chance = random.Random(size)
    with closing(in_memory()) as db:
        host = Host(db, rate_limit=0, chance=chance)
        key = host.make_table("Boxes").referee
        table = host.table(key)
        command, answers = {"action": "start", "setup": setup(*party, pursuers=FOES, **options)}, []
        while not (answers and answers[-1]["view"]["chase"]["over"]):
            receipt = table.submit(key, {"id": str(len(answers))} | command)
            answers.append(decode(encode(receipt.snapshot.answer(Audience.PUBLIC, receipt.events))))
            for row in answers[-1]["view"]["cards"][-1]["rows"][::2]:
                row["odds"] = "62%"
            command = choose(answers[-1]["view"]["cards"][-1], chance)
    return answers


def lanes(answer):
    return len(answer["view"]["cards"][-1]["scene"]["lanes"])


def choose(card, chance):
    """Any way that someone may take, or else whatever the rest would do."""
    ways = [each["command"] for row in card["rows"] for each in row["buttons"] if each["command"]["action"] == "take"]
    return chance.choice(ways) if ways else do("advance")


def telling(answers):
    """The start, the step with most banners, the one with most lanes, and the ending."""
    busiest = max(answers, key=lambda answer: sum("banner" in event for event in answer["events"]))
    widest = max(answers[-2::-1], key=lanes)
    return {"widest": widest, "start": answers[0], "busiest": busiest, "end": answers[-1]}


async def measure(stream, answers, looks):
    await stream.page.emulate_media(reduced_motion="reduce")
    await stream.open()
    measured = await stream.page.evaluate(MEASURE, {"answers": answers, "looks": looks})
    assert not measured["faults"], "\n".join(measured["faults"][:40])
    return measured["widths"]


@pytest.mark.parametrize("layout", LAYOUTS)
async def test_one_to_twelve_runners(stream, layout):
    answers = {
        f"{size} runners, {when}": answer
        for size in (1, 3, 4, 5, 6, 7, 12)
        for when, answer in telling(chase(size, hazards="marsh")).items()
    }
    widths = await measure(stream, answers, [{"layout": layout, "scale": 100}])
    assert list(widths.values()) == [[384 if layout == "side" else 1280]]


async def test_a_crowd_in_the_other_rulesets_and_at_the_largest_scale(stream):
    answers = {
        f"{ruleset}, {when}": answer
        for ruleset in ("gauntlet", "rolloff")
        for when, answer in telling(chase(12, ruleset=ruleset)).items()
    }
    looks = [{"layout": layout, "scale": 100 if layout == "full" else 125, "theme": "plain"} for layout in LAYOUTS]
    await measure(stream, answers, looks)


async def test_a_party_that_scatters(stream):
    ways = [{"id": f"w{n}", "name": f"Squeeze through murder hole {n}", "dc": 8, "apart": n > 0} for n in range(4)]
    places = [{"id": "start", "name": "The Hall of a Thousand Whispering Doors", "ways": ways}]
    answers = {
        f"{size} runners, {when}": answer
        for size in (3, 6, 12)
        for when, answer in telling(chase(size, ruleset="route", places=places, deck="dungeon")).items()
    }
    assert max(map(lanes, answers.values())) == 3
    looks = [*({"layout": layout} for layout in LAYOUTS), {"layout": "side", "theme": "plain"}]
    await measure(stream, answers, [look | {"scale": 100} for look in looks])


async def test_a_crowd_on_one_track_with_the_other_side(stream):
    skills = ["engineering lore"]
    ways = [{"id": f"w{n}", "name": f"Squeeze through murder hole {n}", "skills": skills, "dc": 8} for n in range(6)]
    places = [{"id": f"p{n}", "name": "The Hall of a Thousand Whispering Doors", "ways": ways} for n in range(5)]
    rulesets = {"obstacles": {"places": places}, "dash": {}}
    answers = {
        f"{ruleset}, {kind}, {when}": answer
        for ruleset, options in rulesets.items()
        for kind in ("flee", "hunt")
        for when, answer in telling(chase(12, ruleset=ruleset, kind=kind, **options)).items()
    }
    await measure(stream, answers, [{"layout": layout, "scale": 100} for layout in LAYOUTS])


@pytest.mark.parametrize("code", [ENGLISH, "de"], ids=["English", "the longest language"])
async def test_every_step_of_every_sample(stream, code):
    language = Language(code, metres=code != ENGLISH)
    stream.table.configure({"language": code, "metres": language.metres})
    answers = {
        f"{name}, step {step}": decode(encode(answer))
        for name in RULESETS
        for step, answer in enumerate(samples.updates(name, language))
    }
    await measure(stream, answers, [{"layout": layout, "scale": 100} for layout in LAYOUTS])
