"""Automatic rehearsal: an opponent that plays by the legal steps, and what many of its battles say of a board."""

from simulator.analysis.opponent import next_step, play_next
from simulator.analysis.rehearsal.report import Report, rehearse

__all__ = ["Report", "next_step", "play_next", "rehearse"]
