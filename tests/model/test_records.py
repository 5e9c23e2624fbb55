from dataclasses import replace

import pytest

from simulator.model.fighters import Fighter
from simulator.model.records import changed


def test_a_changed_record_is_what_replace_gives_and_forgets_what_was_worked_out():
    before = Fighter("a", "A", base=25.4)
    assert before.disc.radius == 0.5
    after = changed(before, base=50.8, at=(1.0, 2.0))
    assert after == replace(before, base=50.8, at=(1.0, 2.0))
    assert (after.disc[:3], before.base) == ((1, 2, 1), 25.4)


def test_a_misspelt_field_is_refused():
    with pytest.raises(TypeError, match="has no bsae"):
        changed(Fighter("a", "A"), bsae=32)
