"""Boards whose bias is plain from the rules, and whose battles take only a few steps."""

from tests.making import markers, ours, row_of_rooms, theirs


def race(*objectives, **tables):
    """Two unarmed fighters 32" apart, with one round in which to run 10" to an objective."""
    return {
        "tile": row_of_rooms(3),
        "rules": {"rounds": 1},
        "zone": [{"gang": "Red", "tiles": ["a"]}, {"gang": "Blue", "tiles": ["c"]}],
        "objective": markers(*objectives),
        "fighter": [ours("me", (2, 6)), theirs("foe", (34, 6))],
        **tables,
    }
