"""Two gangs on a plain table, ready for a scenario."""

from tests.making import act, ours, table_of, theirs

RANKS = ("leader", "champion")


def gangs(size=3, **keys):
    """`r0` and `b0` lead, and `r1` and `b1` are champions. Red stands along the west edge, and Blue along the east."""
    return [
        side(f"{letter}{n}", (x, 4 + 2 * n), "lasgun", rank=RANKS[n] if n < 2 else "ganger", **keys)
        for side, letter, x in ((ours, "r", 3), (theirs, "b", 45))
        for n in range(size)
    ]


def board(scenario, size=3, fighters=None, **tables):
    named = {"own_scenario": scenario} if isinstance(scenario, dict) else {"scenario": scenario}
    return table_of(*(fighters or gangs(size)), size=(48, 48), **{"attacker": "Red", **named, **tables})


def started(scenario, size=3, dice=None, choices=None, **tables):
    game = board(scenario, size, **tables)
    act(game, "start-battle", dice={"deployment": 1} | (dice or {}), choices=choices or {})
    return game


def crew(game, gang):
    return [fighter for fighter in game.state.on_board if fighter.gang == gang]


def score(game):
    return game.report()["score"]


def take_out(game, *ids):
    for id in ids:
        act(game, "set", id, status="out")


def put(game, id, at):
    act(game, "place", id, to=list(at))


def end_round(game, dice=None, **keys):
    """With nobody bottling out, unless the dice say so."""
    if game.state.battle.phase in ("deployment", "priority"):
        act(game, "priority")
    act(game, "set", phase="end")
    return act(game, "end-phase", dice={"bottle": 1, "cool": 12} | (dice or {}), **keys)


def turn_of(game, id):
    if game.state.battle.phase != "action":
        act(game, "priority")
    act(game, "set", id, ready=True)
    act(game, "set", turn=game.state.fighters[id].gang)
    act(game, "activate", id, dice={"cool": 12})


def result(game):
    battle = game.state.battle
    return (battle.winner or "draw") if battle.phase == "over" else None
