"""The ways to deploy. Each gives the gangs their ground, and then puts their crews on it."""

import math
from collections.abc import Callable
from itertools import permutations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from simulator.dice.questions import Why
from simulator.geometry.measure import Point, along, bearing_to, gap, within
from simulator.geometry.paths.shortest import Route
from simulator.model.fighters import Fighter
from simulator.model.scenario_terms import DeploymentName
from simulator.model.state import State
from simulator.model.words import capital, gang_title, listed, player_of, short_inches
from simulator.rules.battle.deployment import NO_DEPLOYING, board_zone
from simulator.rules.battle.reinforcements import draw
from simulator.rules.battle.set_up import attacker_of, battle_token, defenders_of
from simulator.rules.core.measuring import enemies
from simulator.rules.core.names import feature_title
from simulator.rules.core.sight import sees
from simulator.rules.movement.routes import route
from simulator.scenarios.parts.part import ScenarioPart
from simulator.scenarios.parts.places import BASE, BoardEdge, beside, edges_of, free_floor
from simulator.scenarios.parts.staging import Staging

NO_MANS_LAND = 12.0  # on each side of the halfway line
SHARES = (1.0, 0.75, 0.5, 0.25, 0.0)  # of a distance, tried in turn on a board that is too small for it
STAND_BACK = 4.0  # inches between the attacker's ground and what the defender guards
FAR = 3000.0
came_by = battle_token("came by the edge")  # counts the attacker's edge from 1
roams = battle_token("deploys anywhere")  # counts the inches that they must keep from enemies


def attackers_edge(state: State) -> BoardEdge | None:
    edges, number = edges_of(state), state.tokens.get(came_by(), 0)
    return edges[number - 1] if 0 < number <= len(edges) else None


def _attacker(staging: Staging) -> str:
    return attacker_of(staging.state) or ""


def _around(points: list[Point], inches: float) -> BaseGeometry:
    """Where a base can lie with its edge that near one of the points."""
    return shapely.MultiPoint(points).buffer(inches + BASE - 0.02, quad_segs=8)


def _by_the_centre(staging: Staging, inches: float) -> BaseGeometry:
    """With no closed door or wall in between."""
    state = staging.state
    pocket = [state.deck.tiles[tile].polygon for tile in state.pocket_of(state.tile_of(staging.centre).id)]
    return _around([staging.centre], inches).intersection(shapely.union_all(pocket))


def _clear_of(state: State, fighters: list[Fighter], inches: float) -> BaseGeometry:
    rings = [shapely.Point(f.at).buffer((f.radius + inches) * 1.005 + 0.01, quad_segs=12) for f in fighters]
    return state.deck.outline.difference(shapely.union_all(rings))


def _with_room(staging: Staging, gang: str, area: Callable[[float], BaseGeometry]) -> BaseGeometry:
    """The area for the largest share of a distance that leaves room for the crew."""
    areas = (area(share) for share in SHARES)
    return next((one for one in areas if staging.has_room(one, len(staging.crews[gang]))), area(0.0))


def beyond(point: Point, bearing: float, inches: float) -> BaseGeometry:
    """All that is more than so far past a point, in one direction."""
    near, far = along(point, bearing, inches), along(point, bearing, FAR)
    sides = ((near, 90), (far, 90), (far, -90), (near, -90))
    return shapely.Polygon([along(end, bearing + turn, FAR) for end, turn in sides])


def _halves(staging: Staging) -> dict[str, BaseGeometry]:
    """Each gang takes the half on which it stood."""
    deck, gangs = staging.state.deck, staging.state.gangs
    stood = [staging.stood_around(gang) or deck.middle for gang in gangs]
    turns = [360 * n / len(gangs) for n in range(len(gangs))]
    ways = [[first + turn for turn in (turns[0], *rest)] for first in (270, 0, 90, 180) for rest in _orders(turns[1:])]
    ways.sort(key=lambda way: sum(math.dist(at, along(deck.middle, b, FAR)) for at, b in zip(stood, way, strict=True)))
    for share in SHARES:
        for way in ways:
            halves = {
                gang: beyond(deck.middle, bearing, share * NO_MANS_LAND).intersection(deck.outline)
                for gang, bearing in zip(gangs, way, strict=True)
            }
            if all(staging.has_room(half, len(staging.crews[gang])) for gang, half in halves.items()):
                if share < 1:
                    inches = short_inches(share * NO_MANS_LAND)
                    staging.table.say(f"On so small a board, crews keep only {inches} from the halfway line")
                return halves
    return halves


