"""Where a battle stands, and what comes next."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from simulator.abilities.infiltration import infiltrate, infiltration_to_come, next_infiltrators, stay_put
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.words import counted, gang_title, listed, sentence
from simulator.rulebook import RULEBOOK
from simulator.rules.battle.activations import group_candidates, leading
from simulator.rules.battle.rounds import PHASE_NAMES, may_activate
from simulator.rules.battle.set_up import is_set_up_by_scenario
from simulator.rules.morale.insanity import gang_playing
from simulator.rules.offers import board_offers, why_not
from simulator.scenarios.parts.assembly import STALEMATE
from simulator.ui.art.pieces import gang_colour
from simulator.ui.kit.widgets import Button, Column, tick_box
from simulator.ui.panels.aftermath import aftermath_section
from simulator.ui.panels.offers import OfferTaker
from simulator.ui.panels.scenario import score_rows
from simulator.ui.session.selection import toggled
from simulator.ui.session.session import Session


def standing(state: State) -> str:
    if not (battle := state.battle):
        return "Free play"
    phase = PHASE_NAMES[battle.phase]
    limit = "" if state.rules.rounds == STALEMATE else f" of {state.rules.rounds}"
    return phase if battle.phase in ("deployment", "over") else f"Round {battle.round}{limit} · {phase}"


def what_next(state: State) -> str:
    assert state.battle
    battle, activation = state.battle, state.activation
    if activation:
        who = state.fighters[activation.fighter].name
        by = ", for the other side" if activation.controlled else ", short of air" if activation.held else ""
        return f"{who} has {counted(activation.actions, 'action') if activation.actions else 'no actions'} left{by}."
    if battle.group and (group := may_activate(state)):
        return f"Activate {listed((fighter.name for fighter in group), 'or')}, as part of the group."
    if due := next_infiltrators(state):
        names = listed((fighter.name for fighter in due), "or")
        return f'Drag {names} to a place that no enemy sees, and over 6" from them all.'
    then = "set up the infiltrators" if infiltration_to_come(state) else "roll for Priority"
    why = f", which {battle.why}" if battle.why and is_set_up_by_scenario(state) else ""
    return sentence(
        {
            "deployment": f"drag each fighter into place, then {then}",
            "priority": "roll for Priority",
            "action": f"{gang_title(battle.turn or '')} to act, with a Ready fighter",
            "end": "walk through the End phase",
            "over": "a draw" if battle.winner is None else f"victory for {gang_title(battle.winner)}{why}",
        }[battle.phase]
    )


def gang_to_act(state: State) -> str | None:
    """Whose player has the next step. An Insane fighter may be in the other side's hands."""
    if due := next_infiltrators(state):
        return due[0].gang
    if not state.battle or state.battle.phase != "action":
        return None
    return gang_playing(state, state.fighters[state.activation.fighter]) if state.activation else state.battle.turn


def opponent_is_playing(session: Session) -> bool:
    """After an Undo it waits, and a player may act for it."""
    game = session.game
    return not game.can_redo and gang_to_act(game.state) in game.opponent


def _pick(session: Session, fighters: Sequence[Fighter]) -> list[Button]:
    return [Button(f.name, partial(session.selection.select, [f.id]), f.id in session.selection.ids) for f in fighters]


def board_chips(toolbox: OfferTaker) -> list[Button]:
    session = toolbox.session
    state = session.game.state
    offers = session.answers.remember("board offers", None, lambda: board_offers(RULEBOOK, state), state)
    return [
        Button(offer.label, partial(toolbox.take, offer), refusal=offer.refusal)
        for offer in offers
        if offer.action.do not in ("priority", "start-battle", infiltrate.do, stay_put.do)
        and not (offer.action.do == "quit" and offer.step["gang"] in session.game.opponent)
    ]


def battle_on_show(session: Session) -> State:
    """The turn and the score change at their beat. A battle that has only just begun has nothing earlier to show."""
    return shown if (shown := session.animation.shown).battle else session.game.state


def battle_strip(column: Column, session: Session) -> None:
    state = battle_on_show(session)
    assert state.battle
    battle, gang = state.battle, state.battle.winner or state.battle.turn
    words = what_next(state)
    if opponent_is_playing(session):
        words = f"The opponent is playing {gang_title(gang_to_act(session.game.state) or '')}."
    column.box(words, column.theme.accent if gang is None else gang_colour(column.theme, state, gang))
    if is_set_up_by_scenario(state):
        score_rows(column, state)
        column.take(8)
    if battle.phase == "over" and column.fold("After the battle", opened=True):
        aftermath_section(column, session)
        column.take(12)
    if session.overruling:
        column.chips(
            [Button("Drag anyone anywhere", session.toggle_overruling, True, "Click to go by the rules again")]
        )


def battle_choices(column: Column, toolbox: OfferTaker) -> None:
    """Who acts next, and what may be done to the board."""
    session, state = toolbox.session, toolbox.session.game.state
    chips = board_chips(toolbox)
    if len(chips) < 5 or column.fold("Shuttles and set-up"):
        column.chips(chips)
    if (ready := may_activate(state)) and not opponent_is_playing(session):
        column.chips(_pick(session, ready))
        if (leader := session.selection.fighter) and leader in ready:
            _group_chips(column, session, leader)


def _group_chips(column: Column, session: Session, leader: Fighter) -> None:
    """The ticks are forgotten when the leader or the state changes."""
    state = session.game.state
    named: list[str] = session.answers.remember("group", leader.id, list, state)

    def tick(id: str) -> None:
        named[:] = toggled(named, id)[-leading(state, leader).size :]

    ticks = [
        tick_box(f.name, partial(tick, f.id), f.id in named, "Activates with them")
        for f in group_candidates(state, leader)
    ]
    column.chips(ticks, "Take along")


def battle_buttons(session: Session) -> list[Button]:
    """The step that moves the battle on."""
    state, fighter = session.game.state, session.selection.fighter

    def button(label: str, step: dict[str, Any], main: bool = True) -> Button:
        refusal = session.answers.remember(f"may {step['do']}", step, lambda: why_not(RULEBOOK, state, step), state)
        return Button(label, partial(session.play, **step), main, "Enter" if main else "", refusal)

    if opponent_is_playing(session):
        return []
    if infiltration_to_come(state):
        return [button(infiltrate.label, {"do": infiltrate.do})]
    if due := next_infiltrators(state):
        who = fighter if fighter and fighter in due else due[0]
        return [button(f"{who.name} stays put", {"do": stay_put.do, "fighter": who.id}, main=False)]
    if state.battle and state.battle.phase in ("deployment", "priority"):
        return [button("Roll for Priority", {"do": "priority"})]
    if len(ready := may_activate(state)) == 1:
        fighter = ready[0]
    buttons = (
        [button("End activation", {"do": "end-activation"}, not state.activation.actions)] if state.activation else []
    )
    if not fighter or not fighter.on_board or (state.activation and state.activation.fighter == fighter.id):
        return buttons
    if state.battle and (state.battle.phase != "action" or not fighter.ready):
        return buttons
    named: list[str] = session.answers.remember("group", fighter.id, list, state)
    if named and not buttons:
        names = listed(state.fighters[id].name for id in named)
        return [button(f"Lead {names}", {"do": "group", "fighter": fighter.id, "group": list(named)})]
    return [
        *buttons,
        button(
            f"Activate {fighter.name}", {"do": "activate", "fighter": fighter.id}, bool(state.battle) and not buttons
        ),
    ]
