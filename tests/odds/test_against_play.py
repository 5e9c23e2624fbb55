"""The odds that are shown before a step are those of the step itself."""

import math
from collections import Counter
from fractions import Fraction

import pytest

from simulator.dice.outcomes import chance_of, outcomes
from simulator.dice.rolling import Roller
from simulator.geometry.work import finished
from simulator.odds.moves import leap_odds, opening, pulls, throws
from simulator.rulebook import RULEBOOK
from simulator.rules.station.decompression import rush_on_opening
from tests.making import (
    R,
    act,
    duel,
    feature,
    game_of,
    gun,
    markers,
    obstacle,
    ours,
    spot,
    status,
    table_of,
    theirs,
    two_rooms,
    who,
)

EACH = {"every_stray_hits_hull": True}
BRAVE = {"gang": "Loners"}  # so that nobody tests their nerve


def facts(before, table):
    """What a played shot came to, in the terms of its odds."""
    was, now = before.fighters["foe"], table.state.fighters["foe"]
    result = {"out": "out", "injured": "serious"}.get(now.status) or (
        "flesh" if now.flesh_wounds > was.flesh_wounds else "wounded" if now.wounds < was.wounds else "unharmed"
    )
    others = [id for id, fighter in table.state.fighters.items() if id not in ("me", "foe") and not fighter.standing]
    happened = {
        "hit": any(
            event.kind == "template" or (event.kind == "shot" and ", and hits" in event.text) for event in table.events
        ),
        "breach": table.state.breaches,
        "knockback": any(event.fighter == "foe" and event.label.startswith("Knockback") for event in table.events),
    }
    return frozenset((result, *others, *(fact for fact, so in happened.items() if so)))


def shown(check):
    odds = check.odds
    strays = {id: chance for id, chance in odds["strays"].items() if id != "me"}
    every = {fact: odds[fact] for fact in ("hit", "breach", "knockback")} | odds["injury"] | strays
    return {fact: Fraction(chance) for fact, chance in every.items()}


def player(game, **keys):
    step = RULEBOOK.read({"do": "shoot", "fighter": "me", "target": "foe", **keys})
    return lambda dice: facts(game.state, RULEBOOK.play(game.state, step, dice))


EXACT = {
    "a friend by the line": lambda: duel("lasgun", (2, 6), (9, 6), ours("mate", (5, 7.4), **BRAVE)),
    "rapid fire": lambda: duel(gun("Rapid Fire"), (2, 6), (7, 6), ours("mate", (10, 6), **BRAVE), rules=EACH),
    "knockback into a wall": lambda: duel(gun(strength=4), target=(10.5, 6), foe={"stats": {"s": 5, "w": 2}}),
    "armour from the front": lambda: duel(gun("Knockback", "Shock"), foe={"wargear": ["heavy carapace"]}),
    "a field": lambda: duel(gun("Rending", "Pulverise"), foe={"wargear": ["refractor field"]}),
    "an improbable shot": lambda: duel(gun("Melta"), me={"stats": {"bs": 5}}, feature=[obstacle(5, 4, 6, 8)]),
    "a template": lambda: duel(gun("Template", strength=4), foe={"wargear": ["furnace plates"]}),
    "gas": lambda: duel(gun("Gas", "Template", strength=0), foe={"wargear": ["respirator"]}),
    "out of range": lambda: duel(gun(short=2, long=4), (2, 6), (9, 6), ours("mate", (5, 7), **BRAVE)),
}


@pytest.mark.parametrize("name", EXACT)
def test_exact_odds_agree_with_every_way_that_the_step_can_go(name):
    check_every_way(EXACT[name]())


def test_the_odds_of_two_sidearms_are_those_of_both_together():
    """Only the second Knockback reaches the wall, and only the first hit meets the front of the armour."""
    foe = {"stats": {"s": 6, "w": 2}, "wargear": ["heavy carapace"]}
    game = duel(gun("Sidearm", strength=4), target=(8.5, 6), me={"weapons": ["gun", "gun"]}, foe=foe)
    check_every_way(game, second="gun")
    assert game.shot("me", "foe", second="gun").odds["hit"] == "5/9"
    assert "only two Sidearms" in game.shot("me", "foe", second="lasgun").reason


def check_every_way(game, **keys):
    check, spread = game.shot("me", "foe", **keys), outcomes(player(game, **keys))
    assert sum(spread.values()) == sum(check.whole.injuries("foe").values()) == 1
    assert {fact: chance_of(spread, lambda facts, f=fact: f in facts) for fact in shown(check)} == shown(check)
    assert check.odds["method"] == "exact"


SAMPLED = {
    "heavy bolter": lambda: duel(
        "heavy bolter",
        (2, 6),
        (9, 6),
        ours("mate", (5, 7.4), **BRAVE),
        me={"stats": {"s": 6}},
        foe={"stats": {"w": 3, "t": 5}},
    ),
    "frag": lambda: duel(
        "grenade launcher", (2, 6), (10.5, 6), ours("mate", (9, 8.5), **BRAVE), foe={"wargear": ["flak armour"]}
    ),
}


