"""The built-in decks, hazard tables and chases at a table that does not speak English."""

import json
from base64 import b64encode

import pytest

from pursuit.kit.places import as_built_in, built_in_decks
from pursuit.language import Language, in_language, tr_as
from pursuit.language.story import STORY, reworded, story_in
from pursuit.library.shelf import DECKS, HAZARDS, PRESETS, built_in
from pursuit.storage.journal import Journal
from pursuit.tables.table import Table
from tests.places import DECK, route, take
from tests.scripts import do, runner, setup
from tests.service.api import Api

CRYPT = "The Crypt of Saint Orm"
PARTY = [runner("ada"), runner("ben")]


def told(code, text):
    with in_language(Language(code)):
        words = tr_as(STORY, text)
    assert code == "en" or words != text
    return words


async def speak(api, code):
    await api.ask("settings", {"language": code})


def record_at(api, host):
    return host.load(api.id).now.state.record


def restarted(api, host):
    return Table(Journal(host.db, api.id), host.library(api.id)).now.state.record


def wordless(thing):
    return reworded(thing, lambda _: "")


async def test_the_start_form_shows_translated_names_for_the_same_ids(api):
    await speak(api, "de")
    draft = await api.ask("draft", {})
    poster = next(one for one in draft["gallery"] if one["name"] == told("de", CRYPT))
    assert (poster["own"], poster["pitch"]) == (False, told("de", built_in(PRESETS)[CRYPT.lower()]["pitch"]))
    where = next(box for box in draft["rulesets"][0]["options"] if box["path"] == ["deck"])
    labels = {each["value"]: each["label"].lower() for each in where["choices"]}
    assert labels["city"] == told("de", "city").lower()
    assert labels["city (hazard table)"].startswith(f"{labels['city']} (")


@pytest.mark.parametrize("named_in", ["en", "de", "fr"])
async def test_a_built_in_name_works_in_any_language(api, host, named_in):
    await speak(api, "de")
    named = {"preset": told(named_in, CRYPT), "runners": PARTY, "options": {"deck": told(named_in, "city")}}
    await api.send(do("start", setup=named))
    rules = record_at(api, host).rules
    assert rules.places[0].name == told("de", built_in(PRESETS)[CRYPT.lower()]["options"]["places"][0]["name"])
    assert rules.deck.places[0].name == told("de", "The Fish Market")
    assert as_built_in(rules.deck) is built_in_decks()["city"]


@pytest.mark.parametrize("named_in", ["en", "de"])
def test_a_tables_own_deck_hides_the_built_in_one_and_is_not_translated(host, named_in):
    library, name = host.library(host.home_table()), told(named_in, "city")
    own = built_in(DECKS)["forest"] | {"name": name}
    library.put(DECKS, own)
    with in_language(Language("de")):
        assert library.get(DECKS, "city") == library.get(DECKS, told("de", "city")) == own
        assert (len(library.labels(DECKS)), library.labels(DECKS)[name]) == (len(built_in(DECKS)), name)


def test_a_name_from_another_language_is_free(host):
    library, name = host.library(host.home_table()), told("fr", "city")
    library.add(DECKS, DECK | {"name": name}, "refuse")
    assert library.get(DECKS, "city") == built_in(DECKS)["city"] != library.get(DECKS, name)


async def test_a_chase_file_goes_from_a_german_table_to_an_english_one(api, host):
    await speak(api, "de")
    exported = {"name": "Flucht", "setup": route(places=[], deck=told("de", "city"))}
    files = [(await api.ask("preset-export", body))["file"] for body in ({"name": CRYPT}, exported)]
    assert json.loads(files[0]["text"])["name"] == told("de", CRYPT)
    async with Api(api.client, api.host_key) as english:
        for file in files:
            upload = {"name": file["name"], "base64": b64encode(file["text"].encode()).decode()}
            assert (await english.ask("preset-add", {"file": upload}))["name"] == json.loads(file["text"])["name"]
        await english.send(do("start", setup={"preset": "Flucht", "runners": PARTY}))
        assert record_at(english, host).rules.deck == built_in_decks()["city"]


