from dataclasses import dataclass

import pytest

from pursuit.engine.chase import Participant
from pursuit.engine.copying import replace
from pursuit.engine.hazards import Hazard, HazardTable


def test_a_misspelt_field_is_refused():
    with pytest.raises(TypeError, match="stamnia"):
        replace(Participant(id="ada", name="Ada"), stamnia=3)


def test_a_cached_property_is_worked_out_afresh():
    table = HazardTable(name="one", entries=(Hazard(name="Pit"),))
    assert table.sides == 1
    assert replace(table, entries=table.entries * 3).sides == 3


def test_a_class_that_checks_itself_checks_the_copy():
    @dataclass(frozen=True)
    class Options:
        gap: int

        def __post_init__(self):
            if self.gap < 1:
                raise ValueError("no gap")

    with pytest.raises(ValueError, match="no gap"):
        replace(Options(3), gap=0)


def test_a_class_with_slots_is_copied():
    @dataclass(frozen=True, slots=True)
    class Point:
        x: int
        y: int

    assert replace(Point(1, 2), y=3) == Point(1, 3)
