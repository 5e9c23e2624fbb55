"""Rosters, maps and very large boards that several tests share."""

import base64
import io
import json
import math

from PIL import Image

from simulator.files.mustering import muster
from simulator.files.rosters import roster_in
from simulator.model.fighters import Stats
from tests.making import game_of

LINE = '5" 3+ 4+ 3 4 2 4+ 1 6+ 7+ 8+ 9+'
VEX = Stats(5, 3, 4, 3, 4, 2, 4, 1, 6, 7, 8, 9)
HEADER = "Name,M,WS,BS,S,T,W,I,A,Ld,Cl,Wil,Int,Base,Weapons\n"
CLEAN = HEADER + 'Vex,5,3,4,3,4,2,4,1,6,7,8,9,32,"bolt pistol, mesh armour"\n'


def ganger(name, *kit, **keys):
    equipment = [item if isinstance(item, dict) else {"name": item, "qty": 1} for item in kit]
    return {"name": name, "type": "Ganger", "status": "Alive", **vars(VEX), "equipment": equipment, **keys}


def yaktribe(*gangers):
    return json.dumps({"gang": {"gang_name": " Dust &amp; Iron ", "gang_type": "Orlock", "gangers": list(gangers)}})


def xy(*points):
    return [{"x": x, "y": y} for x, y in points]


def portal(start, end, closed=True):
    return {"bounds": xy(start, end), "closed": closed, "position": xy(start)[0], "rotation": 0, "freestanding": False}


def picture(format="PNG"):
    Image.new("RGB", (20, 24), "teal").save(file := io.BytesIO(), format)
    return base64.b64encode(file.getvalue()).decode()


# A crop of a larger map, which keeps the whole map's walls and doors.
CROP = {
    "format": 0.2,
    "resolution": {"map_origin": {"x": 2, "y": 12}, "map_size": {"x": 10, "y": 12}, "pixels_per_grid": 2},
    "line_of_sight": [
        xy((4, 0), (4, 16), (4, 16)),
        xy((4, 17), (4, 40)),
        xy((7, 14), (7, 14)),
        xy((30, 30), (40, 40)),
        xy((9, 12), (9, 15)),
        xy((9, 17), (9, 24)),
    ],
    "objects_line_of_sight": [xy((6, 20), (7, 20), (7, 21), (6, 21), (6, 20.04))],
    "portals": [portal((4, 16), (4, 17)), portal((9.05, 15.08), (9, 16.91)), portal((50, 1), (50, 2), False)],
    "software": "any",
}


def spots(count):
    return [(5 + number % 100 * 4, 5 + number // 100 * 4) for number in range(count)]


def ring(x, y, corners):
    return [[x + math.cos(n * math.tau / corners), y + math.sin(n * math.tau / corners)] for n in range(corners)]


def lattice(crossings):
    """100 walls across, and as many down as it takes."""
    across = [[[1, 2 + row], [400, 2 + row]] for row in range(100)]
    down = [[[2 + n // 100, 1], [2 + n // 100, 1.5 + min(crossings - n, 100)]] for n in range(0, crossings, 100)]
    return {"wall": [{"points": points} for points in across + down]}


def outlines(corners):
    sizes = [400] * 49 + [corners - 400 * 49]
    return {
        "feature": [{"kind": "obstacle", "shape": ring(*spot, n)} for spot, n in zip(spots(50), sizes, strict=True)]
    }


def joined(text, state=None, **keys):
    return muster(state or game_of().state, roster_in(text, "Mine"), **keys)