def _orders(turns: list[float]) -> list[tuple[float, ...]]:
    return list(permutations(turns)) if len(turns) <= 3 else [tuple(turns)]


def _share_the_board(staging: Staging) -> None:
    state = staging.state
    zones = {gang: zone for gang in state.gangs if (zone := board_zone(state, gang))}
    staging.homes = zones if len(zones) == len(state.gangs) else _halves(staging)
    staging.centre = staging.floor.centre(tuple(home.centroid.coords[0] for home in staging.homes.values()))


def _deploy_at_home(staging: Staging) -> None:
    for gang in dict.fromkeys((*defenders_of(staging.state), *staging.crews)):
        staging.deploy(staging.crews[gang], staging.homes[gang], staging.centre, scatter=60)
        staging.mark_zone(gang, staging.homes[gang])


def _send_envoys(staging: Staging) -> None:
    table = staging.table
    for gang, crew in staging.crews.items():
        if crew:
            envoy = draw(table, gang, list(crew))
            homeward = bearing_to(staging.centre, staging.homes[gang].centroid.coords[0])
            post = along(staging.centre, homeward, 1 + envoy.radius)
            staging.post(envoy, post)
            table.say(f"{envoy.name} goes ahead to the border for {gang_title(gang)}")
    _deploy_at_home(staging)


def _hold_the_centre(staging: Staging) -> None:
    state = staging.state
    staging.homes = dict.fromkeys(state.gangs, state.deck.outline)
    staging.homes |= dict.fromkeys(defenders_of(state), _around([staging.centre], 9))


def _strip(state: State, edges: list[BoardEdge], inches: float) -> BaseGeometry:
    return shapely.union_all([edge.strip(inches + BASE - 0.02 + state.layout.wall_thickness) for edge in edges])


def _come_from_the_edges(staging: Staging, edges: list[BoardEdge], inches: float, near: Point | None = None) -> None:
    """Together `near` a point, or else from all round."""
    gang, strip = _attacker(staging), _strip(staging.state, edges, inches)
    if near:
        staging.deploy(staging.crews[gang], strip, near, scatter=0.5, crush=0.5)
    else:
        staging.deploy(staging.crews[gang], strip, staging.centre, scatter=40)
    staging.mark_zone(gang, strip)


def _roam(staging: Staging, fighters: list[Fighter], inches: int) -> None:
    """They are placed last. Left to itself, a gang puts each near one of the enemy."""
    foes = [other for other in staging.state.on_board if other.gang == _attacker(staging)]
    for fighter in fighters:
        near = foes[int(staging.luck.random() * len(foes))].at if foes else None
        staging.deploy([fighter], _clear_of(staging.state, foes, inches), near)
        staging.table.count(roams(fighter=fighter.id), inches)


def _may_roam(state: State, refusal: str | None, fighter: Fighter) -> str | None:
    if not (inches := state.tokens.get(roams(fighter=fighter.id))):
        return refusal
    near = [foe for foe in enemies(state, fighter) if gap(foe.disc, fighter.disc) < inches - 1e-6]
    return f'{fighter.name} must keep {inches}" from {near[0].name}' if near else None


