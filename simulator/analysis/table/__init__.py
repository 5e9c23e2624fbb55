"""Answers for a game with real models, in the terms of a tape measure."""

from simulator.analysis.table.answers import TableAnswer
from simulator.analysis.table.asking import ask
from simulator.analysis.table.doubts import doubts_about
from simulator.analysis.table.odds import odds_of
from simulator.analysis.table.round_end import round_end

__all__ = ["TableAnswer", "ask", "doubts_about", "odds_of", "round_end"]
