"""A step played back: cause before effect, every die, and nothing that flashes."""

import math
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pygame
import pytest
import shapely

from simulator import load
from simulator.dice.questions import Need, Roll
from simulator.files.saves import SavedGame, read_save, write_save
from simulator.files.secrets import public_moment
from simulator.model.events import NO_CUE
from simulator.rules.core.catalogue import KINDS
from simulator.rules.shooting.blasts import under_blast
from simulator.ui.art.effects.hazards import STRIKES, draw_hazard
from simulator.ui.board.beats import shooting
from simulator.ui.board.beats.playback import PACES, Pace, Playback
from simulator.ui.board.beats.rolls import card_of
from simulator.ui.board.beats.shooting import open_ground
from simulator.ui.board.scene import BoardView
from simulator.ui.kit.camera import Camera
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.theme import DARK
from simulator.ui.panels.battle import battle_on_show
from tests.making import area, duel, feature, game_of, gun, obstacle, ours, shoot, table_of, theirs, two_rooms
from tests.ui.board.happenings import HAPPENINGS
from tests.ui.covering import Watched

SIZE = 256, 144


@cache
def played(name):
    return HAPPENINGS[name]()


def playback_of(game, pace=PACES["usual"]):
    return Playback.of(game.history, game.cursor, pace)


def pictures(playback, times, style="plain"):
    view, surface = BoardView(style), pygame.Surface(SIZE)
    camera = Camera((0, 0, *SIZE)).fitted((0, 2, 12, 10), 0)
    for time in times:
        view.draw(surface, playback.scene(time), camera, DARK, 0.2)
        yield pygame.surfarray.array3d(surface)


def first_time(playback, holds):
    return next(time for time in np.arange(0, playback.seconds + 0.02, 0.01) if holds(time))


@pytest.mark.parametrize("name", HAPPENINGS)
def test_it_starts_as_things_were_shows_every_die_and_ends_on_the_result(name):
    game = played(name)
    playback, before = playback_of(game), game.history[-2].state
    for id, fighter in playback.scene(0).state.fighters.items():
        assert (fighter.status, fighter.conditions) == (before.fighters[id].status, before.fighters[id].conditions)
    on_cards = [roll for beat in playback.beats for shown in beat.cards for roll in shown.card.rolls]
    assert on_cards == [roll for event in game.moment.events for roll in event.rolls]
    assert playback.state_at(playback.seconds) is game.state and playback.begun(playback.seconds) == game.moment.events
    middles = [start + beat.seconds * 0.6 for start, beat in zip(playback.starts, playback.beats, strict=False)]
    assert all(playback.caption(time) for time in middles[2:])
    assert len({picture.tobytes() for picture in pictures(playback, middles)}) >= 3


def test_nothing_is_ablaze_and_nothing_is_told_before_the_shot_arrives():
    game = load("badzones")
    game.run()
    step = next(place for place, moment in enumerate(game.history) if moment.chapter == "Fire")
    playback = Playback.of(game.history, step)
    hit = first_time(playback, lambda time: "hits" in playback.caption(time))
    ablaze = first_time(playback, lambda time: "cache" in playback.scene(time).state.marks)
    burns = first_time(playback, lambda time: "blaze" in playback.scene(time).state.fighters["ash"].conditions)
    assert 0.2 < hit < ablaze < burns and not playback.begun(hit - 0.02)


def test_the_hull_tears_before_the_doors_lock_and_they_lock_together():
    playback = playback_of(played("breach"))
    torn = first_time(playback, lambda time: playback.scene(time).state.breaches)
    locked = first_time(playback, lambda time: playback.scene(time).state.doors["hatch"] == "locked")
    verdicts = [shown.card.verdict for beat in playback.beats for shown in beat.cards if shown.card.verdict]
    assert torn < locked and verdicts[:4] == ["MISS", "HOLED", "BREACH", "LOCK-DOWN"]


