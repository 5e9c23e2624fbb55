"""The edits that are worth trying on an unfair board, of every kind."""

from collections.abc import Sequence
from itertools import combinations, islice

from simulator.analysis.balance.clues import Clues
from simulator.analysis.balance.cover import cover_edits
from simulator.analysis.balance.edits import Edit, Step, is_legal
from simulator.analysis.balance.forecast import Choice
from simulator.analysis.balance.objectives import objective_edits
from simulator.analysis.balance.ways import door_edits, vent_edits
from simulator.analysis.balance.zones import zone_edits
from simulator.analysis.rehearsal.battles import Setup
from simulator.analysis.rehearsal.figures import Figures
from simulator.analysis.rehearsal.outcomes import Outcome

MOST_EDITS, MOST_IDEAS = 4, 18
KINDS_OF_EDIT = objective_edits, zone_edits, door_edits, cover_edits, vent_edits


def ideas_for(setup: Setup, outcomes: list[Outcome], script: Sequence[Step]) -> tuple[list[Edit], list[Choice]]:
    """The legal edits that promise most, and each set of them that can be made together."""
    clues = Clues(Figures(setup, outcomes))
    ideas = {repr(edit.steps): edit for edits_from in KINDS_OF_EDIT for edit in edits_from(clues)}.values()
    legal = (edit for edit in sorted(ideas, key=lambda edit: -edit.promise) if is_legal(setup.state, script, [edit]))
    edits = list(islice(legal, MOST_IDEAS))
    sets = (choice for size in range(MOST_EDITS) for choice in combinations(range(len(edits)), size + 1))
    return edits, [one for one in sets if all(edits[a].goes_with(edits[b]) for a, b in combinations(one, 2))]
