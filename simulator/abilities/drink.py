"""Second Best and Wild Snake, and what they do to whoever drinks them."""

from functools import partial

from simulator.abilities.answers import helps_blows, item
from simulator.dice.questions import BEARING, D6, Why
from simulator.model.errors import IllegalStep, find
from simulator.model.fields import Text
from simulator.model.fighters import Fighter
from simulator.model.state import State, Token
from simulator.rules.core import checks
from simulator.rules.core.actions import MOVES, REFUSAL, actions_taken
from simulator.rules.core.catalogue import Abilities, Ability, abilities_of
from simulator.rules.core.checks import PASSES_ANYWAY, TEST_BONUS, Test
from simulator.rules.core.measuring import is_within
from simulator.rules.core.moments import ACTED, NOTES
from simulator.rules.core.sockets import Answer
from simulator.rules.core.steps import Action, Offered, action, offered_if
from simulator.rules.core.table import Table
from simulator.rules.harm.injury import pin
from simulator.rules.movement.moving import walk_straight
from simulator.rules.shooting.declaring import SWAYS, at_random, eligible, say_whom
from simulator.rules.shooting.line_of_fire import LINED_UP, Aim, Shot

SECOND_BEST, WILD_SNAKE = "Second Best", "Wild Snake"
EMPTIES_ON = {SECOND_BEST: 3, WILD_SNAKE: 2}
# With no Intoxicated marker, one, two, and three or more.
TO_SHOOT = {SECOND_BEST: (0, -1, -2, -3), WILD_SNAKE: (0, -1, -1, -2)}
TO_COOL = {SECOND_BEST: (0, 1, 2, 3), WILD_SNAKE: (0, 2, 3, 3)}


def _swigs(fighter: Fighter, drink: str) -> Token:
    return Token("swigs", fighter=fighter.id, about=drink)


def _emptied(fighter: Fighter, drink: str) -> Token:
    return Token("empty bottles", fighter=fighter.id, about=drink)


def _markers(state: State, fighter: Fighter, drink: str) -> int:
    return min(state.tokens.get(_swigs(fighter, drink), 0), 3)


def _bottles(state: State, fighter: Fighter) -> list[str]:
    carried = (drink.name for drink in RECORDS if drink in abilities_of(fighter))
    return [
        name for name in carried if state.tokens.get(_emptied(fighter, name), 0) < max(fighter.wargear.count(name), 1)
    ]


def _drinks(state: State, fighter: Fighter) -> Offered:
    return [(drink, {"drink": drink}) for drink in _bottles(state, fighter)]


@action("swig", "Take a Swig", "simple", offers=_drinks, situational=True)
def swig(table: Table, fighter: Fighter, drink: Text = "") -> None:
    if not (bottles := _bottles(table.state, fighter)):
        raise IllegalStep(f"{fighter.name} has nothing to drink")
    drink = find("drink", drink, bottles) if drink else bottles[0]
    table.count_up(_swigs(fighter, drink))
    table.change(fighter, flesh_wounds=max(fighter.flesh_wounds - 1, 0))
    table.say(f"{fighter.name} takes a swig of {drink}" + (", and loses a Flesh Wound" if fighter.flesh_wounds else ""))
    if empty := table.dice.at_most("swig", EMPTIES_ON[drink], Why(fighter, "rolls to see if the bottle is empty")):
        table.count_up(_emptied(fighter, drink))
    table.say("The bottle is empty" if empty else "There is some left")


def _shaky(drink: str, state: State, shot: Shot, shooter: Fighter, traits: Abilities) -> Shot:
    modifier = TO_SHOOT[drink][_markers(state, shooter, drink)]
    return shot.modified(drink, modifier) if modifier else shot


def _bold(drink: str, state: State, bonus: int, fighter: Fighter, test: Test) -> int:
    return bonus + TO_COOL[drink][_markers(state, fighter, drink)] if test.name == "cool" else bonus


