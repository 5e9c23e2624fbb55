"""Build: make a board, and put gangs on it."""

from simulator.ui.kit.widgets import Button
from simulator.ui.tools.adding import AddFighter
from simulator.ui.tools.toolbox import Toolbox
from simulator.ui.workspaces.workspace import Workspace, tool_button


def _tools(toolbox: Toolbox) -> list[list[Button]]:
    gangs = toolbox.file_menu.exchange.library_button()._replace(label="Gangs", icon="gangs")
    return [
        [tool_button(toolbox, mode, mode.icon, mode.label) for mode in toolbox.modes.values()],
        [tool_button(toolbox, AddFighter, "fighter", "Fighter"), gangs],
    ]


def _foot(toolbox: Toolbox) -> list[Button]:
    tip = "A new station, for the table and the tiles that you own"
    exchange = toolbox.file_menu.exchange
    return [
        Button("Generate", exchange.generate, tip=tip, icon="dice"),
        Button("Print", exchange.exporter.show, tip="The plan, and a handout for the players", icon="export"),
    ]


BUILD = Workspace(
    "Build",
    "build",
    "Make a board, and put gangs on it",
    _tools,
    first=lambda toolbox: toolbox.first_mode,
    foot=_foot,
    key="T",
)
