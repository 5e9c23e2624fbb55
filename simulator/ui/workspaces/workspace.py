"""What a workspace is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from simulator.ui.kit.theme import Colour
from simulator.ui.kit.widgets import Button
from simulator.ui.session.pages import Page
from simulator.ui.tools.move import Move
from simulator.ui.tools.tool import Tool
from simulator.ui.tools.toolbox import Toolbox

Buttons = Callable[[Toolbox], Sequence[Button]]


def no_buttons(toolbox: Toolbox) -> list[Button]:
    return []


@dataclass(frozen=True)
class Workspace:
    name: str  # which its tools give as their `workspace`
    icon: str
    tip: str
    tools: Callable[[Toolbox], Sequence[Sequence[Button]]]  # in groups
    first: Callable[[Toolbox], Tool] | None = None  # with none, the tool in hand stays there, for the room to see
    more: Buttons = no_buttons  # rarer tools, behind one button
    foot: Buttons = no_buttons  # at the bottom of the rail
    page: Page | None = None  # in place of the tool's panel
    key: str = ""
    bar: bool = False  # its tools are large, along the bottom, in place of a rail
    gangs: bool = False  # it has the gang strip

    def open(self, toolbox: Toolbox) -> None:
        """On the tool that was last used here."""
        if self.first:
            toolbox.use(toolbox.last_used.get(self.name) or self.first(toolbox))
        else:
            if toolbox.tool.edits_board:  # whose marks are for the builder alone
                toolbox.use(toolbox.last_used.get(Move.workspace) or Move)
            toolbox.look_on_from(self.name)


def tool_button(
    toolbox: Toolbox, tool: Tool | type[Tool], icon: str, label: str = "", colour: Colour | None = None
) -> Button:
    tool = toolbox.get(tool) if isinstance(tool, type) else tool
    tip = f"{tool.tip} ({tool.key})" if tool.key else tool.tip
    busy = None if tool is toolbox.tool else toolbox.session.busy
    has_the_panel = tool is toolbox.tool and not toolbox.session.pages.current
    return Button(label or tool.name, partial(toolbox.use, tool), has_the_panel, tip, busy, icon, colour)
