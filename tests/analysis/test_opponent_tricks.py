"""What a club player would use, each on a board where it is plainly best. Both opponents must find it."""

import math
from collections import Counter
from dataclasses import replace

import pytest

from simulator import Game
from simulator.analysis.generator import generate
from simulator.analysis.opponent.choices import ideas
from simulator.analysis.opponent.plans import best_first
from simulator.analysis.opponent.quick import Glance
from simulator.analysis.opponent.views import HIDDEN
from simulator.analysis.rehearsal import next_step, play_next
from simulator.analysis.rehearsal.battles import Setup
from simulator.model.events import Moment
from simulator.rules.core.measuring import friends_within
from simulator.rules.station.decompression import rush_on_opening
from tests.making import (
    R,
    area,
    corridor,
    door,
    feature,
    game_of,
    gun,
    markers,
    obstacle,
    ours,
    room,
    row_of_rooms,
    table_of,
    theirs,
    two_rooms,
    who,
)

both = pytest.mark.parametrize("opponent", ["quick", "sharp"])
MARKSMAN = {"stats": {"bs": 2, "w": 3, "t": 5}}


def turn_of_me(game, **changes):
    game.play(do="start-battle")
    game.play(do="activate", fighter="me", dice={"asphyxiation": 1})
    for id, keys in changes.items():
        game.play(do="set", fighter=id, **keys)
    return game


def activation(game, opponent):
    start = game.cursor
    while game.state.activation:
        play_next(game, opponent=opponent)
    return [moment.step for moment in game.history[start + 1 :] if moment.step["do"] != "end-activation"]


def dos(game, opponent):
    return [step["do"] for step in activation(game, opponent)]


@both
def test_a_leader_takes_along_friends_who_have_shots(opponent):
    crew = [
        ours("boss", (4, 6), "boltgun", rank="leader"),
        ours("a", (4, 3.5), "boltgun"),
        ours("b", (4, 8.5), "boltgun"),
    ]
    foes = theirs("x", (15, 4), "boltgun"), theirs("y", (15, 8), "boltgun")
    game = game_of(*crew, *foes, tile=row_of_rooms(3))
    game.play(do="start-battle")
    game.play(do="priority", dice={"priority": [6, 1]})
    step = next_step(game.state, opponent=opponent)
    assert (step["do"], step["fighter"], set(step["group"])) == ("group", "boss", {"a", "b"})


@both
def test_it_leaps_a_pit_that_is_a_long_way_round(opponent):
    pit = area("pitfall", 10, 0, 12, 32)
    me = ours("me", (9, 4), "flail", stats={"i": 2})
    game = turn_of_me(table_of(me, theirs("foe", (30, 4)), feature=[pit]))
    step = next_step(game.state, opponent=opponent)
    assert step["do"] == "leap" and step["to"][0] > 12


@both
def test_in_low_gravity_it_leaps_over_difficult_ground(opponent):
    mud = area("difficult-ground", 3, 0, 20, 12)
    me = ours("me", (4.5, 6.5), "flail", stats={"i": 2})
    assert "leap" in dos(turn_of_me(game_of(me, theirs("foe", (34, 6)), tile=row_of_rooms(3), feature=[mud])), opponent)


@both
def test_caught_in_the_open_by_guns_that_it_cannot_answer_it_throws_smoke(opponent):
    foes = [theirs(f"foe-{y}", (33, y), "long rifle", **MARKSMAN) for y in (5, 7)]
    me = ours("me", (6, 6), "smoke grenade", stats={"bs": 2, "m": 2})
    game = turn_of_me(game_of(me, ours("pal", (4, 6)), *foes, tile=row_of_rooms(3)))
    (shot,) = [step for step in activation(game, opponent) if step["do"] == "shoot"]
    assert shot["weapon"] == "smoke grenade" and 6 < shot["point"][0] < 33


@both
@pytest.mark.parametrize(("theirs_is_better", "do"), [(True, "retreat"), (False, "fight")])
def test_it_retreats_from_a_fight_only_if_that_is_lost(opponent, theirs_is_better, do):
    brute = {"ws": 2, "a": 4, "s": 5, "t": 6, "w": 3}
    me = ours("me", (6, 6), "lasgun", stats={"i": 2} if theirs_is_better else brute)
    foe = theirs("foe", (6 + 2 * R, 6), "flail", stats=brute if theirs_is_better else {})
    assert next_step(turn_of_me(game_of(me, foe)).state, opponent=opponent)["do"] == do


