"""What the Foundry module needs to keep its chat log true."""

from itertools import islice

from pursuit.protocol import Json, replies, requests
from pursuit.service.operations.operation import operation
from pursuit.service.service import Service
from pursuit.tables.keys import Key
from pursuit.tables.worlds import claim

_MAX_CHASES_BACK = 20


@operation("POST cards", requests.CardsRequestSchema)
def cards(service: Service, key: Key, body: Json) -> replies.Cards:
    """Get every public card of the latest chase and of the recent ones named, oldest first, and which were undone."""
    table = service.host.table(key)
    recent = list(islice(table.chases(), _MAX_CHASES_BACK))
    wanted = [record for record in reversed(recent) if record is recent[0] or record.id in body["chases"]]
    return {
        "cards": [card for record in wanted for card in table.cards(record.id)],
        "undone": [chase for chase in body["chases"] if table.is_undone(chase)],
        "elsewhere": bool(recent) and not claim(table.library, recent[0].id, body["world"]),
    }
