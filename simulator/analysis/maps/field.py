"""One gun's odds on every cell in sight. The rules line up one shot for each distinct case, and work out its odds."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from simulator.analysis.maps import hindrances
from simulator.analysis.maps.blasts import falling_short, scatters_to_hull
from simulator.analysis.maps.chart import MapRequest
from simulator.analysis.maps.floor import TARGET, Floor, point_of, target_at
from simulator.analysis.maps.targets import Lines, count_takers
from simulator.geometry.measure import EPSILON, Flags, Floats, Numbers, Point, headings
from simulator.geometry.work import Work
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.layout import Layout
from simulator.model.records import changed
from simulator.model.state import State
from simulator.model.weapons import Profile, Weapon
from simulator.odds.harm import takes_down
from simulator.odds.shots import anonymous, breach_chance, hit_chance, markers_fired, wounds_hull
from simulator.rules.core.actions import may_turn
from simulator.rules.core.catalogue import traits_of
from simulator.rules.core.checks import Test, re_roll_for
from simulator.rules.core.handling import Handling, handling, shoots
from simulator.rules.core.measuring import status_of
from simulator.rules.core.sight import cover_steps, optics_of
from simulator.rules.shooting.flights import Flights
from simulator.rules.shooting.line_of_fire import Aim, Shot, gun_of, line_up, range_of
from simulator.rules.station.air import in_vacuum

SETTINGS_KEPT = 8  # for each fighter
NEED_A_GUN = ("strays", "positions", "hull")


def fighter_in(state: State, request: MapRequest) -> Fighter:
    if not request.fighter:
        raise IllegalStep(f"the {request.overlay} overlay needs a fighter")
    fighter = state.fighter(request.fighter)
    if not fighter.on_board:
        raise IllegalStep(f"{fighter.name} is not on the board")
    if request.overlay in NEED_A_GUN and not request.weapon and not any(shoots(weapon) for weapon in fighter.weapons):
        raise IllegalStep(f"{fighter.name} has no gun. Name a weapon to try one")
    return fighter


def has_hull(state: State) -> bool:
    return len(state.deck.hull_solids) > 0


@dataclass(frozen=True)
class Gun:
    shooter: Fighter
    weapon: Weapon
    profile: Profile

    @classmethod
    def of(cls, state: State, request: MapRequest) -> "Gun":
        shooter = fighter_in(state, request)
        weapon = gun_of(state, shooter, request.weapon)
        return cls(shooter, weapon, weapon.profile(request.profile))

    @property
    def title(self) -> str:
        return f"{self.shooter.name}'s {self.weapon.title(self.profile)}"

    @cached_property
    def long_range(self) -> float:
        return range_of(self.shooter, self.profile)

    @cached_property
    def handling(self) -> Handling:
        return handling(self.profile, self.shooter)

    @property
    def strays(self) -> bool:
        return self.handling.form == "line"

    @cached_property
    def optics(self) -> bool:
        return optics_of(self.shooter, self.handling).night_sight

    def fired_from(self, at: Point) -> "Gun":
        return Gun(changed(self.shooter, at=at), self.weapon, self.profile)

    def at(self, state: State, target: Fighter) -> Shot:
        """The single check. The target need not be in the state."""
        state = state if target.id in state.fighters else state.with_fighter(target)
        return line_up(state, self.shooter, self.aim_at(target))

    def aim_at(self, target: Fighter) -> Aim:
        return Aim(target.id, weapon=self.weapon.name, profile=self.profile.name or None)


class Case:
    """One shot, which stands for all that differ from it only in where they go."""

    def __init__(self, state: State, shot: Shot) -> None:
        self.state, self.shot, self._breaches = state, shot, dict[int, float]()

    @cached_property
    def hit(self) -> float:
        shot = self.shot
        return float(shot.band != "out" if shot.form == "template" else hit_chance(anonymous(shot.attack, 0)))

    @cached_property
    def down(self) -> float:
        return float(takes_down(self.state, self.shot, TARGET)) if self.hit else 0.0

    @cached_property
    def wounds_hull(self) -> float:
        return float(wounds_hull(self.state, self.shot))

    def blast_breaches(self, at_hull: Floats) -> Floats:
        """From the chance that each marker of a miss scatters to the hull."""
        breaches = np.zeros(len(at_hull))
        for (hits, count), chance in markers_fired(anonymous(self.shot.attack, 0)).items():
            if not hits:
                breaches += float(chance) * self.wounds_hull * (1 - (1 - at_hull) ** count)
        return breaches

    def breach(self, takers: int) -> float:
        """On a line that ends on hull. Only the number who can take a stray matters, and not who they are."""
        if takers not in self._breaches:
            self._breaches[takers] = float(breach_chance(self.state, self.shot, takers))
        return self._breaches[takers]


class KnownCases:
    """They hold for as long as nothing changes but where people stand, as in a drag."""

    def __init__(self, layout: Layout) -> None:
        self._latest: dict[str, list[tuple[object, dict[Hashable, Case]]]] = {}

    def of(self, state: State, gun: Gun) -> dict[Hashable, Case]:
        shooter = gun.shooter
        anywhere = gun.fired_from((0.0, 0.0))
        circumstances = (
            status_of(state, shooter),
            in_vacuum(state, shooter.at),
            re_roll_for(state, shooter, Test("hit", traits_of(gun.profile), weapon=gun.weapon)),
        )
        setting = anywhere, circumstances, changed(state, fighters={})
        latest = self._latest.setdefault(shooter.id, [])
        cases = next((cases for known, cases in latest if known == setting), None)
        if cases is None:
            latest[:] = [(setting, cases := {}), *latest[: SETTINGS_KEPT - 1]]
        return cases


class Field(NamedTuple):
    """The shots that can be taken."""

    lines: Lines
    in_range: Flags
    hit: Floats
    down: Floats  # the chance of a Serious Injury or worse, on open floor
    breach: Floats
    refusal: str | None  # why the last that could not be taken could not
    cases: Numbers  # the same for shots that differ only in where they go
    sample: Shot | None  # any one of them
    exact: bool

    def spread(self, floor: Floor, values: Floats) -> Floats:
        everywhere = np.full(len(floor.points), np.nan)
        everywhere[self.lines.places] = values
        return everywhere


def field_of(state: State, gun: Gun, lines: Lines, z: float = 0.0, flights: Flights | None = None) -> Work[Field]:
    """The lines' `flights` may be given, if they are known already."""
    shooter, known = gun.shooter, state.layout.cache(KnownCases).of(state, gun)
    gaps = hindrances.gaps_to(shooter, lines.points, z)
    in_range = gaps <= gun.long_range + EPSILON
    numbers, names = _sort_into_cases(state, gun, lines, z, gaps, in_range)
    cases = {}
    for number, name in names.items():
        if name not in known:
            these = np.flatnonzero(numbers == number)
            known[name] = Case(state, gun.at(state, target_at(lines.points[these[len(these) // 2]], z)))
            yield
        cases[number] = known[name]
    refusal = next(filter(None, (case.shot.reason for case in reversed(cases.values()))), None)
    cases = {number: case for number, case in cases.items() if not case.shot.reason}
    sample = next((case.shot for case in cases.values()), None)
    hit, down = np.full((2, max(names, default=0) + 1), np.nan)
    for number, case in cases.items():
        hit[number], down[number] = case.hit, case.down

    breach = np.zeros(len(gaps))
    if has_hull(state) and gun.handling.form != "template":
        cases = {number: case for number, case in cases.items() if case.wounds_hull}
        if cases and gun.strays:
            flights = flights or lines.flights(state, shooter, z, gun.long_range)
            at_hull = flights.end_on(state, "hull").nonzero()[0]
            yield
            takers = count_takers(state, shooter, lines, z, flights, at_hull)
            breach[at_hull] = _strays_to_hull(cases, numbers[at_hull], takers)
        else:
            for number, case in cases.items():
                these = numbers == number
                aims = lines.points[these]
                if case.shot.band == "out":
                    aims = falling_short(state, shooter, lines.only(these), z, gun.long_range)
                breach[these] = case.blast_breaches((yield from scatters_to_hull(state, aims, z)))
    if refusal:
        can = ~np.isnan(hit[numbers])
        lines, in_range, numbers, breach = lines.only(can), in_range[can], numbers[can], breach[can]
    exact = gun.handling.form != "blast"
    return Field(lines, in_range, hit[numbers], down[numbers], breach, refusal, numbers, sample, exact)


def _strays_to_hull(cases: dict[int, Case], numbers: Numbers, takers: Numbers) -> Floats:
    """For lines that end on hull, from the number of each one's case and how many can take its strays."""
    width = int(takers.max(initial=0)) + 1
    sorts = numbers * width + takers
    chances = np.zeros(sorts.max(initial=0) + 1)
    for sort in np.bincount(sorts).nonzero()[0].tolist():
        chances[sort] = cases[sort // width].breach(sort % width) if sort // width in cases else 0.0
    return chances.take(sorts)


def can_be_taken(state: State, gun: Gun, stands: Floats, points: Floats, z: float) -> Work[Flags]:
    """For pairs of a place to shoot from and a target in plain line of it, when the shooter is free to turn."""
    shooter = gun.shooter
    taken = hindrances.gaps_to(shooter, points, z, stands) <= gun.long_range + EPSILON
    features = [
        hindrances.in_the_dark(state, shooter, points, z, gun.optics, stands),
        hindrances.in_glare(state, points, z),
    ]
    features += [hindrances.in_a_vacuum(state, stands, points), hindrances.in_a_vacuum(state, stands, stands)]
    numbers, known = _as_bits(features), state.layout.cache(KnownCases).of(state, gun)
    for number in np.flatnonzero(np.bincount(numbers[taken])).tolist():
        these = np.flatnonzero(taken & (numbers == number))
        if (name := ("taken", number)) not in known:
            middle = these[len(these) // 2]
            there = gun.fired_from(point_of(stands[middle]))
            moved = state.with_fighter(there.shooter)
            known[name] = Case(moved, there.at(moved, target_at(points[middle], z)))
            yield
        taken[these] = not known[name].shot.reason
    return taken


def _sort_into_cases(
    state: State, gun: Gun, lines: Lines, z: float, gaps: Floats, in_range: Flags
) -> tuple[Numbers, dict[int, Hashable]]:
    """A number for each line's case, and for each number a name that means the same wherever the shooter stands."""
    shooter, points = gun.shooter, lines.points
    short = (gaps <= gun.profile.short_range(shooter.stats.s) + EPSILON) & bool(gun.profile.short)
    cover = cover_steps(lines.hidden)
    features = [in_range, short, cover == 1, cover == 2]
    features += [hindrances.in_the_dark(state, shooter, points, z, gun.optics), hindrances.in_glare(state, points, z)]
    features += [hindrances.in_a_vacuum(state, shooter.at, points)]
    if not may_turn(state, shooter):
        directions = headings(lines.bearings)
        features += [hindrances.out_of_arc(shooter, points, directions, gun.handling.form == "template")]
    numbers = _as_bits(features)
    places, effects = hindrances.terrain_effects(state, shooter, points, z, short)
    numbers += 256 * places
    return numbers, {n: (n % 256, effects[n // 256]) for n in np.flatnonzero(np.bincount(numbers)).tolist()}


def _as_bits(features: list[Flags]) -> Numbers:
    """One number for each place, from up to 8 flags."""
    numbers = np.zeros(len(features[0]), dtype=np.uint8)
    for flags in reversed(features):
        numbers += numbers + flags
    return numbers.astype(np.intp)
