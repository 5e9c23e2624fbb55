"""How each House dresses."""

from typing import Literal, NamedTuple

Head = Literal["cap", "beard", "goggles", "crest", "masked crest", "helmet", "masked helmet", "hood", "band", "bald"]


class Dress(NamedTuple):
    heads: tuple[Head, ...]
    spiked: bool = False  # plates on a bare chest
    bare_armed: bool = False
    robed: bool = False
    girth: float = 1.0


LEATHERS = Dress(("beard", "goggles", "band", "cap", "helmet", "masked helmet"))
PLATES = Dress(("masked crest", "crest", "bald", "masked helmet", "band"), spiked=True, bare_armed=True)
ANYONE = LEATHERS._replace(heads=("goggles", "band", "cap", "helmet", "masked helmet"))  # it may be an Escher gang
ARMOUR = Dress(("helmet", "masked helmet"))
ROBES = Dress(("hood",), robed=True)
HOUSES = {
    "orlock": LEATHERS,
    "goliath": PLATES,
    "escher": Dress(("crest", "masked crest", "band"), bare_armed=True, girth=0.84),
    "van saar": ARMOUR._replace(girth=0.92),
    "cawdor": ROBES,
    "delaque": ROBES._replace(heads=("bald",), girth=0.88),
    "enforcer": ARMOUR,
    "corpse": PLATES,
    "ogryn": PLATES,
    "nomad": ROBES,
    "cult": ROBES,
}


def dress_of(gang: str, place: int) -> Dress:
    """By a House in the gang's name. Others take turns, by their place among the gangs."""
    named = (dress for house, dress in HOUSES.items() if house in gang.casefold())
    return next(named, PLATES if place % 2 else ANYONE)
