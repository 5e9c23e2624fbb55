"""What a move, a leap, a door, a breach or the End phase would do."""

from collections.abc import Callable, Collection
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from simulator.dice.outcomes import NEVER, outcomes
from simulator.dice.rolling import Roller
from simulator.geometry.measure import Point, length_of
from simulator.geometry.paths.shortest import Route
from simulator.geometry.work import Work
from simulator.model.fighters import Fighter
from simulator.model.state import Breach, State
from simulator.odds.preview import Preview, Risk, preview_rule, previewing
from simulator.odds.shots import BEARINGS
from simulator.odds.trial import outcomes_on
from simulator.rulebook import RULEBOOK
from simulator.rules.battle.end_phase import STAGES
from simulator.rules.battle.performing import perform, settle
from simulator.rules.close_combat.charging import charge_range, roll_for_charge
from simulator.rules.core.facts import Pushed
from simulator.rules.core.levels import bears, levels
from simulator.rules.core.moments import ACTED, ACTIVATION_ENDED, ENTERED, FELL_IN, MOVED
from simulator.rules.core.table import Table
from simulator.rules.movement.moving import drifts, make_leap, plan_leap, roll_to_land, walk
from simulator.rules.movement.pushes import Slide, crashes, push_step
from simulator.rules.station.breaches import in_suction, open_breach, suck
from simulator.rules.station.doors import set_door

D3_ROLLS = (1, 2, 3)


class LeapOdds(NamedTuple):
    lands: Fraction
    pinned: Fraction  # approximate: bearings are whole degrees
    drifts: list[list[Slide]]  # for each roll of the D3, on each bearing; none if a failure is a fall


class Throw(NamedTuple):
    fighter: Fighter
    chance: Fraction
    slides: list[Pushed]  # each way that it can go, the shortest first


class Pull(NamedTuple):
    fighter: Fighter
    path: tuple[Point, ...]  # the likeliest
    chance: Fraction  # of being pulled at all
    lost: Fraction  # of going Out of Action, into the breach or into anything on the way


def _as_paid_for(state: State, do: str, fighter: Fighter, rule: Callable[..., Any], **keys: Any) -> Preview:
    """An action, whoever's turn it is."""
    action = replace(RULEBOOK.actions[do], play=rule)
    return preview_rule(state, lambda table: perform(table, action, fighter, keys))


def is_quiet(state: State) -> bool:
    """Whether there is nothing on the board for a move to set off."""
    hooks = MOVED, ENTERED, FELL_IN, ACTED, ACTIVATION_ENDED
    is_level = not state.layout.having("floor") and len(levels(state)) == 1
    return is_level and not any(hook.is_watched(state) for hook in hooks)


def _on_ending(state: State, fighter: Fighter, at: Point, z: float) -> list[Risk]:
    there = state.with_fighter(fighter, at=at, z=z)
    risks = preview_rule(there, lambda table: ACTIVATION_ENDED.fire(table, fighter)).risks
    return [risk._replace(label=f"Ending here: {risk.label[0].lower()}{risk.label[1:]}") for risk in risks]


def move_risks(state: State, fighter: Fighter, way: Route, do: str = "move") -> list[Risk]:
    if (is_quiet(state) and not way.leaps) or not way.length:
        return []
    risks = _as_paid_for(state, do, fighter, walk, way=way, verb="").risks
    end, z = way.points[-1], way.heights[-1] if way.heights else fighter.z
    return risks + (_on_ending(state, fighter, end, z) if bears(state, end, z) else [])


def push_risks(state: State, fighter: Fighter, bearing: float, distance: float) -> list[Risk]:
    if is_quiet(state):
        return []
    return _as_paid_for(state, "push", fighter, push_step.play, bearing=bearing, distance=distance).risks


def leap_risks(state: State, fighter: Fighter, to: Point, z: float | None = None) -> list[Risk]:
    if is_quiet(state):
        return []
    risks, z = _as_paid_for(state, "leap", fighter, make_leap, to=to, z=z).risks, plan_leap(state, fighter, to, z).z
    return risks + (_on_ending(state, fighter, to, z) if bears(state, to, z) else [])


def lands_well(state: State, fighter: Fighter, to: Point, z: float | None = None) -> Fraction:
    plan = plan_leap(state, fighter, to, z)
    return outcomes_on(state, lambda table: roll_to_land(table, fighter, plan)).get(True, NEVER)


def leap_odds(state: State, fighter: Fighter, to: Point, z: float | None = None) -> LeapOdds:
    plan, lands = plan_leap(state, fighter, to, z), lands_well(state, fighter, to, z)
    if lands == 1 or not state.rules.low_gravity:
        return LeapOdds(lands, 1 - lands, [])
    spread = [drifts(state, replace(fighter, z=plan.z), to, BEARINGS, roll) for roll in D3_ROLLS]
    pinning = sum(crashes(move) for ring in spread for move in ring)
    return LeapOdds(lands, (1 - lands) * Fraction(pinning, len(D3_ROLLS) * len(BEARINGS)), spread)


def charge_ranges(fighter: Fighter) -> dict[float, Fraction]:
    return outcomes(lambda dice: charge_range(fighter, roll_for_charge(dice, fighter)))


def opening(state: State, door: str) -> Work[Preview]:
    def rule(table: Table) -> None:
        table.in_turn(partial(set_door, table, door, "open"), partial(settle, table))

    return previewing(state, rule)


def throws(preview: Preview) -> list[Throw]:
    """Those whom the air can throw as a door opens."""
    found = []
    for fighter in preview.state.on_board:
        if slides := sorted(preview.pushes("Thrown", fighter.id), key=lambda push: length_of(push.path)):
            found.append(Throw(fighter, preview.chance_of_push("Thrown", fighter.id), slides))
    return found


def _pulls(preview: Preview, among: Collection[str]) -> list[Pull]:
    """Nearest the breach first."""
    found = []
    for id in among:
        if ways := preview.pushes("Suction", id):
            path = max(ways, key=lambda push: (ways[push], length_of(push.path))).path
            found.append(
                Pull(
                    preview.state.fighters[id], path, preview.chance_of_push("Suction", id), preview.injuries(id)["out"]
                )
            )
    return found


def _suction(table: Table) -> None:
    table.in_turn(partial(suck, table), partial(settle, table))


def pulls(state: State) -> list[Pull]:
    """What suction would do now."""
    return _pulls(preview_rule(state, _suction), [f.id for f, _ in in_suction(state)]) if state.breaches else []


def pulls_after(state: State, breach: Breach) -> tuple[State, list[Pull]]:
    """The likeliest state once there is one more breach, and whom that breach would then pull."""

    def rule(table: Table) -> None:
        table.in_turn(partial(open_breach, table, breach), partial(settle, table))

    opened = preview_rule(state, rule).ends
    caught = dict.fromkeys(f.id for end in opened for f, nearest in in_suction(end.state) if nearest == breach)
    likeliest = max(opened, key=opened.__getitem__).state
    if not caught:
        return likeliest, []
    return likeliest, _pulls(preview_rule(state, lambda t: t.in_turn(partial(rule, t), partial(_suction, t))), caught)


def air_forecast(state: State, rounds: int) -> list[dict[str, int]]:
    """Each tile's Oxygen after each of the next End phases, if no door, breach or scrubber changes."""
    table = Table(state, Roller(""))
    forecast = []
    for _ in range(rounds):
        for stage in STAGES:
            if stage.moves_air:
                stage.play(table)
        forecast.append(table.state.oxygen)
    return forecast
