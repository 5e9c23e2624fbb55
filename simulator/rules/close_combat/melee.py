"""One fighter's blows in close combat: Attack dice, hit rolls, parries and Reaction attacks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

from simulator.dice.questions import Dice, Why
from simulator.geometry.measure import TOUCH, bearing_to, gap, in_arc
from simulator.geometry.paths.shortest import Route
from simulator.model.errors import IllegalStep
from simulator.model.events import Cue
from simulator.model.fighters import Fighter
from simulator.model.layout import Thing
from simulator.model.records import changed
from simulator.model.state import State, Token
from simulator.model.weapons import BARE_HANDS, Weapon
from simulator.model.words import counted, listed
from simulator.rules.close_combat.arms import (
    as_carried,
    fit_to_fight_with,
    hands_for,
    in_melee,
    name_in_hand,
    ways_to_strike_back,
    wielding,
)
from simulator.rules.core import checks
from simulator.rules.core.catalogue import Abilities, traits_of
from simulator.rules.core.facts import Counted, Pushed, Struck
from simulator.rules.core.hooks import Effect, Modifier, Quality, Trigger
from simulator.rules.core.measuring import engaged_with, opposed
from simulator.rules.core.moments import BRAVES_FIRE, SLEW
from simulator.rules.core.reach import opponents_of
from simulator.rules.core.table import Table, Then
from simulator.rules.harm.hits import ATTACK_OVER, Blow, Hit, as_it_lands
from simulator.rules.harm.injury import can_be_hurt, suffer
from simulator.rules.movement.knockback import knock_back, knockback_distance
from simulator.rules.movement.moving import walk
from simulator.rules.movement.pushes import slide
from simulator.rules.shooting.ammo import check_ammo
from simulator.rules.shooting.volleys import roll_firepower

MOST_PARRIES = 2  # with weapons
ENTANGLED = "entangled"  # a token that lasts the step, for -2 on their Reaction attacks
REACTED = "reacted"  # and one for an enemy who has struck at a fighter's Retreat


class Bout(NamedTuple):
    """One fighter's attacks, and how they came to be made."""

    weapons: tuple[Weapon, ...]
    charged: bool = False
    reaction: bool = False
    turned: bool = False
    modifier: int = 0  # to every hit roll
    extra_dice: int = 0


class HitModifiers(NamedTuple):
    """They are added to the die."""

    accuracy: int = 0
    assists: int = 0
    interference: int = 0
    turning: int = 0
    other: int = 0


class Boost(NamedTuple):
    """What a skill or an item does to the hit of an Attack die."""

    source: str
    change: Callable[[Hit], Hit]
    knockback: bool = False


class Swing(NamedTuple):
    """One Attack die."""

    target: Fighter
    weapon: Weapon
    modifier: int
    natural: int = 0  # the roll, if it has hit
    hits: int = 1  # that it makes if it does
    re_rolled: bool = False
    boosts: tuple[Boost, ...] = ()
    fumbled: bool = False  # it missed on a 1, which is noted only if that may be rolled again

    def with_boost(self, boost: Boost) -> "Swing":
        return self._replace(boosts=(*self.boosts, boost))


Swings = tuple[Swing, ...]
AmmoTests = tuple[tuple[Weapon, int], ...]


def _in_a_bout(fighter: Fighter, bout: Bout, *rest: object) -> Abilities:
    return wielding(fighter, *bout.weapons)


SQUARES_UP = Effect[Bout, [Fighter]]()  # before the dice are counted
ATTACK_DICE = Quality[int, [Fighter, Bout]](_in_a_bout)
HIT_MODIFIERS = Modifier[HitModifiers, [Fighter, Weapon, Fighter, Bout]](  # the attacker, and then the target
    lambda fighter, weapon, *rest: wielding(fighter, weapon)
)
ASSISTS = Modifier[bool, [Fighter, Fighter]]()  # whether a friend who is Engaged with the target does
ATTACKED = Trigger[[Fighter, Bout]](_in_a_bout)  # as the dice are picked up
SWINGS = Effect[Swings, [Fighter, Bout]](_in_a_bout)  # the dice, before they are rolled
PARRIES_WITH = Quality[bool, [Weapon]](lambda weapon: traits_of(weapon.profiles[0]))
MORE_PARRIES = Quality[int, [Fighter]]()  # that need no weapon
CAN_BE_PARRIED = Quality[bool, [Weapon, Weapon]](lambda weapon, by: traits_of(weapon.profiles[0]))
# The dice aimed at a defender, after any parries, and who rolled them. A hit is cancelled by making its `natural` 0.
DEFENDS = Effect[Swings, [Fighter, Fighter]]()
DEFENDED = Trigger[[Fighter, Fighter, Swings]]()  # the same, as they finally stand
ABOUT_TO_LAND = Effect[Swings, [Fighter, Bout]](_in_a_bout)  # one for each hit
MELEE_HITS = Trigger[[Fighter, Hit, tuple[int, ...]]](lambda victim, hit, naturals: hit.traits)  # once resolved
LANDED = Trigger[[Fighter, Fighter, Swings]]()  # the same, for the attacker; given the victim
DREW_BLOOD = Trigger[[Fighter]]()  # for each unsaved wound that they deal with a Melee weapon
REACTION = Effect[Bout | None, [Fighter, Fighter]]()  # how a fighter strikes back at an attacker; None if they do not


