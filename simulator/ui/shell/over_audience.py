"""The controls that float over the audience's view when it has the only display. None shows until it is asked for."""

import math
from collections.abc import Iterator
from functools import partial

import pygame

from simulator.files.secrets import public_words
from simulator.ui.kit import text
from simulator.ui.kit.dialogs import Dialog, draw_sheet
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels.battle import what_next
from simulator.ui.panels.dice_prompt import prompt_buttons, prompt_panel
from simulator.ui.projector.page import projector_page, tour_buttons
from simulator.ui.projector.workspace import picture_buttons
from simulator.ui.shell.operator import OperatorView
from simulator.ui.shell.sidebar import step_buttons, tool_panel
from simulator.ui.tools.table.tool import TableTool

REMINDER_SECONDS = 2.5
STRIP_HEIGHT, DETAILS_WIDTH = 46, 560


class OverAudience:
    def __init__(self, operator: OperatorView) -> None:
        self.operator, self.gui, self.session = operator, operator.gui, operator.session
        self.presenter, self.projector = operator.presenter, operator.projector
        self.last_moved = -math.inf

    def redraw_times(self) -> Iterator[float]:
        return (self.last_moved + times * REMINDER_SECONDS for times in (1, 4))

    @property
    def covers(self) -> int:
        """How many pixels at the right the picture should keep out of."""
        is_beside = self._shows_details and self._sheet_side > 0
        return min(self.gui.px(DETAILS_WIDTH + 30), self.gui.surface.get_width() // 2) if is_beside else 0

    @property
    def _shows_details(self) -> bool:
        return self.projector.sheet == "panel" and not (self.presenter.showing or self.session.with_secrets.secrets)

    @property
    def _sheet_side(self) -> int:
        """A picture at true scale cannot move aside, so the details keep away from the fighter instead."""
        fighter, camera = self.session.selection.fighter, self.projector.audience.camera
        if self.projector.draft:
            return 0
        is_fixed, middle = self.projector.locked and self._shows_details, self.gui.surface.get_width() / 2
        return -1 if is_fixed and fighter and camera.to_screen(fighter.at)[0] > middle else 1

    def draw(self) -> pygame.Rect:
        """Returns where its sheet is."""
        gui, still = self.gui, self.session.clock() - self.last_moved
        if sheet := self._sheet():
            return draw_sheet(gui, sheet, self.operator.sidebar.scroller, self._sheet_side)
        near_the_top = 0 <= gui.pointer[1] < gui.px(STRIP_HEIGHT) and still < 4 * REMINDER_SECONDS
        if still < REMINDER_SECONDS or near_the_top:
            self._draw_strip()
        return pygame.Rect()

    def _sheet(self) -> Dialog | None:
        session, toolbox = self.session, self.presenter.board_input.toolbox
        hide = Button("Hide controls", self.projector.toggle_sheet, tip="Tab")
        if prompt := session.prompt:
            page = partial(prompt_panel, session=session, prompt=prompt, in_public=True)
            return Dialog(page, prompt_buttons(session, prompt), 520)
        if self._shows_details:
            return Dialog(
                partial(tool_panel, toolbox=toolbox), [*step_buttons(toolbox), hide], DETAILS_WIDTH, tall=True
            )
        return Dialog(self._controls, [hide], 480) if self.projector.sheet else None

    def _controls(self, column: Column) -> None:
        projector_page(column, self.presenter)
        if not self.projector.draft:
            column.heading("The picture")
            column.chips([button for group in picture_buttons(self.projector) for button in group])

    def _tools(self) -> list[Button]:
        toolbox = self.presenter.board_input.toolbox
        workspace = self.operator.workspaces[toolbox.tool.workspace]
        if isinstance(tool := toolbox.tool, TableTool):
            checks = [button for group in workspace.tools(toolbox) for button in group]
            return [*pending, tool.job.close] if (pending := tool.job.next_buttons()) else checks
        tools = (tool for tool in toolbox.tools.values() if tool.on_audience_strip)
        return [Button(tool.name, partial(toolbox.use, tool), tool is toolbox.tool) for tool in tools]

    def _chips(self) -> list[Button]:
        presenter, projector, state = self.presenter, self.projector, self.session.with_secrets
        if projector.blacked_out:  # only for a pointer that comes to look for it
            is_sought = self.gui.pointer[1] < self.gui.px(STRIP_HEIGHT)
            return [Button("Show the picture", projector.black_out)] if is_sought else []
        controls = Button("Controls (Tab)", projector.toggle_sheet)
        if projector.draft:
            return [controls, Button("Stop calibrating (Esc)", projector.set_aside)]
        leave = Button("Leave" if presenter.trying else "Leave (Esc)", presenter.leave_audience)
        if tour := presenter.showing:
            return [*tour_buttons(presenter, tour), Button("Take over (T)", presenter.take_over), controls, leave]
        chips, said = self._tools(), partial(public_words, state)
        if self.session.animation.running:
            chips[:0] = self.operator.commands.while_playing()
        if not state.secrets:  # which the details could show, and even a refusal would hint at
            chips.append(Button("Details", partial(projector.toggle_sheet, "panel"), False, "Weapons and odds"))
        chips += [
            button._replace(label=said(button.label), refusal=button.refusal and said(button.refusal))
            for button in step_buttons(presenter.board_input.toolbox)
            if button.on
        ]
        chips.append(Button("Undo", self.session.undo))
        if presenter.trying:
            chips.append(Button("Back to the tour", presenter.back_to_the_tour, True, "Esc, or F9"))
        return [*chips, controls, leave]

    def _draw_strip(self) -> None:
        """The least that is needed to play with the pointer, along the top edge."""
        gui, chips, state, projector = self.gui, self._chips(), self.session.with_secrets, self.projector
        right = gui.surface.get_width() - gui.px(8)
        width = min(sum(gui.room_for(chip, 17) + gui.px(6) for chip in chips), right - gui.px(8))
        (column := Column(gui, pygame.Rect(right - width, gui.px(6), width, 0))).chips(chips)
        if state.battle and not (projector.draft or projector.blacked_out or self.presenter.showing):
            words = text.line(public_words(state, what_next(state)), gui.px(19), gui.theme.text, True, width)
            box = words.get_rect(topright=(right - gui.px(12), column.y + gui.px(6)))
            gui.card(box.inflate(gui.px(24), gui.px(12)), gui.theme.panel, gui.theme.line)
            gui.surface.blit(words, box)
