"""A checked shot, as the window, the command line and Python all report it."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from simulator.geometry.work import Work, finished
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.words import inches, listed, sentence, short_inches
from simulator.odds import at_the_table
from simulator.odds.figures import (
    Chance,
    as_json,
    harm_rows,
    hazards_json,
    injury_rows,
    left_out_of,
    others_hurt,
    push_words,
    rolls_asked,
)
from simulator.odds.like_shots import as_played, brings_down_more, goes_on
from simulator.odds.preview import Preview, previewing
from simulator.odds.shots import ShotOdds, attack_odds, over_all_ways, shot_odds
from simulator.rules.battle.performing import perform
from simulator.rules.core.facts import Pushed
from simulator.rules.core.measuring import called
from simulator.rules.core.moments import DECLARED
from simulator.rules.shooting.firing import blind_fire, shoot
from simulator.rules.shooting.line_of_fire import Aim, Shot, second_shot
from simulator.rules.shooting.target_priority import priority_target
from simulator.rules.station.breaches import THE_HULL, doors_to_lock


def _armed(state: State, shots: Sequence[Shot]) -> State:
    """The state in which to try the shots: the shooter is lent any weapon that they lack, and has both actions."""
    shooter, activation = shots[0].shooter, state.activation
    if lent := tuple((Counter(shot.weapon for shot in shots) - Counter(shooter.weapons)).elements()):
        state = state.with_fighter(shooter, weapons=shooter.weapons + lent)
    return replace(state, activation=replace(activation, actions=2)) if activation else state


def _share_a_re_roll(shots: Sequence[Shot]) -> bool:
    """Whether two Sidearms count on the same re-roll, which only one of them can have."""
    tokens = [shot.re_roll.uses_up for shot in shots if shot.re_roll and shot.re_roll.uses_up]
    return len(set(tokens)) < len(tokens)


def _need(shot: Shot) -> str:
    if shot.band == "out" and shot.form == "line":
        return "out of range"
    return f"{shot.need}+" if shot.need <= 6 else f"6, then {shot.shooter.stats.bs}+"


class ShotCheck(Mapping[str, Any]):
    """Reads as the JSON of `selene shot`, by key or by attribute. The slower parts wait until they are asked for."""

    KEYS = (
        "distance",
        "visible",
        "cover",
        "hidden",
        "end",
        "at_risk",
        "odds",
        "reason",
        "in_range",
        "verdict",
        "roll_now",
        "marker",
        "close_calls",
        "hazards",
        "not_simulated",
    )

    def __init__(self, state: State, shot: Shot, aim: Aim, hurried: bool = False) -> None:
        """One that is `hurried` gives the quick odds until the whole step is played, though that may alter them."""
        second = second_shot(state, shot, aim)
        if second and second.reason and not shot.reason:
            shot = replace(shot, reason=second.reason, at_risk=())
        self.state, self.shot, self.aim = state, shot, aim
        self.shots = (shot, second) if second and not shot.reason else (shot,)
        self.hurried = hurried
        self._quick = attack_odds(_armed(state, self.shots), self.shots, aim)
        self._whole: Preview | None = None
        self.distance = shot.distance
        self.visible = not shot.sight.unseen
        self.cover = shot.sight.cover
        self.hidden = round(shot.sight.hidden, 6)
        self.end = {"at": list(shot.end), "on": shot.end_on.kind if shot.end_on else "range"}
        self.at_risk = [fighter.id for fighter in shot.at_risk]
        self.reason = shot.reason
        self.in_range = shot.band != "out"
        self.roll_now = at_the_table.roll_now(shot, state.layout.is_station)

    def once_settled(self) -> "ShotCheck":
        """With the quick odds of a shot that no dice can now turn on anyone else."""
        settled = copy(self)
        settled.hurried, settled._whole = True, None
        settled._quick = over_all_ways(self.shots, {}, partial(shot_odds, self.state))
        return settled

    def __getitem__(self, key: str) -> Any:
        if key not in self.KEYS:
            raise KeyError(key)
        return getattr(self, key)

    def __iter__(self) -> Any:
        return iter(self.KEYS)

    def __len__(self) -> int:
        return len(self.KEYS)

    def __repr__(self) -> str:
        return f"ShotCheck({dict(self)!r})"

    def playing(self) -> Work[Preview]:
        """The whole step, with all that it sets off. This is the slow part."""
        if not self._whole:
            state, shot = _armed(self.state, self.shots), self.shot
            shooter, action = state.fighters[shot.shooter.id], blind_fire if shot.blind else shoot
            fire = partial(perform, action=action, fighter=shooter, arguments={"aim": self.aim})
            self._whole = yield from previewing(state, (lambda table: None) if shot.reason else fire)
        return self._whole

    @property
    def whole(self) -> Preview:
        return self._whole or finished(self.playing())

    @property
    def played(self) -> Preview | None:
        """`whole`, if that has been worked out."""
        return self._whole

    @property
    def chances(self) -> ShotOdds:
        """Of a hit, of strays and of a breach."""
        if self.hurried and not self._whole:
            return self._quick
        return self._counted if not self.reason and self.can_be_upset else self._quick

    @cached_property
    def can_be_upset(self) -> bool:
        """By a reaction, a second marker, a shot that goes on or a shared re-roll, which the quick odds leave out."""
        state, shots = self.state, self.shots
        if brings_down_more(state, self.shot) or goes_on(state, shots) or any(shot.gun.reckless for shot in shots):
            return True
        return _share_a_re_roll(shots) or DECLARED.is_answered(state, self.shot.shooter)

    @cached_property
    def _counted(self) -> ShotOdds:
        return as_played(self.whole, self.shot, self._quick)

    @cached_property
    def nearer(self) -> Fighter | None:
        """Who must be shot instead, unless a Cool test is passed."""
        shot = self.shot
        return None if shot.reason else priority_target(self.state, shot, self.aim)

    @cached_property
    def _hidden_by(self) -> tuple[str, str] | None:
        return at_the_table.hidden_by(self.state, self.shot)

    @cached_property
    def close_calls(self) -> list[str]:
        return at_the_table.close_calls(self.state, self.shot, self.aim)

    @cached_property
    def not_simulated(self) -> list[str]:
        return left_out_of(self.shot.shooter, self.shot.target)

    @property
    def hazards(self) -> list[dict[str, str]]:
        return hazards_json(self.whole)

    @cached_property
    def odds(self) -> dict[str, Any]:
        whole, target = self.whole, self.shot.target if not self.reason else None
        return {
            "hit": str(self.chances.hit),
            "breach": str(self.chances.breach),
            "strays": as_json(self._others),
            "terrain": as_json(self.chances.terrain),
            "knockback": str(whole.chance_of_push("Knockback", target.id) if target else 0),
            "injury": as_json(whole.injuries(target.id)) if target else {},
            "others": {id: as_json(found) for id, found in others_hurt(whole, target.id if target else None).items()},
            "method": "exact" if self.exact else "approximate",
            "samples": whole.samples,
        }

    @property
    def exact(self) -> bool:
        return self.chances.exact and self.whole.exact

    @property
    def caveat(self) -> str:
        """Why the odds are not exact, if they are not."""
        scatter = "" if self.chances.exact else "Scatter odds are approximate: they count 360 bearings."
        return " ".join(filter(None, (scatter, self.whole.caveat)))

    @property
    def _others(self) -> dict[str, Fraction]:
        target = self.shot.target
        return {name: chance for name, chance in self.chances.others.items() if not target or name != target.id}

    @property
    def marker(self) -> str | None:
        shot = self.shot
        if not (self.chances.breach and shot.form == "line" and shot.reaches_hull):
            return None
        return at_the_table.marker_place(self.state, shot.end, shot.shooter.at)

    @property
    def title(self) -> str:
        return f"{self.shot.shooter.name} → {self.shot.title}"

    @property
    def verdict(self) -> str:
        shot, breach = self.shot, self.chances.breach
        names = [self.state.fighters[id].name for id in self._others]
        names += dict.fromkeys(
            self.state.feature(id).title for id in self.chances.terrain if shot.thing != ("obstacle", id)
        )
        if len(names) > 4:
            names = [*names[:3], f"{len(names) - 3} others"]
        if shot.reason:
            return f"No shot: {shot.reason}."
        if names and (shot.gun.reckless or self.shots[-1].mark != shot.mark):
            how = "It is Reckless" if shot.gun.reckless else "The fire is split"
            return f"{how}, and can also hit {listed(names, 'or')}" + (", or breach the hull." if breach else ".")
        if not self.state.layout.is_station and (shot.form != "line" or not shot.automatic) and names:
            return f"{'A miss can hit' if shot.form == 'line' else 'It also threatens'} {listed(names, 'or')}."
        if not self.state.layout.is_station and shot.form != "line":
            return f"It threatens {shot.title + ' alone' if shot.target and self.chances.hit else 'nobody'}."
        if shot.form == "template":
            caught = ([shot.title] if shot.target and self.chances.hit else []) + names
            return f"The template catches {listed(caught) or 'nobody'}, and cannot breach."
        if shot.form == "blast":
            hull = "a miss can scatter into the hull and breach it" if breach else "it cannot breach the hull"
            return sentence(
                f"it can {'also ' if shot.target else ''}catch {listed(names)}, and {hull}" if names else hull
            )
        if shot.automatic:
            return f"It hits {shot.title} automatically" + (", and can breach it." if breach else ".")
        subject = "A miss" if self.in_range else "Out of range. The shot"
        if names:
            return f"{subject} can hit {listed(names, 'or')}" + (
                ", or carry on and breach the hull." if breach else ", but cannot breach."
            )
        if breach:
            return f"{subject} carries on to the hull, and can breach it."
        return f"{subject} is harmless: it " + (
            f"stops at {called(self.state, shot.end_on)}." if shot.end_on else "ends in mid-air."
        )

    def quick_chances(self) -> list[Chance]:
        shot = self.shot
        if shot.reason:
            return []
        verb = "Strays into" if shot.form == "line" else "Catches"
        lands = "Lands on target" if self.in_range else f"Lands short, at {short_inches(shot.long_range)}"
        first = lands if shot.form == "blast" else f"Hits {shot.title if shot.thing else 'someone'}"
        rows = [Chance(first, self.chances.hit, "hit")]
        for id, chance in self._others.items():
            name = self.state.fighters[id].name
            aimed_at = id in (f.id for f in (self.nearer, self.shots[-1].target) if f) or shot.gun.reckless
            rows.append(Chance(f"Hits {name}" if aimed_at else f"{verb} {name}", chance, "other"))
        if self.state.layout.is_station:
            rows.append(Chance("Breaches the hull", self.chances.breach, "breach"))
        return rows

    def injury_chances(self) -> list[Chance]:
        """How the whole step leaves the target."""
        if not (target := self.shot.target) or self.reason:
            return []
        knocked = self.whole.chance_of_push("Knockback", target.id)
        return ([Chance("Knocked back", knocked, "injury")] if knocked else []) + injury_rows(self.whole, target.id)

    def other_chances(self) -> list[Chance]:
        """The hazards that it can set off, and everyone else whom it can hurt."""
        return harm_rows(self.whole, self.shot.target.id if self.shot.target else None)

    def quick_working(self) -> list[tuple[str, str]]:
        """The first rows of the working, which are known once the shot is lined up."""
        shot = self.shot
        band = {"short": "Short", "long": "Long", "out": "out of range"}[shot.band]
        distance = inches(shot.distance, shot.short_range, shot.long_range)
        rows = [("Range", distance if shot.form == "template" else f"{distance}, {band}")]
        if shot.reason:
            return rows
        if shot.target:
            rows.append(("Cover", shot.sight.cover.title()))
            rows += filter(None, [self._hidden_by])
        if not shot.automatic and (self.in_range or shot.form == "blast"):
            sums = "".join(
                f", {label.lower().removesuffix(' range').removesuffix(' cover')} {value:+}"
                for label, value in shot.modifiers
            )
            rows.append((f"To hit: BS {shot.shooter.stats.bs}+{sums}", _need(shot)))
        for other in (other for other in self.shots[1:] if not other.automatic):
            at = f", at {other.title}" if other.mark != shot.mark else ""
            rows.append((f"And with the {other.weapon.name}{at}", _need(other)))
        rows += dict.fromkeys(note for one in self.shots for note in one.notes)
        if shot.re_roll and not shot.automatic:
            rows.append((shot.re_roll.source, "re-rolls a 1" if shot.re_roll.ones_only else "re-rolls a miss"))
        if shot.dodge and not shot.automatic:
            rows.append((shot.dodge.source, "re-rolls a hit"))
        return rows

    def working(self) -> list[tuple[str, str]]:
        """In the order of play: the aim, what a hit does, what a miss does, and what follows for the shooter."""
        shot, whole, rows = self.shot, self.whole, self.quick_working()
        if shot.reason:
            return rows
        pushes = {push.cause: (push.cause, push_words(push)) for push in self.likeliest_pushes()}
        if self.nearer:
            rows += rolls_asked(whole, shot.shooter.name, only=("cool",))
        rows += rolls_asked(whole, shot.title, skip=("hit", "stray"))
        if "Knockback" in pushes:
            rows.append(pushes["Knockback"])
        rows += self._working_of_a_miss() + rolls_asked(whole, shot.shooter.name, skip=("hit", "stray"))
        if "Recoil" in pushes:
            rows.append(pushes["Recoil"])
        return list(dict.fromkeys(rows))

    def _working_of_a_miss(self) -> list[tuple[str, str]]:
        shot, rows = self.shot, rolls_asked(self.whole, only=("stray",))
        if shot.form == "line" and not shot.automatic:
            ending = f"to {called(self.state, shot.end_on)}" if shot.end_on else "then spent"
            rows.append(("A miss carries", f"{inches(math.dist(shot.near, shot.end))} {ending}"))
        rows += rolls_asked(self.whole, THE_HULL.name)
        if self.marker and shot.end_on:
            locks = len(doors_to_lock(self.state, shot.end_on.id))
            rows.append(("If it breaches", {0: "no door to lock", 1: "1 door locks"}.get(locks, f"{locks} doors lock")))
        return rows

    def likeliest_pushes(self) -> list[Pushed]:
        """The target's Knockback, unless a Blast could send them any way, and the shooter's recoil."""
        shot, found = self.shot, []
        if shot.target and shot.form != "blast":
            found += list(self.whole.pushes("Knockback", shot.target.id))[:1]
        return found + list(self.whole.pushes("Recoil", shot.shooter.id))[:1]
