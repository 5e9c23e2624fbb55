"""Whatever is drawn as a legal move plays, on random moves over the furnished boards."""

import math
import random
from collections import Counter
from dataclasses import replace

import pytest

from simulator import load
from simulator.geometry.measure import along
from simulator.rules.core.levels import floor_at
from simulator.rules.core.measuring import may_stop
from simulator.ui.tools import close_combat, dragging, leap, move, reach
from tests.making import game_of, obstacle, ours, theirs

BOARDS = ("cargo-spur", "derelict-ring", "the-gantries", "greenfall", "delta-run")
TRIES = 6


@pytest.fixture
def ghosts(monkeypatch):
    """Whether each path that is drawn is drawn as legal, with its label."""
    drawn = []

    def draw_ghost(canvas, fighter, path, colour, label, done=False, heights=()):
        drawn.append((colour != canvas.theme.dim, label))

    for tool in (move, dragging, leap, close_combat):
        monkeypatch.setattr(tool, "draw_ghost", draw_ghost)
    monkeypatch.setattr(leap, "draw_leap", lambda canvas, **keys: drawn.append((True, "Leap")))
    return drawn


def activated(game, who, find_place, **changes):
    game.play(do="start-battle")
    game.play(do="priority")
    game.play(do="set", turn=game.state.fighters[who].gang)
    game.play(do="place", fighter=who, to=find_place())
    if changes:
        game.play(do="set", fighter=who, **changes)
    game.play(do="activate", fighter=who)
    return game


class Mover:
    """Tries one thing after another from the same start, and counts those that played."""

    def __init__(self, player, ghosts, who, dice):
        self.player, self.ghosts, self.who, self.dice = player, ghosts, who, dice
        self.game, self.start, self.played = player.session.game, player.session.game.cursor, Counter()

    def begin(self, tool="M"):
        session = self.player.session
        session.cancel_prompt()
        session.notices.clear()
        self.game.go_to(self.start)
        del self.game.history[self.start + 1 :]
        self.player.app.toolbox.follow_the_game()
        toolbox = self.player.app.toolbox
        toolbox.use(next(one for one in toolbox.tools.values() if one.key == tool))
        session.selection.select([self.who])
        session.animation.move_on()
        self.player.draw()  # with the buttons that float over the board
        return self.game.state.fighters[self.who]

    def somewhere(self, me, least, most):
        """A place in view that is so many Moves away."""
        for _ in range(30):
            at = along(me.at, self.dice.uniform(0, 360), me.stats.m * self.dice.uniform(least, most))
            if self.game.state.deck.tile_at(at) and self.player.app.frame.board.collidepoint(self.player.pixel(at)):
                return at
        return me.at

    def preview(self):
        self.ghosts.clear()
        self.player.draw()
        return self.ghosts[-1] if self.ghosts else (False, "")

    def check(self, kind, steps=1):
        session = self.player.session
        done = self.game.cursor - self.start
        me = self.game.state.fighters[self.who]
        tripped = done and any(event.rolls for event in self.game.moment.events)  # as a hazard stops a first Move
        assert session.prompt or done == steps or tripped, (kind, me.at, self.player.notice)
        self.played[kind] += 1
        if kind != "leap" and me.z != self.game.history[self.start].state.fighters[self.who].z:
            self.played["climb"] += 1

    def click(self, least, most, action=None):
        me = self.begin()
        if action:
            self.player.settle()  # the list of actions waits for the pointer to rest
            if not self.player.can(action):
                return
            self.player.app.toolbox.take(next(o for o in self.game.actions(self.who) if o.label == action))
            self.player.settle()  # and so does its reach, on a busy machine
        self.player.move(self.player.pixel(self.somewhere(me, least, most)))
        legal, label = self.preview()
        if legal:
            self.player.down()
            self.player.up()
            twice = "two Moves" in label
            self.check("two Moves" if twice else action or "click", 1 + twice)

    def drag(self, waypoints):
        me = self.begin()
        self.player.move(self.player.pixel(me.at))
        self.player.down()
        for _ in range(waypoints):
            self.player.move(self.player.pixel(self.somewhere(me, 0.2, 0.4)))
            self.player.key("Space")
        self.player.move(self.player.pixel(self.somewhere(me, 0.3, 1 - 0.4 * waypoints)))
        if self.preview()[0]:
            self.player.up()
            self.check("waypoints" if waypoints else "drag")
        self.player.app.board_input.let_go()

    def leap(self):
        me = self.begin("L")
        self.player.move(self.player.pixel(self.somewhere(me, 0.3, 1.4)))
        if self.preview()[0]:
            self.player.down()
            self.player.up()
            self.player.key("Enter")
            self.check("leap")

    def charge(self):
        me = self.begin()
        if offer := next((o for o in self.game.actions(self.who) if o.action.do == "charge" and not o.refusal), None):
            self.player.app.toolbox.take(offer)
            foe = min((f for f in self.game.state.on_board if f.gang != me.gang), key=lambda f: math.dist(f.at, me.at))
            self.player.move(self.player.pixel(foe.at))
            if self.preview()[0]:
                self.player.key("Enter")
                self.check("charge")


