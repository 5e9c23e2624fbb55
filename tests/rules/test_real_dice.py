"""A step can stop at each die and each choice, and go on with the players' own answers."""

import pytest

from simulator import IllegalStep
from simulator.dice.rolling import Waiting
from tests.making import duel, rolls, spot, theirs

SHOT = {"do": "shoot", "fighter": "me", "target": "foe"}


def test_a_step_asks_for_each_answer_in_turn_and_changes_nothing_until_it_has_them_all():
    game = duel("boltgun", (2, 6), (7, 6), theirs("other", (7, 9)))
    answers = [("hit", 6), ("firepower", 2), ("hits", "foe"), ("wound", 1), ("wound", 2), ("strength", 4)]
    typed = []
    for name, answer in answers:
        with pytest.raises(Waiting) as waiting:
            game.play_asking(SHOT, typed, ("rolls", "choices"))
        assert (waiting.value.question.name, game.cursor) == (name, 0)
        typed.append(answer)
    game.play_asking(SHOT, typed, ("rolls", "choices"))
    assert (spot(game, "foe"), spot(game, "me")) == ((9, 6), (1, 6))


def test_a_question_says_what_is_needed():
    with pytest.raises(Waiting, match=r"me rolls to hit foe: 3\+"):
        duel("lasgun").play_asking(SHOT, [], ("rolls",))


def test_a_die_that_is_left_to_the_seed_falls_as_it_would_have():
    asked, seeded = duel("heavy bolter"), duel("heavy bolter")
    asked.play_asking(SHOT, [None] * 50, ("rolls",))
    seeded.play(**SHOT)
    assert asked.log == seeded.log


def test_a_list_of_fixed_rolls_answers_in_order_and_then_the_seed_does():
    faces = set()
    for seed in range(8):
        game = duel("autogun", foe={"stats": {"w": 9}}, seed=seed)
        game.play(**SHOT, dice={"hit": 6, "firepower": 3, "wound": [2, 5], "scatter": "hit"})
        first, second, third = (roll.face for roll in rolls(game, "wound"))
        assert (first, second) == (2, 5)
        faces.add(third)
    assert len(faces) > 1


@pytest.mark.parametrize(
    ("step", "why"),
    [
        (SHOT | {"dice": {"hit": 7}}, "hit is one of"),
        (SHOT | {"dice": {"wond": 1}}, 'did you mean "wound"'),
        (
            {"do": "leap", "fighter": "me", "to": (2, 2), "dice": {"initiative": 1, "distance": 4}},
            "a D3, which cannot show 4",
        ),
    ],
)
def test_a_roll_that_no_die_can_show_is_refused(step, why):
    with pytest.raises(IllegalStep, match=why):
        duel("lasgun").play(**step)


def test_the_firepower_prompt_says_who_rolls_and_what_for():
    with pytest.raises(Waiting, match="me rolls Firepower, for the number of shots and the Ammo symbol"):
        duel("boltgun").play_asking(SHOT, [4], ("rolls",))
