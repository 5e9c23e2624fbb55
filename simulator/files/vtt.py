"""Universal VTT maps, for Foundry, MapTool and Owlbear: what both directions share, and writing one."""

import base64
import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

import shapely
from pydantic import Field

from simulator.files.replacing import write_marked
from simulator.files.secrets import without_secrets
from simulator.geometry.measure import Box, Point, between
from simulator.model.fields import STRICT_KEYS, Length, checked
from simulator.model.horizons import Horizons
from simulator.model.state import State

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
PIXELS_PER_SQUARE = 100  # Foundry's own grid
LONGEST_SIDE, MOST_PIXELS = 16_000, 100_000_000
Painter = Callable[[State, Box, float], bytes]  # a PNG of that part of the board, at so many pixels to the inch


@dataclass(frozen=True)
class _Scale:
    __pydantic_config__ = STRICT_KEYS

    square: Annotated[Length, Field(ge=0.1, le=12)]


def square_size(typed: float | str) -> float:
    return checked(_Scale, {"square": typed}).square


def write_map(
    state: State,
    path: str | PathLike[str],
    paint: Painter,
    square: float | str = 1,
    *,
    secrets: bool = False,
    force: bool = False,
) -> None:
    write_marked(Path(path), map_file(state, paint, square, secrets), "export", force)


def map_file(state: State, paint: Painter, square: float | str, secrets: bool) -> bytes:
    """All that blocks sight on the floor becomes a wall. A square is so many inches."""
    state = state if secrets else without_secrets(state)
    size, (left, top, right, bottom) = square_size(square), state.deck.bounds
    columns, rows = (math.ceil(length / size - 1e-9) for length in (right - left, bottom - top))
    fitting = min(LONGEST_SIDE // max(columns, rows), math.isqrt(MOST_PIXELS // (columns * rows)))
    pixels = max(min(PIXELS_PER_SQUARE, fitting), 1)

    def place(point: Point) -> dict[str, float]:
        return {"x": round((point[0] - left) / size, 6), "y": round((point[1] - top) / size, 6)}

    def portal(door: str, start: Point, end: Point) -> dict[str, Any]:
        return {
            "position": place(between(start, end)),
            "bounds": [place(start), place(end)],
            "rotation": round(math.atan2(end[1] - start[1], end[0] - start[0]), 6),
            "closed": True,  # Foundry takes any other for a window, which nobody can walk through
            "selene_open": door not in state.shut,
            "freestanding": False,
        }

    walls = shapely.line_merge(shapely.MultiLineString([face.ends for face in state.deck.faces if face.kind != "edge"]))
    lines = [line.simplify(0).coords for line in shapely.get_parts(walls)]
    screens = state.layout.cache(Horizons).like_walls()
    outlines = [shapely.get_coordinates(feature.geometry).tolist() for feature in screens]
    picture = paint(state, (left, top, left + columns * size, top + rows * size), pixels / size)
    written = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": columns, "y": rows},
            "pixels_per_grid": pixels,
        },
        "line_of_sight": [[*map(place, line)] for line in (*lines, *outlines)],
        "objects_line_of_sight": [],  # which Foundry and PlanarAlly ignore
        "portals": [
            portal(door, *span) for door, span in state.deck.door_spans.items() if state.doors[door] != "destroyed"
        ],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
        "image": base64.b64encode(picture).decode(),
    }
    return json.dumps(written).encode()
