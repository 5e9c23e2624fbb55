"""Shots that the quick odds cannot finish: those that draw a reaction, go on past their target or bring down more.

A map asks about hundreds of shots that differ only in where the shooter stands, so like ones are played once.
"""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from simulator.dice.outcomes import NEVER, SURE
from simulator.dice.rolling import Roller
from simulator.geometry.measure import Flags, Floats, Numbers
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.layout import Thing
from simulator.model.records import changed
from simulator.model.state import State
from simulator.odds.preview import Preview, previewing
from simulator.odds.reactions import Reactions, reacting, shots_in_answer
from simulator.odds.shots import ShotOdds, anonymous, any_marker, combined, over_all_ways, shot_odds, ways_to_fire
from simulator.rules.battle.performing import draws_a_reaction
from simulator.rules.core.facts import Achieved, Struck
from simulator.rules.core.table import Table
from simulator.rules.shooting import blasts
from simulator.rules.shooting.area_attacks import land_blast
from simulator.rules.shooting.declaring import as_fired
from simulator.rules.shooting.explosions import MARKERS
from simulator.rules.shooting.firing import SHOOTING_OVER, WOUNDED_BY_A_SHOT, let_fly, shoot
from simulator.rules.shooting.flights import STRAY_BAND
from simulator.rules.shooting.line_of_fire import Aim, Shot, line_up

BURSTS = 1500  # played for a hit, and again for a miss


def brings_down_more(state: State, shot: Shot) -> bool:
    return shot.form == "blast" and MARKERS.is_watched(state)


def goes_on(state: State, shots: Sequence[Shot]) -> bool:
    """Through its target, or with more shots."""
    through = any(WOUNDED_BY_A_SHOT.is_answered(state, shot, None) for shot in shots)
    return through or bool(SHOOTING_OVER.own_answers(shots[0].shooter))


def as_played(whole: Preview, shot: Shot, quick: ShotOdds) -> ShotOdds:
    """The quick odds, counted from the whole step instead."""
    breaches = len(whole.state.breaches)
    struck = {f.thing: c for f, c in whole.facts.items() if isinstance(f, Struck) and f.attacker == shot.shooter.id}
    hit = whole.facts.get(Achieved(shot.shooter.id, "hit", shot.thing.id if shot.thing else ""), NEVER)
    if shot.target and shot.form != "blast":
        hit = struck.get(Thing("fighter", shot.target.id), NEVER)
    others = {thing.id: chance for thing, chance in struck.items() if thing.kind == "fighter"}
    terrain = {thing.id: chance for thing, chance in struck.items() if thing.kind == "obstacle"}
    breach = whole.chance(lambda state: len(state.breaches) > breaches)
    return ShotOdds(hit, breach, others, whole.exact, quick.spread, terrain)


def _likeness(shot: Shot, quick: ShotOdds) -> tuple[Hashable, ...]:
    return anonymous(shot.attack), shot.band, quick.breach, *quick.others.items()


class Bursts(NamedTuple):
    """The markers of many plays of one Blast."""

    plays: Numbers  # which each belongs to
    centres: Floats  # with their heights
    misfired: Flags  # the markers that go wherever the shooter does

    @classmethod
    def playing(cls, state: State, shot: Shot, on_target: bool) -> Work["Bursts"]:
        plays, centres, misfired = [], [], []
        alone = changed(state, fighters={shot.shooter.id: shot.shooter})
        for play in range(BURSTS):
            markers = land_blast(Table(alone, Roller(str(play))), shot, on_target).markers
            plays += [play] * len(markers)
            centres += [(*marker.at, marker.z) for marker in markers]
            misfired += [marker.at == shot.shooter.at for marker in markers]
            yield
        return cls(np.array(plays, dtype=np.intp), np.reshape(centres, (-1, 3)), np.array(misfired, dtype=bool))

    def touching(self, state: State, shot: Shot, fighter: Fighter) -> Fraction:
        centres = np.where(self.misfired[:, None], (*shot.shooter.at, shot.shooter.z), self.centres)
        touched = blasts.under_blast(state, fighter, centres[:, :2], shot.gun.radius, centres[:, 2])
        return Fraction(len(np.unique(self.plays[touched])), BURSTS)


