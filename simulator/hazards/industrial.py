"""Smokestacks, Plasma Pipes and Generators, Promethium Pipes and Reservoirs, and Control Panels."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal

from simulator.abilities.after_effects import BLAZE
from simulator.abilities.answers import worse
from simulator.abilities.equipment import RESPIRATOR
from simulator.geometry.measure import Disc, Point, within
from simulator.hazards.claws import CLAW, under_claw, victim_of
from simulator.hazards.effects import WORKED, knock_down, roll_to_pierce, roll_to_start, roll_to_work, tally
from simulator.hazards.hatches import HATCH
from simulator.hazards.nearness import Use, passes, zones
from simulator.model.errors import IllegalStep, match
from simulator.model.fields import Name, one_of
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import Cloud, State, Token
from simulator.model.weapons import Profile, Weapon
from simulator.model.words import capital
from simulator.rules.core import checks
from simulator.rules.core.actions import MOVES, REFUSAL, actions_taken, moves_made
from simulator.rules.core.catalogue import KINDS, Abilities, abilities_of, traits_of
from simulator.rules.core.handling import Reloading, handling
from simulator.rules.core.kinds import SHUT_DOWN, Kind, Problem, working
from simulator.rules.core.measuring import near_feature
from simulator.rules.core.moments import MOVED, ROUND_ENDED, TERRAIN_STIRS, Movement
from simulator.rules.core.names import feature_title
from simulator.rules.core.steps import Action, Offered
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import HIT_LANDS, Blow, Hit
from simulator.rules.shooting.ammo import RELOADING
from simulator.rules.shooting.dangerous import TERRAIN_HIT
from simulator.rules.shooting.explosions import explode
from simulator.rules.station.air import in_vacuum
from simulator.rules.station.doors import access_terminal

STACK, PANEL = "smokestack", "control-panel"
PLASMA, PROMETHIUM = ("plasma-pipe", "plasma-generator"), ("promethium-pipe", "promethium-reservoir")
MACHINERY = (HATCH, STACK, CLAW, *PLASMA, *PROMETHIUM)
SMOKING, LEAKING = "smoking", "leaking"
FUMES, SLICK, SPRAY, PIERCED_ON = 6.0, 3.0, 2.5, 9
BESIDE = 6.0  # how far a panel that names no machine may be from the one that it works
ROUND_ENDS_SHUT_DOWN = 2  # a machine stays off for the end of this round and of the next
Order = Literal["activate", "switch"]


def _set_smoke(table: Table, stack: Feature, on: bool) -> None:
    others = tuple(cloud for cloud in table.state.clouds if not cloud.comes_from(stack))
    fumes = Cloud("fumes", stack.at, FUMES + stack.spread, stack.bottom, (stack.bottom - FUMES, stack.top + FUMES))
    table.set(clouds=(*others, fumes) if on else others)
    table.put("marks", stack.id, SMOKING if on else None)
    if on:
        table.say(f'{capital(feature_title(table.state, stack))} belches smoke for 6" around')


def _smoulder(table: Table, stack: Feature) -> None:
    """Belching Smoke."""
    held = table.state.tokens.get(tally(stack))  # started from a panel in this round
    table.count(tally(stack), 0)
    airless = in_vacuum(table.state, stack.at)
    if airless or not held:
        _set_smoke(table, stack, not airless and roll_to_start(table, stack))


def _stoke(table: Table, stack: Feature, fighter: Fighter, target: str | None) -> None:
    table.count(tally(stack))
    _set_smoke(table, stack, not in_vacuum(table.state, stack.at))


def _in_fumes(state: State, stack: Feature, fighter: Fighter) -> bool:
    return state.marks.get(stack.id) == SMOKING and near_feature(state, fighter, stack, FUMES)


def _foul_air(state: State, stack: Feature, why: str | None, fighter: Fighter, action: Action) -> str | None:
    """Climbing out of a vat is two Moves."""
    second = action.do == "climb-out" or (action.do in MOVES and moves_made(state, fighter))
    if second and RESPIRATOR not in abilities_of(fighter) and _in_fumes(state, stack, fighter):
        return f"the foul air allows {fighter.name} one Move"
    return why


def _flammable(state: State, stack: Feature, hit: Hit, blow: Blow, traits: Abilities) -> Hit:
    """Flammable Fumes, which add to a hit once, however many stacks smoke."""
    if BLAZE not in traits or "the fumes" in hit.boosts or not _in_fumes(state, stack, blow.victim):
        return hit
    return worse(hit, "the fumes", strength=hit.strength + 1)


def _spray_plasma(table: Table, pipe: Feature, hit: Hit, point: Point) -> None:
    """High Pressure Plasma."""
    if roll_to_pierce(table, pipe, hit, PIERCED_ON, "sprays plasma"):
        explode(table, Disc(*point, SPRAY, pipe.bottom), table.state.weapon("plasma grenade"), avoidable=True)


def _spray_fuel(table: Table, pipe: Feature, hit: Hit, point: Point) -> None:
    """High Pressure Gas."""
    alight = BLAZE in hit.traits and not in_vacuum(table.state, point)
    if roll_to_pierce(table, pipe, hit, PIERCED_ON, "sprays burning fuel" if alight else "sprays fuel"):
        # Flash makes its own Initiative check.
        weapon = table.state.weapon("flamer" if alight else "photon flash flare")
        explode(table, Disc(*point, SPRAY, pipe.bottom), weapon, avoidable=alight)


def _seep(table: Table, pipe: Feature) -> None:
    if table.state.marks.get(pipe.id) != LEAKING and roll_to_start(table, pipe):
        _leak(table, pipe)


def _leak(table: Table, pipe: Feature, *by: object) -> None:
    """Fuel Slicks. One that is started `by` a control panel needs no roll."""
    if table.state.marks.get(pipe.id) != LEAKING:
        table.put("marks", pipe.id, LEAKING)
        table.say(f"{capital(feature_title(table.state, pipe))} leaks a slick of fuel", ruling="Fuel slicks")


def _slip(table: Table, pipe: Feature, fighter: Fighter, move: Movement) -> None:
    slick = table.state.marks.get(pipe.id) == LEAKING and move.action in (*MOVES, "charge")
    slick = slick and fighter.standing and passes(table.state, pipe, fighter, move, SLICK)
    if slick and table.first_time(Token("slick", fighter=fighter.id)):  # one check, however many leak
        if checks.initiative(table, fighter, "on the fuel slick"):
            table.say(f"{fighter.name} keeps their feet")
        else:
            table.spring(pipe, fighter, "Slips on the fuel", f"{fighter.name} slips on the fuel")
            knock_down(table, fighter)


def _free_fuel(
    state: State, pipe: Feature, reloading: Reloading, fighter: Fighter, gun: Weapon, profile: Profile
) -> Reloading:
    if reloading == "thrown" or BLAZE not in traits_of(profile) or not near_feature(state, fighter, pipe, SLICK):
        return reloading
    return "tested" if handling(profile, fighter).reloading == "scarce" else "free"


def controlled_by(state: State, panel: Feature) -> Feature | None:
    """The machine that it names, or else the nearest beside it."""
    machines = {feature.id: feature for feature in state.features(*MACHINERY)}
    if panel.controls:
        return machines.get(match(panel.controls, machines) or "")
    gaps = {machine: machine.geometry.distance(panel.geometry) for machine in machines.values()}
    return min((machine for machine in gaps if within(gaps[machine], BESIDE)), key=gaps.__getitem__, default=None)


AT_PANEL = Use((PANEL,), ready=controlled_by)


def _orders(state: State, fighter: Fighter) -> Offered:
    for panel in AT_PANEL.at_hand(state, fighter):
        machine, keys = controlled_by(state, panel), {"feature": panel.id}
        assert machine
        yield (
            f"{'shut down' if working(state, machine) else 'restart'} {feature_title(state, machine)}",
            keys | {"order": "switch"},
        )
        if working(state, machine) and machine.kind in (STACK, *PROMETHIUM):
            yield f"set off {feature_title(state, machine)}", keys
        for victim in under_claw(state, machine, fighter) if working(state, machine) and machine.kind == CLAW else ():
            yield f"drop the claw on {victim.name}", keys | {"target": victim.id}


@AT_PANEL.action("access-panel", "Control panel", "basic", offers=_orders)
def access_panel(
    table: Table,
    fighter: Fighter,
    order: Annotated[Order, one_of("order", Order, **{"shut down": "switch", "restart": "switch"})] = "activate",
    target: Name | None = None,
    feature: Name | None = None,
) -> None:
    state = table.state
    panel = AT_PANEL.pick(state, fighter, feature)
    machine = controlled_by(state, panel)
    assert machine
    if order == "activate" and not (WORKED in KINDS[machine.kind].answers and working(state, machine)):
        raise IllegalStep(f"{machine.title} has nothing to set off now")
    if order == "activate" and machine.kind == CLAW:
        victim_of(state, machine, fighter, target)  # refused before any die is rolled
    if not roll_to_work(table, fighter, panel, -2, "lock"):
        return
    if order == "activate":
        WORKED.fire_at(table, machine, fighter, target)
        return
    running = working(state, machine)
    _set_smoke(table, machine, False)
    table.put("marks", machine.id, SHUT_DOWN if running else None)
    table.count(tally(machine), 0)
    for other in state.features(PANEL):  # the last order stands, from whichever panel
        if controlled_by(state, other) == machine:
            table.count(tally(other), ROUND_ENDS_SHUT_DOWN if running and other == panel else 0)
    table.say(f"{fighter.name} {'shuts down' if running else 'restarts'} {machine.title}")


def _one_terminal(state: State, panel: Feature, why: str | None, fighter: Fighter, action: Action) -> str | None:
    """A panel and a door's terminal are worked by the same Basic action."""
    steps = {access_panel.do, access_terminal.do}
    if state.battle and action.do in steps and steps.intersection(actions_taken(state, fighter)):
        return f"Access Terminal is a Basic action, and {fighter.name} has taken it already"
    return why


