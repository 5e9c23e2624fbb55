"""One small game for each kind of thing that can be seen to happen."""

from tests.making import area, feature, fighter, game_of, obstacle, two_rooms

HURTS = {"hit": 6, "firepower": 1, "strength": 1, "wound": 6, "cool": 12, "knockback": 1, "ammo": 6}


def _duel(weapon, dice, at=(9, 6), gap=7, **tables):
    game = game_of(
        fighter("ash", (at[0] - gap, at[1]), weapon, name="Ash", gang="Red", facing=90),
        fighter("bole", at, "fighting knife", name="Bole", gang="Blue", facing=270),
        **tables,
    )
    game.play(do="shoot", fighter="ash", target="bole", dice=HURTS | dice)
    return game


def _fight():
    game = game_of(
        fighter("ash", (5, 6), "fighting knife", name="Ash", gang="Red", facing=90),
        fighter("bole", (5 + 25 / 25.4, 6), name="Bole", gang="Blue", facing=270),
    )
    game.play(do="fight", fighter="ash", target="bole", dice=HURTS | {"injury": "serious"})
    return game


def _fall():
    game = game_of(
        fighter("ash", (2, 6, 4), "boltgun", name="Ash", gang="Red", facing=90),
        fighter("bole", (6, 6, 4), name="Bole", gang="Blue"),
        feature=[area("platform", 1, 4, 7, 8, height=4)],
    )
    game.play(do="shoot", fighter="ash", target="bole", dice=HURTS | {"wound": 1, "initiative": 1})
    return game


def _plant():
    game = game_of(fighter("ash", (2, 6), name="Ash", gang="Red"), feature=[feature("barbed-venomgorse", (8.5, 6))])
    game.play(do="move", fighter="ash", to=[5.5, 6], dice={"initiative": 1, "wound": 1})
    return game


def _chain():
    drums = [feature("fuel-drum", (4 + 1.4 * place, 6)) for place in range(6)]
    game = game_of(fighter("ash", (1, 2), "lasgun", name="Ash", gang="Red", facing=135), feature=drums)
    game.play(do="shoot", fighter="ash", target=game.state.layout.features[0].id, dice=HURTS | {"hazard": 6})
    return game


def _breach():
    dice = {"hit": 1, "firepower": 1, "wound": 6, "strength": 1}
    return _duel("boltgun", dice, (3, 6), -6, **two_rooms("open"))


HAPPENINGS = {
    "las": lambda: _duel("lasgun", {"injury": "flesh"}),
    "solid shot": lambda: _duel("autogun", {"firepower": 3, "injury": "out"}),
    "plasma": lambda: _duel("plasma gun", {"wound": 1}),
    "melta": lambda: _duel("meltagun", {"wound": 1}),
    "flame": lambda: _duel("flamer", {"wound": 1, "blaze": 6}, gap=5, feature=[obstacle(7, 3, 8, 5.5, 3)]),
    "blast": lambda: _duel("frag grenade", {"wound": 1}, (11, 3), 6, **two_rooms("closed")),
    "smoke": lambda: _duel("smoke grenade", {}, (11, 3), 6, **two_rooms("closed")),
    "gas": lambda: _duel("choke gas grenade", {"gas": 1}, gap=6),
    "close combat": _fight,
    "fall": _fall,
    "plant": _plant,
    "chain": _chain,
    "breach": _breach,
}
