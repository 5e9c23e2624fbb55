"""Table: help with a game that is played with real miniatures."""

from simulator.ui.tools.quick_check import QuickCheck
from simulator.ui.workspaces.workspace import Workspace, tool_button

TABLE = Workspace(
    "Table",
    "table",
    "For a game with real miniatures",
    tools=lambda toolbox: [[tool_button(toolbox, QuickCheck, "missed")]],
    first=lambda toolbox: toolbox.get(QuickCheck),
    key="C",
    bar=True,
)
