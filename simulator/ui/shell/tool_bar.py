"""A workspace's tools: a rail at the left, or large buttons along the bottom."""

from collections.abc import Sequence
from functools import partial

import pygame

from simulator.ui.kit.menus import Menu, Menus
from simulator.ui.kit.widgets import Button, Column, Gui
from simulator.ui.tools.toolbox import Toolbox
from simulator.ui.workspaces.workspace import Workspace

PITCH, GAP = 76, 10


def tool_bar(gui: Gui, area: pygame.Rect, workspace: Workspace, toolbox: Toolbox, menus: Menus) -> None:
    gui.surface.fill(gui.theme.panel, area)
    groups = [*workspace.tools(toolbox)]
    if workspace.bar:
        buttons = [button for group in groups for button in group]
        row = pygame.Rect(area.left + gui.px(14), area.top, area.w - gui.px(28), area.h - gui.px(14))
        for cell, button in zip(Column(gui, row).cells(row, len(buttons)), buttons, strict=True):
            size = next((size for size in (27, 24, 21, 18) if gui.width_of(button.label, size) <= cell.w), 16)
            gui.tile(cell, button, size)
        return
    gui.surface.fill(gui.theme.line, (area.right - 1, area.top, 1, area.h))
    more, foot, gap = workspace.more(toolbox), workspace.foot(toolbox), gui.px(GAP)
    count = sum(map(len, groups)) + bool(more) + len(foot)
    pitch = min((area.h - gap * (len(groups) + 3)) // count, gui.px(PITCH))
    slot = pygame.Rect(gui.px(5), area.top + gap, area.w - gui.px(11), pitch)
    for group in groups:
        _group(gui, slot, group)
        slot.y += len(group) * pitch + gap
    if more:
        menu = Menu(partial(workspace.more, toolbox), (area.right + gui.px(4), slot.top - 2 * pitch), explained=True)
        button = Button("More tools", partial(menus.show, menu), tip=", ".join(one.label for one in more), icon="more")
        chosen = next((one for one in more if one.on), None)
        _group(gui, slot, [chosen or button._replace(label="More")])
        gui.controls[-1] = gui.controls[-1]._replace(widget=button)  # whichever of them it shows
    slot.y = area.bottom - gap - len(foot) * pitch
    _group(gui, slot, foot)


def _group(gui: Gui, first: pygame.Rect, buttons: Sequence[Button]) -> None:
    if buttons:
        gui.plate(pygame.Rect(first.topleft, (first.w, first.h * len(buttons))), gui.theme.raised)
    for place, button in enumerate(buttons):
        gui.tile(first.move(0, place * first.h), button, 15, flat=True)
