"""Turning a step's events into beats."""

import math
import re
from collections.abc import Callable
from dataclasses import replace

from simulator.dice.telling import passed
from simulator.model.events import Event, Moment
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.rulebook import RULEBOOK
from simulator.rules.close_combat.fighting import COUP
from simulator.ui.art.dice import DiceCard
from simulator.ui.art.effects import sprays
from simulator.ui.art.effects.hazards import draw_hazard
from simulator.ui.art.effects.sprays import draw_spray
from simulator.ui.art.effects.strokes import draw_ripple
from simulator.ui.board.beats import hull, moving, shooting
from simulator.ui.board.beats.beat import Beat, Script, chest_of, over, under
from simulator.ui.board.beats.changes import draw_plate, show_changes
from simulator.ui.board.beats.rolls import roll_out, throws_of
from simulator.ui.kit.theme import DARK

NOTE_SECONDS = 0.18
IN_FOCUS = 2.5  # inches from the last thing that happened, within which nothing needs pointing out
Writer = Callable[[Script, Event, State], Beat]  # it adds an event's beats, and returns the one in which it happens


def _state_after(state: State, event: Event, last: State) -> State:
    """An event from an old save knows only its path. All else changes after the step's last event."""
    if event.state:
        return event.state
    if event.path and (fighter := state.fighters.get(event.fighter or "")):
        return state.with_fighter(fighter, at=event.path[-1])
    if event.kind == "breach":
        return replace(state, breaches=(*state.breaches, *(b for b in last.breaches if b.at == event.path[0])))
    return state


def _subject(script: Script, event: Event) -> Fighter | Feature | None:
    """Where to point for an event that says only words. It is whatever they name first."""
    state, text = script.state, event.text.lower()
    things: list[Fighter | Feature] = [*state.on_board, *state.layout.features]
    names = ((thing.name if isinstance(thing, Fighter) else thing.title, thing) for thing in things)
    likely = ((re.escape(name.lower()), thing) for name, thing in names if name and name.lower() in text)
    named = [(found.start(), thing) for name, thing in likely if (found := re.search(rf"(?<!\w){name}(?!\w)", text))]
    return min(named, key=lambda pair: (pair[0], math.dist(pair[1].at, script.spot or (0, 0))))[1] if named else None


def _note(script: Script, event: Event, after: State) -> Beat:
    subject, throws = _subject(script, event), throws_of(event.rolls)
    is_in_focus = bool(subject and script.spot and script.beats and math.dist(subject.at, script.spot) < IN_FOCUS)
    script.spot = subject.at if subject else script.spot
    if beat := roll_out(script, throws):
        beat.caption, last = event.text, throws[-1][-1]
        is_spared = last.name in ("wound", "save") and passed(last) == (last.name == "save")
        if is_spared and (spared := script.named(last.about)):
            beat.show(over(draw_spray, sprays.DEFLECTED, chest_of(spared), script.bearing + 180), 0.45)
        return beat
    beat = script.add(event.text, NOTE_SECONDS, *([subject.at] if subject else []))
    if subject and not is_in_focus and after.fighters is script.state.fighters:  # a change to a fighter is its own sign
        z, radius = (subject.z, subject.radius) if isinstance(subject, Fighter) else (subject.top, subject.spread)
        beat.show(under(draw_ripple, (*subject.at, z), radius + 0.8, DARK.text), 0.4)
    return beat


def _coup_de_grace(script: Script, event: Event, after: State) -> Beat | None:
    """It has no dice, and is known by its victim's fate."""
    for deed in (deed for deed in event.deeds if deed.what == "out"):
        killer, victim = after.fighters.get(deed.by), after.fighters.get(deed.fighter)
        if killer and victim and COUP in victim.fate.lower():
            moving.swing(script, event.text, killer, victim.at)
            beat = script.add("", 0.0, victim.at, sound="clang")
            beat.hold_up(DiceCard(COUP.upper()), victim.at)
            return beat
    return None


def _hazard(script: Script, event: Event, after: State) -> Beat:
    feature, victim = script.state.layout.feature_by_id.get(event.cue.by), script.state.fighters.get(event.cue.on)
    feature = feature or script.before.layout.feature_by_id.get(event.cue.by)  # it may have just blown up
    if victim and event.cue.title.startswith("Falls"):
        return moving.fall(script, event, after)
    if not feature:
        return _note(script, event, after)
    roll_out(script, throws_of(event.rolls), victim.at if victim else feature.at)
    source = (*feature.at, feature.bottom + min(feature.height, 1))
    target = chest_of(victim) if victim else source
    beat = script.add(event.text, 0.6, source[:2], target[:2], sound="roar")
    beat.show(over(draw_hazard, feature.kind, source, target), 0.8)
    if victim and event.cue.title:  # once it has been seen to reach them
        beat.show(over(draw_plate, victim.at, event.cue.title, "accent"), 0.75, 0.25)
    return beat


BY_CUE: dict[str, Writer] = {"blow": moving.blow, "hazard": _hazard, "hull": hull.holds, "rush": moving.rush}
BY_KIND: dict[str, Writer] = {
    **dict.fromkeys(("move", "push", "drift", "suction"), moving.move),
    "shot": shooting.shot,
    "stray": shooting.stray,
    "scatter": shooting.scatter,
    "blast": shooting.blast,
    "template": shooting.template,
    "breach": hull.breach,
}


def _is_quiet(before: State, moment: Moment) -> bool:
    """An edit, or a line of bookkeeping, which nobody should have to wait for."""
    is_only_words = all(not (event.path or event.rolls or event.cue.what) for event in moment.events)
    after = moment.state
    is_edit = before.layout.tiles is not after.layout.tiles or before.fighters.keys() != after.fighters.keys()
    is_still = before.doors == after.doors and before.oxygen == after.oxygen and len(moment.events) < 2
    action = RULEBOOK.actions.get(str((moment.step or {}).get("do")))
    return is_only_words and (is_edit or is_still) and not (action and action.cost and moment.events)


def beats_of(before: State, moment: Moment) -> list[Beat]:
    script, events = Script(before, moment), moment.events
    if _is_quiet(before, moment):
        return [Beat(events[-1].text if events else "", 0.0, moment.state, len(events))]
    while script.told < len(events):
        event = events[script.told]
        after = _state_after(script.state, event, moment.state)
        writer = BY_KIND.get(event.kind) if event.path else BY_CUE.get(event.cue.what)
        beat = _coup_de_grace(script, event, after) or (writer or _note)(script, event, after)
        beat.told = script.told = script.told + 1
        show_changes(script, beat, after)
        if event.kind == "breach" and after.breaches:
            hull.lock_down(script, events)
    show_changes(script, script.add("", 0.0), moment.state)
    return script.beats
