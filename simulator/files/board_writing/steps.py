"""Keeping a board's steps playable once its starting position has changed.

A step that is already part of the new position, or can no longer be played, becomes a comment.
"""

from collections import Counter

from simulator.dice.rolling import Roller
from simulator.files.board import Board
from simulator.files.board_writing.blocks import frozen
from simulator.files.board_writing.tables import board_tables
from simulator.files.board_writing.toml_editing import TomlBlock, blocks_of, text_of
from simulator.model.errors import IllegalStep
from simulator.model.fields import TomlTable, one_line
from simulator.model.state import State
from simulator.model.words import capital, counted
from simulator.rulebook import RULEBOOK

PLAYED = "the board now starts after it"


def steps_to_set_aside(old: Board, start: State) -> dict[int, str]:
    """The reason for each, by its place among the old board's steps."""
    played = _played(old, start)
    reasons = dict.fromkeys(range(played), PLAYED)
    for place, step in enumerate(old.steps[played:], played):
        try:
            start = _after(start, step, place + 1 - len(reasons))
        except IllegalStep as error:
            reasons[place] = one_line(str(error))
    return reasons


def _after(state: State, step: TomlTable, number: int) -> State:
    """As `Game.run` will play it: a step's dice follow from its number."""
    read = RULEBOOK.read(step)
    return RULEBOOK.play(state, read, Roller(f"{state.seed}/{number}", read.dice, read.choices)).state


def _played(old: Board, now: State) -> int:
    """How many steps lead to the position that is most like the present one. At a tie, the fewest."""
    wanted, state = _parts(now), old.state
    differences = [_unlike(_parts(state), wanted)]
    for number, step in enumerate(old.steps, 1):
        if not differences[-1]:
            break
        try:
            state = _after(state, step, number)
        except IllegalStep:
            break
        differences.append(_unlike(_parts(state), wanted))
    return differences.index(min(differences))


def _parts(state: State) -> Counter[object]:
    """Each table and each setting that a board file would hold."""
    return Counter(
        (key, frozen(part))
        for key, value in board_tables(state).items()
        for part in (value if isinstance(value, list) else [value])
    )


def _unlike(first: Counter[object], second: Counter[object]) -> int:
    return (first - second).total() + (second - first).total()


def with_steps_set_aside(text: str, steps: list[TomlTable], reasons: dict[int, str]) -> str:
    blocks = blocks_of(text)
    if "step" in blocks[0].values:  # a list in square brackets, with no headings
        blocks[0].change({"step": None})
        blocks += [TomlBlock.of("step", step) for step in steps]
    for place, block in enumerate([block for block in blocks if block.name == "step"]):
        if place in reasons:
            lines = [f"This step is set aside: {reasons[place]}", *block.body.removesuffix("\n").split("\n")]
            block.body = "".join(f"# {line}".rstrip() + "\n" for line in lines)
            block.is_new = True  # a blank line keeps it from passing for a comment on the next table
    return text_of(blocks)


def notes_on(steps: list[TomlTable], reasons: dict[int, str]) -> list[str]:
    """What to tell the user."""
    notes = []
    broken = [place for place, reason in reasons.items() if reason != PLAYED]
    if played := len(reasons) - len(broken):
        notes.append(f"The board now starts after {counted(played, 'step')}, which the file keeps as comments.")
    if broken:
        which = f"step {broken[0] + 1} ({steps[broken[0]]['do']})"
        more = f" The same goes for {len(broken) - 1} more." if len(broken) > 1 else ""
        notes.append(f"{capital(which)} can no longer be played ({reasons[broken[0]]}), and is now a comment.{more}")
    return notes