def react(table: Table, fighter: Fighter, against: Fighter, turned: bool = False) -> None:
    fighter, against, bout = table[fighter], table[against], None
    if not (fighter.on_board and against.on_board):
        return
    reach = engaged_with if "disarmed" in fighter.conditions else opponents_of
    if may_react(table.state, fighter) and against in reach(table.state, fighter):
        bout = reaction_of(table, fighter, choose_to_strike_back(table, fighter, against), turned)
    if bout := REACTION.ask(table, bout, fighter, against):
        attack(table, table[fighter], [against], bout)


def choose_to_strike_back(table: Table, fighter: Fighter, against: Fighter) -> tuple[Weapon, ...]:
    if "disarmed" in fighter.conditions:
        return (BARE_HANDS,)
    arms = ways_to_strike_back(table.state, fighter, against)
    ways = {listed(name_in_hand(fighter, weapon) for weapon in way): way for way in arms}
    why = Why(fighter, f"With what does {fighter.name} strike back at {against.name}?")
    return ways[table.dice.choose("reaction", why, tuple(ways))]


def reaction_of(table: Table, fighter: Fighter, weapons: Sequence[Weapon], turned: bool = False) -> Bout:
    penalty = 2 if "broken" in fighter.conditions else 0
    penalty += 2 if Token(ENTANGLED, fighter=fighter.id) in table.done else 0
    held = (BARE_HANDS,) if "disarmed" in fighter.conditions else tuple(weapons)
    return Bout(held, reaction=True, turned=turned, modifier=-penalty)


def may_react(state: State, fighter: Fighter) -> bool:
    return "blaze" not in fighter.conditions or BRAVES_FIRE.ask(state, False, fighter)


def is_quick_enough(table: Table, enemy: Fighter) -> bool:
    return checks.initiative(table, enemy, "to strike as they go")


def strike_as_they_go(table: Table, fighter: Fighter, mid_fight: bool = False) -> None:
    """Each enemy that a fighter tries to leave makes Reaction attacks, on passing an Initiative test."""

    def strike(enemy: Fighter) -> None:
        if table[fighter] not in engaged_with(table.state, table[enemy]):
            return
        if is_quick_enough(table, table[enemy]):
            react(table, enemy, fighter)
            if mid_fight:
                table.done |= {Token(REACTED, fighter=enemy.id)}
        else:
            table.say(f"{enemy.name} is too slow to strike")

    left = engaged_with(table.state, table[fighter])
    table.in_turn(*(partial(strike, enemy) for enemy in left if may_react(table.state, enemy)))


def attack_dice(fighter: Fighter, weapons: Sequence[Weapon], charged: bool) -> list[Weapon]:
    return _dice_of(fighter, Bout(tuple(weapons), charged))[0]


def _dice_of(fighter: Fighter, bout: Bout) -> tuple[list[Weapon], list[str]]:
    """One weapon for each die, and the abilities that count. A Sidearm takes one at most."""
    held = [weapon for weapon in bout.weapons if hands_for(fighter, weapon)]
    extra = [weapon for weapon in bout.weapons if weapon not in held]
    two_weapons = len(held) == 2 and BARE_HANDS not in held
    dice = fighter.stats.a + bout.extra_dice + (1 if two_weapons else 0) + (1 if bout.charged else 0)
    dice, sources = ATTACK_DICE.traced(dice, fighter, bout)
    sidearms = [weapon for weapon in held if in_melee(fighter, weapon).sidearm]
    others = [weapon for weapon in held if weapon not in sidearms] or [BARE_HANDS]
    return [*sidearms, *islice(cycle(others), dice)][: dice if held else 0] + extra, sources


