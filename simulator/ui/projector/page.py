"""The operator's controls for the projector, its calibration and the tour."""

from dataclasses import replace
from functools import partial

from simulator.files.settings import Calibration
from simulator.model.fields import Span
from simulator.ui.kit.widgets import Button, Column, TextField, choices, switch, tick_box
from simulator.ui.projector.calibration import CORNER_NAMES, first_guess, measured
from simulator.ui.projector.presenter import Presenter
from simulator.ui.projector.projector import IN_A_WINDOW, Projector
from simulator.ui.projector.tour import Tour

ARROWS = {"←": (-1, 0), "↑": (0, -1), "↓": (0, 1), "→": (1, 0)}


def projector_page(column: Column, presenter: Presenter) -> None:
    projector = presenter.projector
    if projector.draft:
        _calibrating(column, projector, projector.draft)
        return
    if presenter.tour:
        _tour(column, presenter, presenter.tour)
        column.heading("Projector")
    else:
        column.title("Show")
    if not projector.on:
        column.note(
            "The room sees the board, whatever you point at, and the verdict in large type. It sees no secrets."
        )
        if len(projector.displays()) == 1:
            column.note("There is one display, so that view will take it over. To share it in a call, press Window.")
        column.buttons(Button("Show the room", projector.switch, True, "F5", icon="projector"), height=60)
    displays = [
        Button(f"{index + 1}: {w}×{h}", partial(projector.show_on, index), index == projector.display)
        for index, (w, h) in enumerate(projector.displays())
    ]
    off = Button("Off", partial(projector.show_on, None), not projector.on, "F5")
    window = Button("A window", partial(projector.show_on, IN_A_WINDOW), projector.windowed)
    column.chips([off, *displays, window], "Display")
    if projector.look_for_displays:
        column.chips([Button("Look for displays", projector.look_for_displays, tip="After plugging one in or out")])
    if projector.on:
        _picture(column, projector)
    _scale(column, projector)
    if not presenter.tour:
        _own_tour(column, presenter)


def _picture(column: Column, projector: Projector) -> None:
    locked = "It is locked at true scale" if projector.locked else None
    views = choices(projector, "following", {"Follows me": True, "Holds still": False})
    column.chips([view._replace(refusal=locked) for view in views], "View")
    session, tip = projector.session, "What the shooter sees, while you aim (I)"
    column.chips([tick_box("Fighter's eye", session.toggle_shooter_view, session.shows_shooter_view, tip)], "Inset")


def _forgetting(projector: Projector) -> list[Button]:
    """The calibration of the display in use; or while there is none, that of any."""
    names = [name for name in projector.preferences.settings.calibrations if name == projector.name or not projector.on]
    return [
        Button(
            f"Forget {name}" if names[1:] else "Forget",
            partial(projector.forget, name),
            tip=f"The calibration of {name}",
        )
        for name in names
    ]


def _scale(column: Column, projector: Projector) -> None:
    column.heading("True scale")
    column.note("For a projector that points down at real miniatures.")
    locked, missing = (
        projector.true_scale,
        None if projector.calibration else "Calibrate this display first" if projector.on else "Show the room first",
    )
    column.chips(
        [
            Button("Calibrate…", projector.calibrate, tip="Measure the picture, and correct a tilted projector"),
            Button("Lock at true scale", partial(projector.set_true_scale, not locked), locked, refusal=missing),
            *_forgetting(projector),
        ]
    )
    if locked and not projector.locked:
        column.note("The tour follows the action. Models holds it at true scale.")
    elif locked:
        column.chips(
            [Button(arrow, partial(projector.nudge, *way), tip='12"') for arrow, way in ARROWS.items()], "Pan by a tile"
        )


def _calibrating(column: Column, projector: Projector, draft: Calibration) -> None:
    def typed(side: str, words: str) -> None:
        session = projector.session
        if (inches := session.notices.read(Span, words)) is None:
            return
        if 1 <= inches <= 500:
            projector.draft = measured(draft, inches) if side == "across" else replace(draft, down=inches)
        else:
            session.notices.tell('a side of the frame is from 1" to 500"')

    column.title("Calibrate")
    column.note(
        "If the projector is tilted, first drag the frame's corners, in its own picture, onto a true rectangle."
    )
    corners = choices(projector, "corner", {name: place for place, name in enumerate(CORNER_NAMES)})
    for row in (corners[:2], (corners[3], corners[2])):  # as they lie in the picture
        for cell, corner in zip(column.cells(column.take_control(), 2), row, strict=True):
            column.gui.button(cell, corner, 17)
    column.chips(
        [Button(arrow, partial(projector.nudge, *way), tip="Or the arrow keys") for arrow, way in ARROWS.items()],
        "Nudge it",
    )
    column.note("Then lay a tape along the frame, and type what it reads.")
    column.fields(
        [TextField(side.title(), f'{getattr(draft, side):.4g}"', partial(typed, side)) for side in ("across", "down")]
    )
    column.buttons(Button("Lock at true scale", partial(projector.set_true_scale, True), True))
    column.chips(
        [
            Button(
                "Only correct the tilt",
                partial(projector.set_true_scale, False),
                tip="For a wall: the board still fills the picture",
            ),
            Button("Start again", lambda: setattr(projector, "draft", first_guess(projector.size))),
            Button("Cancel", partial(setattr, projector, "draft", None)),
        ]
    )


def tour_buttons(presenter: Presenter, tour: Tour) -> list[Button]:
    paused = tour.over or not tour.by_itself
    return [
        Button("Back", partial(presenter.step, -1), tip="Left, or Page Up"),
        Button("Play" if paused else "Pause", presenter.play_or_pause, tip="P"),
        Button("Next", partial(presenter.step, 1), tip="Space, Right, or Page Down"),
    ]


def _tour(column: Column, presenter: Presenter, tour: Tour) -> None:
    column.title("The tour")
    column.buttons(*tour_buttons(presenter, tour))
    back = Button("Back to the tour", presenter.back_to_the_tour, True, "F9")
    column.chips(
        [
            back if presenter.trying else Button("Take over", presenter.take_over, tip="Try something on a copy (T)"),
            switch("Loop", tour, "loops", "L"),
            Button("End the tour", presenter.end),
        ]
    )
    column.heading("Chapters")
    column.chips(
        [
            Button(title or "The start", partial(presenter.back_to_the_tour, first), title == tour.stop.chapter)
            for title, first in tour.chapters.items()
        ]
    )


def _own_tour(column: Column, presenter: Presenter) -> None:
    session, game, looking_at = presenter.session, presenter.session.main, presenter.board_input.box
    column.heading("Tours")
    column.buttons(Button("Play the guided tour", presenter.start_bundled, icon="play"), height=48)
    column.buttons(Button("Tour the Badzones", partial(presenter.start_bundled, "badzones"), icon="play"), height=48)
    column.heading("Your own tour")
    column.buttons(Button("Play my steps", lambda: presenter.start(game.history), icon="play"), height=48)
    if game.cursor and session.game is game:
        moment = game.moment
        column.note(f"Step {game.cursor}. Pick another on the timeline.")
        column.field(TextField("Caption", moment.caption, lambda words: session.caption(caption=words)), 0.76)
        column.field(TextField("Chapter", moment.chapter, lambda words: session.caption(chapter=words)), 0.76)
    look = [[round(side, 1) for side in corner] for corner in (looking_at[:2], looking_at[2:])]
    later = "Go to the last step first" if game.can_redo else None
    column.chips(
        [
            Button(
                "Add a stop that only looks here",
                partial(session.play, do="show", look=look, caption="Look here."),
                refusal=later,
            )
        ]
    )