@both
@pytest.mark.parametrize(("initiative", "do"), [(6, "retreat"), (2, "fight")])
def test_it_does_not_turn_its_back_on_an_enemy_who_is_quick_to_strike(opponent, initiative, do):
    me = ours("me", (6, 6), "fighting knife", stats={"i": 2, "ws": 3})
    foe = theirs("foe", (6 + 2 * R, 6), "flail", stats={"ws": 2, "a": 4, "s": 5, "i": initiative})
    assert next_step(turn_of_me(game_of(me, foe)).state, opponent=opponent)["do"] == do


@both
def test_it_crawls_through_a_vent_to_an_enemy_beyond_the_void(opponent):
    tables = {"tile": [room("a"), room("b", (16, 0))], "feature": [feature("maintenance-vent", (12, 6))]}
    game = game_of(ours("me", (5, 3), "flail"), theirs("foe", (26, 6), stats={"m": 0}), rules={"rounds": 3}, **tables)
    played = Setup.of(game, opponent=opponent).battle(1)
    assert any(m.step["do"] == "crawl-through-vent" and m.step["fighter"] == "me" for m in played.history[1:])


@both
def test_it_shuts_a_door_on_guns_that_it_cannot_answer(opponent):
    foes = [theirs(f"foe-{y}", (22, y), "boltgun", **MARKSMAN) for y in (5, 7)]
    me = ours("me", (11, 6), stats={"m": 0})
    game = turn_of_me(game_of(me, *foes, **two_rooms("open")))
    assert dos(game, opponent) == ["operate-door"] and game.state.doors["hatch"] == "closed"


@both
def test_it_opens_a_far_locked_door_from_the_cogitator(opponent):
    me = ours("me", (3, 2), "lasgun", stats={"int": 3})
    tables = two_rooms("locked") | {"feature": [feature("master-cogitator", (1.5, 2))]}
    step = next_step(turn_of_me(game_of(me, theirs("foe", (22, 6)), **tables)).state, opponent=opponent)
    assert (step["do"], step["door"], step["state"]) == ("override", "hatch", "open")


@both
@pytest.mark.parametrize("friend_beside", [False, True])
def test_it_breaches_the_hull_beside_a_tough_enemy_who_has_acted_unless_a_friend_is_there(opponent, friend_beside):
    foe = theirs("foe", (18, 1), stats={"t": 7, "w": 4})
    pal = [ours("pal", (15.9, 0.6), stats={"m": 0})] if friend_beside else []
    tiles = [room("a"), room("b", (12, 0))]
    me = ours("me", (9, 7), "gun", stats={"m": 0})
    game = game_of(me, foe, *pal, tile=tiles, weapon=[gun(strength=5)], rules={"breach_marker": 3})
    turn_of_me(game, **{fighter["id"]: {"ready": False} for fighter in (foe, *pal)})
    points = [step["point"] for step in activation(game, opponent) if "point" in step]
    assert points == ([] if friend_beside else [[18, 0]])


@both
def test_it_never_throws_a_grenade_at_an_enemy_with_a_friend_beside_them(opponent):
    def throws(*others):
        me = ours("me", (3, 6), "frag grenade", stats={"m": 0, "bs": 2})
        foes = theirs("foe", (11, 6)), theirs("other", (11.5, 7.2))
        return "shoot" in dos(turn_of_me(game_of(me, *foes, *others, tile=row_of_rooms(3))), opponent)

    assert throws() and not throws(ours("pal", (11, 3.5)))


@both
@pytest.mark.parametrize(
    ("mine", "friend", "do"),
    [
        ({"skills": ["Medicae"]}, {"stats": {"w": 3}}, "treat-wounds"),
        ({"skills": ["Overseer"], "stats": {"ld": 2, "m": 0}}, {"weapons": ["plasma gun"]}, "order"),
    ],
)
def test_it_uses_a_skill_that_it_knows_only_by_trying_it(opponent, mine, friend, do):
    me = ours("me", (2, 6), **{"stats": {"m": 0}, **mine})
    game = game_of(me, ours("pal", (3.2, 7), **friend), theirs("foe", (14, 6)), tile=row_of_rooms(3))
    turn_of_me(game, pal={"wounds": 1})
    assert next_step(game.state, opponent=opponent)["do"] == do


