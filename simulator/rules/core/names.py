"""What players call tiles, doors, terrain and places. Nobody at a table can find an id or a pair of coordinates."""

from collections.abc import Sequence

from simulator.geometry.measure import Point, between
from simulator.model.deck import Deck, Group
from simulator.model.layout import Feature, Layout
from simulator.model.places import compass, middle_of, own_name, told_apart
from simulator.model.state import State

THIRDS = (
    ("north-west corner", "north side", "north-east corner"),
    ("west side", "middle", "east side"),
    ("south-west corner", "south side", "south-east corner"),
)


def _is_named(deck: Deck, section: Group) -> bool:
    return bool(own_name([deck.tiles[tile] for tile in section]))


def _part(deck: Deck, section: Group, at: Point) -> str:
    lefts, tops, rights, bottoms = zip(*(deck.tiles[tile].bounds for tile in section), strict=True)
    column, row = (
        min(max(int(3 * (along - low) / (high - low)), 0), 2)
        for along, low, high in ((at[0], min(lefts), max(rights)), (at[1], min(tops), max(bottoms)))
    )
    return THIRDS[row][column]


def part_of(state: State, tile: str, at: Point) -> str:
    """Which part of a tile's section a point is in, such as "north side"."""
    return _part(state.deck, state.deck.section_of(tile), at)


def _whereabouts(deck: Deck, at: Point) -> str:
    if not (tile := deck.tile_at(at)):
        return "a place off the board"
    section = deck.section_of(tile.id)
    if tile.kind == "corridor" and not _is_named(deck, section):
        return f"a spot in {deck.title(section)}"
    return f"the {_part(deck, section, at)} of {deck.title(section)}"


def whereabouts(state: State, at: Sequence[float]) -> str:
    """To follow "at" or "to", such as "the north side of Hangar"."""
    return _whereabouts(state.deck, (at[0], at[1]))


def tile_title(state: State, tile: str) -> str:
    """Its section's title, and for one tile of several, which: "Hangar (east)"."""
    deck = state.deck
    section, own = deck.section_of(tile), deck.tiles[tile]
    title = deck.title(section)
    if len(section) == 1 or own.name not in ("", title):
        return own.name or title
    middle = middle_of(deck.tiles[one] for one in section)
    centres = {one: deck.tiles[one].centre for one in section}
    return told_apart({one: (f"{title} ({compass(middle, at)})", at) for one, at in centres.items()})[tile]


class DoorTitles:
    def __init__(self, layout: Layout) -> None:
        self.layout, spans = layout, layout.deck.door_spans
        self.titles = told_apart({door: (self._describe(door), between(*spans[door])) for door in spans})

    def _describe(self, door: str) -> str:
        deck = self.layout.deck
        at = between(*deck.door_spans[door])
        if door in deck.free_doors:
            return f"the door at {_whereabouts(deck, at)}"
        sides = map(deck.section_of, self.layout.door_by_id[door].between)
        first, second = sorted(sides, key=lambda section: not _is_named(deck, section))
        if _is_named(deck, second) and len({*deck.doors_of(first)} & {*deck.doors_of(second)}) == 1:
            return f"the door between {deck.title(first)} and {deck.title(second)}"
        return f"the {compass(middle_of(deck.tiles[tile] for tile in first), at)} door of {deck.title(first)}"


def own_door(feature: str) -> str:
    """The id of the door of a feature that is walled in."""
    return f"{feature}-door"


def door_title(state: State, door: str) -> str:
    """Such as "the east door of Hangar". That of a secret names it, which keeps the words from the room."""
    if secret := next((id for id in state.secrets if door == own_door(id)), None):
        return f"the door of {secret}"
    return state.layout.cache(DoorTitles).titles[door]


def feature_title(state: State, feature: Feature) -> str:
    """Which one of its kind, where there are several. A secret one is named by its id, as for `door_title`."""
    if feature.id in state.secrets:
        return f"{feature.title} {feature.id}"
    alike = {one.id: one for one in (*state.layout.of_kinds((feature.kind,)), feature) if one.id not in state.secrets}
    if len(alike) == 1:
        return feature.title
    described = {id: (f"{one.title} at {whereabouts(state, one.at)}", one.at) for id, one in alike.items()}
    return told_apart(described)[feature.id]
