"""Plans to shoot: at the enemy, at the hull beside them, and at what the scenario wants destroyed."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from simulator.analysis.opponent.guns import SAFE_FROM_A_BLAST, LoadedGun, chance_with
from simulator.analysis.opponent.hull import HullShot
from simulator.analysis.opponent.moves import headway, purpose, step_to
from simulator.analysis.opponent.outlook import FRIEND, LYING_LOW, PINNED, Outlook
from simulator.analysis.opponent.plans import Idea, Ideas, Plan, Step
from simulator.analysis.opponent.views import HIDDEN, RANGES
from simulator.analysis.opponent.worth import LOSS, SNAP, STEADY, USUAL_NEED, harm, make_of
from simulator.geometry.cached import cached_property
from simulator.geometry.measure import Floats, Point, along, bearing_to, between, gap, in_arc, nearest_on
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.layout import Thing
from simulator.model.records import changed
from simulator.model.state import State
from simulator.odds.shots import ShotOdds, anonymous, attack_odds, shot_odds, volleys
from simulator.odds.trial import outcomes_on
from simulator.rules.battle.goals import Goal
from simulator.rules.core.actions import has_aimed, may_turn
from simulator.rules.core.measuring import opposed
from simulator.rules.core.sight import COVERS, Cover
from simulator.rules.core.table import Table
from simulator.rules.shooting.ammo import AMMO_SYMBOLS, why_no_reload
from simulator.rules.shooting.dangerous import dangerous
from simulator.rules.shooting.flights import STRAY_BAND
from simulator.rules.shooting.line_of_fire import SHOT_AT, Aim, Shot, line_up, other_sidearms
from simulator.rules.shooting.scenery import batter
from simulator.rules.shooting.volleys import roll_firepower

BURST = 5.0  # inches from dangerous terrain at which friends fear a stray into it
FRIENDLY_FIRE = 0.03  # the greatest chance of catching a friend with which a Blast or a template is still fired
ROUGH_BEARINGS = np.arange(15.0, 360, 30)  # on which a Blast's scatter is tried
RELOADING, UNARMED = 0.04, 0.2


class Weighed(NamedTuple):
    gain: float
    risk: float
    hit: float


def _hole(outlook: Outlook, shot: Shot) -> tuple[Point, str]:
    if shot.form == "line" and shot.breach:
        return shot.breach.at, shot.breach.tile
    return shot.mark.at, outlook.state.tile_of(shot.mark.at).id


def weigh(outlook: Outlook, shot: Shot, odds: ShotOdds, gun: LoadedGun) -> Weighed | None:
    """None for a Blast or a template that might well catch a friend."""
    state, me, gain, risk = outlook.state, outlook.me, 0.0, 0.0
    hits = {shot.target.id: odds.hit, **odds.others} if shot.target and shot.form == "line" else odds.others
    for id, exactly in hits.items():
        victim, chance = state.fighters[id], float(exactly)
        need = min(shot.need, 6) if victim is shot.target and shot.form == "line" else USUAL_NEED
        details = (need, shot.blow_on(victim).short_range) if outlook.thorough else ()
        loss = harm(outlook.arms, gun, make_of(victim).body, *details)
        if opposed(state, me, victim):
            worth, pinning = outlook.stakes(victim)
            gain += chance * (worth * loss + pinning)
        elif shot.form != "line" and chance > FRIENDLY_FIRE * (2 if id == me.id else 1):
            return None
        else:
            risk += chance * FRIEND * (loss + PINNED)
    for id, exactly in odds.terrain.items():
        near = (f for f in state.on_board if math.dist(f.at, state.feature(id).at) <= BURST)
        risk += float(exactly) * LOSS["flesh"] * sum(not opposed(state, me, fighter) for fighter in near)
    if odds.breach:
        risk -= float(odds.breach) * outlook.breach_worth(*_hole(outlook, shot))
    return Weighed(gain, risk, float(odds.hit))


def backfire(outlook: Outlook, gun: LoadedGun) -> float:
    """What a gun is likely to cost whoever fires it."""
    me = outlook.me
    if not AMMO_SYMBOLS.own_answers(me, gun.weapon, gun.profile, 1):
        return 0.0

    def survives(table: Table) -> bool:
        if symbols := roll_firepower(table.dice, gun.handling, me).ammo_tests:
            AMMO_SYMBOLS.fire(table, me, gun.weapon, gun.profile, symbols)
        return table[me].on_board

    return FRIEND * outlook.value(me) * float(outcomes_on(outlook.state, survives).get(False, 0))


def _by_eye(state: State, me: Fighter, gun: LoadedGun, foe: Fighter, cover: Cover) -> Shot | None:
    """The range's shot, with a guess at where it ends and who is near it. None for one that is at all unusual."""
    if gun.handling.form != "line" or gun.handling.needs_air or gun.handling.reckless or foe.z != me.z:
        return None
    if SHOT_AT.own_answers(foe) or not (may_turn(state, me) or in_arc(me.at, me.facing, foe.disc, me.arc)):
        return None
    apart, bearing = gap(me.disc, foe.disc), bearing_to(me.at, foe.at)
    run, met = state.terrain(me.z).blockers.first(me.at, bearing, me.radius + gun.reach)
    start, near, end = (along(me.at, bearing, me.radius + way) for way in (0.0, apart, run - me.radius))
    if run < me.radius + apart or any(_passes(f.at, f.spread + STRAY_BAND, start, end) for f in dangerous(state)):
        return None
    others = (f for f in state.around(between(start, near), apart / 2 + STRAY_BAND) if f.id not in (me.id, foe.id))
    at_risk = tuple(f for f in others if f.z == me.z and _passes(f.at, f.radius + STRAY_BAND, start, near))
    shot = gun.shot(apart <= gun.profile.short_range(me.stats.s), cover, foe.prone, has_aimed(state, me))
    return changed(shot, shooter=me, target=foe, mark=foe.disc, end=end, end_on=met, at_risk=at_risk)


