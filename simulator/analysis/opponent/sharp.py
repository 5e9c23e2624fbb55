"""Sharp: it plays its best few plans out by the real rules, and weighs the enemy's replies to each.

It is handed a state with no seed and none of the other side's secrets, and its work is bounded by counts, not by time.
"""

from dataclasses import replace
from typing import NamedTuple

from simulator.analysis.opponent.choices import best_familiar, familiar, ideas, may_act
from simulator.analysis.opponent.foresight import Foresight
from simulator.analysis.opponent.moves import within
from simulator.analysis.opponent.plans import WORTH_DOING, Plan, Steps, best_of, pausing, searching
from simulator.analysis.opponent.quick import from_the_enemy, group_for, may_activate, waits
from simulator.analysis.opponent.shots import LYING_LOW, Shooting
from simulator.analysis.opponent.tempo import rounds_left
from simulator.analysis.opponent.trials import results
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
HIDDEN_PROMISE = 0.08  # the most that a plan is likely to gain from being played out
CAN_WAIT = 0.2  # the urgency of an attack on one who has acted
FRIENDS_EXPOSED = 0.4  # of what an open door adds to the enemy's replies on friends, who may yet shoot first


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


def _past_the_door(before: Foresight, plan: Plan) -> Work[Plan | None]:
    """Opening a door is worth the ground and the shots that it gives, less the shots that it gives the enemy."""
    me = before.me
    if len(ends := results(before.state, {**plan.steps[0], "fighter": me.id}, 2)) != 1:
        return plan
    state = ends[0][0]
    if not (now := state.fighters[me.id]).standing or not state.activation:
        return plan
    after = yield from Foresight.gradually(state, now)
    worth = before.errands[0].haste * before.move + 2 * WORTH_DOING + float(after.comfort[0] - before.comfort[0])
    worth -= FRIENDS_EXPOSED * (after.friends_fear() - before.friends_fear())
    then = yield from best_of(familiar(after))
    return plan._replace(worth=worth + then.worth, attack=then.attack) if then else plan._replace(worth=worth)


def _played_out(outlook: Foresight, plan: Plan) -> Work[Plan | None]:
    """With the worth that the rules bear out. None if they refuse it."""
    state, me, first = outlook.state, outlook.me, plan.steps[0]
    if first["do"] == "operate-door" and first["door"] in state.shut and outlook.errands:
        return (yield from _past_the_door(outlook, plan))
    if plan.place and not me.prone:
        plan = plan._replace(worth=plan.worth - outlook.overlooked(plan.place))
    for number, step in enumerate(plan.steps):
        if step["do"] != "move":
            break
        yield
        if not (ends := results(state, {**step, "fighter": me.id}, 1)):
            return plan._replace(worth=plan.worth / 2, steps=plan.steps[:1]) if number else None
        state = ends[0][0]
    if not plan.shoots_next or not (now := state.fighters[me.id]).on_board:
        return plan
    there = yield from Foresight.gradually(state, now)
    shot = yield from best_of(Shooting(there, within(there, 0.0)).ideas())
    attack = shot.attack if shot else 0.0
    return plan._replace(worth=plan.worth - plan.attack + attack, attack=attack)


def considered(state: State, me: Fighter) -> Work[list[Plan]]:
    """The plans of a fighter who has been activated, the best first."""
    if (stood := _stood(state, me)) and not (yield from _should_stand(state, me, stood)):
        return []
    outlook = yield from Foresight.gradually(state, me)
    found: list[Plan] = []
    tried = 0
    for plan in searching(ideas(state, me, lambda *_: outlook)):
        yield
        if not plan:
            continue
        if tried == PLAYED_OUT or any(one.worth > plan.worth + HIDDEN_PROMISE for one in found):
            break
        tried += 1
        if checked := (yield from _played_out(outlook, plan)):
            found.append(checked)
    return sorted((plan for plan in found if plan.worth > WORTH_DOING), key=lambda plan: -round(plan.worth, 6))


def _should_stand(state: State, me: Fighter, stood: State) -> Work[bool]:
    outlook = yield from Foresight.gradually(stood, stood.fighters[me.id])
    if outlook.is_holding or outlook.in_danger:
        return True
    best = yield from best_familiar(outlook)
    return bool(best + 2 * LYING_LOW > outlook.standing_fear[0] - outlook.fear(prone=True)[0])


def _target(outlook: Foresight, plan: Plan) -> Fighter | None:
    if plan.shoots_next:
        return outlook.in_view[int(outlook.shots[:, plan.place].round(6).argmax())]
    return next(filter(None, (outlook.state.fighters.get(step.get("target", "")) for step in plan.steps)), None)


def _thought(state: State, fighter: Fighter) -> Work[Thought]:
    """Whoever has a blow to strike or to dodge goes first. Then those far from the fight, to make the enemy commit."""
    calm = min(from_the_enemy(state, fighter), 50.0) / 1000
    if fighter.status == "injured" or fighter.held_by or "broken" in fighter.conditions:
        return Thought(fighter, URGENT - 0.001)
    if waits(state, fighter):
        return Thought(fighter, -1.0)
    state = activated(state, fighter)
    state = _stood(state, fighter) or state
    outlook = yield from Foresight.gradually(state, state.fighters[fighter.id])
    plan = yield from best_of(familiar(outlook))
    attack, target = (plan.attack, _target(outlook, plan)) if plan else (0.0, None)
    if not (attack or rounds_left(state)) and outlook.duty and outlook.standing_fear[0] < LYING_LOW:
        return Thought(fighter, -calm)  # the later that they come to an objective, the fewer can Pin them
    # Those who have acted will still be there. So will the hull beside them.
    pressing = attack * (1 if target and target.ready else CAN_WAIT)
    return Thought(fighter, calm + pressing + outlook.peril() * (attack + (0.3 if fighter.standing else 0.0)))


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