def among_the_furniture(game, who, dice):
    """A free place beside a random piece of terrain, on whichever floor is there."""
    state = game.state
    while True:
        at = along(dice.choice(state.layout.features).at, dice.uniform(0, 360), dice.uniform(0, 4))
        at = round(at[0], 2), round(at[1], 2), floor_at(state, at)
        if state.deck.tile_at(at[:2]) and may_stop(state, replace(state.fighters[who], z=at[2]), at[:2]):
            return at


def random_moves(sit, ghosts, board, seed, **changes):
    dice, game = random.Random(f"{board} {seed}"), load(board)
    who = dice.choice(game.state.on_board).id
    activated(game, who, lambda: among_the_furniture(game, who, dice), **changes)
    mover = Mover(sit(game, size=(1024, 640)), ghosts, who, dice)
    for _ in range(TRIES):
        mover.click(0.2, 1.02)
        mover.click(0.9, 2)
        mover.click(1, 1.6)
        mover.drag(waypoints=0)
        mover.drag(waypoints=1)
        mover.leap()
    mover.click(0.2, 0.5, "Take Cover")
    mover.click(1, 1.6, "Move")
    mover.charge()
    return mover.played


def test_every_kind_of_move_that_is_previewed_as_legal_plays(sit, ghosts):
    played = sum((random_moves(sit, ghosts, board, seed) for board in BOARDS for seed in (0, 1)), Counter())
    assert played.keys() >= {"click", "two Moves", "drag", "waypoints", "leap", "charge", "Take Cover"}


def test_a_climb_that_is_previewed_as_legal_plays(sit, ghosts, monkeypatch):
    # As while that shading is still on its way. A player with no clock would wait for all 24" of it at every turn.
    monkeypatch.setattr(reach, "two_moves", lambda session, fighter: None)
    assert sum(random_moves(sit, ghosts, "the-gantries", seed, stats={"m": 12})["climb"] for seed in range(3))


def test_a_crawl_that_is_previewed_as_legal_plays(sit, ghosts):
    for board in ("the-gantries", "cargo-spur"):
        played = random_moves(sit, ghosts, board, 1, status="pinned")
        assert played["click"] and not played["leap"]


@pytest.mark.parametrize("to", [(8.5, 3), (9, 4), (8, 2.5), (9.5, 5)])
def test_two_moves_round_a_corner_both_play(sit, to):
    game = game_of(ours("ash", (2, 3)), theirs("bo", (1, 11)), feature=[obstacle(4, 0, 5, 5, height=4)])
    player = sit(activated(game, "ash", lambda: (2, 3)))
    player.click("ash")
    player.point(to)
    assert any("two Moves" in label for label in player.labels)
    player.click(to)
    assert player.state.fighters["ash"].at == pytest.approx(to, abs=0.01) and not player.notice


def test_both_of_two_moves_play_once_the_later_steps_may_be_dropped(sit):
    game = activated(game_of(ours("ash", (2, 3)), theirs("bo", (1, 11))), "ash", lambda: (2, 3))
    start = game.cursor
    for facing in range(40):
        game.play(do="set", fighter="bo", facing=facing)
    game.go_to(start)
    player = sit(game)
    player.click("ash")
    player.click((10, 3))
    assert game.cursor == start
    player.click_pixel(next(c.rect.center for c in player.app.gui.controls if c.widget.label.startswith("Drop")))
    assert player.state.fighters["ash"].at == pytest.approx((10, 3), abs=0.01)
