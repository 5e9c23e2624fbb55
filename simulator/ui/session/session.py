"""The game that the window has open, and the one way in which the window changes it."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from simulator.dice.questions import Face, Question, Roll
from simulator.dice.rolling import Asking, Roller, Waiting
from simulator.files.saves.autosaves import Autosaves
from simulator.files.secrets import with_later_secrets
from simulator.game import Game, load
from simulator.model.errors import IllegalStep
from simulator.model.events import Moment
from simulator.model.state import State
from simulator.rulebook import RULEBOOK
from simulator.ui.session.animation import Animation
from simulator.ui.session.answers import AnswerCache
from simulator.ui.session.captions import Captions
from simulator.ui.session.files import GameFiles
from simulator.ui.session.notices import Notices
from simulator.ui.session.pages import Pages
from simulator.ui.session.selection import Selection
from simulator.ui.session.tasks import Tasks

MOST_DROPPED_UNASKED = 3  # steps, which is one fighter's activation
THE_REST: list[Face | None] = [None] * 10_000


class Attempt(NamedTuple):
    """A step, and what the players at the table are asked while it is played."""

    step: dict[str, Any]
    asking: Asking = ()
    by_opponent: bool = False


class Prompt(NamedTuple):
    """A step that is waiting for the players' dice or choices."""

    attempt: Attempt
    question: Question
    typed: Sequence[Face | None]
    asked: Sequence[Question]  # that `typed` answers
    so_far: Moment | None
    rolls: Sequence[Roll] = ()  # all so far, of which the last may not be in any event yet


