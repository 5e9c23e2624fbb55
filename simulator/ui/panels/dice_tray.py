"""The players' own dice on their way into a step: typed one after another, or several of a kind at once."""

from collections.abc import Callable, Sequence
from functools import partial
from string import digits

from simulator.dice.questions import BEARING, D6, FIREPOWER, INJURY, SCATTER, TWO_D6, Face, Question
from simulator.model.words import listed
from simulator.ui.session.session import THE_REST, Attempt, Session

LETTERS: dict[object, dict[str, Face]] = {
    INJURY: {"F": "flesh", "S": "serious", "O": "out"},
    FIREPOWER: {"A": "ammo"},
    SCATTER: {"A": "arrow", "H": "hit"},
}
YES_OR_NO: dict[str, Face] = {"Y": "yes", "N": "no"}
SEPARATORS, HANDFUL_KEY = ("Space", ","), "M"
MOST_IN_A_HANDFUL = 30


def faces(question: Question) -> list[Face]:
    return list(dict.fromkeys(question.die.faces if question.die else question.options))


def keys_of(question: Question) -> dict[str, Face]:
    """The faces that one key gives. Choices are numbered, and a D6 can stand in for the Injury die."""
    if not (die := question.die):
        letters = {key: face for key, face in YES_OR_NO.items() if face in question.options}
        return letters | dict(zip(digits[1:], faces(question), strict=False))
    numbers: dict[str, Face] = {str(face): face for face in die.faces if isinstance(face, int)}
    if die is INJURY:
        numbers = {str(number): face for number, face in enumerate(die.faces, 1)}
    if set(die.faces) == set(YES_OR_NO.values()):
        return YES_OR_NO
    return {} if is_spelt_out(question) else LETTERS.get(die, {}) | numbers


def is_spelt_out(question: Question) -> bool:
    """Whether a roll can take more than one key."""
    return bool(question.die) and any(isinstance(face, int) and face > 9 for face in faces(question))


def _is_like(one: Question, other: Question) -> bool:
    return (one.name, one.die, one.gang) == (other.name, other.die, other.gang)


class DiceTray:
    """It lasts for one attempt at a step."""

    def __init__(self, session: Session, attempt: Attempt) -> None:
        self.session, self.attempt = session, attempt
        self.digits = ""  # of a roll that is not yet whole
        self._is_one_die = False  # those digits were followed by a separator
        self.handful: list[Face] | None = None  # while one is being gathered
        self.held: list[tuple[Question, Face]] = []  # the rest of a handful, each waiting for a roll like its own

    @property
    def question(self) -> Question:
        assert self.session.prompt
        return self.session.prompt.question

    def put(self, face: Face | None) -> None:
        """With None, it is rolled for the player."""
        self.digits, self._is_one_die = "", False
        if self.handful is None or face is None:
            self.handful = None
            self._answer(face)
        elif len(self.handful) < MOST_IN_A_HANDFUL:
            self.handful.append(face)

    def _answer(self, face: Face | None) -> None:
        session = self.session
        session.answer(face)
        while session.prompt and (due := next((one for one in self.held if _is_like(one[0], self.question)), None)):
            self.held.remove(due)
            session.answer(due[1])
        if self.held and not session.prompt:
            spare = listed(f"{question.name} {face}" for question, face in self.held)
            session.notices.tell(f"these dice were not needed: {spare}", bad=False)

    def toggle_handful(self) -> None:
        self.handful, self.digits = [] if self.handful is None else None, ""

    def enter(self) -> None:
        """Finish the number that is being typed, or else use the handful."""
        if self.digits:
            self._finish_number()
        elif self.handful:
            first, *rest = self.handful
            self.held += [(self.question, face) for face in rest]
            self.handful = None
            self._answer(first)

    def roll_the_rest(self) -> None:
        """Dice that are held still count."""
        self.handful, asked = None, None
        while self.held and self.session.prompt and self.session.prompt is not asked:
            asked = self.session.prompt
            self._answer(None)
        self.session.answer(*THE_REST)

    def back(self) -> None:
        if self.digits:
            self.digits, self._is_one_die = self.digits[:-1], False
        elif self.handful:
            self.handful.pop()
        elif self.handful is not None:
            self.handful = None
        else:
            self.held = []
            self.session.take_back()

    def keys(self) -> dict[str, Callable[[], object]]:
        keys: dict[str, Callable[[], object]] = {digit: partial(self._digit, digit) for digit in digits}
        for key, face in keys_of(self.question).items():
            keys[key] = keys[f"Shift+{key}"] = partial(self.put, face)
        if self.question.die:
            keys[HANDFUL_KEY] = self.toggle_handful
        leave = self.session.cancel_prompt if self.handful is None else self.toggle_handful
        return keys | dict.fromkeys(SEPARATORS, self._separate) | {"Backspace": self.back, "Esc": leave}

    def _digit(self, digit: str) -> None:
        die = self.question.die
        if not die:
            self.session.notices.tell(f"there is no choice {digit}")
        elif die is TWO_D6:
            self._two_dice(digit)
        elif is_spelt_out(self.question):
            self.digits = (self.digits + digit)[:4]
        else:
            self.session.notices.tell(f"the {die.name} takes {listed(keys_of(self.question), 'or')}, not {digit}")

    def _two_dice(self, digit: str) -> None:
        """Each die, or a total that no die could show."""
        typed = self.digits + digit
        if typed in ("11", "12") and not self._is_one_die:
            self.digits = ""
            total = "5 6" if typed == "11" else "6 6"
            self.session.notices.tell(f"{typed} could be a total or two dice: type {total}, or 1 {digit} with a space")
        elif typed in ("7", "8", "9", "10"):
            self.put(int(typed))
        elif int(digit) not in D6.faces:
            self.session.notices.tell(f"a D6 cannot show {digit}")
        elif self.digits:
            self.put(int(self.digits) + int(digit))
        else:
            self.digits = digit

    def _separate(self) -> None:
        if self.digits and self.question.die is TWO_D6:
            self._is_one_die = True
        elif self.digits:
            self._finish_number()

    def _finish_number(self) -> None:
        die, number = self.question.die, int(self.digits)
        assert die
        if die is BEARING and number == 360:
            number = 0
        if number in die.faces:
            self.put(number)
        else:
            self.digits = ""
            self.session.notices.tell(f"the {die.name} cannot show {number}")

    def held_by_roll(self) -> dict[str, Sequence[Face]]:
        names = dict.fromkeys(question.name for question, _ in self.held)
        return {name: [face for question, face in self.held if question.name == name] for name in names}


def tray_of(session: Session) -> DiceTray:
    """For the step that is waiting. The tray keeps its attempt alive, so no other can take its id."""
    assert session.prompt
    attempt = session.prompt.attempt
    return session.answers.remember("dice tray", id(attempt), lambda: DiceTray(session, attempt), session.game.state)
