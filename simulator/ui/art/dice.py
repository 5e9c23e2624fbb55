"""Dice, showing their faces: on a card beside the action, and afterwards in a tray."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import pygame

from simulator.dice.questions import D6, ROLLS, TWO_D6, Roll
from simulator.dice.telling import TESTS, passed
from simulator.geometry.measure import along
from simulator.model.words import capital
from simulator.ui.kit import text
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.icons import icon
from simulator.ui.kit.keeping import kept
from simulator.ui.kit.labels import Labels
from simulator.ui.kit.theme import DARK, Colour, Theme

PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}  # cells of a 3 x 3 grid
WORDS = {"flesh": "FW", "serious": "SI", "out": "OUT", "ammo": "1 !", "arrow": "→", "hit": "HIT"}
SETTING_UP = ("roles", "crew", "draw", "deployment")  # the log has these, and they would hide the zones
IVORY, DIE_SIDE, PIP = DARK.text, (140, 148, 164), DARK.ink
MOST_ON_A_CARD, TUMBLES = 6, 5


class DiceCard(NamedTuple):
    """Dice, with their verdict and what they needed. With no dice it is a banner, and with no verdict an aside."""

    verdict: str
    detail: str = ""
    rolls: tuple[Roll, ...] = ()
    meaning: str = "text"  # the name of its colour in the theme
    purpose: str = ""  # where the verdict does not say what was at stake
    question: str = ""  # while the dice roll


@lru_cache(maxsize=256)
def _die(roll: Roll, side: int, tilt: float = 0.0) -> pygame.Surface:
    large = pygame.Surface((4 * side, 4 * side), pygame.SRCALPHA)
    face, corner = pygame.Rect(0.3 * side, 0.2 * side, 3.4 * side, 3.4 * side), round(0.65 * side)
    pygame.draw.rect(large, DIE_SIDE, face.inflate(0.16 * side, 0.4 * side).move(0, 0.12 * side), border_radius=corner)
    pygame.draw.rect(large, IVORY, face, border_radius=corner)
    if roll.name == "bearing":
        corners = ((0, 0.4), (145, 0.36), (180, 0.12), (215, 0.36))
        pygame.draw.polygon(
            large, PIP, [along(face.center, float(roll.face) + turn, face.w * out) for turn, out in corners]
        )
    elif isinstance(roll.face, int) and roll.face in PIPS and ROLLS.get(roll.name, (D6,)) != (TWO_D6,):
        for cell in map(int, PIPS[roll.face]):
            pip = face.centerx + (cell % 3 - 1) * face.w * 0.26, face.centery + (cell // 3 - 1) * face.w * 0.26
            pygame.draw.circle(large, PIP, pip, face.w * 0.1)
    else:
        words = WORDS.get(str(roll.face), str(roll.face))
        letters = text.line(words, round(face.w * (0.6 if len(words) < 3 and words != "FW" else 0.4)), PIP, True)
        large.blit(letters, letters.get_rect(center=face.center))
    turned = pygame.transform.rotate(large, tilt)
    return pygame.transform.smoothscale(turned, (turned.width // 4, turned.height // 4))


def _draw_die(surface: pygame.Surface, roll: Roll, place: pygame.Rect, theme: Theme, tilt: float = 0.0) -> None:
    """A test has a tick or a cross."""
    die = _die(roll, place.w, tilt)
    surface.blit(die, die.get_rect(center=place.center))
    if roll.name in TESTS and (result := passed(roll)) is not None:
        radius = round(place.w * 0.2)
        middle = place.right, place.bottom - radius // 3  # clear of the pips
        pygame.draw.aacircle(surface, theme.panel, middle, radius + 2)
        pygame.draw.aacircle(surface, theme.text if result else theme.raised, middle, radius)
        mark = icon("tick" if result else "close", round(radius * 1.6), theme.ink if result else theme.text)
        surface.blit(mark, mark.get_rect(center=middle))


def _plate(size: tuple[int, int], edge: Colour, theme: Theme, unit: float) -> pygame.Surface:
    picture, cut = pygame.Surface(size, pygame.SRCALPHA), min(size[1] // 5, round(14 * unit))
    right, bottom = size[0] - 2, size[1] - 2
    corners = [(1, cut), (cut, 1), (right, 1), (right, bottom - cut), (right - cut, bottom), (1, bottom)]
    pygame.draw.polygon(picture, (*theme.panel, 240), corners)
    pygame.draw.polygon(picture, edge, corners, max(round(2 * unit), 1))
    return picture


@kept
def card_picture(card: DiceCard, theme: Theme, unit: float, small: bool, tumble: int = TUMBLES) -> pygame.Surface:
    """Until `tumble` reaches TUMBLES its dice are still rolling, and it gives nothing away."""
    colour, rolls = getattr(theme, card.meaning), card.rolls[-MOST_ON_A_CARD:]
    side, pad = (round(size * unit) for size in ((34, 6) if small else (72 if len(rolls) < 3 else 52, 13)))
    verdict = text.line(card.verdict, round((19 if small else 42 if rolls else 54) * unit), colour, True)
    detail = text.line(card.detail, round((18 if small else 21) * unit), theme.text, True, round(460 * unit))
    lines = [line for line, words in ((verdict, card.verdict), (detail, card.detail)) if words]
    if card.purpose and not small:
        lines.insert(0, text.line(card.purpose, round(20 * unit), theme.text, True, round(560 * unit)))
    left = pad * 3 // 2 + len(rolls) * (side + pad) + (side // 6 if rolls else 0)  # a tick sticks out
    wide = sum(line.width + pad for line in lines) if small else max(line.width for line in lines) + pad
    tall = side if small else max(sum(line.height for line in lines) - pad, side if rolls else 0)
    tall += pad // 2 if len(lines) > 2 else 0
    at_rest = tumble >= TUMBLES or not rolls
    picture = _plate((left + wide + pad, tall + 2 * pad), colour if at_rest else theme.dim, theme, unit)
    for place, roll in enumerate(rolls):
        spot = pygame.Rect(pad * 3 // 2 + place * (side + pad), (picture.height - side) // 2, side, side)
        if at_rest:
            _draw_die(picture, roll, spot, theme, 0 if small else -8)
        else:
            _draw_die(picture, Roll("", (3, 6, 2, 5, 4)[(tumble + place) % 5]), spot, theme, 70 * tumble + 20)
    x, y = left, (picture.height - sum(line.height for line in lines)) // 2
    if card.question and not at_rest:
        write, size = (text.line, round(18 * unit)) if small else (text.paragraph, round(20 * unit))
        is_cut = small and text.width_of(card.question, size) > wide  # then what it needs matters most
        asked = write(capital(card.question.split(", ")[-1]) if is_cut else card.question, size, theme.text, True, wide)
        picture.blit(asked, asked.get_rect(midleft=(x, picture.height // 2)))
    for line in lines if at_rest else ():
        picture.blit(line, (x, (picture.height - line.height) // 2 if small else y))
        x, y = (x + line.width + pad, y) if small else (x, y + line.height - pad // 4)
    return picture


def _tray_room(labels: Labels, most: int, pitch: int, unit: float) -> tuple[pygame.Rect, int] | None:
    """The first corner that has room, and for how many dice."""
    inside = labels.area.inflate(-20 * unit, -16 * unit)
    for count, corner in product(range(most, 0, -1), ("bottomright", "topright", "topleft")):
        tray = pygame.Rect(0, 0, pitch * count + 8 * unit, 88 * unit).move_to(**{corner: getattr(inside, corner)})
        if tray.collidelist(labels.taken) < 0:
            return tray, count
    return None


def draw_tray(canvas: Canvas, rolls: Sequence[Roll]) -> None:
    """The latest rolls that fit, in a row."""
    surface, theme, unit = canvas.surface, canvas.theme, canvas.unit
    side, pitch = round(46 * unit), round(96 * unit)
    rolls = [roll for roll in rolls if roll.name not in SETTING_UP]
    most = min(int(canvas.labels.area.w * 0.68) // pitch, 10, len(rolls))
    if not (room := _tray_room(canvas.labels, most, pitch, unit)):
        return
    tray, rolls = room[0], rolls[-room[1] :]
    canvas.labels.taken.append(tray)
    pygame.draw.rect(surface, theme.panel, tray, border_radius=round(10 * unit))
    for place, roll in enumerate(rolls):
        die = pygame.Rect(0, tray.top + 8 * unit, side, side)
        die.centerx = round(tray.left + 4 * unit + pitch * (place + 0.5))
        _draw_die(surface, roll, die, theme)
        words = roll.name if passed(roll) is None else f"{roll.name} {roll.need}"
        words = roll.about if roll.name == "priority" else words
        name = text.line(words, round(14 * unit), theme.dim, False, pitch)
        surface.blit(name, name.get_rect(midtop=(die.centerx, die.bottom + 9 * unit)))
