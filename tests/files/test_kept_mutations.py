"""Photos, and what Selene keeps for itself, spoiled at random: each works or is refused in plain words."""

import json
import random
import tomllib
from pathlib import Path

import pytest
import tomlkit
from PIL import Image

from simulator import BadFile, IllegalStep, load
from simulator.analysis.rehearsal import rehearse
from simulator.analysis.rehearsal.runs import read_run
from simulator.files.library import Library
from simulator.files.mustering import muster
from simulator.files.saves.autosaves import Autosaves
from simulator.files.settings import read_settings
from simulator.ui.art.photo import read_photo
from simulator.ui.projector.projector import display_name
from tests.files.spoiling import IN_JSON, assert_plain, garbled, mistyped, opened, seeds, spoiled
from tests.making import duel, game_of
from tests.ui.player import Player

FORMATS = Path(__file__).parent / "formats"


def spoiled_json(written, chance):
    is_whole = chance.random() < 0.8
    return json.dumps(spoiled(written, chance, IN_JSON)) if is_whole else mistyped(json.dumps(written), chance)


@pytest.mark.parametrize("seed", seeds(10))
def test_the_window_and_the_projector_open_whatever_the_settings_hold(seed, tmp_path):
    chance, written = random.Random(seed), json.loads((FORMATS / "settings-1.json").read_bytes())
    displays = [(1024, 640), (640, 480)]
    corners = {"corners": [[20, 20], [600, 30], [610, 450], [10, 440]], "across": 36, "down": 24, "true_scale": True}
    written |= {
        "calibrations": {display_name(1, displays[1]): corners},
        "recent_weapons": [["boltgun", ""]],
        "recent": ["x"],
    }
    (tmp_path / "settings.json").write_text(spoiled_json(written, chance), encoding="utf-8")
    player = Player(duel("lasgun"), tmp_path, displays[0], displays)
    player.key("F5", "C")
    player.press("Missed")
    player.app.file_menu.show_boards()
    player.settle()
    assert player.projected


@pytest.mark.parametrize("seed", seeds(3))
def test_a_spoiled_library_offers_what_it_can_read_and_names_the_rest(seed, library_folder):
    chance, library, state = random.Random(seed), Library(), load(FORMATS / "board-1.toml").state
    library.keep_gang(state, "Cawdor")
    library.keep_weapon(state.weapon("rivet gun"))
    library.remember({"Zapper": "lasgun"})
    texts = {path: path.read_text(encoding="utf-8") for path in sorted(library_folder.glob("*/*.toml"))}
    for path, text in list(texts.items()) * 6:
        bad = tomlkit.dumps(spoiled(tomllib.loads(text), chance)) if chance.random() < 0.7 else mistyped(text, chance)
        path.write_text(bad, encoding="utf-8")
        gangs = library.gangs()
        assert len(gangs) + len(library.weapons()) + len(library.matches()) + len(library.problems) == len(texts)
        for problem in library.problems.values():
            assert_plain(problem)
        for roster in gangs.values():
            try:
                muster(game_of().state, roster, library=library)
            except (BadFile, IllegalStep) as error:
                assert_plain(error)
        path.write_text(text, encoding="utf-8")


@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "heic"])
def test_a_spoiled_photo_opens_or_gets_a_plain_message(suffix, seed, tmp_path):
    pytest.importorskip("pillow_heif").register_heif_opener()
    chance, exif = random.Random(seed), Image.Exif()
    exif[0x0112] = 6  # taken with the phone on its side
    Image.radial_gradient("L").resize((32, 24)).convert("RGB").save(whole := tmp_path / f"whole.{suffix}", exif=exif)
    for turn in range(20):
        (path := tmp_path / f"{turn}.{suffix}").write_bytes(garbled(whole.read_bytes(), chance))
        try:
            assert min(read_photo(str(path)).size) > 0
        except BadFile as error:
            assert path.name in str(error)


@pytest.fixture(scope="module")
def report():
    return rehearse(duel("lasgun", rules={"rounds": 2}), battles=2, cores=1)


@pytest.mark.parametrize("seed", seeds(3))
def test_a_spoiled_earlier_rehearsal_is_compared_or_gets_a_plain_message(report, seed, tmp_path):
    chance = random.Random(seed)
    for _ in range(20):
        if run := opened(read_run, tmp_path / "run.json", spoiled_json(report.run.as_json(), chance)):
            compared = report.compared_with(run)
            assert compared.findings and json.dumps(compared.as_json(), allow_nan=False)


@pytest.mark.parametrize("seed", seeds(4))
def test_an_autosave_carries_on_whatever_it_says_of_its_own_files(seed, tmp_path):
    path = Autosaves(tmp_path / "autosaves").write((game := duel("lasgun")).snapshot())
    homes = {"save": {"path": str(tmp_path / "a.selene"), "fingerprint": "0"}, "board": {"path": "b.toml", "text": ""}}
    file = json.loads(path.read_bytes()) | spoiled({"homes": homes}, random.Random(seed), IN_JSON)
    path.write_text(json.dumps(file), encoding="utf-8")
    player = Player(load(path), tmp_path, (1024, 640))
    player.key("Esc", "Ctrl+Shift+S")
    assert player.state == game.state and player.can("Save here")


@pytest.mark.parametrize(("text", "cause"), [('{"theme": "pink"}', '"theme" cannot'), ("{\n// mine\n}", "line 2")])
def test_damaged_settings_say_where(text, cause, tmp_path):
    (path := tmp_path / "settings.json").write_text(text, encoding="utf-8")
    with pytest.raises(BadFile, match=cause):
        read_settings(path)


def test_the_library_reads_a_file_whose_extension_is_in_capitals(library_folder):
    Library().remember({"Zapper": "lasgun"})
    (path,) = library_folder.glob("*/*")
    path.rename(path.with_suffix(".TOML"))
    assert Library().matches() == {"Zapper": "lasgun"}