class Session:
    """It plays the steps. Each of its parts has one other job, and changes only through its own methods."""

    def __init__(
        self,
        game: Game,
        autosaves: Autosaves,
        clock: Callable[[], float] = time.monotonic,
        input_waits: Callable[[], bool] = bool,
    ) -> None:
        self.clock, self.notices, self._input_waits = clock, Notices(clock), input_waits
        self.shows_shooter_view, self.shows_air = True, False
        self.overruling = False  # in a battle, dragging moves anyone anywhere
        self._ask_to_drop: Callable[[Callable[[], object]], None] | None = None
        self._start(game, autosaves)

    def _start(self, game: Game, autosaves: Autosaves) -> None:
        self.main = self.game = game  # the open game, and the one on show
        self.files = GameFiles(game, autosaves, self.notices, self.clock)
        self.selection = Selection(lambda: self.state)
        self.answers = AnswerCache(lambda: self.state, self.clock, self._input_waits)
        self.animation = Animation(lambda: self.game, self.clock)
        self.captions, self.pages, self.tasks = Captions(game), Pages(), Tasks()
        self.prompt: Prompt | None = None
        self.dragged_state: State | None = None  # as it would be if a drag ended now
        self._settled: State | None = None
        self._adjusting: tuple[str, Moment] | None = None
        start = game.cursor
        try:
            game.run()
        except IllegalStep as error:
            self.notices.tell(str(error))
        game.go_to(start)
        # A bundled board's own steps are no loss to someone who has not begun to watch them.
        self._bundled_end = game.history[-1] if game.board_text and not self.files.own_file else None

    def open(self, board: str | Path) -> bool:
        games: list[Game] = []
        return self.notices.guarded(lambda: games.append(load(board))) and self.adopt(games[0])

    def adopt(self, game: Game) -> bool:
        """Put the present game safely away, and take up another."""
        has_work = self.files.has_autosave
        if safe := self.files.close():
            self.notices.clear()
            if has_work:
                self.notices.tell(f"{self.main.state.name or 'Your game'} is kept under Boards, Autosaves", bad=False)
            game.my_dice = game.my_dice if game.from_save else self.main.my_dice
            self._start(game, self.files.autosaves)
        return safe

    def show_game(self, game: Game) -> None:
        """Until the main game is shown again, steps go to this one."""
        self.game, self.prompt, self.dragged_state = game, None, None
        self.selection.clear()
        self.pages.close()
        self.animation.skip()

    def show_drag(self, state: State | None) -> None:
        self.dragged_state = state

    def toggle_overruling(self) -> None:
        self.overruling = not self.overruling

    def toggle_shooter_view(self) -> None:
        self.shows_shooter_view = not self.shows_shooter_view

    def toggle_air(self) -> None:
        self.shows_air = not self.shows_air

    def hide_air(self) -> None:
        self.shows_air = False

    def toggle_my_dice(self) -> None:
        self.main.my_dice = not self.main.my_dice
        self.files.changed()

    def set_opponent(self, gangs: Sequence[str]) -> None:
        self.main.opponent = tuple(gangs)
        self.files.changed()

    @property
    def state(self) -> State:
        return self.dragged_state or self.game.state

    @property
    def with_secrets(self) -> State:
        """The state, marked with all that the room is not to see."""
        return with_later_secrets(self.state, self.game.history)

    @property
    def settled(self) -> State:
        """The state as it was before any drag. A tool draws from this or `state`, which can both hide secrets."""
        return self._settled or self.game.state

    @property
    def busy(self) -> str | None:
        """Why nothing else can be taken up now."""
        return "Finish the roll first" if self.prompt else None

    @property
    def by_the_rules(self) -> bool:
        return bool(self.game.state.battle) and not self.overruling

    @property
    def deploying(self) -> bool:
        battle = self.game.state.battle
        return self.by_the_rules and bool(battle and battle.phase == "deployment")

    @property
    def turning(self) -> str:
        """The step that turns a fighter."""
        return "turn" if self.by_the_rules else "set"

    @contextmanager
    def as_if(self, state: State, settled: State) -> Iterator[None]:
        """For asking the same questions of another state."""
        dragged, self.dragged_state, self._settled = self.dragged_state, state, settled
        try:
            with self.answers.set_aside():
                yield
        finally:
            self.dragged_state, self._settled = dragged, None

    def preview(self, step: dict[str, Any]) -> State:
        return RULEBOOK.play(self.state, RULEBOOK.read(step), Roller("")).state

    def play(self, **step: Any) -> bool:
        """False if it is illegal, or must wait for leave to drop later steps. It may still be waiting for dice."""
        return self._try(Attempt(step, self._asking))

    @property
    def picked_crew(self) -> list[str]:
        """Those who are ticked for the next battle. They are forgotten when the state changes."""
        return self.answers.remember("crew", None, list, self.game.state)

    def start_battle(self, **keys: Any) -> bool:
        return self.play(do="start-battle", **keys, **({"crew": list(self.picked_crew)} if self.picked_crew else {}))

    def play_for_opponent(self, step: dict[str, Any]) -> bool:
        """The players are still asked for what is their own, such as a save or whether to fire on Overwatch."""
        return self._try(Attempt(step, self._asking, by_opponent=True))

    @property
    def _asking(self) -> Asking:
        if self.main.my_dice:
            return ["rolls", "choices"]
        return ["choices"] if self.game.state.battle else []

    def play_with_my_dice(self, **step: Any) -> bool:
        return self._try(Attempt(step, ("rolls", "choices")))

    def play_unasked(self, **step: Any) -> bool:
        """The dice are rolled, and every choice takes its default."""
        return self._try(Attempt(step))

    def adjust(self, name: str, **step: Any) -> None:
        """A run of small turns or nudges counts as one step."""
        game = self.game
        again = self._adjusting == (name, game.moment) and not game.can_redo and game.undo()
        if self.play(**step):
            self._adjusting = name, game.moment
        elif again:
            game.redo()

    def answer(self, *faces: Face | None) -> None:
        if prompt := self.prompt:
            self._try(prompt.attempt, [*prompt.typed, *faces], [*prompt.asked, prompt.question])

    def cancel_prompt(self) -> None:
        self.prompt = None

    def take_back(self) -> None:
        """Go back one die; before the first, drop the step."""
        prompt, self.prompt = self.prompt, None
        if prompt and prompt.typed:
            self._try(prompt.attempt, prompt.typed[:-1], prompt.asked[:-1])
        elif prompt and prompt.attempt.by_opponent:  # which would only try the step again
            self.go_to(self.game.cursor - 1)

    def _try(self, attempt: Attempt, typed: Sequence[Face | None] = (), asked: Sequence[Question] = ()) -> bool:
        game, (step, asking, by_opponent) = self.game, attempt
        unasked: list[str | None] = [*game.opponent] if game.state.battle or step.get("do") == "start-battle" else []
        if by_opponent:
            unasked.append(None)  # a roll that is nobody's own falls to whoever plays the step
        dropped = game.snapshot() if self.later_steps > 1 else None
        try:
            if self._would_drop_many:
                with suppress(Waiting):  # on a copy, so that an illegal step raises no question
                    Game(game.history, game.cursor).play_asking(step, typed, asking, unasked)
            if self.asks_first(partial(self._try, attempt, typed, asked)):
                return False
            game.play_asking(step, typed, asking, unasked)
        except Waiting as waiting:
            self.prompt = Prompt(attempt, waiting.question, typed, asked, waiting.so_far, waiting.rolls)
            return True
        except IllegalStep as error:
            self.notices.tell(str(error))
            return False
        self.prompt = None
        self.notices.clear()
        # Playing on from an earlier point must not lose what came after it.
        if dropped and self.notices.guarded(lambda: self.files.autosaves.write(dropped)):
            self.notices.tell("the later steps are dropped. An autosave under Boards still has them", bad=False)
        elif dropped:
            game.history, game.cursor = dropped.history, dropped.cursor
            return False
        if game is self.main:
            self.captions.settle()
            self.files.changed()
        self.animation.start()
        if game.state.battle and game.state.activation and not self.overruling:
            self.selection.select([game.state.activation.fighter])
        elif by_opponent and (chosen := self.selection.fighter) and chosen.gang in game.opponent:
            self.selection.clear()  # its card would stand in the way of the player's own
        return True

    @property
    def later_steps(self) -> int:
        """How many of the player's steps would be dropped by playing one now."""
        return len(self.main.history) - 1 - self.main.cursor if self.game is self.main else 0

    @property
    def _would_drop_many(self) -> bool:
        is_fresh = not self.main.cursor and self.main.history[-1] is self._bundled_end
        return self.later_steps > MOST_DROPPED_UNASKED and not is_fresh

    def before_dropping_steps(self, ask: Callable[[Callable[[], object]], None]) -> None:
        """`ask` is the window's way to ask leave. It is given what to do once the later steps are dropped."""
        self._ask_to_drop = ask

    def asks_first(self, play: Callable[[], object]) -> bool:
        """Returns whether playing now would drop many steps. If so the player is asked, and `play` waits for that."""
        if not (self._ask_to_drop and self._would_drop_many):
            return False
        self._ask_to_drop(play)
        return True

    def go_to(self, step: int) -> None:
        """One step forward plays its animation."""
        forward = step == self.game.cursor + 1
        self.prompt = None
        if self.game.go_to(step):
            self.captions.settle()
            if self.game is self.main and self.files.autosaves.folder:  # so that carrying on starts from here
                self.files.changed()
            self.animation.start()
            if not forward:
                self.animation.skip()

    def step_back(self) -> None:
        if self.prompt:
            self.take_back()
        else:
            self.go_to(self.game.cursor - 1)

    def step_on(self) -> None:
        self.go_to(self.game.cursor + 1)

    def undo(self) -> None:
        if self._recaption(-1):
            self.files.changed()
        else:
            self.step_back()

    def redo(self) -> None:
        if self._recaption(1):
            self.files.changed()
        else:
            self.step_on()

    def _recaption(self, way: int) -> bool:
        return self.game is self.main and not self.prompt and self.captions.go(way)

    def caption(self, **words: str) -> None:
        self.captions.write(**words)
        self.files.changed()
