"""Shading how far a fighter can go, on every level that is on show."""

from collections.abc import Callable
from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.close_combat.charging import charge_reaching
from simulator.rules.movement.ranges import from_above, reaching_in_two
from simulator.rules.movement.reaches import reaching
from simulator.ui.board.moves import ShadedReach
from simulator.ui.session.session import Session

LEAST_ROLL, GREATEST_ROLL = 1, 3  # of a charge's D3


def _on_every_level(
    state: State, fighter: Fighter, reach_on: Callable[[float], Work[BaseGeometry]], highest: float
) -> Work[ShadedReach]:
    covered = {}

    def noting_what_is_covered(z: float) -> Work[BaseGeometry]:
        region = yield from reach_on(z)
        over = [floor.geometry for floor in state.layout.floors if z < floor.top <= highest]
        if over and (part := region & shapely.union_all(over)).area:
            covered[z] = part
        return region

    return ShadedReach((yield from from_above(state, fighter, noting_what_is_covered, highest)), covered)


def _seen(
    session: Session, name: str, fighter: Fighter, reach_on: Callable[[float], Work[BaseGeometry]], key: object = None
) -> ShadedReach | None:
    state, level = session.settled, session.selection.level
    work = partial(_on_every_level, state, fighter, reach_on, level)
    return session.answers.gradually(name, (fighter.id, level, key), work, state)


def one_move(session: Session, fighter: Fighter, allowance: float) -> ShadedReach | None:
    """Each of these is None until it has been worked out, a little in each frame."""
    return _seen(session, "one move", fighter, partial(reaching, session.settled, fighter, allowance), allowance)


def two_moves(session: Session, fighter: Fighter) -> ShadedReach | None:
    return _seen(session, "two moves", fighter, partial(reaching_in_two, session.settled, fighter))


def open_edge(region: BaseGeometry, shaded: BaseGeometry) -> BaseGeometry:
    """A region's edge, less what it shares with one already shaded, such as the walls. If that is all of it, all."""
    edge = region.boundary.difference(shaded.simplify(0.02).boundary.buffer(0.08, quad_segs=1))
    return region.boundary if edge.is_empty else shapely.line_merge(edge)


def charge(session: Session, fighter: Fighter, roll: int) -> ShadedReach | None:
    return _seen(session, f"charge on a {roll}", fighter, partial(charge_reaching, session.settled, fighter, roll))
