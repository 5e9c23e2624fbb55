"""What a balance found, in words and as JSON, and the two ways of accepting it."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from simulator.analysis.balance.edits import Edit, Step, steps_of
from simulator.analysis.rehearsal.battles import after
from simulator.analysis.rehearsal.fairness import FAIR, Fairness
from simulator.analysis.rehearsal.findings import Finding, ranged_bar
from simulator.analysis.rehearsal.report import Report
from simulator.files.board_writing import write_board
from simulator.files.replacing import WouldReplace, holds_something
from simulator.game import Game
from simulator.model.words import capital, counted, gang_title

Result = Literal["fair already", "unsure", "cured", "improved", "no cure"]


@dataclass(frozen=True)
class Proposal:
    report: Report  # on the board as it is
    battles: int  # played in all
    edits: tuple[Edit, ...] = ()
    after: Fairness | None = None  # with the edits, in battles that played no part in choosing them
    tried: int = 0  # sets of edits

    @property
    def before(self) -> Fairness:
        assert self.report.fairness
        return self.report.fairness

    @property
    def result(self) -> Result:
        if self.after:
            return "cured" if self.after.judgement in ("fair", "looks fair") else "improved"
        if self.before.judgement == "unfair":
            return "no cure"
        return "unsure" if self.before.judgement == "unsure" else "fair already"

    @property
    def verdict(self) -> str:
        mirror = (
            f" That is in a mirror match of {gang_title(self.before.gangs[0])}." if self.report.setup.mirror else ""
        )
        return self._outcome + mirror

    @property
    def _outcome(self) -> str:
        before, after = self.before, self.after
        if self.result == "fair already":
            return f"{before.verdict} It needs no edit."
        if self.result == "unsure":
            return f"{before.verdict} No edit is proposed."
        if not after:
            tried = (
                f" among {counted(self.tried, 'set')} of edits" if self.tried else ", since no small edit bears on it"
            )
            return f"No cure was found{tried}. {before.verdict}" + (" More battles may find one." if self.tried else "")
        edits, side = counted(len(self.edits), "edit"), before.sides[before.ahead]
        change = (
            f"{side} went from {before.share_of(before.ahead)} to {after.share_of(before.ahead)} of decided battles"
        )
        if self.result == "improved":
            return f"No cure was confirmed, but with {edits} the board is fairer: {change}."
        return f"With {edits} the board {'is' if after.judgement == 'fair' else 'looks'} fair: {change}."

    @property
    def finding(self) -> Finding:
        before, after, side = self.before, self.after, self.before.ahead
        shares = {"As it is": before.share_of(side), "With the edits": after and after.share_of(side)}
        bars = [ranged_bar(label, found) for label, found in shares.items() if found]
        words = f"With 95% intervals. As it is, {before.decided} of {before.battles} battles were decided"
        words += f"; with the edits, on fresh seeds, {after.decided} of {after.battles}." if after else "."
        if (last := after or before).side and last.judgement == "looks fair":
            words += f" The figure is within {FAIR}, but its interval is not, so a small edge may remain."
        return Finding(f"{capital(before.sides[side])}'s wins", words, bars, "dim")

    def step(self, edits: Sequence[Edit] | None = None) -> Step:
        """One step that makes all the edits, or these, so that one Undo takes them back."""
        return {"do": "edits", "steps": list(steps_of(self.edits if edits is None else edits))}

    def write(self, game: Game, path: str | PathLike[str], force: bool = False) -> list[str]:
        """The game's board with the edits, keeping its file's comments. Returns the notes of `write_board`."""
        if holds_something(Path(path)) and not force:
            raise WouldReplace(Path(path), "it is there already")
        return write_board(after(game.state, *steps_of(self.edits)), path, game.board_text, force=force)

    def as_json(self) -> dict[str, Any]:
        """What `selene balance` reports."""
        return {
            "result": self.result,
            "verdict": self.verdict,
            "edits": [{"kind": e.kind, "words": e.words, "why": e.why, "steps": list(e.steps)} for e in self.edits],
            "before": self.before.as_json(),
            "after": self.after and self.after.as_json(),
            "battles": self.battles,
            "tried": self.tried,
            "mirror": self.report.setup.mirror,
            "seed": self.report.state.seed,
            "not_simulated": self.report.not_simulated,
        }
