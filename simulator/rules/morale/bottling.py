"""Bottle checks, fleeing the battle, and quitting it by choice."""

from typing import NamedTuple

from simulator.dice.questions import Why
from simulator.model.errors import IllegalStep, find
from simulator.model.events import Ruling
from simulator.model.fields import Text
from simulator.model.fighters import FLEEING, Fighter
from simulator.model.state import State, Token
from simulator.model.words import capital, gang_title, listed, player_of
from simulator.rules.core import checks
from simulator.rules.core.actions import turn_order
from simulator.rules.core.hooks import Effect, Modifier
from simulator.rules.core.measuring import engaged_with, friends_within
from simulator.rules.core.steps import Offered, action
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import Health
from simulator.rules.harm.injury import SUCCUMB_ROLL, record


class BottleRoll(NamedTuple):
    dice: int = 1  # of which the lowest counts
    modifier: int = 0  # a higher roll is worse


LEFT_OUT, BY_CHOICE, ESCAPED = "left out", "bottled by choice", "escaped"
LEADS = {"leader": 12.0, "champion": 6.0}
BOTTLE_ROLL = Modifier[BottleRoll, [str]]()  # given the gang
LEADS_BY_EXAMPLE = Modifier[float, [Fighter]]()  # how far one who stays keeps friends from fleeing
STEADIES = Modifier[bool, [Fighter, Fighter]]()  # whether they do so for that friend
STAYS = Effect[bool, [Fighter]]()  # given the result of the test against fleeing


def home_turf(gang: str) -> Token:
    return Token("home turf", gang=gang)


def lost_heart(gang: str) -> Token:
    """Its next Bottle check fails."""
    return Token("lost heart", gang=gang)


def has_quit(gang: str) -> Token:
    return Token("quit", gang=gang)


def bottled_by_choice(gang: str) -> Token:
    return Token(BY_CHOICE, gang=gang)


def left_out(fighter: Fighter) -> Token:
    """Of a scenario's battle: they are neither in the crew nor a Reinforcement."""
    return Token(LEFT_OUT, fighter=fighter.id)


def got_away(state: State, fighter: Fighter) -> bool:
    """By a way out that the scenario gives."""
    return Token(ESCAPED, fighter=fighter.id) in state.tokens


def is_in_crew(state: State, fighter: Fighter) -> bool:
    """Whether they could take part, arrived or not."""
    return fighter.on_board or not state.battle or left_out(fighter) not in state.tokens


def crew_of(state: State, gang: str) -> list[Fighter]:
    return [fighter for fighter in state.fighters.values() if fighter.gang == gang and is_in_crew(state, fighter)]


def absence_of(state: State, fighter: Fighter) -> str:
    """In a word or two, why they are not on the board."""
    if fighter.status == "reserve":
        return "Left out" if state.battle and left_out(fighter) in state.tokens else "Reserve"
    if got_away(state, fighter):
        return "Got away"
    return "Fled" if fighter.has_fled else "Out"


def bottle_checks(table: Table) -> None:
    """A gang that is alone on the board has nobody to yield to."""
    for gang in turn_order(table.state) if len(table.state.gangs) > 1 else ():
        crew = crew_of(table.state, gang)
        lost = sum(fighter.is_down for fighter in crew)
        if not lost or gang in table.state.bottled or all(fighter.status == "out" for fighter in crew):
            continue
        title = gang_title(gang)
        why = Why(player_of(gang), f"Will {title} bottle out by choice?")
        by_choice = table.dice.agrees("bottle", why, by_default=False)
        if not by_choice and _holds_on(table, gang, len(crew) - lost):
            table.say(f"{capital(title)} will fight on")
        else:
            table.set(bottled=(*table.state.bottled, gang))
            table.count(bottled_by_choice(gang), 1 if by_choice else 0)
            table.say(f"{capital(title)} bottled out" + (", by choice" if by_choice else ""))


