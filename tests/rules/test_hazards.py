import pytest

from pursuit.kit.hazards import load_hazards
from pursuit.library.shelf import HAZARDS, built_in

TABLES = [load_hazards(table) for table in built_in(HAZARDS).values()]


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_a_built_in_table_costs_half_a_pace_and_a_quarter_of_a_hit_point(table):
    paces = damage = 0
    for entry in table.entries:
        bites = entry.weight / table.sides * (1 if entry.dc is None else (entry.dc - 1) / 20)
        paces += bites * entry.paces
        damage += bites * (entry.damage.count * (entry.damage.sides + 1) / 2 + entry.damage.plus)
    assert paces == pytest.approx(-0.5, abs=0.05)
    assert damage == pytest.approx(0.25, abs=0.05)


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_a_built_in_table_has_variety(table):
    assert len({entry.text for entry in table.entries}) >= 12
    assert any(entry.paces > 0 or entry.stamina > 0 for entry in table.entries)
    assert any(not (entry.paces or entry.stamina or entry.damage.plus or entry.damage.count) for entry in table.entries)
