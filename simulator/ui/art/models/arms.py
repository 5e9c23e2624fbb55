"""Each kind of weapon, with its grip at the origin and its muzzle along x. They are chunky, to be read from above."""

from simulator.model.armoury import class_of
from simulator.model.fighters import Fighter
from simulator.ui.art.models import materials as m
from simulator.ui.art.models.parts import Model, beam, box, drum, ellipsoid, lobe, rod

GUNMETAL = m.Material((150, 158, 172), gloss=0.8, grime=0.0)
EDGE = m.Material((214, 222, 232), gloss=0.9, grime=0.0)
_GRIP = box((-0.04, -0.03, -0.09), (0.04, 0.03, 0.03), m.RUBBER)
_STOCK = box((-0.2, -0.035, -0.02), (0, 0.035, 0.09), m.RUBBER)
_BODY = box((-0.04, -0.052, 0.01), (0.36, 0.052, 0.13), GUNMETAL)

ARMS: dict[str, Model] = {
    "fists": (),
    "pistol": (
        _GRIP,
        box((-0.05, -0.042, 0.02), (0.19, 0.042, 0.11), GUNMETAL),
        rod((0.19, 0, 0.075), (0.28, 0, 0.075), 0.032, EDGE),
    ),
    "rifle": (
        *(_GRIP, _STOCK, _BODY),
        rod((0.36, 0, 0.085), (0.64, 0, 0.085), 0.036, EDGE),
        beam((0.16, 0, 0.02), (0.2, 0, -0.14), 0.055, 0.08, m.RUBBER),
        box((0.06, -0.02, 0.13), (0.22, 0.02, 0.165), m.RUBBER),
    ),
    "plasma": (
        *(_GRIP, _STOCK, _BODY),
        rod((0.08, 0, 0.13), (0.34, 0, 0.13), 0.055, m.PLASMA),
        rod((0.36, 0, 0.08), (0.56, 0, 0.08), 0.075, EDGE, taper=0.7),
    ),
    "melta": (
        *(_GRIP, _STOCK, _BODY),
        rod((0.34, 0, 0.075), (0.58, 0, 0.075), 0.075, m.BRASS, bore=0.5),
        rod((0.18, -0.1, -0.03), (0.18, 0.1, -0.03), 0.05, m.COPPER),
    ),
    "flamer": (
        *(_GRIP, _STOCK, _BODY),
        rod((0.34, 0, 0.08), (0.56, 0, 0.08), 0.04, m.BRASS, taper=2.0),
        rod((0.16, -0.13, 0.0), (0.16, 0.13, 0.0), 0.07, m.CRIMSON),
        lobe((0.55, 0, 0.08), (0.72, 0, 0.11), 0.09, 0.09, m.FLAME),
    ),
    "heavy": (
        _GRIP,
        box((-0.2, -0.085, -0.03), (0.32, 0.085, 0.15), GUNMETAL),
        rod((0.32, 0, 0.07), (0.7, 0, 0.07), 0.062, GUNMETAL),
        rod((0.68, 0, 0.07), (0.8, 0, 0.07), 0.085, EDGE, bore=0.5),
        rod((0.1, 0.08, 0.02), (0.1, 0.22, 0.02), 0.12, m.OLIVE),
        box((0.0, -0.02, 0.15), (0.24, 0.02, 0.2), m.RUBBER),
    ),
    "grenade": (ellipsoid((0.05, 0, 0.04), (0.08, 0.08, 0.1), m.OLIVE), drum((0.05, 0), 0.03, 0.12, 0.18, EDGE)),
    "blade": (
        rod((-0.08, 0, -0.04), (0.07, 0, 0.04), 0.028, m.RUBBER),
        box((0.05, -0.11, 0.01), (0.09, 0.11, 0.07), m.BRASS),
        lobe((0, 0, 0.01), (0.58, -0.04, 0.32), 0.13, 0.07, EDGE),
    ),
}
ONE_HANDED = ("fists", "pistol", "grenade", "blade")
_BY_TYPE = {"flame": "flamer", "plasma": "plasma", "melta": "melta"}
_BY_CLASS = {"pistol": "pistol", "melee": "blade", "grenade": "grenade", "trap": "grenade", "heavy": "heavy"}


def arms_of(fighter: Fighter) -> tuple[str, str]:
    """What the right hand and the left hold. A gun that takes both comes first."""
    held = []
    for weapon in fighter.weapons:
        size = class_of(weapon)
        by_type = _BY_TYPE.get(weapon.type) if size != "pistol" or weapon.type == "flame" else None
        held.append(by_type if by_type and size not in ("melee", "grenade") else _BY_CLASS.get(size, "rifle"))
    if long_guns := [one for one in held if one not in ONE_HANDED]:
        return long_guns[0], ""
    right, left, *_ = *sorted(held, key=("pistol", "blade", "grenade").index), "fists", "fists"
    return right, left
