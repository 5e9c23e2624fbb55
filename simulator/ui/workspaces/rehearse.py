"""Rehearse: try shots, moves and whole battles, with the odds before each roll."""

from collections.abc import Callable
from functools import partial

from simulator.ui.kit.widgets import Button
from simulator.ui.tools.breaches import Breaches, EndPhase
from simulator.ui.tools.doors import Doors
from simulator.ui.tools.leap import Leap
from simulator.ui.tools.measure import Ruler, SightTool
from simulator.ui.tools.move import Move
from simulator.ui.tools.push import Push
from simulator.ui.tools.risk import RiskTool
from simulator.ui.tools.shoot import Blast, Shoot
from simulator.ui.tools.toolbox import Toolbox
from simulator.ui.workspaces.workspace import Workspace, tool_button


def _tools(toolbox: Toolbox) -> list[list[Button]]:
    button = partial(tool_button, toolbox)
    return [
        [button(Move, "move"), button(Shoot, "shoot"), button(Push, "push")],
        [button(Doors, "door"), button(Breaches, "hull")],
        [button(Ruler, "ruler"), button(SightTool, "sight")],
    ]


def _more(toolbox: Toolbox) -> list[Button]:
    session, button = toolbox.session, partial(tool_button, toolbox)
    airless = None if session.state.layout.is_station else "Only a station can lose its air"
    tip = "Show the pockets of air, with a forecast of Oxygen. (O)"
    air = Button("Air", session.toggle_air, session.shows_air, tip, airless, "air")
    return [button(Blast, "blast"), button(Leap, "leap"), button(RiskTool, "risk"), air]


def rehearse(battle: Callable[[], Button]) -> Workspace:
    """`battle` makes the button for the Battle page."""
    return Workspace(
        "Rehearse",
        "rehearse",
        "Try shots, moves and whole battles",
        _tools,
        first=lambda toolbox: toolbox.get(Move),
        more=_more,
        foot=lambda toolbox: [battle(), tool_button(toolbox, EndPhase, "end", "End")],
        gangs=True,
    )