def _accuracy(fighter: Fighter, weapon: Weapon) -> int:
    return weapon.profiles[0].accuracy[1] if in_melee(fighter, weapon).melee else 0


def _need(fighter: Fighter, modifier: int) -> int:
    if not fighter.stats.ws:
        return 7
    return 6 if "blind" in fighter.conditions else max(fighter.stats.ws - modifier, 2)


def to_hit(fighter: Fighter, weapon: Weapon, modifier: int = 0) -> int:
    """With the weapon's accuracy, and none of the modifiers of a fight."""
    return _need(fighter, _accuracy(fighter, weapon) + modifier)


def _modifier(state: State, fighter: Fighter, weapon: Weapon, target: Fighter, bout: Bout) -> tuple[int, list[str]]:
    """With the abilities that count."""

    def has_others(one: Fighter, besides: Fighter) -> bool:
        """Whether they are Engaged with anyone else of that fighter's side."""
        return any(f.id != besides.id and not opposed(state, f, besides) for f in engaged_with(state, one))

    friends = [f for f in engaged_with(state, target) if f.id != fighter.id and not opposed(state, f, fighter)]
    assists = [ASSISTS.traced(state, not has_others(friend, target), friend, target) for friend in friends]
    modifiers = HitModifiers(
        accuracy=_accuracy(fighter, weapon),
        assists=sum(helps for helps, _ in assists),
        interference=-sum(f.id != target.id and not has_others(f, fighter) for f in engaged_with(state, fighter)),
        turning=-1 if bout.turned else 0,
        other=bout.modifier - (2 if "shackled" in fighter.conditions else 0),
    )
    modifiers, sources = HIT_MODIFIERS.traced(state, modifiers, fighter, weapon, target, bout)
    return sum(modifiers), sources + [name for _, names in assists for name in names]


def credit(table: Table, fighter: Fighter, sources: Sequence[str]) -> None:
    """Name the abilities that count in a fight, in the log and in the working."""
    if names := list(dict.fromkeys(sources)):
        table.say(f"{listed(names)} {'counts' if len(names) == 1 else 'count'} as {fighter.name} fights")
    for name in names:
        table.note(Counted(fighter.id, name))


def _pick_up_dice(table: Table, fighter: Fighter, targets: Sequence[Fighter], bout: Bout) -> Swings:
    weapons, sources = _dice_of(fighter, bout)
    dice = []
    for weapon, target in zip(weapons, cycle(targets)):
        modifier, more = table.recall(_modifier, fighter, weapon, target, bout)
        dice.append(Swing(target, weapon, modifier))
        sources += more
    swings = SWINGS.ask(table, tuple(dice), fighter, bout)
    credit(table, fighter, sources + [boost.source for swing in swings for boost in swing.boosts])
    return swings


def facing_all(fighter: Fighter, targets: Sequence[Fighter]) -> float:
    """A way to face that has every target in the vision arc: the present one, if that does."""
    ahead = bearing_to(fighter.at, targets[0].at)
    turns = [(bearing_to(fighter.at, target.at) - ahead + 180) % 360 - 180 for target in targets]
    for facing in (fighter.facing, ahead, (ahead + (min(turns) + max(turns)) / 2) % 360):
        if all(in_arc(fighter.at, facing, target.disc, fighter.arc) for target in targets):
            return facing
    raise IllegalStep(f"{fighter.name} cannot face {listed(dict.fromkeys(t.name for t in targets))} at once")


def attack(table: Table, fighter: Fighter, targets: Sequence[Fighter], bout: Bout) -> None:
    """Roll and resolve one fighter's attacks, which are dealt out between the targets in turn."""
    table.in_turn(partial(_roll_attacks, table, fighter, targets, bout))


