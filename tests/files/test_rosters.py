import csv
import json
import math

import pytest
import shapely

from simulator import BadFile, IllegalStep, load
from simulator.files.board_writing import write_board
from simulator.files.mustering import muster
from simulator.files.rosters import TEMPLATE, read_roster, roster_in, write_roster
from simulator.model.bundled import BOARDS
from simulator.model.fighters import Stats
from tests.making import feature, fighter, game_of

LINE = '5" 3+ 4+ 3 4 2 4+ 1 6+ 7+ 8+ 9+'
VEX = Stats(5, 3, 4, 3, 4, 2, 4, 1, 6, 7, 8, 9)
HEADER = "Name,M,WS,BS,S,T,W,I,A,Ld,Cl,Wil,Int,Base,Weapons\n"
CLEAN = HEADER + 'Vex,5,3,4,3,4,2,4,1,6,7,8,9,32,"bolt pistol, mesh armour"\n'


def joined(text, state=None, **keys):
    return muster(state or game_of().state, roster_in(text, "Mine"), **keys)


def card(one):
    return one.name, one.gang, one.rank, one.stats, one.base, [w.name for w in one.weapons], one.wargear, one.skills


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN + "Total,5,,,3,4,2\n",
        "sep=;\nMy gang;;\n\nNAME;m;Ws;bs;s;t;w;i;a;LD;CL;WIL;INT;Base (mm);Weapon 1;Armour;;\n;;;\n"
        'Vex;"5""";3+;4+;3;4;2;4+;1;6+;7+;8+;9+;32,0 mm;Bolt-Pistol;Mesh Armor;;\nTotal;;;\n',
        "Fighter\tStat line\tBase size\tEquipment\tCost\n" + f"Vex\t{LINE}\t32mm\tbolt pistol; MESH\t120\n",
        CLEAN.replace(', mesh armour"', '"') + ",,,,,,,,,,,,,,mesh armour\n" + HEADER,
        CLEAN.replace(",", ", ").replace(",  mesh", ", mesh"),
    ],
)
def test_a_sheet_as_people_save_it_reads_as_a_clean_one(text, tmp_path):
    path = tmp_path / "Mine.csv"
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    (vex,) = muster(game_of().state, read_roster(path)).fighters
    assert card(vex) == ("Vex", "Mine", "ganger", VEX, 32, ["bolt pistol"], ("mesh armour",), ())


@pytest.mark.parametrize(
    "text",
    [
        f"Vex {LINE} bolt pistol, mesh armour",
        f"Vex\nM WS BS S T W I A Ld Cl Wil Int XP\n{LINE} 12\nWeapons: Bolt Pistol\nWargear: mesh armour",
        "Vex: " + LINE.replace(" ", "\n").replace('"', "”") + "\nbolt pistol, mesh armour",
        'Vex  M5" WS3+ BS 4+ S:3 T4 W2 I4+ A1 Ld6+ Cl7+ Int9+ Wil8+ | bolt pistol | mesh armour',
        "Vex 5 3 4 3 4 2 4 1 6 7 8 9 bolt pistol; mesh armour",
    ],
)
def test_a_stat_line_is_read_however_it_was_copied(text):
    (vex,) = joined(text).fighters
    assert card(vex) == ("Vex", "Mine", "ganger", VEX, 25, ["bolt pistol"], ("mesh armour",), ())


def test_several_stat_lines_with_and_without_names():
    fighters = joined(f"Ganger 2 {LINE} lasgun\nBoss (leader)\n{LINE}\nSkills: Hurl\n{LINE}\n{LINE}").fighters
    assert [(f.name, f.rank, len(f.weapons), f.skills) for f in fighters] == [
        ("Ganger 2", "ganger", 1, ()),
        ("Boss", "leader", 0, ("hurl",)),
        ("fighter-1", "ganger", 0, ()),
        ("fighter-2", "ganger", 0, ()),
    ]
    assert {f.stats for f in fighters} == {VEX}


def ganger(name, *kit, **keys):
    equipment = [item if isinstance(item, dict) else {"name": item, "qty": 1} for item in kit]
    return {"name": name, "type": "Ganger", "status": "Alive", **vars(VEX), "equipment": equipment, **keys}


def yaktribe(*gangers):
    return json.dumps({"gang": {"gang_name": " Dust &amp; Iron ", "gang_type": "Orlock", "gangers": list(gangers)}})


