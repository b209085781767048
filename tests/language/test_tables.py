"""Each table has its own language, which it can change at any time."""

import asyncio
import re

import pytest

from pursuit.language import Language, in_language
from pursuit.odds.link import WorkerLink
from pursuit.registry import RULESETS
from pursuit.tables.host import Host
from tests.language import pseudo
from tests.scripts import do, setup
from tests.service.api import Api
from tests.service.screens import words_in

pytestmark = pytest.mark.usefixtures("pseudo_language")
PARTY = setup("ada", "ben")


def is_pseudo(text):
    return bool(re.search("[áéíóú]", text))


async def test_a_new_table_takes_its_referees_language_once(api):
    await api.join(await api.seat("ada"), language="fr")
    await api.join(language="en-US")
    assert (await api.ask())["view"]["language"] == "en"
    assert (await api.join(language="de-CH")).first["view"]["language"] == "de"
    assert (await api.join(language="es")).first["view"]["language"] == "de"
    assert (await api.ask("settings", {}))["settings"]["metres"]


@pytest.mark.parametrize(
    "before", [("settings", {"language": "en"}), ("commands", {"id": "1"} | do("start", setup=PARTY))]
)
async def test_one_that_has_chosen_or_played_keeps_its_own(api, before):
    await api.ask(*before)
    assert (await api.join(language="de")).first["view"]["language"] == "en"


async def test_another_setting_is_kept_and_does_not_choose_english(api):
    await api.ask("settings", {"metres": False})
    view = (await api.join(language="de")).first["view"]
    assert (view["language"], view["overlay"]["metres"]) == ("de", False)


async def test_an_unknown_language_is_refused_with_those_that_there_are(api):
    assert "en, de, es, fr" in (await api.ask("settings", {"language": "tlh"}))["message"]


async def test_a_request_with_no_table_is_answered_in_the_browsers_language_and_any_other_in_the_tables(api):
    german = {"Accept-Language": "nl, de-DE;q=0.9, en;q=0.8"}
    assert is_pseudo(await (await api.client.get("/nowhere", headers=german)).text())
    assert not is_pseudo(await (await api.client.get("/nowhere")).text())
    headers = german | {"Authorization": f"Bearer {api.referee}"}
    assert not is_pseudo(await (await api.client.post(f"{api.path}/recap", json={}, headers=headers)).text())


async def evening(api):
    """A text from each road that words can take: the event loop, a table's thread, a side thread and the odds."""
    socket, texts = await api.join(), []
    for _ in range(3):
        texts += [(await api.ask("forecast", {"setup": PARTY}))["lines"][0]]
        texts += [(await api.send(do("start", setup=PARTY)))["view"]["cards"][-1]["waiting"]]
        texts += [(await api.send(do("sprint", "ada", 10)))["events"][-1].get("text") or texts[-1]]
        texts += [(await api.send(do("run", "ada")))["message"], (await api.send(do("undo")))["events"][0]["text"]]
        texts += [(await api.ask("hazards-add", {"file": {"name": "empty.csv", "base64": ""}}))["message"]]
        await socket.send(type="call", id="1", operation="panel", body={"name": "table"})
        texts += [(await socket.next("result"))["result"]["title"]]
        await socket.send(type="command", id="1", action="run", who="nobody")
        texts += [(await socket.next("refused"))["error"]["message"]]
        await api.send(do("end"))
        texts += [(await api.ask("recap", {}))["title"]]
    return texts


async def test_two_tables_never_mix(api):
    async with Api(api.client, api.host_key) as other:
        await other.ask("settings", {"language": pseudo.CODE})
        english, foreign = await asyncio.gather(evening(api), evening(other))
    assert [text for text in english if is_pseudo(text)] == []
    assert [text for text in foreign if not is_pseudo(text)] == []


async def test_the_odds_worker_is_told_each_jobs_language(tmp_path, monkeypatch):
    spy = "import pursuit.language, pursuit.odds.worker as w; w.forecast = pursuit.language.current; w.main()"
    monkeypatch.setattr("pursuit.odds.link.WORKER_ARGUMENTS", ["-c", spy])
    worker, wanted = WorkerLink(), [Language("fr", metres=True), Language(), Language("es")]

    async def ask(language):
        with in_language(language):
            return await worker.ask("forecast")

    heard = await asyncio.gather(*map(ask, wanted))
    worker.close()
    assert heard == wanted


def facts(data, key=""):
    """All of a view but its words."""
    if isinstance(data, dict):
        return {name: facts(value, name) for name, value in data.items() if name not in ("language", "metres")}
    if isinstance(data, list):
        return [facts(each, key) for each in data]
    return bool(data) if isinstance(data, str) and (list(words_in({key: data})) or key in ("name", "map")) else data


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_change_in_mid_chase_changes_only_the_words_to_come(api, host, ruleset):
    sample = RULESETS[ruleset].sample
    await api.send(do("start", setup=sample["setup"]))
    await api.send(sample["steps"][0])
    player = await api.join(await api.seat("mara"), since=0)
    before = (await api.ask())["view"]

    await api.ask("settings", {"language": pseudo.CODE, "metres": True})
    update, after = await player.next("update"), (await api.ask())["view"]
    assert (update["events"], update["seq"]) == ([], player.first["seq"])
    assert facts(update["view"]) == facts(player.first["view"])
    assert facts(after) == facts(before)
    assert [card["story"] for card in after["cards"]] == [card["story"] for card in before["cards"]]
    assert is_pseudo(after["cards"][-1]["subtitle"] + after["cards"][-1]["waiting"])

    told = [event["text"] for event in (await api.send(sample["steps"][1]))["events"] if "text" in event]
    assert all(map(is_pseudo, told))
    restarted = Host(host.db).load(api.id)
    assert restarted.now.language == Language(pseudo.CODE, metres=True)
    assert [each for each in restarted.events_since(0, 2) if not each.get("secret")][-1]["type"] == player.first[
        "events"
    ][-1]["type"]
