import time

from tests.service.api import Api, bearer


async def pair(api, code):
    socket = await api.dial("/api/v1/pair")
    await socket.send(type="pair", code=code)
    return await socket.next()


async def test_a_key_opens_one_table(api):
    async with Api(api.client, api.host_key) as other:
        for key in (other.referee, api.host_key, "guess"):
            assert (await api.ask(key=key))["status"] == 401
            socket = await api.join(key)
            assert (socket.first["error"]["code"], await socket.close_code()) == ("bad_key", 4401)


async def test_deleting_a_table_closes_its_sockets_and_leaves_nothing_of_it(api, host):
    await api.start()
    await api.ask("party-save", {"name": "Fridays", "setup": {"runners": [{"id": "ada", "name": "Ada"}]}})
    socket, headers = await api.join(), bearer(api.host_key)
    assert (await api.client.delete(api.path, headers=headers)).status == 200
    assert await socket.close_code() == 4401
    assert await (await api.client.get("/api/v1/tables", headers=headers)).json() == {"tables": []}
    left = [line.split()[2] for line in host.db.connection.iterdump() if api.id in line]
    assert left == ['"deleted"', '"spare_deleted"']
    stored = b"".join(file.read_bytes() for file in host.db.file.parent.iterdir())
    assert (b"Fridays" in stored, api.referee.encode() in stored) == (False, False)


async def test_revoking_a_key_closes_its_sockets_and_no_others(api):
    seat = await api.ask("seats", {"who": ["ada"]})
    player, overlay = await api.join(seat["key"]), await api.join(api.overlay)
    left = await api.ask("revoke", {"id": seat["id"]})
    assert [key["role"] for key in left["keys"]] == ["referee", "overlay"]
    assert await player.close_code() == 4401
    assert (await api.ask(key=seat["key"]))["status"] == 401
    await api.start()
    assert (await overlay.next())["seq"] == 1


async def test_the_overlay_link_lasts_until_it_is_revoked(api):
    assert (await api.ask("overlay-link", {}))["path"] == f"/overlay/{api.id}#{api.overlay}"
    await api.ask("revoke", {"id": (await api.ask("keys"))["keys"][1]["id"]})
    fresh = (await api.ask("overlay-link", {}))["path"].partition("#")[2]
    assert fresh != api.overlay
    assert "desk" not in (await api.ask(key=fresh))["view"]


async def test_a_pairing_code_works_once_however_it_is_typed(api):
    code = (await api.ask("pairing-code", {}))["code"]
    paired = await pair(api, f" {code.lower().replace('-', ' ')} ")
    assert (paired["table"], paired["name"]) == (api.id, "Friday")
    assert "desk" in (await api.ask(key=paired["key"]))["view"]
    assert (await pair(api, code))["error"]["code"] == "bad_code"


async def test_a_pairing_code_expires_and_is_replaced_by_the_next(api, monkeypatch):
    old, new = [(await api.ask("pairing-code", {}))["code"] for _ in range(2)]
    assert (await pair(api, old))["error"]["code"] == "bad_code"
    later = time.time() + 15 * 60 + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert (await pair(api, new))["error"]["code"] == "bad_code"


async def test_guessing_is_stopped_even_with_rate_limits_lifted(api, monkeypatch):
    monkeypatch.setattr("pursuit.tables.throttle.monotonic", lambda: 1000.0)
    code = (await api.ask("pairing-code", {}))["code"]
    assert {(await pair(api, f"AAAA-AAA{n}"))["error"]["code"] for n in range(10)} == {"bad_code"}
    assert (await pair(api, code))["error"]["code"] == "too_fast"
