"""Which things are joined to which. networkx can say too, but takes a fifth of a command's start to import."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

Thing = TypeVar("Thing", bound=Hashable)


def joined_up(things: Iterable[Thing], joins: Iterable[tuple[Thing, Thing]]) -> list[tuple[Thing, ...]]:
    """The groups, and the members of each, in the order of `things`."""
    group_of = {thing: [thing] for thing in things}
    for first, second in joins:
        smaller, larger = sorted((group_of[first], group_of[second]), key=len)
        if smaller is not larger:
            larger += smaller
            group_of.update(dict.fromkeys(smaller, larger))
    in_order: dict[Thing, list[Thing]] = {}
    for thing, group in group_of.items():
        in_order.setdefault(group[0], []).append(thing)
    return [tuple(group) for group in in_order.values()]
