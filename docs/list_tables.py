"""Rewrites the manual's tables from the code. Run it with `uv run python -m docs.list_tables`.

A line such as `<!-- table: abilities skill -->` comes before each. It names one of the functions here, and its
arguments. The function yields the table's rows, with the headings first.
"""

import re
from dataclasses import MISSING, fields
from pathlib import Path
from typing import get_args

import typer
from pydantic.fields import FieldInfo

from simulator.analysis.balance.search import FEWEST_BATTLES, FIRST_FRESH
from simulator.analysis.generator import request
from simulator.analysis.maps.floor import MOST_CELLS
from simulator.analysis.opponent import limits as opponent
from simulator.analysis.rehearsal.battles import MOST_BATTLES
from simulator.cli.app import LARGEST, SMALLEST, app
from simulator.files import board, library, rosters, saves, text
from simulator.files.pdf_plan import true_size
from simulator.files.rosters import spreadsheets, workbooks
from simulator.model import fields as values
from simulator.model import limits
from simulator.model.scenario_terms import NOBODY
from simulator.rulebook import RULEBOOK
from simulator.rules.core.catalogue import ABILITIES, ENVIRONMENTS, KINDS
from simulator.rules.core.kinds import Family
from simulator.rules.rulebook import Extras, _form
from simulator.rules.setup.armoury import MOST_RAPID_FIRE, WIDEST_BLAST
from simulator.scenarios.book import RECIPES
from simulator.scenarios.parts.crews import HOME_TURF
from simulator.scenarios.parts.deployments import DEPLOYMENTS
from simulator.ui.shell import help
from simulator.ui.tools.toolbox import KINDS as TOOLS

DOCS = Path(__file__).parent
MARKED_TABLE = re.compile(r"^(<!-- table: (.+) -->\n)((?:\|.*\n)*)", re.M)
COMMANDS = typer.main.get_command(app).commands
SHARED_BY = 4  # an option that so many commands take is listed once


def quoted(names):
    return ", ".join(f"`{name}`" for name in names)


def keys_of(action):
    """Not those that every step takes, or that every action of a fighter does."""
    usual = {key.name for key in fields(Extras)} | ({"fighter"} if action.cost else set())
    return [key for key in fields(_form(action.play)) if key.name not in usual]


def in_steps(ability):
    parts = []
    for action in ability.actions:
        keys = [key.name for key in keys_of(action) if key.name != "fighter"]
        parts.append(f"Step `{action.do}`" + (f", with {quoted(keys)}." if keys else "."))
    for label, names in (("Dice", ability.rolls), ("Choices", ability.choices)):
        if names:
            parts.append(f"{label}: {quoted(names)}.")
    return " ".join(parts)


def abilities(sort):
    yield "Name", "What it does", "In steps"
    for ability in sorted(ABILITIES[sort].values(), key=lambda ability: ability.name.casefold()):
        yield ability.name, ability.description, in_steps(ability)


def steps(rows):
    """The present rows choose the steps, and say what each does. To add a step, write a row of just those two cells."""
    actions = [RULEBOOK.actions[row[0].strip("`")] for row in rows]
    has_costs = any(action.cost for action in actions)
    yield "`do`", *(["Cost"] if has_costs else []), "Keys", "Does"
    for action, row in zip(actions, rows, strict=True):
        needed = [key.name for key in keys_of(action) if key.default is key.default_factory is MISSING]
        others = [key.name for key in keys_of(action) if key.name not in needed]
        keys = ", ".join(filter(None, (quoted(needed), others and f"({quoted(others)})")))
        yield row[0], *([(action.cost or "none").capitalize()] if has_costs else []), keys, row[-1]


def usual_shape(kind):
    if kind.fit:
        return "Fitted to a wall"
    if kind.width is not None:
        return f'{kind.size:g}" long' + (f', {kind.width:g}" wide' if kind.width else "")
    return f'{kind.size:g}" {"disc" if kind.is_round else "square"}'


def kinds():
    yield "Family", "Kind", "With `at`", "Height", "Does"
    for kind in sorted(KINDS.values(), key=lambda kind: get_args(Family).index(kind.family)):
        does = kind.description + (" Dangerous." if kind.dangerous else "")
        yield kind.family, f"`{kind.name}`", usual_shape(kind), f"{kind.height:g}", does


def environments():
    yield "D6", "Environment", "Does"
    for roll, kind in enumerate(ENVIRONMENTS.values(), 1):
        yield str(roll), f"`{kind.name}`", kind.description


def scenarios():
    yield "`scenario`", "Attacker", "Defender", "Deployment", "To win"
    for recipe in RECIPES:
        attacker, defender = (
            crew if arrivals == NOBODY else f"{crew}. Reinforcements a round: {arrivals}"
            for crew, arrivals in zip(recipe.crews, recipe.arrivals, strict=True)
        )
        defender += ". Home Turf" if HOME_TURF in recipe.parts else ""
        deployment = next(name for name, part in DEPLOYMENTS.items() if part in recipe.parts)
        yield f"`{recipe.name}`", attacker, defender, f"`{deployment}`", recipe.to_win


def tools():
    yield "Key", "Tool", "Does"
    yield from ((tool.key, tool.name, tool.tip) for tool in TOOLS)


def keys(listed):
    yield "Input", "Does"
    yield from getattr(help, listed.upper())


def parameters(command, sort):
    return [one for one in command.params if one.param_type_name == sort]


