"""Table: help with a game that is played with real miniatures."""

from functools import partial

from simulator.ui.kit.widgets import Button
from simulator.ui.tools.table.checks import DriftedCheck, KnockedBackCheck, MissedCheck, ScatteredCheck
from simulator.ui.tools.table.door_check import DoorCheck
from simulator.ui.tools.table.tool import TableTool
from simulator.ui.tools.toolbox import Toolbox
from simulator.ui.workspaces.workspace import Workspace

CHECKS = (MissedCheck, ScatteredCheck, DriftedCheck, KnockedBackCheck, DoorCheck)


def _tools(toolbox: Toolbox) -> list[list[Button]]:
    tool, theme = toolbox.get(TableTool), toolbox.file_menu.preferences.theme
    return [
        [
            Button(k.label, partial(tool.start, k), isinstance(tool.job, k), icon=k.icon, colour=k.colour(theme))
            for k in CHECKS
        ]
    ]


TABLE = Workspace(
    "Table",
    "table",
    "For a game with real miniatures",
    _tools,
    first=lambda toolbox: toolbox.get(TableTool),
    key="C",
    bar=True,
)
