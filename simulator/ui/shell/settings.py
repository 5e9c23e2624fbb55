"""The Settings page."""

from collections.abc import Mapping
from functools import partial

from simulator.ui.board.beats.playback import PACES
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.session.preferences import Preferences

TEXT_SIZES = {"Small": 0.8, "Usual": 1.0, "Large": 1.25, "Huge": 1.6}


def settings_page(column: Column, preferences: Preferences) -> None:
    def setting(heading: str, name: str, values: Mapping[str, object], note: str) -> None:
        now = getattr(preferences.settings, name)
        column.heading(heading)
        column.buttons(
            *(
                Button(label, partial(preferences.change, **{name: value}), value == now, colour=column.theme.text)
                for label, value in values.items()
            ),
            height=48,
        )
        column.note(note)

    column.title("Settings")
    setting("Text size", "text_size", TEXT_SIZES, "Here and in the audience's view, as far as each has room.")
    setting("Theme", "theme", {"Dark": "dark", "Bright": "bright"}, "Bright is for a sunlit room or a weak projector.")
    setting(
        "Art",
        "style",
        {"Full": "full", "Plain": "plain"},
        "Plain is a clean diagram. The bright theme is always plain.",
    )
    paces = {pace.title(): pace for pace in PACES}
    setting("Pace", "pace", paces, "How fast a step plays out. A tap on the board always skips to its result.")
    setting(
        "Scrolling on the board",
        "wheel_zooms",
        {"Pans": False, "Zooms": True},
        "Panning suits a trackpad, and zooming a mouse's wheel. A pinch, or Ctrl with the wheel, always zooms.",
    )