def test_one_who_flees_is_not_called_out_of_action():
    game = game_of(ours("me", (3, 6)), ours("pal", (1, 1), status="out"), theirs("foe", (9, 6)), mode="battle")
    for step in ({"do": "priority"}, {"do": "set", "phase": "end"}):
        game.play(**step)
    game.play(do="end-phase", dice={"bottle": 6, "cool": 2})
    told = playback_of(game).narration(math.inf)
    assert game.state.fighters["me"].has_fled and "Me fled" in told and "Out of Action" not in told


def test_an_injury_shows_with_its_own_die():
    playback = playback_of(played("las"))
    hurt = first_time(playback, lambda time: playback.state_at(time).fighters["bole"].flesh_wounds)
    assert playback.caption(hurt) == "Bole takes a Flesh Wound" != playback.caption(hurt - 0.02)


@pytest.mark.parametrize(
    ("throw", "verdict", "detail"),
    [
        ([Roll("hit", 2, Need(least=3))], "MISS", "needs 3+, rolled 2"),
        ([Roll("hit", face, Need(least=4)) for face in (4, 1, 6)], "HIT ×2", "needs 4+, rolled 4, 1 and 6"),
        ([Roll("strength", 4, Need(1, 3))], "FAILED", "needs 1-3, rolled 4"),
        ([Roll("bonds", 7, Need(most=7))], "YES", "needs 7 or less, rolled 7"),
        ([Roll("knockback", 1, Need(least=3))], "STANDS FIRM", "knocked back on 3+, rolled 1"),
        ([Roll("distance", 2, None, "Mox", "Distance, to be doubled")], "", "Distance, to be doubled: rolled 2"),
        ([Roll("stray", 2, Need(1, 3), "Mox")], "STRAY HIT", "Mox: hit on 1-3, rolled 2"),
        ([Roll("stray", 5, Need(1, 3), "Mox")], "", "Mox: hit on 1-3, rolled 5"),
    ],
)
def test_a_card_says_what_was_needed_and_what_came_of_it(throw, verdict, detail):
    assert card_of(tuple(throw))[:2] == (verdict, detail)


def cards_of(game):
    return [raised.card for beat in playback_of(game).beats for raised in beat.cards]


def test_a_card_says_what_a_test_is_for():
    assert card_of((Roll("strength", 4, Need(1, 3)),)).purpose == "Strength test"
    assert cards_of(played("breach"))[-1].purpose == "Ash: Strength against recoil"


@pytest.mark.parametrize("name", ["flame", "chain"])
def test_a_full_gauge_neither_moves_nor_covers_the_action(name):
    playback, view, size = playback_of(played(name)), BoardView(), (960, 540)
    camera, places = Camera((0, 0, *size)).fitted((0, 0, 12, 12)), set()
    for time in np.arange(0, playback.seconds, 0.25).tolist():
        canvas = view.draw(pygame.Surface(size), playback.scene(time), camera, DARK, 1)
        (sign,) = view.signs.placed
        places.add(sign.rect.center)
        assert sign.rect not in canvas.labels.taken or not sign.rect.clipline(camera.all_to_screen([(4, 6), (9, 6)]))
    assert len(places) == 1


def cards_seen(playback, camera, step):
    """Each time, with the cards that are then on show, and where."""
    view = BoardView()
    for time in np.arange(0, playback.seconds, step).tolist():
        view.draw(surface := Watched(camera.viewport[2:]), playback.scene(time), camera, DARK, 1)
        yield time, [rect for sort, rect in surface.drawn if sort == "card"]


@pytest.mark.parametrize("name", ["las", "blast", "fall", "close combat"])
def test_a_card_stays_put_while_it_is_large(name):
    playback, places = playback_of(played(name)), {}
    for time, rects in cards_seen(playback, Camera((0, 0, 1280, 720)).fitted((0, 0, 12, 12)), 0.1):
        showing = [slot for pile in playback._piles for slot in pile.stacks[0].slots if slot.shows(time)]
        for slot, rect in zip(showing, rects, strict=True):
            assert time >= slot.shrinks or places.setdefault(id(slot), rect) == rect
    assert places


