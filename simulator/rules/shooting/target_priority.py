"""Target priority: the nearer enemy whom a shooter must pass a Cool test to ignore."""

from simulator.geometry.measure import bearing_to, gap, in_arc
from simulator.model.fighters import Fighter
from simulator.model.state import State
from simulator.rules.core.hooks import Quality
from simulator.rules.core.measuring import opposed, walled_off
from simulator.rules.shooting.line_of_fire import Aim, Shot, line_up

IGNORES_PRIORITY = Quality[bool, [Fighter]]()
NEVER_THE_NEAREST = Quality[bool, [Fighter]]()


def keeps_facing(state: State, shooter: Fighter, is_in_arc: bool) -> bool:
    """In a battle the shooter turns only if need be, since the arc decides target priority."""
    return shooter.prone or bool(state.battle and is_in_arc)


def facing_for(state: State, shot: Shot) -> float:
    shooter = shot.shooter
    return shooter.facing if keeps_facing(state, shooter, shot.in_arc) else bearing_to(shooter.at, shot.mark.at)


def priority_target(state: State, shot: Shot, aim: Aim) -> Fighter | None:
    """A nearer enemy that the shooter must pass a Cool test to ignore."""
    shooter = shot.shooter
    if not state.battle or not shot.target or shot.form == "template" or shot.ignores_priority:
        return None
    if shot.gun.reckless or IGNORES_PRIORITY.ask(False, shooter):
        return None
    facing = facing_for(state, shot)
    for enemy in sorted(state.in_the_open, key=lambda other: gap(shooter.disc, other.disc)):
        if gap(shooter.disc, enemy.disc) >= shot.distance - 1e-6:
            break
        if (
            opposed(state, shooter, enemy)
            and enemy.status != "injured"
            and not NEVER_THE_NEAREST.ask(False, enemy)
            and (shot.blind or in_arc(shooter.at, facing, enemy.disc, shooter.arc))
            and not walled_off(state, shooter, enemy)
        ):
            other = shot_at(state, shot, aim, enemy, strays=False)
            if not other.reason and not _harder(other, shot):
                return enemy
    return None


def _harder(nearer: Shot, farther: Shot) -> bool:
    """Harder to hit, and through negative modifiers: a missing bonus is not one."""
    near, far = ([value for _, value in shot.modifiers] for shot in (nearer, farther))
    return sum(near) < sum(far) and sum(min(value, 0) for value in near) < sum(min(value, 0) for value in far)


def retargeted(aim: Aim, fighter: Fighter, shot: Shot) -> Aim:
    """The same shot at someone else, with nothing overruled."""
    profile = shot.profile.name or None
    return Aim(fighter.id, None, shot.weapon.name, profile, aim.second, firepower=aim.firepower, modifier=aim.modifier)


def shot_at(state: State, shot: Shot, aim: Aim, fighter: Fighter, strays: bool = True) -> Shot:
    return line_up(state, shot.shooter, retargeted(aim, fighter, shot), shot.blind, shot.weapon, strays)