def _passes(point: Point, inches: float, start: Point, end: Point) -> bool:
    return math.dist(point, nearest_on(point, start, end)) <= inches


class Shooting:
    """From where the fighter stands. `near` has the gains of one Move, if there is an action to spare for one."""

    def __init__(self, outlook: Outlook, near: Floats | None = None) -> None:
        self.outlook, self.near, self.both = outlook, near, outlook.actions > 1

    @cached_property
    def after(self) -> float:
        return self._onward()[0]

    def _onward(self, relief: Floats | float = 0.0) -> tuple[float, int]:
        """What a Move can add once the shot is taken, and where to."""
        if self.near is None or not self.both:
            return 0.0, 0
        gains = self.near + relief
        place = int(gains.round(6).argmax())
        return max(float(gains[place]), 0.0), place

    def ideas(self) -> Ideas:
        outlook, me = self.outlook, self.outlook.me
        if "shoot" not in outlook.taken or outlook.arms.shoots_twice:
            yield from self.at_those_in_view()
            if (duty := outlook.duty) and (goal := duty.goal) and goal.task == "attack":
                for gun in outlook.arms.guns:
                    if gun.handling.form == "line" and math.dist(me.at, goal.at) <= gun.reach:
                        yield Idea(goal.worth, partial(self._demolish, gun, goal))
        if outlook.standing_fear[0] > LYING_LOW and not self.both:
            yield Plan(self._ducking(), ({"do": "take-cover"},), "Take cover, where the enemy cannot shoot back")
        for name in dict.fromkeys(me.empty):
            if not why_no_reload(outlook.state, me, name):
                worth = (RELOADING if outlook.arms.guns else UNARMED) + self.after
                yield Plan(worth, ({"do": "reload", "weapon": name},), f"Reload the {name}")

    def at_those_in_view(self) -> Ideas:
        if self.outlook.in_view:
            yield from self._at_the_enemy()
            yield from self._at_the_hull()

    def _ducking(self) -> float:
        outlook = self.outlook
        if outlook.standing_fear[0] <= LYING_LOW or outlook.is_holding or outlook.in_danger:
            return 0.0
        if "stand-up" in outlook.taken:
            return 0.0
        return float(outlook.standing_fear[0] - outlook.fear(prone=True)[0]) - LYING_LOW

    def _at_the_enemy(self) -> Ideas:
        outlook, guesses = self.outlook, []
        lines = zip(outlook.in_view, outlook.lines[:, 1, 0].tolist(), strict=True)
        seen = [(round(gap(outlook.me.disc, foe.disc), 6), foe, line) for foe, line in lines if line < HIDDEN]
        steadiness = STEADY if self.both or has_aimed(outlook.state, outlook.me) else SNAP
        nearest = min((apart for apart, _, _ in seen), default=0.0)
        for apart, foe, line in seen:
            (worth, pinning), body = outlook.stakes(foe), make_of(foe).body
            after = self._onward(relief)[0] if isinstance(relief := outlook.relief(foe), np.ndarray) else self.after
            for gun in outlook.arms.guns:
                chance = gun.chances[int(foe.prone), steadiness, line]
                if chance and not self._is_reckless(gun, foe):
                    hope = chance * (worth * harm(outlook.arms, gun, body) + pinning)
                    hope *= outlook.past_the_nearest if apart > nearest else 1
                    guesses.append((hope, after, partial(self._shoot, gun, foe, line)))
        guesses.sort(key=lambda guess: -round(guess[0] + guess[1], 6))
        for rank, (hope, after, work) in enumerate(guesses[: outlook.lined_up]):
            yield Idea(hope * (outlook.doubt if rank else 1) + after, work)

    def _is_reckless(self, gun: LoadedGun, foe: Fighter) -> bool:
        state, me = self.outlook.state, self.outlook.me
        near = state.around(foe.at, gun.handling.radius + SAFE_FROM_A_BLAST) if gun.handling.form == "blast" else ()
        return any(not opposed(state, me, fighter) for fighter in near)

    def _shoot(self, gun: LoadedGun, foe: Fighter, line: int) -> Ideas:
        outlook, state = self.outlook, self.outlook.state
        aim = Aim(target=foe.id, weapon=gun.weapon.name, profile=gun.keys.get("profile"))
        shot = None if outlook.thorough else _by_eye(state, outlook.me, gun, foe, COVERS[line // RANGES])
        if (shot := shot or line_up(state, outlook.me, aim)).reason:
            return
        # Target priority could turn a Blast onto someone with a friend beside them.
        is_plain = shot.form == "line" and not (outlook.minds_priority or gun.handling.reckless)
        odds = shot_odds(state, shot) if is_plain else attack_odds(state, (shot,), aim, ROUGH_BEARINGS)
        if not (weighed := weigh(outlook, shot, odds, gun)):
            return
        gain, risk, hit = weighed
        cost = backfire(outlook, gun)
        if is_plain and not SHOT_AT.own_answers(foe) and not self._is_nearest(foe):
            gain *= outlook.past_the_nearest
        step: Step = {"do": "shoot", "target": foe.id, **gun.keys}
        what = f"{foe.name} with the {gun.weapon.title(gun.profile)}"
        snap, short = chance_with(shot), shot.band == "short"
        if (spare := other_sidearms(shot)) and shot.need < 6 and 0 < snap < 1 and not outlook.me.empty:
            each = chance_with(shot, gun.bonus(short, second=spare[0]))
            gain, risk, step = gain * 2 * each / snap, risk * 2 * (1 - each) / (1 - snap), step | {"second": spare[0]}
            hit, what = 1 - (1 - each) ** 2, f"{foe.name} with both Sidearms"
        worth, why = gain - risk - cost, f"Shoot {what}"
        if gun.handling.unwieldy or not self.both or outlook.arms.shoots_twice:
            times = 2 if self.both and not gun.handling.unwieldy else 1
            yield Plan(times * worth, (step,), why, 0, worth)
            return
        yield from self._and_then(step, worth, why, hit * outlook.relief(foe))
        if not shot.automatic and (aimed := chance_with(shot, gun.bonus(short, aimed=True))) > snap > 0:
            worth = gain * aimed / snap - risk * (1 - aimed) / (1 - snap) - cost
            plan = Plan(worth, ({"do": "aim"}, step), f"Aim and shoot {what}", 0, worth)
            yield Idea(worth, partial(self._if_it_is_on, gun, aim, plan))

    def _if_it_is_on(self, gun: LoadedGun, aim: Aim, plan: Plan) -> Ideas:
        """The rules refuse a shot that only seemed to be on, but not until an Aim has been spent on it."""
        if self.outlook.thorough or self._lined_up(gun, aim):
            yield plan

    def _is_nearest(self, foe: Fighter) -> bool:
        outlook = self.outlook
        seen = (other for other, line in zip(outlook.in_view, outlook.lines[:, 1, 0], strict=True) if line < HIDDEN)
        return all(gap(outlook.me.disc, foe.disc) <= gap(outlook.me.disc, other.disc) + 1e-6 for other in seen)

    def _and_then(self, step: Step, worth: float, why: str, relief: Floats | float = 0.0) -> Ideas:
        """A shot, and what is best done after it."""
        if worth <= 0:
            return
        after, place = self._onward(relief)
        if self.both and (ducking := self._ducking()) > after:
            yield Plan(worth + ducking, (step, {"do": "take-cover"}), f"{why}, and then take cover", 0, worth)
        elif after:
            why += f", and then move to {purpose(self.outlook, place)}"
            yield Plan(worth + after, (step, step_to(self.outlook, place)), why, place, worth)
        else:
            yield Plan(worth, (step,), why, 0, worth, ends_quietly=True)

    def _at_the_hull(self) -> Ideas:
        outlook = self.outlook
        for row, shot in outlook.hull_shots.items():
            if shot.is_on[0]:
                yield Idea(shot.hope + self.after, partial(self._breach, shot, outlook.in_view[row]))

    def _breach(self, guess: HullShot, foe: Fighter) -> Ideas:
        outlook, (gun, hole, worth, _) = self.outlook, guess
        if outlook.thorough:
            if not (shot := self._lined_up(gun, Aim(point=(*hole, 0.0)))) or not shot.breach:
                return
            worth = float(shot_odds(outlook.state, shot).breach) * outlook.breach_worth(shot.end, shot.breach.tile)
        step = {"do": "shoot", "point": list(hole), **gun.keys}
        why = f"Shoot the hull beside {foe.name}, so that suction takes them"
        yield from self._and_then(step, worth - backfire(outlook, gun), why)

    def _demolish(self, gun: LoadedGun, goal: Goal) -> Ideas:
        if shot := self._lined_up(gun, Aim(target=goal.feature)):
            outlook, thing = self.outlook, Thing("obstacle", goal.feature)
            worth = headway(outlook.state, outlook.me, lambda table: batter(table, thing, shot.hit, 1))
            fired = volleys(anonymous(shot.attack, 0))
            worth *= sum(hits * float(chance) for (natural, hits), chance in fired.items() if natural)
            step = {"do": "shoot", "target": goal.feature, **gun.keys}
            yield from self._and_then(step, worth, f"Shoot to {goal.words}")

    def _lined_up(self, gun: LoadedGun, aim: Aim) -> Shot | None:
        aim = Aim(aim.target, aim.point, gun.weapon.name, gun.keys.get("profile"))
        try:
            shot = line_up(self.outlook.state, self.outlook.me, aim)
        except IllegalStep:
            return None
        return None if shot.reason or shot.band == "out" else shot
