"""Getting ready for a chase."""

from pursuit.protocol import Json, replies, requests
from pursuit.tables.keys import Key
from pursuit.tables.shelf import HAZARDS
from pursuit.views.draft import draft
from pursuit.web.operations.operation import operation
from pursuit.web.service import Service


@operation("POST draft", replies.DraftSchema, requests.DraftRequestSchema)
def draft_setup(service: Service, key: Key, body: Json) -> Json:
    """Guess a setup from Foundry tokens, and describe the forms that edit it."""
    return draft(body["tokens"], body["party"], service.host.shelf(key.table_id).names(HAZARDS))
