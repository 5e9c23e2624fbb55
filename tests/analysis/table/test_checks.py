"""The five checks of a real table, the end of its round, and laying it out."""

import pytest

from simulator import load
from simulator.analysis.table import ask, doubts_about, round_end
from simulator.analysis.table.painting import kind_of, painted
from tests.making import R, act, corridor, door, feature, game_of, markers, obstacle, ours, refused, room, theirs

MISS = {"shooter": "A", "target": "B", "weapon": "boltgun"}


def table(*places, error=0, **tables):
    """Hold is two compartments from x = 0 to 24, with an open door to a corridor at its east end."""
    tiles = [room("a", name="Hold"), room("b", (12, 0)), corridor("c", (24, 3))]
    game = game_of(*tables.pop("fighters", ()), **{"tile": tiles, "door": [door("b", "c", "open")], **tables})
    for place in places:
        game.play(do="base", at=place, error=error)
    return game


def base(game, name):
    return next(one for one in game.state.loose_bases if one.name == name)


def rolled(game):
    return [roll for moment in game.history for event in moment.events for roll in event.rolls]


def test_a_miss_ends_on_the_wall_and_one_step_breaches_it_and_locks_the_doors():
    game = table((2, 8), (8, 4), (5, 7))
    answer = ask(game.state, "missed", **MISS)
    assert answer.lines[:3] == [
        "It ends on the north wall of Hold, 10″ from the east corner.",  # it goes 2" north for 3" east
        "First, C is hit on 1-3.",
        "If nobody is hit, the hull breaks on 5+.",
    ]
    game.play(**dict(answer.outcomes)["Breached"])
    assert game.report()["breaches"] == [pytest.approx([14, 0])] and game.state.doors == {"b:c": "locked"}
    assert len(game.state.loose_bases) == 3 and not game.state.fighters and not rolled(game)


def test_out_of_range_comes_first():
    game = table((1, 2), (15 + 2 * R, 2))
    answer = ask(game.state, "missed", **MISS | {"weapon": "stub gun"})
    assert answer.headline.startswith("Out of range, by 2″.") and not answer.breach
    refused(game, "cannot breach", "missed", **MISS | {"weapon": "stub gun"}, breached=True)


@pytest.mark.parametrize(
    ("place", "prone", "why"),
    [
        ((6, 3.25 + R), False, "1¼″ from the line, not within 1″"),
        ((14, 2.5 + R), False, "past the target, and ½″ off the line"),
        ((14, 2), True, "Prone, so the shot flies over"),
        ((24.6, 3.6), False, "a wall or a shut door is between"),
    ],
)
def test_it_says_why_someone_near_the_line_is_safe(place, prone, why):
    game = table((2, 2), (10, 2))
    game.play(do="base", at=place, prone=prone)
    answer = ask(game.state, "missed", **MISS)
    assert f"C is safe: {why}." in answer.notes and not answer.at_stake


def test_a_shut_door_stops_a_shot_but_darkness_and_crates_do_not_overrule_the_players():
    game = table((20, 6), (27, 6), feature=[obstacle(22, 4, 23, 8, 3)])
    game.play(do="set", tile="c", visibility=3)
    assert ask(game.state, "missed", **MISS).place.where.startswith("on the east wall")
    game.play(do="shut-door", door="b:c")
    assert "a shut door is in the way" in ask(game.state, "missed", **MISS).headline


def test_a_blast_scatters_to_the_floor_or_to_the_hull():
    game, keys = table((9, 5)), {"weapon": "frag grenade", "at": (5, 4)}
    answer = ask(game.state, "scattered", **keys, bearing=90, distance=3)
    assert answer.lines == [
        "Its middle lands in Hold, 4″ from the north wall and 8″ from the west wall.",
        "A is under the marker.",
    ]
    answer = ask(game.state, "scattered", **keys, bearing=0, distance=5)
    assert answer.lines[:2] == [
        "It bursts on the north wall of Hold, 5″ from the west corner.",
        "The hull breaks on 5+.",
    ]
    game.play(**dict(answer.outcomes)["Breached"])
    assert game.state.breaches[0].at == (5, 0)


def test_smoke_cannot_breach_and_a_boltgun_does_not_scatter():
    game, keys = table(), {"at": (5, 4), "bearing": 0, "distance": 5}
    assert not ask(game.state, "scattered", weapon="smoke grenade", **keys).rolls
    refused(game, "does not scatter", "scattered", weapon="boltgun", **keys)


