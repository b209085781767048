"""`numbers` are speed, Constitution, hit points, save, grapple, slots and bonus."""

import pytest

from tests.sheets.actors import COC7, Actor, item, numbers


@pytest.mark.parametrize(
    ("paths", "speed"),
    [
        ({}, 120),
        ({"infos.age": "39"}, 135),
        ({"infos.age": "61", "characteristics.siz.value": 80}, 60),
        ({"attribs.mov.auto": False, "attribs.mov.value": 12}, 180),
    ],
)
def test_an_investigators_move_follows_their_build_and_age(paths, speed):
    assert numbers(COC7.but(paths).read_export())[:5] == (speed, 11, 9, 10, 3)


def test_a_cultist_who_has_not_been_rolled_gets_averages():
    cultist = Actor(
        "CoC7", "npc", {f"characteristics.{key}.formula": "(2D6+6)*5" for key in ("str", "con", "siz", "dex")}
    )
    for reading in (cultist.read(), cultist.read_export()):
        assert numbers(reading)[:5] == (120, 13, 13, 8, 3)
        assert reading.assumed >= {"constitution", "hp", "grapple"}
        assert reading.notes == ["Averages stand in for what has not been rolled: STR, DEX, CON, SIZ."]


def test_a_translated_skill_is_known_by_its_id():
    skill = item("Verborgen bleiben", "skill", value=70) | {"flags": {"CoC7": {"cocidFlag": {"id": "i.skill.stealth"}}}}
    assert COC7.but(items=[skill]).read_export().fields["skills"]["stealth"] == 4
