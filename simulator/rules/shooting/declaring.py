"""From the shots that a player declares to those that are in fact fired."""

from collections.abc import Sequence
from dataclasses import replace

from simulator.dice.questions import Why
from simulator.geometry.measure import in_arc
from simulator.model.errors import IllegalStep
from simulator.model.events import Cue
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.model.weapons import Weapon
from simulator.model.words import listed
from simulator.rules.core import checks
from simulator.rules.core.handling import loaded
from simulator.rules.core.hooks import Effect
from simulator.rules.core.measuring import nearest_first, opposed
from simulator.rules.core.table import Table
from simulator.rules.shooting import blasts
from simulator.rules.shooting.explosions import caught_by
from simulator.rules.shooting.line_of_fire import Aim, Shot, in_use, line_up, second_shot
from simulator.rules.shooting.target_priority import facing_for, priority_target, retargeted, shot_at

# A weapon that its user may alter as they fire it. It is given the shot as it was lined up.
AS_FIRED = Effect[Weapon, [Fighter, Shot]](in_use)
TRIGGER_PULLED = Effect[Shot, [Fighter]]()  # the last choices. The odds that are shown assume that none is taken
DARES_TO_SHOOT = Effect[bool, [Fighter, Fighter]]()  # for the target's abilities; then the shooter
DARES_TO_BLAST = Effect[bool, [Fighter, Fighter]]()  # the same, for anyone else under a marker as it is placed
MAY_BE_SHOT = Effect[bool, [Fighter, Fighter]]()  # the same, but if not, the action is wasted
SWAYS = Effect[Fighter, [Fighter, Shot, Aim]]()  # the target, which the shooter's own state may change
NOBODY = "nobody"
Shots = tuple[Shot, ...]


def ready(state: State, shooter: Fighter, aim: Aim, blind: bool) -> Shots:
    first = line_up(state, shooter, aim, blind)
    shots = (first, *filter(None, [second_shot(state, first, aim)]))
    for shot in shots:
        needed = sum(other.weapon.name == shot.weapon.name for other in shots)
        if shooter.copies_of(shot.weapon) < needed or shot.weapon not in shooter.weapons:
            second = "second " if shot.weapon in shooter.weapons else ""
            raise IllegalStep(f"{shooter.name} carries no {second}{shot.weapon.name}")
        if shot.reason:
            raise IllegalStep(f"{shooter.name} cannot shoot {shot.title}: {shot.reason}")
        if loaded(shooter, shot.weapon, shot.profile) < needed:
            raise IllegalStep(f"{shooter.name}'s second {shot.weapon.name} is Out of Ammo")
    return shots


def may_go_elsewhere(state: State, shots: Shots) -> bool:
    """Whether `after_priority` could change a target."""
    guards = DARES_TO_SHOOT, MAY_BE_SHOT
    guarded = any(shot.target and guard.is_answered(state, shot.target) for shot in shots for guard in guards)
    guarded = guarded or SWAYS.is_answered(state, shots[0].shooter) or bool(_daunting(state, shots[0]))
    return bool(state.battle) or guarded or any(shot.gun.reckless for shot in shots)


def after_priority(table: Table, shots: Shots, aim: Aim) -> Shots:
    """The shots that are in fact fired, which may be none."""
    if not (aim.second_target or any(shot.gun.reckless for shot in shots)):
        return _settled(table, shots, aim)
    first = _settled(table, shots[:1], aim)
    second = _settled(table, shots[1:], aim, covered=first[0].target if first else None) if shots[1:] else ()
    return first + second


def _settled(table: Table, shots: Shots, aim: Aim, covered: Fighter | None = None) -> Shots:
    """For those at one target. Priority is met if the nearer enemy is `covered` by the other Sidearm."""
    shot, shooter = shots[0], shots[0].shooter
    if shot.gun.reckless and (anyone := table.recall(eligible, shot, aim, True)):
        target = at_random(table, shooter, anyone, f"rolls for the target of the Reckless {shot.weapon.name}")
        say_whom(table, shooter, target, f"The Reckless {shot.weapon.name} swings onto {target.name}")
        return table.recall(_turned_on, shots, aim, target)
    nearer = table.recall(priority_target, shot, aim)
    if nearer and shot.target and nearer != covered:
        if checks.cool(table, shooter, f"to ignore {nearer.name}"):
            say_whom(table, shooter, shot.target, f"{shooter.name} ignores the nearer {nearer.name}")
        else:
            say_whom(table, shooter, nearer, f"{shooter.name} must shoot at the nearer {nearer.name}")
            shots = table.recall(_turned_on, shots, aim, nearer)
    shots = _daring(table, shots, aim)
    if not shots or not (meant := shots[0].target):
        return shots
    if not MAY_BE_SHOT.ask(table, True, meant, shooter):
        return ()
    swayed = SWAYS.ask(table, meant, shooter, shots[0], aim)
    return shots if swayed == meant else table.recall(_turned_on, shots, aim, swayed)


