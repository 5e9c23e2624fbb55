"""Playing a rule for a real table, and keeping only what needs none of the dice that its players have yet to roll."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from simulator.dice.questions import Dice, Die, Face, Need, Roll, T, Why
from simulator.model.events import Event
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.core.facts import Pushed
from simulator.rules.core.table import Table
from simulator.rules.harm.injury import take_out
from simulator.rules.tabletop.bases import with_stand_ins

Rolled = Mapping[tuple[str, str], Face]  # by the name of the roll, and of whoever makes it
TO_ROLL = "To roll"  # the label of an event that leaves a roll to the players
HIGH_IS_SAFE = ("initiative", "save", "cool", "willpower", "hazard", "brace")


class PlayersDice(Dice):
    """They show what the players have rolled. Any other roll is noted for them, and does no harm meanwhile."""

    def __init__(self, rolled: Rolled) -> None:
        self.rolled = rolled
        self.left: dict[str, str] = {}
        self._assumed: list[Roll] = []

    def roll(self, name: str, die: Die, why: Why, read: Callable[[Any], T], need: Need | None = None) -> T:
        face = self.rolled.get((name, why.who.name))
        if face is None:
            face = die.faces[-1 if name in HIGH_IS_SAFE else 0]
            self._assumed.append(Roll(name, face))
            # What a wound roll needs turns on a Toughness that only the players know.
            victim = why.about if name == "wound" else None
            self.left[f"{victim.name} takes a hit" if victim else why.call_to_roll] = name
        return read(face)

    def take_rolls(self) -> tuple[Roll, ...]:
        taken, self._assumed = self._assumed, []
        return tuple(taken)


class Played(NamedTuple):
    """Both states have stand-ins."""

    before: State
    after: State
    events: list[Event]  # those that rest on no assumed roll
    pushes: dict[str, Pushed]  # by fighter
    left: dict[str, str]  # for the players to roll: the words, and the name of the roll

    @property
    def moved(self) -> list[tuple[Fighter, Fighter]]:
        """Each as they were and as they are."""
        pairs = ((fighter, self.after.fighters[fighter.id]) for fighter in self.before.on_board)
        return [(was, now) for was, now in pairs if was.id in self.pushes or was.at != now.at or not now.on_board]


def play_out(state: State, rule: Callable[[Table], object], rolled: Rolled | None = None) -> Played:
    dice = PlayersDice(rolled or {})
    table = Table(before := with_stand_ins(state), dice)
    rule(table)
    pushes = {fact.fighter: fact for fact in sorted((f for f in table.facts if isinstance(f, Pushed)), key=repr)}
    events = [replace(event, state=None) for event in table.events if not event.rolls]  # its states have stand-ins
    return Played(before, table.state, events, pushes, dice.left)


def keep(table: Table, played: Played) -> None:
    """The station as the rule left it, and everyone's place. Wounds are the players' own business."""
    after, own = played.after, table.state.fighters
    bases = []
    for base in table.state.loose_bases:
        if (now := after.fighters.get(base.name)) and now.on_board:
            bases.append(replace(base, at=now.at, z=now.z, prone=now.prone))
    table.set(loose_bases=tuple(bases), doors=after.doors, oxygen=after.oxygen, breaches=after.breaches)
    table.set(marks=after.marks, tokens={t: n for t, n in after.tokens.items() if {t.fighter, t.by} <= {"", *own}})
    for _, now in played.moved:
        if now.id in own and now.status == "out":
            aside = Table(table.state.with_fighter(own[now.id], at=now.at), PlayersDice({}))
            take_out(aside, own[now.id], now.fate)
            table.state = aside.state
        elif now.id in own:
            table.change(now, at=now.at, z=now.z, status=now.status, held_by=now.held_by)
    for event in played.events:
        is_loose = event.fighter and event.fighter not in own
        table.events.append(Event(event.text, ruling=event.ruling) if is_loose else replace(event, deeds=()))
    for words in played.left:
        table.say(f"At the table, {words}", label=TO_ROLL)
