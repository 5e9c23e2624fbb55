"""One store for the pictures whose size follows the zoom, since a limit on their number would be none on memory."""

from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock
from typing import ParamSpec

import pygame
from cachetools import LRUCache, cached
from cachetools.keys import hashkey

Given = ParamSpec("Given")
MOST_BYTES, KEY_BYTES = 18_000_000, 2000


def _weight(picture: pygame.Surface) -> int:
    return 4 * picture.width * picture.height + KEY_BYTES


PICTURES: LRUCache[Hashable, pygame.Surface] = LRUCache(MOST_BYTES, _weight)
_lock = Lock()


def kept(draw: Callable[Given, pygame.Surface]) -> Callable[Given, pygame.Surface]:
    return cached(PICTURES, partial(hashkey, draw), _lock)(draw)
