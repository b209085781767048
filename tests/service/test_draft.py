import pytest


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
    hidden = token("Strahd", id="count", ref="Scene.s.Token.t", hidden=True, image="strahd.png")
    draft = await api.ask("draft", {"tokens": [ADA, hidden]})
    assert draft["setup"]["pursuers"] == [{"id": "t", "name": "Something", "image": None, "ref": "Scene.s.Token.t"}]
    assert "Strahd" in draft["notes"][0]
