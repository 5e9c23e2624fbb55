"""Sharp: it plays its best few plans out by the real rules, and weighs the enemy's replies to each.

It is handed a state with no seed and none of the other side's secrets, and its work is bounded by counts, not by time.
"""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from simulator.analysis.opponent.choices import best_familiar, familiar, may_act, plans
from simulator.analysis.opponent.foresight import Foresight, able_foes, vantages
from simulator.analysis.opponent.plans import WORTH_DOING, Plan, Steps, best_first, pausing
from simulator.analysis.opponent.quick import from_the_enemy, group_for, may_activate, waits
from simulator.analysis.opponent.shots import LYING_LOW
from simulator.analysis.opponent.spots import Fixtures
from simulator.analysis.opponent.trials import results
from simulator.analysis.opponent.views import lines_of
from simulator.analysis.opponent.worth import hopes, make_of
from simulator.files.secrets import public_state
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.state import Activation, State
from simulator.rules.core.actions import activation_of
from simulator.rules.core.measuring import engaged_with
from simulator.rules.morale.insanity import gang_playing

PLAYED_OUT = 20  # plans for an activation
CONSIDERED = 12  # fighters, for which should act next
URGENT = 0.06


class Thought(NamedTuple):
    fighter: Fighter
    urgency: float  # what would be lost by leaving them until later


def as_known(state: State, gang: str) -> State:
    """Without the dice to come, or any secret but the gang's own fighters and those whom they are fighting."""
    if state.secrets:
        crew = [fighter for fighter in state.on_board if fighter.gang == gang]
        known = {other.id for fighter in crew for other in (fighter, *engaged_with(state, fighter))}
        known |= {state.activation.fighter} if state.activation else set()
        state = public_state(replace(state, secrets=tuple(id for id in state.secrets if id not in known)))
        state = replace(state, fighters={id: f for id, f in state.fighters.items() if id not in state.secrets})
    return replace(state, seed=0, secrets=())


def activated(state: State, fighter: Fighter) -> State:
    if activation_of(state, fighter):
        return state
    return replace(state.with_fighter(fighter, ready=False), activation=Activation(fighter.id))


def _stood(state: State, me: Fighter) -> State | None:
    ends = results(state, {"do": "stand-up", "fighter": me.id}, 1) if me.status == "pinned" else []
    return ends[0][0] if ends else None


def _survey(state: State, me: Fighter) -> Work[None]:
    """Fills the tables a little at a time, so that no one piece of the thinking is long."""
    spots, ours = state.layout.cache(Fixtures).spots(me), make_of(me)
    for foe in able_foes(state, me):
        theirs = make_of(foe)
        for at in (None, *vantages(spots, state, foe)):
            lines_of(spots, state, foe, at)
            yield
        hopes(ours.arms, theirs.body, foe.prone)
        yield
        hopes(theirs.arms, ours.body, False)
        yield


def _played_out(state: State, me: Fighter, plan: Plan) -> Work[Plan | None]:
    """With the worth that the rules bear out. None if they refuse it."""
    for number, step in enumerate(plan.steps):
        if step["do"] != "move":
            break
        if not (ends := results(state, {**step, "fighter": me.id}, 1)):
            return plan._replace(worth=plan.worth / 2, steps=plan.steps[:1]) if number else None
        state = ends[0][0]
        yield
    if not plan.shoots_next or not (now := state.fighters[me.id]).on_board:
        return plan
    shots = (one.attack for one in islice(best_first(familiar(Foresight(state, now))), 3) if one.attack)
    attack = next(shots, 0.0)
    return plan._replace(worth=plan.worth - plan.attack + attack, attack=attack)


def considered(state: State, me: Fighter) -> Work[list[Plan]]:
    """The plans of a fighter who has been activated, the best first."""
    yield from _survey(state, me)
    if (stood := _stood(state, me)) and not _should_stand(state, me, stood):
        return []
    found: list[Plan] = []
    for plan in islice(plans(state, me, Foresight), PLAYED_OUT):
        if checked := (yield from _played_out(state, me, plan)):
            found.append(checked)
        yield
    return sorted((plan for plan in found if plan.worth > WORTH_DOING), key=lambda plan: -round(plan.worth, 6))


def _should_stand(state: State, me: Fighter, stood: State) -> bool:
    outlook = Foresight(stood, stood.fighters[me.id])
    if outlook.is_holding or outlook.in_danger:
        return True
    best = best_familiar(outlook) if outlook.actions else 0.0
    return bool(best + 2 * LYING_LOW > outlook.standing_fear[0] - outlook.fear(prone=True)[0])


def _thought(state: State, fighter: Fighter) -> Work[Thought]:
    """Whoever has a blow to strike or to dodge goes first. Then those far from the fight, to make the enemy commit."""
    calm = min(from_the_enemy(state, fighter), 50.0) / 1000
    if fighter.status == "injured" or fighter.held_by or "broken" in fighter.conditions:
        return Thought(fighter, URGENT - 0.001)
    if waits(state, fighter):
        return Thought(fighter, -1.0)
    state = activated(state, fighter)
    state = _stood(state, fighter) or state
    yield from _survey(state, me := state.fighters[fighter.id])
    outlook = Foresight(state, me)
    plan = next(best_first(familiar(outlook)), None)
    yield
    attack = plan.attack if plan else 0.0
    return Thought(fighter, calm + (attack + outlook.peril() * (attack + 0.3) if fighter.standing else attack / 2))


def in_turn(state: State) -> Work[list[Thought]]:
    thoughts = []
    for fighter in sorted(may_activate(state), key=lambda fighter: from_the_enemy(state, fighter))[:CONSIDERED]:
        thoughts.append((yield from _thought(state, fighter)))
    return sorted(thoughts, key=lambda thought: -round(thought.urgency, 6))


def player_of_the_activation(state: State) -> str:
    assert state.activation
    return gang_playing(state, state.fighters[state.activation.fighter]) or ""


class Sharp:
    name = "sharp"

    def activations(self, state: State) -> Steps:
        assert state.battle and state.battle.turn is not None
        state = as_known(state, state.battle.turn)
        thoughts = yield from pausing(in_turn(state))
        eager = [thought.fighter for thought in thoughts if thought.urgency > 2 * URGENT]
        if len(eager) > 1 and (group := group_for(state, eager[0], eager)):
            yield group
        yield {"do": "activate", "fighter": thoughts[0].fighter.id}

    def actions(self, state: State) -> Steps:
        assert state.activation
        known, id = as_known(state, player_of_the_activation(state)), state.activation.fighter
        if may_act(known, me := known.fighters[id]):
            for plan in (yield from pausing(considered(known, me))):
                yield {"do": plan.steps[0]["do"], "fighter": id, **plan.steps[0]}
