"""Animated GIF and WebP, packed a frame at a time. Pillow's own `save` would hold every picture in memory."""

import io
import struct

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from simulator.ui.projector.film_palette import FilmPalette

UNCHANGED = 255  # a GIF palette's transparent entry
QUALITY = 70
BLOCK = 16  # pixels across the squares in which WebP packs a picture


def _changed_part(changed: NDArray[np.bool_]) -> tuple[slice, slice]:
    """Its rows and its columns. Each starts with a block."""
    rows, columns = (np.flatnonzero(changed.any(axis=axis)).tolist() or [0] for axis in (1, 0))
    return slice(rows[0] // BLOCK * BLOCK, rows[-1] + 1), slice(columns[0] // BLOCK * BLOCK, columns[-1] + 1)


class Gif:
    frame_ms = 80

    def __init__(self, palette: FilmPalette) -> None:
        self._palette, self._data = palette, io.BytesIO()
        self._last: NDArray[np.uint8] | None = None

    def add(self, picture: Image.Image, milliseconds: int) -> None:
        pixels = np.asarray(frame := self._palette.applied_to(picture))
        if self._last is None:
            self._data.writelines(GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})[0])
        changed = np.ones(pixels.shape, bool) if self._last is None else pixels != self._last
        rows, columns = _changed_part(changed)
        patch = Image.fromarray(np.where(changed, pixels, UNCHANGED)[rows, columns].astype(np.uint8))
        place = columns.start, rows.start
        self._data.writelines(
            GifImagePlugin.getdata(patch, place, duration=milliseconds, transparency=UNCHANGED, disposal=1)
        )
        self._last = pixels

    def finished(self) -> bytes:
        return self._data.getvalue() + b";"


def _chunk(name: bytes, data: bytes) -> bytes:
    return name + struct.pack("<I", len(data)) + data + bytes(len(data) % 2)


def _threes(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _in_blocks(changed: NDArray[np.bool_]) -> Image.Image:
    """A mask that is opaque over each block with any change in it."""
    height, width = changed.shape
    padded = np.pad(changed, ((0, -height % BLOCK), (0, -width % BLOCK)))
    blocks = padded.reshape(len(padded) // BLOCK, BLOCK, -1, BLOCK).any(axis=(1, 3)).astype(np.uint8) * 255
    return Image.fromarray(blocks.repeat(BLOCK, 0).repeat(BLOCK, 1)[:height, :width])


def _picture_chunks(still: bytes) -> bytes:
    """What follows a still's header, and the chunk of features that only one with clear parts has."""
    return still[30:] if still[12:16] == b"VP8X" else still[12:]


class WebP:
    """Each frame is a still WebP of the blocks that changed, clear elsewhere, in the container's ANMF chunk."""

    frame_ms = 50
    ANIMATED, BLENDS = b"\x12\0\0\0", b"\0"

    def __init__(self, size: tuple[int, int]) -> None:
        self._data = io.BytesIO()
        self._data.write(b"WEBP" + _chunk(b"VP8X", self.ANIMATED + _threes(size[0] - 1, size[1] - 1)))
        self._data.write(_chunk(b"ANIM", bytes(6)))  # a black ground, and it loops for ever
        self._last: NDArray[np.uint32] | None = None

    def add(self, picture: Image.Image, milliseconds: int) -> None:
        pixels = np.frombuffer(picture.tobytes("raw", "RGBX"), np.uint32).reshape(picture.height, picture.width)
        changed = np.ones(pixels.shape, bool) if self._last is None else pixels != self._last
        rows, columns = _changed_part(changed)
        patch = picture.crop((columns.start, rows.start, columns.stop, rows.stop))
        patch.putalpha(_in_blocks(changed[rows, columns]))
        patch.save(still := io.BytesIO(), "WEBP", quality=QUALITY, method=3)
        place = _threes(columns.start // 2, rows.start // 2, patch.width - 1, patch.height - 1, milliseconds)
        self._data.write(_chunk(b"ANMF", place + self.BLENDS + _picture_chunks(still.getvalue())))
        self._last = pixels

    def finished(self) -> bytes:
        return _chunk(b"RIFF", self._data.getvalue())
