"""Show: what the room sees, and where."""

from functools import partial

from simulator.ui.kit.widgets import Button, switch
from simulator.ui.projector.page import projector_page
from simulator.ui.projector.presenter import Presenter
from simulator.ui.projector.projector import IN_A_WINDOW, Projector
from simulator.ui.workspaces.workspace import Workspace


def _places(projector: Projector) -> list[Button]:
    windowed = projector.windowed
    return [
        Button(
            "Projector",
            projector.project if windowed else projector.switch,
            projector.on and not windowed,
            "The audience's view fills a display (F5)",
            icon="projector",
        ),
        Button(
            "Window",
            partial(projector.show_on, None if windowed else IN_A_WINDOW),
            windowed,
            "The audience's view in an ordinary window, to share in a call",
            icon="show",
        ),
    ]


def picture_buttons(projector: Projector) -> list[list[Button]]:
    off, marks = None if projector.on else "Show the room first", projector.preferences.settings.marks_only
    return [
        [
            switch(
                "Tracker",
                projector,
                "tracker",
                "The room sees the round, each tile's Oxygen and the doors",
                icon="table",
            ),
            Button(
                "Marks",
                partial(projector.preferences.change, marks_only=not marks),
                marks,
                "Marks alone on black, to project over real terrain",
                icon="stray",
            ),
            switch("Models", projector.audience, "rings", "Rings show where real models stand (F8)", icon="fighter"),
        ],
        [
            Button(
                "Freeze",
                projector.freeze,
                bool(projector.frozen),
                "The room keeps this picture while you work (F6)",
                off,
                "pause",
            ),
            Button(
                "Black out", projector.black_out, projector.blacked_out, "The room sees nothing (full stop)", off, "eye"
            ),
            Button("Turn 90°", projector.turn, False, "A quarter turn of the room's picture (F7)", off, "redo"),
            Button(
                "Mute", projector.mute, projector.preferences.settings.muted, "The room hears nothing (F4)", icon="mute"
            ),
        ],
    ]


def show(presenter: Presenter) -> Workspace:
    projector = presenter.projector
    return Workspace(
        "Show",
        "show",
        "A clean view for the room, true scale, and the tours",
        lambda toolbox: [_places(projector), *picture_buttons(projector)],
        page=partial(projector_page, presenter=presenter),
    )