@pytest.mark.parametrize("name", SAMPLED)
def test_odds_agree_with_seeded_play(name):
    game, runs = SAMPLED[name](), 700
    play, check = player(game), game.shot("me", "foe")
    seen = Counter(fact for run in range(runs) for fact in play(Roller(f"odds/{run}")))
    assert sum(check.whole.injuries("foe").values()) == 1
    for fact, chance in shown(check).items():
        assert abs(seen[fact] / runs - chance) <= 3.5 * math.sqrt(chance * (1 - chance) / runs), fact


@pytest.mark.parametrize("weapon", ["autogun", "shotgun"])
def test_the_odds_of_a_shot_at_the_hull_agree_with_the_step(weapon):
    game, keys = duel(weapon, me={"stats": {"s": 6}}, rules=EACH), {"point": (2, 0)}
    keys |= {"profile": "scatter"} if weapon == "shotgun" else {}
    spread = outcomes(player(game, target=None, **keys))
    assert chance_of(spread, lambda facts: "breach" in facts) == game.shot("me", **keys).chances.breach > 0


def test_a_blast_breaches_as_often_as_its_arrow_reaches_the_hull():
    """From 1.5" off the east wall; 6" off the others, which only a 6 straight at them reaches."""
    check = duel(gun("Blast"), (2, 6), (10.5, 6)).shot("me", "foe")
    reaches = sum(math.degrees(math.acos(1.5 / distance)) / 180 for distance in range(2, 7)) / 6
    assert float(check.chances.breach) == pytest.approx(1 / 2 * reaches * 1 / 3, rel=0.02)


def test_a_target_that_cannot_be_shot_has_odds_of_nothing_and_a_reason():
    check = duel("lasgun", target=(15, 6), **two_rooms("closed")).shot("me", "foe")
    assert (check.odds["hit"], check.odds["breach"], check.reason) == (
        "0",
        "0",
        "there is no line of sight, and a shut door is in the way",
    )


def test_a_leap_pins_as_often_as_its_drift_meets_a_wall():
    game = game_of(ours("me", (6, 6)))
    odds = leap_odds(game.state, who(game, "me"), (10, 6))
    meets = sum(math.degrees(math.acos((2 - R) / distance)) / 180 for distance in (2, 3)) / 3
    assert (odds.lands, float(odds.pinned)) == (Fraction(1, 2), pytest.approx(meets / 2, rel=0.02))


@pytest.mark.parametrize(("gap", "thirds"), [(6, 3), (6.1, 2), (8, 1), (8.1, 0)])
def test_a_charges_odds_are_those_of_its_d3(gap, thirds):
    game = duel("lasgun", (1, 6), (1 + gap + 2 * R, 6))
    assert game.fight("me", "foe")[0].arrives == Fraction(thirds, 3)


@pytest.mark.parametrize(("weapon", "status", "gap"), [("lasgun", "injured", 7.9), ("whip", "active", 9.9)])
def test_a_charge_gets_there_within_an_inch_of_the_fallen_or_in_reach_of_a_long_weapon(weapon, status, gap):
    """Each needs a move of 6.9", since a whip reaches 3"."""
    game = duel(weapon, (0.5, 6), (0.5 + gap + 2 * R, 6), foe={"status": status})
    assert game.fight("me", "foe")[0].arrives == Fraction(2, 3)


def test_the_throws_shown_before_a_door_opens_are_those_that_follow():
    game = game_of(ours("me", (11, 5), stats={"s": 4}), ours("safe", (2, 6)), **two_rooms("closed", 5, 2))
    reach, (throw,) = rush_on_opening(game.state, "hatch").reach, throws(finished(opening(game.state, "hatch")))
    assert (reach, throw.fighter.id, throw.chance) == (3, "me", Fraction(1, 3))
    for roll, slide in enumerate(throw.slides, 1):
        act(game, "door", dice={"strength": 5, "distance": roll, "wound": 1}, door="hatch", state="open")
        assert spot(game, "me") == slide.path[-1]
        game.undo()


def test_the_pulls_shown_for_a_breach_are_those_of_the_end_phase():
    fighters = ours("doomed", (10.5, 6)), theirs("pulled", (8, 3)), theirs("safe", (2, 6))
    game = game_of(*fighters, breach=markers((12, 6)), feature=[feature("oxygen-scrubber", (1, 1))])
    doomed, pulled = pulls(game.state)
    act(game, "end-phase", dice={"cool": 12})
    assert (doomed.lost, status(game, "doomed")) == (1, "out")
    assert (pulled.lost, spot(game, "pulled")) == (0, pulled.path[-1])


def test_a_blast_reaches_terrain_whose_centre_is_behind_a_wall_in_the_odds_as_in_play():
    pipe, wall = feature("plasma-pipe", (18, 18), id="pipe"), {"points": [[16, 11], [16, 17.2]]}
    game = table_of(ours("me", (12, 12), "frag grenade"), wall=[wall], feature=[pipe])
    chances = game.shot("me", (15.2, 16.4)).chances
    assert "pipe" in act(game, "shoot", "me", {"hit": 6, "hazard": 1}, point=(15.2, 16.4))
    assert chances.terrain["pipe"] > chances.hit > 0
