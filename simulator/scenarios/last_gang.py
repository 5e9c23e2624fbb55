"""Last gang standing."""

from simulator.model.state import State
from simulator.rules.battle.victory import still_in
from simulator.rules.core.catalogue import Ending, Scenario


def last_gang_left(state: State) -> Ending | None:
    if len(state.gangs) > 1 and len(left := still_in(state)) < 2:
        return Ending(left[0] if left else None, "outlasted the enemy")
    return None


def gangs_aboard(state: State) -> list[str]:
    present = {fighter.gang for fighter in state.fighters.values() if fighter.on_board or fighter.held_by}
    return [gang for gang in still_in(state) if gang in present]


def last_gang_aboard(state: State) -> Ending | None:
    """By the end of a round, reserves have missed their shuttle."""
    present = gangs_aboard(state)
    return (
        Ending(next(iter(present), None), "had the last fighters aboard")
        if len(present) < min(len(state.gangs), 2)
        else None
    )


def time_is_up(state: State) -> bool:
    return bool(state.battle and state.battle.round >= state.rules.rounds)


RECORDS = (
    Scenario(
        "last-gang-standing",
        "The last gang left wins. If the rounds run out first, it is a draw.",
        after_a_step=last_gang_left,
        after_a_round=lambda state: last_gang_aboard(state) or (Ending(None, "") if time_is_up(state) else None),
    ),
)
