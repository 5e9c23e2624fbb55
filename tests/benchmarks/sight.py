"""Game.sight beside pyvispoly, which is CGAL's triangular expansion, and beside shadows drawn with plain shapely."""

import random
from statistics import mean

import pyvispoly
import shapely

from tests.benchmarks.bench import SEED, heading, row, tables_of, timed
from tests.geometry import second_method
from tests.geometry.stations import points_in
from tests.making import game_of

EYES, SLOW_EYES = 100, 2


def calculator_for(floor):
    rings = [
        pyvispoly.Polygon([pyvispoly.Point(x, y) for x, y in ring.coords[:-1]])
        for ring in shapely.get_rings(shapely.orient_polygons(floor))
    ]
    return pyvispoly.VisibilityPolygonCalculator(pyvispoly.PolygonWithHoles(rings[0], rings[1:]))


def main():
    columns = ("Board", "Segments", "Selene ms", "pyvispoly ms", "Ratio", "Worst area gap", "shapely ms", "Its gap")
    heading(f"Sight polygon: the mean of {EYES} viewpoints", *columns)
    for board in ("bare wheel", "wheel", "small", "usual", "packed"):
        tables = tables_of(board)
        # The peer knows no heights, so each obstacle that hides anyone is made tall.
        tall = [f | {"height": 3} for f in tables["feature"] if f["kind"] == "obstacle" and f.get("height", 1) > 1.25]
        tall += [f | {"height": 3} for f in tables["feature"] if f["kind"].endswith(("scrubber", "cogitator"))]
        game = game_of(**tables | {"feature": tall})
        terrain = game.state.terrain()
        # The peer takes only polygons, so a bulkhead becomes a slit that is too thin to matter.
        bulkheads = [shapely.LineString(face.ends) for face in game.state.deck.faces if face.kind == "bulkhead"]
        floor = (terrain.level.open_floor - shapely.union_all(shapely.buffer(bulkheads, 1e-7, 1))).simplify(0)
        floor = max(shapely.get_parts(floor), key=shapely.area)
        peer, eyes = calculator_for(floor), points_in(floor, random.Random(SEED), EYES)
        plain = [timed(second_method.sight, game.state, eye) for eye in eyes[:SLOW_EYES]]
        plain_gap = max(abs(seen.area / game.sight(eye).area - 1) for eye, (_, seen) in zip(eyes, plain, strict=False))
        ours, theirs, gaps = [], [], []
        for eye in eyes:
            our_time, seen = timed(game.sight, eye, repeats=3)
            their_time, polygon = timed(peer.compute_visibility_polygon, pyvispoly.Point(*eye), repeats=3)
            ours.append(our_time)
            theirs.append(their_time)
            gaps.append(abs(seen.area / float(polygon.area()) - 1))
        segments = shapely.get_num_coordinates(floor) - 1 - len(floor.interiors)
        assert max(*gaps, plain_gap) < 1e-4, "the answers differ"
        peers = mean(theirs), mean(theirs) / mean(ours), max(gaps), mean(taken for taken, _ in plain), plain_gap
        row(board, segments, mean(ours), *peers)
