from tests.making import game_of


def test_the_table_says_who_has_gone_through_the_breach(sit, written):
    game = game_of()
    for step in ({"do": "base", "at": (6, 1.4)}, {"do": "base", "at": (6, 5)}, {"do": "breached", "at": (6, 0)}):
        game.play(**step)
    player = sit(game)
    player.press("Table", "End round")
    assert [base.name for base in player.state.loose_bases] == ["B"]
    assert "Out of Action, through the breach: A." in written
