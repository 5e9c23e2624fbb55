"""Routes: worked by hand, and against a plain visibility graph."""

import math
import random
from itertools import pairwise

import pytest
import shapely

from simulator.geometry.measure import Disc
from simulator.geometry.paths.keep_outs import KeepOut
from simulator.geometry.paths.search import Search
from simulator.geometry.paths.shortest import shortest
from simulator.rules.close_combat.charging import charge_route
from simulator.rules.movement.routes import route_to_contact
from tests.geometry import second_method
from tests.geometry.stations import awkward, crew, grid, points_in
from tests.making import R, area, corridor, door, fighter, game_of, obstacle, room

WALKER = fighter("a", (2, 6), gang="red")


def round_disc(apart, radius):
    """The way between two points that are each `apart` from the centre of a disc, on opposite sides of it."""
    return 2 * math.sqrt(apart**2 - radius**2) + 2 * radius * math.asin(radius / apart)


@pytest.mark.parametrize(
    ("other", "clearance"),
    [
        ({"gang": "red"}, 0),
        ({"gang": "blue", "base": 60}, R + 30 / 25.4 + 1),
        ({"gang": "blue"}, 2 * R + 1),
        ({"gang": "blue", "status": "pinned"}, 2 * R + 1),
        ({"gang": "blue", "status": "injured"}, 2 * R),
    ],
)
def test_a_route_goes_through_a_friend_and_an_inch_wide_of_an_enemy(other, clearance):
    way = game_of(WALKER, fighter("b", (6, 6), **other)).path("a", (10, 6))
    assert way.length == way.cost == pytest.approx(round_disc(4, clearance))


@pytest.mark.parametrize(("base", "fits"), [(25, True), (32, True), (33, False)])
def test_a_base_goes_through_a_door_only_if_it_fits(base, fits):
    tiles, doors = [room(), corridor("spur", (12, 3))], [door("room", "spur", "open", width=1.26)]
    game = game_of(fighter("a", (10, 3), base=base), tile=tiles, door=doors)
    assert (game.path("a", (15, 8)) is not None) == fits


def test_a_low_obstacle_costs_its_height_unless_the_way_round_is_cheaper():
    wide = game_of(WALKER, feature=[obstacle(5.5, 0, 6.5, 12, 1.5)]).path("a", (10, 6))
    assert (wide.length, wide.cost) == pytest.approx((8, 9.5))
    short = game_of(WALKER, feature=[obstacle(5.5, 5.5, 6.5, 6.5, 1.5)]).path("a", (10, 6))
    assert 8 < short.length == short.cost < 8.5


def test_difficult_ground_costs_double():
    rough = {"kind": "difficult-ground", "shape": [[5, 0], [8, 0], [8, 12], [5, 12]]}
    way = game_of(WALKER, feature=[rough]).path("a", (10, 6))
    assert (way.length, way.cost) == pytest.approx((8, 11))


# A bulkhead runs from (12, 0) to (12, 5) and from (12, 7) to (12, 12).
BULKHEAD = {"tile": [room(), room("east", (12, 0))], "door": [door("room", "east", "open", width=2)]}


def test_an_enemy_behind_a_bulkhead_does_not_bar_the_way_along_it():
    game = game_of(fighter("a", (11.4, 11), gang="red"), fighter("b", (12.5, 1.5), gang="blue"), **BULKHEAD)
    assert game.path("a", (11.4, 1)).length == pytest.approx(10)


def test_an_enemy_behind_a_bulkhead_keeps_their_inch_on_their_own_side():
    game = game_of(fighter("a", (10, 3), gang="red"), fighter("b", (12.5, 3), gang="blue"), **BULKHEAD)
    way = game.path("a", (13.5, 0.6))
    beyond = shapely.LineString(way.points) & shapely.box(12, 0, 24, 12)
    assert beyond.distance(shapely.Point(12.5, 3)) > 2 * R + 1 - 0.01


@pytest.mark.parametrize("overlap", [0, 0.002, 0.009])
def test_a_base_that_overlaps_a_wall_a_little_still_takes_the_short_way_round_its_end(overlap):
    game = game_of(fighter("a", (12 - R + overlap, 4)), **BULKHEAD)
    assert game.path("a", (12 + R - overlap, 4)).length == pytest.approx(2 + math.pi * R, abs=0.001)


