"""The stray-risk map beside the same map made with embreex rays; and each overlay's time and longest pause."""

import gc
import tempfile
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from simulator import Game
from simulator.analysis.maps import OVERLAYS, targets
from simulator.analysis.maps.chart import MapRequest
from simulator.analysis.maps.field import Gun, field_of
from simulator.analysis.maps.floor import free_floor
from simulator.analysis.maps.strays import stray_risk
from simulator.files.rosters import bundled_gangs
from simulator.geometry.measure import headings
from simulator.geometry.sight.silhouettes import BASE
from simulator.geometry.work import finished
from simulator.model.events import Moment
from simulator.model.scenery import BODY, FLIGHT, eye_of, scenery_of
from simulator.model.state import Cloud
from simulator.rules.core.sight import ignored_by, sight_from
from simulator.rules.shooting.flights import Flights
from tests.analysis.maps.checks import with_gangs
from tests.benchmarks.bench import SIZES, duellists, heading, row, spread, timed
from tests.benchmarks.cover import embree_scene, with_mixed_heights
from tests.making import R, feature, fighter, game_of
from tests.ui.player import Player

GRIDS = (3, 8)  # rays across each silhouette, and as many up it


class Rays:
    """A shooter's Embree scenes: of all that gives cover, of what blocks sight, and of the terrain."""

    def __init__(self, state, shooter):
        scenery, ignored = scenery_of(state), ignored_by(state, shooter)
        solids = [solid for solid in scenery.scene(state).solids if solid.tag not in ignored]
        self.screens, _ = embree_scene(solids)
        self.blockers, _ = embree_scene([solid for solid in solids if solid.blocks_under > BODY])
        self.terrain, self.owners = embree_scene(scenery.terrain(state.shut).solids)
        self.eye = np.array(eye_of(shooter))

    def stopped(self, scene, offsets, across, up):
        """For each target, whether the ray to each place on its silhouette is."""
        aside = offsets[:, ::-1] * (-R, R) / np.hypot(*offsets.T)[:, None]
        rays = np.empty((len(offsets), len(across), 3), np.float32)
        rays[..., :2], rays[..., 2] = offsets[:, None] + aside[:, None] * across[:, None], up - self.eye[2]
        rays = rays.reshape(-1, 3)
        starts, whole = np.tile(self.eye.astype(np.float32), (len(rays), 1)), np.ones(len(rays), np.float32)
        return (scene.run(starts, rays, dists=whole, query="OCCLUDED") != -1).reshape(len(offsets), -1)


