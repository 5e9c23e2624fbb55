"""Who attacks, who starts the battle, and who comes later."""

from functools import partial
from itertools import zip_longest

from simulator.dice.questions import D3, D6, Why
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.scenario_terms import EACH_ROUND, NOBODY, Amount, Crew
from simulator.model.state import State
from simulator.model.words import capital, counted, gang_title, listed, player_of
from simulator.rules.battle.reinforcements import arrive, draw, waiting
from simulator.rules.battle.rounds import roll_off
from simulator.rules.battle.set_up import CREW_SIZE, defenders_of, defends, lent_home_turf
from simulator.rules.core.actions import turn_order
from simulator.rules.core.moments import END_PHASE_OPENS, ROUND_ENDED
from simulator.rules.core.table import Table
from simulator.rules.morale.bottling import has_quit, home_turf
from simulator.scenarios.parts.part import ScenarioPart
from simulator.scenarios.parts.staging import Staging

SENIORITY = {"leader": 0, "champion": 1, "ganger": 2, "juve": 3}


def rolled(table: Table, name: str, amount: Amount, why: Why) -> int:
    return amount.plus + (int(table.dice.face(name, D3 if amount.sides == 3 else D6, why)) if amount.sides else 0)


def roll_for_roles(table: Table) -> str:
    """Returns the attacker."""
    winner, other, *_ = roll_off(table, table.state.gangs, "roles", "rolls off to choose the roles")
    why = Why(player_of(winner), f"Will {gang_title(winner)} attack or defend?")
    return winner if table.dice.choose("role", why, ("attack", "defend")) == "attack" else other


def choose_crew(staging: Staging, gang: str, crew: Crew, picks: tuple[str, ...]) -> list[Fighter]:
    """What the owner leaves open goes by rank, and those on the board come before reserves."""
    table, owner = staging.table, player_of(gang)
    able = [fighter for fighter in table.state.fighters.values() if fighter.gang == gang and fighter.status != "out"]
    named = [fighter for fighter in able if fighter.id in picks]
    luck = dict(zip(able, staging.luck.random(len(able)), strict=True))
    rest = [fighter for fighter in able if fighter not in named]
    rest.sort(key=lambda fighter: (fighter.id not in staging.stood, SENIORITY[fighter.rank], luck[fighter]))
    most = rolled(table, "crew", crew.picked, Why(owner, "rolls for how many to pick")) if crew.picked else len(able)
    allowed = crew.picked.plus + crew.picked.sides if crew.picked else most
    if len(named) > allowed:
        raise IllegalStep(f"the crew of {gang_title(gang)} is {crew}, so {allowed or 'none'} can be picked at most")
    named.sort(key=lambda fighter: picks.index(fighter.id))
    chosen = named[:most] if named and not any(crew.drawn) else (named + rest)[:most]
    deck = [fighter for fighter in able if fighter not in chosen]
    by_lot = rolled(table, "crew", crew.drawn, Why(owner, "rolls for how many to draw"))
    chosen += [draw(table, gang, deck) for _ in range(by_lot)] if by_lot < len(deck) else deck
    left = [fighter for fighter in named + rest if fighter not in chosen]
    more = sum(CREW_SIZE.ask(table, 0, fighter) for fighter in chosen) if left else 0
    chosen += [draw(table, gang, left) for _ in range(min(more, len(left)))] if any(crew.drawn) else left[:more]
    table.say(f"The crew of {gang_title(gang)}, {crew}: {listed(fighter.name for fighter in chosen) or 'nobody'}")
    return chosen


def _claim_home_turf(staging: Staging) -> None:
    for gang in defenders_of(staging.state):
        if home_turf(gang) not in staging.state.tokens:
            staging.table.count(home_turf(gang))
            staging.table.count(lent_home_turf(gang=gang))


HOME_TURF = ScenarioPart(
    "Home Turf",
    "The defender takes the lower of two dice for Bottle checks, and adds 1 to Rally.",
    has_roles=True,
    divides=_claim_home_turf,
)


def arrivals_of(state: State, gang: str, attacker: str, defender: str) -> str:
    return defender if defends(state, gang) else attacker


def _reinforce(attacker: str, defender: str, table: Table) -> None:
    """The gangs take turns to bring one on, from the one with Priority."""
    coming = []
    for gang in turn_order(table.state) if table.state.battle else ():
        rate, deck = arrivals_of(table.state, gang, attacker, defender), waiting(table.state, gang)
        if rate == NOBODY or not deck or has_quit(gang) in table.state.tokens:
            continue
        amount = Amount(table.state.round) if rate == EACH_ROUND else Amount.read(rate)
        number = rolled(table, "arrivals", amount, Why(player_of(gang), "rolls for Reinforcements"))
        coming.append([draw(table, gang, deck) for _ in range(number)] if number < len(deck) else deck)
        table.say(f"{counted(len(coming[-1]), 'Reinforcement')} for {gang_title(gang)}")
    for turn in zip_longest(*coming):
        for fighter in filter(None, turn):
            arrive(table, fighter)


def reinforcements(attacker: str, defender: str, early: bool = False) -> ScenarioPart:
    """Each gang's rate is an `Amount` in writing, or `EACH_ROUND`, or `NOBODY`."""
    rates = {"each gang": attacker} if attacker == defender else {"the attacker": attacker, "the defender": defender}
    who = [
        f"{gang} draws {'as many as the number of the round' if rate == EACH_ROUND else rate}"
        for gang, rate in rates.items()
        if rate != NOBODY
    ]
    return ScenarioPart(
        "Reinforcements",
        f"{capital(listed(who))} from the rest of the gang, as each "
        f"End phase {'opens' if early else 'closes'}. They come by shuttle to a docking bay, or else on at an edge, "
        'over 6" from enemies: on a 1 or 2 the opponent says where. All of them count for Bottle checks.',
        ((END_PHASE_OPENS if early else ROUND_ENDED)(partial(_reinforce, attacker, defender)),),
        has_roles=attacker != defender,
    )
