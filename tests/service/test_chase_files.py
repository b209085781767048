"""Chase files: what they hold, and what becomes of a bad one."""

import json
from base64 import b64encode
from contextlib import closing
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from marshmallow import ValidationError

from pursuit.archives.exports import import_table
from pursuit.cli.run import play_script
from pursuit.engine.errors import Refusal
from pursuit.library import chase_files
from pursuit.library.shelf import DECKS, HAZARDS, PRESETS, Library, built_in
from pursuit.protocol.setups import PresetSchema
from pursuit.storage.database import in_memory
from tests.places import DECK, TOWN, item, pack, place, route, way
from tests.releases.keep import EXPORT, HERE
from tests.scripts import do, runner
from tests.service.api import Api

CHASE = {
    "format": 2,
    "name": "Café de l’Ombre",
    "ruleset": "route",
    "options": {"places": TOWN, "deck": DECK},
    "pursuers": [*pack("ghoul", 1, wants=["food"]), *pack("skeleton", 1, waits_at="yard")],
}
STORED = {name: value for name, value in CHASE.items() if name != "format"}
TEXT = json.dumps(CHASE, indent=2, ensure_ascii=False)
PITS = {"name": "Pits", "entries": [{"name": "Pit", "paces": -1}]}


@pytest.fixture
def library(host):
    return host.library(host.home_table())


