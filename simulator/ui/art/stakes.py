"""What a scenario's battle is fought over: a ring round each piece, and the ways off the board."""

from simulator.model.state import State
from simulator.rules.battle.goals import Goal, goals_of
from simulator.rules.battle.set_up import is_set_up_by_scenario
from simulator.scenarios.parts.deployments import attackers_edge
from simulator.scenarios.parts.places import edges_of
from simulator.ui.kit.canvas import Canvas


def _all_goals(state: State) -> list[Goal]:
    return [goal for gang in state.gangs for goal in goals_of(state, gang)]


def objectives_matter(state: State) -> bool:
    return not is_set_up_by_scenario(state) or any(goal.task == "hold" for goal in _all_goals(state))


def draw_stakes(canvas: Canvas, state: State) -> None:
    if not is_set_up_by_scenario(state):
        return
    goals, colour = _all_goals(state), canvas.theme.good
    for id in dict.fromkeys(goal.feature for goal in goals if goal.feature):
        piece = state.layout.feature_by_id[id]
        canvas.ring(piece.at, piece.spread + 0.3, colour, 2)
    tasks = {goal.task for goal in goals}
    ways_out = dict.fromkeys(edges_of(state), "Way out") if "leave" in tasks else {}
    if "carry" in tasks and (edge := attackers_edge(state)):
        ways_out[edge] = "Loot goes here"
    for edge, words in ways_out.items():
        strip = edge.strip(1 + state.layout.wall_thickness)
        if not strip.is_empty:
            canvas.wash(strip, colour, 0.3)
            canvas.name(strip.representative_point().coords[0], words, colour, 0.5)