def _holds_on(table: Table, gang: str, most: int) -> bool:
    if lost_heart(gang) in table.state.tokens:
        table.count(lost_heart(gang), 0)
        table.say(f"{capital(gang_title(gang))} lost heart, and failed the Bottle check")
        return False
    usual = BottleRoll(dice=2 if home_turf(gang) in table.state.tokens else 1)
    (dice, modifier), sources = BOTTLE_ROLL.traced(table.state, usual, gang)
    if sources:
        table.say(f"The Bottle check of {gang_title(gang)} is taken with {listed(dict.fromkeys(sources))}")
    if most - modifier < 1:
        return False
    why = Why(player_of(gang), "rolls to pass a Bottle check")
    passed = [table.dice.at_most("bottle", most - modifier, why) for _ in range(dice)]
    return any(passed)


def run_away(table: Table, fighter: Fighter, words: str = "flees the battle") -> None:
    fighter = table[fighter]
    if fighter.status == "injured" and "webbed" not in fighter.conditions:
        table.add_to_ledger(*SUCCUMB_ROLL, fighter.gang, fighter.id)
    table.change(fighter, status="out", fate=FLEEING, conditions=(), ready=False, held_by="")
    table.say(f"{fighter.name} {words}")


def fleeing(table: Table) -> None:
    for gang in turn_order(table.state):
        if gang in table.state.bottled:
            _test_to_stay(table, [fighter for fighter in table.state.on_board if fighter.gang == gang])


def tests_to_stay(table: Table, fighter: Fighter) -> bool:
    return checks.cool(table, fighter, "to stay in the battle", occasion="flee")


def leads_within(state: State, fighter: Fighter) -> float:
    """How far their example keeps friends from fleeing. It is 0 for one who sets none."""
    return LEADS_BY_EXAMPLE.ask(state, LEADS.get(fighter.rank, 0.0), fighter)


def _test_to_stay(table: Table, crew: list[Fighter]) -> None:
    """Those who lead test first. Nobody leaves until all have, since a champion can yet steady the leader."""
    state = table.state
    reach = {fighter.id: leads_within(state, fighter) for fighter in crew}
    staying: set[str] = set()

    def steady_friends(fighter: Fighter, ruling: Ruling = "") -> None:
        near = friends_within(state, fighter, reach[fighter.id]) if reach[fighter.id] else []
        friends = (friend for friend in dict.fromkeys((*near, *crew)) if friend.id not in staying)
        steadied = [friend for friend in friends if STEADIES.ask(state, friend in near, fighter, friend)]
        staying.update(friend.id for friend in steadied)
        for friend in steadied:
            table.say(f"{friend.name} follows {fighter.name}'s example, and stays", ruling=ruling)
        for friend in steadied:
            steady_friends(friend, "Leading by example")

    for fighter in sorted(crew, key=lambda fighter: -reach[fighter.id]):
        if fighter.id in staying:
            continue
        if STAYS.ask(table, tests_to_stay(table, fighter), fighter):
            table.say(f"{fighter.name} stays")
            staying.add(fighter.id)
            steady_friends(fighter)
        else:
            table.say(f"{fighter.name} wavers")
    for fighter in crew:
        if fighter.id not in staying:
            run_away(table, fighter)


def _may_quit(state: State) -> list[str]:
    battle = state.battle
    if battle and (battle.phase not in ("priority", "action") or battle.under_way):
        return []
    return [gang for gang in state.bottled if any(not f.is_down for f in crew_of(state, gang))]


def _quitters(state: State) -> Offered:
    return ((gang_title(gang), {"gang": gang}) for gang in _may_quit(state))


@action("quit", "Quit the battle", board_offers=_quitters)
def quit_battle(table: Table, gang: Text) -> None:
    state = table.state
    gang = find("gang", gang, state.gangs)
    if gang not in _may_quit(state):
        raise IllegalStep("a gang may quit only once it has bottled out, and as an Action phase begins")
    table.count(has_quit(gang))
    table.say(f"{capital(gang_title(gang))} quit the battle")
    for fighter in crew_of(state, gang):
        if fighter.is_down:
            continue
        if not engaged_with(state, fighter) or checks.initiative(table, fighter, "to get away"):
            run_away(table, fighter)
        else:
            table.say(f"{fighter.name} is cut down, and is Seriously Injured")
            record(table, fighter, Health.of(fighter)._replace(wounds=0, down=True), FLEEING)
