"""`numbers` are speed, Constitution, hit points, save, grapple, slots and bonus."""

from tests.sheets.actors import MORKBORG, carried, item, numbers


def test_mork_borg_counts_what_is_carried_and_never_offers_a_full_container():
    reading = MORKBORG.read()
    assert (numbers(reading), carried(reading)) == ((120, 8, 4, 13, 1, 8, 0), {"mail": 1, "lard": 2})
    laden = MORKBORG.but(items=[item("Corpse", "misc", carryWeight=3, quantity=2)])
    assert (laden.read().fields["grapple"], laden.read().fields["skills"]["dexterity"]) == (-1, -1)
    assert laden.but(settings={"trackCarryingCapacity": False}).read().fields["grapple"] == 1
