"""The referee's map: its layout, and how it follows a chase."""

import json
from itertools import combinations, pairwise
from random import Random

import pytest

from pursuit.kit.places import Map
from pursuit.kit.places.decks import Place
from pursuit.views.route_map import route_map
from pursuit.views.route_map.layout import lay_out
from tests.places import DECK, TOWN, hunt, pack, place, route, way
from tests.scripts import do, setup

AMBUSH = [*pack("ghoul", 4), *pack("skeleton", 2, waits_at="yard")]


def labels(drawn):
    return {box["id"]: [label["text"] for label in box["labels"]] for box in drawn["places"] if box["labels"]}


def geometry(drawn):
    boxes = [[box[each] for each in ("x", "y", "width", "height")] for box in drawn["places"]]
    return boxes, [arrow["points"] for arrow in drawn["ways"]]


def joins(drawn):
    """The ids of the boxes at whose edges each arrow starts and ends, with its kind."""

    def at(x, y):
        (box,) = [b for b in drawn["places"] if 0 <= x - b["x"] <= b["width"] and y in (b["y"], b["y"] + b["height"])]
        return box["id"]

    return {(at(*arrow["points"][0]), at(*arrow["points"][-1])): arrow["kind"] for arrow in drawn["ways"]}


def tangle(seed, size):
    chance = Random(seed)

    def any_way(number):
        return way(f"w{number}", **chance.choice([{}, {"apart": True}, *[{"to": f"p{chance.randrange(size)}"}] * 4]))

    return [place(f"p{n}", *map(any_way, range(4 if size == 200 else chance.randint(0, 4)))) for n in range(size)]


async def test_a_half_written_route_is_drawn_with_its_warnings(api):
    places = [
        {"id": "a", "name": "", "ways": [{"dc": "12o"}, {"to": "gone"}, {"apart": True}, {"to": "a"}]},
        {"id": "b", "text": 7},
        {"id": "c", "name": "Attic"},
    ]
    sketch = {"ruleset": "route", "options": {"places": places, "gap": "x"}, "pursuers": [{"waits_at": "c"}]}
    drawn = await api.ask("map", {"setup": sketch})
    assert [(box["name"], box["kind"]) for box in drawn["places"]] == [
        ("Unnamed place", "place"),
        ("Unnamed place", "dead_end"),
        ("Attic", "dead_end"),
        ("A drawn place", "deck"),
    ]
    assert joins(drawn) == {("a", "b"): "way", ("a", None): "deck"}
    assert [warning["kind"] for warning in drawn["warnings"]] == ["broken_way", "dead_end", "unreachable", "ambush"]
    assert (await api.ask("map", {"setup": {"ruleset": "hunt"}}))["places"] == []
    assert (await api.ask("map", {"setup": route(places=tangle(0, 201))}))["code"] == "over_limit"


async def test_typing_a_name_moves_nothing(api):
    before = await api.ask("map", {"setup": route(pursuers=AMBUSH)})
    assert before["places"][2]["x"] < before["places"][3]["x"]
    lay_out.cache_clear()
    places, pursuers = ([each | {"name": "Z" * 200} for each in things] for things in (TOWN, AMBUSH))
    assert geometry(await api.ask("map", {"setup": route(places=places, pursuers=pursuers)})) == geometry(before)


@pytest.mark.parametrize("size", [1, 2, 5, 12, 200])
async def test_any_tangle_shows_every_way_and_no_box_is_covered(api, size):
    for seed in range(1 if size == 200 else 8):
        drawn = await api.ask("map", {"setup": route(places=tangle(seed, size))})
        boxes, joined = drawn["places"], joins(drawn)
        assert all(box["y"] > boxes[0]["y"] for box in boxes[1:])
        assert all(a["y"] != b["y"] or abs(a["x"] - b["x"]) > a["width"] for a, b in combinations(boxes, 2))
        for box in boxes:
            also = "".join(label["text"] for label in box["labels"])
            assert all((box["id"], each["to"]) in joined or each["leads"] in also for each in box["ways"])
        for (x, y), (next_x, next_y) in (pair for arrow in drawn["ways"] for pair in pairwise(arrow["points"])):
            assert 0 <= x <= drawn["width"]
            crossed = [b for b in boxes if min(y, next_y) < b["y"] + b["height"] and max(y, next_y) > b["y"]]
            assert all(x == next_x and not b["x"] <= x <= b["x"] + b["width"] for b in crossed)


