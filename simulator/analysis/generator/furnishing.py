"""From a plan to the tables of a board file: tiles, fittings, cover, hazards and two gangs."""

import math
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

import networkx as nx
import shapely

from simulator.analysis.generator.plan import CELL, Cell, StationPlan, beside, cells_of
from simulator.files.board.weapons import bundled_weapons
from simulator.files.board_writing.tables import table_of
from simulator.files.rosters import station_crews
from simulator.geometry.measure import MM_PER_INCH, Point, bearing_to
from simulator.hazards.consoles import COGITATOR, SCRUBBER
from simulator.hazards.docking import BAY
from simulator.hazards.vents import VENT
from simulator.model.fields import TomlTable
from simulator.rules.core.kinds import Kind
from simulator.rules.setup.entries import FighterEntry

ROOMS = (
    *("Cargo Hold", "Hab Block", "Pump Room", "Reactor", "Armoury", "Medicae", "Chapel", "Customs", "Galley"),
    *("Brig", "Foundry", "Archive", "Cistern", "Hangar", "Vox Room", "Morgue", "Workshop", "Algae Vats", "Barracks"),
    *("Relay", "Cold Store", "Smelter", "Laundry", "Vault", "Observatory", "Fuel Store", "Mess", "Scriptorium"),
    *("Coil Room", "Quarantine", "Market", "Kennels", "Ballast", "Gun Deck"),
)
LAST_TRIES = 200  # to place a hazard, each with another kind
LANE = 1.7  # kept between things, so that a 40 mm base can always pass
RAID = 2  # cells from a bay to a saboteurs' target, which makes about the 18" of the book's board
TALL_COVER = ((2, 2), (3, 2), (3, 1.5), (4, 1.5))
CORRIDOR_COVER = ((2, 1), (1.5, 1.5))
LOW_COVER = ((3, 1), (2.5, 1), *CORRIDOR_COVER)
# A fighter is 1.4" tall. Up to 0.7" gives partial cover, 0.9" full cover, and 1.5" hides one altogether.
HEIGHTS: dict[Sequence[Point], Sequence[float]] = {
    TALL_COVER: (1.5, 2.5, 2.5, 3),
    LOW_COVER: (0.6, 0.7, 0.9, 1),
    CORRIDOR_COVER: (0.6, 0.7, 0.9),
}


@cache
def _gangs() -> dict[str, list[TomlTable]]:
    gangs: dict[str, list[TomlTable]] = {}
    for one in (one for roster in station_crews().values() for one in roster.fighters):
        weapons = [name for name in one.weapons if name in bundled_weapons()]
        wargear = [name for name in one.weapons if name not in weapons]
        table = table_of(FighterEntry, one, id=str(one.name).lower(), weapons=weapons, wargear=wargear)
        gangs.setdefault(one.gang, []).append(table)
    return gangs


