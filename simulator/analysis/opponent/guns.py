"""A gun's chance to hit along each line of sight, found by lining up real shots on an empty range."""

from functools import cached_property, lru_cache

import numpy as np

from simulator.analysis.opponent.views import HIDDEN, RANGES
from simulator.geometry.measure import Floats
from simulator.model.fields import Place
from simulator.model.fighters import Fighter
from simulator.model.layout import Layout
from simulator.model.records import changed
from simulator.model.state import Activation, HouseRules, State
from simulator.model.tiles import Tile
from simulator.model.weapons import Profile, Weapon
from simulator.odds.shots import anonymous, breach_chance, hit_chance
from simulator.rules.core.actions import cost_of
from simulator.rules.core.handling import handling
from simulator.rules.core.sight import COVERS, Cover
from simulator.rules.shooting.firing import shoot
from simulator.rules.shooting.line_of_fire import Aim, Shot, line_up, range_of

SAFE_FROM_A_BLAST = 3.0  # inches past its edge
RANGE = Tile("range", "compartment", (-2.0, -2.0), extent=(RANGES + 8.0, 4.0))
EMPTY_RANGE = State(layout=Layout((RANGE,), setting="sector-mechanicus"), oxygen={RANGE.id: RANGE.capacity})


def _chance_to_hit(shot: Shot) -> float:
    return 0.0 if shot.reason else float(hit_chance(anonymous(shot.attack, 0)))


class LoadedGun:
    """One profile, in the hands of a fighter who stands at (0, 0)."""

    def __init__(self, fighter: Fighter, weapon: Weapon, profile: Profile) -> None:
        self.fighter, self.weapon, self.profile, self.handling = fighter, weapon, profile, handling(profile, fighter)
        self.reach = range_of(fighter, profile) - (0.5 if self.handling.form == "template" else 0.0)
        self.keys = {"weapon": weapon.name} | ({"profile": profile.name} if len(weapon.profiles) > 1 else {})
        self.breach_chance = lru_cache(maxsize=4)(self._breach_chance)

    def aim(self, target: str | None = None, point: Place | None = None) -> Aim:
        return Aim(target, point, self.keys["weapon"], self.keys.get("profile"))

    def _shot(self, short: bool, cover: Cover, prone: bool, aimed: bool) -> Shot:
        """At the far end of Short or of Long range."""
        me = self.fighter
        apart = min(self.profile.short_range(me.stats.s) if short else self.reach, RANGES)
        at = max(apart, 0.5) + 2 * me.radius, 0.0
        target = Fighter("target", "", "targets", at, status="pinned" if prone else "active")
        activation = Activation(me.id, taken=("aim",)) if aimed else None
        state = changed(EMPTY_RANGE, fighters={me.id: me, target.id: target}, activation=activation)
        aim = Aim(target.id, profile=self.profile.name or None, cover=cover)
        return line_up(state, me, aim, weapon=self.weapon)

    def _breach_chance(self, rules: HouseRules) -> float:
        """Of a shot that is aimed at the hull."""
        return float(
            breach_chance(State(rules=rules), changed(self._shot(False, "open", False, False), automatic=True), 0)
        )

    @cached_property
    def chances(self) -> Floats:
        """At a Standing target and a Prone one; with one action and with two; along each line."""
        gun, (covers, inches) = self.handling, np.divmod(np.arange(HIDDEN + 1), RANGES)
        chances, is_on = np.zeros((2, 2, HIDDEN + 1)), (covers < len(COVERS)) & (inches <= self.reach)
        if gun.form == "blast":
            is_on &= inches > gun.radius + SAFE_FROM_A_BLAST
        if gun.form == "template":
            chances[:] = is_on
        else:
            is_short = inches <= self.profile.short_range(self.fighter.stats.s)
            for short in (True, False):
                for steps, cover in enumerate(COVERS):
                    if (lines := is_on & (is_short == short) & (covers == steps)).any():
                        chances[:, :, lines] = [self._chances(short, cover, prone) for prone in (False, True)]
        if gun.unwieldy:
            chances[:, 0] = 0.0
        return chances

    def _chances(self, short: bool, cover: Cover, prone: bool) -> list[list[float]]:
        snap = _chance_to_hit(self._shot(short, cover, prone, False))
        if not snap or self.handling.unwieldy:
            return [[snap], [snap]]
        twice = cost_of(EMPTY_RANGE, self.fighter, shoot) == "simple"
        return [[snap], [2 * snap if twice else _chance_to_hit(self._shot(short, cover, prone, True))]]
