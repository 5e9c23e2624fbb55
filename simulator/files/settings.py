"""What Selene remembers about this computer: its look, recent files, and each projector's calibration."""

from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_config_path
from pydantic import Field, TypeAdapter, ValidationError

from simulator.files.text import at, read_json, read_text
from simulator.files.writing import write_whole
from simulator.geometry.measure import Point
from simulator.model.errors import BadFile

MOST_RECENT = 5
# With art; as a clean diagram; or as marks on black, to project onto real terrain.
Style = Literal["full", "plain", "overlay"]
Span = Annotated[float, Field(ge=1, le=500)]


@dataclass(frozen=True)
class Calibration:
    """A rectangle of known size on the table, and the pixels that light its corners."""

    corners: tuple[Point, Point, Point, Point]  # clockwise from the top left
    across: Span
    down: Span
    true_scale: bool = False


@dataclass
class Settings:
    format: Literal[1] = 1
    theme: Literal["dark", "bright"] = "dark"
    style: Literal["full", "plain"] = "full"
    pace: Literal["slow", "usual", "fast", "instant"] = "usual"  # at which a step plays out
    muted: bool = False
    marks_only: bool = False  # the audience's view has the overlay style
    wheel_zooms: bool = False  # where it would otherwise pan, as two fingers on a trackpad expect
    text_size: Annotated[float, Field(ge=0.5, le=3)] = 1.0
    calibrations: dict[str, Calibration] = field(default_factory=dict)  # by display and resolution
    recent: list[str] = field(default_factory=list)  # boards and saves, the latest first
    last_display: str = ""  # the one that was last at true scale
    left_at_a_table: bool = False  # the window was closed on a game with real models, which it opens on next
    recent_weapons: list[tuple[str, str]] = field(default_factory=list)  # each with its profile, the latest first


def settings_path() -> Path:
    return user_config_path("selene", appauthor=False) / "settings.json"


def read_settings(path: Path) -> Settings:
    text = read_text(path) if path.exists() else "{}"
    try:
        return TypeAdapter(Settings).validate_json(text)
    except ValidationError as error:
        with at(f"{path}: the settings are damaged, or from a newer Selene"):
            read_json(text)
            place = ", ".join(map(str, error.errors()[0]["loc"]))
            raise BadFile(f'"{place}" cannot be read' if place else "they have no keys") from None


def merged(on_disk: Settings, before: Settings, after: Settings) -> Settings:
    """One window's change from `before` to `after`, made to settings that another may have changed meanwhile."""
    names = [key.name for key in fields(Settings) if getattr(before, key.name) != getattr(after, key.name)]
    forgotten = before.calibrations.keys() - after.calibrations.keys()
    calibrations = {name: one for name, one in on_disk.calibrations.items() if name not in forgotten}
    calibrations |= {name: one for name, one in after.calibrations.items() if before.calibrations.get(name) != one}
    changes = {name: getattr(after, name) for name in names}
    return replace(replace(on_disk, **changes), calibrations=calibrations)


def with_recent(settings: Settings, file: Path) -> Settings:
    return replace(settings, recent=list(dict.fromkeys([str(file.resolve()), *settings.recent]))[:MOST_RECENT])


def write_settings(path: Path, settings: Settings) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, TypeAdapter(Settings).dump_json(settings, indent=2))
