"""The small cards of the gang strip: one for a gang, and one for each of its fighters."""

from typing import NamedTuple

import pygame

from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.words import capital, counted, gang_title, percent
from simulator.odds.bottling import bottle_risk
from simulator.rules.core.actions import STATUS_NAMES
from simulator.rules.core.measuring import status_of
from simulator.rules.morale.bottling import absence_of
from simulator.ui.art.badges import badge, badges_of
from simulator.ui.art.models.portraits import portrait
from simulator.ui.kit import text
from simulator.ui.kit.theme import Colour, mix
from simulator.ui.kit.widgets import Gui

NAME_SIZE, LONG_NAME_SIZE, NAME_HEIGHT = 15, 13, 22
MARK_SIZE, MARK_HEIGHT = 14, 16
ABSENCE_ICONS = {"Reserve": "history", "Left out": "minus", "Got away": "tick", "Fled": "flag"}


def is_ready(state: State, fighter: Fighter) -> bool:
    """Whoever is acting still counts."""
    return fighter.on_board and (fighter.ready or bool(state.activation and state.activation.fighter == fighter.id))


def fighter_words(state: State, fighter: Fighter) -> str:
    """All that the card shows, in full."""
    if not fighter.on_board:
        absence = absence_of(state, fighter)
        return f"{fighter.name}: {STATUS_NAMES[fighter.status] if absence in ('Reserve', 'Out') else absence.lower()}"
    parts = [
        "Ready" if is_ready(state, fighter) else "Not Ready",
        STATUS_NAMES[status_of(state, fighter)],
        f"{fighter.wounds} of {counted(fighter.stats.w, 'Wound')}",
    ]
    if fighter.flesh_wounds:
        parts.append(counted(fighter.flesh_wounds, "Flesh Wound"))
    parts += [*map(str.title, fighter.conditions), *(f"{gun} Out of Ammo" for gun in dict.fromkeys(fighter.empty))]
    return f"{fighter.name}: {' · '.join(parts)}"


def draw_portrait(gui: Gui, rect: pygame.Rect, fighter: Fighter, colour: Colour, gang: int) -> None:
    gui.surface.fill(mix(gui.theme.panel, colour, 0.22), rect)
    gui.surface.blit(portrait(fighter, colour, gang, rect.size), rect)


