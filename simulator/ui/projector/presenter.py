"""Running a tour in the window, and lending the presenter a copy of it to try things on."""

from collections import deque
from collections.abc import Callable, Sequence

from simulator.game import Game, check_shot, load
from simulator.model.bundled import TOUR
from simulator.model.errors import IllegalStep
from simulator.model.events import Moment
from simulator.ui.projector.cast import cast_of
from simulator.ui.projector.projector import Projector
from simulator.ui.projector.tour import Tour
from simulator.ui.session.session import Session
from simulator.ui.tools.board_input import BoardInput
from simulator.ui.tools.shoot import Shoot


class Presenter:
    """A tour has tools of its own, so that the player's are as they were left when it ends."""

    def __init__(self, session: Session, projector: Projector, new_input: Callable[[], BoardInput]) -> None:
        self.session, self.projector, self._new_input = session, projector, new_input
        self.start_afresh()

    def start_afresh(self) -> None:
        """On the main game, with new tools and no tour."""
        self.session.show_game(self.session.main)
        self.tour: Tour | None = None
        self.trying, self._shown_at = False, -1
        self.board_input = self._own_input = self._new_input()
        self._own_selection: list[str] = []

    @property
    def showing(self) -> Tour | None:
        return None if self.trying else self.tour

    def start(self, history: Sequence[Moment]) -> None:
        try:
            tour = Tour(history, self.session.clock)
        except IllegalStep as error:
            self.session.notices.tell(str(error))
            return
        self._put_down()
        self._own_selection = self._own_selection if self.tour else self.session.selection.ids
        self.tour, self.trying = tour, False
        self.projector.audience.view.to_come = deque(cast_of(tour.history))
        self.back_to_the_tour()
        self._take_up(tour)
        if not self.projector.on:
            self.projector.switch()

    def start_bundled(self, board: str = TOUR) -> None:
        game = load(board)
        game.run()
        self.start(game.history)

    def _put_down(self) -> None:
        self.board_input.let_go()
        self.board_input.toolbox.tool.leave()

    def _take_up(self, tour: Tour) -> None:
        """The picture stays where the tour had it, and its fighter is ready to shoot."""
        tilted = self.board_input.camera.tilted
        self.board_input, step = self._new_input(), tour.history[tour.stop.step].step or {}
        self.board_input.tilt(tilted)
        who = step.get("fighter")
        self.board_input.look_at(tour.stop.box)
        self.session.selection.select(
            [f.id for f in self.session.state.on_board if f.weapons and who in (None, f.id)][:1]
        )
        self.board_input.toolbox.use(Shoot)
        if tour.stop.asking and step.get("do") == "shoot":
            self.board_input.toolbox.show_shot(check_shot(self.session.state, step))
        self.projector.sheet = ""

    def keep_up(self) -> None:
        if tour := self.showing:
            if self.projector.audience.view.is_sketchy:
                tour.hold_title()
            tour.advance()
            if tour.place != self._shown_at:
                self._shown_at = tour.place
                self.session.show_game(Game(tour.history, tour.stop.step - tour.stop.asking))

    def take_over(self) -> None:
        if tour := self.showing:
            self.keep_up()
            self.trying, tour.by_itself = True, False
            self._take_up(tour)
            self.session.notices.tell("You have the board. F9 goes back to the tour", bad=False)

    def back_to_the_tour(self, place: int | None = None) -> None:
        if tour := self.tour:
            if self.trying:
                self._put_down()
            self.trying, self._shown_at = False, -1
            tour.go(tour.place if place is None else place)
            self.keep_up()

    def step(self, way: int) -> None:
        if tour := self.tour:
            if self.trying:
                self.back_to_the_tour()
            else:
                tour.step(way)

    def play_or_pause(self) -> None:
        if tour := self.tour:
            tour.by_itself = not tour.by_itself
            if self.trying or tour.over:
                self.back_to_the_tour(0 if tour.over else None)

    def end(self) -> None:
        if self.tour:
            self._put_down()
            self.session.show_game(self.session.main)
            self.tour, self.trying = None, False
            self.projector.audience.view.to_come.clear()
            self.board_input = self._own_input
            self.session.selection.select(self._own_selection)
            self.board_input.toolbox.tool.enter()

    def leave_audience(self) -> None:
        """With one display, the end of a tour must not be what shows the room the Arbitrator's window."""
        was_touring = bool(self.tour)
        self.end()
        if not (was_touring and self.projector.takes_over and self.session.with_secrets.secrets):
            self.projector.show_on(None)
