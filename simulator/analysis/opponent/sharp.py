"""Sharp: it plays its best few plans out by the real rules, and weighs the enemy's replies to each.

It is handed a state with no seed and none of the other side's secrets, and its work is bounded by counts, not by time.
"""

import math
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from simulator.analysis.opponent.choices import best_familiar, familiar, ideas, may_act
from simulator.analysis.opponent.errands import is_beside
from simulator.analysis.opponent.foresight import Foresight, is_doomed
from simulator.analysis.opponent.moves import LOCK_PICKS, within
from simulator.analysis.opponent.outlook import FRIEND, LYING_LOW
from simulator.analysis.opponent.plans import WORTH_DOING, Ideas, Plan, Steps, best_of, pausing, searching
from simulator.analysis.opponent.quick import from_the_enemy, group_for, waits
from simulator.analysis.opponent.replies import FINISHING
from simulator.analysis.opponent.shots import Shooting
from simulator.analysis.opponent.trials import DOUBT, health_of, results
from simulator.analysis.opponent.worth import chance_on
from simulator.files.secrets import public_state
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.state import Activation, State
from simulator.rules.battle.rounds import may_activate
from simulator.rules.core.actions import activation_of
from simulator.rules.core.measuring import engaged_with
from simulator.rules.core.names import door_title
from simulator.rules.morale.insanity import gang_playing
from simulator.rules.station.doors import doors_in_reach

PLAYED_OUT = 20  # plans for an activation
CONSIDERED = 12  # fighters, for which should act next
URGENT = 0.06  # a `Thought` above this comes before the Broken and the injured, and at twice it joins a group
HIDDEN_PROMISE = 0.08  # the most that a plan is likely to gain from being played out
CAN_WAIT = 0.15  # what an attack gains by coming late
MAY_HIDE = 0.1  # what it loses if the target acts first, besides their own attack
FRIENDS_LET_IN = 0.6  # of what an open door adds to the attacks of friends who have yet to act
FRIENDS_EXPOSED = 0.6  # of what an open door adds to the enemy's replies on friends, who may yet shoot first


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
    return ends[0][0] if ends and ends[0][0].fighters[me.id].standing else None  # a hazard or Overwatch may fell them


def _strength(outlook: Foresight, state: State) -> float:
    """Of the fighter's gang, less the enemy's."""
    fit = (fighter for fighter in state.on_board if not is_doomed(state, fighter))
    return sum(health_of(fighter) * (FRIEND if fighter.gang == outlook.me.gang else -1) for fighter in fit)


def _past_the_door(before: Foresight, plan: Plan, ground: float) -> Work[Plan]:
    """An open door is worth the `ground` and the shots that it gives, less the enemy's shots and any rush of air."""
    state, me, do, door = before.state, before.me, plan.steps[0]["do"], plan.steps[0]["door"]
    chance = chance_on(state, partial(LOCK_PICKS[do], fighter=me, door=door)) if do in LOCK_PICKS else 1.0
    unlocked = state.with_doors([door], "closed")
    if not (ends := results(unlocked, {"do": "operate-door", "door": door, "fighter": me.id}, before.samples)):
        return plan
    gain = sum(share * _strength(before, end) for end, share in ends) - _strength(before, state)
    state = max(ends, key=lambda end: end[0].fighters[me.id].standing)[0]
    then = None
    if (now := state.fighters[me.id]).standing and state.activation:
        after = yield from Foresight.gradually(state, now)
        gain += float(after.comfort[0] - before.comfort[0])
        if after.is_close:
            gain += FRIENDS_LET_IN * (after.friends_hope() - before.friends_hope())
            gain -= FRIENDS_EXPOSED * (after.friends_fear() - before.friends_fear())
        then = yield from best_of(familiar(after))
    attack = then.attack if then else 0.0
    worth = ground * (before.actions if chance < 1 else 1) + chance * (gain + (then.worth if then else 0.0))
    return plan._replace(worth=worth, attack=chance * attack)


def _bursting_in(outlook: Foresight) -> Ideas:
    """Doors with the enemy behind them, whether they are on the way or not."""
    state, me = outlook.state, outlook.me
    for door in doors_in_reach(state, me) if me.standing and outlook.actions and outlook.is_close else ():
        if state.doors[door] == "closed":
            why = f"Open {door_title(state, door)} on the enemy behind it"
            yield (yield from _past_the_door(outlook, Plan(0.0, ({"do": "operate-door", "door": door},), why), -DOUBT))


