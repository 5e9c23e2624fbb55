"""The dice of a shot that need no board: the hit roll, Firepower and strays."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, NamedTuple, TypeVar

from simulator.dice.questions import FIREPOWER, PLAIN_NUMBER, Dice, Player, Someone, Why
from simulator.rules.core.checks import ReRoll
from simulator.rules.core.handling import Handling

STRAY_HITS = 3  # on this or less
Tally = TypeVar("Tally", bound=Hashable)


class Attack(NamedTuple):
    """All that those dice depend on. The rules here are given nothing else, so their odds can be kept by it."""

    need: int  # the natural roll that hits; above 6 the shot is improbable
    skill: int  # the unmodified BS, for an improbable shot
    gun: Handling = Handling()
    automatic: bool = False
    can_hit: bool = True
    re_roll: ReRoll | None = None
    takers: tuple[str, ...] = ()  # the names of all that a stray may hit, in turn
    shooter: Player = Player("")
    target: str = ""
    dodger: Player | None = None  # a target who may have a hit rolled again
    always_strays: bool = False  # into the first of the takers, with no roll


class HitRoll(NamedTuple):
    natural: int  # 0 for a miss
    re_rolled: bool = False
    dodged: bool = False  # the target had it rolled again


class Firepower(NamedTuple):
    shots: int
    ammo_tests: int


class Volley(NamedTuple, Generic[Tally]):
    hit: HitRoll
    firepower: Firepower
    strays: Tally


def roll_to_hit(dice: Dice, attack: Attack) -> HitRoll:
    if not attack.can_hit or attack.automatic:
        return HitRoll(1 if attack.can_hit else 0)
    ones_only = bool(attack.re_roll and attack.re_roll.ones_only)
    if (natural := _one_try(dice, attack, ones_only)) < 0:
        return HitRoll(_one_try(dice, attack), True)
    dodger = attack.dodger
    if natural and dodger and dice.agrees("dodge", Why(dodger, f"Does {dodger.name} have the hit rolled again?")):
        return HitRoll(_one_try(dice, attack), dodged=True)
    return (
        HitRoll(_one_try(dice, attack), True) if not natural and attack.re_roll and not ones_only else HitRoll(natural)
    )


def _one_try(dice: Dice, attack: Attack, minds_ones: bool = False) -> int:
    why = Why(attack.shooter, f"rolls to hit {attack.target}")
    if minds_ones:
        natural = dice.natural_or_one("hit", min(attack.need, 6), why)
    elif attack.gun.form == "line":
        natural = dice.natural("hit", min(attack.need, 6), why)
    else:  # nothing reads the face that put a marker on target
        natural = int(dice.at_least("hit", min(attack.need, 6), why))
    if natural > 0 and attack.need > 6:
        again = why._replace(words=f"{why.words} again, as the shot is improbable")
        return natural if dice.at_least("hit", max(attack.skill, 2), again) else 0
    return natural


def roll_firepower(dice: Dice, gun: Handling, shooter: Someone) -> Firepower:
    if gun.single_shot and not gun.firepower_dice:
        return Firepower(1, 0)
    if gun.reloading == "thrown":
        return Firepower(1, 1)
    rapid = gun.firepower_dice
    purpose, need = (
        ("for the number of shots and the Ammo symbol", None)
        if rapid
        else ("to see if the Ammo symbol shows", PLAIN_NUMBER)
    )
    why = Why(shooter, f"rolls Firepower, {purpose}")

    def read(face: Any) -> tuple[int, int]:
        return (1, 1) if face == "ammo" else (face if rapid else 1, 0)

    def one_die(dice: Dice, so_far: Firepower) -> Firepower:
        shots, tests = dice.roll("firepower", FIREPOWER, why, read, need)
        if gun.twin_linked and _rolls_again(dice, shooter, shots, tests, poor=bool(tests or (rapid and shots == 1))):
            shots, tests = dice.roll("firepower", FIREPOWER, why._replace(words="rolls that die again"), read, need)
        return Firepower(so_far.shots + shots, so_far.ammo_tests + tests)

    if gun.flat_out:
        return dice.repeat(rapid - 1, one_die, Firepower(3, 0))
    return dice.repeat(max(rapid, 1), one_die, Firepower(0, 0))


def _rolls_again(dice: Dice, shooter: Someone, shots: int, tests: int, poor: bool) -> bool:
    shown = "the Ammo symbol" if tests else shots
    why = Why(shooter, f"A Twin-linked Firepower die shows {shown}. Does {shooter.name} roll it again?")
    return dice.agrees("twin-linked", why, by_default=poor)


def roll_stray(dice: Dice, attack: Attack) -> int | None:
    """Which of the takers one stray hits; None if it passes them all."""
    for place, name in enumerate(attack.takers):
        if attack.always_strays or dice.at_most(
            "stray",
            STRAY_HITS,
            Why(attack.shooter, f"rolls to see if a stray hits {name}", f"Stray on {name}", Player(name)),
        ):
            return place
    return None


def roll_volley(
    dice: Dice,
    attack: Attack,
    count: Callable[[Tally, int | None], Tally],
    none: Tally,
    announce: Callable[[HitRoll, Firepower], None] = lambda hit, firepower: None,
) -> Volley[Tally]:
    """`count` adds each stray to a tally that starts at `none`, so that odds need keep only what they ask about."""
    hit, firepower = roll_to_hit(dice, attack), roll_firepower(dice, attack.gun, attack.shooter)
    announce(hit, firepower)
    strays = firepower.shots if not hit.natural and attack.gun.form == "line" else 0
    return Volley(hit, firepower, dice.repeat(strays, lambda dice, tally: count(tally, roll_stray(dice, attack)), none))
