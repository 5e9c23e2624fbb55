"""A rehearsal's figures in words and bars, which the window, the page and the terminal all show."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean, median_low
from typing import Literal, NamedTuple

import shapely

from simulator.analysis.rehearsal.fairness import Fairness
from simulator.analysis.rehearsal.figures import Figures
from simulator.analysis.rehearsal.intervals import Proportion, interval, share
from simulator.model.armoury import weapon_named
from simulator.model.weapons import BARE_HANDS
from simulator.model.words import capital, counted, gang_title, listed

MOST_ROWS, MOST_WEAPONS, MOST_UNUSED = 8, 4, 4
Tone = Literal["dim", "accent", "danger", "air"]


class Bar(NamedTuple):
    label: str
    share: float
    value: str
    gang: str | None = None  # whose colour it wears
    interval: tuple[float, float] | None = None


class Finding(NamedTuple):
    title: str
    words: str
    bars: list[Bar]
    tone: Tone


def ranged_bar(label: str, found: Proportion, gang: str | None = None) -> Bar:
    return Bar(label, found.share, str(found), gang, (found.low, found.high))


def findings_of(figures: Figures) -> dict[str, Finding]:
    return {
        **(_edges(figures.fairness) if figures.fairness else {}),
        "wins": _wins(figures),
        "contact": _contact(figures),
        **({"hull": _hull(figures), "oxygen": _air(figures)} if figures.in_space else {}),
        **({"objectives": _objectives(figures)} if figures.objectives else {}),
        "losses": _losses(figures),
        "ground": _ground(figures),
        "idle": _idle(figures),
    }


def _edges(fairness: Fairness) -> dict[str, Finding]:
    if not (fairness.side and fairness.gang):
        return {}

    def bars(titles: Iterable[str], first: Proportion, gangs: Iterable[str | None] = (None, None)) -> list[Bar]:
        return list(map(ranged_bar, map(capital, titles), (first, first.other), gangs))

    (first, _), decided = fairness.gangs, counted(fairness.decided, "decided battle")
    whoever = (
        "in each role, whichever gang has it" if fairness.naming == "role" else "from each side, whoever starts there"
    )
    side = f"Wins {whoever}, in {decided}."
    if fairness.naming == "compass":
        side += f" {capital(fairness.sides[0])} is where the board puts {gang_title(first)}."
    gang = "Wins of each gang, from either side, in the same battles."
    return {
        "side": Finding("The side's edge", side, bars(fairness.sides, fairness.side), "dim"),
        "gang": Finding(
            "The gang's edge", gang, bars(map(gang_title, fairness.gangs), fairness.gang, fairness.gangs), "dim"
        ),
    }


def _ground(figures: Figures) -> Finding:
    if not (unused := figures.unused_share()):
        return Finding("Ground never used", "Fighters went everywhere.", [], "dim")
    deck = figures.state.deck
    areas = {deck.title(s): shapely.union_all([deck.tiles[tile].polygon for tile in s]) for s in deck.sections}
    parts = {title: figures.unused_share(figures.squares.inside(area)) for title, area in areas.items()}
    worst = sorted((title for title in parts if parts[title] >= 0.1), key=lambda title: -parts[title])
    bars = [Bar(capital(title), parts[title], share(parts[title])) for title in worst if len(parts) > 1]
    words = f"{share(unused)} of the floor was never visited." + (" Of each section:" if bars else "")
    return Finding("Ground never used", words, bars[:MOST_UNUSED], "dim")


def _bar(figures: Figures, label: str, count: int) -> Bar:
    return Bar(label, count / figures.battles, share(count / figures.battles))


def _wins(figures: Figures) -> Finding:
    """The gang's edge has the better range, where there is one, since it is taken between pairs."""
    bars, rest = [], "Other results" if figures.secret_gangs else "Draws"
    for gang, count in (*figures.wins.items(), (None, figures.draws)):
        won = Proportion(count / figures.battles, *interval(count, figures.battles))
        label = rest if gang is None else gang or capital(gang_title(gang))
        has_edge = figures.fairness and figures.fairness.gang
        bars.append(Bar(label, won.share, share(won.share), gang) if has_edge else ranged_bar(label, won, gang))
    last = median_low(outcome.rounds for outcome in figures.outcomes)
    return Finding("Wins", f"Of all battles. The median battle ended in round {last}.", bars, "dim")


