"""The side panel: a page that scrolls, the buttons that act on it, and the log."""

import pygame

from simulator.ui.kit.widgets import Button, Column, Gui, Scroller
from simulator.ui.panels.battle import battle_buttons, battle_choices, battle_on_show, battle_strip, what_next
from simulator.ui.panels.dice_prompt import prompt_buttons, prompt_panel
from simulator.ui.panels.fighter import fighter_card
from simulator.ui.panels.log import log_tail
from simulator.ui.panels.weapon import WeaponPage
from simulator.ui.session.pages import Page
from simulator.ui.tools.breaches import EndPhase
from simulator.ui.tools.move import Move
from simulator.ui.tools.suggest import Suggest, may_suggest
from simulator.ui.tools.tool import Tool
from simulator.ui.tools.toolbox import Toolbox
from simulator.ui.workspaces.workspace import Workspace

LOG_HEIGHT, MARGIN = 112, 22


def main_buttons(toolbox: Toolbox, workspace: Workspace) -> list[Button]:
    session = toolbox.session
    if session.prompt:
        return prompt_buttons(session, session.prompt)
    if isinstance(session.pages.current, WeaponPage):
        return session.pages.current.buttons()
    if session.pages.current:
        return [Button("Done", session.pages.close, tip="Esc")]
    return [] if workspace.page else step_buttons(toolbox)


def step_buttons(toolbox: Toolbox) -> list[Button]:
    """The tool's own, or else what moves the battle on."""
    session, tool, battle = toolbox.session, toolbox.tool, toolbox.session.state.battle
    cancel = [Button("Cancel", lambda: toolbox.use(Move), tip="Esc")] if tool.for_one_action else []
    if own := [*tool.buttons(), *cancel]:  # Roll it keeps its place from tool to tool
        return own
    if battle and battle.phase == "end":
        return [Button("Go on with the End phase", lambda: toolbox.use(EndPhase), True, "Enter")]
    suggest = [Button("Suggest", lambda: toolbox.use(Suggest), tip=Suggest.tip)] if may_suggest(session) else []
    return [*suggest, *battle_buttons(session)] if tool.leads_battle or battle else []


def tool_panel(column: Column, toolbox: Toolbox) -> None:
    session = toolbox.session
    if session.animation.running and session.state.battle and session.state.battle.phase == "over":
        return  # the winner is not named before the last die has fallen
    if session.state.battle and toolbox.tool.fills_panel:
        if not toolbox.tool.for_one_action:  # the action is chosen, and a charge needs every line
            column.note(what_next(battle_on_show(session)))
    elif session.state.battle:
        battle_strip(column, session)
        if toolbox.tool.leads_battle:
            battle_choices(column, toolbox)
    toolbox.tool.panel(column)
    if toolbox.tool.shows_fighter and (fighter := session.selection.fighter):
        fighter_card(column, toolbox, fighter)


class Sidebar:
    def __init__(self) -> None:
        self.scroller = Scroller()
        self._showing: object = None

    def draw(self, gui: Gui, area: pygame.Rect, toolbox: Toolbox, workspace: Workspace) -> None:
        session, buttons = toolbox.session, main_buttons(toolbox, workspace)
        page = session.pages.current or workspace.page
        showing = page, toolbox.tool, bool(session.prompt)
        if showing != self._showing:
            self._showing, self.scroller.offset = showing, 0
        gui.surface.fill(gui.theme.panel, area)
        gui.surface.fill(gui.theme.line, (area.topleft, (1, area.h)))
        inner = area.inflate(-gui.px(2 * MARGIN), -gui.px(28))
        height = Tool.button_height if page or session.prompt else toolbox.tool.button_height
        inner.h -= gui.px(height + 12) if buttons else 0
        used = self.scroller.draw(gui, inner, lambda column: self._fill(column, toolbox, page))
        if buttons:
            Column(gui, inner.move(0, inner.h + gui.px(12))).buttons(*buttons, height=height)
        spare = pygame.Rect(inner.left, inner.top + used, inner.w, inner.h - used)
        is_logged = (
            session.game.cursor and session.game is session.main and not (page or workspace.bar or session.prompt)
        )
        if is_logged and spare.h >= gui.px(LOG_HEIGHT):
            log_tail(gui, spare, session)

    def _fill(self, column: Column, toolbox: Toolbox, page: Page | None) -> None:
        session = toolbox.session
        if session.prompt:
            prompt_panel(column, session, session.prompt)
        elif page:
            page(column)
        else:
            tool_panel(column, toolbox)
