"""A checked shot in words and figures."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from simulator.geometry.measure import nearest_on
from simulator.model.fighters import Fighter
from simulator.model.words import capital, inches, listed, percent, short_inches
from simulator.odds.check import ShotCheck
from simulator.odds.figures import left_out_words, push_words
from simulator.odds.moves import Pull
from simulator.odds.preview import Preview
from simulator.rules.core.catalogue import summary_of
from simulator.rules.core.measuring import called
from simulator.rules.shooting.volleys import STRAY_HITS
from simulator.rules.station.breaches import to_breach
from simulator.ui.kit.widgets import Button, Column
from simulator.ui.panels import cards, figures
from simulator.ui.panels.cards import Card

MOST_OTHERS = 2  # lines at the foot of a card
TICKED_WITHIN = 3.0  # of the line; nobody farther off is in doubt


def headline(check: ShotCheck) -> str:
    to_hit = not (check.reason or check.shot.automatic) and check.shot.form == "line" and check.in_range
    gun = check.shot.weapon.title(check.shot.profile)
    odds = f", {percent(check.chances.hit)} to hit" if to_hit else ""
    return f"{check.title}, {gun}{odds}. {check.verdict}"


def pull_sentence(pulls: Sequence[Pull], subject: str) -> str:
    effects = []
    if pulled := [pull.fighter.name for pull in pulls if not pull.lost]:
        effects.append(f"pull {listed(pulled)}")
    if lost := [pull.fighter.name + _unless_sure(pull.lost) for pull in pulls if pull.lost]:
        effects.append(f"take {listed(lost)} Out of Action")
    return f"{subject} would {', and '.join(effects) or 'pull nobody'}."


def _unless_sure(chance: Fraction) -> str:
    return "" if chance == 1 else f" ({percent(chance)})"


def bystanders(check: ShotCheck) -> list[Fighter]:
    shot = check.shot
    return [
        f
        for f in check.state.on_board
        if f not in (shot.shooter, shot.target)
        and (f.id in check.at_risk or math.dist(f.at, nearest_on(f.at, shot.start, shot.end)) < TICKED_WITHIN)
    ]


def title(column: Column, check: ShotCheck, picker: Button | None = None) -> None:
    shot, theme = check.shot, column.theme
    whom = figures.named(column, check.state, shot.target) if shot.target else (shot.title, theme.text)
    guns = " + ".join(capital(one.weapon.title(one.profile)) for one in check.shots)
    cards.heading(column, figures.named(column, check.state, shot.shooter), whom, picker, guns)


def verdict(column: Column, check: ShotCheck) -> None:
    theme = column.theme
    colours = {name: theme.stray for name, _ in _others(check)}
    colours |= {check.shot.title: theme.accent} if check.shot.target else {}
    if check.chances.breach:
        colours |= dict.fromkeys(("breach the hull", "breach it"), theme.danger)
    cards.verdict(column, check.verdict, colours, theme.dim if check.reason else None)
    if nearer := check.nearer:
        cards.line(column, "risk", f"A Cool test first, or it goes to {nearer.name}", theme.stray)
    if watchers := _firing_first(check):
        cards.line(column, "risk", f"{listed(watchers, 'or')} may fire first: the odds count it", theme.stray)


def _firing_first(check: ShotCheck) -> list[str]:
    """The enemies who roll for a shot of their own as the step is played out, such as on Overwatch."""
    asked, gang = check.played.asked if check.played else (), check.shot.shooter.gang
    firing = {one.why.who.name for one in asked if one.name in ("hit", "firepower")}
    return [fighter.name for fighter in check.state.on_board if fighter.gang != gang and fighter.name in firing]


def _others(check: ShotCheck) -> list[tuple[str, Fraction]]:
    """All that it may hit besides the target, in the order in which a stray meets them."""
    shot, state, chances = check.shot, check.state, check.chances
    found = {id: (state.fighters[id].name, chance) for id, chance in chances.others.items()}
    found |= {id: (state.feature(id).title, chance) for id, chance in chances.terrain.items()}
    found.pop(shot.thing.id if shot.thing else "", None)
    met = [found.pop(taker.id) for taker in shot.takers if shot.form == "line" and taker.id in found]
    return met + sorted(found.values(), key=lambda other: -other[1])


def _hit_card(column: Column, check: ShotCheck) -> Card:
    shot = check.shot
    subject = shot.title if shot.thing else "someone"
    if shot.form == "blast":
        subject = "the spot" if check.in_range else f"short, at {short_inches(shot.long_range)}"
    card = Card("hit", "Hit", subject, column.theme.accent, check.chances.hit)
    if shot.automatic or shot.form == "template":
        return card._replace(need="no roll")
    if not shot.attack.can_hit:
        return card._replace(need="out of range")
    return card._replace(
        faces=range(min(shot.need, 6), 7), need=f"6, {shot.shooter.stats.bs}+" if shot.need > 6 else ""
    )


def _others_card(column: Column, check: ShotCheck, others: Sequence[tuple[str, Fraction]]) -> Card:
    shot, ((name, chance), *rest) = check.shot, others
    is_a_stray = shot.form == "line" and bool(shot.takers)
    if len(rest) > MOST_OTHERS:
        hidden = rest[MOST_OTHERS - 1 :]
        rest[MOST_OTHERS - 1 :] = [(f"{len(hidden)} more, each up to", max(chance for _, chance in hidden))]
    exact = check.chances.exact
    rows = [(words, cards.figure(share, exact)) for words, share in rest]
    card = Card("stray", "Stray", name, column.theme.stray, chance, exact=exact, rows=rows)
    if not is_a_stray:
        how = {"line": "if the shot goes to them", "blast": "under the marker", "template": "under the template"}
        return card._replace(icon="blast", title="Catch", need=how[shot.form])
    return card._replace(need="no roll") if shot.always_strays else card._replace(faces=range(1, STRAY_HITS + 1))


def chances(column: Column, check: ShotCheck) -> None:
    """A card for each roll, in the order of play."""
    shot, others = check.shot, _others(check)
    if check.reason:
        return
    cards.card(column, _hit_card(column, check))
    lead = "if it misses" if shot.attack.can_hit and not shot.automatic else "then"
    if others:
        cards.link(column, {"line": lead, "blast": "wherever it lands", "template": "and"}[shot.form])
        cards.card(column, _others_card(column, check, others))
        if shot.form == "line" and shot.takers:
            lead = f"if it passes {shot.takers[0].name if len(shot.takers) == 1 else 'them all'}"
    if breach := check.chances.breach:
        cards.link(column, "if it scatters into the hull" if shot.form == "blast" else lead)
        faces = range(to_breach(shot.hit.strength), 7)
        cards.card(
            column, Card("hull", "Hull", "is breached", column.theme.danger, breach, faces, exact=check.chances.exact)
        )
    elif shot.form == "line" and not shot.automatic:
        cards.link(
            column, f"{lead}, it {f'stops at {called(check.state, shot.end_on)}' if shot.end_on else 'is spent'}"
        )
    column.take(10)


def _pushes(check: ShotCheck, whole: Preview | None) -> str:
    """Their full distances, until the step has shown where each would stop."""
    if whole:
        return " · ".join(f"{push.cause} {push_words(push)}" for push in check.likeliest_pushes())
    shot = check.shot
    distances = {"Knockback": shot.knockback if shot.target and shot.form != "blast" else 0, "Recoil": shot.recoil}
    return " · ".join(f"{cause} {short_inches(distance)}" for cause, distance in distances.items() if distance)


def _consequences(column: Column, check: ShotCheck, whole: Preview | None) -> list[Callable[[], None]]:
    """A line each. Which there are does not depend on `whole`, so that nothing moves when it comes."""
    shot, lines = check.shot, list[Callable[[], None]]()
    if check.reason:
        return lines
    if _pushes(check, None):
        lines.append(partial(cards.line, column, "push", _pushes(check, whole), column.theme.drift))
    if check.not_simulated:
        lines.append(partial(cards.line, column, "risk", left_out_words(check.not_simulated), column.theme.dim))
    if shot.target:
        lines.append(partial(figures.fate, column, whole, shot.target))
    return [*lines, partial(figures.dangers, column, whole, shot.target.id if shot.target else None)]


def consequences(column: Column, check: ShotCheck, whole: Preview | None, eye: Callable[[int], None] | None) -> None:
    """`eye` draws what the shooter sees, and is given the height that the panel can spare."""
    gui, lines = column.gui, _consequences(column, check, whole)
    if eye:
        eye(column.bottom - column.y - (len(lines) + 1) * gui.px(cards.LINE_HEIGHT) - gui.px(10))
    for line in lines:
        line()


def summary(check: ShotCheck) -> str:
    """The sum behind the hit roll, or else the range."""
    shot = check.shot
    if shot.reason or shot.automatic or shot.form == "template" or not shot.attack.can_hit:
        return f"Range {inches(shot.distance, shot.short_range, shot.long_range)}"
    sums = (
        f"{label.lower().removesuffix(' range')} {'−' if value < 0 else '+'}{abs(value)}"
        for label, value in shot.modifiers
    )
    return ", ".join((f"BS {shot.shooter.stats.bs}+", *sums))


def working(column: Column, check: ShotCheck, whole: Preview | None) -> None:
    shot = check.shot
    column.note(" · ".join([capital(shot.weapon.title(shot.profile)), *summary_of(shot.profile)]))
    column.note(left_out_words(check.not_simulated))
    figures.working(column, check.working() if whole else check.quick_working())
    figures.chance_rows(column, "The chances", check.quick_chances())
    if whole:
        figures.chance_rows(column, f"How it leaves {shot.title}", check.injury_chances())
        figures.chance_rows(column, "Other dangers", check.other_chances())
        column.note(check.caveat)