def _contact(figures: Figures) -> Finding:
    met = figures.first_contact
    bars = [_bar(figures, f"Round {number}", count) for number, count in met.items()]
    if never := figures.battles - sum(met.values()):
        bars.append(_bar(figures, "Never", never))
    words = f"The first attack most often came in round {max(met, key=met.__getitem__)}." if met else ""
    return Finding("First contact", words or "The gangs never met.", bars, "accent")


def _hull(figures: Figures) -> Finding:
    each = fmean(len(outcome.breaches) for outcome in figures.outcomes)
    bars = [_bar(figures, capital(name), count) for name, count in figures.breached_sections.items()]
    words = f"A battle had {each:.2g} breaches on average. The share of battles with one in each section:"
    return Finding("Breaches", words if bars else "There were none.", bars[:MOST_ROWS], "danger")


def _air(figures: Figures) -> Finding:
    name, worst = figures.oxygen_by_section[0]
    if min(worst.values()) == 1:
        return Finding("Oxygen", "Every tile stayed full.", [], "air")
    lowest = min(worst, key=worst.__getitem__)
    words = "The board's mean after each round. "
    words += f"{capital(name)} fared worst, down to {share(worst[lowest])} in round {lowest}."
    bars = [Bar(f"Round {number}", held, share(held)) for number, held in figures.oxygen().items()]
    every = math.ceil(len(bars) / 10)  # so that at most ten are shown, of which one is the last
    return Finding("Oxygen", words, bars[(len(bars) - 1) % every :: every], "air")


def _objectives(figures: Figures) -> Finding:
    state, long = figures.state, len(figures.went_the_distance)
    if not long:
        return Finding("Objectives", f"They never counted: no battle reached round {state.rules.rounds}.", [], "dim")
    if fairness := figures.fairness:
        holders: list[tuple[str, str | None]] = [(side, None) for side in fairness.sides]
        counts: Sequence[Iterable[int]] = figures.held_by_side
    else:
        holders = [(gang_title(gang), gang) for gang in figures.gangs]
        counts = [held.values() for held in figures.objectives_held]
    bars = [
        Bar(f"Objective {number}: {title}", count / long, f"{count} of {long}", gang)
        for number, held in enumerate(counts, 1)
        for (title, gang), count in zip(holders, held, strict=True)
        if count
    ]
    words = f"They count in round {state.rules.rounds}, which {long} of the {figures.battles} battles reached."
    if bars:
        words += " Who then held each:"
    elif not figures.secret_gangs:
        words += " Nobody ever held one."
    return Finding("Objectives", words, bars[:MOST_ROWS], "dim")


def _losses(figures: Figures) -> Finding:
    fates, total = list(figures.taken_out.items()), sum(figures.taken_out.values())
    # What the board itself did is always named, however rare.
    by_weapons = [row for row in fates if weapon_named(row[0], figures.state.weapons) or row[0] == BARE_HANDS.name]
    if len(rare := by_weapons[MOST_WEAPONS:]) > 1:
        fates = [*(row for row in fates if row not in rare), ("other weapons", sum(count for _, count in rare))]
    bars = [Bar(capital(fate), count / total, share(count / total)) for fate, count in fates]
    words = f"A battle cost {total / figures.battles:.1f} fighters on average." if total else "Nobody was taken out."
    return Finding("What took fighters out", words, bars, "accent")


def _idle(figures: Figures) -> Finding:
    walled = {fighter.id: fighter.name for fighter in figures.cut_off}
    idle = [fighter.name for fighter in figures.never_fought if fighter.id not in walled]
    words = []
    if walled:
        words.append(f"{listed(walled.values())} could never reach the enemy on foot, even with all doors open.")
    if idle:
        words.append(f"{listed(idle)} never attacked or came under attack, in any battle.")
    fine = "Everyone could reach the enemy, and fought in at least one battle."
    return Finding("Out of the fight", " ".join(words) or fine, [], "dim")
