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
    friendly_fire: float  # the greatest chance that a Blast or a template catches any one friend

    @property
    def worth(self) -> float:
        return self.gain - self.risk


def declared(state: State, me: Fighter, aim: Aim) -> Shots:
    """Empty if the rules refuse them, or they are out of range."""
    try:
        shots = ready(state, state.fighters[me.id], aim, blind=False)
    except IllegalStep:
        return ()
    return () if any(shot.band == "out" for shot in shots) else shots


def weigh(outlook: Outlook, state: State, aim: Aim) -> Weighed | None:
    """Over every target that the dice may force. None for a shot that is bad as declared, or might blast a friend."""
    if not (shots := declared(state, outlook.me, aim)):
        return None
    meant = _fired(outlook, state, shots, shots[0])
    if meant.worth <= 0:
        return None
    figures: tuple[float, ...] = meant[1:]
    for instead, share in ways_to_fire(state, shots, aim).items():
        turned = zip(figures, _fired(outlook, state, instead, shots[0])[1:], meant[1:], strict=True)
        figures = tuple(so_far + float(share) * (new - old) for so_far, new, old in turned)
    weighed = Weighed(shots[0], *figures)
    return weighed if weighed.friendly_fire <= FRIENDLY_FIRE else None


def _fired(outlook: Outlook, state: State, shots: Shots, meant: Shot) -> Weighed:
    me, gain, risk, missed, friendly_fire = outlook.me, 0.0, 0.0, 1.0, 0.0
    for shot in shots:
        if gun := outlook.arms.gun_of(shot):
            odds = shot_odds(state, shot, ROUGH_BEARINGS)
            theirs, ours = _harm_done(outlook, shot, odds, gun)
            gain, risk = gain + theirs, risk + ours + _side_effects(outlook, shot, odds, gun)
            missed *= 1 - float(odds.hit) if shot.target is meant.target else 1.0
            for id, chance in odds.others.items() if shot.form != "line" else ():
                if not opposed(state, me, state.fighters[id]):  # one may take twice the risk oneself
                    friendly_fire = max(friendly_fire, float(chance) / (2 if id == me.id else 1))
    return Weighed(meant, gain, risk, 1 - missed, friendly_fire)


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
