"""Gang relics, which steady their own gang until an enemy defiles them."""

import shapely

from simulator.geometry.measure import bearing_to
from simulator.model.errors import IllegalStep
from simulator.model.fields import Name
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.model.state import State
from simulator.model.words import gang_title
from simulator.rules.battle.deployment import board_zone
from simulator.rules.battle.goals import GOALS, PROGRESS, Goal
from simulator.rules.battle.set_up import battle_token
from simulator.rules.core.checks import TEST_BONUS, Test
from simulator.rules.core.kinds import Kind
from simulator.rules.core.measuring import near_feature
from simulator.rules.core.moments import SCORE
from simulator.rules.core.steps import Offered, action
from simulator.rules.core.table import Table
from simulator.scenarios.parts.deployments import beyond
from simulator.scenarios.parts.part import ScenarioPart
from simulator.scenarios.parts.places import away_from_edges
from simulator.scenarios.parts.staging import Staging

RELIC, AURA, WORTH = "relic", 6.0, 4.0
owned, defiled = battle_token("owned"), battle_token("defiled")


def owner_of(state: State, relic: Feature) -> str | None:
    """Outside a scenario's battle, the gang whose zone is nearest."""
    if owners := [gang for gang in state.gangs if owned(relic.id, gang=gang) in state.tokens]:
        return owners[0]
    zones = {gang: zone for gang in state.gangs if (zone := board_zone(state, gang))}
    return min(zones, key=lambda gang: zones[gang].distance(relic.geometry), default=None)


def _whole(state: State) -> list[Feature]:
    return [relic for relic in state.features(RELIC) if not _defiler(state, relic)]


def _defiler(state: State, relic: Feature) -> list[str]:
    return [gang for gang in state.gangs if defiled(relic.id, gang=gang) in state.tokens]


def has_its_relic(state: State, gang: str) -> bool:
    return any(owner_of(state, relic) == gang for relic in _whole(state))


def _inspire(state: State, relic: Feature, bonus: int, fighter: Fighter, test: Test) -> int:
    if test.name not in ("cool", "leadership") or not near_feature(state, fighter, relic, AURA):
        return bonus
    near = (one for one in _whole(state) if near_feature(state, fighter, one, AURA))
    return bonus + 2 if relic == next((one for one in near if owner_of(state, one) == fighter.gang), None) else bonus


def _at_hand(state: State, fighter: Fighter) -> list[Feature]:
    return [r for r in _whole(state) if near_feature(state, fighter, r, 1) and owner_of(state, r) != fighter.gang]


def _offers(state: State, fighter: Fighter) -> Offered:
    return (("", {"feature": relic.id}) for relic in _at_hand(state, fighter)[:1])


@action("defile", "Defile", "double", offers=_offers, situational=True)
def defile(table: Table, fighter: Fighter, feature: Name | None = None) -> None:
    state = table.state
    if not (relics := [r for r in _at_hand(state, fighter) if not feature or r == state.feature(feature)]):
        raise IllegalStep(f"{fighter.name} is not within 1\" of an enemy's relic that is still whole")
    table.count(defiled(relics[0].id, gang=fighter.gang))
    table.say(f"{fighter.name} defiles the relic of {gang_title(owner_of(state, relics[0]) or '')}")


def _status(state: State, relic: Feature) -> str:
    owner = owner_of(state, relic)
    return "defiled" if _defiler(state, relic) else f"{owner} relic" if owner else ""


RELIC_KIND = Kind(
    RELIC,
    'Its gang adds 2 to Cool and Leadership within 6", until an enemy within 1" takes a Double action to defile it.',
    family="Scenario",
    size=1.2,
    is_round=True,
    height=1.8,
    hooks=(TEST_BONUS.watch(_inspire),),
    actions=(defile,),
    status=_status,
    zones=lambda state, relic: [] if _defiler(state, relic) else [("Defile", 1.0), ("Inspires", AURA)],
)


def _enshrine(staging: Staging) -> None:
    """Each gang has the board's relic that is nearest its ground, if there are enough to go round."""
    state = staging.state
    own = state.features(RELIC)
    spare = own if len(own) >= len(state.gangs) else []
    for gang, home in staging.homes.items():
        heart = home.centroid.coords[0]
        half = beyond(staging.centre, bearing_to(staging.centre, heart), 0).intersection(away_from_edges(state, 5))
        fitting = spare or [relic for relic in own if half.contains(relic.geometry)]
        if relic := min(fitting, key=lambda relic: relic.geometry.distance(shapely.Point(heart)), default=None):
            own.remove(relic)
            staging.pieces.append(relic)
        else:
            staging.add(RELIC, half if staging.has_room(half, 1) else home, heart)
        staging.table.count(owned(staging.pieces[-1].id, gang=gang))
    staging.take_away(own)


def _to_defile(state: State, goals: tuple[Goal, ...], gang: str) -> tuple[Goal, ...]:
    for relic in _whole(state):
        if owner_of(state, relic) == gang:
            goals += (Goal("guard", relic.at, relic.bottom, 1.5, "guard the relic", AURA, relic.id),)
        else:
            steps = ({"do": defile.do, "feature": relic.id},)
            goals += (
                Goal("use", relic.at, relic.bottom, WORTH, "defile the relic", 1 + relic.radius, relic.id, steps),
            )
    return goals


def _defiled_by(state: State, gang: str) -> int:
    return sum(gang in _defiler(state, relic) for relic in state.features(RELIC))


def relics(points: int) -> ScenarioPart:
    return ScenarioPart(
        "Relics",
        'Each gang has a relic in its half, 5" from the edges, which gives it +2 on Cool and Leadership within 6". An '
        f'enemy within 1" ends that for good with Defile, a Double action, and scores {points}.',
        (
            SCORE(lambda state, score, gang: score + points * _defiled_by(state, gang)),
            PROGRESS(lambda state, worth, gang: worth + WORTH * _defiled_by(state, gang)),
            GOALS(_to_defile),
        ),
        pieces=((RELIC, 2),),
        furnishes=_enshrine,
        is_settled=lambda state: len(_whole(state)) < 2,
    )
