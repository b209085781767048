"""Seeded damage to the database's file."""

import re
import shutil
from random import Random

import pytest

from pursuit.storage.database import FILE_NAME
from tests.cli.program import command
from tests.faults.evenings import PAGE, contents, hosting, overwrite, restore, two_evenings
from tests.scripts import do, setup


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    data = two_evenings(tmp_path_factory.mktemp("sound"), later=40)
    data.contents, data.size = contents(data.folder), data.file.stat().st_size
    return data


def copy_of(sound, folder, *, backups):
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(sound.folder, folder, ignore=None if backups else shutil.ignore_patterns("backups"))
    return folder / FILE_NAME


def flip(file, chance, at):
    overwrite(file, at, bytes([file.read_bytes()[at] ^ 1 << chance.randrange(8)]))


@pytest.mark.parametrize("share", range(4))
def test_any_one_page_can_be_lost_and_nothing_is_even_with_no_backup(sound, tmp_path, share):
    chance = Random(share)
    for page in range(share, sound.size // PAGE, 4):
        file = copy_of(sound, tmp_path, backups=False)
        overwrite(file, page * PAGE, chance.choice([bytes(PAGE), chance.randbytes(PAGE)]))
        said = restore(tmp_path)
        assert (page, contents(tmp_path)) == (page, sound.contents)
        assert not re.search("could not|may be|are new", said)


@pytest.mark.parametrize("seed", range(4))
def test_any_one_bit_can_flip_and_nothing_is_lost(sound, tmp_path, seed):
    chance, data = Random(seed), sound.file.read_bytes()
    # A page's first bytes are its header and its pointers, where one bit does the most harm.
    places = [chance.randrange(1, sound.size // PAGE) * PAGE + chance.randrange(20) for _ in range(8)]
    for at in places + chance.sample([at for at in range(100, sound.size) if data[at]], 12):
        flip(copy_of(sound, tmp_path, backups=False), chance, at)
        restore(tmp_path)
        assert (at, contents(tmp_path)) == (at, sound.contents)


def wreck(file, chance):
    size = file.stat().st_size
    match chance.randrange(4):
        case 0:
            for _ in range(chance.randint(5, 30)):
                overwrite(file, chance.randrange(size // PAGE) * PAGE, bytes(PAGE))
        case 1:
            for _ in range(chance.randint(20, 400)):
                flip(file, chance, chance.randrange(100, size))
        case 2:
            overwrite(file, chance.randrange(100, size), chance.randbytes(chance.randint(2, 30) * PAGE))
        case 3:
            file.write_bytes(file.read_bytes()[: chance.randrange(size)])


@pytest.mark.parametrize("seed", range(60))
def test_heavy_damage_never_loses_play_silently_or_brings_back_a_key(sound, tmp_path, seed):
    wreck(copy_of(sound, tmp_path, backups=seed % 3 > 0), Random(seed))
    result = command("restore", "--data", tmp_path)
    if result.exit_code:
        assert ("No table could be read" in result.stderr, seed % 3) == (True, 0)
        return
    said, found = result.stdout, contents(tmp_path)
    for table_id, was in sound.contents.items():
        if not (now := found.get(table_id)):
            assert "or it may be missing" in said
            continue
        named = re.search(rf"^{now.name}: {now.seq} commands?\.\n(.*could not be read.*)?", said, re.MULTILINE)
        assert now.seq == was.seq or "its later commands could not be read" in said
        assert now.events == was.events[: now.seq] or named[1]
        assert now.view == was.view or named[1] or now.seq < was.seq or now.settings != was.settings
        assert (now.name, now.settings) == (was.name, was.settings) or "list of tables was damaged" in said
        assert now.parties == was.parties or "parties and hazard tables were damaged" in said
        assert now.keys == was.keys or (now.keys == [] and "no old key works" in said)
    with hosting(tmp_path) as host:
        for table_id in found:
            key, table = host.keyring.first(table_id, sound.keys.one.role), host.load(table_id)
            for each in [*[do("end")] * bool(table.now.state.running), do("start", setup=setup())]:
                table.submit(key, {"id": f"on {table.now.seq}"} | each)
            while table.now.undoes:
                table.submit(key, {"id": f"back {table.now.seq}"} | do("undo"))
    assert "nothing was changed" in restore(tmp_path)
