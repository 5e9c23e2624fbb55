"""The cure for an unfair board: the fewest small edits that bring the side's edge within 45-55%."""

from simulator.analysis.balance.edits import Edit
from simulator.analysis.balance.proposal import Proposal
from simulator.analysis.balance.search import balance

__all__ = ["Edit", "Proposal", "balance"]
