"""Whatever a file holds, it is read as a valid participant or refused."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pursuit import sheets
from pursuit.engine.errors import Refusal
from pursuit.kit.sheets import MODES, evaluate, rates_in, replace_dice
from pursuit.sheets.exports import from_export
from tests.sheets.actors import KNOWN, WHO, checked, effect, game_of

ODD = [
    *(None, True, False, 0, -1, 1e-7, 999_999_999, -999_999_999, 10**400, 1e308, float("nan"), float("inf")),
    *("", " ", "a", "0", "-0", "٣", "9" * 5000, "1d0", "d" * 300, "@", "@prof/0", "(" * 300, "\ud800\n", "fly", "true"),
    *([], [[]], [None], ["a", {}], {}, {"value": {}}, {"1": []}, {"not": {"or": 5}}),
]
RULE = {"key": "FlatModifier", "selector": "all", "type": "item", "value": {"brackets": [{"start": 1, "value": 1}]}}
PIECES = st.sampled_from([*"0123456789()[],./'+-*@ dm²٣", "fly", "swim", "form", "max(", "floor(", "@a", "1e9", "if"])


def places(value):
    """Every container in the JSON, with each of its keys."""
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [place for key in keys for place in [(value, key), *places(value[key])]]


@pytest.mark.parametrize("actor", KNOWN, ids=game_of)
def test_a_spoiled_export_is_read_or_refused(actor):
    chance, wants, read = Random(actor.game), sheets.wants(actor.game), 0
    for _ in range(120):
        paths = [path for path in wants["actor"] if path.startswith("system.") and path.endswith((".value", ".mod"))]
        spoiled = actor.but({path.removeprefix("system."): 3 for path in chance.choices(paths, k=3)})
        document = json.loads(
            spoiled.export(effects=[effect(chance.choice(wants["actor"]), chance.choice(ODD), chance.randrange(6))])
        )
        document["items"][0]["system"]["rules"] = [json.loads(json.dumps(RULE | {"predicate": [{"nor": ["a"]}]}))]
        values = places([document["system"], document["effects"], *(one["system"] for one in document["items"])])
        for holder, key in [*chance.sample(values, 6), chance.choice(places(document))]:
            holder[key] = chance.choice(ODD)
        try:
            export = from_export(json.dumps(document).encode(), actor.game)
        except Refusal:
            continue
        notes = checked(sheets.read(export.world, export.sheet, WHO)).notes
        assert all(note.isprintable() and len(note) < 500 for note in notes)
        read += 1
    assert read > 40


@given(st.lists(PIECES, max_size=25).map("".join))
@settings(max_examples=500, derandomize=True, deadline=None)
def test_any_text_gives_sound_rates_and_numbers(text):
    assert all(mode in MODES and abs(rate) < 1e10 for mode, rate in rates_in(text).items())
    value = evaluate(replace_dice(text, lambda count, sides: count * sides), {"a": 2}.get)
    assert value is None or abs(value) < 1e9
