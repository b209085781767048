"""How an operation is declared."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from inspect import isawaitable, iscoroutinefunction
from typing import get_type_hints

from marshmallow import Schema

from pursuit.engine.errors import Code, Refusal
from pursuit.kit.fields import MAX_FILE_BYTES, MAX_MESSAGE_BYTES, load
from pursuit.language import tr
from pursuit.protocol import Json
from pursuit.protocol.requests import EmptySchema
from pursuit.service.service import Service
from pursuit.tables.keys import Key, Role

Reply = Mapping[str, object]
Handler = Callable[[Service, Key, Json], Reply | Awaitable[Reply]]
"""A plain function runs in a thread, with its table to itself.

An async one runs on the event loop while its table plays on, and awaits `Service.offload` or `Service.with_table`.
"""


@dataclass(frozen=True)
class Operation:
    method: str
    name: str
    body: type[Schema]
    handler: Handler
    on_loop: bool
    """For a quick handler that touches sockets, and never the table."""

    @property
    def reply(self) -> type:
        """The type that the handler returns."""
        reply: type = get_type_hints(self.handler)["return"]
        return reply

    @cached_property
    def max_bytes(self) -> int:
        """Over REST, an operation that takes a file or character sheets has room for the largest file, in base64."""
        bulky = not {"file", "world"}.isdisjoint(self.body().fields)
        return MAX_MESSAGE_BYTES + bulky * MAX_FILE_BYTES * 4 // 3

    @property
    def is_async(self) -> bool:
        return iscoroutinefunction(self.handler)

    def admit(self, service: Service, key: Key) -> None:
        """Raise `Refusal` unless this key may call the operation now."""
        if key.role is not Role.REFEREE:
            raise Refusal(Code.FORBIDDEN, tr("That takes the referee's key."))
        service.host.admit_read(key)

    async def call(self, service: Service, key: Key, body: object) -> Reply:
        """Validate the body and run the handler, for a key that `admit` has passed."""

        def handle() -> Reply | Awaitable[Reply]:
            return self.handler(service, key, load(self.body(), body, "request"))

        if self.on_loop:
            service.host.keyring.find(key.table_id, key.secret)
        reply = handle() if self.on_loop else await service.with_table(key, lambda _: handle())
        return await reply if isawaitable(reply) else reply


def operation(route: str, body: type[Schema] = EmptySchema, *, on_loop: bool = False) -> Callable[[Handler], Operation]:
    """Declare a handler. `route` is a method and a name. The handler's docstring and return type are published."""
    method, name = route.split()
    return lambda handler: Operation(method, name, body, handler, on_loop)
