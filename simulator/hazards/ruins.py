"""Hive Ruins: the Ancient Imperium's relics, Abandoned Hardware and Forgotten Ordnance."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import shapely

from simulator.abilities.fields import REFRACTOR
from simulator.dice.questions import D6, EITHER_PLAYER, TWO_D6, Die, Why
from simulator.geometry.measure import Disc, Point
from simulator.hazards.effects import drop_those_on, first_of_its_kind, reward, roll_to_pierce, tally
from simulator.hazards.nearness import Use, in_range, near, zones
from simulator.model.events import Cue
from simulator.model.fields import Name
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import State, Token
from simulator.model.words import capital, counted, listed
from simulator.rules.battle.aftermath import EXPERIENCE
from simulator.rules.core import checks
from simulator.rules.core.catalogue import Abilities
from simulator.rules.core.checks import TEST_BONUS, Test
from simulator.rules.core.kinds import Kind, Problem
from simulator.rules.core.measuring import near_feature
from simulator.rules.core.moments import BATTLE_ENDED, TERRAIN_STIRS
from simulator.rules.core.names import feature_title
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import HIT_LANDS, Blow, Hit
from simulator.rules.harm.injury import BURNT_OUT, injury_roll, pin
from simulator.rules.morale.recovery import RECOVERY_RESULT
from simulator.rules.shooting.dangerous import TERRAIN_HIT
from simulator.rules.shooting.explosions import explode

RELIC, TERMINAL, BOMB = "holy-imperialis", "ancient-terminal", "unexploded-ordnance"
PYLON = 2.5  # the height of a force barrier's pylons; a level shot flies half way up them
AT_TERMINAL = Use((TERMINAL,), ready=lambda state, terminal: terminal.id not in state.marks)
AT_BOMB = Use((BOMB,), 3, ready=lambda state, bomb: state.tokens.get(tally(bomb)))


def _awe(state: State, relic: Feature, bonus: int, fighter: Fighter, test: Test) -> int:
    """The Holy Imperialis."""
    if test.name != "willpower" or relic != _nearby_relic(state, fighter):
        return bonus
    return bonus + (-2 if fighter.cultist else 2)


def _nearby_relic(state: State, fighter: Fighter) -> Feature | None:
    """Two add no more than one."""
    return next((relic for relic in state.features(RELIC) if near_feature(state, fighter, relic, 6)), None)


def _salvage(table: Table, arcana: Feature) -> None:
    """Mechanicus Arcana."""
    gangs = list({fighter.gang for fighter in near(table.state, arcana, 1)})
    if len(gangs) == 1 and table.first_time(Token(arcana.kind, gang=gangs[0])):
        reward(table, gangs[0], "credits", D6, 10)


@AT_TERMINAL.action("search-terminal", "Access Terminal", "double")
def search_terminal(table: Table, fighter: Fighter, feature: Name | None = None) -> None:
    table.put("marks", AT_TERMINAL.pick(table.state, fighter, feature).id, "inert")
    why, test = Why(fighter, "tests Intelligence at the terminal"), Test("intelligence", occasion="lock")
    need = max(fighter.stats.int + 2 - checks.bonus_to(table, fighter, test), 3)
    total = table.dice.natural(test.name, need, why, TWO_D6)
    table.say(f"{fighter.name} {'draws out its secrets' if total else 'learns nothing'}, and the terminal goes dark")
    if not total:
        return
    why = Why(fighter, "rolls for what the terminal holds")
    prize = table.dice.roll(
        "loot", D6, why, lambda face: "Reputation" if face <= 2 else "credits" if face <= 4 else EXPERIENCE
    )
    reward(table, fighter if prize == EXPERIENCE else fighter.gang, prize, D6, 10 if prize == "credits" else 1)
    # Of the ways to throw an even total, one is a double.
    ways = Die("Double", ("yes", *["no"] * (TWO_D6.faces.count(total) - 1)))
    if total == 12 or (
        total % 2 == 0
        and table.dice.face("double", ways, Why(fighter, f"says whether the {total} was a double")) == "yes"
    ):
        reward(table, fighter.gang, "credits", TWO_D6, 10)


def _operate(table: Table, station: Feature, face: str | None, fighter: Fighter) -> str | None:
    if face or fighter.status != "injured" or not in_range(table.state, fighter, station, 3):
        return face
    if not first_of_its_kind(table, station, fighter):
        return None
    if not table.dice.agrees("medicae", Why(fighter, f"Does {fighter.name} trust the medicae station?")):
        return None
    return "flesh" if checks.intelligence(table, fighter, "at the medicae station") else "out"


def _shield(state: State, barrier: Feature, hit: Hit, blow: Blow, traits: Abilities) -> Hit:
    """Force Barriers."""
    shooter, victim = blow.attacker, blow.victim
    if not (shooter and blow.ranged) or state.marks.get(barrier.id) == BURNT_OUT:
        return hit
    line = shapely.LineString((shooter.at, victim.at))
    crossing = barrier.geometry.intersection(line)
    if crossing.is_empty:
        return hit
    # How high the floor would be under the shot as it passes, if it sloped from one base to the other.
    level = shooter.z + (victim.z - shooter.z) * line.project(crossing.centroid, normalized=True)
    between = abs(level - barrier.bottom) <= PYLON / 2
    return replace(hit, shield=REFRACTOR._replace(feature=barrier.id)) if between else hit


def _tick(table: Table, bomb: Feature) -> None:
    """Unexploded Ordnance."""
    state, counter = table.state, Token("rounds", bomb.id)  # free play counts from when the bomb was placed
    round = state.battle.round if state.battle else state.tokens.get(counter, 0) + 1
    table.count(counter, round)
    if round < 2:
        return
    table.count(tally(bomb), tokens := state.tokens.get(tally(bomb), 0) + 1)
    if (
        round < 3
        or tokens < 2
        or not table.dice.at_most(
            "hazard", tokens - 1, Why(EITHER_PLAYER, "rolls to see if the bomb goes off", "To go off")
        )
    ):
        table.say(f"The bomb ticks on, with {counted(tokens, 'token')}", cue=Cue(by=bomb.id))
        return
    caught = near(state, bomb, 6)
    table.clear_away(bomb)
    names = listed(fighter.name for fighter in caught) or "nobody"
    table.say(
        f"The bomb explodes, and catches {names}", "blast", path=(bomb.at,), radius=6 + bomb.spread, cue=Cue(by=bomb.id)
    )
    for fighter in caught:
        injury_roll(table, fighter, "a bomb")
    drop_those_on(table, bomb)
    for fighter in [fighter for fighter in table.state.on_board if fighter.standing and not table.state.hides(fighter)]:
        if checks.initiative(table, fighter, "against the shock"):
            table.say(f"{fighter.name} keeps their feet")
        else:
            pin(table, fighter)


@AT_BOMB.action("disarm", "Disarm", "double")
def disarm(table: Table, fighter: Fighter, feature: Name | None = None) -> None:
    """With the better of Intelligence and Cool."""
    bomb = AT_BOMB.pick(table.state, fighter, feature)
    test = checks.intelligence if fighter.stats.int <= fighter.stats.cl else checks.cool
    passed = test(table, fighter, "to disarm the bomb")
    left = table.state.tokens[tally(bomb)] - (1 if passed else 0)
    table.count(tally(bomb), left)
    table.say(f"{fighter.name} {'buys time' if passed else 'fumbles'}: the bomb has {counted(left, 'token')}")


def _bomb_advice(state: State) -> Iterator[Problem]:
    bombs, middle = state.features(BOMB), state.deck.middle
    if len(bombs) > 2:
        yield Problem("There should be two pieces of unexploded ordnance at most.")
    for bomb in bombs:
        if math.dist(bomb.at, middle) - bomb.spread > 12:
            yield Problem(
                f'{capital(feature_title(state, bomb))} should be within 12" of the middle of the board.', bomb.at
            )


def _blow_up(table: Table, drum: Feature, hit: Hit, point: Point) -> None:
    """Fuel Drums and Ammo Crates."""
    if roll_to_pierce(table, drum, hit, 7, "explodes"):
        table.clear_away(drum)
        explode(table, Disc(*drum.at, 1.5, drum.bottom), table.state.weapon("frag grenade"))
        drop_those_on(table, drum)


_kind = partial(Kind, family="Ruins")
_explosive = partial(
    _kind,
    size=1,
    height=1,
    dangerous=True,
    hooks=(TERRAIN_HIT.watch(_blow_up),),
    zones=lambda state, drum: [("Blast", max(1.5 - (drum.radius or drum.spread / math.sqrt(2)), 0.0))],
)
_EXPLODES = "Good cover, until a hit makes 7 on a D6 + Strength: then it bursts as a frag grenade."
RECORDS = (
    _kind(
        RELIC,
        "Adds 2 to Willpower checks within 6\", or takes 2 from a cultist's.",
        is_round=True,
        height=4,
        hooks=(TEST_BONUS.watch(_awe),),
        zones=zones(("Willpower", 6.0)),
    ),
    _kind(
        "mechanicus-arcana",
        'Worth D6x10 credits to a gang that alone is within 1" when the battle ends.',
        size=1.5,
        is_round=True,
        height=1.5,
        hooks=(BATTLE_ENDED.watch(_salvage),),
        zones=zones(("Claims", 1.0)),
    ),
    _kind(
        TERMINAL,
        "One try, at Intelligence -2, for Reputation, credits or Experience.",
        size=1.5,
        height=1.5,
        actions=(search_terminal,),
        zones=zones(("In reach", 1.0)),
    ),
    _kind(
        "medicae-station",
        'The Seriously Injured within 3" may stake their Recovery on Intelligence: a Flesh Wound, or Out of Action.',
        height=1.5,
        hooks=(RECOVERY_RESULT.watch(_operate),),
        zones=zones(("Treats", 3.0)),
    ),
    _kind(
        "vox-relay",
        'Fighters within 3" can join a Group Activation from any distance.',
        size=1.5,
        is_round=True,
        height=3,
        role="relay",
        reach=3.0,
        zones=zones(("Relays", 3.0)),
    ),
    _kind(
        "force-barrier",
        "Gives a refractor field against shots that pass between its pylons, until it burns out.",
        size=4,
        width=0,
        hooks=(HIT_LANDS.watch(_shield),),
    ),
    _kind(
        BOMB,
        'Gains a token each round, and from round 3 may explode: an Injury die for all within 6". It can be disarmed.',
        size=2,
        is_round=True,
        height=1.5,
        hooks=(TERRAIN_STIRS.watch(_tick),),
        actions=(disarm,),
        status=lambda state, bomb: counted(state.tokens[tally(bomb)], "token") if tally(bomb) in state.tokens else "",
        warnings=_bomb_advice,
        zones=zones(("Disarm", 3.0), ("Blast", 6.0)),
    ),
    _explosive("fuel-drum", _EXPLODES, is_round=True),
    _explosive("ammo-crate", _EXPLODES),
)