@both
def test_a_hip_shooter_runs_and_guns_to_reach_a_shot(opponent):
    me = ours("me", (2, 6), "stub gun", skills=["Hip Shooting"], stats={"bs": 2})
    game = turn_of_me(game_of(me, theirs("foe", (22, 6)), tile=row_of_rooms(3)))
    assert dos(game, opponent) == ["run-and-gun", "shoot"]


@both
def test_it_fires_both_sidearms_at_point_blank(opponent):
    me = ours("me", (2, 6), "stub gun", "stub gun", stats={"bs": 2, "m": 0, "ws": 6})
    shots = [s for s in activation(turn_of_me(game_of(me, theirs("foe", (7, 6)))), opponent) if s["do"] == "shoot"]
    assert [shot.get("second") for shot in shots] == ["stub gun"]


@both
def test_in_the_last_round_it_pins_the_holder_of_an_objective_before_a_nearer_enemy(opponent):
    me = ours("me", (2, 6), "lasgun", stats={"m": 0, "cl": 2})
    foes = theirs("near", (12, 3)), theirs("holder", (16, 8))
    game = game_of(me, *foes, tile=row_of_rooms(3), objective=markers((16, 9)), rules={"rounds": 1})
    assert activation(turn_of_me(game, holder={"ready": False}), opponent)[-1]["target"] == "holder"


