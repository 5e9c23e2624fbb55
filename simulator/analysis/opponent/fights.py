"""Plans for close combat: to charge, to fight on, to get away, and to finish off the fallen."""

import math
from functools import partial

import numpy as np

from simulator.analysis.opponent.moves import by_place, step_to, within
from simulator.analysis.opponent.outlook import Outlook
from simulator.analysis.opponent.plans import WORTH_DOING, Idea, Ideas, Plan
from simulator.analysis.opponent.shots import Shooting
from simulator.analysis.opponent.spots import footing
from simulator.analysis.opponent.views import HIDDEN, lines_of
from simulator.analysis.opponent.worth import HELPLESS, blows, chance_on, make_of, usual
from simulator.geometry.measure import gap
from simulator.model.fighters import Fighter
from simulator.rules.close_combat.fighting import roll_to_break_away, roll_to_retreat
from simulator.rules.close_combat.melee import is_quick_enough
from simulator.rules.core.measuring import helpless_near, opposed

NEXT_TURN = 0.5  # how much the blows of the enemy's own activation are feared
FALLING_SHORT = 0.1  # what a failed charge costs
NOTHING_ELSE = 0.15  # added to a charge for one with no gun and no goal


def _exchange(outlook: Outlook, foe: Fighter, charged: bool) -> tuple[float, float]:
    """The harm that the fighter's blows would do, and the enemy's in return."""
    arms, body = make_of(foe)
    return blows(outlook.arms, body, charged), blows(arms, outlook.body, False)


def charges(outlook: Outlook) -> Ideas:
    state, me = outlook.state, outlook.me
    for foe in state.around(me.at, outlook.arms.charges[-1][0] + me.radius):
        if not opposed(state, me, foe):
            continue
        if foe.status == "injured":
            worth = HELPLESS * outlook.bounty(foe)
        else:
            dealt, taken = _exchange(outlook, foe, True)
            worth = dealt * outlook.stakes(foe)[0] - (1 - dealt) * taken * (1 + NEXT_TURN) / 2
            worth += NOTHING_ELSE if dealt and not (outlook.arms.guns or outlook.duty) else 0.0
        yield Idea(worth + outlook.gains.max(), partial(_charge, outlook, foe, worth))


def _charge(outlook: Outlook, foe: Fighter, worth: float) -> Ideas:
    state, me, spots = outlook.state, outlook.me, outlook.spots
    if foe.z == me.z:
        apart = np.abs(outlook.reach.xy - complex(*foe.at))
        runs = np.where(lines_of(spots, state, foe)[0, outlook.places] < HIDDEN, outlook.reach.costs + apart, math.inf)
        run = runs.min() - me.radius - foe.radius
        place = int(np.where(runs < math.inf, apart, math.inf).round(6).argmin())
    else:
        run, place = gap(me.disc, foe.disc) + 2 * abs(foe.z - me.z), 0
    if (chance := outlook.arms.charge_chance(round(run, 6))) > 0.5:
        peril = outlook.danger[footing(spots, foe.at).nearest] - outlook.risks[0]
        exposure = outlook.standing_fear[0] - outlook.standing_fear[place] / 2
        ground = outlook.progress[place] - outlook.progress[0] + exposure - peril
        step, why = {"do": "charge", "target": foe.id}, f"Charge {foe.name}"
        yield Plan(chance * worth - (1 - chance) * FALLING_SHORT + ground, (step,), why, place, chance * worth)


def fights(outlook: Outlook, opponents: list[Fighter], is_engaged: bool) -> Ideas:
    """Standing idle is no plan: the only question is whether to fight or to get away."""
    exchanges = [_exchange(outlook, foe, False) for foe in opponents]
    for foe, (dealt, _) in zip(opponents, exchanges, strict=True) if "fight" not in outlook.taken else ():
        worth = dealt * outlook.stakes(foe)[0]
        yield Plan(worth + 2 * WORTH_DOING, ({"do": "fight", "target": foe.id},), f"Fight {foe.name}", 0, worth)
    if is_engaged and not outlook.taken and not outlook.is_holding:
        dealt, taken = max(dealt for dealt, _ in exchanges), min(sum(taken for _, taken in exchanges), 1.0)
        quick = [chance_on(outlook.state, partial(is_quick_enough, enemy=foe)) for foe in opponents]
        parting = min(sum(chance * blow for chance, (_, blow) in zip(quick, exchanges, strict=True)), 1.0)
        if (saved := (1 - dealt) * taken * (1 + NEXT_TURN) - parting - taken * NEXT_TURN) > dealt / 2:
            yield Idea(1.0, partial(_retreats, outlook, saved, taken))


def _retreats(outlook: Outlook, saved: float, taken: float) -> Ideas:
    me = outlook.me
    away = chance_on(outlook.state, partial(roll_to_break_away, fighter=me))
    worth = saved + away * taken * NEXT_TURN

    def retreat(place: int, _: float) -> Ideas:
        why = f"Retreat from a fight that is lost, which gets away {away:.0%} of the time"
        yield Plan(worth, (step_to(outlook, place, "retreat"),), why, place)

    inches = usual(roll_to_retreat, me)
    is_on = (within(outlook, 2 * inches) > -math.inf) & (outlook.reach.costs >= inches)
    return by_place(outlook, np.where(is_on, 2 + outlook.comfort, -math.inf), retreat)


def coups(outlook: Outlook, shooting: Shooting) -> Ideas:
    state, me = outlook.state, outlook.me
    if [other for other in state.on_board if other.status == "injured" and math.dist(other.at, me.at) < 4]:
        for foe in helpless_near(state, me):
            worth, step = HELPLESS * outlook.bounty(foe), {"do": "coup-de-grace", "target": foe.id}
            if worth > 0:
                yield Plan(worth + shooting.after + WORTH_DOING, (step,), f"Finish off {foe.name}", 0, worth)
