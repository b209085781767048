"""How an operation is declared."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from marshmallow import Schema

from pursuit.protocol import Json
from pursuit.protocol.fields import MOST_FILE_BYTES, MOST_MESSAGE_BYTES, load
from pursuit.protocol.requests import EmptySchema
from pursuit.rules.errors import Code, Refusal
from pursuit.tables.keys import Key, Role
from pursuit.web.service import Service

Handler = Callable[[Service, Key, Json], Json | Awaitable[Json]]
"""A slow one is async. Like a command, a quick one cannot be interleaved with anything."""


@dataclass(frozen=True)
class Operation:
    method: str
    name: str
    body: type[Schema]
    reply: type[Schema]
    handler: Handler

    @property
    def most_bytes(self) -> int:
        """Over REST, an operation that takes a file or character sheets has room for the largest file, in base64."""
        bulky = not {"file", "world"}.isdisjoint(self.body().fields)
        return MOST_MESSAGE_BYTES + bulky * MOST_FILE_BYTES * 4 // 3

    def call(self, service: Service, key: Key, body: object) -> Json | Awaitable[Json]:
        if key.role is not Role.REFEREE:
            raise Refusal(Code.FORBIDDEN, "That takes the referee's key.")
        return self.handler(service, key, load(self.body(), body, "request"))


def operation(route: str, reply: type[Schema], body: type[Schema] = EmptySchema) -> Callable[[Handler], Operation]:
    """`route` is a method and a name. The handler's docstring is its summary in the OpenAPI."""
    method, name = route.split()
    return lambda handler: Operation(method, name, body, reply, handler)