def commands():
    yield "Command", "Does"
    for name, command in COMMANDS.items():
        words = [
            one.name.upper() if one.required else f"[{one.name.upper()}]" for one in parameters(command, "argument")
        ]
        words += [spelt(option) for option in parameters(command, "option") if option.required]
        yield f"`{' '.join(['selene', name, *words])}`", " ".join(command.help.split())


def spelt(option):
    return " ".join(filter(None, (min(option.opts, key=len), option.metavar)))


def takers(option):
    """The commands in which it means the same."""
    return [name for name, command in COMMANDS.items() if any(one.help == option.help for one in command.params)]


def shared_options():
    yield "Option", "For", "Meaning"
    options = {one.help: one for command in COMMANDS.values() for one in parameters(command, "option")}
    for option in options.values():
        if len(takers(option)) >= SHARED_BY:
            yield f"`{spelt(option)}`", quoted(takers(option)), option.help


def own_options():
    yield "Command", "Option", "Meaning"
    for name, command in COMMANDS.items():
        for number, option in enumerate(o for o in parameters(command, "option") if len(takers(o)) < SHARED_BY):
            usual = f" Left out: {option.default}." if option.default else ""
            yield "" if number else f"`{name}`", f"`{spelt(option)}`", option.help + usual


def megabytes(count):
    return f"{count // 2**20} MB"


def most(annotated):
    """The bound that a reader puts on a value, or on its length."""
    bound = next(note for note in annotated.__metadata__ if isinstance(note, FieldInfo)).metadata[-1]
    return f"{getattr(bound, 'le', None) or bound.max_length:,}"


def board_limits():
    yield "What", "At most"
    yield "The file", megabytes(board.MOST_BYTES)
    yield "Tiles", f"{limits.MOST_TILES:,}"
    yield "Breaches, objectives and zones", f"{limits.MOST_MARKERS:,} of each"
    yield "Weapons of your own", f"{limits.MOST_WEAPONS:,}"
    yield "Fighters", f"{limits.MOST_FIGHTERS:,}"
    yield "Doors and features", f"{limits.MOST_FITTINGS:,} of each"
    yield "Walls", f"{limits.MOST_WALLS:,}, with {limits.MOST_WALL_POINTS:,} points in all"
    yield "Corners of features", f"{most(values.Shape)} each, and {limits.MOST_CORNERS:,} in all"
    yield "Places where walls, doors and outlines cross", f"{limits.MOST_CROSSINGS:,}"
    yield "A plain table", f'{limits.WIDEST}" each way'
    yield "Steps", most(board.Steps)
    yield "A coordinate or a length", f'{values.FARTHEST:,}"'
    yield "An id, or a fighter's or a weapon's name", f"{most(values.Name)} characters"
    yield "Other text", f"{most(values.Text)} characters"
    yield "A characteristic other than M", most(values.Count)
    yield "Rapid Fire dice", f"{MOST_RAPID_FIRE}"
    yield "A Blast's width", f'{WIDEST_BLAST}"'


def opponent_limits():
    yield "What", "At most"
    yield "Floor", f'{opponent.WIDEST**2:,} square inches, or {opponent.WIDEST}" each way. Void does not count.'
    yield "Fighters who are not Out of Action", f"{opponent.MOST_FIGHTERS}"
    yield "Sizes of base", f"{opponent.MOST_BASE_SIZES}"
    yield "Corners of walls and terrain", f"{opponent.MOST_CORNERS:,}. A crate has four."
    yield "Battles in a rehearsal", f"{MOST_BATTLES:,}"
    yield "Battles in a balance", f"{FIRST_FRESH - 1:,}, and at least {FEWEST_BATTLES}"


def other_limits():
    yield "What", "At most"
    yield "Any file that is read", megabytes(text.MOST_BYTES)
    yield "A saved game", megabytes(saves.MOST_BYTES)
    yield "A roster", f"{megabytes(rosters.MOST_CHARACTERS)} of text, and {spreadsheets.MOST_ROWS:,} rows"
    yield "A workbook's sheets", f"{workbooks.MOST_SHEETS}, whose first {spreadsheets.MOST_COLUMNS} columns are read"
    yield "Its cells, from A1 to the last that is filled on each sheet", f"{workbooks.MOST_CELLS:,}"
    yield "Its size, unpacked and without its pictures", megabytes(workbooks.MOST_UNPACKED)
    yield "An entry in the library", megabytes(library.MOST_CHARACTERS)
    yield "A generated station", f"{request.MOST_COMPARTMENTS} compartments and {request.MOST_HAZARDS} hazards"
    yield "Its table", f'{request.LONGEST_TABLE}" each way'
    yield "Cells of a risk map", f"{MOST_CELLS:,}"
    yield "Sheets of a plan at true size", f"{true_size.MOST_SHEETS}"
    yield "A picture that is drawn", "{}x{} pixels, and at least {}x{}".format(*LARGEST, *SMALLEST)


TABLES = {
    table.__name__: table
    for table in (
        *(abilities, kinds, environments, scenarios, tools, keys),
        *(commands, shared_options, own_options, board_limits, opponent_limits, other_limits),
    )
}


def rewritten(found):
    marker, (name, *arguments) = found[1], found[2].split()
    present = [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in found[3].splitlines()[2:]]
    headings, *rows = steps(present) if name == "steps" else TABLES[name](*arguments)
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |\n" for row in (headings, *rows)]
    return "".join([marker, lines[0], "|---" * len(headings) + "|\n", *lines[1:]])


def up_to_date(page):
    return MARKED_TABLE.sub(rewritten, page)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(up_to_date(path.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
