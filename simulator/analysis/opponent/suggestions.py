"""What Sharp would do in a player's place."""

from typing import NamedTuple

from simulator.analysis.opponent.choices import may_act
from simulator.analysis.opponent.limits import past_limits
from simulator.analysis.opponent.plans import Step
from simulator.analysis.opponent.sharp import activated, as_known, considered, in_turn, player_of_the_activation
from simulator.analysis.opponent.trials import results
from simulator.game import check_shot
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.odds.fights import checking_fight
from simulator.odds.figures import Chance
from simulator.rules.battle.rounds import may_activate

LEADS_ON = ("move", "stand-up", "operate-door")  # steps with no dice, after which the next can be told already
TRIES = 6  # to find whether dice make a difference to a step


class Suggestion(NamedTuple):
    fighter: str
    steps: tuple[Step, ...]  # whole, with any `activate`
    why: str  # a sentence
    odds: tuple[Chance, ...] = ()  # of its shot or its charge, as their own previews give them


def why_no_suggestion(state: State) -> str | None:
    if not state.battle or state.battle.phase != "action":
        return "suggestions are for the Action phase of a battle"
    return past_limits(state)


def suggesting(state: State, fighter: str | None = None) -> Work[Suggestion]:
    """For whoever is acting; or else for this fighter, if they may activate; or else for Sharp's choice of one."""
    assert state.battle
    turn = state.battle.turn or ""
    steps: list[Step] = []
    if state.activation:
        acting, state = state.activation.fighter, as_known(state, player_of_the_activation(state))
        me = state.fighters[acting]
    else:
        state = as_known(state, turn)
        chosen = next((one for one in may_activate(state) if one.id == fighter), None)
        me = chosen or (yield from in_turn(state))[0].fighter
        state, steps = activated(state, me), [{"do": "activate", "fighter": me.id}]
    more, reasons = yield from _thought_through(state, me)
    if not more:
        why = "Stay put: nothing that is on offer is better" if may_act(state, me) else "There are no actions left"
        return Suggestion(me.id, (*steps, {"do": "end-activation"}), f"{why}.")
    why = "; then ".join([reasons[0], *(reason[0].lower() + reason[1:] for reason in reasons[1:])])
    return Suggestion(me.id, (*steps, *more), f"{why}.", tuple((yield from _odds_of(state, more))))


def _odds_of(state: State, steps: list[Step]) -> Work[list[Chance]]:
    """Empty, if dice that come first could change them."""
    for step in steps:
        if step["do"] == "shoot":
            check = check_shot(state, step)
            if check.can_be_upset:
                yield from check.playing()
            return check.quick_chances()
        if step["do"] == "charge":
            return (yield from checking_fight(state, step)).chances()[:2]
        if len(ends := results(state, step, TRIES)) != 1:
            break
        state = ends[0][0]
    return []


def _thought_through(state: State, me: Fighter) -> Work[tuple[list[Step], list[str]]]:
    steps: list[Step] = []
    reasons: list[str] = []
    while may_act(state, now := state.fighters[me.id]) and (found := (yield from considered(state, now))):
        steps += [{"do": step["do"], "fighter": me.id, **step} for step in found[0].steps]
        reasons.append(found[0].why)
        if len(found[0].steps) > 1 or steps[-1]["do"] not in LEADS_ON or len(ends := results(state, steps[-1], 2)) != 1:
            break
        state = ends[0][0]
    return steps, reasons
