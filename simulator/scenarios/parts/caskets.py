"""Loot caskets, to be broken open or carried off."""

import shapely

from simulator.dice.questions import D6, Why
from simulator.geometry.measure import Disc, bearing_to
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.model.weapons import Profile, Weapon
from simulator.model.words import gang_title, player_of
from simulator.rules.battle.deployment import board_zone
from simulator.rules.battle.goals import GOALS, PROGRESS, Goal
from simulator.rules.battle.set_up import attacker_of, battle_token, defenders_of, defends
from simulator.rules.core.actions import REFUSAL
from simulator.rules.core.measuring import near_feature
from simulator.rules.core.moments import CASKET_OPENED, CREDIT_ROLLS, END_PHASE_OPENS, PAYS_CREDITS, SCORE, SET_DOWN
from simulator.rules.core.steps import Action
from simulator.rules.core.table import Table
from simulator.rules.shooting.explosions import explode
from simulator.scenarios.parts.deployments import attackers_edge, choose_an_edge, walk_from
from simulator.scenarios.parts.part import ScenarioPart
from simulator.scenarios.parts.places import away_from_edges, beside, is_at
from simulator.scenarios.parts.staging import Staging

CASKET = "loot-casket"
STASHED, HOARDED = 5, 4
OPENING = ("smash-open", "bypass-lock")
BOOBY_TRAP = Weapon("a booby-trapped casket", "other", (Profile(strength=4, traits=('Blast (5")',)),))
WORTH, STRIDE = 3.0, 40.0  # of a casket; and the inches of carrying over which that is earned
won = battle_token("caskets won")


def caskets_won(state: State, gang: str | None) -> int:
    return 0 if gang is None else state.tokens.get(won(gang=gang), 0)


def caskets_left(state: State) -> list[Feature]:
    return state.features(CASKET)


def _win(table: Table, gang: str, casket: Feature) -> None:
    table.clear_away(casket)
    table.count_up(won(gang=gang))


def _guard(state: State) -> list[Goal]:
    return [Goal("guard", c.at, c.bottom, 1.0, "guard the casket", 3.0, c.id) for c in caskets_left(state)]


def _defend_the_boards_own(staging: Staging) -> None:
    """The defender chooses a half first, and so takes the one in which the board has put the caskets."""
    state, homes = staging.state, staging.homes
    attacker, defender, own = attacker_of(state) or "", defenders_of(state)[0], caskets_left(state)
    is_open = state.attacker is None or board_zone(state, attacker)
    if is_open and len(own) >= STASHED and all(homes[attacker].contains(casket.geometry) for casket in own[:STASHED]):
        homes[attacker], homes[defender] = homes[defender], homes[attacker]


def _stash(staging: Staging) -> None:
    _defend_the_boards_own(staging)
    home = shapely.union_all([staging.homes[gang] for gang in defenders_of(staging.state)])
    legal = home.intersection(away_from_edges(staging.state, 4))
    staging.furnish(CASKET, STASHED, legal if staging.has_room(legal, STASHED) else home)


def _hands_off(state: State, refusal: str | None, fighter: Fighter, action: Action) -> str | None:
    opens = action.do in OPENING and defends(state, fighter.gang)
    if opens and any(near_feature(state, fighter, casket, 1) for casket in caskets_left(state)):
        return "the defender may not open the caskets"
    return refusal


def _grab(table: Table, dealt_with: bool, fighter: Fighter, casket: Feature, found: int) -> bool:
    _win(table, fighter.gang, casket)
    if found == 1:
        table.spring(casket, fighter, "Booby-trapped", f"{fighter.name} opens the casket, and it is booby-trapped")
        explode(table, Disc(*casket.at, 2.5, casket.bottom), BOOBY_TRAP)
        return True
    why = Why(player_of(fighter.gang), "rolls for credits")
    dice, tries = 3 if found == 6 else 1, CREDIT_ROLLS.ask(table.state, 1)
    credits = 10 * max(sum(table.dice.face("reward", D6, why) for _ in range(dice)) for _ in range(tries))
    table.add_to_ledger("credits", credits, fighter.gang)
    table.say(f"{fighter.name} opens the casket, and finds {credits} credits")
    return True


