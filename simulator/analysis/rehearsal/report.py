"""What many battles say of a board: the verdict, the findings, battles to watch, and the JSON."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from simulator.analysis.rehearsal.battles import MOST_BATTLES, Setup
from simulator.analysis.rehearsal.figures import Figures
from simulator.analysis.rehearsal.findings import Finding, findings_of
from simulator.analysis.rehearsal.intervals import interval, share
from simulator.analysis.rehearsal.outcomes import Outcome
from simulator.analysis.rehearsal.runs import Run, comparison
from simulator.analysis.rehearsal.workers import Study, battle_jobs, carried_out, cores_for
from simulator.game import Game
from simulator.model.errors import IllegalStep
from simulator.model.fields import checked
from simulator.model.words import counted, gang_title, listed
from simulator.rules.core.actions import setting_up

BATTLES = 200
CAVEAT = "These figures describe the play of Selene's automatic opponent, not people's."


@dataclass(frozen=True)
class Report(Figures):
    previous: Run | None = None

    def for_others(self) -> "Report":
        """The same report, with no word of a secret fighter, gang or feature."""
        return replace(self, in_public=True) if self.state.secrets else self

    @property
    def run(self) -> Run:
        """As much of it as a later report is compared with."""
        return checked(Run, self.as_json())

    def compared_with(self, earlier: "Report | Run | None") -> "Report":
        return replace(self, previous=earlier.run if isinstance(earlier, Report) else earlier)

    def battle(self, number: int) -> Game:
        """Any one battle, whole, wound back to its start."""
        game = self.setup.battle(number)
        game.go_to(0)
        return game

    def winner(self, outcome: Outcome) -> str | None:
        return None if outcome.winner in self.secret_gangs else outcome.winner

    def story(self, outcome: Outcome) -> str:
        if (winner := self.winner(outcome)) is not None:
            result = f"{gang_title(winner)} won"
        else:
            result = "another result" if self.secret_gangs else "a draw"
        if self.fairness and (side := outcome.side_of(winner)) in (0, 1):
            result += f" {self.fairness.whence(side or 0)}"
        breaches = counted(len(outcome.breaches), "breach") if outcome.breaches else "no breach"
        return f"{result} in round {outcome.rounds}" + (f", with {breaches}" if self.in_space else "")

    @cached_property
    def notable(self) -> dict[str, Outcome]:
        """Some battles that are worth watching."""
        picks = {}
        for gang in self.wins:
            if won := [outcome for outcome in self.outcomes if outcome.winner == gang]:
                picks[f"Quickest win for {gang_title(gang)}"] = min(won, key=lambda one: (one.rounds, one.activations))
        if self.breached:
            picks["Most breaches"] = max(self.outcomes, key=lambda outcome: len(outcome.breaches))
        return picks | {"Bloodiest": max(self.outcomes, key=lambda outcome: len(outcome.losses))}

    def _odds(self) -> str:
        (leader, most), (_, second) = Counter(replace(self, in_public=False).wins).most_common(2)
        if most and leader in self.gangs and interval(most, most + second)[0] > 0.5:
            return f"the odds favour {gang_title(leader)}, who won {share(most / self.battles)} of the battles"
        if self.secret_gangs:
            return "no gang below is clearly ahead"
        return "no gang is clearly ahead" if most else "every battle was a draw"

    @property
    def on_the_board(self) -> str:
        """Or, where the board cannot be told from the gangs, on the two together."""
        if self.fairness:
            return self.fairness.verdict
        battle = self.state.battle
        if battle and not setting_up(self.state):
            return f"From where the battle stands in round {battle.round}, {self._odds()}."
        unpaired = self.setup.unpaired and not self.in_public  # the reason may name a secret
        why = f" The board cannot be judged apart from them, since {self.setup.unpaired}." if unpaired else ""
        return f"With these gangs on this board, {self._odds()}.{why}"

    @property
    def verdict(self) -> str:
        hull = (
            f"The hull was breached in {share(self.breached)} of battles." if self.breached else "The hull always held."
        )
        gangs = self.fairness.on_the_gangs if self.fairness else ""
        if self.fairness and len(self.gangs) > 2:
            gangs = f"Only the first two gangs change sides. Of them all, {self._odds()}."
        return " ".join(filter(None, (self.on_the_board, gangs, hull if self.in_space else "")))

    @property
    def caveat(self) -> str:
        return f"Not simulated: {listed(self.not_simulated)}. {CAVEAT}" if self.not_simulated else CAVEAT

    @property
    def title(self) -> str:
        return f"{self.state.name}: {counted(self.battles, 'battle')}" + (
            " of a mirror match" if self.setup.mirror else ""
        )

    @property
    def options(self) -> str:
        """Those of `selene rehearse` that give the same battles."""
        opponent = "" if self.setup.opponent == "quick" else f" --opponent {self.setup.opponent}"
        return f"--seed {self.state.seed}{opponent}" + (" --mirror" if self.setup.mirror else "")

    @cached_property
    def findings(self) -> dict[str, Finding]:
        found = findings_of(self)
        if not self.previous:
            return found
        edges = {name: found[name] for name in ("side", "gang") if name in found}
        return edges | {"previous": comparison(self.previous, self)} | found

    def as_json(self) -> dict[str, Any]:
        """What `selene rehearse` reports."""
        return {
            "battles": self.battles,
            "wins": self.wins,
            "draws": self.draws,
            "breached": self.breached,
            "not_simulated": self.not_simulated,
            "fairness": self.fairness and self.fairness.as_json(),
            "board": self.state.name,
            "opponent": self.setup.opponent,
            "mirror": self.setup.mirror,
            "seed": self.state.seed,
            "intervals": {gang: list(interval(count, self.battles)) for gang, count in self.wins.items()},
            "first_contact": {str(number): count for number, count in self.first_contact.items()},
            "breaches": [[*at, times] for at, times in self.breach_places],
            "oxygen": {str(number): held for number, held in self.oxygen().items()},
            "taken_out": self.taken_out,
            "last_round": len(self.went_the_distance),
            "objectives": self.objectives_held,
            "unused": self.unused_share(),
            "cut_off": [fighter.id for fighter in self.cut_off],
            "never_fought": [fighter.id for fighter in self.never_fought],
            "results": [
                {"winner": self.winner(one), "rounds": one.rounds, "breaches": len(one.breaches)}
                for one in self.outcomes
            ],
            "note": CAVEAT,
            **({"previous": self.previous.as_json()} if self.previous else {}),
        }


def rehearsing(setup: Setup, battles: int) -> Study[Report]:
    return Report(setup, (yield battle_jobs(setup, range(1, battles + 1))))


def rehearse(
    game: Game,
    battles: int = BATTLES,
    seed: int | None = None,
    cores: int | None = None,
    progress: Callable[[int], object] = bool,
    opponent: str = "quick",
    mirror: bool = False,
) -> Report:
    """Play a game many times from where it stands. `progress` is told how many battles have ended.

    With `cores=1` they are played in this process. Otherwise a script needs the usual `if __name__ == "__main__"`.
    """
    if not 1 <= battles <= MOST_BATTLES:
        raise IllegalStep(f"a rehearsal is from 1 to {MOST_BATTLES:,} battles")
    setup = Setup.of(game, seed, opponent, mirror)
    return carried_out(rehearsing(setup, battles), cores_for(setup.state, cores, battles), progress)