async def test_the_next_start_form_follows_a_chase_into_another_language(api):
    played = route() | {"origin": {"name": CRYPT, "revision": "1"}}
    await api.send(do("start", setup=played))
    await speak(api, "fr")
    assert (await api.ask("draft", {}))["setup"]["origin"]["name"] == told("fr", CRYPT)


async def test_a_sample_chase_is_kept_by_language(api):
    async def sample(query):
        return await (await api.client.get(f"/samples/slots{query}")).text()

    assert [told("de", "The Warden") in await sample(query) for query in ("?language=de", "")] == [True, False]
    assert '"metres":true' in await sample("?language=de&metres=true")
    assert (await api.client.get("/samples/slots?language=xx")).status == 400


async def test_a_running_chase_changes_its_words_and_nothing_else(api, host):
    await speak(api, "de")
    await api.send(do("start", setup={"preset": CRYPT, "runners": PARTY}))
    german, way = record_at(api, host), record_at(api, host).rules.places[0].ways[0]
    rolled = await api.send(take("ada", way.id, 19))
    before, story = record_at(api, host), host.load(api.id).story()

    await speak(api, "fr")
    french = record_at(api, host)
    english = built_in(PRESETS)[CRYPT.lower()]
    assert (wordless(french.rules), wordless(french.chase)) == (wordless(before.rules), wordless(before.chase))
    assert french.chase.pursuers[0].name == told("fr", english["pursuers"][0]["name"])
    assert host.load(api.id).story() == story
    buttons = [each["label"] for row in (await api.ask())["view"]["cards"][-1]["rows"] for each in row["buttons"]]
    assert told("fr", english["options"]["places"][0]["ways"][0]["name"]) in buttons

    for command in (take("ben", way.id, 19), do("undo"), do("amend", dice={"run:ada": 20}, step=rolled["seq"])):
        assert "seq" in await api.send(command)
        for record in (record_at(api, host), restarted(api, host)):
            assert (record.rules, record.chase.pursuers[0].name) == (french.rules, french.chase.pursuers[0].name)
    await speak(api, "de")
    assert record_at(api, host).rules == german.rules


async def test_a_whole_pack_and_the_rounds_title_change_too(api, host):
    await speak(api, "de")
    ghoul = built_in(PRESETS)[CRYPT.lower()]["pursuers"][0] | {"name": told("de", "Ghoul")}
    pack = [ghoul | {"id": ghoul["id"] + copy} for copy in ("", "#2", "#3", "#4")]
    began = await api.send(do("start", setup={"preset": CRYPT, "runners": PARTY, "pursuers": pack}))
    await speak(api, "fr")
    card = (await api.ask())["view"]["cards"][-1]
    assert [foe["name"] for foe in card["pursuers"]] == [told("fr", "Ghoul")] * 4
    assert card["title"] != began["view"]["cards"][-1]["title"]


async def test_a_corrected_start_is_in_the_new_language(api, host):
    started = await api.send(do("start", setup=route(places=[], deck="city") | {"dice": {"draw": [2]}}))
    await speak(api, "fr")
    assert "seq" in await api.send(do("amend", dice={"draw": 1}, step=started["seq"]))
    assert told("fr", "The Fish Market") in json.dumps((await api.ask())["view"]["cards"], ensure_ascii=False)
    assert restarted(api, host).rules.deck.places[0].name == told("fr", "The Fish Market")


async def test_hazards_that_were_drawn_change_language_too(api, host):
    await api.send(do("start", setup=setup(ruleset="gauntlet", hazards="city")))
    for code in ("fr", "de", "en"):
        await speak(api, code)
        await api.send(do("advance"))
        with in_language(Language(code)):
            expected = set(story_in(built_in(HAZARDS)["city"]))
        record = restarted(api, host)
        assert set() < set(story_in(record.chase.obstacles)) <= expected == set(story_in(record.rules.hazards))


async def test_what_a_referee_wrote_stays_as_it_is(api, host):
    city = built_in(DECKS)["city"]
    edited = city | {"places": [city["places"][0] | {"text": "My own words."}, *city["places"][1:]]}
    await api.send(do("start", setup=route(deck=edited) | {"pursuers": [{"id": "token", "name": "Ghoul"}]}))
    before = record_at(api, host)
    await speak(api, "de")
    assert (record_at(api, host).rules, record_at(api, host).chase) == (before.rules, before.chase)
