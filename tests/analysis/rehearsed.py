"""What the rehearsal's tests and its benchmark share: a mirrored board, and the checks on a whole battle."""

from collections import Counter
from itertools import pairwise

from simulator.rulebook import RULEBOOK
from tests.invariants import check_bases
from tests.making import corridor, door, markers, obstacle, ours, room, theirs


def mirrored():
    """The tables of a board that is the same on both sides of x = 15."""
    crew = [((3, 3), "boltgun"), ((5, 9), "shotgun")]
    return {
        "tile": [room("a"), corridor("pass", (12, 3), open="EW"), room("b", (18, 0))],
        "door": [door("a", "pass", "closed"), door("b", "pass", "closed")],
        "feature": [obstacle(8, 4, 9, 7), obstacle(21, 4, 22, 7)],
        "objective": markers((15, 6)),
        "fighter": [ours(f"red-{n}", at, gun) for n, (at, gun) in enumerate(crew)]
        + [theirs(f"blue-{n}", (30 - x, y), gun) for n, ((x, y), gun) in enumerate(crew)],
    }


def check_battle(game):
    """It ended, by the players' own steps, and the board was possible after each."""
    end = game.state
    assert end.battle.phase == "over", "it stalled"
    assert end.battle.round <= end.rules.rounds
    activated = Counter()
    for earlier, moment in pairwise(game.history):
        before, state, step = earlier.state, moment.state, moment.step
        assert step["do"] not in RULEBOOK.edits
        assert not step.keys() & {"dice", "cover", "visible", "exclude", "modifier"}
        assert all(0 <= state.oxygen[tile.id] <= tile.capacity for tile in state.layout.tiles)
        assert all(state.fighters[f.id].status == "out" for f in before.fighters.values() if f.status == "out")
        if step["do"] == "activate":
            activated[before.battle.round, step["fighter"]] += 1
        if [f.disc for f in before.on_board] != [f.disc for f in state.on_board] or before.shut != state.shut:
            check_bases(state)
    assert max(activated.values(), default=1) == 1
