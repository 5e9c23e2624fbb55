"""Where two weapons ask different rolls of one fighter, the working gives both."""

from simulator.geometry.work import finished
from simulator.odds.fights import checking_fight
from tests.making import fighter, game_of


def saves(*weapons):
    game = game_of(
        fighter("a", (5, 5), *weapons, gang="A"), fighter("b", (5.985, 5), gang="B", wargear=["mesh armour"])
    )
    check = finished(checking_fight(game.state, {"do": "fight", "fighter": "a", "target": "b", "weapons": weapons}))
    return {label: need for label, need in check.working() if "Save" in label}


def test_mixed_weapons_show_each_save():
    """Mesh saves on 5+. A fighting knife has AP -1, and an axe none."""
    assert saves("fighting knife", "axe") == {"b: Save (fighting knife)": "6+", "b: Save (axe)": "5+"}


def test_one_save_is_shown_once():
    assert saves("fighting knife") == {"b: Save": "6+"}