def test_one_who_starts_within_an_inch_may_leave_but_come_no_nearer():
    game = game_of(fighter("a", (4.5, 6), gang="red"), fighter("b", (6, 6), gang="blue"))
    way = game.path("a", (10, 6))
    assert shapely.LineString(way.points).distance(shapely.Point(6, 6)) == pytest.approx(1.5, abs=0.005)


def walkers(seed, count, **extras):
    tables = awkward(seed, **extras)
    return game_of(*crew(tables, seed, count, bases=(25, 25, 32, 40)), **tables)


@pytest.mark.parametrize("seed", range(8))
def test_a_route_is_as_short_as_a_visibility_graph_finds(seed):
    game = walkers(seed, 10)
    state, walker = game.state, game.state.on_board[0]
    space = second_method.free_space(state, walker.radius, walker)
    goals = points_in(space.buffer(-0.03), random.Random(seed), 15)
    for goal, length in zip(goals, second_method.distances(space, walker.at, goals), strict=True):
        way = game.path(walker.id, goal)
        assert (way.length if way else math.inf) == pytest.approx(length, rel=0.002, abs=0.03), goal


@pytest.mark.parametrize("seed", [*range(8), 67, 149])  # the last two bend on top of a low obstacle, and where two meet
def test_a_route_keeps_clear_of_everything_and_costs_what_it_says(seed):
    game, rng = walkers(seed, 10, low=6, rough=2), random.Random(seed)
    state = game.state
    for walker in state.on_board[:2]:
        space = second_method.free_space(state, walker.radius - 0.012, walker)
        (part,) = [part for part in shapely.get_parts(space) if shapely.contains_xy(part, *walker.at)]
        ways = {goal: game.path(walker.id, goal) for goal in points_in(part.buffer(-0.03), rng, 6)}
        assert any(ways.values())
        for goal, way in ways.items():
            if way:
                assert (way.points[0], way.points[-1]) == (walker.at, goal)
                assert space.covers(shapely.LineString(way.points)), goal
                assert way.length == pytest.approx(sum(math.dist(*leg) for leg in pairwise(way.points)), abs=0.01)
                assert way.cost == pytest.approx(second_method.cost(state, way.points, walker.radius), abs=0.06), goal


def test_a_charger_stops_beside_a_friend_who_stands_in_front_of_the_target():
    fighters = WALKER, fighter("friend", (8 - 2 * R, 6), gang="red"), fighter("target", (8, 6), gang="blue")
    state = game_of(*fighters).state
    way = charge_route(state, state.fighter("a"), state.fighter("target"))
    # Three bases in touch make an equilateral triangle, and the way leads straight to its third corner.
    contact = 2 * R
    assert way.length == pytest.approx(math.hypot(6 - contact / 2, contact * math.sqrt(3) / 2), abs=0.01)
    assert math.dist(way.points[-1], (8, 6)) == pytest.approx(contact)


def test_a_charger_makes_no_contact_through_a_bulkhead():
    state = game_of(fighter("a", (9, 1), gang="red"), fighter("b", (12 + R, 1), gang="blue"), **BULKHEAD).state
    way = route_to_contact(state, state.fighter("a"), state.fighter("b"))
    assert way.points[-1] == pytest.approx((12 + R, 1 + 2 * R))


@pytest.mark.parametrize("seed", range(4))
def test_a_charge_is_as_short_as_the_best_way_to_any_place_round_the_target(seed):
    tables = awkward(seed)
    game = game_of(*crew(tables, seed, 6, gangs=("red",), bases=(25, 40, 40)), **tables)
    state, charger = game.state, game.state.on_board[0]
    space = second_method.free_space(state, charger.radius, charger)
    for target in state.on_board[1:3]:
        rim = shapely.Point(target.at).buffer(target.radius + charger.radius + 0.005, quad_segs=24).exterior.coords
        spots = [spot for spot in rim if shapely.contains_xy(space, *spot)]
        way = route_to_contact(state, charger, target)
        best = min(second_method.distances(space, charger.at, spots), default=math.inf)
        assert (way.length if way else math.inf) == pytest.approx(best, rel=0.002, abs=0.08), target.id