@pytest.mark.parametrize("name", HAPPENINGS)
def test_no_card_covers_another_even_in_a_corner(name):
    frames = [rects for _, rects in cards_seen(playback_of(played(name)), Camera((0, 0, 1280, 720), (26, 14), 22), 0.2)]
    assert any(frames) and not any(a.colliderect(b) for rects in frames for a, b in combinations(rects, 2))


def test_poison_has_a_beat_and_is_told_once():
    playback = playback_of(played("plant"))
    time = first_time(playback, lambda time: "poison" in playback.caption(time)) + 0.1
    canvas = BoardView().draw(pygame.Surface(SIZE), playback.scene(time), Camera((0, 0, *SIZE), (6, 6)), DARK, 0.5)
    assert [words for words, _ in canvas.labels.placed if "Ash" in words or "Poisoned" in words] == ["Ash · Poisoned"]


@pytest.mark.parametrize("name", ["Juve", "Juve · the second", "Bartholomew the Unwashed of Dust Falls"])
def test_news_goes_to_the_fighter_whom_it_befalls_whatever_their_name(name):
    game = duel("lasgun", me={"name": name}, foe={"name": name})
    shoot(game, {"hit": 6})
    playback = playback_of(game)
    time = first_time(playback, lambda time: playback.state_at(time).fighters["foe"].status == "pinned") + 0.1
    canvas = whole_board(playback, time)
    assert len([words for words, _ in canvas.labels.placed if words.endswith("Pinned")]) == 1
    (plate,) = (rect for words, rect in canvas.labels.placed if words.endswith("Pinned"))
    assert canvas.surface.get_at(plate.move(4, 0).midleft)[:3] == DARK.text  # filled, as a mere name is not


def test_a_coup_de_grace_is_seen_to_be_given():
    assert [card.verdict for card in cards_of(played("close combat"))][-2:] == ["SERIOUS INJURY", "COUP DE GRACE"]


def test_a_stray_leaves_the_line_near_its_victim_and_not_from_the_muzzle():
    game = duel("lasgun", (1, 6), (11, 6), ours("friend", (7, 7.2), name="Friend"))
    shoot(game, {"hit": 1, "stray": 1})
    (x, y), _ = next(beat.places for beat in playback_of(game).beats if "stray hits" in beat.caption)
    assert 4 < x < 7 and y == pytest.approx(6, abs=0.5)


def flights_of(game):
    return [shapely.LineString(path) for beat in playback_of(game).beats for path in beat.paths if len(path) == 2]


@pytest.mark.parametrize("target", [(6, 6), (9, 3), (3.5, 7), (10.5, 6)])
def test_a_miss_goes_by_its_target_and_ends_where_the_rules_say(target):
    game = duel("lasgun", (1, 6), target)
    end, foe = game.shot("me", "foe").shot.end, game.state.fighters["foe"]
    shoot(game, {"hit": 1, "wound": 1})
    there, onward = flights_of(game)
    assert there.coords[-1] == onward.coords[0] and onward.coords[-1] == pytest.approx(end)
    assert shapely.Point(target).distance(there | onward) > foe.radius + 0.2


def test_a_miss_leaves_a_straight_line(monkeypatch):
    shoot(game := duel("lasgun", (1, 5), (6, 6)), {"hit": 1, "wound": 1})
    drawn = []
    monkeypatch.setattr(shooting, "_draw_line", lambda canvas, share, start, end, _: drawn.extend((start, end)))
    next(pictures(playback_of(game), [math.inf]))
    assert len(drawn) == 4 and [y for _, y, _ in drawn] == pytest.approx([4.8 + x / 5 for x, _, _ in drawn])


