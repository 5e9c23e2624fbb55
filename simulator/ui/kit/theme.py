"""Colours. Each bright one has one meaning, and text in any of them keeps a contrast of 4.5:1 or more."""

from dataclasses import dataclass, replace
from functools import lru_cache

Colour = tuple[int, int, int]


@dataclass(frozen=True, eq=False)  # it is in the key of most kept pictures
class Theme:
    name: str
    space: Colour
    panel: Colour
    raised: Colour  # cards and buttons
    text: Colour
    dim: Colour
    ink: Colour  # text on a coloured fill
    accent: Colour  # the shot
    stray: Colour  # who else it may hit
    danger: Colour  # a breach, or a lock-down
    good: Colour  # an open door
    air: Colour  # Oxygen
    drift: Colour  # forced movement
    room: Colour
    corridor: Colour
    vacuum: Colour
    hull: Colour
    bulkhead: Colour
    crate: Colour
    gangs: tuple[Colour, ...]

    def gang(self, place: int) -> Colour:
        """Of the gang at that place among the gangs. The colours go round again."""
        return self.gangs[place % len(self.gangs)]

    @property
    def dark(self) -> bool:
        return sum(self.space) < 380

    @property
    def line(self) -> Colour:
        """The edge of a card, or a rule between two areas."""
        return mix(self.raised, self.dim, 0.22)


DARK = Theme(
    name="dark",
    space=(7, 9, 15),
    panel=(11, 14, 20),
    raised=(23, 29, 40),
    text=(240, 244, 250),
    dim=(158, 171, 190),
    ink=(8, 10, 16),
    accent=(255, 216, 64),
    stray=(255, 116, 208),
    danger=(255, 66, 72),
    good=(96, 232, 120),
    air=(92, 232, 236),
    drift=(180, 156, 255),
    room=(37, 47, 62),
    corridor=(29, 37, 51),
    vacuum=(58, 40, 54),
    hull=(128, 141, 166),
    bulkhead=(96, 108, 130),
    crate=(96, 91, 66),
    gangs=((84, 160, 255), (255, 138, 40), (176, 214, 92), (72, 200, 176), (222, 190, 150), (176, 186, 204)),
)
BRIGHT = Theme(
    name="bright",
    space=(255, 255, 255),
    panel=(246, 247, 250),
    raised=(224, 229, 238),
    text=(8, 11, 20),
    dim=(56, 64, 82),
    ink=(255, 255, 255),
    accent=(104, 62, 0),
    stray=(148, 0, 104),
    danger=(156, 6, 16),
    good=(0, 84, 38),
    air=(0, 76, 112),
    drift=(82, 36, 164),
    room=(232, 236, 243),
    corridor=(220, 226, 236),
    vacuum=(246, 218, 222),
    hull=(18, 22, 34),
    bulkhead=(70, 80, 100),
    crate=(190, 178, 132),
    gangs=((0, 64, 164), (136, 46, 0), (58, 86, 0), (0, 88, 78), (96, 66, 36), (58, 66, 84)),
)
THEMES = {theme.name: theme for theme in (DARK, BRIGHT)}
ON_A_TABLE = replace(DARK, space=(0, 0, 0))  # where a projector's black is no light at all


@lru_cache(maxsize=1024)
def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`share` of the way from the first to the second."""
    r, g, b = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return r, g, b
