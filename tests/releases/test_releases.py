"""What users stored with any release still opens, whole."""

import json
import shutil
from contextlib import closing

import pytest

from pursuit import __version__
from pursuit.archives.checking import check_thoroughly
from pursuit.archives.exports import import_table
from pursuit.storage.data_folder import open_folder
from pursuit.storage.database import FILE_NAME
from pursuit.tables.host import Host
from pursuit.tables.keys import Role
from pursuit.tables.worlds import worlds_of
from pursuit.views.audience import Audience
from tests.releases.keep import EXPORT, HERE, LAST, PNG, facts
from tests.scripts import do

RELEASES = sorted(file.parent.name for file in HERE.glob("*/facts.json"))


def holding(found, kept):
    """`found`, less any fields that were added since `kept` was."""
    if isinstance(found, dict) and isinstance(kept, dict):
        return {name: holding(value, kept[name]) for name, value in found.items() if name in kept}
    if isinstance(found, list) and isinstance(kept, list) and len(found) == len(kept):
        return list(map(holding, found, kept))
    return found


def check_whole(host, key, kept):
    check_thoroughly(host.db)
    found = facts(host, key)
    # A migration may add things to the shelf.
    for kind, things in kept["shelf"].items():
        names = {thing["name"] for thing in things}
        found["shelf"][kind] = [thing for thing in found["shelf"][kind] if thing["name"] in names]
    assert holding(found, kept) == kept
    assert worlds_of(host.library(key.table_id))["gone"] == "crypt"
    assert host.portraits.find(kept["chase"]["runners"][0]["image"].removeprefix("portraits/")[:-4]) == PNG
    table = host.table(key)
    for chase, _, _ in kept["chases"]:
        assert "How it" in table.recap(chase, secrets=True)["file"]["text"]
    table.submit(key, {"id": "on", **do("run", "cleo", 12)})
    assert table.now.state.record.chase.round == 2
    revisited = set()
    while chase := table.now.answer(Audience.PUBLIC)["view"]["chase"]:
        revisited.add(chase["id"])
        table.submit(key, {"id": f"back {table.now.seq}", **do("undo")})
    assert revisited == {chase for chase, _, _ in kept["chases"]}


def test_this_release_is_kept():
    assert __version__ in RELEASES, "Run: python -m tests.releases.keep"


@pytest.mark.parametrize("release", RELEASES)
def test_a_database_opens_with_its_keys_and_plays_on(release, tmp_path):
    kept = json.loads((HERE / release / "facts.json").read_text())
    login = kept["login"]
    shutil.copy(HERE / release / FILE_NAME, tmp_path)
    with closing(open_folder(tmp_path)) as db:
        host = Host(db, rate_limit=0)
        host.check_key(login["host"])
        player = host.keyring.find(login["table"], login["player"])
        assert host.table(player).submit(player, LAST).snapshot.seq == kept["facts"]["seq"]
        check_whole(host, host.keyring.find(login["table"], login["referee"]), kept["facts"])


@pytest.mark.parametrize("release", RELEASES)
def test_an_export_imports_and_plays_on(release, host):
    kept = json.loads((HERE / release / "facts.json").read_text())["facts"]
    check_whole(host, host.keyring.first(import_table(host, HERE / release / EXPORT), Role.REFEREE), kept)
