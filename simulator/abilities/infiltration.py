"""Infiltrate: deploying last and unseen, with the gangs taking turns."""

from simulator.abilities.answers import skill
from simulator.geometry.measure import gap, within
from simulator.model.errors import IllegalStep
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.words import capital, gang_title
from simulator.rules.battle.deployment import DEPLOYED, NO_DEPLOYING, is_out_of_zone, zones_in_force
from simulator.rules.battle.rounds import need_phase, roll_off
from simulator.rules.battle.set_up import battle_token
from simulator.rules.core.actions import ANY_STATUS
from simulator.rules.core.catalogue import Ability, abilities_of
from simulator.rules.core.measuring import enemies
from simulator.rules.core.sight import sees
from simulator.rules.core.steps import Offered, action, offered_if
from simulator.rules.core.table import Table

FROM_ENEMIES = 6.0
_rank = battle_token("infiltrates")  # a gang's; it counts their place in the roll-off
_placed = battle_token("infiltrated")  # a fighter's; it counts their place among those who are set up


def _order(state: State) -> list[str]:
    """Of the gangs. It is empty until everyone else has deployed."""
    ranks = {gang: state.tokens.get(_rank(gang=gang), 0) for gang in state.gangs}
    return sorted((gang for gang in ranks if ranks[gang]), key=ranks.__getitem__)


def _set_up_so_far(state: State) -> list[Fighter]:
    done = [fighter for fighter in state.fighters.values() if _placed(fighter=fighter.id) in state.tokens]
    return sorted(done, key=lambda fighter: state.tokens[_placed(fighter=fighter.id)])


def _waiting(state: State) -> list[Fighter]:
    """A gang with no zone deploys anywhere, and so has no use for the skill."""
    if not state.battle or state.battle.phase != "deployment":
        return []
    zoned = {zone.gang for zone in zones_in_force(state)}
    skilled = (f for f in state.on_board if f.gang in zoned and INFILTRATE in abilities_of(f))
    return [fighter for fighter in skilled if _placed(fighter=fighter.id) not in state.tokens]


def _gangs_waiting(state: State) -> list[str]:
    return list(dict.fromkeys(fighter.gang for fighter in _waiting(state)))


def infiltration_to_come(state: State) -> bool:
    return bool(_waiting(state)) and not _order(state)


def next_infiltrators(state: State) -> list[Fighter]:
    """Those of the gang whose turn it is to set one up."""
    order, waiting, done = _order(state), _waiting(state), _set_up_so_far(state)
    first = order.index(done[-1].gang) + 1 if done and done[-1].gang in order else 0
    crews = ([fighter for fighter in waiting if fighter.gang == gang] for gang in order[first:] + order[:first])
    return next(filter(None, crews), [])


def _out_of_turn(state: State, fighter: Fighter) -> str | None:
    """One who is set up can still be shifted, until another gang has answered."""
    done = [one.id for one in _set_up_so_far(state)]
    if fighter.id in done:
        answered = any(state.fighters[id].gang != fighter.gang for id in done[done.index(fighter.id) :])
        return f"{fighter.name} has been set up, and another gang has gone since" if answered else None
    if not _order(state):
        has_rivals = len(_gangs_waiting(state)) > 1 and is_out_of_zone(state, fighter)
        return "another gang has infiltrators too, so roll off for them first" if has_rivals else None
    due = next_infiltrators(state)
    return f"it is the turn of {gang_title(due[0].gang)} to Infiltrate" if due and due[0].gang != fighter.gang else None


def _slips_in(state: State, refusal: str | None, fighter: Fighter) -> str | None:
    if (problem := _out_of_turn(state, fighter)) or not is_out_of_zone(state, fighter):
        return problem or refusal
    there = state.with_fighter(fighter)
    for enemy in enemies(there, fighter):
        if within(gap(enemy.disc, fighter.disc), FROM_ENEMIES):
            return f'{fighter.name} cannot Infiltrate within 6" of {enemy.name}'
        if sees(there, enemy, fighter):
            return f"{fighter.name} cannot Infiltrate where {enemy.name} would see them"
    return None


def _comes_last(state: State, infiltrator: Fighter, refusal: str | None, fighter: Fighter) -> str | None:
    if _order(state) and INFILTRATE not in abilities_of(fighter):
        return f"Infiltrating has begun, and it comes last: undo it to move {fighter.name}"
    return refusal


def _take_turn(table: Table, fighter: Fighter) -> None:
    """With no rival there is nothing to roll for, so the first to leave their zone begins it."""
    if not _order(table.state) and is_out_of_zone(table.state, fighter):
        table.count(_rank(gang=fighter.gang))
    if _order(table.state) and _placed(fighter=fighter.id) not in table.state.tokens:
        table.count(_placed(fighter=fighter.id), len(_set_up_so_far(table.state)) + 1)


@action("infiltrate", "Set up the infiltrators", board_offers=lambda state: offered_if(infiltration_to_come(state)))
def infiltrate(table: Table) -> None:
    need_phase(table.state, "deployment")
    if not infiltration_to_come(table.state):
        raise IllegalStep(
            "Infiltrating has begun already" if _order(table.state) else "nobody is waiting to Infiltrate"
        )
    order = roll_off(table, _gangs_waiting(table.state), "deployment", "rolls off to Infiltrate first")
    for rank, gang in enumerate(order, 1):
        table.count(_rank(gang=gang), rank)
    table.say(f"{capital(gang_title(order[0]))} will set up the first infiltrator")


def _who_may_stay(state: State) -> Offered:
    return [(fighter.name, {"fighter": fighter.id}) for fighter in next_infiltrators(state)]


@action("stay-put", "Stay put", when=ANY_STATUS, board_offers=_who_may_stay)
def stay_put(table: Table, fighter: Fighter) -> None:
    if fighter not in next_infiltrators(table.state):
        raise IllegalStep(f"it is not {fighter.name}'s turn to Infiltrate")
    _take_turn(table, fighter)
    table.say(f"{fighter.name} stays where they are")


INFILTRATE: Ability = skill(
    "Infiltrate",
    "May deploy last, anywhere that is out of every enemy's sight and over 6\" from them. Gangs take turns at it.",
    (NO_DEPLOYING(_slips_in), NO_DEPLOYING.watch(_comes_last), DEPLOYED(_take_turn)),
    actions=(infiltrate, stay_put),
)
RECORDS = (INFILTRATE,)
