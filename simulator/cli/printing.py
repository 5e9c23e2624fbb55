"""Output for people: a sentence, then a small table."""

import shlex
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from simulator.game import Game, load
from simulator.model.armoury import ARMOURY
from simulator.model.bundled import board_names
from simulator.model.words import counted, gang_title, listed, percent, place, sentence
from simulator.odds.at_the_table import warning
from simulator.odds.check import ShotCheck
from simulator.odds.fights import FightCheck
from simulator.odds.figures import Chance, left_out_words
from simulator.rules.battle.goals import score_of
from simulator.rules.battle.set_up import is_set_up_by_scenario
from simulator.rules.core.actions import STATUS_NAMES
from simulator.rules.core.catalogue import ABILITIES, ENVIRONMENTS, KINDS, SCENARIOS, scenario_of, summary_of
from simulator.rules.core.measuring import status_of
from simulator.rules.core.moments import notes_on
from simulator.rules.core.names import door_title, tile_title

if TYPE_CHECKING:
    from rich.console import Console


@cache
def _console() -> "Console":
    from rich.console import Console  # slow to import, and --json does without

    return Console(markup=False, emoji=False, highlight=False)


def say(text: str, style: str = "", wrap: bool = False) -> None:
    """Only prose is wrapped, so that a command or a name can be copied whole."""
    _console().print(text, style=style, soft_wrap=not wrap)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], gap: bool = True) -> None:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    grid = Table(*headings, box=box.SIMPLE_HEAD, show_header=any(headings), show_edge=False, pad_edge=False)
    for column in grid.columns:
        column.overflow = "fold"  # a narrow terminal must not cut names short
    for row in rows:
        grid.add_row(*map(Text, row))
    if gap:
        say("")
    _console().print(grid)


def _odds(chances: Sequence[Chance], exact: bool, working: Sequence[tuple[str, str]]) -> None:
    rows = [
        (label, f"{percent(chance)} ({chance})" if exact and chance.denominator in range(2, 1000) else percent(chance))
        for label, chance, _ in chances
    ]
    table(("", ""), [*rows, *([("", "")] if rows else []), *working])


def fights(checks: Sequence[FightCheck]) -> None:
    if not any(check.arrives for check in checks):
        say(f"{checks[0].fighter.name} cannot reach {checks[0].target.name} with a charge.", "bold")
        return
    for check in checks:
        say(f"{check.title}.", "bold")
        _odds(check.chances(), check.preview.exact, check.working())
        say(f"{check.preview.caveat}\n".lstrip("\n"))
    if checks[0].not_simulated:
        say(left_out_words(checks[0].not_simulated))


def shot(check: ShotCheck) -> None:
    line = check.shot
    say(f"{line.shooter.name} shoots {line.title} with the {line.weapon.title(line.profile)}. {check.verdict}", "bold")
    _odds([*check.quick_chances(), *check.injury_chances(), *check.other_chances()], check.exact, check.working())
    hits_hull = line.automatic and line.thing and line.thing.kind == "hull"
    notes = [
        check.roll_now and sentence(f"{'Roll' if hits_hull else 'After a miss, roll'}: {check.roll_now}"),
        check.marker and sentence(f"A breach marker goes on the {check.marker}"),
        warning(check.close_calls),
        check.caveat,
        left_out_words(check.not_simulated),
    ]
    if any(notes):
        say("\n" + "\n".join(note for note in notes if note))


def no_screen(game: Game) -> None:
    say(f"There is no screen here, so the window cannot open. This is the opening shot on {game.state.name}:\n")
    if check := game.opening_shot():
        shot(check)
    else:
        say("Nobody has a shot.")
    say(f"\nTo see the board, draw it: selene render {shlex.quote(game.source)} -o board.png")


def run(game: Game) -> None:
    state = game.state
    for number, moment in enumerate(game.history[1 : game.cursor + 1], 1):
        say(f"Step {number}" + (f": {moment.caption}" if moment.caption else ""), "bold")
        for event in moment.events:
            say(f"  {event.line}")
    breaches = f": {counted(len(state.breaches), 'breach')}" if state.layout.is_station else ""
    say(f"{state.name}, after {counted(game.cursor, 'step')}{breaches}.", "bold")
    if battle := state.battle:
        result = "It was a draw" if battle.winner is None else f"{gang_title(battle.winner)} won"
        say(sentence(result if battle.phase == "over" else f"It is round {battle.round}"))
    if is_set_up_by_scenario(state):
        score = listed(
            f"{gang_title(gang)} scored {counted(points, 'point')}" for gang, points in score_of(state).items()
        )
        say(f"In {scenario_of(state).title}, {score or 'nobody has scored'}.")
    tiles = state.deck.tiles.values()
    thin = [
        f"{tile_title(state, t.id)} {state.oxygen[t.id]} of {t.capacity}"
        for t in tiles
        if state.oxygen[t.id] < t.capacity
    ]
    locked = [door_title(state, door) for door, setting in state.doors.items() if setting == "locked"]
    for heading, names in (("Short of Oxygen", thin), ("Locked doors", locked)):
        if names:
            say(f"{heading}: {', '.join(names)}.")
    rows = [
        (
            f.name,
            f.gang,
            place(f.at) if f.on_board else "",
            ", ".join((STATUS_NAMES[status_of(state, f)], *f.conditions, *notes_on(state, f))),
        )
        for f in state.fighters.values()
    ]
    table(("Fighter", "Gang", "At", "Status"), rows)
    if results := game.aftermath().text:
        say("After the battle" if battle and battle.phase == "over" else "Earned and owed so far", "bold")
        for line in results.splitlines():
            say(line)


def check(game: Game, found: dict[str, Any]) -> None:
    state, errors, warnings = game.state, found["errors"], found["warnings"]
    verdict = f"breaks {counted(len(errors), 'building rule')}" if errors else "keeps the building rules"
    say(f"{state.name} {verdict}" + (", with some advice." if warnings else "."), "bold")
    for line in errors:
        say(f"Must: {line}", "red")
    for line in warnings:
        say(f"Should: {line}", "yellow")
    if environment := ENVIRONMENTS.get(state.environment):
        say(f"Environment: {environment.name.replace('-', ' ').title()}. {environment.description}")
    if not state.layout.is_station:
        return
    deck = state.deck
    rows = [
        (deck.title(s), ", ".join(s), str(sum(state.oxygen[tile] for tile in s)), str(len(deck.doors_of(s))))
        for s in deck.sections
    ]
    table(("Section", "Tiles", "Oxygen", "Doors"), rows)


def catalogue() -> None:
    say("What a board can name.", "bold")
    table(("Feature", "Does"), ((kind.name, kind.description) for kind in KINDS.values()))
    table(("Environment", "Does"), ((kind.name, kind.description) for kind in ENVIRONMENTS.values()))
    weapons = ARMOURY.values()
    table(("Weapon", "Profile"), ((w.title(p), ", ".join(summary_of(p))) for w in weapons for p in w.profiles))
    for sort, known in ABILITIES.items():
        table((sort.capitalize(), "Does"), ((one.name, one.description) for one in known.values()))
    table(("Scenario", "How to win"), ((one.name, one.description) for one in SCENARIOS.values()))
    boards = {name: load(name).state for name in board_names()}
    rows = [
        (name, counted(len(s.layout.tiles), "tile"), f"{len(s.fighters)} fighters: {listed(s.gangs)}")
        for name, s in boards.items()
    ]
    table(("Board", "Size", "Gangs"), rows)
