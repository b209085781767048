"""The stand-in's server: serves the client and the module, and carries writes and socket messages between tabs."""

import asyncio
import json
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from aiohttp import WSMsgType, web
from aiohttp.test_utils import TestServer

from tests.standin.world import KINDS, Document, World, new_id
from tests.standin.writes import RefusedError, Writer

CLIENT = Path(__file__).parent / "client"
ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10" fill="#bbb"><path d="M0 0h10v10H0z" fill="#444"/>'
    '<circle cx="5" cy="4" r="2"/><circle cx="5" cy="10" r="3.5"/></svg>'
)


@dataclass
class Login:
    """One tab's standing with the server. It outlasts a reload."""

    user: Document
    url: str
    frames: list[str] = field(default_factory=list)
    requests: list[dict[str, Any]] = field(default_factory=list)


@dataclass
class _Connection:
    login: Login
    socket: web.WebSocketResponse
    # A queue keeps frames in order, and lets the world's builders announce changes without being async.
    outbox: asyncio.Queue[str] = field(default_factory=asyncio.Queue)

    def send(self, frame: dict[str, Any]) -> None:
        text = json.dumps(frame, ensure_ascii=False)
        self.login.frames.append(text)
        self.outbox.put_nowait(text)

    async def deliver(self) -> None:
        try:
            while True:
                await self.socket.send_str(await self.outbox.get())
        except ConnectionError:
            return


class Foundry(World):
    """A world with one active module, served on a free loopback port while the context is open."""

    def __init__(
        self, generation: int, module: Path, world_id: str = "test-world", tls: ssl.SSLContext | None = None
    ) -> None:
        super().__init__()
        self.generation = generation
        self.world_id = world_id
        self.system_settings, self.dice_so_nice = {}, False
        self.sidebar_expanded = True
        """Whether users open the sidebar before the game is ready. Foundry starts with it collapsed."""
        self.stall_after: int | None = None
        """Writes to actors and items past this many go unanswered, as if the tab had closed."""
        self._other_worlds: dict[str, dict[str, dict[str, Document]]] = {}
        self._tls = tls
        self.manifest = json.loads((module / "module.json").read_text(encoding="utf-8"))
        self._logins: dict[str, Login] = {}
        self._connections: list[_Connection] = []
        app = web.Application()
        app.router.add_get("/game", self._page)
        app.router.add_get("/boot", self._boot)
        app.router.add_get("/socket", self._socket)
        app.router.add_get("/icons/{path:.+}", self._icon)
        app.router.add_static("/client", CLIENT)
        app.router.add_static(f"/modules/{self.manifest['id']}", module)
        self._server = TestServer(app, host="127.0.0.1")

    async def __aenter__(self) -> Self:
        await self._server.start_server(access_log=None, ssl=self._tls)
        return self

    async def __aexit__(self, *_: object) -> None:
        for connection in list(self._connections):
            await connection.socket.close()
        await self._server.close()

    @property
    def origin(self) -> str:
        return f"{'https' if self._tls else 'http'}://127.0.0.1:{self._server.port}"

    def launch(self, world_id: str) -> None:
        """Serve another world, empty if it is new, at the same origin. Close the running one's tabs first."""
        self._other_worlds[self.world_id] = self.store
        self.world_id, self.store = world_id, self._other_worlds.pop(world_id, World().store)

    def log_in(self, user: Document, *, canvas: bool = True, language: str = "en") -> Login:
        key = new_id()
        self._logins[key] = Login(
            user, f"{self.origin}/game?login={key}&language={language}{'' if canvas else '&noCanvas'}"
        )
        return self._logins[key]

    def frames(self, user: Document) -> list[str]:
        """The JSON text of everything sent to this user's tabs: all that their console could reveal."""
        return [frame for login in self._logins.values() if login.user is user for frame in login.frames]

    def broadcast(self, frame: dict[str, Any]) -> None:
        for connection in self._connections:
            connection.send(frame)

    async def _page(self, _: web.Request) -> web.FileResponse:
        return web.FileResponse(CLIENT / "index.html")

    async def _boot(self, _: web.Request) -> web.Response:
        world = {"system": self.system, "systemSettings": self.system_settings, "diceSoNice": self.dice_so_nice}
        world["sidebarExpanded"] = self.sidebar_expanded
        return web.json_response(
            {"generation": self.generation, "worldId": self.world_id, "manifest": self.manifest} | world
        )

    async def _icon(self, _: web.Request) -> web.Response:
        return web.Response(text=ICON, content_type="image/svg+xml")

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        connection = _Connection(self._logins[request.query["login"]], web.WebSocketResponse())
        await connection.socket.prepare(request)
        user_id = connection.login.user["_id"]
        # Foundry sends every document to every user. Ownership and whispers only affect what is displayed.
        documents = {kind: self.documents(kind) for kind in KINDS}
        active = [user_id, *self._active()]
        connection.send({"event": "world", "userId": user_id, "active": active, "documents": documents})
        self._announce(user_id, active=True)
        self._connections.append(connection)
        delivery = asyncio.create_task(connection.deliver())
        try:
            async for message in connection.socket:
                if message.type is WSMsgType.TEXT:
                    self._receive(connection, message.json())
        finally:
            delivery.cancel()
            self._connections.remove(connection)
            self._announce(user_id, active=False)
        return connection.socket

    def _active(self) -> set[str]:
        return {connection.login.user["_id"] for connection in self._connections}

    def _announce(self, user_id: str, *, active: bool) -> None:
        """Only a user's first tab joins, and only their last one leaves."""
        if user_id not in self._active():
            self.broadcast({"event": "presence", "userId": user_id, "active": active})

    def _receive(self, connection: _Connection, frame: dict[str, Any]) -> None:
        action, arguments = frame["action"], frame["arguments"]
        if action == "emit":
            self._relay(connection, **arguments)
            return
        connection.login.requests.append({"action": action, **arguments})
        if self.stall_after is not None and arguments["kind"] in ("Actor", "Item"):
            self.stall_after -= 1
            if self.stall_after < 0:
                return
        writer = Writer(self, connection.login.user, {"core", "world", self.manifest["id"]})
        try:
            outcome = {"result": getattr(writer, action)(**arguments)}
        except (RefusedError, TypeError, AttributeError) as error:  # The last two: a field of the wrong type.
            outcome = {"error": str(error)}
        connection.send({"event": "reply", "ticket": frame["ticket"], **outcome})

    def _relay(self, sender: _Connection, channel: str, data: Any = None) -> None:
        if not self.manifest.get("socket"):
            return
        frame = {"event": "socket", "channel": channel, "data": data, "senderId": sender.login.user["_id"]}
        for connection in self._connections:
            if connection is not sender:
                connection.send(frame)
