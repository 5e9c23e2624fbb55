"""What can be done now, and why the rest cannot. Each answer comes from trying the step up to its first die."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from simulator.geometry.measure import along, gap
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.battle.performing import refusal_in
from simulator.rules.close_combat.arms import ways_to_arm
from simulator.rules.core.actions import barred
from simulator.rules.core.handling import shoots
from simulator.rules.core.measuring import opposed
from simulator.rules.core.steps import Action
from simulator.rules.rulebook import Rulebook


class Offer(NamedTuple):
    label: str
    action: Action
    step: dict[str, Any]  # complete, unless the action must be pointed at something
    refusal: str | None
    in_reach: bool = True  # False when there is nothing near to use it on


def why_not(rulebook: Rulebook, state: State, step: dict[str, Any]) -> str | None:
    return refusal_in(lambda dice: rulebook.play(state, rulebook.read(step), dice))


def fighter_offers(rulebook: Rulebook, state: State, fighter: Fighter) -> list[Offer]:
    offers = []
    for action in rulebook.actions.values():
        if not action.cost:
            continue
        forms = list(action.offers(state, fighter)) if action.offers and fighter.on_board else [("", {})]
        if action.situational and not (forms and fighter.on_board):
            continue
        bar = barred(state, fighter, action)
        for detail, keys in forms or [("", {})]:
            step = {"do": action.do, "fighter": fighter.id, **keys}
            if action.aim:
                problem = bar or (None if forms else f"{fighter.name} has nothing to use it with, or on")
            else:
                problem = bar or why_not(rulebook, state, step)
            offers.append(Offer(action.title(detail), action, step, problem, bool(forms)))
    return offers


def board_offers(rulebook: Rulebook, state: State) -> list[Offer]:
    """The steps that belong to no one fighter, such as Priority, set-up rolls and shuttles."""
    offers = []
    for action in rulebook.actions.values():
        for detail, keys in action.board_offers(state) if action.board_offers else ():
            step = {"do": action.do, **keys}
            problem = None if action.aim else why_not(rulebook, state, step)
            offers.append(Offer(action.title(detail), action, step, problem))
    return offers


def legal_steps(rulebook: Rulebook, state: State) -> list[dict[str, Any]]:
    """Every whole step of play that can be taken now. A move could end anywhere, so moves go to a ring of places."""
    steps = [offer.step for offer in board_offers(rulebook, state) if not offer.refusal and not offer.action.aim]
    tried: list[dict[str, Any]] = [{"do": "end-activation"}, {"do": "end-phase"}]
    acting = state.activation and state.activation.fighter
    for fighter in state.on_board:
        if state.battle and fighter.id != acting:
            tried += [] if acting else [{"do": "activate", "fighter": fighter.id}]
            continue
        for offer in (offer for offer in fighter_offers(rulebook, state, fighter) if not offer.refusal):
            tried += [offer.step | keys for keys in _aims(state, fighter, offer.action)]
    return steps + [step for step in tried if not why_not(rulebook, state, step)]


def _aims(state: State, fighter: Fighter, action: Action) -> Iterator[dict[str, Any]]:
    foes = [other for other in state.on_board if opposed(state, fighter, other)]
    if action.aim == "shot":
        for weapon in filter(shoots, dict.fromkeys(fighter.weapons)):
            for profile in weapon.profiles:
                keys = {"weapon": weapon.name} | ({"profile": profile.name} if len(weapon.profiles) > 1 else {})
                yield from ({"target": foe.id, **keys} for foe in foes)
    elif action.aim == "charge":
        near = [foe for foe in foes if action.allowance and gap(foe.disc, fighter.disc) <= action.allowance(fighter)]
        yield from ({"target": foe.id, "weapons": list(arms)} for foe in near for arms in ways_to_arm(fighter))
    elif action.aim in ("place", "flight", "leap"):
        reach = action.allowance(fighter) if action.allowance else fighter.stats.m
        for bearing, share in product(range(0, 360, 45), (0.5, 0.99)):
            yield {"to": [round(value, 2) for value in along(fighter.at, bearing, share * reach)]}
    elif action.aim == "bearing":
        yield from ({"bearing": bearing} for bearing in range(0, 360, 45))
    elif not action.aim:
        yield {}
