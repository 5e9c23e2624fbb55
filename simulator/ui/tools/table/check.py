"""What the five checks share: gathering what they ask for, showing the answer, and applying it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from simulator.analysis.table import TableAnswer, ask, doubts_about
from simulator.analysis.table.answers import TableOutcome
from simulator.geometry.measure import Point, along
from simulator.model.fighters import Fighter, Stats
from simulator.model.state import State
from simulator.model.tiles import SHUT, Segment
from simulator.model.weapons import Profile
from simulator.model.words import sentence
from simulator.rules.tabletop.bases import BY_EYE
from simulator.rules.tabletop.mishaps import rush_through
from simulator.ui.board.fittings import LEAST_BASE_PIXELS
from simulator.ui.board.scene import Scene
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import Colour, Theme
from simulator.ui.kit.widgets import Button
from simulator.ui.panels.file_menu import FileMenu
from simulator.ui.tools.table.card import AnswerCard
from simulator.ui.tools.table.job import Job
from simulator.ui.tools.table.marks import draw_answer
from simulator.ui.tools.table.own_weapon import STRENGTHS
from simulator.ui.tools.table.positions import Positions, fittings_at
from simulator.ui.tools.table.weapons import WeaponPicker
from simulator.ui.tools.tool import Pointer, attempt


@dataclass(frozen=True)
class Told:
    """What the players have told a check so far."""

    bases: tuple[str, ...] = ()  # one for each of its roles
    point: tuple[float, ...] = ()  # as a step takes it
    error: float = BY_EYE  # of the point and the direction
    bearing: float | None = None
    distance: int = 0
    strength: int = 0  # of whoever throws or swings the weapon


class Check(Job):
    roles: tuple[str, ...] = ()  # the label of each base that it asks for
    suits: Callable[[Profile], bool] | None = None  # which weapons it takes, if any
    usual_blast = 0
    rolls_last = False  # on its card, where they otherwise come before the notes

    def __init__(self, positions: Positions, file_menu: FileMenu, begin: Callable[[Job | None], None]) -> None:
        super().__init__(positions, file_menu, begin)
        self._told = Told()
        suits = type(self).suits
        self.picker = WeaponPicker(file_menu.preferences, suits, self.usual_blast) if suits else None

    @property
    def told(self) -> Told:
        """As a drag would leave it, and without any base that has gone since."""
        told = self.dragged(self._told, *self.stroke) if self.stroke else self._told
        there = [base.id for base in self.positions.crowd(self.session.state).on_board]
        kept = next((place for place, name in enumerate(told.bases) if name not in there), len(told.bases))
        return replace(told, bases=told.bases[:kept])

    def tell(self, **changes: Any) -> None:
        self._told = replace(self.told, **changes)

    def tell_point(self, pointer: Pointer) -> None:
        if base := self.positions.base_at(pointer):
            self.tell(point=(*base.at, base.z), error=self.positions.error_at(pointer))
        elif self.session.state.deck.tile_at(pointer.at):
            self.tell(point=pointer.place(), error=self.positions.error_at(pointer))

    def tell_base(self, pointer: Pointer) -> None:
        bases = self.told.bases
        if (name := self.positions.take(pointer)) and name not in bases:
            self.tell(bases=(*bases, name))

    @property
    def weapon(self) -> dict[str, Any]:
        """As keys of its step."""
        strength = {"strength": self.told.strength} if self.told.strength and self._goes_by_strength else {}
        return self.picker.keys | strength if self.picker else {}

    @property
    def wielder(self) -> Fighter | None:
        """Whoever used the weapon, if that has been told."""
        bases = self.told.bases
        return self.positions.crowd(self.session.state).fighters[bases[0]] if bases else None

    def needs_strength(self, profile: Profile) -> bool:
        return profile.adds_strength or bool(profile.thrown and self.wielder)

    @property
    def _goes_by_strength(self) -> bool:
        return bool(self.picker and self.needs_strength(self.picker.profile))

    def asks_for(self) -> str:
        """What it needs next. Nothing once it can answer."""
        raise NotImplementedError

    def step(self) -> dict[str, Any]:
        """For when it needs nothing more."""
        raise NotImplementedError

    def gather(self, pointer: Pointer) -> None:
        """A tap, while it needs more."""
        raise NotImplementedError

    def dragged(self, told: Told, start: Pointer, end: Pointer) -> Told:
        return told

    def notes(self, answer: TableAnswer) -> Sequence[str]:
        return answer.notes

    def faces(self) -> list[Button]:
        """Of the die that it asks for."""
        return []

    def dice(self, card: AnswerCard) -> None:
        """The buttons for what has been rolled."""

    def prompt(self, card: AnswerCard) -> None:
        card.words(sentence(self.asks_for()))

    def tests(self, card: AnswerCard) -> None:
        """The buttons for the tests that the answer calls for."""

    def extras(self) -> list[Button]:
        """What else can be told or asked, once there is an answer."""
        return []

    def hint(self) -> str:
        return "" if self.asks_for() else "Tap to add anyone near. Drag a base to match the table."

    @property
    def answer(self) -> TableAnswer | str | None:
        """Or else why there is none."""
        if self.asks_for():
            return None
        state, step = self.positions.state, self.step()
        return self.session.answers.remember("table", step, lambda: attempt(lambda: ask(state, **step)), state)

    @property
    def is_unfinished(self) -> bool:
        return isinstance(self.answer, TableAnswer)

    def cancel(self) -> bool:
        return bool(self.picker and self.picker.close())

    def tap(self, pointer: Pointer) -> None:
        if self.asks_for():
            self.gather(pointer)
        elif base := self.positions.base_at(pointer):
            self.positions.selected = base.id
        elif not self._works_a_door(pointer) and self.session.state.deck.tile_at(pointer.at):
            self.positions.put(pointer)

    def _works_a_door(self, pointer: Pointer) -> bool:
        """So that a door which the tracker has wrong need not end the check. One with air behind it is left alone."""
        state = self.session.state
        door = next((one.id for one in fittings_at(state, pointer) if one.kind == "door"), None)
        if not door or pointer.true_scale or self.positions.photo or rush_through(state, door).reach:
            return False
        return self.session.play(do="opened-door" if state.doors[door] in SHUT else "shut-door", door=door)

    def drop(self, start: Pointer, end: Pointer) -> None:
        if (told := self.dragged(self._told, start, end)) != self._told:
            self._told = told
        elif self.asks_for():
            self.gather(end)
        elif self.session.state.deck.tile_at(end.at):
            self.positions.put(end)

    def apply(self, outcome: TableOutcome) -> None:
        if self.session.play(**outcome.step):
            self.begin(None)

    def lines(self, pixel: float) -> list[Segment]:
        lines = [(point_of(self.told), point_of(self.told))] if self.told.point else []
        if not isinstance(answer := self.answer, TableAnswer):
            return lines
        lines += [(answer.shot.start, answer.shot.end)] if answer.shot else []
        if blast := answer.blast:
            lines += [(blast.at, along(blast.at, way, blast.radius)) for way in range(0, 360, 45)]
        lines += [(measure.start, measure.end) for measure in answer.place.measures] if answer.place else []
        return lines + [(shove.path[0], shove.path[-1]) for shove in answer.shoves]

    def colours(self, theme: Theme) -> Mapping[str, Colour]:
        at_stake = answer.at_stake if isinstance(answer := self.answer, TableAnswer) else ()
        return dict.fromkeys(at_stake, theme.stray) | dict.fromkeys(self.told.bases, self.colour(theme))

    def draw(self, scene: Scene) -> None:
        if isinstance(answer := self.answer, TableAnswer):
            scene.under.append(partial(draw_answer, scene.state, answer))
            scene.headline = " ".join(answer.lines[: 1 + len(answer.rolls)])
        else:
            scene.headline = sentence(answer or self.asks_for())
        colours = self.colours(self.file_menu.preferences.theme)
        scene.over.append(partial(self._draw_roles, self.positions.crowd(scene.state), self.told.bases, colours))

    def _draw_roles(self, crowd: State, bases: tuple[str, ...], colours: Mapping[str, Colour], canvas: Canvas) -> None:
        roles = dict(zip(bases, self.roles, strict=False))
        for id, colour in colours.items():
            if base := crowd.fighters.get(id):
                radius = max(base.radius, canvas.inches(LEAST_BASE_PIXELS)) + canvas.inches(9)
                canvas.ring(base.at, radius, colour, 3)
                canvas.keep_clear(base.at, radius - canvas.inches(3))
                if roles.get(id):
                    canvas.tag(base.at, roles[id], colour, radius)

    def card(self, card: AnswerCard) -> None:
        picker, answer = self.picker, self.answer
        if picker and picker.is_open:
            picker.page(card)
            return
        has_begun = answer or self.faces()  # the weapon comes first, and then makes way for the dice
        weapon = Button(picker.recent[0].title, picker.open) if picker and has_begun else None
        card.header(self.label, self.icon, self.colour(card.theme), self.close, weapon)
        self.dice(card)  # before the answer, so that they stay under the finger as it changes
        if answer and self._goes_by_strength:
            strength = self.told.strength or (self.wielder.stats if self.wielder else Stats()).s
            strength = min(max(strength, STRENGTHS[0]), STRENGTHS[-1])
            card.stepper("Fighter's Strength", strength, STRENGTHS, lambda chosen: self.tell(strength=chosen))
        if isinstance(answer, TableAnswer):
            self._answer(card, answer)
            return
        if answer:
            card.words(sentence(answer))
        else:
            self.prompt(card)
        if picker and not has_begun:
            card.note("With which weapon?")
            picker.at_hand(card)

    def _answer(self, card: AnswerCard, answer: TableAnswer) -> None:
        if answer.place:
            card.place(answer.verdict, answer.place)
        else:
            card.words(answer.headline, 23)
        self.tests(card)
        rolls = [partial(card.roll, roll) for roll in answer.rolls]
        notes = [partial(card.note, note, card.theme.text) for note in self.notes(answer)]
        for add in [*notes, *rolls] if self.rolls_last else [*rolls, *notes]:
            add()
        self._doubts(card, answer)
        card.buttons([*self.extras(), *self._outcomes(answer)], size=23, height=66)

    def _outcomes(self, answer: TableAnswer) -> list[Button]:
        theme, last = self.file_menu.preferences.theme, answer.outcomes[-1:]
        colour = theme.danger if answer.breach else self.colour(theme)
        return [Button(one.label, partial(self.apply, one), one in last, colour=colour) for one in answer.outcomes]

    def next_buttons(self) -> list[Button]:
        return [*self.faces(), *(self._outcomes(answer) if isinstance(answer := self.answer, TableAnswer) else ())]

    def _doubts(self, card: AnswerCard, answer: TableAnswer) -> None:
        """They wait for the finger to rest, and room is kept for them meanwhile."""
        if not answer.calls:
            return
        state, step, error = self.session.state, self.step(), self.told.error
        doubts = None
        if not (self.positions.dragged or self.stroke):
            doubts = self.session.answers.later("doubts", step, lambda: doubts_about(state, error=error, **step))
        is_close = bool(doubts and doubts.calls)
        card.words(doubts.words if doubts else "…", 17, card.theme.accent if is_close else card.theme.dim, is_close, 2)


def point_of(told: Told) -> Point:
    return told.point[0], told.point[1]
