"""The skills that answer a Charge, or get a fighter out of a fight."""

from simulator.abilities.answers import helps_test, skill
from simulator.dice.questions import Why
from simulator.geometry.measure import Point, along, bearing_to, gap
from simulator.geometry.paths.shortest import Route
from simulator.model.fighters import Fighter
from simulator.model.state import State, Token
from simulator.rules.battle.performing import refusal_in
from simulator.rules.close_combat.charging import charge_range
from simulator.rules.close_combat.fighting import (
    BEFORE_REACTIONS,
    CHARGE_MOVED,
    MAY_BE_CHARGED,
    break_away,
    charge,
    stand_if_engaged,
)
from simulator.rules.close_combat.melee import Bout
from simulator.rules.core import checks
from simulator.rules.core.measuring import engaged_with, is_within, may_stop, opposed, status_of
from simulator.rules.core.table import Table
from simulator.rules.movement.routes import heading_for, route

WAYS_BACK = {"back": 0, "back and left": 45, "back and right": -45, "left": 90, "right": -90}
UNFIT = {"blaze", "blind", "broken", "shackled", "webbed"}  # to act out of turn


def dares_to(table: Table, fighter: Fighter, deed: str) -> bool:
    dares = checks.willpower(table, fighter, f"to {deed}")
    table.say(f"{fighter.name} {'dares to' if dares else 'dares not'} {deed}")
    return dares


def _fearsome(table: Table, may: bool, fighter: Fighter, charger: Fighter) -> bool:
    return may and dares_to(table, charger, f"charge the Fearsome {fighter.name}")


def _ways_out(state: State, fighter: Fighter) -> dict[str, Point]:
    """In each direction, the farthest place within a Retreat's 6" where they could stop."""
    back, ways = bearing_to(engaged_with(state, fighter)[0].at, fighter.at), {}
    walls = state.terrain(fighter.z).blockers
    for name, turn in WAYS_BACK.items():
        places = (along(fighter.at, back + turn, inches) for inches in (6, 5, 4, 3, 2, 1))
        if to := next((at for at in places if walls.clear(fighter.at, at) and may_stop(state, fighter, at)), None):
            ways[name] = to
    return ways


def _way_out(table: Table, fighter: Fighter, skill: str) -> tuple[Point, Route | None] | None:
    """That which their player chooses for a free Retreat, if any."""
    if not engaged_with(table.state, fighter) or UNFIT & {*fighter.conditions} or fighter.held_by:
        return None
    ways = table.recall(_ways_out, fighter)
    why = Why(fighter, f"Which way does {fighter.name} Retreat, with {skill}?")
    chosen = table.dice.choose_place("retreat", why, (*ways, "no"))
    if not (
        to := ways.get(chosen) if isinstance(chosen, str) else heading_for(table.state, fighter, (*chosen, None)).at
    ):
        return None
    table.say(f"{skill} gives {fighter.name} a free Retreat")
    return to, table.recall(route, fighter, to)


def _hit_and_run(table: Table, fighter: Fighter, bout: Bout) -> None:
    if bout.charged and fighter.standing and (way := _way_out(table, fighter, "Hit and Run")):
        break_away(table, fighter, *way, mid_fight=True)


def _lightning_reflexes(table: Table, fighter: Fighter, charger: Fighter) -> None:
    used = Token("Lightning Reflexes", fighter=fighter.id)
    if table.state.tokens.get(used) == table.state.round or charger not in engaged_with(table.state, fighter):
        return
    if way := _way_out(table, fighter, "Lightning Reflexes"):
        table.count(used, table.state.round)
        stand_if_engaged(table)
        break_away(table, table[fighter], *way)


def can_charge(state: State, fighter: Fighter, enemy: Fighter) -> bool:
    return not refusal_in(lambda dice: charge.play(Table(state, dice), fighter, enemy.id))


def _threat_response(table: Table, fighter: Fighter, charger: Fighter) -> None:
    state = table.state
    free = fighter.ready and status_of(state, fighter) == "active" and not fighter.held_by
    if not free or UNFIT & {*fighter.conditions} or not opposed(state, fighter, charger):
        return
    if not is_within(state, fighter, charger.disc, 6) or not table.recall(can_charge, fighter, charger):
        return
    why = Why(fighter, f"Does {fighter.name} give up being Ready to charge {charger.name}, with Threat Response?")
    likely = gap(fighter.disc, charger.disc) <= charge_range(fighter, 2)
    if table.dice.agrees("respond", why, by_default=likely):
        table.say(f"{fighter.name} answers the charge, with Threat Response")
        charge.play(table, table.change(fighter, ready=False), charger.id)


FEARSOME = skill(
    "Fearsome",
    "An enemy must pass a Willpower test to charge them, or lose the activation.",
    (MAY_BE_CHARGED(_fearsome),),
)
RECORDS = (
    FEARSOME,
    skill(
        "Escape Artist",
        "+2 on the Initiative test to Retreat.",
        (helps_test(2, lambda test: test.occasion == "retreat"),),
    ),
    skill(
        "Hit and Run",
        "After the attacks of a Charge, may Retreat for free before the enemy strikes back.",
        (BEFORE_REACTIONS(_hit_and_run),),
        choices=("retreat",),
    ),
    skill(
        "Lightning Reflexes",
        "Once a round, may Retreat for free before an enemy who has charged them attacks.",
        (CHARGE_MOVED.watch(_lightning_reflexes),),
        choices=("retreat",),
    ),
    skill(
        "Threat Response",
        'While Active, may give up being Ready to charge an enemy whose Charge ends within 6", and fight first.',
        (CHARGE_MOVED.watch(_threat_response),),
        choices=("respond",),
    ),
)