def draw_fighter_card(gui: Gui, rect: pygame.Rect, state: State, fighter: Fighter, colour: Colour, gang: int) -> None:
    """One who is Ready is bright, over a bar of their gang's colour. One who is gone is all but black."""
    theme, ready = gui.theme, is_ready(state, fighter)
    pygame.draw.rect(gui.surface, theme.raised if fighter.on_board else theme.space, rect, border_radius=gui.px(5))
    picture = pygame.Rect(rect.left + 2, rect.top + 2, rect.w - 4, rect.h - gui.px(NAME_HEIGHT) - 2)
    draw_portrait(gui, picture, fighter, colour, gang)
    if ready:
        gui.surface.fill(colour, (picture.left, picture.bottom - gui.px(3), picture.w, gui.px(3)))
    else:
        veil = pygame.Surface(picture.size)
        veil.fill(theme.panel)
        veil.set_alpha(130 if fighter.on_board else 205)
        gui.surface.blit(veil, picture)
    ink = theme.text if ready else theme.dim if fighter.on_board else mix(theme.dim, theme.panel, 0.3)
    name = _short_name(gui, fighter.name, rect.w - 2)
    size = NAME_SIZE if text.width_of(name, gui.px(NAME_SIZE)) <= rect.w - 2 else LONG_NAME_SIZE
    gui.write(name, size, ink, True, rect.w - 2, center=(rect.centerx, (picture.bottom + rect.bottom) // 2))
    if not fighter.on_board:
        gui.icon(ABSENCE_ICONS.get(absence_of(state, fighter), "close"), 22, theme.dim, center=picture.center)
        return
    engaged = ["fight"] if status_of(state, fighter) == "engaged" else []
    _draw_badges(gui, picture, [name for name in (*engaged, *badges_of(fighter)) if name != "wound"])
    if fighter.stats.w > 1 or fighter.flesh_wounds:
        line = pygame.Rect(picture.left + 1, picture.bottom - gui.px(MARK_HEIGHT + 3), picture.w, gui.px(MARK_HEIGHT))
        _draw_health(gui, line, fighter)


def _short_name(gui: Gui, name: str, width: int) -> str:
    """Numbered fighters go by their number, and others by their first name."""
    words = name.split() or [""]
    if text.font(gui.px(NAME_SIZE), True).width(name) <= width or len(words) == 1:
        return name
    return f"{words[0][0]} {words[-1]}" if words[-1].isdigit() else words[0]


def _draw_health(gui: Gui, line: pygame.Rect, fighter: Fighter) -> None:
    """A dot for each Wound, hollow once lost, and a drop for each Flesh Wound. Where there are many, a figure."""
    theme, radius, x = gui.theme, gui.px(4), line.left + 2
    pitch, flesh = 2 * radius + 2, fighter.flesh_wounds
    is_crowded = (fighter.stats.w + flesh) * pitch > line.w - 4
    dots, drops = (1, min(flesh, 1)) if is_crowded else (fighter.stats.w, flesh)
    plate = line.topleft, (line.w - 2 if is_crowded else (dots + drops) * pitch + 2, line.h)
    pygame.draw.rect(gui.surface, theme.space, plate, border_radius=radius)
    for wound in range(dots):
        pygame.draw.aacircle(gui.surface, theme.text, (x + radius, line.centery), radius, int(wound >= fighter.wounds))
        x += pitch
    if is_crowded:
        x = gui.write(str(fighter.wounds), MARK_SIZE, theme.text, True, midleft=(x - 1, line.centery)).right
    for _ in range(drops):
        middle, y = x + radius, line.centery + gui.px(2)
        pygame.draw.aacircle(gui.surface, theme.danger, (middle, y), radius)
        tip = [(x + 1, y - 1), (middle + radius - 1, y - 1), (middle, y - gui.px(9))]
        pygame.draw.polygon(gui.surface, theme.danger, tip)
        x += pitch
    if is_crowded and flesh:
        gui.write(str(flesh), MARK_SIZE, theme.danger, True, midleft=(x - 1, line.centery))


def _draw_badges(gui: Gui, picture: pygame.Rect, names: list[str]) -> None:
    """Along the top, from the right. Three dots stand for those that there is no room for."""
    size = gui.px(22)
    most = max(picture.w // size, 1)
    shown = names if len(names) <= most or most == 1 else [*names[: most - 1], "more"]
    for place, name in enumerate(shown[:most], 1):
        gui.surface.blit(badge(name, size, gui.theme), (picture.right + 1 - size * place, picture.top - 1))


class Morale(NamedTuple):
    brief: str
    in_full: str
    is_grave: bool
    goes_on: str = ""  # the rest of the brief words


def morale_of(state: State, gang: str) -> Morale:
    if all(fighter.status == "out" for fighter in state.fighters.values() if fighter.gang == gang):
        return Morale("None left", "Nobody is left.", True)
    if state.battle and state.battle.phase == "over":
        return Morale("Victory" if state.battle.winner == gang else "", "", False)
    if gang in state.bottled:
        return Morale("Bottled out", "It has bottled out: its fighters test to stay.", True)
    chance, margin = bottle_risk(state, gang)
    if chance:
        return Morale(
            f"Bottle {float(chance):.0%}", f"A Bottle check would fail now {percent(chance)} of the time.", True
        )
    if margin is None:
        return Morale("", "", False)
    words = f"It can fail a Bottle check only with {margin} more Seriously Injured or Out of Action."
    return Morale(f"{margin} {'loss' if margin == 1 else 'losses'}", words, False, "from bottling")


def draw_gang_card(gui: Gui, rect: pygame.Rect, state: State, gang: str, colour: Colour) -> str:
    """It is filled while it is the gang's turn. Returns all that it shows, in full."""
    theme, morale, name = gui.theme, morale_of(state, gang), capital(gang_title(gang))
    ready = sum(is_ready(state, fighter) for fighter in state.on_board if fighter.gang == gang)
    to_act = bool(state.battle and state.battle.phase == "action" and state.battle.turn == gang)
    gui.card(rect, colour if to_act else theme.raised)
    band = pygame.Rect(rect.topleft, (rect.w, min(gui.px(26), rect.h // 3 + 2)))
    gui.card(band, colour)
    gui.write(name, 15, theme.ink, True, rect.w - gui.px(6), center=band.center)
    rows = [(f"{ready} Ready", theme.text), (morale.brief, theme.danger if morale.is_grave else theme.dim)]
    if morale.goes_on:  # which takes the place of the count, if there is no room for both
        rows = [*rows, (morale.goes_on, theme.dim)][0 if rect.h > gui.px(80) else 1 :]
    pitch = (rect.bottom - band.bottom - gui.px(9)) / len(rows)  # clear of the cut corner
    for row, (words, ink) in enumerate(rows):
        at = rect.centerx, band.bottom + gui.px(2) + pitch * (row + 0.5)
        is_bold = ink != theme.dim
        gui.write(words, 14 if is_bold else 13, theme.ink if to_act else ink, is_bold, rect.w, center=at)
    return f"{name}: {ready} Ready. {morale.in_full}".strip()
