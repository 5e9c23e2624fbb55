"""Hull breaches: making one, its suction, and patching it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from simulator.dice.questions import Dice, Player, Why
from simulator.geometry.measure import TOUCH, Disc, Point, bearing_to, nearest_on, tidy, turn_between, within
from simulator.geometry.sight.scene import Point3
from simulator.model.errors import IllegalStep
from simulator.model.events import Cue, Ruling
from simulator.model.fields import Place
from simulator.model.fighters import Fighter
from simulator.model.layout import HEADROOM, Layout, Thing
from simulator.model.limits import MOST_MARKERS, need_at_most
from simulator.model.state import Breach, State
from simulator.model.words import place, short_inches
from simulator.rules.core.moments import BREACHED
from simulator.rules.core.names import door_title, part_of, whereabouts
from simulator.rules.core.steps import action
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import WOUND_ROLLS, Hit
from simulator.rules.harm.injury import take_out, to_wound
from simulator.rules.harm.shelter import above_or_below, open_to
from simulator.rules.movement.pushes import carry_out, doubled, keep_apart, pull
from simulator.rules.station.doors import set_door

HULL_TOUGHNESS = 5
SUCTION_RANGE = 6.0
SUCTION = 0.5
THE_HULL = Player("the hull")


def nearest_hull(layout: Layout, point: Point) -> Breach | None:
    """Where tiles meet, the hull is that of the tile which holds the point."""
    hull, tiles = layout.deck.hull_solids, layout.deck.tiles
    spots = [Breach(tidy(nearest_on(point, *f.ends)), f.tile) for f in hull.near(point, hull.clearance(point)).tags]
    return min(spots, key=lambda s: (round(math.dist(s.at, point), 7), not tiles[s.tile].holds(point)), default=None)


def on_hull(layout: Layout, spot: Sequence[float], slack: float = 0.5) -> Breach:
    """A breach at the point of hull that is nearest to one given by hand, which may have a height."""
    x, y, z = (*spot, 0.0)[:3]
    nearest = nearest_hull(layout, (x, y))
    if nearest is None or math.dist(nearest.at, (x, y)) > slack + layout.wall_thickness * math.sqrt(2):
        raise IllegalStep(
            f"{place((x, y))} is not on the hull" + (f"; the nearest is at {place(nearest.at)}" if nearest else "")
        )
    return Breach(nearest.at, nearest.tile, z)


def centre_of(breach: Breach) -> Point3:
    return *breach.at, breach.z


def breach_gap(fighter: Fighter, breach: Breach) -> float:
    """From the nearest point of a body to the point that was hit."""
    across = max(math.dist(fighter.at, breach.at) - fighter.radius, 0.0)
    return math.hypot(across, above_or_below(fighter, breach.z))


def marker(state: State, breach: Breach, fighter: Fighter) -> Disc:
    """As much of it as the fighter's body could run into."""
    radius, off = state.rules.breach_marker / 2, float(above_or_below(fighter, breach.z))
    return Disc(*breach.at, math.sqrt(max(radius**2 - off**2, 0.0)), fighter.z)


def to_breach(strength: int) -> int:
    """What a wound roll needs against the Hull Toughness."""
    return to_wound(strength, HULL_TOUGHNESS)


def wound_hull(dice: Dice, hit: Hit, times: int, rolls_for_each: bool) -> bool:
    """Whether the shots that reach the hull breach it."""
    if not hit.strength or not times:
        return False
    odds = f"S{hit.strength} against T{HULL_TOUGHNESS}"
    why = Why(hit.roller, f"rolls to wound the hull, {odds}", f"Wound the hull, T{HULL_TOUGHNESS}", THE_HULL)

    def one_shot(dice: Dice, breached: bool) -> bool:
        if breached:
            return True
        rolls = WOUND_ROLLS.ask(1, hit, dice, "the hull") if rolls_for_each else 1
        return any(dice.at_least("wound", to_breach(hit.strength), why) for _ in range(rolls))

    return dice.repeat(times if rolls_for_each else 1, one_shot, False)


def hit_hull(table: Table, breach: Breach, hit: Hit, times: int) -> None:
    several, each = times > 1 or WOUND_ROLLS.own_answers(hit, table.dice, ""), table.state.rules.every_stray_hits_hull
    ruling: Ruling = "One roll for the wall" if several and not each else ""
    if wound_hull(table.dice, hit, times, each):
        open_breach(table, breach, ruling)
    elif hit.strength and times:
        table.say("The hull holds", ruling=ruling, cue=Cue("hull", at=centre_of(breach)))


