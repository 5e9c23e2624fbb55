"""Pausing the garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collecting_afterwards() -> Iterator[None]:
    """For work that holds on to much and then drops it. Only what outlasts the work is searched for garbage."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def no_collecting() -> Iterator[None]:
    """For work that keeps nearly all that it makes, in which searching for garbage would take much of the time."""
    with collecting_afterwards():
        yield
        if not gc.get_freeze_count():
            # Freezing and unfreezing moves all to the oldest generation, which the next collection does not search.
            gc.freeze()
            gc.unfreeze()
