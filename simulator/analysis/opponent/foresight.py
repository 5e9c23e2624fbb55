"""Sharp's view of the board, which counts on each enemy making their best reply, from wherever they can get to."""

import math
from functools import cached_property

import numpy as np

from simulator.analysis.opponent.dangers import fatal_gap
from simulator.analysis.opponent.outlook import Outlook, hull_gaps, menace
from simulator.analysis.opponent.reach import walk
from simulator.analysis.opponent.spots import Spots, footing
from simulator.analysis.opponent.views import HIDDEN, lines_of
from simulator.analysis.opponent.worth import blows, make_of
from simulator.geometry.measure import Floats, Numbers, Point
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.battle.goals import bounty_on
from simulator.rules.core.measuring import enemies, engaged_with

OTHER_PREY = 0.6  # how much an enemy's other targets draw their fire
SUPPRESSION = 0.5  # the share of an enemy's reply that Pinning them prevents
BREACHING = 0.3  # what a shot at the hull makes of one whom the breach would take
FARTHEST = 40.0  # inches, past which an enemy is not thought to move for a shot


def vantages(spots: Spots, state: State, foe: Fighter) -> list[Point]:
    """One in four of the spots that an enemy could move to and shoot from."""
    if not foe.standing or foe.z != spots.z or foe.held_by:
        return []
    places, costs, _ = walk(spots, state, footing(spots, foe.at).nearest, foe.stats.m)
    places = places[(costs <= foe.stats.m) & ~(np.floor(spots.at[places]) % 2).any(axis=1)]
    return [spots.point(place) for place in places.tolist()]


def able_foes(state: State, me: Fighter) -> list[Fighter]:
    foes = (foe for foe in enemies(state, me) if "broken" not in foe.conditions and not engaged_with(state, foe))
    return [foe for foe in foes if math.dist(foe.at, me.at) <= FARTHEST]


class Foresight(Outlook):
    caution, fancy, breach_shyness, minds_priority = 0.8, 0.0, 0.15, True
    lined_up, places_tried, samples = 8, 10, 6

    @cached_property
    def _able(self) -> list[Fighter]:
        return able_foes(self.state, self.me)

    @cached_property
    def _moved(self) -> dict[str, Numbers]:
        """The lines from each enemy's vantages (rows) to every spot."""
        spots, state = self.spots, self.state
        found = {
            foe.id: [lines_of(spots, state, foe, at)[0] for at in vantages(spots, state, foe)] for foe in self._able
        }
        return {id: np.array(lines) for id, lines in found.items() if lines}

    def reply(self, foe: Fighter, target: Fighter, places: Numbers, prone: bool) -> Floats:
        """The most that an enemy's next activation could do to a target in each place."""
        spots, arms, body = self.spots, make_of(foe).arms, make_of(target).body
        lines = lines_of(spots, self.state, foe)[0, places]
        worst, is_seen = menace(arms, body, foe.standing, prone)[lines], lines < HIDDEN
        if (moved := self._moved.get(foe.id)) is not None:
            moved = moved[:, places]
            worst = np.maximum(worst, menace(arms, body, False, prone)[moved].max(axis=0))
            is_seen |= moved.min(axis=0) < HIDDEN
            runs, near = (
                np.full(len(spots), math.inf),
                walk(spots, self.state, footing(spots, foe.at).nearest, foe.stats.m),
            )
            runs[near.places] = near.costs - foe.radius - target.radius
            reaches = sum(chance * (runs[places] <= inches) for inches, chance in arms.charges)
            worst = np.maximum(worst, reaches * blows(arms, body, True))
        if foe.ready and arms.guns and (target.id == self.me.id or not target.ready):
            worst = np.maximum(worst, BREACHING * (is_seen & (hull_gaps(spots)[places] <= fatal_gap(self.state))))
        replies: Floats = worst * bounty_on(self.state, target)
        return replies

    @cached_property
    def _prey(self) -> dict[str, float]:
        """The most that each enemy could do to any of the fighter's friends."""
        state, me, found = self.state, self.me, {}
        crew = [
            f for f in state.on_board if f.gang == me.gang and f is not me and f.z == me.z and f.status != "injured"
        ]
        places = [np.array([footing(self.spots, friend.at).nearest]) for friend in crew]
        for foe in self._able:
            replies = (self.reply(foe, friend, at, friend.prone)[0] for friend, at in zip(crew, places, strict=True))
            found[foe.id] = float(max(replies, default=0.0))
        return found

    def fear(self, prone: bool = False) -> Floats:
        threat = np.zeros(len(self.places))
        for foe in self._able:
            reply = self.reply(foe, self.me, self.places, prone)
            threat += self.how_soon(foe) * (reply - OTHER_PREY * np.minimum(reply, self._prey[foe.id]))
        fear: Floats = self.wariness * -np.expm1(-threat)
        return fear

    def peril(self) -> float:
        """What those who have yet to act could do to the fighter, where they stand."""
        me, here = self.me, self.places[:1]
        return float(sum(self.reply(foe, me, here, me.prone)[0] for foe in self._able if foe.ready))

    def stakes(self, foe: Fighter) -> tuple[float, float]:
        """An enemy who is about to do harm is the better target."""
        worth, pinning = super().stakes(foe)
        if foe.id not in self._prey:
            return worth, pinning
        at_me = float(self.reply(foe, self.me, self.places[:1], False)[0])
        reply = self.how_soon(foe) * max(self._prey[foe.id], at_me)
        return worth + reply, pinning / 2 + SUPPRESSION * reply * foe.standing if pinning < 0.5 else pinning
