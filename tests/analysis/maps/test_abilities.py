"""Maps honour skills, sights and wargear, as the single shot check does."""

import pytest

from simulator.analysis.maps import make_map
from simulator.files.rosters import bundled_gangs
from simulator.rules.core.handling import handling, shoots
from tests.analysis.maps.checks import assert_cells_agree, game_in, with_gangs
from tests.making import feature, game_of, obstacle, ours, row_of_rooms, theirs

CRATES = [obstacle(6, 2, 7, 4, 0.75), obstacle(6, 8, 7, 10, 1.1), obstacle(15, 5, 16, 6, 1)]
KITS = {
    "trick": ("lasgun", ["Trick Shot", "Marksman"], ["infra-sight", "las-projector"]),
    "scoped": ("autogun", ["Ballistics Expert", "Precision Shot"], ["telescopic sight", "sensor skull"]),
    "mono": ("long las", ["Fast Shot"], ["mono-sight", "focusing crystal", "photo-goggles"]),
    "savant": ("shotgun", ["Shotgun Savant", "Trick Shot"], ["las-projector"]),
    "heavy": ("heavy bolter", ["Hip Shooting"], ["suspensors", "infra-sight"]),
}


def among_crates(me, *more):
    others = (
        ours("big", (9, 6.5), skills=["Bigman"]),
        theirs("sly", (34.5, 1), skills=["Evade"], wargear=["cameleoline cloak"]),
    )
    return game_of(me, *others, tile=row_of_rooms(3), feature=[*CRATES, *more])


@pytest.mark.parametrize("aims", [False, True])
@pytest.mark.parametrize("kit", KITS)
def test_cells_agree_for_a_shooter_with_skills_and_sights(kit, aims):
    weapon, skills, wargear = KITS[kit]
    me = ours("me", (2, 6), weapon, stats={"bs": 5}, skills=skills, wargear=wargear)
    game = among_crates(me, feature("furnace", (11, 10)), feature("service-hatch", (20, 9)))
    if aims:
        make_map(game, "me")  # what is remembered of this one must not outlast the Aim
        game.play(do="start-battle")
        game.play(do="activate", fighter="me")
        game.play(do="aim", fighter="me")
    assert len(assert_cells_agree(game, "me", 40)) > 1


@pytest.mark.parametrize("house", bundled_gangs())
def test_cells_agree_for_the_sample_gangs(house):
    game = game_of(tile=row_of_rooms(2), feature=CRATES)
    state = with_gangs(game.state, [house], [(2 + 2.5 * n, 1 + n % 3 * 5) for n in range(9)])
    armed = [fighter for fighter in state.on_board if shoots(fighter.weapons[0])]
    # Where someone may react, the check tries a Blast on fewer bearings than the map does.
    for shooter in [fighter for fighter in armed if handling(fighter.weapons[0].profiles[0]).form != "blast"][:2]:
        assert_cells_agree(game_in(state), shooter.id, 8, 1)


def test_trick_shot_and_a_las_projector_show_on_the_map():
    def behind_a_crate(**keys):
        return make_map(among_crates(ours("me", (2, 3), "lasgun", stats={"bs": 5}, **keys)), "me").at((8.1, 3.1), "hit")

    # BS 5+, with +1 at Short range and -1 for partial cover.
    assert behind_a_crate() == pytest.approx(2 / 6)
    assert behind_a_crate(skills=["Trick Shot"]) == pytest.approx(3 / 6)
    assert behind_a_crate(skills=["Trick Shot"], wargear=["las-projector"]) == pytest.approx(4 / 6)


def test_one_who_hides_in_a_hatch_takes_no_stray():
    game = game_of(
        ours("me", (2, 6), "lasgun"), ours("low", (6, 6)), feature=[feature("service-hatch", (6, 6), id="it")]
    )
    hidden = game_in(game.state.with_fighter(game.state.fighter("low"), held_by="it"))
    assert hidden.state.hides(hidden.state.fighter("low"))
    # BS 4+ with +1 misses a third of the time, and S3 breaches on 5+.
    assert make_map(hidden, "me").at((10.1, 6.1)) == pytest.approx(1 / 9)