class Furnisher:
    def __init__(self, plan: StationPlan, sides: dict[Cell, str], luck: Random) -> None:
        self.plan, self.luck = plan, luck
        self.origin = min(x for x, _ in plan.places), min(y for _, y in plan.places)
        self.tables: dict[str, list[TomlTable]] = {
            name: [] for name in ("tile", "door", "feature", "zone", "objective", "fighter")
        }
        self.tile_at: dict[Cell, str] = {}
        self.corner: dict[str, Cell] = {}
        self.size: dict[str, int] = {}
        self.sections: list[list[str]] = []
        self._lay_tiles(sides)
        self.things: dict[str, list[shapely.Geometry]] = {tile: [] for tile in self.size}  # a lane stays around these
        self.mouths: dict[str, list[shapely.Geometry]] = {tile: [] for tile in self.size}  # and these stay clear
        for corridor, cells in plan.open.items():
            for cell in sorted(cells):
                self._keep_clear(cell, corridor, CELL, 0.6 if cell in plan.open else 1.6)
        self.zones = [self._zone(*homes) for homes in (plan.homes, plan.homes[::-1])]
        self.neutral = [tile for tile in self.size if not any(tile in zone for zone in self.zones)]

    def point(self, cell: Cell, x: float = CELL / 2, y: float = CELL / 2) -> Point:
        return (cell[0] - self.origin[0]) * CELL + x, (cell[1] - self.origin[1]) * CELL + y

    def centre(self, tile: str) -> Point:
        return self.point(self.corner[tile], self.size[tile] / 2, self.size[tile] / 2)

    def _lay_tiles(self, sides: dict[Cell, str]) -> None:
        def lay(id: str, cells: list[Cell], **keys: Any) -> str:
            self.tile_at |= dict.fromkeys(cells, id)
            self.corner[id], self.size[id] = cells[0], CELL * math.isqrt(len(cells))
            self.tables["tile"].append({"id": id, **keys, "at": self.point(cells[0], 0, 0)})
            return id

        for rooms, name in zip(self.plan.chambers, self.luck.sample(ROOMS, len(self.plan.chambers)), strict=True):
            stem, rooms = name.lower().replace(" ", "-"), sorted(rooms)
            first = lay(stem, cells_of(rooms[0]), name=name, kind="compartment")
            rest = [lay(f"{stem}-{n}", cells_of(room), kind="compartment") for n, room in enumerate(rooms[1:], 2)]
            self.sections.append([first, *rest])
        for number, cell in enumerate(self.plan.open, 1):
            lay(f"corridor-{number}", [cell], kind="corridor")
            self.tables["tile"][-1]["open"] = sides[cell]
        self.sections += [
            [self.tile_at[cell] for cell in sorted(run)] for run in nx.connected_components(self.plan.runs)
        ]
        self.tables["door"] = [{"between": [self.tile_at[a], self.tile_at[b]]} for a, b in self.plan.doors]

    def _edge(self, cell: Cell, other: Cell) -> Point:
        (x, y), dx, dy = self.point(cell), other[0] - cell[0], other[1] - cell[1]
        return x + dx * CELL / 2, y + dy * CELL / 2

    def _keep_clear(self, cell: Cell, other: Cell, width: float, depth: float) -> None:
        x, y = self._edge(cell, other)
        across, down = (depth, width / 2) if cell[1] == other[1] else (width / 2, depth)
        self.mouths[self.tile_at[cell]].append(shapely.box(x - across, y - down, x + across, y + down))

    def _zone(self, home: Cell, enemy: Cell) -> list[str]:
        """The compartment of a chamber that is farthest from the enemy, or a junction and the corridor behind it."""
        cells = [cell for cell, place in self.plan.places.items() if place == home]
        if home in self.plan.open:
            cells = sorted(self.plan.runs[home])
            cells = [cell for cell in cells if cell != enemy and enemy not in self.plan.open[cell]]
        farthest = sorted(cells, key=lambda cell: math.dist(cell, enemy))[-1:]
        return [self.tile_at[cell] for cell in ([home, *farthest] if home in self.plan.open else farthest)]

    def _fits(self, tile: str, shape: shapely.Geometry, lane: float = LANE) -> bool:
        clear = not self.mouths[tile] or not shapely.intersects(shape, self.mouths[tile]).any()
        return clear and (not self.things[tile] or shapely.distance(shape, self.things[tile]).min() >= lane)

    def _spot(self, tile: str, across: float, down: float) -> Point:
        """At least so far from the walls, on a half inch, which is easy to measure at the table."""
        size = self.size[tile]
        x, y = (
            self.luck.randint(math.ceil(2 * d), max(math.floor(2 * (size - d)), math.ceil(2 * d))) / 2
            for d in (across, down)
        )
        return self.point(self.corner[tile], x, y)

    def _add(self, kind: str, **keys: Any) -> None:
        self.tables["feature"].append({"kind": kind, **keys})

    def vents_and_bays(self, besieged: bool = False, raided: bool = False) -> None:
        """If it is `besieged`, the defender starts in the middle. If `raided`, one bay is a short run from there."""
        places = self.plan.places
        hull = [(cell, void) for cell in places for void in beside(cell) if void not in places]
        crossed = self._vents(hull)
        middle = shapely.MultiPoint([self.point(cell) for cell in places]).envelope.centroid.coords[0]
        starts = [middle] if besieged else [self.centre(zone[0]) for zone in self.zones]
        heart = min(places, key=lambda cell: math.dist(self.point(cell), middle))
        self._bays([(cell, void) for cell, void in hull if void not in crossed], starts, heart if raided else None)

    def _vents(self, hull: list[tuple[Cell, Cell]]) -> set[Cell]:
        """Each goes where it saves the longest walk. Returns the cells of void that they cross."""
        plan, luck = self.plan, self.luck
        section_of = {tile: n for n, section in enumerate(self.sections) for tile in section}
        crossings = []
        for cell, void in hull:
            far = 2 * void[0] - cell[0], 2 * void[1] - cell[1]
            if far > cell and far in plan.places and len({section_of[self.tile_at[one]] for one in (cell, far)}) > 1:
                walk = nx.shortest_path_length(plan.graph, plan.places[cell], plan.places[far])
                if {plan.places[cell], plan.places[far]} != set(plan.homes):
                    crossings.append((walk + luck.random(), cell, void, far))
        used: set[Cell] = set()
        for _, cell, void, far in sorted(crossings, reverse=True):
            if len(used) < 1 + len(self.size) // 10 and not used & {void, *beside(void)}:
                used.add(void)
                self._add(VENT, shape=[self._edge(cell, void), self._edge(far, void)])
                for end in (cell, far):
                    self._keep_clear(end, void, 2, 1.8)
        return used

    def _bays(self, shore: list[tuple[Cell, Cell]], starts: list[Point], prize: Cell | None) -> None:
        """As far from where the gangs start, and from each other, as they can be. But the first is near any `prize`."""
        plan = self.plan
        self.luck.shuffle(shore)
        avoided = list(starts)

        def merit(cell: Cell) -> float:
            if prize and len(avoided) == len(starts):
                return -abs(plan.walks_from(prize)[cell] - RAID)
            return min(math.dist(self.point(cell), point) for point in avoided)

        for _ in range(min(2, len(shore))):
            # The shuttle is a tile too, so it had better land on the table.
            cell, void = max(shore, key=lambda one: (plan.is_free(one[1]), merit(one[0])))
            avoided.append(self.point(cell))
            shore = [one for one in shore if one[1] != void] or shore
            self._add(BAY, at=self._edge(cell, void))
            self._keep_clear(cell, void, CELL, 1.6)

    def consoles(self) -> None:
        rooms = self.sections[: len(self.plan.chambers)]
        served = rooms or [section for section in self.sections if len(section) > 1] or self.sections
        lucky = [section for section in served if self.luck.random() < 0.5] or served[-1:]
        for kind, sections in ((SCRUBBER, served), (COGITATOR, lucky)):
            for section in sections:
                spots = []
                for tile in section:
                    near, far = 1.25, self.size[tile] - 1.25
                    spots += [(tile, self.point(self.corner[tile], x, y)) for x in (near, far) for y in (near, far)]
                self.luck.shuffle(spots)
                # The section's name is written in its top-left corner.
                spots.sort(key=lambda spot: spot[1] == self.point(self.corner[section[0]], 1.25, 1.25))
                spots += [(tile, self.centre(tile)) for tile in section]
                for tile, at in spots:
                    if self._fits(tile, disc := shapely.Point(at).buffer(0.5, quad_segs=3)):
                        self.things[tile].append(disc)
                        self._add(kind, at=at)
                        break

    def objectives(self) -> None:
        """On ground that is about as far from one gang as from the other."""
        starts = [self.centre(zone[0]) for zone in self.zones]
        taken = list(starts)

        def merit(tile: str) -> float:
            at = self.centre(tile)
            unfairness = abs(math.dist(at, starts[0]) - math.dist(at, starts[1]))
            return min(*(math.dist(at, other) for other in taken), 18) - unfairness + self.size[tile] / 2

        free = [tile for tile in self.neutral if self._fits(tile, shapely.Point(self.centre(tile)), 1)]
        for _ in range(min(len(free), 3 if len(self.size) > 12 else 1)):
            free.remove(tile := max(free, key=merit))
            taken.append(at := self.centre(tile))
            self.tables["objective"].append({"at": at})
            self.mouths[tile].append(shapely.Point(at).buffer(1, quad_segs=2))

    def hazards(self, kinds: Sequence[Kind], count: int) -> int:
        """Returns how many there was room for. None goes in a zone, nor in a gang's chamber while there is a choice."""
        homes = {tile for section in self.sections for zone in self.zones if zone[0] in section for tile in section}
        anywhere = [tile for tile in self.neutral for _ in range(self.size[tile] ** 2 // 18)]
        fair = [tile for tile in anywhere if tile not in homes] or anywhere
        placed, order = 0, self.luck.sample(kinds, len(kinds))
        for attempt in range(100 * count + LAST_TRIES if anywhere and count else 0):
            kind, tile = order[0], self.luck.choice(fair if attempt < 40 * count else anywhere)
            turned = bool(kind.width) and self.luck.random() < 0.5
            across, down = (kind.size / 2, (kind.width or kind.size) / 2)[:: -1 if turned else 1]
            margin = LANE if kind.height or kind.role else 0.5
            x, y = at = self._spot(tile, across + margin, down + margin)
            box = shapely.box(x - across, y - down, x + across, y + down)
            if fits := kind.size + 2 * margin <= self.size[tile] and self._fits(tile, box):
                self.things[tile].append(box)
                self._add(kind.name, at=at, **{"turn": 90} if turned else {})
                if (placed := placed + 1) == count:
                    break
            if fits or attempt >= 100 * count or self.luck.random() < 0.04:
                order.append(order.pop(0))
        return placed

    def cover(self) -> None:
        """A compartment has a tall and a low piece, and more if it is in no zone. Some corridors have a low one."""
        for tile, size in self.size.items():
            is_neutral = tile in self.neutral
            if size > CELL:
                extra = self.luck.randint(1, 3)
                for tall in [True, False, *(self.luck.random() < 0.4 for _ in range(extra if is_neutral else 0))]:
                    self._obstacle(tile, TALL_COVER if tall else LOW_COVER, LANE)
            elif is_neutral and self.luck.random() < 0.45:
                self._obstacle(tile, CORRIDOR_COVER, 0.5)

    def _obstacle(self, tile: str, sizes: Sequence[Point], margin: float) -> None:
        """If a few tries find it room."""
        for _ in range(12):
            width, depth = self.luck.choice(sizes)
            width, depth = (width, depth) if self.luck.random() < 0.5 else (depth, width)
            x, y = self._spot(tile, width / 2 + margin, depth / 2 + margin)
            box = shapely.box(x - width / 2, y - depth / 2, x + width / 2, y + depth / 2)
            if self._fits(tile, box):
                self.things[tile].append(box)
                # By its own luck, so that a seed's floor plan does not depend on it.
                height = Random(box.wkt).choice(HEIGHTS[sizes])
                self._add("obstacle", shape=box.exterior.coords[:4], height=height)
                return

    def gangs(self) -> None:
        """The last of each gang waits for a shuttle."""
        names = self.luck.sample(sorted(_gangs()), 2)
        for name, zone, other in zip(names, self.zones, self.zones[::-1], strict=True):
            self.tables["zone"].append({"gang": name, "tiles": zone})
            enemy = self.centre(other[0])
            for member in _gangs()[name]:
                radius = member.get("base", FighterEntry.base) / MM_PER_INCH / 2
                at = None if member is _gangs()[name][-1] else self._stand(zone, radius)
                where = (
                    {"at": at, "facing": round(bearing_to(at, enemy) / 45) * 45 % 360} if at else {"status": "reserve"}
                )
                self.tables["fighter"].append({key: member[key] for key in ("id", "name", "gang")} | where | member)

    def _stand(self, zone: list[str], radius: float) -> Point | None:
        for attempt in range(120):
            tile = self.luck.choice(zone)
            at = self._spot(tile, radius + 0.5, radius + 0.5)
            spot, room = shapely.Point(at), radius + (0.6 if attempt < 30 else 0.1)
            if not self.things[tile] or shapely.distance(spot, self.things[tile]).min() >= room:
                self.things[tile].append(spot.buffer(radius, quad_segs=3))
                return at
        return None
