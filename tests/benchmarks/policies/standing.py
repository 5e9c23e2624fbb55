"""A player who never moves: they stand up, take the best shot, reload and fight back."""

from simulator.rules.core.measuring import enemies
from tests.benchmarks.policies.release import Release
from tests.benchmarks.policies.release.activation import _best_shot, _guesses
from tests.benchmarks.policies.release.outlook import Outlook


class Standing(Release):
    def actions(self, state):
        me, left = state.fighters[state.activation.fighter], state.activation.actions
        if not (left and me.on_board):
            return
        yield from ({"do": do, "fighter": me.id} for do in ("fight", "stand-up"))
        if me.standing and not me.held_by:
            outlook = Outlook(state, me, enemies(state, me))
            for shot, gun in _best_shot(outlook, _guesses(outlook, left > 1), me.gang):
                if left > 1 and not gun.handling.unwieldy:
                    yield {"do": "aim", "fighter": me.id}
                yield {**shot, "fighter": me.id}
        yield from ({"do": "reload", "fighter": me.id, "weapon": name} for name in me.empty)
