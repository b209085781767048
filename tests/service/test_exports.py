"""Adding someone from an actor's export."""

from base64 import b64encode

from tests.scripts import do, runner
from tests.sheets.actors import MAPPED, OSE


def upload(data, **body):
    return {"file": {"name": "actor.json", "base64": b64encode(data).decode()}} | body


async def test_one_export_added_three_times_makes_three_creatures(api):
    pack = []
    for _ in range(3):
        body = upload(OSE.export(_id="abc"), side="pursuers", taken=[one["id"] for one in pack])
        pack.append((await api.ask("sheet-read", body))["participant"])
    assert [(one["id"], one["name"]) for one in pack] == [("abc", "Zoë"), ("abc-2", "Zoë 2"), ("abc-3", "Zoë 3")]
    started = await api.send(do("start", setup={"ruleset": "slots", "runners": pack, "pursuers": [runner("wolf")]}))
    assert len(started["view"]["chase"]["runners"]) == 3


async def test_an_export_of_an_unknown_system_is_read_once_it_has_a_mapping(api):
    body = upload(MAPPED.but({"grit": 55, "pace": 8}).export(_stats={"systemId": "homebrew"}))
    assert "no mapping" in (await api.ask("sheet-read", body))["message"]
    paths = {"constitution": "system.grit", "speed": "system.pace", "human": 8, "scale": "percent", "wisdom": None}
    await api.ask("mapping-save", {"system": "homebrew", "paths": paths})
    participant = (await api.ask("sheet-read", body))["participant"]
    assert (participant["constitution"], participant["speed"]) == (11, 120)
