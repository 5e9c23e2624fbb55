"""The rolls that hazards call for, and their commonest effects: hits, Pinning and rewards."""

from simulator.dice.questions import D6, EITHER_PLAYER, Die, Player, Why
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import Token
from simulator.model.words import capital, counted, gang_title, player_of
from simulator.rules.core import checks
from simulator.rules.core.hooks import Modifier, Trigger
from simulator.rules.core.levels import is_floor
from simulator.rules.core.measuring import engaged_with
from simulator.rules.core.moments import MOVED, Movement
from simulator.rules.core.names import feature_title
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import Blow, Hit
from simulator.rules.harm.injury import pin, suffer
from simulator.rules.movement.falling import fall
from simulator.rules.movement.pushes import way_out
from simulator.rules.movement.travel import enter, entered_at
from simulator.rules.shooting.dangerous import WENT_OFF
from simulator.rules.shooting.impacts import Victim, after_attack, hits_on

STARTS_ON = Modifier[int, []]()  # the End phase roll of a machine
WORKED = Trigger[[Fighter, str | None]]()  # fired at a machine, from its control panel; last, the name of a victim


def tally(feature: Feature) -> Token:
    """The count that a feature keeps of its own state."""
    return Token("tally", feature.id)


def first_of_its_kind(table: Table, feature: Feature, fighter: Fighter) -> bool:
    """True once in a step for each fighter, so that two features of a kind do no more than one."""
    return table.first_time(Token(feature.kind, fighter=fighter.id))


def come_out(table: Table, fighter: Fighter) -> None:
    """For one who has just been set down from a duct, a vent or a hatch: the terrain there has its say."""
    fighter = table[fighter]
    for feature in entered_at(table.state, fighter):
        enter(table, fighter, feature)
    MOVED.fire(table, fighter, Movement((fighter.at, fighter.at), "walk", table.doing, fighter.z))


def drop_those_on(table: Table, gone: Feature) -> None:
    """Whoever stood on a structure that has just been destroyed or moved falls."""
    for fighter in table.state.on_board if gone.has_a_top else ():
        if fighter.z == gone.top and gone.covers(fighter.at) and not is_floor(table.state, fighter.at, fighter.z):
            fall(table, fighter)


def roll_to_work(
    table: Table, fighter: Fighter, feature: Feature, bonus: int = 0, occasion: checks.Occasion = ""
) -> bool:
    """An Intelligence check at a machine."""
    if not (passed := checks.intelligence(table, fighter, f"at {feature.title}", bonus, occasion)):
        table.say(f"{fighter.name} cannot work {feature.title}")
    return passed


def roll_to_dodge(table: Table, fighter: Fighter, feature: Feature) -> bool:
    if passed := checks.initiative(table, fighter, f"against {feature.title}"):
        table.say(f"{fighter.name} avoids {feature.title}")
    return passed


def roll_to_start(table: Table, feature: Feature) -> bool:
    """The End phase roll of a machine."""
    why = Why(EITHER_PLAYER, f"rolls to see if {feature_title(table.state, feature)} starts", "To start up")
    if not (started := table.dice.at_least("hazard", STARTS_ON.ask(table.state, 6), why)):
        table.say(f"{capital(feature_title(table.state, feature))} is quiet")
    return started


def roll_to_pierce(table: Table, feature: Feature, hit: Hit, total: int, label: str) -> bool:
    """A D6 and the weapon's Strength against a casing."""
    title = capital(feature.title)
    if not table.dice.at_least(
        "hazard",
        max(total - hit.strength, 1),
        Why(hit.roller, f"rolls to pierce {feature.title}", f"To pierce {feature.title}"),
    ):
        table.say(f"{title} is hit, and holds")
        return False
    table.done |= {Token(WENT_OFF, feature.id)}
    table.spring(feature, None, f"{title} {label}", f"{title} {label}")
    return True


def hurt(table: Table, fighter: Fighter, hit: Hit, die: Die | None = None) -> None:
    """One hit, or as many as a die gives."""
    if not table[fighter].on_board:
        return
    times = (
        table.dice.face("hits", die, Why(hit.roller, f"rolls for the number of hits on {fighter.name}", "Hits"))
        if die
        else 1
    )
    table.say(f"{fighter.name} takes {counted(times, 'hit')} from {hit.cause}")
    victim = Victim(Blow(table[fighter]), hit, times)
    suffer(table, fighter, *hits_on(table.state, victim))
    after_attack(table, victim)


def knock_down(table: Table, fighter: Fighter) -> None:
    """Pin a fighter. One who was charging in is first set back an inch from the enemy."""
    fighter = table[fighter]
    if table.doing == "charge" and engaged_with(table.state, fighter) and (to := way_out(table.state, fighter)):
        table.change(fighter, at=to)
        table.say(f'{fighter.name} stops 1" short', "push", fighter=fighter.id, path=(fighter.at, to), label='1" rule')
    pin(table, fighter)


def reward(table: Table, to: Fighter | str, what: str, die: Die = D6, times: int = 1) -> None:
    """Roll an amount into the ledger, for a fighter or for a gang."""
    gang, id, name = (to, "", gang_title(to)) if isinstance(to, str) else (to.gang, to.id, to.name)
    roller = player_of(gang) if isinstance(to, str) else Player(capital(name), gang)
    amount = times * table.dice.face("reward", die, Why(roller, f"rolls for {what}"))
    table.add_to_ledger(what, amount, gang, id)
    table.say(f"{amount} {what} for {name}")