def doors_to_lock(state: State, tile: str) -> list[str]:
    return [d for d in state.deck.doors_of(state.deck.section_of(tile)) if state.doors[d] in ("open", "closed")]


def open_breach(table: Table, breach: Breach, ruling: Ruling = "") -> None:
    table.set(breaches=(*table.state.breaches, breach))
    section = table.state.deck.section_of(breach.tile)
    part = part_of(table.state, breach.tile, breach.at)
    text = f"The hull of {table.state.deck.title(section)} is breached at its {part}"
    text += f", {short_inches(breach.z)} up" if breach.z >= HEADROOM else ""
    table.say(text, "breach", path=(breach.at,), label="Breach", ruling=ruling, cue=Cue("hull", at=centre_of(breach)))
    for door in doors_to_lock(table.state, breach.tile):
        set_door(table, door, "locked", f"The alarm locks {door_title(table.state, door)}")
    BREACHED.fire(table, section)


def breaches_within(state: State, fighter: Fighter, distance: float, of_marker: bool = False) -> list[Breach]:
    """Nearest first."""
    reach = distance + (state.rules.breach_marker / 2 if of_marker else 0.0)
    near = [breach for breach in state.breaches if within(breach_gap(fighter, breach), reach)]
    reached = (breach for breach in near if _in_the_open(state, fighter, breach))
    return sorted(reached, key=lambda breach: round(breach_gap(fighter, breach), 7))


def _in_the_open(state: State, fighter: Fighter, breach: Breach) -> bool:
    """With no wall, closed door, floor or void in between. Air goes round an obstacle."""
    if breach.tile not in state.pocket_of(state.tile_of(fighter.at).id):
        return False
    if not state.terrain().walls.clear(fighter.at, breach.at):
        return False
    if not state.layout.having("floor") or not above_or_below(fighter, breach.z):
        return True
    rest = {Thing("hull", breach.tile), *(Thing("obstacle", feature.id) for feature in state.layout.features)}
    return bool(open_to(state, fighter, np.array([centre_of(breach)]), rest)[0])


def in_suction(state: State) -> list[tuple[Fighter, Breach]]:
    """Each with their nearest breach, and the nearest fighter first."""
    caught = [(f, near[0]) for f in state.in_the_open if (near := breaches_within(state, f, SUCTION_RANGE))]
    return sorted(caught, key=lambda pair: round(breach_gap(*pair), 7))


def suck(table: Table) -> None:
    """The Suction Effect, and Fatal Proximity."""
    before, caught = table.state, in_suction(table.state) if table.state.breaches else []
    table.in_turn(*(partial(_pull_in, table, fighter, breach) for fighter, breach in caught))
    for fighter, _ in caught:
        keep_apart(table, fighter, before)


def _lifted(fighter: Fighter) -> Fighter:
    """The pull is directly towards the breach, so lying under a marker is no refuge."""
    return replace(fighter, status="active")


def _pull_in(table: Table, fighter: Fighter, breach: Breach) -> None:
    move = table.recall(pull, fighter, marker(table.state, breach, _lifted(fighter)), doubled(table.state, SUCTION))
    aside = turn_between(bearing_to(fighter.at, breach.at), bearing_to(fighter.at, move.end))
    ruling: Ruling = "Suction along a wall" if move.length > TOUCH and aside > 0.01 else ""
    carry_out(table, fighter, move, "Suction", "is pulled by suction", "suction", ruling)
    if table[fighter].on_board and breaches_within(table.state, _lifted(table[fighter]), TOUCH, of_marker=True):
        take_out(table, fighter, "suction", f"{fighter.name} is dragged into the breach, and goes Out of Action")


def seal(table: Table, breach: Breach) -> None:
    table.set(breaches=tuple(other for other in table.state.breaches if other is not breach))


@action("breach")
def breach_step(table: Table, at: Place) -> None:
    need_at_most(len(table.state.breaches) + 1, MOST_MARKERS, "breaches")
    table.say("Arbitrator: opens a breach")
    open_breach(table, on_hull(table.state.layout, at))


@action("remove-breach")
def remove_breach(table: Table, at: Place) -> None:
    near = [breach for breach in table.state.breaches if math.dist(breach.at, at[:2]) <= 1]
    if not (gone := min(near, key=lambda breach: math.dist(centre_of(breach), at), default=None)):
        raise IllegalStep(f"there is no breach within {short_inches(1)} of {place(at[:2])}")
    seal(table, gone)
    table.say(f"Arbitrator: the breach at {whereabouts(table.state, gone.at)} is sealed")