def _count_down(table: Table, panel: Feature) -> None:
    if (left := table.state.tokens.get(tally(panel))) and (machine := controlled_by(table.state, panel)):
        table.count(tally(panel), left - 1)
        if left == 1 and not working(table.state, machine):
            table.put("marks", machine.id, None)
            table.say(f"{capital(feature_title(table.state, machine))} starts up again")


def _idle_panels(state: State) -> Iterator[Problem]:
    for panel in state.features(PANEL):
        if not controlled_by(state, panel):
            yield Problem(
                f"{capital(feature_title(state, panel))} should have a machine to control, "
                'within 6" or named by "controls".',
                panel.at,
            )


_kind = partial(Kind, family="Industrial")
_plasma = partial(
    _kind,
    dangerous=True,
    role="light",  # Harsh Glow
    reach=6.0,
    hooks=(TERRAIN_HIT.watch(_spray_plasma),),
    zones=zones(("Spray", SPRAY), ("Dazzles", 3.0), ("Lights", 6.0)),
)
_promethium = partial(
    _kind,
    dangerous=True,
    hooks=(
        TERRAIN_HIT.watch(_spray_fuel),
        TERRAIN_STIRS.watch(_seep),
        WORKED.watch(_leak),
        MOVED.watch(_slip),
        RELOADING.watch(_free_fuel),
    ),
    zones=zones(("Spray", SPRAY), ("Slick, free fuel", SLICK)),
)
_PIERCED = "A hit pierces it on a D6 + Strength of 9"
_FUEL = f"{_PIERCED}, to blind or burn those near. It can leak a slick, and refuels flamers."
RECORDS = (
    _kind(
        STACK,
        'Smokes on a 6 in the End phase. Within 6" that blocks sight, allows one Move, and gives Blaze +1 Strength.',
        is_round=True,
        height=5,
        hooks=(
            TERRAIN_STIRS.watch(_smoulder),
            WORKED.watch(_stoke),
            REFUSAL.watch(_foul_air),
            HIT_LANDS.watch(_flammable),
        ),
        zones=zones(("Smoke", FUMES)),
    ),
    _plasma(PLASMA[0], f'{_PIERCED}, for a 5" blast of plasma. Its glow spoils optics.', size=6, width=1, height=1),
    _plasma(PLASMA[1], f'{_PIERCED}, for a 5" blast of plasma. It lights the dark.', size=3, height=2.5),
    _promethium(PROMETHIUM[0], _FUEL, size=6, width=1, height=1),
    _promethium(PROMETHIUM[1], _FUEL, size=3, is_round=True, height=3),
    _kind(
        PANEL,
        "Intelligence at -2 sets off its machine, or shuts it down until the next round's End phase.",
        size=1,
        height=1,
        hooks=(ROUND_ENDED.watch(_count_down), REFUSAL.watch(_one_terminal)),
        actions=(access_panel,),
        warnings=_idle_panels,
        zones=zones(("In reach", 1.0)),
    ),
)