@pytest.mark.parametrize(("distance", "y", "pinned"), [(1, 1, False), (3, R, True)])
def test_a_drift_into_a_wall_pins(distance, y, pinned):
    game = table((5, 2))
    answer = ask(game.state, "drifted", base="A", bearing=0, distance=distance)
    game.play(**answer.outcomes[0].step)
    assert base(game, "A").at == pytest.approx((5, y)) and base(game, "A").prone == pinned
    assert ("A is Pinned." in answer.notes) == pinned


def test_knockback_goes_by_the_weapon_and_a_collision_adds_damage():
    game, keys = table((5, 3), (5, 9)), {"source": (5, 6), "weapon": "boltgun"}
    answer = ask(game.state, "knocked-back", base="A", **keys)
    assert answer.headline == "A goes 2″, and ends in Hold, ½″ from the north wall and 4½″ from the west wall."
    game.play(**answer.outcomes[0].step)
    assert "The collision adds 1 Damage." in ask(game.state, "knocked-back", base="A", **keys).notes
    assert "knocks nobody back" in ask(game.state, "knocked-back", base="B", **keys | {"weapon": "lasgun"}).headline


def test_a_door_throws_only_those_who_failed_and_wounds_nobody():
    game = table((22, 6), (26, 6), (5, 5))
    game.play(do="shut-door", door="b:c")
    game.play(do="set", tile="c", oxygen=0)
    answer = ask(game.state, "opened-door", door="b:c", thrown={"B": 3})
    assert "within 12″ of the door" in answer.headline and answer.at_stake == ("B", "A")
    assert "B is Pinned and takes a S3 Concussion hit." in answer.notes[0]
    assert "ends in the corridor" in answer.notes[0]
    game.play(**answer.outcomes[0].step)
    assert base(game, "B").at == pytest.approx((30 - R, 6)) and base(game, "B").prone
    assert base(game, "A").at == (22, 6) and game.state.doors["b:c"] == "open" and not rolled(game)


def test_a_base_in_a_door_that_locks_is_left_to_the_players_dice():
    game = table((24, 6))
    log = act(game, "breached", at=(5, 0))
    assert "At the table, A tests Initiative to dodge the door" in log and game.state.doors["b:c"] == "locked"


def test_the_end_of_the_round_is_listed_and_then_played():
    game = table((5, 4), (6.2, 1.2), (20, 9), breach=markers((5, 0)), feature=[feature("oxygen-scrubber", (20, 2))])
    coming = round_end(game.state)
    assert [(change.tile, change.before, change.after, change.why) for change in coming.tokens] == [
        ("a", 6, 5, "the breach leaks")
    ]
    assert [(shove.name, bool(shove.place)) for shove in coming.sucked] == [("A", True), ("B", False)]
    game.play(do="end-round")
    assert [(one.name, one.at) for one in game.state.loose_bases] == [("A", (5, 3)), ("C", (20, 9))]
    assert (game.report()["round"], game.report()["gasps"]) == (2, {"a": 6}) and not rolled(game)


def test_the_air_goes_as_in_a_whole_end_phase():
    ours_, theirs_ = (
        table(breach=markers((5, 0), (27, 3)), feature=[feature("oxygen-scrubber", (20, 2))]) for _ in "ab"
    )
    for game in (ours_, theirs_):
        game.play(do="switch-scrubber", feature=game.state.layout.features[0].id)
    for _ in range(5):
        ours_.play(do="end-round")
        theirs_.play(do="end-phase")
        assert (ours_.state.oxygen, ours_.state.round) == (theirs_.state.oxygen, theirs_.state.round)


def test_real_gangs_serve_as_bases_in_a_battle_and_roll_nothing():
    gangs = [ours("me", (2, 8)), theirs("foe", (8, 4)), theirs("near", (14, 1.2)), theirs("friend", (14.2, 2.4))]
    game = table((5, 7), fighters=gangs)
    game.play(do="start-battle")
    before = len(rolled(game))
    assert ask(game.state, "missed", shooter="me", target="foe", weapon="boltgun").at_stake == ("A",)
    game.play(do="missed", shooter="me", target="foe", weapon="boltgun", breached=True)
    game.play(do="end-round")
    assert game.state.gangs == ["Red", "Blue"] and game.state.round == 2 and len(rolled(game)) == before
    assert [f.status for f in game.state.fighters.values()] == ["active", "active", "out", "active"]


