import pytest

from pursuit.kit.sheets import rates_in
from tests.sheets.actors import DND5E, KNAVE, MAPPED, Actor, item


@pytest.mark.parametrize(
    ("typed", "rates"),
    [
        (40, {"walk": 40}),
        ("60 (10)", {"walk": 60}),
        ("50 (10) [40 (10)]", {"walk": 50}),
        ("30' Fly 80' (15')", {"walk": 30, "fly": 80}),
        ("10 Fly 60 (20) Swim 60 (15)", {"walk": 10, "fly": 60, "swim": 60}),
        ("SWIM 80' (10')", {"swim": 80}),
        ("20' Unarmored 30' Swim 40' (not in armor)", {"walk": 20, "swim": 40}),
        ("60' Human Form 40'", {"walk": 60}),
        ("30''(10')/180'(60') flying", {"walk": 30, "fly": 180}),
        ("60’ (20’) / 120’ (40’) in webs", {"walk": 60}),
        ("60’ (20’) / 120’ (40’) in water", {"walk": 60, "swim": 120}),
        ("120' (40') 240' (80') flying", {"walk": 120, "fly": 240}),
        ("30 ft., fly 60 ft. (hover)", {"walk": 30, "fly": 60}),
        ("30 (fly 60)", {"walk": 30, "fly": 60}),
        ("60 (fly)", {"fly": 60}),
        ("9 m, climb 4.5m", {"walk": 30, "climb": 15}),
        ("1,200'", {"walk": 1200}),
        ("as a horse", {}),
        (None, {}),
    ],
)
def test_movement_may_be_text(typed, rates):
    assert rates_in(typed) == pytest.approx(rates)


@pytest.mark.parametrize(
    ("movement", "speed", "source", "notes"),
    [
        ({"walk": 0, "fly": 60}, 240, "Flies at 60.", ["It flies, at speed 240. On foot, use 0."]),
        ({"speeds": {"walk": "30", "fly": "80"}}, 320, "Flies at 80.", ["It flies, at speed 320. On foot, use 120."]),
        ({"walk": 40, "fly": 40}, 160, "Walks at 40.", []),
        ({"walk": 20, "swim": 30}, 80, "Walks at 20.", ["Where it swims, it is faster: use speed 120."]),
        ({"walk": 5, "swim": 60}, 240, "Swims at 60.", ["It swims, at speed 240. On foot, use 20."]),
        ({"walk": 0}, 0, "Walks at 0.", ["The sheet says that they cannot move, so their speed is 0."]),
    ],
)
def test_a_creature_chases_at_its_best_useful_speed(movement, speed, source, notes):
    creature = Actor("dnd5e", "npc", {"attributes.movement": movement})
    for reading in (creature.read(), creature.read_export()):
        assert (reading.fields["speed"], reading.notes) == (speed, notes)
        assert reading.sources["speed"].startswith(source)


@pytest.mark.parametrize(
    ("actor", "speed", "how"),
    [
        (
            Actor("ose", "monster", {"movement.base": 180, "details.movement": "30 (10) / 180 (60) flying"}),
            180,
            "Flies",
        ),
        (Actor("ose", "monster", {"movement.base": 90, "details.movement": "240' (80') flying"}), 240, "Flies"),
        (Actor("ose", "monster", {"movement.base": None, "details.movement": "150 (50)"}), 150, "Walks"),
        (Actor("ose", "monster", {"movement.base": "90' (30')"}), 90, "Walks"),
        (Actor("basicfantasyrpg", "monster", {"move.value": "20, Fly 50 (10)"}), 150, "Flies"),
        (Actor("dolmenwood", "Creature", {"speed": 10, "movement.fly": 60, "movement.swim": 0}), 180, "Flies"),
        (Actor("knave2e", "monster", {"movement": "fly 50"}), 150, "Flies"),
        (KNAVE.but({"movement": "30' (10') / 180' (60') flying"}), 180, "Flies"),
        (MAPPED.but({"pace": "90 ft., fly 150 ft."}), 150, "Flies"),
        (
            Actor("pf2e", "npc", {"attributes.speed": {"value": 20, "otherSpeeds": [{"type": "fly", "value": 50}]}}),
            240,
            "Flies",
        ),
        (
            Actor("CoC7", "creature", {"attribs.mov.value": 6, "special.movement": [{"type": "fly", "value": 12}]}),
            180,
            "Flies",
        ),
    ],
)
def test_every_system_says_which_speed_it_took(actor, speed, how):
    reading = actor.read()
    assert (reading.fields["speed"], reading.sources["speed"].split()[0]) == (speed, how)


def test_a_rate_that_its_details_contradict_is_noted():
    reading = Actor("ose", "monster", {"movement.base": 90, "details.movement": "30' (10') on land"}).read()
    assert (reading.fields["speed"], reading.notes) == (90, ["Its movement rate is 90, though its details give 30."])


def test_a_species_gives_its_speeds_and_their_units():
    wings = item("Dwarf", "race", {"movement.speeds.walk": "9", "movement.speeds.fly": "15", "movement.units": "m"})
    assert DND5E.but(items=[wings]).read_export().fields["speed"] == 200


def test_a_live_actor_of_dnd5e_6_gives_its_own_speeds():
    assert DND5E.but(derived={"attributes.movement.speeds.walk": 45}).read().fields["speed"] == 180
