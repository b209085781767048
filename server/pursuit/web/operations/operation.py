"""How an operation is declared."""

from collections.abc import Callable
from dataclasses import dataclass

from marshmallow import Schema

from pursuit.protocol import Json
from pursuit.protocol.fields import MOST_FILE_BYTES, MOST_MESSAGE_BYTES, load
from pursuit.protocol.requests import EmptySchema
from pursuit.rules.errors import Code, Refusal
from pursuit.tables.keys import Key, Role
from pursuit.web.service import Service

Handler = Callable[[Service, Key, Json], Json]


@dataclass(frozen=True)
class Operation:
    method: str
    name: str
    body: type[Schema]
    reply: type[Schema]
    handler: Handler

    @property
    def most_bytes(self) -> int:
        """Over REST, an operation that takes a `file` has room for the largest one, in base64."""
        return MOST_MESSAGE_BYTES + ("file" in self.body().fields) * MOST_FILE_BYTES * 4 // 3

    def call(self, service: Service, key: Key, body: object) -> Json:
        if key.role is not Role.REFEREE:
            raise Refusal(Code.FORBIDDEN, "That takes the referee's key.")
        return self.handler(service, key, load(self.body(), body, "request"))


def operation(route: str, reply: type[Schema], body: type[Schema] = EmptySchema) -> Callable[[Handler], Operation]:
    """`route` is a method and a name. The handler's docstring is its summary in the OpenAPI."""
    method, name = route.split()
    return lambda handler: Operation(method, name, body, reply, handler)
