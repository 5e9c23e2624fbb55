"""Searching the armoury, settling a roster's names, typing weapons, and the library."""

import pygame
import pytest

from simulator.files.library import Library
from tests.making import fighter, game_of

SMALL = (1280, 720)
CARD = 'Hook gun\n- hook  E  2"  -1  -  S+1  -  1  -  Entangle\n- gun  6"  12"  +1  -  4  -1  1  4+  Knockback'


def editing(sit, *weapons):
    player = sit(game_of(fighter("ash", (2, 6), *weapons, gang="Rats")), size=SMALL)
    player.key("M")
    player.click("ash")
    player.press("Edit")
    return player


def ash(player):
    return player.state.fighters["ash"]


def enter(player, label, letters):
    player.fill(label, letters)
    player.control(label).widget.then()
    player.settle()


def importing(sit, tmp_path, kit):
    (roster := tmp_path / "Sump Rats.csv").write_text(f'Name,M,Weapons\nZed,5,"{kit}"')
    player = sit(game_of(), size=SMALL)
    player.send(pygame.DROPFILE, file=str(roster))
    player.settle()
    return player


def test_a_few_letters_and_enter_add_a_weapon_an_item_or_a_skill(sit):
    player = editing(sit)
    for letters in ("chainsw", "mesh arm", "ner of st"):
        enter(player, "Add by name", letters)
    kit = [ash(player).weapons[0].name, *ash(player).wargear, *ash(player).skills]
    assert [name.lower() for name in kit] == ["chainsword", "mesh armour", "nerves of steel"]
    player.press("Mesh armour ×")
    assert not ash(player).wargear


def test_ammunition_and_a_sight_are_fitted_and_go_with_their_weapon(sit):
    player = editing(sit, "shotgun", "lasgun")
    player.press("Fit…", "+ Executioner", "Fit…", "+ Mono-sight", "Fit…")
    shotgun, lasgun = ash(player).weapons
    assert shotgun.profile("executioner").accessories == ("mono-sight",) and not lasgun.profiles[0].accessories
    assert not player.controls_named("+ Telescopic sight")
    player.press("Shotgun ×")
    assert (ash(player).weapons, ash(player).wargear) == ((lasgun,), ())


def test_any_gun_can_be_tried(sit):
    player = sit(game_of(fighter("ash", (2, 6), "lasgun", gang="A", facing=90), fighter("bole", (9, 6), gang="B")))
    player.press("Weapon", "Other…")
    enter(player, "Any gun", "needle rif")
    player.press("Weapon")
    assert player.control("Needle rifle").widget.on


def test_a_pasted_card_is_kept_and_offered_on_another_board(sit, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: CARD)
    player = editing(sit)
    player.press("A weapon of your own…", "Paste a card", "Keep the weapon")
    hook, gun = (weapon := ash(player).weapons[0]).profiles
    assert (hook.strength_for(3), hook.long, hook.accuracy, gun.long, gun.ap, gun.ammo) == (4, 2, (-1, 0), 12, -1, 4)
    player.press("Change Hook gun…", "Keep the weapon")
    assert ash(player).weapons == (weapon,)
    elsewhere = editing(sit)
    enter(elsewhere, "Add by name", "hook g")
    assert ash(elsewhere).weapons == (weapon,)


def test_rows_are_typed_as_printed_and_a_bad_one_loses_nothing(sit):
    player = editing(sit)
    player.press("A weapon of your own…")
    player.fill("Card row", "Zapper 6 12 +1 - 5 -1 2 5+ Shock")
    player.fill("Card row", "- wide 1 2 3 4 5")
    assert "eight figures" in player.notice
    player.fill("Card row", "- wide - T - - 3 - 1 6+")
    player.press("Keep the weapon")
    assert [(one.name, one.strength) for one in ash(player).weapons[0].profiles] == [("standard", 5), ("wide", 3)]


@pytest.mark.parametrize(("answer", "strength"), [("Leave it", 5), ("Replace it", 6)])
def test_the_librarys_weapon_is_replaced_only_when_asked(sit, answer, strength):
    for typed in (5, 6):
        player = editing(sit)
        player.press("A weapon of your own…")
        player.fill("Card row", f"Zapper 6 12 +1 - {typed} -1 2 5+")
        player.press("Keep the weapon")
    player.press(answer)
    assert ash(player).weapons[0].profiles[0].strength == 6
    assert Library().weapons()["Zapper"].profiles[0].strength == strength


def test_a_name_in_doubt_is_settled_and_remembered(sit, tmp_path, written):
    player = importing(sit, tmp_path, "Old Betsy, lasgnu")
    assert "Old Betsy" in written and player.control("Lasgun").widget.on
    player.press("Other…")
    enter(player, "Search", "long rif")
    player.press("Add to the board")
    assert [weapon.name for weapon in player.state.fighter("Zed").weapons] == ["long rifle", "lasgun"]
    assert Library().matches() == {"Old Betsy": "long rifle"}
    again = importing(sit, tmp_path, "old betsy")
    assert not again.controls_named("As written")
    again.press("Add to the board")
    assert again.state.fighter("Zed").weapons[0].name == "long rifle"


def test_a_guess_can_be_refused_and_cancelling_remembers_nothing(sit, tmp_path, written):
    player = importing(sit, tmp_path, "lasgnu")
    player.press("As written")
    assert "Kept, but not simulated: lasgnu." in written
    player.press("Cancel")
    assert not Library().matches()


def test_a_gang_is_kept_as_it_is_imported_and_offered_on_another_board(sit, tmp_path):
    importing(sit, tmp_path, "boltgun").press("Keep in my library", "Add to the board")
    player = sit("cargo-spur")
    player.key("A")
    player.press("Sump Rats…", "Add to the board")
    assert player.state.fighter("Zed").gang == "Sump Rats"


def test_a_boards_gang_is_kept_replaced_and_forgotten_only_when_asked(sit):
    editing(sit, "lasgun").press("Boards", "Gangs…", "Keep Rats")
    player = editing(sit, "boltgun")
    player.press("Boards", "Gangs…", "Keep Rats", "Back")
    assert Library().gangs()["Rats"].fighters[0].weapons == ("lasgun",)
    player.press("Keep Rats", "Replace it")
    assert Library().gangs()["Rats"].fighters[0].weapons == ("boltgun",)
    assert all(player.can(f"{house}…") for house in ("Orlock", "Goliath", "Escher", "Van Saar", "Cawdor", "Delaque"))
    player.press("Rats ×", "Forget it")
    assert not Library().gangs() and not player.can("Rats…")


@pytest.mark.parametrize("kit", ["Shotgun - zorp rounds", "executoner rounds", "combi bolter thing"])
def test_whatever_is_picked_the_gang_can_still_be_added(sit, tmp_path, kit):
    player = importing(sit, tmp_path, f"lasgun, {kit}")
    labels = [control.widget.label for control in player.app.gui.controls]
    for label in labels[labels.index("Keep in my library") + 1 : labels.index("Other…")]:
        player.press(label)
        assert player.can("Add to the board")
