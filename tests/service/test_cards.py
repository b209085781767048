"""The operation that gives Foundry every card of a chase."""

from tests.scripts import do


async def test_every_card_is_public_and_matches_the_view(api):
    await api.start("ada", "ben")
    assert "Stealth" in str((await api.send(do("hide", "ada")))["events"])
    for action in ("stay", "stay"):
        await api.send(do("set", "ben", changes={"gap": 6}))
        await api.send(do(action, "ben"))
        await api.send(do("stay", "ada"))
    view = (await api.ask())["view"]
    cards = (await api.ask("cards", {"world": "home"}))["cards"]
    assert [card["order"][1] for card in cards] == [1, 2, 3]
    assert cards[1:] == view["cards"]
    assert "Ada dives for cover" in str(cards[0])
    assert "Stealth" not in str(cards[0])


async def test_it_tells_undone_chases_from_unknown_ones_and_keeps_a_chase_to_one_world(api):
    first = (await api.start("ada"))["view"]["chase"]["id"]
    await api.send(do("end"))
    second = (await api.start("ada"))["view"]["chase"]["id"]
    asked = {"world": "home", "chases": ["unknown", first, second]}
    reply = await api.ask("cards", asked)
    assert [(card["chase"], card["live"]) for card in reply["cards"]] == [(first, False), (second, True)]
    assert (reply["undone"], reply["elsewhere"]) == ([], False)
    assert (await api.ask("cards", {"world": "copy"}))["elsewhere"]
    await api.send(do("undo"))
    assert (await api.ask("cards", asked))["undone"] == [second]


async def test_the_referee_is_told_whose_tokens_have_come_to_blows(api):
    runners = [{"id": who, "name": who.title(), "ref": f"Token.{who}"} for who in ("ada", "ben")]
    pursuers = [{"id": "ogre", "name": "Ogre", "ref": "Token.ogre"}, {"id": "rat", "name": "Rat"}]
    await api.send(do("start", setup={"ruleset": "slots", "runners": runners, "pursuers": pursuers}))
    cornered = await api.send(do("flee", "ada", dice={"run:ada": [1]}))
    assert "fight" not in cornered["view"]["desk"]
    fight = (await api.send(do("fight", "ada")))["view"]["desk"]["fight"]
    assert (fight["names"], [one["ref"] for one in fight["who"]]) == ("Ada and Ogre", ["Token.ada", "Token.ogre"])