def _note(drink: str, state: State, notes: tuple[str, ...], fighter: Fighter) -> tuple[str, ...]:
    markers = _markers(state, fighter, drink)
    return (*notes, f"Intoxicated {markers}") if markers else notes


def _intoxicates(drink: str) -> tuple[Answer, ...]:
    return LINED_UP(partial(_shaky, drink)), TEST_BONUS(partial(_bold, drink)), NOTES(partial(_note, drink))


def _trip(table: Table, fighter: Fighter) -> None:
    hurried = sum(do in MOVES for do in actions_taken(table.state, fighter)[-2:]) == 2
    if hurried and fighter.standing and _markers(table.state, fighter, SECOND_BEST) == 2:
        if checks.initiative(table, fighter, "to keep their feet"):
            table.say(f"{fighter.name} keeps their feet")
        else:
            pin(table, fighter)


def _is_reeling(state: State, fighter: Fighter) -> bool:
    return _markers(state, fighter, SECOND_BEST) == 3


def _no_straight_line(state: State, refusal: str | None, fighter: Fighter, action: Action) -> str | None:
    reeling = action.do in MOVES and action is not stagger and _is_reeling(state, fighter)
    return f"{fighter.name} is too drunk to Move, and can only Stagger" if reeling else refusal


@action(
    "stagger",
    "Stagger",
    "simple",
    offers=lambda state, fighter: offered_if(_is_reeling(state, fighter)),
    situational=True,
)
def stagger(table: Table, fighter: Fighter) -> None:
    if not _is_reeling(table.state, fighter) or "shackled" in fighter.conditions:
        raise IllegalStep(f"{fighter.name} must be free, and have had three swigs of {SECOND_BEST}")
    bearing = table.dice.face("bearing", BEARING, Why(fighter, "rolls for the way that they stagger"))
    distance = table.dice.face("distance", D6, Why(fighter, "rolls for how far they stagger"))
    walk_straight(table, fighter, bearing, distance, distance, "staggers")


def _sees_double(table: Table, target: Fighter, shooter: Fighter, shot: Shot, aim: Aim) -> Fighter:
    if _markers(table.state, shooter, WILD_SNAKE) != 2:
        return target
    near = [f for f in table.recall(eligible, shot, aim, True) if is_within(table.state, f, target.disc, 6)]
    target = at_random(table, shooter, near or [target], "rolls for whom they really shoot at")
    say_whom(table, shooter, target, f"{shooter.name} is full of {WILD_SNAKE}, and shoots at {target.name}")
    return target


def _fearless(table: Table, passed: bool, fighter: Fighter, test: Test) -> bool:
    if passed or test.name != "cool" or _markers(table.state, fighter, WILD_SNAKE) < 3:
        return passed
    table.say(f"{fighter.name} is too full of {WILD_SNAKE} to care")
    return True


bottle = partial(item, rolls=("swig",))
RECORDS: tuple[Ability, ...] = (
    bottle(
        SECOND_BEST,
        "Each swig removes a Flesh Wound, for -1 to shoot and +1 Cool. After two they may trip on a second Move, and "
        "after three they stagger and fight at -1. A 1-3 empties it.",
        (
            *_intoxicates(SECOND_BEST),
            ACTED(_trip),
            helps_blows(-1, lambda state, fighter, bout: _is_reeling(state, fighter)),
            REFUSAL(_no_straight_line),
        ),
        actions=(swig, stagger),
    ),
    bottle(
        WILD_SNAKE,
        "Each swig removes a Flesh Wound. One is -1 to shoot and +2 Cool; two, -1 and +3, and shots go astray; three, "
        "-2, and Cool always passes. A 1-2 empties it.",
        (*_intoxicates(WILD_SNAKE), SWAYS(_sees_double), PASSES_ANYWAY(_fearless)),
        actions=(swig,),
    ),
)
