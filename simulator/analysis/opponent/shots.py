"""Plans to shoot: at the enemy, at the hull beside them, and at what the scenario wants destroyed."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from simulator.analysis.opponent.guns import SAFE_FROM_A_BLAST, LoadedGun
from simulator.analysis.opponent.hull import HullShot
from simulator.analysis.opponent.moves import headway, purpose, step_to
from simulator.analysis.opponent.outlook import LYING_LOW, Outlook
from simulator.analysis.opponent.plans import Idea, Ideas, Plan, Step
from simulator.analysis.opponent.trials import results
from simulator.analysis.opponent.views import HIDDEN
from simulator.analysis.opponent.weighing import declared, weigh
from simulator.analysis.opponent.worth import SNAP, STEADY, harm, make_of
from simulator.geometry.cached import cached_property
from simulator.geometry.measure import Floats
from simulator.model.fighters import Fighter
from simulator.model.layout import Thing
from simulator.model.state import State
from simulator.odds.shots import anonymous, volleys
from simulator.rules.battle.goals import Goal
from simulator.rules.core.actions import has_aimed
from simulator.rules.core.measuring import opposed
from simulator.rules.shooting.ammo import why_no_reload
from simulator.rules.shooting.line_of_fire import Aim, other_sidearms
from simulator.rules.shooting.scenery import batter

RELOADING, UNARMED = 0.04, 0.2  # the worth of a Reload: with another gun loaded; without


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
        """The range's odds only say which shots are worth lining up."""
        outlook, guesses = self.outlook, []
        steadiness = STEADY if self.both or has_aimed(outlook.state, outlook.me) else SNAP
        for row, (foe, line) in enumerate(zip(outlook.in_view, outlook.lines[:, 1, 0].tolist(), strict=True)):
            for gun in outlook.arms.guns if line < HIDDEN else ():
                chance = gun.chances[int(foe.prone), steadiness, line]
                if chance and not self._is_reckless(gun, foe):
                    worth, pinning = outlook.stakes(foe)
                    hope = chance * (worth * harm(outlook.arms, gun, make_of(foe).body) + pinning)
                    if gun.handling.form == "line" and not outlook.thorough:
                        hope *= outlook.clearness[row, 0]
                    relief = outlook.relief(foe)
                    after = self._onward(relief)[0] if isinstance(relief, np.ndarray) else self.after
                    guesses.append((hope, after, partial(self._shoot, gun, foe, line)))
        guesses.sort(key=lambda guess: -round(guess[0] + guess[1], 6))
        for rank, (hope, after, work) in enumerate(guesses[: outlook.lined_up]):
            if hope > 0:
                yield Idea(hope * (outlook.doubt if rank else 1) + after, work)

    def _is_reckless(self, gun: LoadedGun, foe: Fighter) -> bool:
        state, me = self.outlook.state, self.outlook.me
        near = state.around(foe.at, gun.handling.radius + SAFE_FROM_A_BLAST) if gun.handling.form == "blast" else ()
        return any(not opposed(state, me, fighter) for fighter in near)

    def _shoot(self, gun: LoadedGun, foe: Fighter, line: int) -> Ideas:
        outlook, state, aim = self.outlook, self.outlook.state, gun.aim(target=foe.id)
        if not (snap := weigh(outlook, state, aim)):
            return
        step: Step = {"do": "shoot", "target": foe.id, **gun.keys}
        what = f"{foe.name} with the {gun.weapon.title(gun.profile)}"
        for second in other_sidearms(snap.shot)[:1]:
            if (pair := weigh(outlook, state, two := replace(aim, second=second))) and pair.worth > snap.worth:
                snap, aim, step, what = pair, two, step | {"second": second}, f"{foe.name} with both Sidearms"
        if gun.handling.unwieldy or not self.both or outlook.arms.shoots_twice:
            times = 2 if self.both and not gun.handling.unwieldy else 1
            yield Plan(times * snap.worth, (step,), f"Shoot {what}", 0, snap.worth)
            return
        yield from self._and_then(step, snap.worth, f"Shoot {what}", snap.hit * outlook.relief(foe))
        hasty, steady = gun.chances[int(foe.prone), :, line].tolist()
        if steady > hasty > 0:
            hope = snap.worth + (steady - hasty) * (snap.gain / hasty + max(snap.risk, 0.0) / (1 - hasty))
            yield Idea(hope, partial(self._aimed, aim, step, f"Aim and shoot {what}"))

    @cached_property
    def _after_aiming(self) -> list[State]:
        """Empty if the rules refuse it."""
        return [state for state, _ in results(self.outlook.state, {"do": "aim", "fighter": self.outlook.me.id}, 1)]

    def _aimed(self, aim: Aim, step: Step, why: str) -> Ideas:
        for state in self._after_aiming:
            if aimed := weigh(self.outlook, state, aim):
                yield Plan(aimed.worth, ({"do": "aim"}, step), why, 0, aimed.worth)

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
        outlook, (gun, hole, *_) = self.outlook, guess
        if (weighed := weigh(outlook, outlook.state, gun.aim(point=(*hole, 0.0)))) and weighed.shot.breach:
            step = {"do": "shoot", "point": list(hole), **gun.keys}
            why = f"Shoot past {foe.name} at the hull, so that suction takes them"
            yield from self._and_then(step, weighed.worth, why)

    def _demolish(self, gun: LoadedGun, goal: Goal) -> Ideas:
        outlook, thing = self.outlook, Thing("obstacle", goal.feature)
        for shot in declared(outlook.state, outlook.me, gun.aim(target=goal.feature)):
            worth = headway(outlook.state, outlook.me, partial(batter, thing=thing, hit=shot.hit, times=1))
            fired = volleys(anonymous(shot.attack, 0))
            worth *= sum(hits * float(chance) for (natural, hits), chance in fired.items() if natural)
            step = {"do": "shoot", "target": goal.feature, **gun.keys}
            yield from self._and_then(step, worth, f"Shoot to {goal.words}")
