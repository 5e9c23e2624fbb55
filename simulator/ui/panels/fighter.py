"""The selected fighter's card, with the actions that they can and cannot take."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import pygame

from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.words import capital, counted, listed, sentence, short_inches, tallied
from simulator.odds.figures import left_out_words, rolls_asked
from simulator.odds.preview import preview_step
from simulator.rulebook import RULEBOOK
from simulator.rules.core.actions import STATUS_NAMES, activation_of
from simulator.rules.core.catalogue import not_simulated
from simulator.rules.core.measuring import status_of
from simulator.rules.offers import Offer, fighter_offers
from simulator.rules.station.decompression import rush_on_opening
from simulator.ui.art.pieces import gang_colour
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels.battle import opponent_is_playing
from simulator.ui.panels.cards import figure
from simulator.ui.panels.fighter_editor import edit_fighter, stat_line
from simulator.ui.panels.gang_cards import draw_portrait
from simulator.ui.panels.offers import OfferTaker
from simulator.ui.session.session import Session

AIM_ICONS = {"shot": "shoot", "leap": "leap", "place": "move", "charge": "fight", "fight": "fight", "aim": "eye"}


def fighter_card(column: Column, toolbox: OfferTaker, fighter: Fighter) -> None:
    session, state = toolbox.session, toolbox.session.game.state
    chosen = [id for id in session.selection.ids if id in state.fighters]
    remove = Button("Remove", partial(session.play, do="remove-fighter", fighters=chosen), tip="Delete")
    if len(chosen) > 1:
        column.title(counted(len(chosen), "fighter"))
        column.note(sentence(listed(state.fighters[id].name for id in chosen)) + " Drag one to move them all.")
        column.chips([remove])
        return
    shown = session.animation.shown  # so that a wound is not told before its die has fallen
    _profile(column, shown if fighter.id in shown.fighters else state, fighter.id)
    if not (opponent_is_playing(session) and fighter.gang in session.game.opponent):
        _actions(column, toolbox, state.fighters[fighter.id], remove)


def _profile(column: Column, state: State, id: str) -> None:
    theme, fighter = column.theme, state.fighters[id]
    health = [STATUS_NAMES[status_of(state, fighter)], *map(str.title, fighter.conditions)]
    if fighter.flesh_wounds:
        health.append(counted(fighter.flesh_wounds, "Flesh Wound"))
    if fighter.wounds_lost:
        health.append(f"{fighter.wounds} of {counted(fighter.stats.w, 'Wound')}")
    tall = f"{short_inches(fighter.height)} tall" if fighter.height else ""
    colour, gui, head = gang_colour(theme, state, fighter.gang), column.gui, column.take(92, 10)
    draw_portrait(gui, pygame.Rect(head.topleft, (head.h, head.h)), fighter, colour, state.gangs.index(fighter.gang))
    beside = Column(gui, pygame.Rect(head.left + gui.px(106), head.top, head.w - gui.px(106), head.h))
    beside.title(fighter.name, colour)
    beside.note(" · ".join(health), theme.text, 19, bold=True)
    beside.y -= gui.px(6)
    beside.note(" · ".join(filter(None, (fighter.gang, fighter.rank.title(), tall))))
    column.y = max(column.y, beside.y)
    column.table(stat_line(fighter.stats) | {"T": str(fighter.toughness), "W": str(fighter.wounds)})
    kit = [f"{w.name} (Out of Ammo)" if fighter.loaded(w) < 1 else w.name for w in fighter.weapons]
    kit += [f"{half} Out of Ammo" for half in fighter.empty if all(half != w.name for w in fighter.weapons)]
    column.note(capital(tallied(kit) or "no weapons"), theme.text, bold=True)
    column.note(capital(tallied(fighter.wargear)))
    column.note(tallied(fighter.skills), theme.text)
    column.note(left_out_words(not_simulated(fighter)), theme.accent)


def _actions(column: Column, toolbox: OfferTaker, fighter: Fighter, remove: Button) -> None:
    session, state = toolbox.session, toolbox.session.game.state
    offers = session.answers.remember("offers", fighter.id, lambda: fighter_offers(RULEBOOK, state, fighter), state)
    status = status_of(state, fighter)
    legal = [offer for offer in offers if not offer.refusal]
    # Those that the fighter could take but for something that may change stay in view, greyed.
    near = [
        offer for offer in offers if not offer.refusal or (legal and offer.in_reach and status in offer.action.when)
    ]
    _two_abreast(column, [_button(toolbox, offer) for offer in near])
    if not (legal or session.animation.running):
        reasons = Counter(offer.refusal for offer in offers if status in offer.action.when or not fighter.on_board)
        spent = state.battle and fighter.on_board and not fighter.ready and not activation_of(state, fighter)
        column.note(f"{fighter.name} has acted this round." if spent else sentence(reasons.most_common(1)[0][0] or ""))
    _rolls_ahead(column, session, [offer for offer in legal if not offer.action.aim and offer.action.do != "fight"])
    edit = Button(
        "Edit",
        partial(session.pages.show, partial(edit_fighter, session=session)),
        tip="Stats, status, and weapons, also those that Selene does not know",
    )
    column.chips([edit, Button("Turn", partial(toolbox.turn_by_pointing, fighter.id), tip="Or Q and E"), remove])
    if column.fold("Why not the others?" if near else "Why not?", "others"):
        column.note("Press one, and it says why.")
        column.chips([_button(toolbox, offer) for offer in offers if offer not in near])


def _rolls_ahead(column: Column, session: Session, offers: Sequence[Offer]) -> None:
    """For the actions that are played as soon as they are pressed. They wait for the pointer to rest."""
    state, steps = session.game.state, [offer.step for offer in offers]
    previews = session.answers.later("rolls ahead", steps, lambda: [preview_step(state, step) for step in steps])
    rushes = []
    for offer, preview in zip(offers, previews or (), strict=False):
        told = [f"{roll} {need}" for roll, need in rolls_asked(preview)[:1]]
        if (door := offer.step.get("door")) in state.shut:
            opens = preview.chance(partial(_is_open, door))
            told = [*told, f"opens {figure(opens, preview.exact)}"] if opens < 1 else []
            rushes.append(rush_on_opening(state, door).reach)
        if told:
            column.row(offer.label, " · ".join(told))
    if any(rushes):
        words = (
            f"Opening the door decompresses, as far as {short_inches(max(rushes))}. Point at it to see who is thrown."
        )
        column.note(words, column.theme.drift)


def _is_open(door: str, state: State) -> bool:
    return door not in state.shut


def _two_abreast(column: Column, buttons: Sequence[Button]) -> None:
    """One whose label is long has a row to itself."""
    gui, free = column.gui, list[pygame.Rect]()
    for button in buttons:
        if gui.room_for(button, 19) > column.width // 2:
            gui.button(column.take(48, 8), button, 17)
        else:
            free = free or column.cells(column.take(48, 8), 2)
            gui.button(free.pop(0), button, 19)


def _button(toolbox: OfferTaker, offer: Offer) -> Button:
    tip, icon = f"{offer.action.cost} action".capitalize(), AIM_ICONS.get(offer.action.aim or offer.action.do, "")
    return Button(offer.label, partial(toolbox.take, offer), False, tip, offer.refusal, icon)
