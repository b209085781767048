"""Getting ready for a chase."""

from pursuit.protocol import Json, replies, requests
from pursuit.protocol.fields import load
from pursuit.protocol.setups import PresetSchema
from pursuit.tables.keys import Key
from pursuit.tables.shelf import HAZARDS, PRESETS
from pursuit.views.draft import draft
from pursuit.web.operations.operation import operation
from pursuit.web.service import Service


@operation("POST draft", replies.DraftSchema, requests.DraftRequestSchema)
def draft_setup(service: Service, key: Key, body: Json) -> Json:
    """Guess a setup from Foundry tokens, with the forms that edit it and the presets that can fill it."""
    table = service.host.table(key)
    return draft(body["tokens"], body["party"], table.now.state, table.shelf.names(HAZARDS), table.shelf.all(PRESETS))


@operation("POST preset-save", replies.NoticeSchema, requests.SavePresetSchema)
def save_preset(service: Service, key: Key, body: Json) -> Json:
    """Keep a setup's pursuers, ruleset and options under a name, in place of any preset of that name."""
    shelf = service.host.table(key).shelf
    kept = {name: value for name, value in body["setup"].items() if name in ("ruleset", "options", "pursuers")}
    preset = {"name": body["name"], "ruleset": "paces", "options": {}} | kept
    if isinstance(hazards := load(PresetSchema(), preset, "preset")["options"].get("hazards"), str):
        shelf.get(HAZARDS, hazards)
    # A token belongs to tonight's scene, and may be gone next week.
    shelf.put(PRESETS, preset | {"pursuers": [pursuer | {"ref": None} for pursuer in preset["pursuers"]]})
    return {"message": f"Saved the preset {body['name']}."}


@operation("POST preset-remove", replies.NoticeSchema, requests.NameSchema)
def remove_preset(service: Service, key: Key, body: Json) -> Json:
    """Delete one of the table's own presets."""
    service.host.table(key).shelf.remove(PRESETS, body["name"])
    return {"message": f"Deleted the preset {body['name']}."}
