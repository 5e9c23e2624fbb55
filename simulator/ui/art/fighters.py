"""Fighters, seen from above."""

from functools import lru_cache

from simulator.geometry.measure import Point, along
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.core.levels import floor_at
from simulator.rules.core.moments import notes_on
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import mix

CROWD, TOO_SMALL = 60, 6  # in a crowd, a base whose radius is fewer pixels than this is a dot with no name
MARKS = {"pinned": "Pinned", "injured": "Injured", "blaze": "On fire"}


def _initial(name: str) -> str:
    """Numbered fighters go by their number."""
    last = name.rpartition(" ")[2]
    return last if last.isdigit() and len(last) < 3 else name[:1].upper()


@lru_cache(maxsize=1024)
def _nose(at: Point, facing: float, rim: float, length: float) -> tuple[Point, ...]:
    """The pointer that shows which way a fighter faces."""
    corners = (-24, rim), (0, rim + length), (24, rim), (0, rim)
    return tuple(along(at, facing + turn, out) for turn, out in corners)


def draw_fighter(canvas: Canvas, state: State, fighter: Fighter, at: Point, gang: int, as_ring: bool = False) -> None:
    """At true size. Every second gang is drawn hollow, so that gangs differ by more than colour."""
    theme, radius = canvas.theme, fighter.radius
    if not canvas.shows(at, 2):
        return
    colour, hollow = theme.gangs[gang % len(theme.gangs)], gang % 2
    canvas.keep_clear(at, radius + canvas.inches(2))
    if radius < canvas.inches(TOO_SMALL) and len(state.fighters) > CROWD:
        (canvas.ring if hollow or as_ring else canvas.disc)(at, max(radius, canvas.inches(3)), colour)
        return
    marks = [MARKS.get(mark, mark.title()) for mark in (fighter.status, *fighter.conditions) if mark != "active"]
    marks += [f'{fighter.z:g}" up'] if fighter.z else []
    marks += notes_on(state, fighter)
    if floor_at(state, at) > fighter.z and at == fighter.at:
        marks.append("below")
    spent = state.battle and state.battle.phase == "action" and not fighter.ready
    acting = state.activation and state.activation.fighter == fighter.id
    name = " · ".join([fighter.name[:24], *marks]) + (" ✓" if spent and not acting else "")
    canvas.name(at, name, theme.dim if spent and not acting else theme.text, radius * 1.3)
    if as_ring:
        canvas.ring(at, radius + canvas.inches(5), colour, 3)
        return
    fill = mix(theme.space, colour, 0.1) if hollow else mix(colour, theme.room, 0.3 * fighter.prone)
    canvas.disc(at, radius + canvas.inches(1.5), theme.space)
    canvas.disc(at, radius, colour if hollow else fill)
    if hollow:
        canvas.disc(at, radius * 0.74, fill)
    letter = colour if hollow else theme.ink
    if fighter.status == "injured":
        for turn in (45, 135):
            canvas.line([along(at, turn, radius * 0.7), along(at, turn, -radius * 0.7)], letter, 3)
    else:
        canvas.glyph(at, _initial(fighter.name), radius * 1.1, letter)
    if fighter.standing:
        rim = radius + canvas.inches(1)
        canvas.polygon(_nose(at, fighter.facing, rim, max(radius * 0.36, canvas.inches(5))), theme.text)
    if "blaze" in fighter.conditions:
        canvas.ring(at, radius + canvas.inches(5), theme.danger, 2, dash=3)
