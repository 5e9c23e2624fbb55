"""Playing out a shot, from target priority to recoil."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from simulator.geometry.measure import bearing_to, between, in_arc
from simulator.model.errors import IllegalStep
from simulator.model.events import Cue, Ruling
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature, Thing
from simulator.model.state import Activation, State
from simulator.model.weapons import Weapon
from simulator.model.words import inches, listed
from simulator.rules.core.actions import actions_taken, activation_of, spend_another
from simulator.rules.core.checks import Test, re_roll_for
from simulator.rules.core.facts import Achieved, Struck
from simulator.rules.core.handling import Handling, shoots
from simulator.rules.core.hooks import Trigger
from simulator.rules.core.moments import FIRED
from simulator.rules.core.sight import reveal
from simulator.rules.core.steps import Offered, action, offered_if
from simulator.rules.core.table import Table, Then
from simulator.rules.harm.hits import Hit
from simulator.rules.movement.knockback import recoil
from simulator.rules.shooting import blasts
from simulator.rules.shooting.ammo import check_ammo
from simulator.rules.shooting.area_attacks import template_reaches
from simulator.rules.shooting.dangerous import DEFOLIATED, dangerous, hit_terrain, open_to_blasts, plants
from simulator.rules.shooting.declaring import TRIGGER_PULLED, after_priority, as_fired, ready
from simulator.rules.shooting.explosions import blast_terrain, scorch_terrain, scorched, touches
from simulator.rules.shooting.impacts import Impacts, Victim, after_attack, hits_on, strike
from simulator.rules.shooting.line_of_fire import Aim, Shot
from simulator.rules.shooting.scenery import as_a_target, batter, feels_areas, is_volatile, still_stands
from simulator.rules.shooting.spreading import land_blasts, lay_templates, share_hits
from simulator.rules.shooting.strays import Counts, count_stray, stray_impacts
from simulator.rules.shooting.target_priority import facing_for
from simulator.rules.shooting.template import teardrop
from simulator.rules.shooting.volleys import Firepower, HitRoll, Volley, roll_volley
from simulator.rules.station.breaches import hit_hull

SHOOTING_OVER = Trigger[[Fighter, tuple[Shot, ...]]]()
WOUNDED_BY_A_SHOT = Trigger[[Shot, Victim]](lambda shot, victim: shot.hit.traits)  # and it was not saved


def _if_armed(state: State, fighter: Fighter) -> Offered:
    return offered_if(any(map(shoots, fighter.weapons)))


@action("shoot", "Shoot", "basic", aim="shot", offers=_if_armed)
def shoot(table: Table, fighter: Fighter, aim: Aim) -> None:
    open_fire(table, fighter, aim, blind=False)


@action("blind-fire", "Blind Fire", "double", when=("pinned",), aim="shot", offers=_if_armed)
def blind_fire(table: Table, fighter: Fighter, aim: Aim) -> None:
    open_fire(table, fighter, aim, blind=True)


@action("aim", "Aim", "basic")
def take_aim(table: Table, fighter: Fighter) -> None:
    table.set(activation=activation_of(table.state, fighter) or Activation(fighter.id))
    table.say(f"{fighter.name} takes aim")


def need_shoot_left(state: State, fighter: Fighter) -> None:
    """For another action that counts as a Shoot."""
    if state.battle and shoot.do in actions_taken(state, fighter):
        raise IllegalStep(f"Shoot is a Basic action, and {fighter.name} has taken it already")


def pay_if_unwieldy(table: Table, shooter: Fighter, weapon: Weapon, gun: Handling) -> None:
    if gun.unwieldy:
        spend_another(table, shooter, f"shooting the Unwieldy {weapon.name} is a Double action")


def open_fire(table: Table, shooter: Fighter, aim: Aim, blind: bool) -> None:
    table.in_turn(partial(_declare, table, shooter, aim, blind))


def _declare(table: Table, shooter: Fighter, aim: Aim, blind: bool) -> Then:
    shots = table.recall(ready, shooter, aim, blind)
    if not blind:
        pay_if_unwieldy(table, shooter, shots[0].weapon, shots[0].gun)
    return _firing(table, _as_settled(table, shots, aim), aim)


def _as_settled(table: Table, shots: tuple[Shot, ...], aim: Aim) -> list[Shot]:
    return [as_fired(table, shot, aim) for shot in after_priority(table, shots, aim)]


def fire_as_declared(table: Table, shots: tuple[Shot, ...], aim: Aim) -> None:
    let_fly(table, _as_settled(table, shots, aim), aim)


def let_fly(table: Table, shots: Sequence[Shot], aim: Aim) -> None:
    table.in_turn(*_firing(table, shots, aim).stages)


def _firing(table: Table, shots: Sequence[Shot], aim: Aim) -> Then:
    if not shots:
        return Then()
    shooter = shots[0].shooter

    def fire() -> Then:
        # Two Sidearms fire at once, so both are rolled before either lands.
        landings = [stage for shot in shots for stage in _fire(table, shot, aim)]
        return Then(partial(FIRED.fire, table, shooter), *landings)

    return Then(
        partial(table.change, shooter, facing=_facing_for_all(table.state, shots)),
        fire,
        *(partial(recoil, table, shooter, shot.bearing, shot.recoil) for shot in shots if shot.recoil),
        partial(SHOOTING_OVER.fire, table, shooter, tuple(shots)),
    )


def _facing_for_all(state: State, shots: Sequence[Shot]) -> float:
    shooter, facing = shots[0].shooter, facing_for(state, shots[0])
    if shooter.prone or shots[0].mark == shots[-1].mark or in_arc(shooter.at, facing, shots[-1].mark, shooter.arc):
        return facing
    return bearing_to(shooter.at, between(shots[0].start, shots[-1].start))


def _fire(table: Table, shot: Shot, aim: Aim) -> list[Callable[[], None]]:
    """Roll to hit and assign every hit. Returns the stages that resolve them."""
    shot = TRIGGER_PULLED.ask(table, shot, shot.shooter)
    if shot.re_roll and shot.re_roll.uses_up in table.state.tokens:  # the other Sidearm has just used it
        test = Test("hit", shot.hit.traits, weapon=shot.weapon)
        shot = replace(shot, re_roll=re_roll_for(table.state, shot.shooter, test))
    no_strays = (0,) * (len(shot.takers) + 1)
    volley = roll_volley(
        table.dice, shot.attack, partial(count_stray, table, shot), no_strays, partial(_announce, table, shot)
    )
    reveal(table, shot.shooter, shot.hit.traits)
    if volley.hit.re_rolled and shot.re_roll and shot.re_roll.uses_up:
        table.count(shot.re_roll.uses_up)
    if volley.hit.dodged and shot.dodge and shot.dodge.uses_up:
        table.count(shot.dodge.uses_up)
    if volley.hit.natural:
        table.note(Achieved(shot.shooter.id, "hit", shot.thing.id if shot.thing else ""))
    return _landing(table, shot, volley, _assign(table, shot, aim, volley))


def _announce(table: Table, shot: Shot, hit: HitRoll, firepower: Firepower) -> None:
    natural, shots = hit.natural, firepower.shots
    distance = inches(shot.distance, shot.short_range, shot.long_range)
    text = f"{shot.shooter.name} fires the {shot.weapon.title(shot.profile)} at {shot.title}, {distance} away"
    text += f", with {listed(ability for ability, _ in shot.notes)}" if shot.notes else ""
    on, title = shot.target.id if shot.target else "", shot.weapon.title(shot.profile)
    cue = Cue("", shot.shooter.id, on, title, (*shot.mark.at, shot.mark.z), shots if natural else 0)
    if shot.form == "template":
        table.say(text, "template", path=(shot.start, shot.end), cue=cue)
        return
    often = {1: "", 2: " twice"}.get(shots if shot.form == "line" else 1, f" {shots} times")
    result = f"hits{often}" if natural else "misses"
    result += f" on the re-roll that {shot.re_roll.source} allows" if hit.re_rolled and shot.re_roll else ""
    result += f" on the re-roll that {shot.dodge.source} forces" if hit.dodged and shot.dodge else ""
    ruling: Ruling = "Hull is always hit" if natural and shot.thing and shot.thing.kind == "hull" else ""
    out = " (out of range)" if shot.band == "out" else ""
    mark = blasts.aim_point(shot) if shot.form == "blast" else shot.near
    table.say(f"{text}{out}, and {result}", "shot", ruling, path=(shot.start, mark), label=distance, cue=cue)


def _assign(table: Table, shot: Shot, aim: Aim, volley: Volley[Counts]) -> Impacts:
    natural, shots = volley.hit.natural, volley.firepower.shots
    if shot.form == "template":
        return lay_templates(table, shot, shots)
    if shot.form == "blast":
        return land_blasts(table, shot, bool(natural), shots)
    if not natural:
        return stray_impacts(table, shot, volley.strays)
    if shot.target:
        to_hit, shares = shot.total_modifier, share_hits(table, shot, aim, shots)
        rolled = None if shot.automatic else natural
        victims = (Victim(shot.blow_on(f, rolled), shot.hit, times, to_hit) for f, times in shares)
        return Impacts(tuple(v._replace(blow=v.blow._replace(first=not place)) for place, v in enumerate(victims)))
    if shot.breach and shot.automatic:
        return Impacts(hull=(shot.breach, shots))
    return Impacts()


def _landing(table: Table, shot: Shot, volley: Volley[Counts], impacts: Impacts) -> list[Callable[[], None]]:
    """Fighters first, then the terrain, and the hull last."""
    for victim in impacts.victims:
        table.note(Struck(shot.shooter.id, Thing("fighter", victim.blow.victim.id)))
    stages: list[Callable[[], None]] = [partial(_strike, table, shot, victim) for victim in impacts.victims]
    if shot.form != "line" or impacts.terrain or not shot.target:
        stages.append(partial(_hit_the_terrain, table, shot, volley, impacts))
    if impacts.hull:
        stages.append(partial(hit_hull, table, impacts.hull[0], shot.hit, impacts.hull[1]))
    stages += [partial(after_attack, table, victim) for victim in impacts.victims]
    if (tests := volley.firepower.ammo_tests) or shot.gun.single_shot or shot.gun.flat_out:
        stages.append(
            partial(check_ammo, table, shot.shooter, shot.weapon, shot.profile, tests, int(shot.gun.flat_out))
        )
    return stages


def _strike(table: Table, shot: Shot, victim: Victim) -> None:
    if strike(table, victim, shot.knockback):
        WOUNDED_BY_A_SHOT.fire(table, shot, victim)


def _is_struck(table: Table, shot: Shot, volley: Volley[Counts], impacts: Impacts) -> bool:
    """Whether the door or the feature that was aimed at is. A marker need only touch a feature, wherever it lands."""
    if shot.form == "template":
        return bool(shot.thing) and table.recall(template_reaches, shot)
    if shot.form == "blast" and shot.thing and shot.thing.kind == "obstacle":
        feature = table.state.layout.feature_by_id.get(shot.thing.id)
        return bool(feature and _under_the_area(table.state, shot, impacts, [feature]))
    return bool(volley.hit.natural) and shot.band != "out"


def _hit_the_terrain(table: Table, shot: Shot, volley: Volley[Counts], impacts: Impacts) -> None:
    thing = shot.thing if _is_struck(table, shot, volley, impacts) else None
    for id in _terrain_struck(table.state, shot, thing, impacts):
        table.note(Struck(shot.shooter.id, Thing("obstacle", id)))
    if shot.gun.defoliates:
        for plant in _plants_struck(table.state, shot, thing, impacts):
            for _ in range(volley.firepower.shots if shot.form == "line" else 1):
                DEFOLIATED.fire_at(table, plant, shot.hit)
        thing = None if thing and thing.id in (plant.id for plant in plants(table.state)) else thing
    # A marker or a template finds dangerous terrain for itself.
    if thing and still_stands(table.state, thing) and (shot.form == "line" or not feels_areas(table.state, thing)):
        for hit, times in Counter(_hits_on_scenery(table.state, shot, volley, thing)).items():
            if still_stands(table.state, thing):
                batter(table, thing, hit, times, shot.mark.at)
    for stray, times in impacts.terrain:
        hit_terrain(table, stray.id, shot.hit, stray.at, times)
    if shot.form == "template":
        scorch_terrain(table, shot.shooter, teardrop(shot.start, shot.bearing), shot.hit)
    if impacts.markers:
        blast_terrain(table, impacts.markers, shot.hit, shot.gun.harmless)


def _hits_on_scenery(state: State, shot: Shot, volley: Volley[Counts], thing: Thing) -> list[Hit]:
    """Dangerous terrain is never wounded, so it reads only the weapon."""
    if is_volatile(state, thing):
        return [shot.hit] * volley.firepower.shots
    natural = None if shot.automatic or shot.form != "line" else volley.hit.natural
    blow = shot.blow_on(as_a_target(thing, shot.mark.at, shot.shooter), natural)
    return hits_on(state, Victim(blow, shot.hit, volley.firepower.shots))


def _under_the_area(state: State, shot: Shot, impacts: Impacts, features: list[Feature]) -> list[Feature]:
    """Those that its template or any of its markers touches."""
    if shot.form == "template":
        shape = teardrop(shot.start, shot.bearing)
        return [feature for feature in features if scorched(state, feature, shape, shot.shooter)]
    return [feature for feature in features if any(touches(state, feature, marker) for marker in impacts.markers)]


def _plants_struck(state: State, shot: Shot, thing: Thing | None, impacts: Impacts) -> list[Feature]:
    if shot.form == "line":
        return [plant for plant in plants(state) if thing == Thing("obstacle", plant.id)]
    return _under_the_area(state, shot, impacts, plants(state))


def _terrain_struck(state: State, shot: Shot, thing: Thing | None, impacts: Impacts) -> list[str]:
    if shot.form == "line":
        return [thing.id] if thing and is_volatile(state, thing) else [stray.id for stray, _ in impacts.terrain]
    features = open_to_blasts(state, shot.hit, shot.gun.harmless) if shot.form == "blast" else dangerous(state)
    return [feature.id for feature in _under_the_area(state, shot, impacts, features)]
