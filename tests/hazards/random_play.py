"""A table strewn with hazards, and steps to try on it."""

from contextlib import suppress

from simulator import IllegalStep
from simulator.rulebook import RULEBOOK
from simulator.rules.core.catalogue import KINDS
from simulator.rules.core.levels import bears, levels
from simulator.rules.offers import board_offers
from tests.making import act, table_of

BADZONE = [name for name, kind in KINDS.items() if kind.family != "Station"]


def crowded(rng, environment, size=30, features=24, fighters=10):
    game = table_of(setting="sector-mechanicus", size=(size, size), rules={"low_gravity": rng.random() < 0.5})
    for kind in [*rng.sample(BADZONE, features), "platform", "platform", "walkway", "ladder"]:
        act(game, "add-feature", kind=kind, at=(rng.randint(3, size - 3), rng.randint(3, size - 3)))
    act(game, "set", environment=environment)
    guns = ["frag grenade", "boltgun", "flamer", "shotgun"]
    while len(game.state.fighters) < fighters:
        at, z = (rng.uniform(1, size - 1), rng.uniform(1, size - 1)), rng.choice(levels(game.state))
        with suppress(IllegalStep):
            if bears(game.state, at, z):
                act(game, "add-fighter", at=(*at, z), gang=rng.choice("AB"), weapons=[rng.choice(guns), "flail"])
    return game


def random_step(rng, game):
    me = rng.choice(game.state.on_board)
    to = [me.at[0] + rng.uniform(-4, 4), me.at[1] + rng.uniform(-4, 4), rng.choice([me.z, *levels(game.state)])]
    target = rng.choice([*game.state.fighters, *(f.id for f in game.state.layout.features if f.volatile)])
    offers = [offer for offer in game.actions(me.id) if offer.action.situational]
    offers += board_offers(RULEBOOK, game.state)[1:]
    steps = [{"do": do, "to": to} for do in ("move", "move", "leap", "crawl")]
    steps += [{"do": do, "target": target} for do in ("shoot", "shoot", "charge")]
    steps += [{"do": do} for do in ("activate", "end-activation", "stand-up", "take-cover")]
    steps += [{"do": "push", "bearing": rng.randrange(360), "distance": 4}]
    steps = [step | {"fighter": me.id} for step in steps] + [{"do": "end-phase"}]
    return rng.choice(steps + [offer.step | ({"to": to} if offer.action.aim else {}) for offer in offers])