def _door_ahead(outlook: Foresight) -> str | None:
    return next((gate.id for gate in outlook.gates_ahead[:1] if gate.id in outlook.state.shut), None)


def _contesting(outlook: Foresight, charge: Plan) -> Plan:
    """A charge is the only way to come within 1" of an enemy, and so of the objective that they stand on."""
    me, duty = outlook.me, outlook.duty
    if not (outlook.posts and duty and duty.goal):
        return charge
    ends = results(outlook.state, {**charge.steps[0], "fighter": me.id}, outlook.samples)
    there = sum(
        share for end, share in ends if (now := end.fighters[me.id]).on_board and is_beside(end, now, duty.goal)
    )
    return charge._replace(worth=charge.worth + there * outlook.posts.stake - max(outlook.progress[charge.place], 0))


def _played_out(outlook: Foresight, plan: Plan) -> Work[Plan | None]:
    """With the worth that the rules bear out. None if they refuse it."""
    state, me, first = outlook.state, outlook.me, plan.steps[0]
    if first["do"] in ("operate-door", *LOCK_PICKS) and outlook.errand and first["door"] == _door_ahead(outlook):
        strides = 2 if outlook.duty else 1
        return (yield from _past_the_door(outlook, plan, strides * outlook.errand.haste * outlook.move + DOUBT))
    if first["do"] == "charge":
        plan = plan._replace(worth=plan.worth + (FINISHING - 1) * plan.attack)
        return _contesting(outlook, plan) if outlook.is_last_round else plan
    promise = plan.worth - outlook.gains[plan.place] if plan.place else 0.0  # of the action after a Move
    if plan.place and not me.prone:
        plan = plan._replace(worth=plan.worth - outlook.overlooked(plan.place))
    for number, step in enumerate(plan.steps):
        if step["do"] != "move":
            break
        yield
        if not (ends := results(state, {**step, "fighter": me.id}, 1)):
            return plan._replace(worth=plan.worth / 2, steps=plan.steps[:1]) if number else None
        state = ends[0][0]
    if state is outlook.state or not (now := state.fighters[me.id]).on_board:
        return plan
    if plan.shoots_next:
        there = yield from Foresight.gradually(state, now)
        shot = yield from best_of(Shooting(there, within(there, 0.0)).ideas())
        attack = shot.attack if shot else 0.0
        return plan._replace(worth=plan.worth - plan.attack + attack, attack=attack)
    if promise > WORTH_DOING and outlook.actions > 1 and _door_ahead(outlook):  # would it then really try the door?
        then = yield from considered(state, now)
        return plan._replace(worth=plan.worth - promise + (then[0].worth if then and "door" in then[0].steps[0] else 0))
    return plan


def considered(state: State, me: Fighter) -> Work[list[Plan]]:
    """The plans of a fighter who has been activated, the best first."""
    if (stood := _stood(state, me)) and not (yield from _should_stand(stood, me)):
        return []
    outlook = yield from Foresight.gradually(state, me)
    found: list[Plan] = []
    tried, hidden = 0, math.inf if outlook.is_last_round else HIDDEN_PROMISE
    for plan in searching(chain(ideas(state, me, lambda *_: outlook), _bursting_in(outlook))):
        yield
        if not plan:
            continue
        if tried == PLAYED_OUT or any(one.worth > plan.worth + hidden for one in found):
            break
        tried += 1
        if checked := (yield from _played_out(outlook, plan)):
            found.append(checked)
    return sorted((plan for plan in found if plan.worth > WORTH_DOING), key=lambda plan: -round(plan.worth, 6))


def _should_stand(stood: State, me: Fighter) -> Work[bool]:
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
    plan = yield from best_of(chain(familiar(outlook), _bursting_in(outlook)))
    attack, target = (plan.attack, _target(outlook, plan)) if plan else (0.0, None)
    if outlook.is_last_round:  # the later that they come to an objective, or Pin its holder, the fewer can answer
        needs_both = plan and outlook.reach.costs[plan.place] > outlook.move  # which being Pinned would spoil
        return Thought(fighter, ((outlook.peril() if needs_both else 0.0) - CAN_WAIT) * plan.worth if plan else 0.0)
    # A blow at one who has acted can wait until their friends have too, and so cannot answer it.
    pressing = attack * (outlook.danger_from(target) + MAY_HIDE) if target and target.ready else -CAN_WAIT * attack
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