def test_a_yaktribe_gang():
    kit = "Grenade Launcher w/Frag+Krak+Smoke", "Shotgun - Solid/Scatter", "Mesh Armor*", "Carapace Armour - Light"
    mustered = joined(
        yaktribe(
            ganger("O&#039;Hara* ", *kit, type="Leader", m='5"', ws="3+"),
            ganger("Twin", {"name": "Stub Gun ", "qty": "2"}, "Frag Grenades", "Chainsword", "Lasgum"),
            ganger("Dog", bs=0),
            ganger("Late", status="Dead"),
            ganger("Poorly", status="Recovery"),
        )
    )
    boss, twin, dog = mustered.fighters
    wargear = ("Smoke for grenade launcher", "mesh armour", "light carapace")
    assert card(boss) == ("O'Hara", "Dust & Iron", "leader", VEX, 25, ["grenade launcher", "shotgun"], wargear, ())
    assert card(twin)[5:7] == (["stub gun", "stub gun", "frag grenade"], ("Chainsword", "Lasgum"))
    assert dog.stats.bs == 0
    assert mustered.unmatched == ["Smoke for grenade launcher", "Chainsword", 'Lasgum (did you mean "lasgun"?)']
    assert mustered.notes == ["Late is dead, and is left out.", "Poorly is in Recovery, and is left out."]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (CLEAN.replace("Base", "Sv"), "2026 edition"),
        (CLEAN.replace("Base", "Lethality"), "2026 edition"),
        ('Vex 5" 4+ 4+ 3 3 1 4 1 6+ 7 7 7 7', "2026 edition"),
        (yaktribe(ganger("Vex", sv=6)), "2026 edition"),
        (CLEAN.replace("Weapons", "Wepons"), 'row 1: there is no column "Wepons": did you mean "Weapons"'),
        (CLEAN.replace("Wil", "Wli"), 'did you mean "Wil"'),
        (CLEAN.replace("Base", "BS"), "the column BS is there twice"),
        (CLEAN.replace('"', ""), "row 2: .* needs quotes"),
        (CLEAN.replace("Vex,5,3", "Vex,5,good"), 'row 2: stats: ws: "good" is not a number'),
        ('Vex 5" 4+ 4+ 3 3 1 4+ 1 7+', "there are 9 numbers"),
        (HEADER, "no fighter"),
        ("", "it is empty"),
        ('{"gang": 3}', "not a YakTribe gang"),
        ('{"gang": ', "not valid JSON"),
        ('{"gang": ' + "9" * 5000 + "}", "not valid JSON"),
        (CLEAN.replace("32", "9" * 100_000), 'base: "9{40}" is not a number'),
        ("x" * 5000 + ' 5" 4+ 4+ 3 3 1 4+', "x{40}: there are 7 numbers"),
        (yaktribe({"name": "Vex"}), r'ganger 1 \(Vex\): "m" is missing'),
        (HEADER + "Vex,5\n" * 401, "limited to 400 fighters"),
        ("x" * 2**21, "limited to 1 MB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_roster_says_where_and_why(text, why, tmp_path):
    path = tmp_path / "gang.csv"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(BadFile, match=f"gang.csv: .*{why}"):
        read_roster(path)


def test_what_is_not_read_is_listed():
    assert joined("Name,WS,Paint\nVex,3,red").notes == [
        'The column "Paint" is not one that Selene reads.',
        "Vex has no M, BS, S, T, W, I, A, Ld, Cl, Wil or Int, and takes an ordinary ganger's.",
    ]


def test_the_template_is_all_simulated_and_survives_export(tmp_path):
    first = muster(game_of().state, read_roster(TEMPLATE))
    assert (len(first.fighters), first.remarks) == (4, [])
    write_roster(first.state, tmp_path / "out.csv")
    assert muster(game_of().state, read_roster(tmp_path / "out.csv")).state == first.state


@pytest.mark.parametrize("name", ["Liǎng 影 “Longshot” <b>&", "=1+1", "+1", "-x", "@A1", "'=1", 'a,"b";c'])
def test_a_name_stays_text_in_a_spreadsheet(name, tmp_path):
    state = game_of(fighter("a", (3, 3), name=name, gang=name, wargear=["=cmd"], stats={"bs": 0, "m": 4.5})).state
    write_roster(state, path := tmp_path / "out.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert row["Name"].endswith(name)
    assert not any(row[key].startswith(("=", "+", "-", "@")) for key in ("Name", "Gang", "Wargear"))
    assert card(muster(game_of().state, read_roster(path)).fighters[0]) == card(state.fighters["a"])


def test_a_gang_takes_anothers_zone_or_else_keeps_away_from_enemies():
    state, roster = load("airlock-nine").state, read_roster(TEMPLATE)
    swapped = muster(state, roster, instead_of="van saar")
    assert swapped.state.gangs == ["Escher", "My Gang"]
    assert all(shapely.box(18, 0, 30, 12).contains(shapely.Point(f.at).buffer(f.radius)) for f in swapped.fighters)
    assert [zone.gang for zone in swapped.state.zones] == ["Escher", "My Gang"]
    third = muster(state, roster).fighters
    assert min(math.dist(new.at, old.at) for new in third for old in state.on_board) > 3


def test_a_roster_joins_by_a_step_that_plays_again_the_same():
    game = load("airlock-nine")
    mustered = muster(game.state, read_roster(TEMPLATE), instead_of="Escher")
    game.play(**json.loads(json.dumps(mustered.step)))
    assert game.state == mustered.state and "Escher" not in game.state.gangs


def test_a_misspelt_key_of_a_fighter_in_a_gang_is_named():
    with pytest.raises(IllegalStep, match='no key "wepons": did you mean "weapons"'):
        game_of().play(do="add-gang", fighters=[{"name": "Vex", "wepons": "lasgun"}])


def test_a_roster_read_again_updates_its_fighters():
    first = joined(CLEAN)
    again = joined(CLEAN.replace("bolt pistol", "lasgun"), first.state)
    (vex,) = again.state.fighters.values()
    assert (vex.at, vex.weapons[0].name) == (first.fighters[0].at, "lasgun")


def test_those_who_do_not_fit_wait_in_reserve():
    mustered = joined("Name,Base\n" + "".join(f"G{n},130\n" for n in range(5)))
    assert 0 < len(mustered.state.on_board) < 5 == len(mustered.state.fighters)
    assert mustered.notes[-1].startswith("In reserve, for want of room")


def test_an_open_table_has_room_too():
    state = game_of(fighter("foe", (2, 2)), tile=[], setting="zone-mortalis", size=[24, 24]).state
    assert math.dist(joined(CLEAN, state).fighters[0].at, (2, 2)) > 20


def test_with_no_ground_a_gang_stands_on_a_platform():
    tables = {"setting": "sector-mechanicus", "environment": "sump sea", "size": [24, 24], "tile": []}
    (vex,) = joined(CLEAN, game_of(**tables, feature=[feature("platform", (15, 15))]).state).fighters
    assert vex.z == 3
    assert shapely.box(12, 12, 18, 18).contains(shapely.Point(vex.at))


@pytest.mark.parametrize(
    "cell", ["lasgun and stub gun", "Lasgun & Stub Gun", "lasgun / stub gun", "Lasgun (15) + stub gun"]
)
def test_two_weapons_in_one_cell_are_both_found(cell):
    mustered = muster(
        game_of().state, roster_in(f"Name,M,WS,BS,S,T,W,I,A,Ld,Cl,Wil,Int,Weapons\nAsh,5,4,4,3,3,1,4,1,7,7,7,7,{cell}")
    )
    assert ([weapon.name for weapon in mustered.fighters[0].weapons], mustered.unmatched) == (
        ["lasgun", "stub gun"],
        [],
    )


def test_a_gang_that_replaces_another_keeps_its_colour_in_a_save_and_a_board_file(tmp_path):
    game = load("airlock-nine")
    _, other = game.state.gangs
    game.play(**muster(game.state, read_roster(TEMPLATE), instead_of="Escher").step)
    game.save(tmp_path / "game.selene")
    write_board(game.state, tmp_path / "board.toml", (BOARDS / "airlock-nine.toml").read_text(encoding="utf-8"))
    for state in (game.state, load(tmp_path / "game.selene").state, load(tmp_path / "board.toml").state):
        assert state.gangs == ["My Gang", other]


def test_a_total_under_any_column_is_no_skill_or_weapon():
    roster = roster_in("Name,M,Weapons,Skills,Cost\nPip,5,lasgun,,45\n,,,Total,45\n,,TOTAL:,,45")
    (pip,) = roster.fighters
    assert (pip.weapons, pip.skills) == (("lasgun",), ())


def test_a_weapon_that_is_defined_later_arms_all_who_carry_it(tmp_path):
    game = game_of(fighter("ash", (2, 6), wargear=["Stiletto sword", "respirator", "stiletto sword"]))
    game.play(do="add-weapon", weapon={"name": "Stiletto Sword", "long": "E", "strength": "S+1", "ap": -1})
    write_board(game.state, tmp_path / "board.toml")
    game.save(tmp_path / "game.selene")
    for state in (game.state, load(tmp_path / "game.selene").state, load(tmp_path / "board.toml").state):
        ash = state.fighters["ash"]
        assert ash.wargear == ("respirator",) and [w.profiles[0].strength_for(3) for w in ash.weapons] == [4, 4]
    with pytest.raises(IllegalStep, match="already a weapon"):
        game.play(do="add-weapon", weapon={"name": "Boltgun", "long": 24})