class LikeShots:
    """For one gun, on one board. With no `bystanders`, only the odds of a hit and a breach are wanted."""

    def __init__(self, aim: Aim, bystanders: bool = True) -> None:
        self.aim, self.bystanders = aim, bystanders
        self._reactions: dict[Hashable, Reactions] = {}
        self._played: dict[Hashable, ShotOdds] = {}
        self._bursts: dict[Hashable, Bursts] = {}

    def odds(self, state: State, shot: Shot) -> Work[tuple[ShotOdds, Fraction]]:
        """With the chance that it is fired as it was meant."""
        if shot.reason or not draws_a_reaction(Table(state, Roller("")), shot.shooter, shoot):
            return (yield from self._going_ahead(state, shot))
        reactions = yield from self._reactions_to(state, shot.shooter)
        found, as_meant = ShotOdds(NEVER, reactions.breach, {}, exact=False), NEVER
        for outcome, chance in reactions.outcomes.items():
            after = outcome.on(state)
            if not shot.target or after.fighters[shot.target.id].on_board:
                odds, share = yield from self._going_ahead(after, line_up(after, shot.shooter, self.aim))
                odds = odds._replace(breach=NEVER) if outcome.breached else odds
                found, as_meant = combined(found, odds, lambda a, b: a + b * chance), as_meant + share * chance  # noqa: B023
        return found, as_meant

    def _going_ahead(self, state: State, shot: Shot) -> Work[tuple[ShotOdds, Fraction]]:
        ways = ways_to_fire(state, (shot,), self.aim)
        odds = {}
        for one in {shot, *chain(*ways)}:
            odds[one] = yield from self._of_one(state, one)
        return over_all_ways((shot,), ways, odds.__getitem__), SURE - sum(ways.values())

    def _reactions_to(self, state: State, shooter: Fighter) -> Work[Reactions]:
        shots = shots_in_answer(state, shooter)
        case = tuple((one.shooter.id, one.profile, *_likeness(one, shot_odds(state, one))) for one in shots)
        if case not in self._reactions:
            self._reactions[case] = yield from reacting(state, shooter)
        return self._reactions[case]

    def _of_one(self, state: State, shot: Shot) -> Work[ShotOdds]:
        quick = shot_odds(state, shot)
        if shot.reason:
            return quick
        if self.bystanders and brings_down_more(state, shot):
            return quick._replace(others=(yield from self._caught(state, shot)))
        if not goes_on(state, (shot,)):
            return quick
        in_line = tuple(fighter.id for fighter in state.along(shot.start, shot.end, STRAY_BAND))
        case = shot.mark, *_likeness(shot, quick), in_line
        if case not in self._played:
            self._played[case] = as_played((yield from previewing(state, partial(self._fire, shot))), shot, quick)
        return self._played[case]

    def _fire(self, shot: Shot, table: Table) -> None:
        let_fly(table, [as_fired(table, shot, self.aim)], self.aim)

    def _caught(self, state: State, shot: Shot) -> Work[dict[str, Fraction]]:
        marker = blasts.placed(state, shot)
        for on_target in (True, False):
            if (marker, on_target) not in self._bursts:
                self._bursts[marker, on_target] = yield from Bursts.playing(state, shot, on_target)
        hits, misses = self._bursts[marker, True], self._bursts[marker, False]
        attack, found = anonymous(shot.attack), {}
        for fighter in blasts.exposed(state, shot):
            if chance := any_marker(attack, hits.touching(state, shot, fighter), misses.touching(state, shot, fighter)):
                found[fighter.id] = chance
        return found