def say_whom(table: Table, shooter: Fighter, target: Fighter, text: str) -> None:
    """The dice have settled the target, which the board shows while the rest of them are rolled."""
    table.say(text, cue=Cue("target", shooter.id, target.id))


def _daunting(state: State, shot: Shot) -> list[Fighter]:
    """Those beside the target on whom it takes some daring to place the marker."""
    if shot.form != "blast":
        return []
    near = state.around(blasts.aim_point(shot), shot.gun.radius)
    if not (near := [f for f in near if f != shot.target and DARES_TO_BLAST.own_answers(f)]):
        return []
    return [fighter for fighter, _ in caught_by(state, near, [blasts.placed(state, shot)])]


def _balks_at(table: Table, shot: Shot, refused: tuple[str, ...]) -> Fighter | None:
    if shot.target and not DARES_TO_SHOOT.ask(table, True, shot.target, shot.shooter):
        return shot.target
    under = _daunting(table.state, shot)
    return next((f for f in under if f.id in refused or not DARES_TO_BLAST.ask(table, True, f, shot.shooter)), None)


def _daring(table: Table, shots: Shots, aim: Aim, refused: tuple[str, ...] = ()) -> Shots:
    """One who cannot bring themselves to shoot a target may pick another."""
    if not shots or not (target := _balks_at(table, shots[0], refused)):
        return shots
    shooter, refused = shots[0].shooter, (*refused, target.id, (shots[0].target or target).id)
    others = [f.id for f in table.recall(eligible, shots[0], aim, False) if f.id not in refused]
    why = Why(shooter, f"{shooter.name} cannot shoot {target.name}. Whom instead?")
    if (id := table.dice.choose("victim", why, (*others, NOBODY)) if others else NOBODY) not in others:
        table.say(f"{shooter.name} does not fire")
        return ()
    return _daring(table, table.recall(_turned_on, shots, aim, table.state.fighters[id]), aim, refused)


def _turned_on(state: State, shots: Shots, aim: Aim, target: Fighter) -> Shots:
    """Those that can be fired at this target."""
    if shots[0].target == target:
        return shots
    return tuple(turned for shot in shots if not (turned := shot_at(state, shot, aim, target)).reason)


def eligible(state: State, shot: Shot, aim: Aim, friends_too: bool) -> tuple[Fighter, ...]:
    """All whom that weapon could shoot instead, with the shooter facing as for this shot; nearest first."""
    shooter, facing = shot.shooter, facing_for(state, shot)
    found = []
    for other in nearest_first(state.around(shooter.at, shooter.radius + shot.long_range), shooter.disc):
        wanted = other.id != shooter.id and other.on_board and (friends_too or opposed(state, shooter, other))
        if wanted and (shot.blind or in_arc(shooter.at, facing, other.disc, shooter.arc)):
            line = shot if other == shot.target else shot_at(state, shot, aim, other)
            if not line.reason and line.band != "out":
                found.append(other)
    return tuple(found)


def at_random(table: Table, roller: Fighter, fighters: Sequence[Fighter], purpose: str) -> Fighter:
    why = Why(roller, f"{purpose}: {listed((fighter.name for fighter in fighters), 'or')}", "A target at random")
    return fighters[table.dice.draw(len(fighters), why)]


def as_fired(table: Table, shot: Shot, aim: Aim) -> Shot:
    weapon = AS_FIRED.ask(table, shot.weapon, shot.shooter, shot)
    if weapon is shot.weapon:
        return shot
    same = aim if not shot.target or (aim.target and table.state.fighter(aim.target).id == shot.target.id) else None
    aim = (
        replace(same, profile=shot.profile.name or None) if same else retargeted(aim, shot.target or shot.shooter, shot)
    )
    return table.recall(line_up, shot.shooter, aim, shot.blind, weapon)
