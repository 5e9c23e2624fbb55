"""Burrowing, Lance-bomb and bomb delivery rats."""

import pytest

from simulator import load
from simulator.game import check_shot
from tests.abilities.test_gunnery import in_battle, range_of
from tests.making import QUIET, act, needs, obstacle, refused, rolls, shoot, status, theirs, who

WALLED = {"feature": [obstacle(4, 0, 5, 12, height=5)]}


def test_a_shell_burrows_under_a_wall_and_strikes_in_the_end_phase(tmp_path):
    game = range_of("mole launcher", tables=WALLED)
    act(game, "burrow", "me", QUIET | {"scatter": "arrow", "distance": 5, "bearing": 270}, to=[13, 6])
    assert status(game, "foe") == "active"
    game.save(tmp_path / "mole.selene")
    game = load(tmp_path / "mole.selene")
    act(game, "end-phase", dice=QUIET | {"initiative": 6})
    assert (status(game, "foe"), game.state.bombs) == ("pinned", ())


@pytest.mark.parametrize(("face", "places"), [("hit", [(8, 6)]), ("arrow", [])])
def test_a_shell_stays_on_a_hit_and_is_lost_off_the_board(face, places):
    game = range_of("mole launcher")
    act(game, "burrow", "me", QUIET | {"scatter": face, "distance": 12, "bearing": 270}, to=[8, 6])
    assert [bomb.at for bomb in game.state.bombs] == places


def test_only_a_burrowing_weapon_burrows():
    refused(range_of("lasgun"), "no loaded weapon", "burrow", "me", to=[8, 6])


def test_only_the_first_hit_of_a_lance_is_primed():
    game = range_of("krak lance", at=(2.99, 6), stats={"a": 2}, facing=90)
    act(game, "fight", "me", QUIET | {"hit": [6, 6, 1]}, target="foe")
    assert needs(game, "wound") == ["2+", "4+"]  # Strength 6 and then 3, against Toughness 3
    act(game, "fight", "me", QUIET | {"hit": [6, 1, 1]}, target="foe")
    assert needs(game, "wound") == ["4+"]


def test_a_frag_lance_catches_those_beside_its_target():
    game = range_of("frag lance", at=(2.99, 6), facing=90, others=[theirs("other", (4.5, 6))])
    act(game, "fight", "me", QUIET | {"hit": [6, 1]}, target="foe")
    assert [status(game, id) for id in ("me", "other")] == ["engaged", "pinned"]


def with_a_rat(make=range_of, **keys):
    game = make("frag grenade", "lasgun", wargear=["bomb delivery rats"], at=(12, 6), facing=90, **keys)
    act(game, "send-rat", "me", QUIET | {"intelligence": 12}, to=[7, 6])
    assert game.state.bombs[0].at == (7, 6)
    return game


@pytest.mark.parametrize(("roll", "wanted"), [(2, "pinned"), (1, "active")])
def test_a_rat_runs_on_after_priority_and_goes_off(roll, wanted):
    game = with_a_rat(in_battle)
    act(game, "activate", "foe")
    act(game, "end-phase")
    act(game, "priority", dice=QUIET | {"intelligence": 12, "rat": roll})
    assert (status(game, "foe"), game.state.bombs) == (wanted, ())


def test_a_rat_that_is_not_steered_runs_six_inches_from_the_base():
    game = range_of("frag grenade", wargear=["bomb delivery rats"], at=(20, 6))
    act(game, "send-rat", "me", {"intelligence": 2, "bearing": 90, "ammo": 1}, to=[2, 9])
    assert game.state.bombs[0].at == pytest.approx((2 + 0.492 + 0.4 + 6, 6), abs=0.01)
    assert who(game, "me").empty == ("frag grenade",)


@pytest.mark.parametrize(("hit", "left"), [(4, 0), (3, 1)])
def test_a_shot_at_a_rat_is_at_minus_one(hit, left):
    game = with_a_rat()
    act(game, "shoot-rat", "me", QUIET | {"hit": hit, "rat": 3}, weapon="lasgun")
    assert len(game.state.bombs) == left


def test_a_rat_can_be_struck_from_within_an_inch():
    game = with_a_rat()
    refused(game, "not within", "strike-rat", "me")
    act(game, "move", "me", to=[5.5, 6])
    act(game, "strike-rat", "me", {"hit": 5, "rat": 1})
    assert (needs(game, "hit"), game.state.bombs) == (["5+"], ())


def test_a_blast_kills_a_rat():
    game = with_a_rat()
    shoot(game, {"hit": 6, "rat": 3}, point=[7, 7], weapon="frag grenade")
    assert ([str(roll.need) for roll in rolls(game, "rat")], game.state.bombs) == (["4+"], ())


def test_a_hurried_blast_comes_to_the_full_odds_once_it_is_played():
    game = range_of("grenade launcher", others=[theirs("other", (11, 8))])
    full = game.shot("me", target="foe").chances.others
    check = check_shot(game.state, {"do": "shoot", "fighter": "me", "target": "foe"}, hurried=True)
    assert float(check.chances.others["other"]) == pytest.approx(float(full["other"]), abs=0.005)
    assert check.whole
    assert check.chances.others == full


def shell(**foe):
    game = range_of("mole launcher", at=(8, 6), foe=foe)
    act(game, "burrow", "me", QUIET | {"scatter": "hit"}, to=[8, 6])
    return game, "foe", {"do": "end-phase"}


def rat(**foe):
    game = range_of("frag grenade", wargear=["bomb delivery rats"], at=(8, 6), foe=foe)
    return game, "foe", {"do": "send-rat", "fighter": "me", "to": [7, 6]}


def lance(**other):
    game = range_of("frag lance", at=(2.99, 6), others=[theirs("other", (4.5, 6), **other)])
    return game, "other", {"do": "fight", "fighter": "me", "target": "foe"}


GOES_OFF = QUIET | {"intelligence": 12, "rat": 6, "hit": [6, 1], "wound": 6, "bottle": 1}


@pytest.mark.parametrize("bomb", [shell, rat, lance])
def test_a_fighters_bomb_is_not_the_environment(bomb):
    """Badzone Legend's 3+ save is only against the environment, and they wear no armour."""
    game, victim, step = bomb(skills=["Badzone Legend"])
    act(game, **step, dice=GOES_OFF | {"save": 6, "injury": "out"})
    assert (status(game, victim), rolls(game, "save")) == ("out", [])


@pytest.mark.parametrize("bomb", [shell, rat, lance])
def test_whoever_a_bomb_takes_out_is_credited_to_its_owner(bomb):
    game, victim, step = bomb()
    act(game, **step, dice=GOES_OFF | {"injury": "out"})
    results = {one.id: one for gang in game.aftermath().gangs for one in gang.fighters}
    assert results[victim].taken_out_by == "me"


def test_the_penalty_to_strike_a_rat_and_a_flails_bonus_cancel_out():
    game = range_of("frag grenade", "flail", wargear=["bomb delivery rats"], at=(12, 6), stats={"ws": 2})
    act(game, "send-rat", "me", QUIET | {"intelligence": 12}, to=[7, 6])
    act(game, "move", "me", to=[5.5, 6])
    act(game, "strike-rat", "me", {"hit": 2, "rat": 1})
    assert (needs(game, "hit"), game.state.bombs) == (["2+"], ())