def test_bases_are_saved_and_undone(tmp_path):
    game = table((5, 5), (8, 8), error=0.25)
    game.play(do="base", name="b", prone=True, size=32)
    game.save(tmp_path / "night.selene")
    assert load(tmp_path / "night.selene").state.loose_bases == game.state.loose_bases
    assert (base(game, "B").size, base(game, "B").error) == (32, 0.25)
    game.play(do="remove-bases")
    assert not game.state.loose_bases and game.undo() and len(game.state.loose_bases) == 2


def test_a_base_is_nudged_out_of_a_wall_but_not_out_of_the_void():
    game = table((5, 0.1))
    assert base(game, "A").at == pytest.approx((5, R))
    refused(game, "void", "base", at=(5, -3))


@pytest.mark.parametrize(("error", "calls"), [(0, []), (0.1, []), (0.25, ["whether C is at risk"])])
def test_only_a_call_that_the_error_could_change_is_flagged(error, calls):
    """C is 0.3" outside the band, and both it and the line may be out."""
    game = table((6, 10), (6, 4), (7.3 + R, 7), (11, 7), error=error)
    assert doubts_about(game.state, "missed", **MISS).calls == calls


def test_an_error_grows_along_the_line():
    """Opposite errors of 0.1", 4" apart, come to 0.4" at 6" past the target."""
    game = table((6, 10), (6, 6), error=0.1)
    assert doubts_about(game.state, "missed", **MISS).spread == pytest.approx(0.4, abs=0.01)


def test_three_rough_strokes_lay_a_room_a_corridor_and_a_room():
    game = game_of()
    game.play(do="remove-tile", tile="room")
    for start, end in (((0.4, -0.5), (11, 12.7)), ((9, 6.4), (25, 5.2)), ((25.5, 1), (35, 11))):
        kind = kind_of(start, end)
        game.play(do="lay-tiles", kind=kind, at=[tile.at for tile in painted(game.state, kind, start, end)])
    state = game.state
    assert [(tile.at, tile.name) for tile in state.layout.tiles] == [
        ((0, 0), "Room 1"),
        ((12, 3), ""),
        ((18, 3), ""),
        ((24, 0), "Room 2"),
    ]
    assert list(state.doors.values()) == ["closed", "closed"]
    assert game.check()["errors"] == game.check()["warnings"] == []
    assert painted(state, "corridor", (2, 2), (9, 2)) == []


def test_a_scatter_is_as_sure_as_its_start_and_its_arrow():
    """Going 3", the arrow adds half of the start's error."""
    doubts = doubts_about(table().state, "scattered", 0.2, weapon="frag grenade", at=(5, 6), bearing=90, distance=3)
    assert doubts == ([], pytest.approx(0.3, abs=0.01))


def test_a_boards_own_steps_keep_a_table():
    steps = [
        {"do": "base", "at": [2, 8]},
        {"do": "Base", "name": "Krag", "at": "5, 4"},
        {"do": "missed", "shooter": "a", "target": "krag", "weapon": "Boltgun", "breached": True},
        {"do": "end-round"},
    ]
    game = game_of(step=steps)
    game.run()
    report = game.report()
    assert (report["round"], report["gasps"], report["breaches"]) == (2, {"room": 6}, [pytest.approx([8, 0])])


def test_a_base_just_outside_the_rush_is_too_close_to_call():
    game = table((24 - 12.2 - R, 6), error=0.5)  # the rush reaches 12"
    game.play(do="shut-door", door="b:c")
    game.play(do="set", tile="c", oxygen=0)
    answer = ask(game.state, "opened-door", door="b:c")
    assert answer.calls == {"whether the air reaches A": False} and "12 Oxygen in all, against 0" in answer.headline
    assert doubts_about(game.state, "opened-door", door="b:c").calls == ["whether the air reaches A"]


def test_a_leak_is_listed_though_the_air_is_made_up():
    game = table(breach=markers((27, 3)))
    (corridor_air,) = (change for change in round_end(game.state).tokens if change.tile == "c")
    assert corridor_air[2:] == (2, 2, "the breach leaks and air evens out")


def test_one_base_at_the_edge_of_the_rush_casts_no_doubt_on_another():
    game = table((11.9, 6), (28, 6), error=0.5)
    game.play(do="shut-door", door="b:c")
    game.play(do="set", tile="c", oxygen=0)
    keys = {"door": "b:c", "thrown": {"A": 1, "B": 3}}
    assert [shove.name for shove in ask(game.state, "opened-door", **keys).shoves] == ["B", "A"]
    assert doubts_about(game.state, "opened-door", **keys).calls == ["whether the air reaches A"]
