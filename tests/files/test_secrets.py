"""A secret feature leaves no trace in what the room is given, whatever it does."""

import pytest

from simulator import BadFile
from simulator.files.secrets import without_secrets
from simulator.rules.core.catalogue import KINDS
from tests.making import fighter, game_of


def with_secret(kind, **tables):
    feature = {"kind": kind, "at": (6, 0) if kind == "docking-bay" else (6, 6), "secret": True}
    return game_of(fighter("ash", (1, 1), gang="Red"), feature=[feature], **tables)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "maintenance-vent"])
def test_the_room_neither_sees_nor_hears_of_a_secret_feature(kind):
    try:
        game = with_secret(kind)
    except BadFile:
        game = with_secret(kind, setting="zone-mortalis")
    for face in (1, 6, 6, 1):
        game.play(do="end-phase", dice={"hazard": face, "hit": 1})
        shown, words = without_secrets(game.state), " ".join(game.in_public().log).lower()
        assert not (shown.layout.features or shown.marks or shown.clouds or any(one.feature for one in shown.tokens))
        assert not [word for word in (*kind.split("-"), "bomb") if word in words and word != "oxygen"]


def test_the_room_can_be_shown_a_board_on_which_a_secret_is_burning(tmp_path):
    from simulator.ui.picture import save_picture

    pictures = []
    for is_shot in (False, True):
        game = with_secret("promethium-cache")
        game.play(do="set", fighter="ash", weapons=["lasgun"])
        if is_shot:
            game.play(do="shoot", fighter="ash", target="promethium-cache-1", dice={"hit": 6, "hazard": 1, "wound": 1})
            assert game.state.marks
        game.play(do="set", fighter="ash", status="active", facing=0, conditions=[])
        game.play(do="show")
        save_picture(game.in_public(), tmp_path / "room.png", (320, 240), style="plain")
        pictures.append((tmp_path / "room.png").read_bytes())
    assert pictures[0] == pictures[1]
