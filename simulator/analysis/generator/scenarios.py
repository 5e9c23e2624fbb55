"""Laying a generated station out for a scenario."""

from dataclasses import replace

from simulator.dice.rolling import Roller
from simulator.files.board import read_board
from simulator.files.board_writing.tables import board_tables
from simulator.files.board_writing.toml_writing import toml_of
from simulator.model.fields import TomlTable
from simulator.model.state import Battle
from simulator.rules.battle.deployment import start_battle
from simulator.rules.battle.rounds import BEFORE_PRIORITY
from simulator.rules.battle.set_up import brought
from simulator.rules.core.table import Table
from simulator.scenarios.book import RECIPES
from simulator.scenarios.sides import with_roles

BY_NAME = {recipe.name: recipe for recipe in RECIPES}


def uses_zones(scenario: str) -> bool:
    """If not, the defender starts in the middle, and the attacker closes in."""
    return scenario not in BY_NAME or any(part.uses_zones for part in BY_NAME[scenario].parts)


def laid_out(document: TomlTable, scenario: str) -> TomlTable:
    """With the scenario's pieces, and the gangs where it starts them. The first gang attacks."""
    if scenario not in BY_NAME:
        return document | {"scenario": scenario}
    document = document | {"scenario": scenario, "objective": []} | ({} if uses_zones(scenario) else {"zone": []})
    state = with_roles(read_board(toml_of(document), "").state)
    table = Table(state, Roller(f"{state.seed}/scenario"))
    if uses_zones(scenario):
        table.set(battle=Battle())
        BEFORE_PRIORITY.fire(table)
    else:
        start_battle.play(table, redeploy=True)
    tables = board_tables(replace(table.state, battle=None))
    pieces = [feature for feature in tables["feature"] if brought(feature["id"]) in table.state.tokens]
    fighters = [
        {key: value for key, value in fighter.items() if key not in ("at", "facing") or "status" not in fighter}
        for fighter in tables["fighter"]
    ]
    attacker = {} if state.attacker is None else {"attacker": state.attacker}
    return document | attacker | {"feature": [*document["feature"], *pieces], "fighter": fighters}