def _to_open(state: State, goals: tuple[Goal, ...], gang: str) -> tuple[Goal, ...]:
    if defends(state, gang):
        return *goals, *_guard(state)
    for casket in caskets_left(state):
        steps = tuple({"do": do, "feature": casket.id} for do in OPENING)
        goals += (Goal("use", casket.at, casket.bottom, WORTH, "open the casket", 1 + casket.radius, casket.id, steps),)
    return goals


_A_POINT_EACH = SCORE(lambda state, points, gang: points + caskets_won(state, gang))
OPENED = ScenarioPart(
    "Caskets",
    "Five loot caskets are in the defender's zone, 4\" from the board's edges. Only the attacker may open them. "
    'Each scores 1, and is removed. It holds a 5" Strength 4 blast on a 1, D6x10 credits on 2-5, and 3D6x10 on a 6.',
    (
        REFUSAL(_hands_off),
        CASKET_OPENED(_grab),
        PAYS_CREDITS(lambda state, pays: True),
        _A_POINT_EACH,
        GOALS(_to_open),
        PROGRESS(lambda state, worth, gang: worth + WORTH * caskets_won(state, gang)),
    ),
    has_roles=True,
    pieces=((CASKET, STASHED),),
    furnishes=_stash,
    is_settled=lambda state: not caskets_left(state),
)


def _hoard(staging: Staging) -> None:
    if not attackers_edge(staging.state):
        choose_an_edge(staging)
    home = shapely.union_all([staging.homes[gang] for gang in defenders_of(staging.state)])
    state, edge = staging.state, attackers_edge(staging.state)
    assert edge
    # By a station's corridors, its centre can be a longer haul than any battle lasts.
    rooms = [tile.centre for tile in state.deck.tiles.values() if home.contains(shapely.Point(tile.centre))]
    near = min(rooms, key=lambda at: walk_from(state, edge, at)) if state.layout.is_station and rooms else None
    staging.furnish(CASKET, HOARDED, home, near or staging.centre)


def _haul_away(table: Table) -> None:
    state, gang, edge = table.state, attacker_of(table.state), attackers_edge(table.state)
    if gang is None or not edge or gang in state.bottled:
        return
    for casket in caskets_left(state):
        if is_at(state, edge, Disc(*casket.at, casket.radius)):
            _win(table, gang, casket)
            table.say(f"A casket is carried off by {gang_title(gang)}")


def _towards_the_edge(state: State, bearing: float, carrier: Fighter) -> float:
    if carrier.gang != attacker_of(state) or not (edge := attackers_edge(state)):
        return bearing
    return bearing_to(*shapely.shortest_line(shapely.Point(carrier.at), edge.line).coords)


def _to_carry(state: State, goals: tuple[Goal, ...], gang: str) -> tuple[Goal, ...]:
    if defends(state, gang):
        return *goals, *_guard(state)
    if not (edge := attackers_edge(state)) or gang in state.bottled:
        return goals
    for casket in (c for c in caskets_left(state) if not is_at(state, edge, Disc(*c.at, c.radius))):
        step, to = {"do": "carry", "feature": casket.id}, beside(state, edge, casket.at)
        reach = 1 + casket.radius
        goals += (
            Goal("carry", casket.at, casket.bottom, WORTH, "carry the casket off", reach, casket.id, (step,), to),
        )
    return goals


def _hauled(state: State, worth: float, gang: str) -> float:
    if gang != attacker_of(state) or not (edge := attackers_edge(state)):
        return worth
    to_go = (edge.line.distance(shapely.Point(casket.at)) for casket in caskets_left(state))
    return worth + WORTH * (caskets_won(state, gang) + sum(0.8 * max(1 - inches / STRIDE, 0) for inches in to_go))


CARRIED_OFF = ScenarioPart(
    "Loot",
    "The defender places four loot caskets. One that is within 1\" of the attacker's docking bay or edge as an End "
    "phase opens is taken, for 1 point, unless the attacker has bottled out.",
    (END_PHASE_OPENS(_haul_away), SET_DOWN(_towards_the_edge), _A_POINT_EACH, GOALS(_to_carry), PROGRESS(_hauled)),
    has_roles=True,
    pieces=((CASKET, HOARDED),),
    furnishes=_hoard,
    is_settled=lambda state: not caskets_left(state),
)
