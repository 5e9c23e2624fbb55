"""What a Shoot action is worth. The rules line it up, settle its target and give its odds."""

import math
from typing import NamedTuple

from simulator.analysis.opponent.guns import LoadedGun
from simulator.analysis.opponent.outlook import FRIEND, PINNED, Outlook
from simulator.analysis.opponent.worth import LOSS, USUAL_NEED, chance_on, harm, make_of
from simulator.geometry.measure import Point
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.odds.shots import BEARINGS, ShotOdds, shot_odds, ways_to_fire
from simulator.rules.core.measuring import opposed
from simulator.rules.core.table import Table
from simulator.rules.shooting.ammo import AMMO_SYMBOLS
from simulator.rules.shooting.declaring import Shots, ready
from simulator.rules.shooting.line_of_fire import Aim, Shot
from simulator.rules.shooting.volleys import roll_firepower

BURST = 5.0  # inches from dangerous terrain at which friends fear a stray into it
FRIENDLY_FIRE = 0.03  # the greatest chance of catching a friend with which a Blast or a template is still fired
ROUGH_BEARINGS = BEARINGS[15::30]  # on which a Blast's scatter is tried


class Weighed(NamedTuple):
    shot: Shot  # the first, as it is declared
    gain: float
    risk: float
    hit: float  # the chance of any on the target that was meant

    @property
    def worth(self) -> float:
        return self.gain - self.risk


def declared(state: State, me: Fighter, aim: Aim) -> Shots:
    """None if the rules refuse them, or they are out of range."""
    try:
        shots = ready(state, state.fighters[me.id], aim, blind=False)
    except IllegalStep:
        return ()
    return () if any(shot.band == "out" for shot in shots) else shots


def weigh(outlook: Outlook, state: State, aim: Aim) -> Weighed | None:
    """Over every target that the dice may force. None for a Blast or a template that might well catch a friend."""
    if not (shots := declared(state, outlook.me, aim)):
        return None
    ways = {instead: float(share) for instead, share in ways_to_fire(state, shots, aim).items()}
    gain = risk = hit = 0.0
    caught: dict[str, float] = {}
    for fired, share in ((shots, 1 - sum(ways.values())), *ways.items()):
        missed = 1.0
        for shot in fired:
            if not (gun := outlook.arms.gun_of(shot)):
                return None
            odds = shot_odds(state, shot, ROUGH_BEARINGS)
            theirs, ours = _harm_done(outlook, shot, odds, gun)
            gain, risk = gain + share * theirs, risk + share * (ours + _side_effects(outlook, shot, odds, gun))
            missed *= 1 - float(odds.hit) if shot.target is shots[0].target else 1.0
            for id, chance in odds.others.items() if shot.form != "line" else ():
                caught[id] = caught.get(id, 0.0) + share * chance
        hit += share * (1 - missed)
    me = outlook.me
    for id, chance_caught in caught.items():
        if not opposed(state, me, state.fighters[id]) and chance_caught > FRIENDLY_FIRE * (2 if id == me.id else 1):
            return None
    return Weighed(shots[0], gain, risk, hit)


def _harm_done(outlook: Outlook, shot: Shot, odds: ShotOdds, gun: LoadedGun) -> tuple[float, float]:
    """To the enemy, and to friends."""
    state, theirs, ours = outlook.state, 0.0, 0.0
    target = shot.target if shot.form == "line" else None
    for id, chance in ({target.id: odds.hit, **odds.others} if target else odds.others).items():
        victim = state.fighters[id]
        need = min(shot.need, 6) if target and id == target.id else USUAL_NEED
        details = (need, shot.blow_on(victim).short_range) if outlook.thorough else ()
        loss = harm(outlook.arms, gun, make_of(victim).body, *details)
        if opposed(state, outlook.me, victim):
            worth, pinning = outlook.stakes(victim)
            theirs += float(chance) * (worth * loss + pinning)
        else:
            ours += float(chance) * FRIEND * (loss + PINNED)
    return theirs, ours


def _side_effects(outlook: Outlook, shot: Shot, odds: ShotOdds, gun: LoadedGun) -> float:
    """The cost of what it may set off: the terrain, the hull and the gun itself."""
    state, me, cost = outlook.state, outlook.me, backfire(outlook, gun)
    for id, chance in odds.terrain.items():
        near = (f for f in state.on_board if math.dist(f.at, state.feature(id).at) <= BURST)
        cost += float(chance) * LOSS["flesh"] * sum(not opposed(state, me, fighter) for fighter in near)
    return cost - float(odds.breach) * outlook.breach_worth(*_hole(state, shot)) if odds.breach else cost


def _hole(state: State, shot: Shot) -> tuple[Point, str]:
    if shot.form == "line" and shot.breach:
        return shot.breach.at, shot.breach.tile
    return shot.mark.at, state.tile_of(shot.mark.at).id


def backfire(outlook: Outlook, gun: LoadedGun) -> float:
    me = outlook.me
    if not AMMO_SYMBOLS.own_answers(me, gun.weapon, gun.profile, 1):
        return 0.0

    def is_lost(table: Table) -> bool:
        if symbols := roll_firepower(table.dice, gun.handling, me).ammo_tests:
            AMMO_SYMBOLS.fire(table, me, gun.weapon, gun.profile, symbols)
        return not table[me].on_board

    return FRIEND * outlook.value(me) * chance_on(outlook.state, is_lost)