def _roll_attacks(table: Table, fighter: Fighter, targets: Sequence[Fighter], bout: Bout) -> Then:
    if (facing := facing_all(fighter, targets)) != fighter.facing:
        fighter, bout = table.change(fighter, facing=facing), bout._replace(turned=True)
    ATTACKED.fire(table, fighter, bout)
    dice = _pick_up_dice(table, fighter, targets, SQUARES_UP.ask(table, bout, fighter))
    if not dice:
        return Then()
    targets = [die.target for die in dice]
    none: tuple[Swings, AmmoTests] = (), ()
    rolled, ammo = table.fold(_swing, [(fighter, die) for die in dice], none)
    rolled = tuple(_second_try(table, fighter, swing) for swing in rolled)
    swings: list[Swing] = []
    for target in dict.fromkeys(targets):
        aimed = _parried(table, target, fighter, tuple(swing for swing in rolled if swing.target == target))
        aimed = DEFENDS.ask(table, aimed, target, fighter)
        DEFENDED.fire(table, target, fighter, aimed)
        swings += aimed
    landed = [swing for swing in swings if swing.natural for _ in range(swing.hits)]
    result = f"lands {counted(len(landed), 'hit')}" if landed else "misses"
    names = listed(target.name for target in dict.fromkeys(targets))
    cue = Cue("blow", fighter.id, targets[0].id, hits=len(landed))
    table.say(f"{fighter.name} {'strikes back at' if bout.reaction else 'attacks'} {names}, and {result}", cue=cue)
    stages: list[Callable[[], object]] = []
    landed = list(ABOUT_TO_LAND.ask(table, tuple(landed), fighter, bout))
    for weapon, target in dict.fromkeys((die.weapon, die.target) for die in (*dice, *landed)):
        if hits := [swing for swing in landed if (swing.target, swing.weapon) == (target, weapon)]:
            stages.append(partial(_land, table, fighter, hits, bout.reaction))
    stages += [partial(check_ammo, table, fighter, as_carried(fighter, w), w.profiles[0], tests) for w, tests in ammo]
    return Then(*stages)


def turned_on(table: Table, fighter: Fighter, die: Swing, target: Fighter, bout: Bout) -> Swing:
    """The same die, aimed at someone else. It keeps what abilities have added to it."""
    old, new = (table.recall(_modifier, fighter, die.weapon, one, bout)[0] for one in (die.target, target))
    return die._replace(target=target, modifier=die.modifier - old + new)


def roll_to_strike(dice: Dice, need: int, why: Why) -> int:
    """The natural roll of a hit, or 0 for a miss."""
    return dice.natural("hit", need, why)


def _rolled(table: Table, fighter: Fighter, swing: Swing) -> Swing:
    again = " again" if swing.re_rolled else ""
    words = f"rolls{again} to hit {swing.target.name} with {swing.weapon.called}"
    why = Why(fighter, words, f"{fighter.name} hits{again}", weapon=swing.weapon.name)
    if not swing.re_rolled and (re_roll := _re_roll_of(table.state, fighter, swing)) and re_roll.ones_only:
        natural = table.dice.natural_or_one("hit", _need(fighter, swing.modifier), why)
        return swing._replace(natural=max(natural, 0), fumbled=natural < 0)
    return swing._replace(natural=roll_to_strike(table.dice, _need(fighter, swing.modifier), why))


def _swing(table: Table, die: tuple[Fighter, Swing], so_far: tuple[Swings, AmmoTests]) -> tuple[Swings, AmmoTests]:
    (fighter, swing), (swings, ammo) = die, so_far
    swing, gun = _rolled(table, fighter, swing), in_melee(fighter, swing.weapon)
    if gun.sidearm:
        hits, tests = roll_firepower(table.dice, gun, fighter)
        swing = swing._replace(hits=hits)
        ammo += ((swing.weapon, tests),) if tests else ()
    # In order, so that the same dice in another order are the same outcome.
    return tuple(sorted((*swings, swing), key=_in_order)), ammo


def _in_order(swing: Swing) -> tuple[str, int, str, int, int]:
    return swing.target.id, -swing.natural, swing.weapon.name, -swing.hits, -len(swing.boosts)


def best_hit(swings: Iterable[Swing], attacker: Fighter) -> Swing | None:
    """The one that a defender would most like to stop."""

    def menace(swing: Swing) -> tuple[int, ...]:
        profile = swing.weapon.profiles[0]
        strength = profile.strength_for(attacker.stats.s)
        return len(swing.boosts), swing.natural == 6, profile.damage, strength, swing.natural

    return max((swing for swing in swings if swing.natural), key=menace, default=None)


def _re_roll_of(state: State, fighter: Fighter, swing: Swing) -> checks.ReRoll | None:
    test = checks.Test("hit", traits_of(swing.weapon.profiles[0]), weapon=swing.weapon)
    return checks.re_roll_for(state, fighter, test)


def _second_try(table: Table, fighter: Fighter, swing: Swing) -> Swing:
    if swing.natural or not (re_roll := _re_roll_of(table.state, fighter, swing)):
        return swing
    if re_roll.ones_only and not swing.fumbled:
        return swing
    checks.use_re_roll(table, fighter, re_roll)
    return _rolled(table, fighter, swing._replace(re_rolled=True))