async def test_it_follows_a_split_an_ambush_a_ruling_an_undo_and_a_second_chase(api):
    versions = []

    async def after(*commands):
        for command in commands:
            answer = await api.send(command)
        versions.append(answer["view"]["desk"].get("map"))
        return await api.ask("map", {})

    first = await after(do("start", setup=route("ada", "ben", pursuers=AMBUSH)))
    assert labels(first) == {"market": ["Ada and Ben", "Ghoul ×4"], "yard": ["Ambush: Skeleton ×2"]}
    assert await after(do("take", "ada", 12, way="crowd")) == first
    assert versions[0] == versions[1]
    fork = [do("take", "ada", 12, way="left"), do("take", "ben", 12, way="right")]
    split = await after(do("take", "ben", 12, way="crowd"), *fork)
    assert labels(split) == {"yard": ["Ada", "Ghoul ×2 and Skeleton ×2"], "cellar": ["Ben", "Ghoul ×2"]}
    assert [edge for edge, kind in joins(split).items() if kind == "way"] == [("yard", "temple")]
    ruled = await after(do("set", "ben", changes={"place": "market", "hp": 0}))
    assert labels(ruled)["market"] == ["Ben (down)"]
    assert await after(do("undo")) == split
    assert versions[2] == versions[4] != versions[3]
    assert (await after(do("end")))["places"] == []
    assert labels(await after(do("start", setup=hunt("cleo")))) == {"market": ["Cleo", "Thief"]}
    await after(do("end"), do("start", setup=setup()))
    assert [version is None for version in versions[5:]] == [True, False, True]


async def test_a_chase_from_a_deck_shows_the_places_so_far(api):
    await api.send(do("start", setup=route(places=[], dice={"draw": [3]})))
    await api.send(do("take", "ada", {"run:ada": 12, "draw": 1}, way="on"))
    drawn = await api.ask("map", {})
    assert joins(drawn) == {("lane3", "lane1"): "taken", ("lane1", None): "deck"}
    assert labels(drawn) == {"lane1": ["Ada", "It"]}


async def test_nobody_else_is_sent_it_and_no_command_lays_it_out(api):
    keys = [await api.seat("ada"), api.overlay]
    sockets = [await api.join(key) for key in keys]
    lead = await api.join(foundry_tab="one")
    lay_out.cache_clear()
    version = (await api.send(do("start", setup=route(pursuers=AMBUSH))))["view"]["desk"]["map"]
    assert lay_out.cache_info().misses == 0
    assert "Temple" in json.dumps(await api.ask("map", {}))
    for key, socket in zip(keys, sockets, strict=True):
        assert (await api.ask("map", {}, key))["code"] == "forbidden"
        await socket.drain()
    heard = json.dumps([(await lead.next("update"))["public"], *(socket.transcript for socket in sockets)])
    assert "Market" in heard
    assert [secret for secret in (version, "Temple", "temple", "Skeleton") if secret in heard] == []


@pytest.mark.parametrize(
    ("names", "lines"),
    [
        ("Ada, Ben and Cleo", 1),
        ("Brother Bartholomew Greenbottle", 3),
        ("Ada, Benjamin, Cleo, Featherstonehaugh and Dov", 3),
    ],
)
def test_a_label_has_the_lines_that_its_words_need_up_to_three(names, lines):
    (box,) = route_map([Map(()).mapped(Place(id="gate", name="Gate")) | {"who": names}])["places"]
    assert box["labels"] == [{"kind": "who", "text": names, "lines": lines}]


async def test_a_finale_is_marked_and_nothing_is_drawn_beyond_it(api):
    deck = DECK | {"finales": [place("gate", way(), ending="It slams behind you.")]}
    await api.send(do("start", setup=route(places=[place("lane", way(dc=None))], deck=deck, rounds=2)))
    await api.send(do("advance"))
    boxes = (await api.ask("map", {}))["places"]
    assert [(box["name"], box["note"]) for box in boxes] == [("Lane", ""), ("Gate", "Finale")]
    assert boxes[1]["ways"][0]["leads"] == "the end of the chase"
