"""What ending the round will change, found by playing the End phase."""

from typing import NamedTuple

from simulator.analysis.table.answers import Shove
from simulator.analysis.table.shoves import left_to_roll, shoves_in
from simulator.analysis.table.tape import room_at
from simulator.dice.questions import D6
from simulator.model.fighters import Fighter
from simulator.model.state import Cloud, State
from simulator.model.tiles import Tile
from simulator.model.words import capital, listed
from simulator.rules.battle.end_phase import suction_to_come
from simulator.rules.core.moments import TERRAIN_STIRS
from simulator.rules.core.names import tile_title
from simulator.rules.movement.pushes import doubled
from simulator.rules.station.air import equalise, leak, need_to_breathe
from simulator.rules.station.breaches import SUCTION
from simulator.rules.tabletop.end_of_round import (
    cloud_at_the_end,
    ended_round,
    goes_unrolled,
    thrown_clouds,
)
from simulator.rules.tabletop.playing import play_out

WHY_AIR_CHANGES: dict[object, str] = {leak: "the breach leaks", equalise: "air evens out"}


class TokenChange(NamedTuple):
    tile: str
    title: str
    before: int
    after: int
    why: str


class RoundEnd(NamedTuple):
    tokens: list[TokenChange]
    sucked: tuple[Shove, ...]
    suction: float  # how far anyone near a breach is pulled; 0 with no breach
    left: list[str]  # what the players have to roll for


def gasps_on(state: State, tile: Tile) -> int | None:
    """The lowest roll that fails for a fighter with no kit. None if there is no test."""
    most = need_to_breathe(state, Fighter("", "", at=tile.centre))
    return None if most is None else most + 1


def _terrain_rolls(state: State) -> list[str]:
    """Hazards come after the air, and their dice are the players'."""
    return left_to_roll(play_out(state, TERRAIN_STIRS.fire))


def cloud_words(state: State, cloud: Cloud) -> str:
    """What the End phase has in store for it."""
    title = f"The {cloud.kind} in {room_at(state, cloud.at)}"
    if goes_unrolled(state, cloud):
        return f"{title} clears, with no roll."
    if not (faces := [face for face in D6.faces if not cloud_at_the_end(state, cloud, face).after.clouds]):
        return f"{title} stays."
    return f"{title} clears on {faces[0]}-{faces[-1]}. If so, tap it."


def round_end(state: State) -> RoundEnd:
    played, stages = ended_round(state)
    reasons: dict[str, list[str]] = {}
    before = state.oxygen
    for stage, after in stages:
        for tile in (tile for tile in after if after[tile] != before[tile]):
            reasons.setdefault(tile, []).append(WHY_AIR_CHANGES.get(stage.play, "the scrubber runs"))
        before = after
    tokens = [
        TokenChange(tile, capital(tile_title(state, tile)), state.oxygen[tile], before[tile], listed(whys))
        for tile, whys in reasons.items()
        if before[tile] != state.oxygen[tile] or WHY_AIR_CHANGES[leak] in whys  # or a leak would seem forgotten
    ]
    suction = doubled(state, SUCTION) if state.breaches and suction_to_come(state) else 0.0
    clouds = [cloud_words(played.after, cloud) for cloud in thrown_clouds(state)]
    return RoundEnd(tokens, shoves_in(played), suction, [*left_to_roll(played), *clouds, *_terrain_rolls(state)])
