"""What players are told before a battle. Its figures are the rules' own, and its secrets are left out."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from simulator.abilities.equipment import BREACH_PATCH
from simulator.files.secrets import without_secrets
from simulator.hazards.loot import CASKET, TO_SMASH
from simulator.model.house_rules import HOUSE_RULES
from simulator.model.state import HouseRules, State
from simulator.model.words import capital, counted, gang_title, listed, short_inches
from simulator.rules.battle.set_up import attacker_of
from simulator.rules.core.catalogue import ENVIRONMENTS, KINDS, scenario_of
from simulator.rules.core.moments import CASKET_OPENED
from simulator.rules.morale.bottling import home_turf
from simulator.rules.movement.knockback import HEAVY, KICKS, recoil_distance
from simulator.rules.movement.pushes import doubled, printed
from simulator.rules.shooting.flights import STRAY_BAND
from simulator.rules.shooting.volleys import STRAY_HITS
from simulator.rules.station import doors
from simulator.rules.station.breaches import HULL_TOUGHNESS, SUCTION, SUCTION_RANGE, to_breach
from simulator.rules.station.decompression import CRASH_STRENGTH
from simulator.rules.station.door_rolls import setting_of

STRENGTHS = range(1, 11)


class Reminder(NamedTuple):
    term: str
    words: str


class Topic(NamedTuple):
    heading: str
    items: list[Reminder]


def briefing(state: State) -> list[Topic]:
    """Only what this board has."""
    state = without_secrets(state)
    topics = {
        "How to win": _winning,
        "House rules": _house_rules,
        "Air": _air,
        "Shots that miss": _misses,
        "Doors": _doors,
        "Low gravity": _gravity,
        "Environment": _environment,
        "Terrain and hazards": _hazards,
    }
    return [Topic(heading, items) for heading, tell in topics.items() if (items := list(tell(state)))]


def _title(name: str) -> str:
    return capital(name.replace("-", " "))


def _d3(inches_each: float) -> str:
    return 'D3"' if inches_each == 1 else f'{inches_each:g} x D3"'


def _winning(state: State) -> Iterator[Reminder]:
    scenario = scenario_of(state)
    yield Reminder(scenario.title, scenario.description)
    if scenario.has_roles and (attacker := attacker_of(state)) is not None:
        yield Reminder("Who attacks", f"{capital(gang_title(attacker))}.")
    elif scenario.has_roles:
        yield Reminder("Who attacks", "Roll off. The winner chooses to attack or to defend.")
    yield from map(Reminder._make, scenario.briefing)
    yield Reminder("Length", f"At most {counted(state.rules.rounds, 'round')}.")
    if at_home := [gang_title(gang) for gang in state.gangs if state.tokens.get(home_turf(gang))]:
        yield Reminder("Home Turf", f"The advantage is with {listed(at_home)}.")


def _house_rules(state: State) -> Iterator[Reminder]:
    book, changed = HouseRules(low_gravity=state.layout.is_station), []
    for rule, (heading, options) in HOUSE_RULES.items():
        if (setting := getattr(state.rules, rule)) != getattr(book, rule):
            changed.append(Reminder(heading, ". ".join(options[setting])))
    if state.rules.breach_marker != book.breach_marker:
        changed.append(Reminder("Breach marker", f"It is {short_inches(state.rules.breach_marker)} across."))
    yield from changed or [Reminder("None", "Everything is played by the book.")]


def _air(state: State) -> Iterator[Reminder]:
    if not state.layout.is_station:
        return
    tiles = state.deck.tiles.values()
    full = listed(f"{most} in a {kind}" for kind, most in sorted({tile.kind: tile.capacity for tile in tiles}.items()))
    yield Reminder(
        "Breathing",
        f"On activating in a tile that is short of Oxygen (full is {full}), roll a D6. Over the tile's Oxygen, "
        "the fighter has one action. With no Oxygen there is no roll: one action, and a Flesh Wound.",
    )
    yield Reminder(
        "A breach",
        "It locks its section's doors at once. In each End phase it takes 1 Oxygen from its tile, and pulls everyone "
        f"within {short_inches(SUCTION_RANGE)} of it {short_inches(doubled(state, SUCTION))} nearer. "
        "Whoever touches the marker is Out of Action.",
    )
    if any(BREACH_PATCH.name in fighter.wargear for fighter in state.fighters.values()):
        yield Reminder("A breach patch", BREACH_PATCH.description)
    yield Reminder(
        "Air evens out",
        "After leaks and scrubbers, move Oxygen from the fullest tile to the emptiest that has room, wherever no shut "
        "door is between them, until they are within 1.",
    )
    if state.doors:
        compared = HOUSE_RULES["decompression"][1][state.rules.decompression][1]
        yield Reminder(
            "Decompression",
            f"When a door opens, compare {compared[0].lower()}{compared[1:]} The rush reaches an inch for each Oxygen "
            f"of difference. Everyone in it tests Strength, or is thrown {_d3(doubled(state, 1))} and Pinned. "
            f"Hitting terrain is a S{CRASH_STRENGTH} hit with Concussion.",
        )


def _misses(state: State) -> Iterator[Reminder]:
    past = ", and for anyone Standing whom it crosses past the target" if state.layout.is_station else ""
    yield Reminder(
        "Strays",
        f"Nearest first, roll a D6 for anyone Engaged with the target or within {short_inches(STRAY_BAND)} of the line "
        f"to it{past}. "
        f"On 1-{STRAY_HITS} they are hit.",
    )
    if state.layout.is_station:
        needs = []
        for need, run in groupby(STRENGTHS, to_breach):
            first, *rest = run
            needs.append(f"S{first}{f'-{rest[-1]}' if rest else ''} on {need}+")
        yield Reminder(
            "The hull",
            f"A miss that hits nobody carries on, up to its range. If it meets the hull, roll to wound "
            f"Toughness {HULL_TOUGHNESS}. A wound is a breach: {', '.join(needs)}.",
        )


def _doors(state: State) -> Iterator[Reminder]:
    if any(setting_of(state, door) == "rolled" for door in state.doors):
        yield Reminder(
            "Before the battle",
            'Roll a D6 for each door that the plan lists as "rolled": open on 1-2, closed on 3-4, locked on 5-6. '
            "Or keep the rolls that the plan shows.",
        )
    if state.doors:
        yield Reminder(
            "Opening one",
            f"From within {short_inches(doors.REACH)}, it is a Simple action. If it is locked, take a Basic action: "
            f"test Intelligence at its terminal, with {-doors.AT_A_TERMINAL} off the roll; or force it by reaching "
            f"{doors.TO_FORCE} with your Strength, a D6, and {doors.FRIENDS_HELP} for each friend who touches it.",
        )
        yield Reminder(
            "Caught as one shuts",
            f"Test Initiative to dodge up to {short_inches(doors.DODGE)}, "
            f"or take a S{doors.CRUSH.strength} hit of {doors.CRUSH.damage} Damage.",
        )
        yield Reminder("Attacking one", f"A door has Toughness {doors.TOUGHNESS} and {counted(doors.WOUNDS, 'Wound')}.")


def _gravity(state: State) -> Iterator[Reminder]:
    if not state.rules.low_gravity:
        return
    yield Reminder(
        "Leaping",
        "Leap up to your Movement in a straight line, and test Initiative. Fail, and you drift "
        f"{_d3(printed(state, 1))} the way of the Scatter die. "
        "Drift into terrain, and you are Pinned.",
    )
    yield Reminder(
        "Knockback",
        f"Pushes go twice as far. A weapon of S{HEAVY} or more knocks its target back "
        f"{short_inches(doubled(state, 1))} if the hit roll is at least their Strength, and "
        f"{short_inches(printed(state, 1))} more if it has Knockback. A collision adds 1 Damage.",
    )
    yield Reminder(
        "Recoil",
        f"After firing a {listed(KICKS, 'or')} weapon of S{HEAVY} or more, test Strength or be pushed back "
        f"{short_inches(recoil_distance(state, 'kinetic', HEAVY))}.",
    )


def _environment(state: State) -> Iterator[Reminder]:
    if state.environment:
        yield Reminder(_title(state.environment), ENVIRONMENTS[state.environment].description)
    for far in sorted(set(state.visibility.values())):
        dark = (state.deck.section_of(tile) for tile, seen in state.visibility.items() if seen == far)
        where = listed(dict.fromkeys(map(state.deck.title, dark)))
        yield Reminder("Darkness", f"Visibility is {short_inches(far)} in {where}.")


def _hazards(state: State) -> Iterator[Reminder]:
    """Plain cover needs no telling, and a scenario that fills the caskets has told of them."""
    told = {"obstacle", CASKET} if CASKET_OPENED in scenario_of(state).answers else {"obstacle"}
    for name in sorted({feature.kind for feature in state.layout.features} - told):
        yield Reminder(_title(name), KINDS[name].description)
    if CASKET in told:
        yield Reminder(
            "Opening a casket",
            f"It takes a Basic action. Test Intelligence, or smash it by reaching {TO_SMASH} with your Strength and "
            "a D6. Smashing takes 1 off the roll for what it holds.",
        )
