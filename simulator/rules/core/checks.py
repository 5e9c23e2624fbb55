"""Tests against a fighter's characteristics."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from simulator.dice.questions import TWO_D6, Why
from simulator.model.fighters import Fighter
from simulator.model.state import State, Token
from simulator.model.weapons import Weapon
from simulator.model.words import listed
from simulator.rules.core.catalogue import NO_ABILITIES, Abilities, Ability, abilities_of, all_carried_by
from simulator.rules.core.hooks import Effect, Modifier, Quality, Trigger
from simulator.rules.core.table import Table

Occasion = Literal["", "nerve", "rally", "flee", "retreat", "lock"]


class Test(NamedTuple):
    name: str  # of the roll, such as "cool", "ammo" or "hit"
    using: Abilities = NO_ABILITIES  # the traits of the weapon that it is for
    against: Ability | None = None
    occasion: Occasion = ""
    weapon: Weapon | None = None


class ReRoll(NamedTuple):
    source: str  # what allows it
    uses_up: Token | None = None  # for one that can be used only so often
    ones_only: bool = False  # of a roll to hit


INITIATIVE = Quality[int, [Fighter]]()
TEST_BONUS = Modifier[int, [Fighter, Test]](lambda fighter, test: all_carried_by(fighter))
RE_ROLL = Modifier[ReRoll | None, [Fighter, Test]](lambda fighter, test: abilities_of(fighter) | test.using)
PASSES_ANYWAY = Effect[bool, [Fighter, Test]]()  # asked once a test has been failed
TESTS_AGAINST = Effect[int, [Fighter, Test]]()  # the characteristic, for a test on 2D6
UNNERVED = Trigger[[Fighter]]()  # failed a Cool or a Willpower test


def initiative_of(fighter: Fighter) -> int:
    concussed = 2 if "concussion" in fighter.conditions else 0
    return min(INITIATIVE.ask(fighter.stats.i + concussed, fighter), 6)


def re_roll_for(state: State, fighter: Fighter, test: Test) -> ReRoll | None:
    return RE_ROLL.ask(state, None, fighter, test)


def use_re_roll(table: Table, fighter: Fighter, re_roll: ReRoll) -> None:
    if re_roll.uses_up:
        table.count(re_roll.uses_up)
    table.say(f"{re_roll.source} lets {fighter.name} roll again")


def typed_modifier(fighter: Fighter) -> Token:
    """It counts what the players add to each of the fighter's tests, for a rule that is not simulated."""
    return Token("typed modifier", fighter=fighter.id)


def bonus_to(table: Table, fighter: Fighter, test: Test) -> int:
    """The log names whatever gives it."""
    bonus, sources = TEST_BONUS.traced(table.state, 0, fighter, test)
    if typed := table.state.tokens.get(typed_modifier(fighter), 0):
        bonus, sources = bonus + typed, [*sources, "a typed modifier"]
    if sources:
        table.say(f"{fighter.name} tests at {bonus:+}, with {listed(dict.fromkeys(sources))}")
    return bonus


def passes(table: Table, fighter: Fighter, test: Test, roll: Callable[[int], bool]) -> bool:
    """`roll` is given the bonus. A failure is rolled again if anything allows it, and the second result stands."""
    bonus = bonus_to(table, fighter, test)
    if roll(bonus):
        return True
    if re_roll := re_roll_for(table.state, fighter, test):
        use_re_roll(table, fighter, re_roll)
        if roll(bonus):
            return True
    return PASSES_ANYWAY.ask(table, False, fighter, test)


def initiative(
    table: Table,
    fighter: Fighter,
    purpose: str,
    bonus: int = 0,
    against: Ability | None = None,
    occasion: Occasion = "",
) -> bool:
    why, need = Why(fighter, f"tests Initiative {purpose}", f"Initiative {purpose}"), initiative_of(fighter) - bonus
    test = Test("initiative", against=against, occasion=occasion)
    return passes(table, fighter, test, lambda more: table.dice.at_least(test.name, max(need - more, 2), why))


def strength(table: Table, fighter: Fighter, purpose: str) -> bool:
    why, test = Why(fighter, f"tests Strength {purpose}", f"Strength {purpose}"), Test("strength")
    return passes(table, fighter, test, lambda more: table.dice.at_most(test.name, fighter.stats.s + more, why))


def toughness(table: Table, fighter: Fighter, most: int, purpose: str) -> bool:
    """`most` is their Toughness as it now counts."""
    why, test = Why(fighter, f"tests Toughness {purpose}", f"Toughness {purpose}"), Test("toughness")
    return passes(table, fighter, test, lambda more: table.dice.at_most(test.name, most + more, why))


def brace(table: Table, fighter: Fighter, purpose: str, total: int = 7, occasion: Occasion = "") -> bool:
    """A D6 added to Strength."""
    why, need = Why(fighter, f"rolls {purpose}", f"Roll {purpose}"), total - fighter.stats.s
    test = Test("brace", occasion=occasion)
    return passes(table, fighter, test, lambda more: table.dice.at_least(test.name, max(need - more, 1), why))


def _mental(
    table: Table, name: str, stat: int, fighter: Fighter, purpose: str, bonus: int, occasion: Occasion = ""
) -> bool:
    test = Test(name, occasion=occasion)
    need = TESTS_AGAINST.ask(table, stat, fighter, test) - bonus
    why = Why(fighter, f"tests {name.title()} {purpose}", f"{name.title()} {purpose}")
    passed = passes(table, fighter, test, lambda more: table.dice.at_least(name, max(need - more, 3), why, TWO_D6))
    if not passed and name in ("cool", "willpower"):
        UNNERVED.fire(table, fighter)
    return passed


def cool(table: Table, fighter: Fighter, purpose: str, bonus: int = 0, occasion: Occasion = "") -> bool:
    return _mental(table, "cool", fighter.stats.cl, fighter, purpose, bonus, occasion)


def willpower(table: Table, fighter: Fighter, purpose: str, bonus: int = 0) -> bool:
    return _mental(table, "willpower", fighter.stats.wil, fighter, purpose, bonus)


def intelligence(table: Table, fighter: Fighter, purpose: str, bonus: int = 0, occasion: Occasion = "") -> bool:
    return _mental(table, "intelligence", fighter.stats.int, fighter, purpose, bonus, occasion)


def leadership(table: Table, fighter: Fighter, purpose: str) -> bool:
    return _mental(table, "leadership", fighter.stats.ld, fighter, purpose, 0)