def encoded(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def upload(content, **body):
    return {"file": {"name": "chase.json", "base64": b64encode(encoded(content)).decode()}, **body}


async def test_a_chase_takes_its_deck_to_another_table_and_leaves_that_tables_own_alone(api, host):
    await api.ask("deck-put", {"deck": DECK})
    await api.ask("preset-save", {"name": "Night/Market..\\", "setup": route(places=[], deck="Lanes")})
    file = (await api.ask("preset-export", {"name": "night/market..\\"}))["file"]
    assert file["name"] == "night-market.chase.json"
    assert "is already here" in (await api.ask("preset-add", upload(file["text"].encode())))["message"]

    async with Api(api.client, api.host_key) as other:
        theirs = DECK | {"places": [place("sewer", way())]}
        await other.ask("deck-put", {"deck": theirs})
        name = (await other.ask("preset-add", upload(file["text"].encode())))["name"]
        setup = {"preset": name, "runners": [runner("cy")], "dice": {"draw": [2]}}
        assert (await other.send(do("start", setup=setup)))["view"]["chase"]["runners"][0]["place"] == "lane2"
        assert host.library(other.id).get(DECKS, "lanes") == theirs
        assert (await other.ask("preset-export", {"name": name}))["file"] == file


async def test_a_file_holds_no_party_token_picture_or_gear(api):
    token = {"image": "https://example.test/a.png", "ref": "Scene.a.Token.b", "hp": 9, "items": [item("idol")]}
    setup = route("ada", pursuers=pack("ghoul", 1, speed=60, **token)) | {"dice": {"draw": [1]}}
    file = json.loads((await api.ask("preset-export", {"name": "Alleys", "setup": setup}))["file"]["text"])
    expected = {"ruleset": "route", "options": setup["options"], "pursuers": pack("ghoul", 1, speed=60, hp=9)}
    assert file == {"format": 2, "name": "Alleys"} | expected
    await api.ask("preset-add", upload(file | {"pursuers": setup["pursuers"]}))
    assert (await api.ask("draft", {}))["presets"][-1] == {"name": "Alleys"} | expected


def test_a_hazard_table_of_the_referees_goes_inside_even_if_it_is_only_the_default(library):
    preset = {"name": "Hound", "ruleset": "paces", "options": {}, "pursuers": pack("hound", 1)}

    def exported(**options):
        return json.loads(chase_files.export(preset | {"options": options}, library)["text"])["options"]

    library.put(HAZARDS, PITS)
    assert (exported(hazards="pits"), exported(hazards="city")) == ({"hazards": PITS}, {"hazards": "city"})
    library.put(HAZARDS, PITS | {"name": "forest"})
    assert (exported(), exported(hazards=None)) == ({"hazards": PITS | {"name": "forest"}}, {"hazards": None})


@pytest.mark.parametrize("name", built_in(PRESETS))
def test_a_ready_made_chase_comes_back_as_it_went(library, name):
    preset = library.get(PRESETS, name)
    assert chase_files.read(chase_files.export(preset, library)["text"].encode(), library) == preset


def test_a_preset_of_the_first_release_exports(host):
    library = host.library(import_table(host, HERE / "0.1.0" / EXPORT))
    file = json.loads(chase_files.export(library.get(PRESETS, "Warden"), library)["text"])
    warden = {"id": "warden", "name": "Warden", "speed": 90}
    assert file == {"format": 2, "name": "Warden", "ruleset": "paces", "options": {}, "pursuers": [warden]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(library, encoding):
    content = TEXT.replace("\n", "\r\n").replace('"dc": 15', '"dc": 15.0').encode(encoding)
    assert chase_files.read(content, library) == STORED


BAD = {
    "There is nothing to read": b"",
    "line 3 column 3": TEXT.replace(",", "", 1).encode(),
    "This file is not valid JSON": b"[" * 100_000,
    "from a newer Pursuit: its format is 3": {"format": 3, "scenes": []},
    "format must be from 1 to 2, and is '1'": CHASE | {"format": "1"},
    "This is a hazard table": PITS | {"format": 1},
    "If it is a hazard table": b"name,dc\nPit,12\n",
    "it begins with '```json": f"```json\n{TEXT}\n```".encode(),
    "This is a Foundry RollTable": {"name": "Omens", "results": []},
    "This is a Foundry actor": {"name": "Zoe", "system": {}, "items": []},
    "This is a deck": DECK,
    "This is a script": {"setup": route(), "steps": []},
    "This is a whole table": (HERE / "0.1.0" / EXPORT).read_bytes(),
    "This is not a chase file": [CHASE],
    "Name holds a character that cannot be shown": CHASE | {"name": "\x1b]0;owned\x07"},
    "'\\x1b[2J' is not a known field": CHASE | {"\x1b[2J": 1},
    "runners is the players' side": CHASE | {"runners": [runner("ada")]},
    "ruleset must be one of": CHASE | {"ruleset": "stairs"},
    "Pier, On: DC must be a whole number": (CHASE | {"options": {"places": [place("pier", way(dc="hard"))]}}),
    "In the place 'Pier', the way 'On' leads off": CHASE | {"options": {"places": [place("pier", way(to="sea"))]}},
    "There is no deck named 'moon'": CHASE | {"options": {"deck": "moon"}},
    "past the limit of 800 kB": CHASE | {"pursuers": [{}] * 300_000},
    "The file is past the limit of 5 MB": b" " * 5_000_001,
}


@pytest.mark.parametrize("said", BAD)
async def test_a_bad_file_is_refused_with_the_place_and_the_cause(api, host, said):
    refusal = await api.ask("preset-add", upload(BAD[said]))
    assert said in refusal["message"]
    assert 400 <= refusal["status"] < 500
    assert host.library(api.id).own_names(PRESETS) == []


async def test_a_printed_chase_is_held_for_the_editor_or_else_kept_unseen(api, host):
    file = upload(b"Not for long.\nGate (1st) DC 15 Athletics to climb")
    assert await api.ask("printed-read", upload(CHASE)) == {"id": None}
    earlier, reading = await api.ask("printed-read", file), await api.ask("printed-read", file)
    (chase,) = (await api.ask("printed-open", reading))["chases"]
    assert (chase["left_out"], host.library(api.id).own_names(PRESETS)) == (["Not for long."], [])
    assert "Paste it again" in (await api.ask("printed-open", earlier))["message"]
    async with Api(api.client, api.host_key) as other:
        assert (await other.ask("printed-open", reading))["code"] == "not_found"
    assert await api.ask("printed-chosen", reading) == {"name": None}
    await api.ask("printed-chosen", reading | {"name": "Mine"})
    assert [(await api.ask("printed-chosen", each))["name"] for each in (reading, earlier)] == ["Mine", None]
    assert (await api.ask("preset-add", file))["message"] == "Saved the preset chase.\nLeft out: Not for long."
    assert host.library(api.id).get(PRESETS, "chase") == chase["preset"]


def test_a_list_is_read_no_further_than_its_first_fault():
    # Gathering every fault of a large file took twelve seconds.
    with pytest.raises(ValidationError) as faults:
        PresetSchema().load(STORED | {"pursuers": [runner("ada"), {}, {}]})
    assert list(faults.value.messages["pursuers"]) == [1]


async def test_offered_chases_are_checked_and_listed_but_not_stored(api, host):
    magpie = built_in(PRESETS)["the magpie"]
    offered = [CHASE, CHASE, magpie, CHASE | {"name": "The Magpie"}, CHASE | {"name": "Bad", "pursuers": []}, 7]
    plain = await api.ask("draft", {})
    draft = await api.ask("draft", {"offered": list(map(json.dumps, offered))})
    assert draft["presets"] == [*plain["presets"], STORED, STORED | {"name": "The Magpie (2)"}]
    assert [note.split(". ")[0] for note in draft["notes"]] == [
        "The chase 'Bad' from another module is left out",
        "A chase from another module is left out",
    ]
    assert host.library(api.id).own_names(PRESETS) == []


def holders(value):
    """Every object or list in some JSON, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from holders(value[key])


def outcome(content, library):
    try:
        return chase_files.read(content, library), ""
    except Refusal as refusal:
        return None, refusal.message


SEEDS = [CHASE, built_in(PRESETS)["the magpie"], {**STORED, "ruleset": "paces", "options": {"hazards": PITS}}]
WORDS = st.sampled_from(
    ["", "yard", "pursuer", "hunt", "slots", "name", "safe", "to", "apart", "\ud800", "\x1b", "9d0"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=3,
)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_a_damaged_file_is_refused_in_printable_words_or_else_plays(data):
    chase = deepcopy(data.draw(st.sampled_from(SEEDS)))
    for _ in range(data.draw(st.integers(1, 2))):
        slots = list(holders(chase))
        holder, key = slots[data.draw(st.integers(0, len(slots) - 1))]
        change = data.draw(st.sampled_from(["set", "delete", "add"]))
        if change == "delete":
            del holder[key]
        else:
            holder[data.draw(WORDS) if change == "add" and isinstance(holder, dict) else key] = data.draw(VALUES)
    with closing(in_memory()) as db:
        library = Library(db, "")
        preset, said = outcome(encoded(chase), library)
        assert said.isprintable()
        if preset:
            assert chase_files.read(chase_files.export(preset, library)["text"].encode(), library) == preset
            players = {"runners": [runner("ada")], "pursuers": [runner("ada")]}
            setup = players | {name: value for name, value in preset.items() if name not in ("name", "pitch")}
            assert play_script({"setup": setup, "steps": [do("advance")]}).results[1][0] is None