def test_a_hit_ends_on_its_target():
    shoot(game := duel("lasgun", (1, 6), (6, 6)), {"hit": 6, "wound": 1})
    (flight,) = flights_of(game)
    assert flight.distance(shapely.Point(6, 6)) == pytest.approx(game.state.fighters["foe"].radius)


@pytest.mark.parametrize("side", [-1, 1])
def test_a_miss_goes_by_on_the_side_away_from_a_wall(side):
    y = 6 + side * 5.4
    shoot(game := duel("lasgun", (1, y), (6, y)), {"hit": 1, "wound": 1})
    assert all(shapely.box(0, 0, 12, 12).covers(flight) for flight in flights_of(game))


def scattering(bearing, distance):
    return {"hit": 1, "scatter": "arrow", "bearing": bearing, "distance": distance}


@pytest.mark.parametrize("weapon", ["frag grenade", gun('Blast (3")')])
@pytest.mark.parametrize(("bearing", "landing"), [(0, (6, 4)), (180, (6, 8)), (270, (4, 6))])
def test_a_missed_blast_flies_to_where_it_lands(weapon, bearing, landing):
    shoot(game := duel(weapon, (1, 6), (6, 6)), scattering(bearing, 2))
    assert flights_of(game)[0].coords[-1] == pytest.approx(landing)


def test_one_that_overshoots_goes_round_its_target():
    shoot(game := duel(gun('Blast (3")'), (1, 6), (6, 6)), scattering(90, 3))
    assert flights_of(game)[0].distance(shapely.Point(6, 6)) > game.state.fighters["foe"].radius


def test_one_that_scatters_behind_a_wall_does_not_fly_through_it():
    game = duel("frag grenade", (1, 6), (7, 6), feature=[obstacle(4, 1, 5, 5, 3)])
    shoot(game, scattering(0, 4))
    flight = flights_of(game)[0]
    assert not flight.crosses(shapely.box(4, 1, 5, 5)) and flight.coords[-1][1] < 5.5


def test_each_marker_of_a_missed_burst_flies_from_the_muzzle():
    game = duel(gun('Blast (3")', "Rapid Fire (1)"), (1, 6), (6, 6))
    shoot(game, scattering([0, 180], 2) | {"firepower": 2})
    ends = [flight.coords[-1] for flight in flights_of(game) if flight.coords[0][0] < 2]
    assert np.array(ends) == pytest.approx(np.array([(6, 4), (6, 8)]))


def test_a_misfire_never_leaves_the_thrower():
    shoot(game := duel("frag grenade", (2, 6), (7, 6)), {"hit": 1, "scatter": "hit", "distance": 1, "misfire": 1})
    assert flights_of(game)[0].coords[-1] == (2, 6)


def test_each_kind_of_weapon_looks_different():
    flights = [playback_of(played(name)) for name in ("las", "solid shot", "plasma", "melta")]
    assert len({next(pictures(flight, [0.2]))[70:150].tobytes() for flight in flights}) == 4


def test_a_blast_is_drawn_where_the_rule_would_catch_a_fighter():
    game = game_of(
        ours("me", (2, 2)), feature=[obstacle(8, 3, 9, 5, 3), obstacle(8, 7, 9, 8, 1)], **two_rooms("closed")
    )
    ground, compared = open_ground(game.state, (10.5, 6, 0), 4), set()
    for at in map(tuple, np.random.default_rng(1).uniform((6, 1.5), (15, 10.5), (150, 2)).tolist()):
        if ground.boundary.distance(shapely.Point(at)) > 0.15:
            speck = replace(game.state.fighters["me"], at=at, base=0.1)
            caught = bool(under_blast(game.state, speck, np.array([(10.5, 6.0)]), 4, 0.0)[0])
            assert ground.contains(shapely.Point(at)) == caught
            compared.add(caught)
    assert compared == {True, False}