def two_ways_round():
    tiles = [room("a"), room("a2", (0, 12)), room("b", (18, 0)), room("b2", (18, 12))]
    tiles += [corridor("north", (12, 3), open="EW"), corridor("south", (12, 15), open="EW")]
    pairs = ("a", "north"), ("b", "north"), ("a2", "south"), ("b2", "south")
    crew = [ours(f"red-{n}", (2 + 2 * (n % 3), 11 + 2 * (n // 3)), "flail") for n in range(6)]
    foe = theirs("foe", (28, 12), stats={"m": 0})
    return game_of(*crew, foe, tile=tiles, door=[door(*pair, "open") for pair in pairs], rules={"rounds": 2})


def test_a_gang_spreads_over_two_like_routes_and_differently_in_each_battle():
    setup = Setup.of(two_ways_round())
    ends = [setup.battle(number).state for number in range(1, 7)]
    north = [frozenset(f.id for f in end.on_board if f.gang == "Red" and f.at[1] < 12) for end in ends]
    assert 9 <= sum(map(len, north)) <= 27 and len(set(north)) > 3


@pytest.mark.parametrize(
    ("scenario", "deeds"),
    [("smash-and-grab", {"smash-open", "bypass-lock"}), ("looters", {"carry"}), ("border-dispute", {"defile"})],
)
def test_it_plays_for_the_scenario(scenario, deeds):
    """The enemy is harmless and never moves, so only the scenario can be what draws it."""
    game = generate(seed=1, compartments=2, scenario=scenario)
    game.play(do="set", rules={"rounds": 8}, attacker=game.state.gangs[0])
    for fighter in game.state.fighters.values():
        stats = {"ws": 0, "bs": 0, "m": 8 if fighter.gang == game.state.gangs[0] else 0, "int": 2}
        game.play(do="set", fighter=fighter.id, weapons=[], stats=stats)
    done = Counter(moment.step["do"] for moment in Setup.of(game).battle(1).history[1:])
    assert done.keys() & deeds


def test_it_does_not_end_beside_a_pit_that_is_off_its_way():
    game = turn_of_me(table_of(ours("me", (2, 6)), theirs("foe", (34, 6)), feature=[area("pitfall", 8, 6.5, 16, 12)]))
    activation(game, "quick")
    assert who(game, "me").at[0] > 9 and math.dist(who(game, "me").at, (who(game, "me").at[0], 6.5)) > 1


@both
def test_a_queue_at_a_locked_door_into_vacuum_does_not_wait_for_ever(opponent):
    """Whoever opens it throws all their friends about, and waiting never makes the queue shorter."""
    places = [(x, y) for x in (11.3, 9.5) for y in (6, 4.5, 7.5, 3)]
    crew = [ours("me" if not n else f"friend-{n}", at, stats={"m": 4, "int": 4}) for n, at in enumerate(places)]
    tiles = [room("a"), room("void", (12, 0), oxygen=0), room("b", (24, 0))]
    doors = [door("a", "void", "locked"), door("void", "b", "locked")]
    game = game_of(*crew, theirs("foe", (34, 6)), tile=tiles, door=doors)
    game.play(do="start-battle")
    game.play(do="activate", fighter="me")
    state = game.state
    assert len(rush_on_opening(state, "a:void").caught) == len(crew)
    assert next_step(state, opponent=opponent) == {"do": "access-terminal", "fighter": "me", "door": "a:void"}


@both
def test_it_moves_for_a_shot_that_has_no_friend_in_the_line(opponent):
    """The foe is just out of range, and the straight way forward is behind a friend."""
    crew = [ours("me", (3.5, 5.5), "laspistol"), ours("friend", (11.5, 5.5))]
    game = turn_of_me(game_of(*crew, theirs("foe", (18, 5.5)), tile=row_of_rooms(3)))
    play_next(game, opponent=opponent)
    shot = game.shot("me", "foe")
    assert shot.in_range and not shot.shot.at_risk


def test_it_takes_no_aim_at_one_who_lies_behind_a_fighter():
    """The terrain gives no cover, so the shot seems to be on. Nobody can shoot a Prone fighter in cover."""
    foes = [theirs("foe", (20, 6), status="pinned"), theirs("screen", (18.8, 6), stats={"t": 10, "w": 10})]
    game = turn_of_me(game_of(ours("me", (4, 6), "lasgun", stats={"m": 0, "cl": 2}), *foes, tile=row_of_rooms(3)))
    assert game.shot("me", "foe").shot.reason
    plans = best_first(ideas(game.state, who(game, "me"), Glance))
    aimed_at = {plan.steps[1]["target"] for plan in plans if plan.steps[0]["do"] == "aim"}
    assert aimed_at == {"screen"}


@both
def test_once_the_gang_has_bottled_out_it_goes_where_the_leaders_example_reaches(opponent):
    """It starts within 12" of the leader, but behind a bulkhead."""
    tiles, doors = [room("a"), room("b", (12, 0)), room("far", (40, 0))], [door("a", "b", "open", width=3)]
    crew = [ours("me", (14, 11)), ours("boss", (9.5, 10.5), rank="leader")]
    game = turn_of_me(game_of(*crew, theirs("foe", (46, 6)), tile=tiles, door=doors))
    game = Game([Moment(replace(game.state, bottled=(who(game, "me").gang,)))])
    assert not friends_within(game.state, who(game, "boss"), 12)
    activation(game, opponent)
    assert friends_within(game.state, who(game, "boss"), 12) == [who(game, "me")]


@both
def test_in_the_last_round_a_vacuum_does_not_drive_it_from_an_objective(opponent):
    tiles = [room("a"), room("b", (12, 0), oxygen=0), room("far", (40, 0))]
    fighters = ours("me", (14, 6)), theirs("foe", (46, 6))
    game = turn_of_me(game_of(*fighters, tile=tiles, objective=markers((17, 6)), rules={"rounds": 1}))
    activation(game, opponent)
    assert math.dist(who(game, "me").at, (17, 6)) <= 1 + R


def test_a_heavy_gunner_sets_up_where_the_next_round_has_a_shot():
    """An Unwieldy gun cannot move and fire, so a place is worth only what it gives next time."""
    fighters = ours("me", (4, 6), "heavy stubber"), theirs("foe", (34, 6))
    game = turn_of_me(game_of(*fighters, tile=row_of_rooms(3), feature=[obstacle(6, 3, 7, 9, height=4)]))
    outlook = Glance(game.state, who(game, "me"))
    has_a_line = outlook.lines[0, 1] < HIDDEN
    assert not has_a_line[0]
    assert outlook.comfort[has_a_line].max() > outlook.comfort[~has_a_line].max()
