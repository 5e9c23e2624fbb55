"""Wargear for getting past doors and locks."""

from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.core.catalogue import Ability
from simulator.rules.core.checks import TEST_BONUS, Test
from simulator.rules.station.doors import WRECKS_DOORS


def _strip_kit(state: State, bonus: int, fighter: Fighter, test: Test) -> int:
    return bonus + 2 if (test.name, test.occasion) == ("intelligence", "lock") else bonus


def _lock_punch(state: State, bonus: int, fighter: Fighter, test: Test) -> int:
    return bonus + 4 if (test.name, test.occasion) == ("brace", "lock") else bonus


RECORDS = (
    Ability(
        "wargear", "strip kit", "+2 at any terminal or control panel, and to bypass a lock.", (TEST_BONUS(_strip_kit),)
    ),
    Ability(
        "wargear",
        "lock-punch",
        "+4 Strength to force a door, which is then gone for good.",
        (TEST_BONUS(_lock_punch), WRECKS_DOORS(lambda *_: True)),
    ),
)
