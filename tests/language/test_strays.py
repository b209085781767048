"""Every ruleset is played in the pseudo-language, with every button pressed and every form spoilt."""

from random import Random

import pytest

from pursuit.engine.errors import Refusal
from pursuit.language import Language, in_language
from pursuit.library.shelf import PRESETS
from pursuit.registry import RULESETS
from pursuit.views.audience import Audience
from tests.conformance.playing import clicks
from tests.language import pseudo
from tests.service.screens import Screens, words_in
from tests.service.test_plain_words import PARTY, setup_for

pytestmark = pytest.mark.usefixtures("pseudo_language")
TYPED = ("Friday", "Rope")
"""By the referee who presses every button."""


@pytest.fixture
async def screens(host):
    opened = Screens(host)
    opened.table.configure({"language": pseudo.CODE, "typed_dice": True})
    yield opened
    opened.service.close()


def played_out(table, key, setup, chance):
    """All that is read in one chase of random clicks, and in its recap."""
    yield from words_in(table.submit(key, {"id": f"on {table.now.seq}", "action": "start", "setup": setup}).answer())
    for _ in range(40):
        if not (choices := clicks(table.now.answer(Audience.REFEREE)["view"], chance)):
            break
        command = pseudo.accented_story(chance.choice(choices))
        try:
            yield from words_in(table.submit(key, command | {"id": f"on {table.now.seq}"}).answer())
        except Refusal as refusal:
            yield refusal.message
    if table.now.state.running:
        table.submit(key, {"id": f"on {table.now.seq}", "action": "end"})
    yield from words_in(table.recap(secrets=True))


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_no_word_is_left_in_english(screens, ruleset):
    spec, read = RULESETS[ruleset], set()
    with in_language(Language(pseudo.CODE)):
        await screens.play(pseudo.accented_story(setup_for(ruleset)), 3, Random(0))
    screens.table.configure({"player_boosts": True})
    party = {spec.rules.side: pseudo.accented_story(PARTY)}
    setups = [party | {"preset": each["name"]} for each in PRESETS.built_in() if each["ruleset"] == ruleset]
    sample = pseudo.accented_story({name: value for name, value in spec.sample["setup"].items() if name != "dice"})
    for seed, setup in enumerate([*setups, sample, sample]):
        read.update(played_out(screens.table, screens.key, setup, Random(seed)))
    assert len(read) > 50
    assert pseudo.strays(read | screens.read.keys(), allowed=TYPED) == {}
