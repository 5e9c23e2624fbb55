"""A Universal VTT map as a Zone Mortalis board, with its picture in a file beside it."""

import base64
import io
import os
import warnings
from dataclasses import dataclass, field
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import shapely
from PIL import Image
from pydantic import ConfigDict, Field

from simulator.files.board import FORMAT, read_board
from simulator.files.board_writing.toml_writing import toml_of
from simulator.files.replacing import need_nothing_lost
from simulator.files.text import at, read_json, read_text
from simulator.files.vtt import square_size
from simulator.files.vtt_gaps import Portal, bridges, met, without_twins
from simulator.files.writing import write_whole
from simulator.geometry.measure import Point
from simulator.model.errors import BadFile
from simulator.model.fields import checked, one_line
from simulator.model.limits import MOST_FITTINGS, MOST_WALL_POINTS, WIDEST
from simulator.model.words import counted, short_inches

SHORTEST_DOOR = 0.02
PICTURES = {"PNG": ".png", "WEBP": ".webp", "JPEG": ".jpg"}
Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]


class _Lenient:
    __pydantic_config__ = ConfigDict(extra="ignore", allow_inf_nan=False)


@dataclass(frozen=True)
class _XY(_Lenient):
    x: Coordinate
    y: Coordinate


@dataclass(frozen=True)
class _Resolution(_Lenient):
    map_size: _XY
    map_origin: _XY = field(default_factory=lambda: _XY(0, 0))


@dataclass(frozen=True)
class _Portal(_Lenient):
    bounds: tuple[_XY, _XY]
    closed: bool = True
    selene_open: bool = False


@dataclass(frozen=True)
class _Map(_Lenient):
    resolution: _Resolution
    line_of_sight: list[list[_XY]] | None = None
    objects_line_of_sight: list[list[_XY]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def import_map(
    file: str | PathLike[str], board: str | PathLike[str], square: float | str = 1, *, force: bool = False
) -> list[str]:
    """Writes the board file, and returns what to tell the user. The picture never takes another file's place."""
    source, board, size = Path(file), Path(board), square_size(square)
    text = read_text(source)
    with at(str(source)):
        read = checked(_Map, read_json(text))
        tables = {"format": FORMAT, "name": one_line(source.stem), "setting": "zone-mortalis", **_tables(read, size)}
        (width, depth), (picture, suffix) = tables["size"], _picture(read.image or "")
        if picture:
            path = _free_name(board, suffix, picture)
            tables["picture"] = {"file": path.name, "corners": [(0, 0), (width, 0), (width, depth), (0, depth)]}
        read_board(text := toml_of(tables), "")
    need_nothing_lost(board, force, lambda old: old == text, "it holds something other than this map")
    if picture:
        write_whole(path, picture)
    write_whole(board, text.encode())
    pieces = f"{counted(len(tables['wall']), 'wall')} and {counted(len(tables['door']), 'door')}"
    about = f"The picture is in {path.name}." if picture else "The map holds no picture that can be shown."
    return [f"{short_inches(width)} × {short_inches(depth)}, with {pieces}.", about]


def _tables(read: _Map, size: float) -> dict[str, Any]:
    origin, extent = read.resolution.map_origin, read.resolution.map_size
    if not all(1 <= side * size <= WIDEST for side in (extent.x, extent.y)):
        raise BadFile(
            f'it comes to {extent.x * size:g}" × {extent.y * size:g}", and a table is from 1" to {WIDEST}" each way. '
            "Give a square another size"
        )
    frame = shapely.box(0, 0, extent.x, extent.y)

    def points(line: Any) -> list[Point]:
        return [(point.x - origin.x, point.y - origin.y) for point in line]

    def inches(line: Any) -> list[list[float]]:
        return list((np.round(np.array(line) * size, 6) + 0.0).tolist())

    lines = [points(line) for line in (*(read.line_of_sight or ()), *(read.objects_line_of_sight or ()))]
    drawn = np.array([shapely.LineString(line) for line in lines if len(set(line)) > 1], dtype=object)
    drawn = drawn[shapely.intersects(drawn, frame)]
    if shapely.get_num_points(drawn).sum() > 2 * MOST_WALL_POINTS:
        raise BadFile(f"a board's walls have {MOST_WALL_POINTS} points at most")
    walls = _merged(shapely.intersection(drawn, frame), 1e-5 / size)
    portals = []
    for portal in read.portals or ():
        inside = shapely.LineString(points(portal.bounds)).intersection(frame)
        if inside.length * size > SHORTEST_DOOR:
            portals.append(Portal(inside, portal.closed and not portal.selene_open))
    if len(portals) > 2 * MOST_FITTINGS:
        raise BadFile(f"a board has {MOST_FITTINGS} doors at most")
    near = shapely.STRtree(walls)
    doors = [Portal(met(portal.line, near), portal.closed) for portal in without_twins(portals)]
    joins = bridges([*walls, *(door.line for door in doors)], frame)
    walls = _merged(np.array([*walls, *joins], dtype=object), 1e-5 / size)
    return {
        "size": inches((extent.x, extent.y)),
        "wall": [{"points": inches(wall.coords)} for wall in walls],
        "door": [{"ends": inches(door.line.coords), "state": "closed" if door.closed else "open"} for door in doors],
    }


def _merged(lines: Any, shortest: float) -> Any:
    """Lines that run end to end become one."""
    parts = shapely.get_parts(lines)
    merged = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(parts[shapely.length(parts) > 0])))
    return shapely.simplify(merged[shapely.length(merged) > shortest], 1e-7)


def _picture(image: str) -> tuple[bytes, str]:
    """Nothing for a path, which is never followed."""
    try:
        data = base64.b64decode(image.rpartition("base64,")[2])
        # Only its heading is read, so Pillow's warning about a large picture would be noise.
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=list(PICTURES)) as opened:
            return data, PICTURES.get(opened.format or "", ".jpg")
    except (ValueError, OSError, Image.DecompressionBombError):
        return b"", ""


def _free_name(board: Path, suffix: str, picture: bytes) -> Path:
    names = (
        board.with_name(one_line(board.stem) + (f"-{number}" if number > 1 else "") + suffix) for number in count(1)
    )
    return next(
        path for path in names if not os.path.lexists(path) or (path.is_file() and path.read_bytes() == picture)
    )
