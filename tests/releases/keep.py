"""Keeps this release's database and export, for every later release to open. Run: python -m tests.releases.keep"""

import json
from contextlib import closing
from pathlib import Path

from pursuit import __version__
from pursuit.archives.exports import export_table
from pursuit.library.hazard_tables import keep_hazards
from pursuit.library.presets import checked
from pursuit.library.shelf import ACCOUNTS, ACTORS, DECKS, HAZARDS, MAPPINGS, PARTIES, PRESETS
from pursuit.registry import RULESETS
from pursuit.service.codec import decode, encode
from pursuit.sheets.sync.actors import note_guesses, remember_typed
from pursuit.storage.data_folder import open_folder
from pursuit.tables.host import Host
from pursuit.tables.keys import Role
from pursuit.tables.worlds import claim
from pursuit.views.audience import Audience
from pursuit.web import samples
from tests.scripts import do, runner, setup

HERE = Path(__file__).parent
EXPORT = "table.pursuit"
KINDS = (HAZARDS, DECKS, PRESETS, PARTIES, MAPPINGS, ACTORS, ACCOUNTS)
PNG = b"\x89PNG\r\n\x1a\n a portrait"
LAST = {"id": "last", **do("hide", "ada")}
SEWERS = {
    "format": 1,
    "name": "sewers",
    "places": [{"id": "weir", "name": "The Weir", "ways": [{"id": "wade", "name": "Wade"}]}],
}
DOCKS = {
    "name": "The Docks",
    "ruleset": "route",
    "options": {
        "deck": "sewers",
        "places": [
            {
                "id": "pier",
                "name": "The Pier",
                "ways": [
                    {"id": "plank", "name": "The plank", "to": "barge"},
                    {"id": "drain", "name": "The drain", "apart": True},
                ],
            },
            {"id": "barge", "name": "The Barge", "ways": [{"id": "jump", "name": "Jump", "skills": ["athletics"]}]},
            {"id": "ferry", "name": "The Ferry", "safe": True},
        ],
    },
    "pursuers": [runner("thug"), runner("lookout", waits_at="barge")],
}


def furnish(host):
    """A table with some of everything that can be stored, left in mid-round. Returns its referee's and Ada's keys."""
    referee = host.make_table("Friday’s <game>").referee
    table, player = host.table(referee), host.keyring.create(referee.table_id, Role.PLAYER, ["ada"])
    crypt = {"name": "crypt", "entries": [{"name": "Loose slab", "paces": -1, "damage": 1}]}
    keep_hazards(table.library, crypt, [], replace=False)
    table.library.put(PRESETS, {"name": "Warden", "ruleset": "paces", "options": {}, "pursuers": [runner("warden")]})
    table.library.put(PARTIES, {"name": "The usual", "runners": [runner("ada"), runner("ben")]})
    table.library.put(MAPPINGS, {"name": "homebrew", "fields": {"hp": "system.hp", "human": 30}})
    table.library.put(DECKS, SEWERS)
    table.library.put(PRESETS, checked(DOCKS, table.library))
    note_guesses(table.library, {"ada": {"speed": 120}})
    remember_typed(table.library, [("Actor.ada", runner("ada", speed=60))])
    account = {"chase": "gone", "started": 1, "id": "ada", "ref": "Actor.ada", "name": "Ada"}
    table.library.put(ACCOUNTS, {"name": "sheets", "written": [account], "dismissed": {}})
    claim(table.library, "gone", "crypt")
    table.configure({"typed_dice": True, "overlay_layout": "side"})
    ada = runner("ada", image=host.portraits.keep(referee.table_id, PNG), ref="Actor.ada")
    for command in [each for ruleset in RULESETS for each in [*samples.commands(ruleset), None]]:
        if command or table.now.state.running:
            table.submit(referee, {"id": str(table.now.seq)} | (command or do("end")))
    table.configure({"language": "de", "metres": True})
    german = {"preset": "Die Gruft des heiligen Orm", "runners": [runner("dora", skills={"Athletik": 7})]}
    for command in [do("start", setup=german), do("advance")]:
        table.submit(referee, {"id": str(table.now.seq)} | command)
    table.configure({"language": "en"})
    for command in [
        do("advance"),
        do("end"),
        do("start", setup={"preset": "The Docks", "runners": [runner("ada"), runner("ben"), runner("cleo")]}),
        do("ask", "cleo", text="I cut the mooring"),
        do("offer", "cleo", stunt={"name": "Cut the mooring", "success": {"paces": 1}}),
        do("attempt", "cleo", 15),
        do("take", "ada", 15, way="plank"),
        do("take", "ben", 15, way="drain"),
        do("end"),
        do("start", setup=setup(ada, "ben", "cleo", hazards="crypt")),
        do("sprint", "ben", 7),
        do("run", "cleo", 12),
        do("undo"),
    ]:
        table.submit(referee, {"id": str(table.now.seq)} | command)
    table.submit(referee, {"id": "amend"} | do("amend", dice={"run:ben": 17}, step=table.now.seq - 2))
    table.submit(player, LAST)
    return referee, player


def facts(host, key):
    """All that a table holds, less its wording, which a later release may improve."""
    table = host.table(key)
    chase = table.now.answer(Audience.REFEREE)["view"]["chase"]
    events = [{n: v for n, v in each.items() if n not in ("text", "title")} for each in table.events_since(0)]
    held = {
        "name": host.name(key.table_id),
        "seq": table.now.seq,
        "settings": table.now.settings,
        "chase": chase,
        "chases": [[each.id, each.rules.name, [one.status for one in each.chase.runners]] for each in table.chases()],
        "events": events,
        "shelf": {
            kind.name: [table.library.get(kind, name) for name in table.library.own_names(kind)] for kind in KINDS
        },
    }
    return decode(encode(held))


if __name__ == "__main__":
    folder = HERE / __version__
    folder.mkdir()  # Never written over: these stand for what users have stored.
    with closing(open_folder(folder)) as db:
        keeper = Host(db, rate_limit=0)
        keys = furnish(keeper)
        export_table(keeper, keys[0].table_id, folder / EXPORT)
        login = {"table": keys[0].table_id, "referee": keys[0].secret, "player": keys[1].secret, "host": keeper.key}
        (folder / "facts.json").write_text(json.dumps({"login": login, "facts": facts(keeper, keys[0])}) + "\n")
    for lock in folder.glob("*.lock"):
        lock.unlink()
