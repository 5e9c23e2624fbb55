"""The gang strip as the room sees it: in a battle only, and without secrets."""

import pygame

from simulator.ui.kit.widgets import Gui
from simulator.ui.panels.gang_strip import GangStrip
from simulator.ui.projector.audience import audience_unit
from simulator.ui.projector.projector import Projector

SCALE = 0.85  # of the audience's other text


class AudienceGangs:
    def __init__(self, projector: Projector) -> None:
        self.projector, self.strip = projector, GangStrip(projector.session, in_public=True)

    def lay_out(self, size: tuple[int, int]) -> None:
        """It would cover real models at true scale, and a tour has its own story to tell."""
        projector, preferences = self.projector, self.projector.preferences
        in_battle = projector.frozen or projector.session.game.state.battle
        if not in_battle or projector.locked or projector.touring or preferences.settings.marks_only:
            self.strip.hide()
        elif not projector.frozen:
            room = pygame.Rect(0, 0, size[0] - projector.audience.covered, size[1])
            self.strip.lay_out(room, SCALE * audience_unit(size, preferences.settings.text_size), preferences.theme)
        projector.audience.footer = self.strip.area.h

    def draw(self, surface: pygame.Surface, gui: Gui) -> None:
        if not (self.projector.blacked_out or self.projector.draft):
            self.strip.draw(surface, gui)
