"""Asking for the players' own dice and choices."""

from collections.abc import Sequence
from functools import partial

from simulator.dice.questions import BEARING, D6, INJURY, TWO_D6, Face, Question
from simulator.dice.telling import told
from simulator.files.secrets import public_words
from simulator.model.fields import Bearing
from simulator.model.state import State
from simulator.model.words import capital, gang_title, listed, sentence
from simulator.rules.core.names import feature_title, tile_title
from simulator.ui.art.pieces import gang_colour
from simulator.ui.kit.widgets import Button, Column, TextField
from simulator.ui.panels import cards
from simulator.ui.panels.dice_tray import HANDFUL_KEY, DiceTray, faces, is_spelt_out, keys_of, tray_of
from simulator.ui.panels.log import latest_that_fit
from simulator.ui.session.session import Prompt, Session

FACE_NAMES = {"flesh": "Flesh", "serious": "Serious", "out": "Out", "ammo": "1 + Ammo", "arrow": "Arrow", "hit": "Hit"}
MOST_IN_A_ROW = 6


def _shown(state: State, face: Face | None) -> str:
    if face in state.fighters:
        return state.fighters[str(face)].name
    if feature := state.layout.feature_by_id.get(str(face)):
        return capital(feature_title(state, feature))
    if face in state.deck.tiles:
        return capital(tile_title(state, str(face)))
    return "rolled for you" if face is None else FACE_NAMES.get(str(face), str(face).capitalize())


def _title(prompt: Prompt) -> str:
    if not (die := prompt.question.die):
        return "Your choice"
    if prompt.asked and prompt.asked[-1] == prompt.question:  # or the last press would seem to have done nothing
        return f"Roll another {die.name}"
    if die is BEARING:
        return "Which way?"
    if die is TWO_D6:
        return "Roll 2D6"
    return f"Roll the {die.name}" if die.name.endswith("die") else f"Roll a {die.name}"


def prompt_panel(column: Column, session: Session, prompt: Prompt, in_public: bool = False) -> None:
    question, state, tray = prompt.question, session.with_secrets, tray_of(session)
    said = partial(public_words, state) if in_public else str
    whose = "Either player" if question.gang is None else capital(said(gang_title(question.gang)))
    ink = column.theme.text if in_public or question.gang is None else gang_colour(column.theme, state, question.gang)
    cards.heading(column, (_title(prompt), column.theme.text))
    column.note(f"{whose} to {'roll' if question.die else 'choose'}", ink, 20, bold=True)
    cards.verdict(column, sentence(said(question.why)))
    if question.die is BEARING:
        column.note("Drag on the board, the way that the arrow points.", column.theme.text, 19)

        def typed(value: str) -> None:
            if (bearing := session.notices.read(Bearing, value)) is not None:
                tray.put(bearing)

        column.field(TextField("Or in degrees, clockwise from up", "", typed), 0.25)
    elif not question.die:
        numbers = {face: key for key, face in keys_of(question).items() if key.isdigit()}
        for option in faces(question):
            _choice(column, Button(said(_shown(state, option)), partial(tray.put, option)), numbers.get(option, ""))
    else:
        buttons = [Button(said(_shown(state, face)), partial(tray.put, face)) for face in faces(question)]
        _faces(column, buttons)
    _tray(column, tray, state)
    events = prompt.so_far.events if prompt.so_far and not (in_public and state.secrets) else ()
    lines = [event.line for event in events]
    if events and (untold := told(prompt.rolls[sum(len(event.rolls) for event in events) :])):
        lines.append(sentence(untold))
    answers = zip(prompt.asked, prompt.typed, strict=False)
    if entered := ", ".join(f"{asked.name} {said(_shown(state, face))}" for asked, face in answers):
        column.note(f"Entered: {entered}.")
    if lines:
        column.heading("So far")
    if in_public:  # on a sheet, which grows to hold them
        column.note("\n".join(lines), column.theme.text)
    else:
        latest_that_fit(column, ((line, True) for line in reversed(lines)))


def _faces(column: Column, buttons: Sequence[Button]) -> None:
    """Numbers that take several rows keep to the same columns."""
    if len(buttons) <= MOST_IN_A_ROW:
        column.buttons(*buttons, height=60)
        return
    for cell, button in zip(column.grid(len(buttons), MOST_IN_A_ROW, 60), buttons, strict=True):
        column.gui.button(cell, button, 23)


def _choice(column: Column, button: Button, key: str) -> None:
    gui, rect = column.gui, column.take(58, 8)
    ink, left = gui.face(rect, button), rect.left + gui.px(54)
    gui.write(key, 20, gui.theme.dim, True, center=(rect.left + gui.px(28), rect.centery))
    gui.write(button.label, 20, ink, True, rect.right - left - gui.px(8), midleft=(left, rect.centery))


def _key_hint(question: Question) -> str:
    if question.takes_a_place:
        return "Click one, or click any place on the board."
    if not question.die:
        return "Click one, or type its number."
    if question.die is D6:
        return "Or type it. You can type several dice in a row."
    if question.die is TWO_D6:
        return "Click the total, or type both dice: 4 3."
    if question.die is INJURY:
        return "On a D6, 1-2 is Flesh, 3-5 Serious and 6 Out. Or type F, S or O."
    if question.die is BEARING:
        return ""
    if is_spelt_out(question):
        return "Or type the number, and press Enter."
    return f"Or type {listed(keys_of(question), 'or')}." if keys_of(question) else ""


def _tray(column: Column, tray: DiceTray, state: State) -> None:
    """What has been typed or clicked, and is not yet in the step."""
    question, theme = tray.question, column.theme
    column.note(_key_hint(question))
    if question.die and question.die is not BEARING:
        tip = f"Dice that you rolled together. Each goes to the next {question.name} roll. ({HANDFUL_KEY})"
        column.chips([Button("Several dice at once", tray.toggle_handful, tray.handful is not None, tip)])
    shown = [*(_shown(state, face) for face in tray.handful or ()), *([f"{tray.digits}…"] if tray.digits else [])]
    if shown or tray.handful is not None:
        column.box(",  ".join(shown) or f"Click or type each {question.name} die, then press Enter.", theme.text)
    for name, held in tray.held_by_roll().items():
        column.row(f"For the next {name} rolls", ", ".join(_shown(state, face) for face in held), theme.text)


def prompt_buttons(session: Session, prompt: Prompt) -> list[Button]:
    tray = tray_of(session)
    if tray.digits or tray.handful is not None:
        label = f"Take {tray.digits}" if tray.digits else "Use these dice"
        refusal = None if tray.digits or tray.handful else "click or type the dice first"
        return [Button("Back", tray.back, tip="Backspace"), Button(label, tray.enter, True, "Enter", refusal)]
    back = "Back one die" if prompt.typed else "Undo" if prompt.attempt.by_opponent else "Cancel"
    # Enter is pressed from habit, so it never rolls a die that the player meant to.
    this_one = partial(tray.put, None)
    return [
        Button(back, tray.back, tip="Backspace"),
        Button("Roll this one", this_one) if prompt.question.die else Button("The first", this_one, True, "Enter"),
        Button("Roll the rest", tray.roll_the_rest, tip="Each choice takes its first answer"),
    ]
