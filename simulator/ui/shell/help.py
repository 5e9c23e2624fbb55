"""Help: the legend, the gestures and the keys."""

import sys
from collections.abc import Sequence

from simulator.ui.kit.widgets import Column
from simulator.ui.shell import legend
from simulator.ui.tools.toolbox import KINDS

COMMAND_KEY = "Cmd" if sys.platform == "darwin" else "Ctrl"  # either works anywhere
GESTURES = (
    ("Tap", "Choose. With a finger, a move, push or door shows first, and a second tap does it."),
    ("Drag", "Move a fighter, or scroll a panel"),
    ("Two fingers", "Pan. Or drag with the right button."),
    ("Pinch", "Zoom. Or Ctrl with the wheel."),
    ("Hold a button", "What it does, or why it cannot be pressed"),
)
KEYS = (
    ("Shift-click", "Select several"),
    ("Space, in a drag", "Add a waypoint"),
    ("Q, E, Shift-wheel", "Turn"),
    ("U, J, Alt-wheel", "Higher, lower"),
    ("Arrows", "Nudge"),
    ("Delete", "Remove the fighter"),
    ("Enter", "Roll it, or go on"),
    ("Esc", "Let go, or cancel"),
    ("/; Space", "Hurry a step; skip it"),
    ("Shift-arrows", "Pan"),
    ("+ and -", "Zoom"),
    ("F", "Fit the board"),
    ("G; [ and ]", "Plan or tilted; turn it"),
    ("W, X", "A level up, down"),
    ("O; I", "Air; what the shooter sees"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Page Up, Page Down", "Step along the timeline"),
    ("Ctrl+S, Ctrl+O", "Save, open"),
    ("Alt-click", "Ping"),
    ("F4, F5, F11", "Mute, projector, full screen"),
)
TOUR = (
    ("Space, Right; Left", "Next; back"),
    ("P, L", "Play or pause; loop"),
    ("M, 1 to 9", "The chapters"),
    ("T; F9", "Take over; back to the tour"),
    ("B", "Black out"),
)


def _entries(column: Column, entries: Sequence[tuple[str, str]], share: float) -> None:
    for term, meaning in entries:
        column.entry(term.replace("Ctrl", COMMAND_KEY), meaning.replace("Ctrl", COMMAND_KEY), share)


def help_page(column: Column, touring: bool = False) -> None:
    column.title("Point first, then roll")
    column.note("Whatever you point at shows its answer before any roll. Everything can be undone.", size=19)
    colours, rest = column.split(0.31)
    shapes, gestures = rest.split(0.52)
    legend.colours(colours)
    legend.shapes(shapes)
    gestures.heading("Fingers and trackpads")
    _entries(gestures, GESTURES, 0.3)
    if touring:
        gestures.heading("In the tour")
        _entries(gestures, TOUR, 0.45)
    column.y = max(colours.y, shapes.y, gestures.y) + column.gui.px(10)
    if column.fold("Keys, if you want them"):
        tools, keys = column.split(0.62)
        _entries(
            tools, [("C, T", "The Table and Build workspaces"), *((f"{k.key}  {k.name}", k.tip) for k in KINDS)], 0.16
        )
        _entries(keys, KEYS, 0.45)
        column.y = max(tools.y, keys.y)