@pytest.mark.parametrize("kind", [*STRIKES, "a kind that is yet to be written"])
def test_every_hazard_draws_something(kind):
    canvas = Canvas(surface := pygame.Surface(SIZE), Camera((0, 0, *SIZE), (2, 0)), DARK, 1)
    draw_hazard(canvas, 0.4, kind, (0, 0, 0), (3, 0, 1))
    assert pygame.surfarray.array3d(surface).any() and (kind in KINDS) == (kind in STRIKES)


def most_flashes_in_a_second(frames, rate):
    """As WCAG counts them: a rise and a fall of a tenth in luminance, here over any 36th of the picture."""
    light = (np.array(frames) / 255.0) ** 2.2 @ (0.2126, 0.7152, 0.0722)
    patches = light[:, :252].reshape(len(light), 6, 42, 6, 24).mean(axis=(2, 4)).reshape(len(light), -1)
    most = 0
    for patch in patches.T:
        turns, way, low, high = [], 0, patch[0], patch[0]
        for frame, value in enumerate(patch):
            low, high = min(low, value), max(high, value)
            if (way <= 0 and value - low >= 0.1) or (way >= 0 and high - value >= 0.1):
                way, low, high = 1 if way <= 0 and value - low >= 0.1 else -1, value, value
                turns.append(frame)
        most = max([most, *(sum(first <= turn < first + rate for turn in turns) for first in turns)])
    return most / 2


