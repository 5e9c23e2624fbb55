"""Copying a large frozen record with a few changes, which play and previews do by the thousand."""

from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

Record = TypeVar("Record")


@cache
def _names(kind: Any) -> frozenset[str]:
    assert not hasattr(kind, "__post_init__"), f"a {kind.__name__} checks its values, so it needs `replace`"
    return frozenset(field.name for field in fields(kind))


def changed(record: Record, **changes: Any) -> Record:
    """As `dataclasses.replace`, in a fifth of the time. Cached properties are left behind."""
    kind: Any = type(record)
    names, values = _names(kind), record.__dict__ | changes
    if len(values) > len(names):
        if not names.issuperset(changes):
            raise TypeError(f"a {kind.__name__} has no {min(changes.keys() - names)}")
        while len(values) > len(names):  # the fields were set first, and all else comes after them
            values.popitem()
    copy: Record = object.__new__(kind)
    object.__setattr__(copy, "__dict__", values)
    return copy
