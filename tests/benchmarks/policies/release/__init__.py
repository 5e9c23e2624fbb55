"""The way in which release 0.1.0 decided, under today's rules, as a yardstick.

Its order of choices and its weights are the release's. Where the rules have changed, such as sight and climbing, it
asks today's, so that it is not handicapped.
"""

import math

from simulator.rules.battle.rounds import ready_fighters
from tests.benchmarks.policies.release.activation import actions


class Release:
    def activations(self, state):
        """Those nearest the enemy go first."""

        def urgency(fighter):
            foes = (other for other in state.on_board if other.gang != fighter.gang)
            return fighter.status == "injured", min((math.dist(fighter.at, foe.at) for foe in foes), default=0.0)

        battle = state.battle
        ready = [f for f in ready_fighters(state, battle.turn) if f.id in battle.group or not battle.group]
        yield {"do": "activate", "fighter": min(ready, key=urgency).id}

    def actions(self, state):
        return actions(state, state.activation)
