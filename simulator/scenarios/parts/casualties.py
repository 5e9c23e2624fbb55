"""Points for the enemy's fighters, and for the field."""

from simulator.dice.questions import D3, Why
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.words import counted, gang_title, player_of
from simulator.rules.battle.goals import BOUNTY
from simulator.rules.battle.set_up import battle_token
from simulator.rules.battle.victory import BATTLE_ENDING
from simulator.rules.core.moments import SCORE
from simulator.rules.core.table import Table
from simulator.rules.morale.bottling import crew_of, got_away
from simulator.scenarios.last_gang import gangs_aboard
from simulator.scenarios.parts.part import ScenarioPart

POINTS = {"leader": 3, "champion": 2, "ganger": 1, "juve": 1}
held_the_field = battle_token("held the field")


def is_out_of_action(fighter: Fighter) -> bool:
    return fighter.status == "out" and not fighter.has_fled


def enemies_of(state: State, gang: str) -> list[Fighter]:
    return [fighter for other in state.gangs if other != gang for fighter in crew_of(state, other)]


def casualties(or_fled: bool) -> ScenarioPart:
    def counts(state: State, fighter: Fighter) -> bool:
        fled = fighter.status == "out" and not got_away(state, fighter)
        return is_out_of_action(fighter) or (or_fled and fled)

    def score(state: State, points: int, gang: str) -> int:
        return points + sum(POINTS[fighter.rank] for fighter in enemies_of(state, gang) if counts(state, fighter))

    return ScenarioPart(
        "Casualties",
        f"Each enemy who goes Out of Action{' or flees' if or_fled else ''} scores: 3 points for a Leader, 2 for a "
        "Champion, and 1 for anyone else.",
        (SCORE(score), BOUNTY(lambda state, worth, fighter: worth * POINTS[fighter.rank])),
    )


def _reward_the_last(table: Table) -> None:
    if len(left := gangs_aboard(table.state)) == 1:
        points = table.dice.face("points", D3, Why(player_of(left[0]), "rolls for holding the field"))
        table.count(held_the_field(gang=left[0]), points)
        table.say(f"Holding the field scores {counted(points, 'point')} for {gang_title(left[0])}")


THE_FIELD = ScenarioPart(
    "The field",
    "The gang that is left on the board scores D3 more.",
    (
        BATTLE_ENDING(_reward_the_last),
        SCORE(lambda state, points, gang: points + state.tokens.get(held_the_field(gang=gang), 0)),
    ),
)
