"""Missed, Scattered, Drifted and Knocked back: what each asks for."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

from simulator.analysis.table import odds_of
from simulator.geometry.measure import Point, along, bearing_to
from simulator.model.places import compass
from simulator.model.tiles import Segment
from simulator.model.weapons import Profile
from simulator.model.words import listed, sentence, whole_percent
from simulator.rules.core.handling import handling
from simulator.rules.core.sight import Cover
from simulator.ui.board.fittings import FINGER
from simulator.ui.board.scene import Scene
from simulator.ui.board.tracker import badge
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Colour, Theme
from simulator.ui.kit.widgets import Button, choices, switch
from simulator.ui.tools.table.card import AnswerCard
from simulator.ui.tools.table.check import Check, Told, point_of
from simulator.ui.tools.table.marks import ARROW_PIXELS, draw_direction
from simulator.ui.tools.table.positions import pixel_of
from simulator.ui.tools.tool import Pointer, attempt


def _is_on(pointer: Pointer, at: Point) -> bool:
    return math.dist(pointer.at, at) <= FINGER * pixel_of(pointer)


class MissedCheck(Check):
    label, icon, roles = "Missed", "missed", ("Shooter", "Target")
    shows_odds, skill = False, 4
    cover: Cover = "open"

    @staticmethod
    def colour(theme: Theme) -> Colour:
        return theme.accent

    @staticmethod
    def suits(profile: Profile) -> bool:
        return handling(profile).form == "line" and not handling(profile).melee

    def asks_for(self) -> str:
        untold = self.roles[len(self.told.bases) :]
        return f"Tap where the {untold[0].lower()} stands" if untold else ""

    def gather(self, pointer: Pointer) -> None:
        self.tell_base(pointer)

    def step(self) -> dict[str, Any]:
        shooter, target = self.told.bases
        return {"do": "missed", "shooter": shooter, "target": target, **self.weapon}

    def extras(self) -> list[Button]:
        return [switch("Odds", self, "shows_odds", "The range, the roll to hit and the chances, before you roll")]

    def cancel(self) -> bool:
        had, self.shows_odds = self.shows_odds, False
        return had or super().cancel()

    def card(self, card: AnswerCard) -> None:
        if not self.shows_odds or self.asks_for():
            super().card(card)
            return
        state, step = self.positions.state, self.step()
        find = partial(odds_of, state, self.skill, self.cover, **step)
        odds = self.session.answers.remember("odds", (step, self.skill, self.cover), lambda: attempt(find), state)
        card.header("Odds", "dice", card.theme.accent, Button("Back", self.cancel))
        card.buttons(choices(self, "skill", {f"BS {skill}+": skill for skill in range(2, 7)}), size=17)
        card.buttons(choices(self, "cover", {"In the open": "open", "Partial cover": "partial", "Full cover": "full"}))
        if isinstance(odds, str):
            card.words(sentence(odds))
            return
        card.words(odds.words, 21)
        card.words(f"Hit {whole_percent(odds.hit)}", 28, card.theme.accent)
        if strays := [f"{name} {whole_percent(chance)}" for name, chance in odds.strays.items()]:
            card.words(f"Stray on {listed(strays)}", 23, card.theme.stray)
        if odds.breach:
            card.words(f"Breach {whole_percent(odds.breach)}", 23, card.theme.danger)


class DirectedCheck(Check):
    """One with a Scatter die for the way, and another die for how far."""

    sides, first_question = 6, ""

    def start(self, told: Told) -> Point | None:
        raise NotImplementedError

    def asks_for(self) -> str:
        told = self.told
        if not self.start(told):
            return self.first_question
        if told.bearing is None:
            return "On the board, tap the way that the Scatter die points"
        return "" if told.distance else f"Tap what the D{self.sides} shows"

    def aim(self, pointer: Pointer) -> None:
        if start := self.start(self.told):
            self.tell(bearing=round(bearing_to(start, pointer.at)) % 360, error=self.positions.error_at(pointer))

    def holds(self, pointer: Pointer) -> bool:
        start, bearing = self.start(self._told), self._told.bearing
        if not start or bearing is None:
            return bool(start)
        return _is_on(pointer, along(start, bearing, ARROW_PIXELS * pixel_of(pointer)))

    def dragged(self, told: Told, start: Pointer, end: Pointer) -> Told:
        centre = self.start(told)
        turns = centre and DirectedCheck.holds(self, start)
        return replace(told, bearing=round(bearing_to(centre, end.at)) % 360) if centre and turns else told

    def faces(self) -> list[Button]:
        told = self.told
        faces = range(1, self.sides + 1) if self.start(told) else ()
        return [Button(str(n), partial(self.tell, distance=n), n == told.distance) for n in faces]

    def dice(self, card: AnswerCard) -> None:
        """In the order in which they are read: the way, and then how far."""
        if not (faces := self.faces()):
            return
        bearing, theme = self.told.bearing, card.theme
        words = "Tap the Scatter die's way on the board."
        if bearing is not None:
            words = f"It points {compass((0, 0), along((0, 0), bearing, 1))}. The D{self.sides} shows:"
        if self._asks_for_a_die or not card.is_cramped:
            card.words(words, 19, theme.text if self._asks_for_a_die else theme.dim, self._asks_for_a_die)
        card.buttons(faces, size=28)

    @property
    def _asks_for_a_die(self) -> bool:
        asked = self.asks_for()
        return bool(asked and self.faces()) and asked == DirectedCheck.asks_for(self)

    def prompt(self, card: AnswerCard) -> None:
        if not self._asks_for_a_die:  # which has its own line
            super().prompt(card)

    def lines(self, pixel: float) -> list[Segment]:
        start, bearing = self.start(self.told), self.told.bearing
        arrow = [(start, along(start, bearing, ARROW_PIXELS * pixel))] if start and bearing is not None else []
        return super().lines(pixel) + arrow

    def draw(self, scene: Scene) -> None:
        super().draw(scene)
        told = self.told
        if (start := self.start(told)) and (told.bearing is not None or not self.answer):
            scene.over.append(lambda canvas: draw_direction(start, told.bearing, self.colour(canvas.theme), canvas))


class ScatteredCheck(DirectedCheck):
    label, icon, first_question = "Scattered", "scattered", "Tap where the Blast marker was placed"
    roles, usual_blast = ("Shooter",), 3
    wants_shooter = misfired = on_target = False
    rolls_last = True  # the hull's, after whoever is under the marker

    @staticmethod
    def colour(theme: Theme) -> Colour:
        return theme.accent

    @staticmethod
    def suits(profile: Profile) -> bool:
        return handling(profile).form == "blast"

    def start(self, told: Told) -> Point | None:
        return point_of(told) if told.point else None

    def gather(self, pointer: Pointer) -> None:
        if self._lacks_shooter:
            self.tell_base(pointer)
        elif self.told.point:
            self.aim(pointer)
        else:
            self.tell_point(pointer)

    @property
    def _is_misfire(self) -> bool:
        return self.misfired and self.told.distance == 1

    @property
    def _is_hit(self) -> bool:
        return self.on_target and not self.told.distance

    @property
    def _lacks_shooter(self) -> bool:
        return (self.wants_shooter or self._is_misfire) and not self.told.bases

    def asks_for(self) -> str:
        if self._lacks_shooter:
            return "Tap whoever threw or fired it"
        return "" if self._is_hit else super().asks_for()

    def _switch_shooter(self) -> None:
        self.wants_shooter, self.misfired = not (self.told.bases or self._lacks_shooter), False
        self.tell(bases=())

    def _hit(self) -> None:
        self.on_target = True
        self.tell(distance=0, bearing=None)

    def dice(self, card: AnswerCard) -> None:
        """The range and the roll to hit come before any scatter, and a misfire after it."""
        if self.told.point:
            shooter = Button("Check range", self._switch_shooter, bool(self.told.bases) or self._lacks_shooter)
            card.buttons([shooter, Button("It hit", self._hit, self._is_hit, "The marker stays where it was placed")])
        super().dice(card)

    def extras(self) -> list[Button]:
        return [switch("On the shooter", self, "misfired")] if self.told.distance == 1 else []

    def holds(self, pointer: Pointer) -> bool:
        return super().holds(pointer) or not self._told.point or _is_on(pointer, point_of(self._told))

    def dragged(self, told: Told, start: Pointer, end: Pointer) -> Told:
        """One drag can give both the place and the way."""
        on_board, error = self.session.state.deck.tile_at, self.positions.error_at
        if not told.point and on_board(start.at):
            return replace(told, point=start.place(), error=error(start), bearing=round(bearing_to(start.at, end.at)))
        if told.bearing is not None and _is_on(start, point_of(told)) and on_board(end.at):
            return replace(told, point=end.place(), error=error(end))
        return super().dragged(told, start, end)

    def step(self) -> dict[str, Any]:
        told = self.told
        step: dict[str, Any] = {"do": "scattered", "at": told.point, **self.weapon}
        step |= {} if self._is_hit else {"bearing": told.bearing, "distance": told.distance}
        step |= {"shooter": told.bases[0]} if told.bases else {}
        return step | ({"misfire": True} if self._is_misfire else {})

    def draw(self, scene: Scene) -> None:
        super().draw(scene)
        if self.told.point:
            scene.over.append(partial(_draw_point, point_of(self.told), "Aimed here", "shoot"))


def _draw_point(at: Point, words: str, icon: str, canvas: Canvas) -> None:
    badge(canvas, at, icon, 17, canvas.theme.accent, canvas.theme.space, canvas.theme.accent)
    canvas.tag(at, words, canvas.theme.accent, canvas.inches(20))


class DriftedCheck(DirectedCheck):
    label, icon, roles = "Drifted", "drifted", ("Meant to land",)
    sides, first_question = 3, "Tap where the leap should have landed"

    @staticmethod
    def colour(theme: Theme) -> Colour:
        return theme.drift

    def start(self, told: Told) -> Point | None:
        base = self.positions.crowd(self.positions.state).fighters.get(told.bases[0]) if told.bases else None
        return base.at if base else None

    def gather(self, pointer: Pointer) -> None:
        if self.told.bases:
            self.aim(pointer)
        else:
            self.tell_base(pointer)

    def step(self) -> dict[str, Any]:
        told = self.told
        return {"do": "drifted", "base": told.bases[0], "bearing": told.bearing, "distance": told.distance}


class KnockedBackCheck(Check):
    label, icon, roles = "Knocked back", "knocked back", ("Hit",)

    @staticmethod
    def colour(theme: Theme) -> Colour:
        return theme.drift

    @staticmethod
    def suits(profile: Profile) -> bool:
        return not handling(profile).harmless

    @property
    def wielder(self) -> None:
        """Its one base is the victim's."""

    def asks_for(self) -> str:
        if not self.told.point:
            return "Tap the attacker, or the middle of the blast"
        return "" if self.told.bases else "Tap whoever was hit"

    def gather(self, pointer: Pointer) -> None:
        if self.told.point:
            self.tell_base(pointer)
        else:
            self.tell_point(pointer)

    def holds(self, pointer: Pointer) -> bool:
        return bool(self._told.point) and _is_on(pointer, point_of(self._told)) and not self._is_on_the_victim(pointer)

    def _is_on_the_victim(self, pointer: Pointer) -> bool:
        base = self.positions.base_at(pointer, tapped=False)
        is_nearer = base and math.dist(base.at, pointer.at) < math.dist(point_of(self._told), pointer.at)
        return bool(base and is_nearer and base.id in self._told.bases)

    def dragged(self, told: Told, start: Pointer, end: Pointer) -> Told:
        return replace(told, point=end.place(), error=self.positions.error_at(end)) if self.holds(start) else told

    def step(self) -> dict[str, Any]:
        return {"do": "knocked-back", "base": self.told.bases[0], "source": self.told.point, **self.weapon}

    def draw(self, scene: Scene) -> None:
        super().draw(scene)
        if self.told.point:
            scene.over.append(partial(_draw_point, point_of(self.told), "From here", "missed"))