def _groups(staging: Staging, gang: str) -> list[list[Fighter]]:
    crew = staging.crews[gang]
    why = Why(player_of(gang), f"How many of {gang_title(gang)} go in each group?")
    sizes = tuple(str(size) for size in range(2, max(len(crew), 2) + 1) if 2 * size <= len(crew) or size >= len(crew))
    count = max(len(crew) // int(staging.table.dice.choose("groups", why, sizes)), 1)
    return [crew[len(crew) * n // count : len(crew) * (n + 1) // count] for n in range(count)]


def _spring_the_trap(staging: Staging) -> None:
    table, others = staging.table, []
    for gang in defenders_of(staging.state):
        first, *rest = _groups(staging, gang)
        staging.deploy(first, _by_the_centre(staging, 2), staging.centre, scatter=2)
        others.append((gang, [table[fighter].at for fighter in first], rest))
    _come_from_the_edges(staging, edges_of(staging.state), 6)
    for gang, middle, groups in others:
        huddle = (
            _around(middle, 2 + BASE / 2).intersection(_by_the_centre(staging, 6)).union(_by_the_centre(staging, 2))
        )
        away = []
        for group in groups:
            names = listed(fighter.name for fighter in group)
            if table.dice.at_least("deployment", 6, Why(player_of(gang), f"rolls for {names} to slip the trap")):
                away += group
                table.say(f'{names} may deploy anywhere over 2" from an enemy')
            else:
                staging.deploy(group, huddle)
                table.say(f"{names} join those at the centre")
        staging.mark_zone(gang, huddle)
        _roam(staging, away, 2)


def _lay_the_ambush(staging: Staging) -> None:
    table, attacker, away = staging.table, _attacker(staging), []
    for gang in defenders_of(staging.state):
        for fighter in staging.crews[gang]:
            if table.dice.at_least("deployment", 6, Why(fighter, "rolls to deploy last")):
                away.append(fighter)
                table.say(f'{fighter.name} deploys last, anywhere 1" from enemies')
        table.say(f"The crew of {gang_title(gang)} is caught at the centre")
        staging.deploy([fighter for fighter in staging.crews[gang] if fighter not in away], _by_the_centre(staging, 6))
        staging.mark_zone(gang, _by_the_centre(staging, 6))
    state, crew = staging.state, staging.crews[attacker]
    nearer = _clear_of(state, state.on_board, 6)
    if staging.keeps_places:
        staging.put_back(
            [f for f in crew if f.id in staging.stood and not _is_noticed(state, staging.stood[f.id])], nearer
        )
    ring = _with_room(staging, attacker, lambda share: _clear_of(state, state.on_board, 12 * share))
    staging.deploy(crew, ring, staging.centre, scatter=10)
    staging.mark_zone(attacker, nearer)
    _roam(staging, away, 1)


def _is_noticed(state: State, fighter: Fighter) -> str | None:
    there = state.with_fighter(fighter)
    for foe in (foe for foe in enemies(there, fighter) if roams(fighter=foe.id) not in state.tokens):
        if within(gap(foe.disc, fighter.disc), 12 - 1e-3) and sees(there, foe, fighter):
            return f'{fighter.name} must deploy 12" from {foe.name}, or out of their sight'
    return None


def _keeps_hidden(state: State, refusal: str | None, fighter: Fighter) -> str | None:
    return refusal or (_is_noticed(state, fighter) if fighter.gang == attacker_of(state) else None)


def way_from(state: State, edge: BoardEdge, to: Point) -> Route | None:
    """With every door open and nobody in the way."""
    places = free_floor(state).places[:, :2]
    x, y = places[np.hypot(*(places - to).T).argmin()].tolist()
    return route(state.thrown_open(), Fighter("", "", at=beside(state, edge, to)), (x, y))


def walk_from(state: State, edge: BoardEdge, to: Point) -> float:
    """In inches. Infinite if there is no way."""
    return round(way.cost, 6) if (way := way_from(state, edge, to)) else math.inf


def choose_an_edge(staging: Staging) -> None:
    """Left to itself, the attacker takes the one that it stands nearest, or else that nearest the loot, or else any."""
    state, gang = staging.state, _attacker(staging)
    edges, stood = edges_of(state), staging.stood_around(gang) if staging.keeps_places else None
    loot = state.features("loot-casket")
    hauls = {edge.name: sum(walk_from(state, edge, one.at) for one in loot) + staging.luck.random() for edge in edges}
    liked = sorted(edges, key=lambda edge: edge.line.distance(shapely.Point(stood)) if stood else hauls[edge.name])
    why = Why(player_of(gang), f"Where will {gang_title(gang)} come from?")
    name = staging.table.dice.choose("edge", why, tuple(edge.name for edge in liked))
    staging.table.count(came_by(), [edge.name for edge in edges].index(name) + 1)
    way = f"the {name} edge" if name not in state.layout.feature_by_id else feature_title(state, state.feature(name))
    staging.table.say(f"{capital(gang_title(gang))} will come in by {way}")


def _stand_back(staging: Staging) -> None:
    choose_an_edge(staging)
    state, edge = staging.state, attackers_edge(staging.state)
    assert edge
    staging.homes = dict.fromkeys(state.gangs, _strip(state, [edge], 6))
    for gang in defenders_of(state):
        staging.homes[gang] = _with_room(
            staging, gang, lambda share: state.deck.outline.difference(edge.line.buffer(7 + STAND_BACK * share))
        )


def _guard_the_pieces(staging: Staging) -> None:
    edge, pieces = attackers_edge(staging.state), staging.pieces
    assert edge
    for gang in defenders_of(staging.state):
        rings = [_around([piece.at], 3 + piece.radius).intersection(_section(staging, piece.at)) for piece in pieces]
        area = shapely.union_all(rings) if rings else staging.homes[gang]
        staging.deploy(staging.crews[gang], area, staging.centre, scatter=30)
        staging.mark_zone(gang, area)
    _come_from_the_edges(staging, [edge], 6)


def _section(staging: Staging, point: Point) -> BaseGeometry:
    return shapely.union_all([staging.state.deck.tiles[tile].polygon for tile in staging.state.section_at(point)])


def _surround(staging: Staging) -> None:
    """Left to themselves, the attackers all come by the shortest way. Split up, they would be beaten piecemeal."""
    state, edges = staging.state, edges_of(staging.state)
    prize = staging.pieces[0].at if staging.pieces else staging.centre
    for gang in defenders_of(state):
        inside = state.deck.outline.difference(_strip(state, edges, 2))
        staging.deploy(staging.crews[gang], inside, prize, 600)
        staging.mark_zone(gang, inside)
    nearest = min(edges, key=lambda edge: walk_from(state, edge, prize) + staging.luck.random())
    _come_from_the_edges(staging, edges, 2, beside(state, nearest, prize))


HALVES = 'Each gang deploys in its zone or, if the board has none, in its half and 12" from the halfway line.'
DEPLOYMENTS: dict[DeploymentName, ScenarioPart] = {
    "standard": ScenarioPart("Deployment", HALVES, uses_zones=True, divides=_share_the_board, deploys=_deploy_at_home),
    "border": ScenarioPart(
        "Deployment",
        f'One fighter of each crew, drawn by lot, starts 1" from the centre. {HALVES}',
        uses_zones=True,
        divides=_share_the_board,
        deploys=_send_envoys,
    ),
    "trap": ScenarioPart(
        "Deployment",
        'The defender forms groups of two or more, and puts one within 2" of the centre. The attacker deploys within '
        '6" of any docking bays or edges. Each other group goes within 2" of the first or, on a 6, anywhere over 2" '
        "from an enemy.",
        (NO_DEPLOYING(_may_roam),),
        has_roles=True,
        divides=_hold_the_centre,
        deploys=_spring_the_trap,
    ),
    "ambush": ScenarioPart(
        "Deployment",
        'Defenders deploy within 6" of the centre, but each who rolls a 6 goes last, anywhere 1" from enemies. '
        'Attackers deploy 12" from the defenders, or 6" where none of them can see.',
        (NO_DEPLOYING(_may_roam), NO_DEPLOYING(_keeps_hidden)),
        has_roles=True,
        divides=_hold_the_centre,
        deploys=_lay_the_ambush,
    ),
    "guarded": ScenarioPart(
        "Deployment",
        'Defenders deploy within 3" of what they guard. Attackers deploy within 6" of one docking bay or edge.',
        has_roles=True,
        divides=_stand_back,
        deploys=_guard_the_pieces,
    ),
    "surrounded": ScenarioPart(
        "Deployment",
        'Defenders deploy anywhere. Attackers then deploy within 2" of any docking bays or edges.',
        has_roles=True,
        divides=_hold_the_centre,
        deploys=_surround,
    ),
}