def test_the_count_of_flashes_finds_a_strobe():
    assert most_flashes_in_a_second([np.full((*SIZE, 3), 200 * (frame // 3 % 2)) for frame in range(40)], 30) == 5


@pytest.mark.parametrize("pace", [PACES["usual"], PACES["fast"], Pace(0.1)], ids=["usual", "fast", "hurried"])
@pytest.mark.parametrize("name", ["chain", "breach", "flame"])
def test_nothing_flashes_more_than_three_times_a_second(name, pace):
    playback = playback_of(played(name), pace)
    frames = list(pictures(playback, np.arange(0, min(playback.seconds, 3), 1 / 24), "full"))
    assert most_flashes_in_a_second(frames, 24) <= 3


def test_an_ordinary_shot_is_over_in_three_seconds_and_an_edit_at_once():
    assert 1 < playback_of(played("las")).seconds < 3 and playback_of(played("las"), PACES["instant"]).seconds == 0
    game = duel("lasgun")
    game.play(do="remove-fighter", fighters=["foe"])
    assert playback_of(game).seconds == 0


def seen(state):
    return state.fighters, state.doors, state.breaches, state.layout.features, state.clouds


@pytest.mark.parametrize("name", ["breach", "chain", "smoke", "fall"])
def test_a_save_plays_back_the_same(name, tmp_path):
    game = played(name)
    history = read_save(write_save(tmp_path / "game.selene", SavedGame(game.history, 1, []))).history
    again = Playback.of(history, 1).beats
    for first, second in zip(playback_of(game).beats, again, strict=True):
        assert (first.caption, first.cards, seen(first.state)) == (second.caption, second.cards, seen(second.state))


def test_a_step_from_an_old_save_keeps_its_results_until_its_end():
    game = played("plasma")
    events = tuple(replace(event, state=None, cue=NO_CUE) for event in game.moment.events)
    playback = Playback(game.history[0].state, replace(game.moment, events=events))
    moved = first_time(playback, lambda time: playback.state_at(time).fighters["bole"].at != (9, 6))
    pinned = first_time(playback, lambda time: playback.state_at(time).fighters["bole"].status == "pinned")
    assert 0.3 < moved < pinned and playback.state_at(playback.seconds) is game.state


def test_no_beat_shows_a_secret():
    game = duel("boltgun", (2, 6), (7, 6), theirs("lurker", (4.5, 7.2), name="Lurker", secret=True))
    assert "Lurker" in shoot(game, {"hit": 1, "stray": 6})
    playback = Playback(*public_moment(game.moment, game.history[0].state))
    assert any(beat.cards for beat in playback.beats)
    for beat in playback.beats:
        assert not beat.state.fighters["lurker"].on_board and "Lurker" not in f"{beat.caption} {beat.cards}"
        assert (4.5, 7.2) not in beat.places


@pytest.mark.parametrize(("start", "end"), [((9, 10, 0), (12, 10, 3)), ((12, 10, 3), (9, 10, 0))])
def test_a_climber_rises_or_sinks_at_the_ladder_and_not_all_at_once(start, end):
    terrain = [area("platform", 11, 6, 17, 14, height=3), feature("ladder", (11, 10), height=3)]
    game = table_of(ours("me", list(start), stats={"m": 8}), theirs("foe", (33, 33)), feature=terrain)
    game.play(do="move", fighter="me", to=end)
    playback = playback_of(game)
    scenes = [playback.scene(time) for time in np.arange(0, playback.seconds, 0.01)]
    way = np.array([(*scene.moving["me"], scene.heights["me"]) for scene in scenes if "me" in scene.moving])
    assert way[[0, -1]] == pytest.approx(np.array([start, end]), abs=0.1) and abs(np.diff(way[:, 2])).max() < 0.5
    assert all(abs(x - 11) < 0.7 for x, _, z in way if 0 < z < 3)


def test_the_panel_follows_the_battle_beat_by_beat(sit):
    game = table_of(ours("me", (5, 5)), theirs("foe", (33, 33)), mode="battle")
    game.play(do="set", phase="priority")
    player = sit(game, size=(1280, 720))
    player.session.play(do="priority")
    assert player.state.battle.phase == "action" and battle_on_show(player.session).battle.phase == "priority"
    player.settle()
    assert battle_on_show(player.session).battle.phase == "action"


def drawn_at(playback, time, style="full", view=None):
    surface, camera = pygame.Surface((960, 540)), Camera((0, 0, 960, 540)).fitted((0, 0, 12, 12), 0)
    return (view or BoardView(style)).draw(surface, playback.scene(time), camera, DARK, 0.7)


@pytest.mark.parametrize("pace", [PACES["usual"], Pace(1.8, words_a_second=2)])
def test_a_grenade_lies_where_it_landed_until_it_bursts(pace):
    playback = playback_of(played("blast"), pace)
    sounds = [beat.sound for beat in playback.beats]
    flight, burst = sounds.index("thump"), sounds.index("boom")
    assert burst > flight + 1
    assert [bool(beat.throughout) for beat in playback.beats] == [flight < n < burst for n in range(len(sounds))]


def test_fire_leaves_the_floor_darker_and_smoke_does_not():
    def floor_left_by(name):
        game = played(name)
        playback, (x, y) = playback_of(game), game.state.fighters["bole"].at
        canvases = [drawn_at(playback, time) for time in (0, playback.seconds)]
        before, after = (sum(one.surface.get_at(one.camera.to_screen((x - 0.5, y + 0.75)))[:3]) for one in canvases)
        return after / before

    assert floor_left_by("blast") < 0.9 < floor_left_by("gas")


def test_a_measure_stays_put_while_the_step_plays_unless_something_takes_its_place():
    playback, view, last = playback_of(played("plasma")), BoardView(), None
    for time in np.arange(0, playback.seconds, 0.05):
        labels = drawn_at(playback, time, view=view).labels
        now = next((rect for words, rect in labels.placed if words == '6.02"'), None)
        if last and now != last:
            assert last.collidelist([rect for rect in labels.taken if not rect.contains(now)]) >= 0
        last = now
    assert last


def test_a_characteristic_that_a_toxin_saps_is_shown_beside_the_fighter():
    game = load("badzones")
    game.run(11)
    playback = playback_of(game)
    times = np.arange(0, 2, 0.2)
    assert "Ivy · −1 S" in {words for time in times for words, _ in whole_board(playback, time).labels.placed}


def whole_board(playback, time):
    camera = Camera((0, 0, 960, 540)).fitted(playback.before.deck.bounds)
    return BoardView().draw(pygame.Surface((960, 540)), playback.scene(time), camera, DARK, 0.6)
