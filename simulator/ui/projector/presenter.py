"""Running a tour in the window, and lending the presenter a copy of it to try things on."""

from collections.abc import Callable, Sequence

from simulator.game import Game, check_shot, load
from simulator.model.bundled import TOUR
from simulator.model.errors import IllegalStep
from simulator.model.events import Moment
from simulator.ui.hand import Hand
from simulator.ui.projector.projector import Projector
from simulator.ui.projector.tour import Tour
from simulator.ui.session import Session


class Presenter:
    """A tour has tools of its own, so that the player's are as they were left when it ends."""

    def __init__(self, session: Session, projector: Projector, new_hand: Callable[[], Hand]) -> None:
        self.session, self.projector, self._new_hand = session, projector, new_hand
        self.start_afresh()

    def start_afresh(self) -> None:
        """On the main game, with new tools and no tour."""
        self.session.lend(self.session.main)
        self.tour: Tour | None = None
        self.trying, self._lent_at = False, -1
        self.hand = self._own_hand = self._new_hand()
        self._own_selection: list[str] = []

    @property
    def showing(self) -> Tour | None:
        return None if self.trying else self.tour

    def start(self, history: Sequence[Moment]) -> None:
        try:
            tour = Tour(history, self.session.clock)
        except IllegalStep as error:
            self.session.tell(str(error))
            return
        self._put_down()
        self._own_selection = self._own_selection if self.tour else self.session.selected
        self.tour, self.trying = tour, False
        self.back_to_the_tour()
        self._take_up(tour)
        if not self.projector.on:
            self.projector.switch()

    def start_bundled(self, board: str = TOUR) -> None:
        game = load(board)
        game.run()
        self.start(game.history)

    def _put_down(self) -> None:
        self.hand.let_go()
        self.hand.toolbox.tool.leave()

    def _take_up(self, tour: Tour) -> None:
        """The picture stays where the tour had it, and its fighter is ready to shoot."""
        self.hand, step = self._new_hand(), tour.history[tour.stop.step].step or {}
        who = step.get("fighter")
        self.hand.look_at(tour.stop.box)
        self.session.selected = [f.id for f in self.session.state.on_board if f.weapons and who in (None, f.id)][:1]
        self.hand.toolbox.use("S")
        if tour.stop.asking and step.get("do") == "shoot":
            self.hand.toolbox.show_shot(check_shot(self.session.state, step))
        self.projector.sheet = ""

    def keep_up(self) -> None:
        if tour := self.showing:
            tour.advance()
            if tour.place != self._lent_at:
                self._lent_at = tour.place
                self.session.lend(Game(tour.history, tour.stop.step - tour.stop.asking))

    def take_over(self) -> None:
        if tour := self.showing:
            self.keep_up()
            self.trying, tour.by_itself = True, False
            self._take_up(tour)

    def back_to_the_tour(self, place: int | None = None) -> None:
        if tour := self.tour:
            if self.trying:
                self._put_down()
            self.trying, self._lent_at = False, -1
            tour.go(tour.place if place is None else place)
            self.keep_up()

    def step(self, way: int) -> None:
        if tour := self.tour:
            self.back_to_the_tour() if self.trying else tour.step(way)

    def play_or_pause(self) -> None:
        if tour := self.tour:
            tour.by_itself = not tour.by_itself
            if self.trying or tour.over:
                self.back_to_the_tour(0 if tour.over else None)

    def end(self) -> None:
        if self.tour:
            self._put_down()
            self.session.lend(self.session.main)
            self.tour, self.trying = None, False
            self.hand, self.session.selected = self._own_hand, self._own_selection
            self.hand.toolbox.tool.enter()

    def leave_audience(self) -> None:
        """With one display, the end of a tour must not be what shows the room the Arbitrator's window."""
        was_touring = bool(self.tour)
        self.end()
        if not (was_touring and self.projector.takes_over and self.session.with_secrets.secrets):
            self.projector.show_on(None)