def _parried(table: Table, defender: Fighter, attacker: Fighter, swings: Swings) -> Swings:
    """Each parry has the best hit that it can stop rolled again. No die is rolled again twice."""
    parries = [weapon for weapon in fit_to_fight_with(defender) if PARRIES_WITH.ask(False, weapon)][:MOST_PARRIES]
    parries += [BARE_HANDS for _ in range(MORE_PARRIES.ask(0, defender))]
    dice = list(swings)

    def open_to(parry: Weapon) -> list[Swing]:
        return [s for s in dice if s.natural and not s.re_rolled and CAN_BE_PARRIED.ask(True, s.weapon, parry)]

    # The parry with least choice goes first, so that none is wasted.
    for parry in sorted(parries, key=lambda parry: len(open_to(parry))) if defender.standing else ():
        if best := best_hit(open_to(parry), attacker):
            table.say(f"{defender.name} parries a hit from {attacker.name}'s {best.weapon.name}")
            dice[dice.index(best)] = _rolled(table, attacker, best._replace(re_rolled=True))
    return tuple(dice)


def _land(table: Table, fighter: Fighter, swings: Sequence[Swing], reaction: bool) -> Then:
    """The hits of one weapon on one target."""
    target, weapon = swings[0].target, swings[0].weapon
    swings = tuple(sorted(swings, key=_in_order))
    naturals = tuple(swing.natural for swing in swings)
    if not can_be_hurt(table[target]):
        return Then()
    table.note(Struck(fighter.id, Thing("fighter", target.id)))
    plain, gun = Hit.of(weapon.name, weapon.profiles[0], table[fighter]), in_melee(fighter, weapon)
    plain = changed(plain, reaction=reaction, weapon_type=weapon.type_of(weapon.profiles[0]))
    hit = boosted(plain, swings[0])
    hits: Sequence[Hit] = [
        as_it_lands(table.state, boosted(plain, swing), Blow(target, fighter, swing.natural)) for swing in swings
    ]
    if any(boost.knockback for swing in swings for boost in swing.boosts):
        gun = gun._replace(knockback=True)
    if not _knocked_back(table, target):
        distance, roll = (
            knockback_distance(table.state, weapon, gun, max(one.strength for one in hits)),
            naturals[0] + swings[0].modifier,
        )
        hits = knock_back(table, target, hits, distance, roll, partial(_follow, table, fighter, target))

    def resolve() -> None:
        if gun.melee and DREW_BLOOD.is_answered(table.state, fighter):
            table.in_turn(*(partial(_draw_blood, table, fighter, target, one) for one in hits))
        else:
            suffer(table, target, *hits)
        if table[target].status == "out" and gun.melee and opposed(table.state, fighter, target):
            SLEW.fire(table, fighter)
        MELEE_HITS.fire(table, target, hit, naturals)
        LANDED.fire(table, fighter, target, swings)
        ATTACK_OVER.fire(table, target, hit, fighter)

    return Then(resolve)


def _draw_blood(table: Table, fighter: Fighter, target: Fighter, hit: Hit) -> None:
    before = table[target]
    suffer(table, target, hit)
    now = table[target]
    felled = now.status != before.status and now.is_down
    if felled or now.wounds < before.wounds or now.toughness < before.toughness:
        DREW_BLOOD.fire(table, fighter)


def boosted(hit: Hit, swing: Swing) -> Hit:
    for boost in swing.boosts:
        hit = replace(boost.change(hit), boosts=(*hit.boosts, boost.source))
    return hit


def _knocked_back(table: Table, fighter: Fighter) -> bool:
    """It happens only once in a fight."""
    return any(isinstance(f, Pushed) and (f.fighter, f.cause) == (fighter.id, "Knockback") for f in table.facts)


def _follow(table: Table, fighter: Fighter, target: Fighter) -> None:
    fighter, target = table[fighter], table[target]
    apart = gap(fighter.disc, target.disc)
    if (
        not target.on_board
        or target.z != fighter.z
        or target.held_by
        or apart <= TOUCH
        or engaged_with(table.state, fighter)
    ):
        return
    move = slide(table.state, fighter, bearing_to(fighter.at, target.at), apart)
    if not move.stopped_by and table.dice.agrees("follow", Why(fighter, f"Does {fighter.name} follow {target.name}?")):
        walk(table, fighter, Route(move.path, apart, apart), "follows up", bearing_to(fighter.at, target.at))