def with_embree(state, request, rays, side):
    """Embree finds sight, cover and the end of each line. The cells, bystanders and odds are Selene's own.

    Three rays pass over the cells that are hidden, and only the rest get a whole grid.
    """
    gun, floor = Gun.of(state, request), finished(free_floor(state, 0.25))
    offsets, heads = floor.points - gun.shooter.at, np.array([-0.999, 0, 0.999])
    places = np.flatnonzero(~rays.stopped(rays.blockers, offsets, heads, BODY - 1e-3).all(axis=1))
    offsets, (across, up) = offsets[places], (np.array(np.divmod(np.arange(side**2), side)) + 0.5) / side
    hidden = rays.stopped(rays.screens, offsets, 2 * across - 1, BASE + up * (BODY - BASE)).mean(axis=1)
    columns = np.linspace(-0.999, 0.999, side | 1)
    shows = ~rays.stopped(rays.blockers, offsets, columns, BODY - 1e-3)
    turns = np.where(shows[:, side // 2], 0, (columns * shows).sum(axis=1) / np.maximum(shows.sum(axis=1), 1))
    apart = np.hypot(*offsets.T)
    bearings = np.degrees(np.arctan2(offsets[:, 0], -offsets[:, 1]) + np.arctan2(turns * R, apart))

    directions, reach = headings(bearings), gun.shooter.radius + gun.long_range
    starts = np.insert(gun.shooter.at + directions * apart[:, None], 2, FLIGHT, axis=1)
    met = rays.terrain.run(starts.astype(np.float32), np.insert(directions, 2, 0, axis=1).astype(np.float32), output=1)
    runs = np.where(met["primID"] < 0, np.inf, apart + met["tfar"])
    stops, runs = np.where(runs <= reach, rays.owners[met["primID"]], -1), np.minimum(runs, reach)
    flights = Flights(directions, 0 * runs, np.minimum(apart - R, runs), runs, stops)
    lines = targets.Lines(places, floor.points[places], hidden, bearings)
    field = finished(field_of(state, gun, lines, flights=flights))
    return field.spread(floor, field.breach)


def ours(state, request):
    return finished(stray_risk(state, request)).layer().values


def beside_embree(boards):
    columns = [f"{name}, {side**2} rays" for side in GRIDS for name in ("embreex ms", "Ratio", "Cells it has wrong")]
    heading('Stray risk at 0.25", boltgun: the mean over every other fighter', "Board", "Selene ms", *columns)
    for name, state in boards.items():
        times, wrong = [], []
        for shooter in state.on_board[::2]:
            request = MapRequest(fighter=shooter.id, weapon="boltgun")
            rays = Rays(state, shooter)  # building its scenes is not counted
            our_time, exact = timed(ours, state, request, repeats=3)
            theirs = [timed(with_embree, state, request, rays, side, repeats=3) for side in GRIDS]
            times.append([our_time, *(taken for taken, _ in theirs)])
            shaded = np.count_nonzero(~np.isnan(exact))
            wrong.append([(~np.isclose(found, exact, equal_nan=True)).sum() / shaded for _, found in theirs])
        (our_time, *their_times), shares = np.mean(times, axis=0), np.mean(wrong, axis=0)
        assert shares[-1] < 0.1, "the maps differ"
        cells = [(taken, taken / our_time, f"{share:.1%}") for taken, share in zip(their_times, shares, strict=True)]
        row(name, our_time, *(cell for three in cells for cell in three))


def paced(state, request):
    """The whole time, and the longest that the window would wait between pauses."""
    work, times = OVERLAYS[request.overlay].work(state, request), [time.thread_time()]
    times += [time.thread_time() for _ in work] + [time.thread_time()]
    return (times[-1] - times[0]) * 1000, max(b - a for a, b in pairwise(times)) * 1000


def stray_times(boards):
    cases = {"Boltgun": ("boltgun", 0.25), "Dragged": ("boltgun", 0.5), "Frag": ("frag grenade", 0.25)}
    cases |= {"Frag, dragged": ("frag grenade", 1)}
    heading("Stray risk for 15 fighters, in ms: median / 95th / worst", "Board", "First call", *cases, "In smoke")
    for name, state in boards.items():
        some, fresh = state.on_board[:30:2], replace(state, layout=replace(state.layout))
        first, _ = timed(ours, fresh, MapRequest(fighter=state.on_board[0].id, weapon="boltgun"))
        cells = [
            spread([timed(ours, state, MapRequest(fighter=f.id, weapon=w, cell=c), repeats=2)[0] for f in some])
            for w, c in cases.values()
        ]
        smoky = []
        for shooter in some[::3]:
            middle = sight_from(state, shooter.at).representative_point()
            clouded = replace(state, clouds=(Cloud("smoke", (middle.x, middle.y), 2.5),))
            smoky.append(timed(ours, clouded, MapRequest(fighter=shooter.id, weapon="boltgun"))[0])
        row(name, first, *cells, spread(smoky))


def longest_pauses(state):
    heading("Each overlay on The Wheel, in ms: whole / longest without a pause", *list(OVERLAYS)[1:])
    (shooter, target), cells = duellists(Game([Moment(state)])), []
    for overlay in list(OVERLAYS)[1:]:
        weapon = "frag grenade" if overlay == "scatter" else "boltgun"
        cells.append("{:.0f} / {:.0f}".format(*paced(state, MapRequest(overlay, shooter, target, None, weapon))))
    row(*cells)


def among_gangs(state):
    heading("Each overlay with sample gangs, first use, in ms: whole / longest without a pause", "Gangs", *OVERLAYS)
    houses = list(bundled_gangs())
    for pair in zip(houses[::2], houses[1::2], strict=True):
        peopled, cells = with_gangs(state, pair, [fighter.at for fighter in state.on_board]), []
        shooter, target = duellists(Game([Moment(peopled)]))
        for overlay in OVERLAYS:
            weapon = "frag grenade" if overlay == "scatter" else "boltgun"
            cells.append("{:.0f} / {:.0f}".format(*paced(peopled, MapRequest(overlay, shooter, target, None, weapon))))
        row(" and ".join(pair), *cells)


def turbines():
    heading("A frag grenade's stray risk in a compartment with a turbine, in ms", "Turbine", "Time")
    for name, at in (("In the open", (7, 7)), ("On the wall", (12, 7))):
        state = game_of(fighter("me", (2, 3), "frag grenade"), feature=[feature("turbine", at)]).state
        row(name, timed(ours, state, MapRequest(fighter="me"), repeats=2)[0])


def frame(player, at):
    player.move(player.pixel(at))
    player.wait(1 / 60)


def dragged_frames(boards):
    heading(
        "Whole frames at 1080p while the shooter is dragged, in ms", "Board", "Median / 95th / worst", "With a new map"
    )
    for name, state in boards.items():
        with tempfile.TemporaryDirectory() as folder:
            player, times, fresh = Player(Game([Moment(state)]), Path(folder)), [], []
            player.key("K")
            gc.freeze()  # as the real window does
            for shooter in [f for f in state.on_board if f.weapons[0].name in ("boltgun", "autogun", "lasgun")][:3]:
                player.click(shooter.id)
                player.down()
                for step in range(-20, 40):  # the first few warm the caches
                    at = np.add(shooter.at, (0.5 * np.sin(step / 6), 0.5 * np.cos(step / 6)))
                    taken, _ = timed(frame, player, at)
                    found = player.app.toolbox.tool.worker.answer
                    times += [taken] * (step >= 0)
                    fresh += [bool(found and found.state == player.session.state)] * (step >= 0)
                player.key("Esc")
                player.up()
        row(name, spread(times), f"{np.mean(fresh):.0%}")


def main():
    boards = {name: with_mixed_heights(name) for name in ("wheel", *SIZES)}
    at_48 = {name: state for name, state in boards.items() if name != "tenfold"}
    stray_times(boards)
    turbines()
    dragged_frames(at_48)
    longest_pauses(boards["wheel"])
    among_gangs(boards["wheel"])
    beside_embree(at_48)
