import pytest

from tests.scripts import do, runner
from tests.sheets.actors import OSE


def token(name, **facts):
    return {"id": name.lower(), "ref": f"Scene.s.Token.{name}", "name": name, **facts}


ADA = token("Ada", player_owned=True)


@pytest.mark.parametrize(
    ("tokens", "runners", "pursuers"),
    [
        ([ADA, token("Mule"), token("Wolf", targeted=True)], ["Ada", "Mule"], ["Wolf"]),
        ([ADA, token("Mule"), token("Wolf", hostile=True)], ["Ada", "Mule"], ["Wolf"]),
        ([ADA, token("Wolf")], ["Ada"], ["Wolf"]),
        ([token("Thief", hostile=True), token("Guard", targeted=True)], ["Thief"], ["Guard"]),
        ([ADA | {"targeted": True}], ["Ada"], ["Something"]),
        ([token("Mule")], ["Mule"], ["Something"]),
        ([token("Wolf", hostile=True)], ["Ben"], ["Wolf"]),
        ([token("Strahd", hidden=True)], ["Ben"], ["Something"]),
        ([ADA, token("Wolf", targeted=True), token("Strahd", hidden=True)], ["Ada"], ["Wolf", "Something"]),
        ([], ["Ben"], ["Something"]),
        ([ADA, ADA | {"ref": "Scene.s.Token.copy"}, token("")], ["Ada", "Ada"], ["Nameless"]),
    ],
)
async def test_sides_are_guessed_and_the_guess_can_be_started(api, tokens, runners, pursuers):
    tokens = [each | {"id": each["id"] or "blank"} for each in tokens]
    setup = (await api.ask("draft", {"tokens": tokens, "party": [token("Ben", player_owned=True)]}))["setup"]
    assert [[each["name"] for each in setup[side]] for side in ("runners", "pursuers")] == [runners, pursuers]
    assert (await api.send({"action": "start", "setup": setup}))["seq"] == 1


async def test_a_hidden_pursuer_is_neither_named_nor_pictured(api):
    # A whole address, since a path inside Foundry is dropped whether or not its token is hidden.
    strahd = token("Strahd", id="count", ref="Scene.s.Token.t", image="https://art.example/strahd.png")
    (seen,) = (await api.ask("draft", {"tokens": [ADA, strahd]}))["setup"]["pursuers"]
    assert (seen["name"], seen["image"]) == ("Strahd", strahd["image"])

    draft = await api.ask("draft", {"tokens": [ADA, strahd | {"hidden": True}]})
    assert draft["setup"]["pursuers"] == [{"id": "t", "name": "Something", "image": None, "ref": "Scene.s.Token.t"}]
    assert "Strahd" in draft["notes"][0]


async def test_saving_over_a_party_keeps_the_last_version(api):
    for name in ("Ada", "Ben", "Ben"):
        await api.ask("party-save", {"name": "Friday", "setup": {"runners": [{"id": name, "name": name}]}})
    parties = {each["name"]: each["runners"][0]["name"] for each in (await api.ask("draft", {}))["parties"]}
    assert (parties["Friday"], parties["Friday (before)"]) == ("Ben", "Ada")
    assert (await api.ask("party-save", {"setup": {}}))["message"] == "The name is missing."


async def test_a_copy_of_the_world_owes_nothing_for_this_ones_chase(api):
    async def owed(world):
        sheets = [{"ref": "Actor.ada", "sheet": OSE.sent()[1]}]
        return (await api.ask("sheets", {"world": {"id": world, "system": "ose"}, "sheets": sheets}))["owed"]

    await api.start(runner("ada", ref="Actor.ada"))
    await api.send(do("sprint", "ada", 1))
    assert [await owed(world) for world in ("crypt", "crypt-copy", "crypt")] == [
        ["Ada takes 1 damage."],
        [],
        ["Ada takes 1 damage."],
    ]