def test_a_crowded_floor_searched_by_stages_gives_the_same_routes(monkeypatch):
    tables, rng = grid(3, 3, 2, 5), random.Random(3)
    tables["fighter"] = crew(tables, 3, 4)
    whole = game_of(**tables)
    trips = [(f"f{n % 4}", goal) for n, goal in enumerate(points_in(whole.state.deck.floor, rng, 24))]
    expected = [whole.path(*trip) for trip in trips]
    monkeypatch.setattr("simulator.geometry.paths.ground.CROWDED", 0)
    staged = game_of(**tables)
    assert sum(map(bool, expected)) > 10
    for trip, way in zip(trips, expected, strict=True):
        found = staged.path(*trip)
        assert (found and found.cost) == pytest.approx(way and way.cost)


@pytest.mark.parametrize("seed", range(4))
def test_leaving_out_hidden_corners_loses_no_link(seed, monkeypatch):
    def links(crowded):
        monkeypatch.setattr("simulator.geometry.paths.ground.CROWDED", crowded)
        monkeypatch.setattr("simulator.geometry.paths.ground.BATCH", 2)
        ground = game_of(**awkward(seed, low=4, rough=1)).state.terrain().ground(0.5)
        spots = points_in(shapely.box(0, 0, 12, 12), random.Random(seed), 3)
        search = Search(ground, spots[0], 1e4)
        for spot in spots[1:]:
            search.avoid([KeepOut(spot, 2.0)])
        return {(pivot, target) for pivot in range(len(search.pivots)) for target, *_ in search.links(pivot)}

    assert links(crowded=0) == links(crowded=10**6) != set()


@pytest.mark.parametrize("seed", range(4))
def test_a_search_that_meets_bases_one_by_one_ends_as_if_it_had_known_them_all(seed):
    terrain, rng = game_of(**grid(seed, 2, 2, crates=3)).state.terrain(), random.Random(seed)
    ground, floor = terrain.ground(0.5), terrain.level.open_floor.buffer(-0.6)
    keep_outs = [KeepOut(at, rng.choice((1.0, 2.0)), terrain.walls) for at in points_in(floor, rng, 14)]
    ends = points_in(floor - shapely.multipoints([keep_out.at for keep_out in keep_outs]).buffer(2.1), rng, 16)
    detours = 0
    for start, goal in zip(ends[::2], ends[1::2], strict=True):
        search = Search(ground, start, 1e4, Disc(*goal))
        search.avoid(keep_outs)
        expected = next((arrival.cost for arrival in search.arrivals() if arrival.pivot in search.ends), None)
        found = shortest(ground, start, Disc(*goal), keep_outs)
        assert (found and found.cost) == pytest.approx(expected)
        detours += bool(found and found.cost > shortest(ground, start, Disc(*goal), []).cost + 0.01)
    assert detours


def test_a_long_charge_may_stop_short_of_a_doorway(monkeypatch):
    """The target stands just behind a jamb, where the charger's own base could never go."""

    def cost(crowded):
        monkeypatch.setattr("simulator.geometry.paths.ground.CROWDED", crowded)
        state = game_of(
            fighter("me", (5, 22), base=100, gang="x"),
            fighter("foe", (48.47, 16.62), gang="y"),
            setting="zone-mortalis",
            tile=[room("a", (0, 0), size=[48, 36]), room("b", (48, 0), size=[12, 36])],
            door=[door("a", "b", "open", width=3)],
            feature=[area("difficult-ground", 34, 16, 36, 19)],
        ).state
        return route_to_contact(state, *state.on_board).cost

    assert cost(crowded=0) == pytest.approx(cost(crowded=10**6))


@pytest.mark.parametrize("seed", range(6))
def test_the_way_by_doorways_is_never_longer_than_the_true_one(seed, monkeypatch):
    """With no furniture the two are at their closest."""
    monkeypatch.setattr("simulator.geometry.paths.ground.CROWDED", 0)
    tables = grid(seed, 3, 3, narrow=seed % 2)
    tables["door"][seed]["state"] = "closed"
    terrain, rng = game_of(**tables).state.terrain(), random.Random(seed)
    ground, shares = terrain.ground(0.5), []
    for goal in points_in(terrain.level.open_floor.buffer(-0.5), rng, 5):
        to_go = ground.to_go(Disc(*goal))
        for arrival in Search(ground, goal, 1e4).arrivals():
            if arrival.pivot < len(to_go):
                assert to_go[arrival.pivot] <= arrival.cost
                shares += [to_go[arrival.pivot] / arrival.cost] * (arrival.cost > 25)
    assert max(shares) > 0.95
