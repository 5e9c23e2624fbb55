"""The search for a cure: measure the board, try the edits that its battles suggest, and confirm the best afresh."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

from simulator.analysis.balance.clues import Clues
from simulator.analysis.balance.cover import cover_edits
from simulator.analysis.balance.edits import Edit, Step, is_legal, steps_of
from simulator.analysis.balance.forecast import Choice, Forecast
from simulator.analysis.balance.objectives import objective_edits
from simulator.analysis.balance.proposal import Proposal
from simulator.analysis.balance.ways import door_edits, vent_edits
from simulator.analysis.balance.zones import zone_edits
from simulator.analysis.rehearsal.battles import MOST_BATTLES, Setup
from simulator.analysis.rehearsal.fairness import MOST_FAIR, Fairness
from simulator.analysis.rehearsal.figures import Figures
from simulator.analysis.rehearsal.intervals import differ
from simulator.analysis.rehearsal.outcomes import Outcome
from simulator.analysis.rehearsal.report import Report
from simulator.analysis.rehearsal.workers import Study, battle_jobs, carried_out, cores_for
from simulator.game import Game
from simulator.model.errors import IllegalStep
from simulator.model.state import State
from simulator.model.words import counted

FEWEST_BATTLES = 100
MOST_EDITS, MOST_IDEAS = 4, 18
# Shares of all the battles:
LOOKS = (0.08, 0.16, 0.32)  # after which the board as it is may be judged
HEAT = 0.06  # in one heat of the search
FRESH = 0.25  # to confirm a cure
IN_A_HEAT = 4  # sets of edits
FIRST_FRESH = MOST_BATTLES // 2 + 1  # the number of the first battle that the search never plays


class Progress(NamedTuple):
    played: int
    battles: int  # at most
    doing: str


def usual_battles(state: State) -> int:
    """About as much work on any board: 600 for twenty fighters, and more for fewer, whose battles are quicker."""
    return min(max(int(round(600 * (20 / len(state.fighters)) ** 1.5, -2)), 400), 2000)


def ideas_for(setup: Setup, outcomes: list[Outcome], script: Sequence[Step]) -> tuple[list[Edit], list[Choice]]:
    """The legal edits that promise most, and each set of them that can be made together."""
    clues = Clues(Figures(setup, outcomes))
    ideas = [
        edit for some in (objective_edits, zone_edits, door_edits, cover_edits, vent_edits) for edit in some(clues)
    ]
    ideas = list({repr(edit.steps): edit for edit in ideas}.values())
    legal = (edit for edit in sorted(ideas, key=lambda edit: -edit.promise) if is_legal(setup.state, script, [edit]))
    edits = list(islice(legal, MOST_IDEAS))
    sets = (choice for size in range(MOST_EDITS) for choice in combinations(range(len(edits)), size + 1))
    return edits, [one for one in sets if all(edits[a].goes_with(edits[b]) for a, b in combinations(one, 2))]


class Search:
    """It plays a fixed number of battles at most, so that a seed gives the same cure on any machine."""

    def __init__(self, game: Game, battles: int | None = None, seed: int | None = None, mirror: bool = False) -> None:
        self.setup, self.script = Setup.of(game, seed, mirror=mirror), list(game.script)
        self.battles = usual_battles(self.setup.start) if battles is None else battles
        if not FEWEST_BATTLES <= self.battles < FIRST_FRESH:
            raise IllegalStep(f"a balance is from {FEWEST_BATTLES} to {FIRST_FRESH - 1:,} battles")
        if self.setup.unpaired:
            raise IllegalStep(f"the board cannot be balanced, since {self.setup.unpaired}")
        self.doing, self.played = "Measuring the board", 0
        self.edits: list[Edit] = []
        self._counts: Counter[Choice] = Counter()  # of the battles that each has had in the heats
        self._allowed: dict[Choice, bool] = {}

    def _even(self, share: float) -> int:
        """That share of the battles, in whole pairs."""
        return max(2 * round(share * self.battles / 2), 2)

    def _chosen(self, choice: Choice) -> tuple[Edit, ...]:
        return tuple(self.edits[place] for place in choice)

    def _play(self, firsts: dict[Choice, int], count: int) -> Study[list[list[Outcome]]]:
        """So many battles with each choice, numbered from its first."""
        jobs = []
        for choice, first in firsts.items():
            setup = replace(self.setup, edits=steps_of(self._chosen(choice)))
            jobs += battle_jobs(setup, range(first, first + count))
        outcomes = yield jobs
        self.played += len(jobs)
        return [outcomes[start : start + count] for start in range(0, len(jobs), count)]

    def study(self) -> Study[Proposal]:
        report = yield from self._measure()
        before = report.fairness
        assert before
        if before.judgement != "unfair":
            return Proposal(report, self.played)
        self.doing = "Looking for what to change"
        ((self.edits, choices),) = yield [partial(ideas_for, self.setup, report.outcomes, self.script)]
        cure, after = (yield from self._cure(report, before, choices)) if choices else ((), None)
        return Proposal(report, self.played, self._chosen(cure), after, len(self._counts))

    def _measure(self) -> Study[Report]:
        """Each look may mistake luck for an edge, so an early one needs its whole interval outside the band."""
        outcomes: list[Outcome] = []
        for look in LOOKS:
            (more,) = yield from self._play({(): len(outcomes) + 1}, self._even(look) - len(outcomes))
            report = Report(self.setup, outcomes := outcomes + more)
            assert report.fairness
            side = report.fairness.side
            if report.fairness.judgement == "fair" or (side and side.lead.low > MOST_FAIR):
                return report
        if report.fairness and report.fairness.judgement == "unsure":  # worth one more, if that leaves room for a cure
            (more,) = yield from self._play({(): len(outcomes) + 1}, self._even(0.5) - len(outcomes))
            return Report(self.setup, outcomes + more)
        return report

    def _cure(self, report: Report, before: Fairness, choices: list[Choice]) -> Study[tuple[Choice, Fairness | None]]:
        """A cure that fails to be confirmed goes back to the search, which starts again if there are battles left."""
        forecast = Forecast(self.edits, choices, *_tally(report.outcomes, before.ahead))
        decisive = before.decided / report.battles
        heat, fresh, first = self._even(HEAT / IN_A_HEAT) * IN_A_HEAT, self._even(FRESH), FIRST_FRESH
        confirming: dict[Choice, list[Outcome]] = {}  # a second go is added to the first, and does not replace it
        while (spare := self.battles - self.played - fresh) >= 0:
            # The first search stops half way if it has a likely cure, which leaves battles for a second.
            enough = self.battles - 2 * fresh - heat if first == FIRST_FRESH else self.battles
            best = next(filter(self._allowed.get, forecast.best()), None)
            is_likely = best and self.played >= enough and self._counts[best] >= heat and _is_even(forecast.share(best))
            if spare >= heat and not is_likely and (yield from self._heat(forecast, before.ahead, decisive)):
                continue
            if best is None:
                break
            self.doing = f"Confirming {counted(len(best), 'edit')} on fresh seeds"
            count = fresh if spare >= fresh else fresh + spare // 2 * 2  # what is too few for another goes to this one
            (outcomes,) = yield from self._play({best: first}, count)
            confirming[best] = confirming.get(best, []) + outcomes
            after, first = Fairness.of(confirming[best], before.gangs, before.sides), first + count
            forecast.note(best, *_tally(outcomes, before.ahead))
            if after.decided < decisive * len(confirming[best]) / 2:
                self._allowed[best] = False
            elif after.judgement in ("fair", "looks fair"):
                return best, after
        found = [(one, Fairness.of(some, before.gangs, before.sides)) for one, some in confirming.items()]
        fairer = [(one, after) for one, after in found if self._allowed[one] and _is_fairer(after, before)]
        return min(fairer, key=lambda pair: _lead(pair[1]), default=((), None))

    def _heat(self, forecast: Forecast, strong: int, decisive: float) -> Study[bool]:
        """A few battles for each of the likeliest choices, all on the same seeds. Returns whether there were any."""
        entrants: list[Choice] = []
        for choice in forecast.worth_trying():
            if choice not in self._allowed:
                (self._allowed[choice],) = yield [
                    partial(is_legal, self.setup.state, self.script, self._chosen(choice))
                ]
            if self._allowed[choice]:
                entrants.append(choice)
            if len(entrants) == IN_A_HEAT:
                break
        self.doing = f"Trying edits: {counted(len({*self._counts, *entrants}), 'set')} so far"
        count, firsts = self._even(HEAT / IN_A_HEAT), {choice: self._counts[choice] + 1 for choice in entrants}
        for choice, outcomes in zip(entrants, (yield from self._play(firsts, count)), strict=True):
            self._counts[choice] += count
            forecast.note(choice, *_tally(outcomes, strong))
            # A board on which nobody wins is even, but it is no cure.
            decided = forecast.wins[choice] + forecast.losses[choice]
            self._allowed[choice] = decided + 1 >= decisive * self._counts[choice] / 2
        return bool(entrants)


def _tally(outcomes: list[Outcome], side: int) -> tuple[int, int]:
    wins = Counter(outcome.side_of(outcome.winner) for outcome in outcomes)
    return wins[side], wins[1 - side]


def _is_even(share: float) -> bool:
    return abs(share - 0.5) <= (MOST_FAIR - 0.5) / 2


def _lead(fairness: Fairness) -> float:
    return fairness.side.lead.share if fairness.side else 1.0


def _is_fairer(after: Fairness, before: Fairness) -> bool:
    """Clearly, whichever side is now ahead."""
    now, then = after.side, before.side
    return bool(now and then and now.lead < then.lead and differ(now.lead, then.lead))


def balance(
    game: Game,
    battles: int | None = None,
    seed: int | None = None,
    cores: int | None = None,
    progress: Callable[[Progress], object] = bool,
    mirror: bool = False,
) -> Proposal:
    """Look for a cure in so many battles at most. The game is left as it is.

    `progress` is told how it goes, and `cores` is as for `rehearse`.
    """
    search = Search(game, battles, seed, mirror)
    cores = cores_for(search.setup.state, cores, search.battles)
    return carried_out(search.study(), cores, lambda played: progress(Progress(played, search.battles, search.doing)))
