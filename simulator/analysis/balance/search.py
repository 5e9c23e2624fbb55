"""The search for a cure: measure the board, try the edits that its battles suggest, and confirm the best afresh."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from simulator.analysis.balance.edits import Edit, is_legal, steps_of
from simulator.analysis.balance.forecast import Choice, Forecast
from simulator.analysis.balance.ideas import ideas_for
from simulator.analysis.balance.proposal import Proposal
from simulator.analysis.rehearsal.battles import MOST_BATTLES, Setup
from simulator.analysis.rehearsal.fairness import MOST_FAIR, Fairness
from simulator.analysis.rehearsal.intervals import differ
from simulator.analysis.rehearsal.outcomes import Outcome
from simulator.analysis.rehearsal.report import Report
from simulator.analysis.rehearsal.workers import Study, battle_jobs, carried_out, cores_for
from simulator.game import Game
from simulator.model.errors import IllegalStep
from simulator.model.state import State
from simulator.model.words import counted

FEWEST_BATTLES = 100
# Shares of all the battles:
LOOKS = (0.08, 0.16, 0.32)  # after which the board as it is may be judged
LAST_LOOK = 0.5  # if it is still in doubt
IN_ONE_GO = 0.015  # for a set of edits in a heat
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


class CureSearch:
    """It plays a fixed number of battles at most, so that a seed gives the same cure on any machine."""

    def __init__(self, game: Game, battles: int | None = None, seed: int | None = None, mirror: bool = False) -> None:
        self.setup, self.script = Setup.of(game, seed, mirror=mirror), list(game.script)
        self.battles = usual_battles(self.setup.start) if battles is None else battles
        if not FEWEST_BATTLES <= self.battles < FIRST_FRESH:
            raise IllegalStep(f"a balance is from {FEWEST_BATTLES} to {FIRST_FRESH - 1:,} battles")
        if self.setup.unpaired:
            raise IllegalStep(f"the board cannot be balanced, since {self.setup.unpaired}")
        self.doing, self.played = "Measuring the board", 0

    def some(self, share: float) -> int:
        """That share of the battles, in whole pairs."""
        return max(2 * round(share * self.battles / 2), 2)

    def play(self, boards: Sequence[tuple[Sequence[Edit], int]], count: int) -> Study[list[list[Outcome]]]:
        """So many battles with each set of edits, from the number that is given with it."""
        jobs = []
        for edits, first in boards:
            jobs += battle_jobs(replace(self.setup, edits=steps_of(edits)), range(first, first + count))
        outcomes = yield jobs
        self.played += len(jobs)
        return [outcomes[start : start + count] for start in range(0, len(jobs), count)]

    def study(self) -> Study[Proposal]:
        report = yield from self._measure()
        if self._is_masked(report):
            self.setup, self.doing = replace(self.setup, mirror=True), "Measuring the board in a mirror match"
            report = yield from self._measure()
        if not report.fairness or report.fairness.judgement != "unfair":
            return Proposal(report, self.played)
        self.doing = "Looking for what to change"
        ((edits, choices),) = yield [partial(ideas_for, self.setup, report.outcomes, self.script)]
        if not choices:
            return Proposal(report, self.played)
        contest = Contest(
            self, report.fairness, edits, Forecast(edits, choices, *_tally(report.outcomes, report.fairness))
        )
        cure, after = yield from contest.run()
        return Proposal(report, self.played, contest.chosen(cure), after, len(contest.heat_battles))

    def _is_masked(self, report: Report) -> bool:
        """A far stronger gang wins from either side. Against a copy of itself, only the board decides."""
        return bool(report.fairness and report.fairness.is_masked and not self.setup.mirror)

    def _measure(self) -> Study[Report]:
        """Each look may mistake luck for an edge, so an early one needs its whole interval outside the band."""
        report = Report(self.setup, [])
        for look in (*LOOKS, LAST_LOOK):
            (more,) = yield from self.play([((), report.battles + 1)], self.some(look) - report.battles)
            report = Report(self.setup, report.outcomes + more)
            fairness = report.fairness
            assert fairness
            is_plain = fairness.judgement == "fair" or (fairness.side and fairness.side.lead.low > MOST_FAIR)
            if is_plain or self._is_masked(report) or (look == LOOKS[-1] and fairness.judgement != "unsure"):
                break
        return report


class Contest:
    """Sets of edits play heats, and the best is confirmed. If that fails and battles are left, the heats go on."""

    def __init__(self, search: CureSearch, before: Fairness, edits: list[Edit], forecast: Forecast) -> None:
        self.search, self.before, self.edits, self.forecast = search, before, edits, forecast
        self.heat_battles: Counter[Choice] = Counter()
        self._fresh: dict[Choice, list[Outcome]] = defaultdict(list)
        self._allowed: dict[Choice, bool] = {}
        self._in_a_heat, self._to_confirm = search.some(IN_ONE_GO) * IN_A_HEAT, search.some(FRESH)

    def chosen(self, choice: Choice) -> tuple[Edit, ...]:
        return tuple(self.edits[place] for place in choice)

    def run(self) -> Study[tuple[Choice, Fairness | None]]:
        """The cure; or else whichever was confirmed to be fairest, if any was clearly fairer than the board."""
        while (spare := self.search.battles - self.search.played - self._to_confirm) >= 0:
            best = next(filter(self._allowed.get, self.forecast.best()), None)
            if spare >= self._in_a_heat and not (best and self._is_ready(best, spare)) and (yield from self._heat()):
                continue
            if not best:
                break
            left_over = spare // 2 * 2 if spare < self._to_confirm else 0  # too few for another go
            yield from self._confirm(best, self._to_confirm + left_over)
            if self._allowed[best] and self._after(best).judgement in ("fair", "looks fair"):
                return best, self._after(best)
        found = [(choice, self._after(choice)) for choice in self._fresh if self._allowed[choice]]
        fairer = [(choice, after) for choice, after in found if _is_fairer(after, self.before)]
        return min(fairer, key=lambda pair: _lead(pair[1]), default=((), None))

    def _is_ready(self, best: Choice, spare: int) -> bool:
        """A likely cure is confirmed early, at the last moment that leaves battles for a second go."""
        is_time = not self._fresh and spare <= self._to_confirm + self._in_a_heat
        is_even = abs(self.forecast.share(best) - 0.5) <= (MOST_FAIR - 0.5) / 2
        return is_time and is_even and self.heat_battles[best] >= self._in_a_heat

    def _heat(self) -> Study[bool]:
        """A few battles for each of the likeliest choices, all on the same seeds. Returns whether there were any."""
        search, entrants = self.search, []
        for choice in self.forecast.worth_trying():
            if choice not in self._allowed:
                (is_allowed,) = yield [partial(is_legal, search.setup.state, search.script, self.chosen(choice))]
                self._allowed[choice] = is_allowed
            if self._allowed[choice]:
                entrants.append(choice)
            if len(entrants) == IN_A_HEAT:
                break
        search.doing = f"Trying edits: {counted(len({*self.heat_battles, *entrants}), 'set')} so far"
        count, boards = search.some(IN_ONE_GO), [(self.chosen(one), self.heat_battles[one] + 1) for one in entrants]
        for choice, outcomes in zip(entrants, (yield from search.play(boards, count)), strict=True):
            self.heat_battles[choice] += count
            self._note(choice, outcomes)
        return bool(entrants)

    def _confirm(self, choice: Choice, count: int) -> Study[None]:
        """A second go for the same choice is added to its first, and does not replace it."""
        self.search.doing = f"Confirming {counted(len(choice), 'edit')} on fresh seeds"
        first = FIRST_FRESH + sum(map(len, self._fresh.values()))
        (outcomes,) = yield from self.search.play([(self.chosen(choice), first)], count)
        self._fresh[choice] += outcomes
        self._note(choice, outcomes)

    def _note(self, choice: Choice, outcomes: list[Outcome]) -> None:
        """A board on which nobody wins is even, but it is no cure."""
        self.forecast.note(choice, *_tally(outcomes, self.before))
        played = self.heat_battles[choice] + len(self._fresh.get(choice, ()))
        decided = self.forecast.wins[choice] + self.forecast.losses[choice]
        self._allowed[choice] = decided + 1 >= played * self.before.decided / self.before.battles / 2

    def _after(self, choice: Choice) -> Fairness:
        return Fairness.of(self._fresh[choice], self.before.gangs, self.before.sides, self.before.naming)


def _tally(outcomes: list[Outcome], before: Fairness) -> tuple[int, int]:
    """The wins and the losses of the side that was ahead."""
    wins = Counter(outcome.side_of(outcome.winner) for outcome in outcomes)
    return wins[before.ahead], wins[1 - before.ahead]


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
    search = CureSearch(game, battles, seed, mirror)
    cores = cores_for(search.setup.state, cores, search.battles)
    return carried_out(search.study(), cores, lambda played: progress(Progress(played, search.battles, search.doing)))
