"""Overlays that show where a board is dangerous."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from simulator.analysis.maps.chart import Map, MapRequest
from simulator.analysis.maps.chokes import choke_points
from simulator.analysis.maps.hull import hull_exposure
from simulator.analysis.maps.positions import firing_positions
from simulator.analysis.maps.scatter import scatter
from simulator.analysis.maps.strays import stray_risk
from simulator.analysis.maps.threat import threat
from simulator.game import Game
from simulator.geometry.work import Work, finished
from simulator.model.errors import IllegalStep, find
from simulator.model.fields import STRICT_KEYS, Length, Name, Place, checked
from simulator.model.state import State

__all__ = ["OVERLAYS", "Map", "make_map"]

FINEST, COARSEST = 0.05, 6.0


class Overlay(NamedTuple):
    label: str
    tip: str
    work: Callable[[State, MapRequest], Work[Map]]
    takes: tuple[str, ...]  # the keys that mean something to it


GUN, FLOOR = ("weapon", "profile"), ("cell", "level")
OVERLAYS = {
    "strays": Overlay("Stray risk", "The chance of a breach, for a target anywhere.", stray_risk, (*GUN, *FLOOR)),
    "positions": Overlay(
        "Firing positions", "Where one Move gives a good, safe shot.", firing_positions, (*GUN, *FLOOR, "target")
    ),
    "hull": Overlay(
        "Hull exposure", "The walls that catch strays, and the longest fire lanes.", hull_exposure, (*GUN, "cell")
    ),
    "threat": Overlay("Threat", "Where the enemy can see, shoot or charge next round.", threat, FLOOR),
    "scatter": Overlay(
        "Scatter", "Where a blast or a leap ends up.", scatter, (*GUN, "cell", "target", "point", "leap")
    ),
    "chokes": Overlay("Choke points", "What cuts the board in two, and how long air lasts.", choke_points, ("cell",)),
}


@dataclass(frozen=True)
class _Keys:
    """What callers pass is read as a board's values are."""

    __pydantic_config__ = STRICT_KEYS

    overlay: Name
    fighter: Name | None = None
    target: Name | None = None
    point: Place | None = None
    weapon: Name | None = None
    profile: Name | None = None
    leap: bool = False
    cell: Length | None = None
    level: Length | None = None


def make_map(
    game: Game,
    fighter: str | None = None,
    overlay: str = "strays",
    *,
    weapon: str | None = None,
    profile: str | None = None,
    target: str | None = None,
    point: Sequence[float] | str | None = None,
    leap: bool = False,
    cell: float | str | None = None,
    level: float | str | None = None,
) -> Map:
    """An overlay of the game as it stands. The keys are the options of `selene map`."""
    given = {"weapon": weapon, "profile": profile, "target": target, "point": point, "leap": leap, "cell": cell}
    keys = checked(_Keys, {"overlay": overlay, "fighter": fighter, **given, "level": level})
    name = find("overlay", keys.overlay, OVERLAYS)
    if unused := [key for key in (*given, "level") if getattr(keys, key) and key not in OVERLAYS[name].takes]:
        raise IllegalStep(f"the {name} overlay takes no {unused[0]}")
    if keys.cell is not None and not FINEST <= keys.cell <= COARSEST:
        raise IllegalStep(f'a cell is from {FINEST:g}" to {COARSEST:g}" across, not {keys.cell:g}"')
    who, at = keys.fighter and game.state.fighter(keys.fighter).id, keys.point and keys.point[:2]
    request = MapRequest(name, who, keys.target, at, keys.weapon, keys.profile, keys.leap, keys.cell, keys.level)
    return finished(OVERLAYS[name].work(game.state, request)).with_hazards()
