"""The strip below the board that shows every gang. It is drawn once for each state."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import pygame

from simulator.files.secrets import without_secrets
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.ui.art.pieces import gang_colour
from simulator.ui.kit.theme import Colour, Theme
from simulator.ui.kit.widgets import Button, Control, Gui
from simulator.ui.panels.gang_cards import draw_fighter_card, draw_gang_card, fighter_words
from simulator.ui.session.session import Session

# In units. Another row is begun before cards would be narrower than ROOMY.
GAP, GANG_WIDTH = 5, 100
ROW_HEIGHTS = (88, 66, 58, 58)  # by how many rows there are
WIDEST, ROOMY, NARROWEST = 74, 46, 40
MOST_ROWS, MOST_GANGS = 4, 12
Crew = tuple[str, list[Fighter]]


def _card_width(row: Sequence[Crew], width: float) -> float:
    return (width - GAP - len(row) * (GANG_WIDTH + 2 * GAP)) / sum(len(fighters) for _, fighters in row)


def _rows(state: State, width: float) -> list[list[Crew]]:
    """As few as leave the cards their room. A gang is never split."""
    crews = [(gang, [f for f in state.fighters.values() if f.gang == gang]) for gang in state.gangs[:MOST_GANGS]]
    for count in range(1, MOST_ROWS + 1):
        across = math.ceil(len(crews) / count) or 1
        rows = [crews[first : first + across] for first in range(0, len(crews), across)]
        if all(_card_width(row, width) >= ROOMY for row in rows):
            break
    return rows


class GangStrip:
    def __init__(self, session: Session, in_public: bool = False) -> None:
        self.session, self.in_public = session, in_public
        self.area = pygame.Rect()
        self.picture = pygame.Surface((0, 0))
        self._drawn: tuple[State, object] | None = None
        self._controls: list[Control] = []
        self._cards: dict[str, pygame.Rect] = {}

    def lay_out(self, room: pygame.Rect, unit: float, theme: Theme) -> pygame.Rect:
        """It takes the foot of the room, and returns the rest. It gives nothing away while a step plays out."""
        session = self.session
        state = session.animation.shown
        secrets = (*state.secrets, *session.with_secrets.secrets) if self.in_public else ()
        look = tuple(room), unit, theme, secrets
        if not self._drawn or self._drawn[0] is not state or self._drawn[1] != look:
            self._drawn = state, look
            self._paint(
                state, without_secrets(replace(state, secrets=secrets)) if secrets else state, room, unit, theme
            )
        return pygame.Rect(room.topleft, (room.w, max(room.h - self.area.h, 1)))

    def hide(self) -> None:
        self.area, self._drawn = pygame.Rect(), None

    def _paint(self, whole: State, state: State, room: pygame.Rect, unit: float, theme: Theme) -> None:
        """Gangs keep the colours that they have in the `whole` state."""
        gui, width = Gui(), room.w / unit
        rows = _rows(state, width)
        tall = ROW_HEIGHTS[len(rows) - 1]
        height = round((len(rows) * (tall + GAP) + GAP) * unit) if rows else 0
        self.area = pygame.Rect(room.left, room.bottom - height, room.w, height)
        self.picture = gui.surface = pygame.Surface(self.area.size)
        gui.unit, gui.theme = unit, theme
        gui.surface.fill(theme.panel)
        self._controls, self._cards = [], {}
        pitch = min([WIDEST, *(max(_card_width(row, width), NARROWEST) for row in rows)])
        for place, row in enumerate(rows):
            x, top = float(GAP), gui.px(GAP + place * (tall + GAP))
            fits = _card_width(row, width) >= NARROWEST
            most = len(state.fighters) if fits else max(int((width / len(row) - GANG_WIDTH - 3 * GAP) // pitch) - 1, 0)
            for gang, fighters in row:
                colour, rect = (
                    gang_colour(theme, whole, gang),
                    pygame.Rect(gui.px(x), top, gui.px(GANG_WIDTH), gui.px(tall)),
                )
                self._add(rect, f"Select {gang}", [], draw_gang_card(gui, rect, state, gang, colour))
                x += GANG_WIDTH + GAP
                for fighter in fighters[:most]:
                    rect = pygame.Rect(gui.px(x), top, gui.px(pitch - 4), gui.px(tall))
                    draw_fighter_card(gui, rect, state, fighter, colour, whole.gangs.index(gang))
                    self._add(rect, f"Select {fighter.name}", [fighter.id], fighter_words(state, fighter))
                    self._cards[fighter.id] = self._controls[-1].rect
                    x += pitch
                if len(fighters) > most:
                    gui.write(f"+{len(fighters) - most}", 15, theme.dim, midleft=(gui.px(x), rect.centery))
                    x += pitch
                x += GAP

    def _add(self, rect: pygame.Rect, label: str, ids: list[str], tip: str) -> None:
        self._controls.append(Control(rect.move(self.area.topleft), Button(label, partial(self._select, ids), tip=tip)))

    def _select(self, ids: list[str]) -> None:
        if ids and not self.session.prompt:
            self.session.selection.select(ids)

    def draw(self, surface: pygame.Surface, gui: Gui, involved: Mapping[str, Colour] | None = None) -> None:
        """Those `involved` are framed in their colours. It takes clicks only on the gui's own surface."""
        if not self.area.h:
            return
        surface.blit(self.picture, self.area)
        for id, colour in {**(involved or {}), **dict.fromkeys(self.session.selection.ids, gui.theme.text)}.items():
            if card := self._cards.get(id):
                pygame.draw.rect(surface, colour, card.inflate(2, 2), 2, gui.px(6))
        if surface is gui.surface:
            gui.controls += self._controls
