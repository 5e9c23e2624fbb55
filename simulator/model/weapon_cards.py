"""A weapon's figures as its card prints them, in and out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import BeforeValidator

from simulator.model.errors import IllegalStep
from simulator.model.fields import (
    STRICT_KEYS,
    Count,
    Length,
    Modifier,
    Names,
    Text,
    TomlTable,
    checked,
    one_line,
    one_of,
)
from simulator.model.weapons import Profile, Weapon, WeaponType

TypeWord = Annotated[WeaponType, one_of("weapon type", WeaponType)]
NEWER_EDITION = (
    "these are profiles of Necromunda's 2026 edition, with a Save stat or Lethality. "
    "Its numbers mean other things, so Selene takes only the 2023 edition's"
)
EXAMPLE = 'Rivet gun 6" 18" +1 - 4 -1 2 4+ Rending'
BLANKS = ("", "-", "–", "—", "−", "*")  # a star stands where a trait replaces the figure
DASH = "[-–—]"
RANGE, MODIFIER = rf"""(?:\d\d?["″”]?|[ET*]|S ?[x×] ?\d|{DASH})""", rf"(?:[-–−+]\d|[0*]|{DASH})"
STRENGTH, DAMAGE = rf"(?:\d\d?|S(?: ?[-+] ?\d)?|\*|{DASH})", rf"(?:D?\d|\*|{DASH})"
# Short and long range, short and long accuracy, Strength, AP, Damage and Ammo.
FIGURES = (RANGE, RANGE, MODIFIER, MODIFIER, STRENGTH, MODIFIER, DAMAGE, rf"(?:\d\+?|\*|{DASH})")
ROW = r"(.*?)" + "".join(rf" ({figure})" for figure in FIGURES) + r"(?: (?![-+\d])(.*)| -)?"


def _pair(value: Any) -> Any:
    pair = re.split(r"\s*[/,;]\s*|\s+", value.strip()) if isinstance(value, str) else value
    if not isinstance(pair, list) or len(pair) != 2:
        raise ValueError("two numbers are needed, for Short and Long range, such as [1, 0]")
    return [0 if one in BLANKS else one for one in pair]


@dataclass(frozen=True, kw_only=True)
class ProfileEntry:
    __pydantic_config__ = STRICT_KEYS

    name: Text = ""
    type: TypeWord | None = None
    short: Length = 0.0
    long: Length = 0.0
    accuracy: Annotated[tuple[Modifier, Modifier], BeforeValidator(_pair)] = (0, 0)
    strength: Count = 0
    ap: Modifier = 0
    damage: Count = 1
    ammo: Count = 0
    traits: Names = ()


def read_profile(table: TomlTable) -> Profile:
    """Besides numbers, a range may be T, E or Sx3, a Strength S or S+1, and any figure a dash or a star."""
    said = {key: re.sub(r"\s", "", str(value)).upper() for key, value in table.items()}
    table = table | {key: 0 for key in ("short", "long", "strength", "ap", "damage", "ammo") if said.get(key) in BLANKS}
    if said.get("accuracy") in BLANKS:
        table["accuracy"] = [0, 0]
    short, long = said.get("short", ""), said.get("long", "")
    if long in (*BLANKS, "E") and re.match("[ETS]", short):  # older cards print a lone range first
        short, long = "", short
        table |= {"short": 0}
    implied = {"T": ["Template"], "E": ["Melee"]}.get(long, [])
    if implied:
        table |= {"short": 0, "long": 0}
    elif short == "E":
        table["short"], implied = 0, ["Melee", "Versatile"]
    near, far = (re.fullmatch(r'S[X×*](\d+)"?', text) for text in (short, long))
    adds = re.fullmatch(r"S(?:([-+])(\d+))?", said.get("strength", ""))
    table |= {key: found[1] for key, found in (("short", near), ("long", far)) if found}
    entry = checked(ProfileEntry, table | ({"strength": adds[2] or 0} if adds else {}))
    traits = tuple(re.sub(r"(?i)^blast ?\(?\*\)?$", 'Blast 5"', text) for text in entry.traits if text not in BLANKS)
    profile = Profile(**vars(entry), thrown=bool(far), short_thrown=bool(near), adds_strength=bool(adds))
    profile = replace(profile, traits=traits)
    return replace(
        profile,
        strength=-entry.strength if adds and adds[1] == "-" else entry.strength,
        ap=entry.ap if said.get("ap", "").startswith("+") else -abs(entry.ap),
        traits=(*traits, *(trait for trait in implied if not profile.lists(trait))),
    )


def weapon_of(name: str, profiles: Sequence[Profile]) -> Weapon:
    """Of profiles that each have a type. The weapon takes that of its first gun, and only the others keep theirs."""
    type = next((one.type for one in profiles if one.type != "melee"), None) or "melee"
    return Weapon(name, type, tuple(replace(one, type=None) if one.type == type else one for one in profiles))


def row_table(figures: Sequence[str], traits: str) -> TomlTable:
    """The eight figures of a row, under their keys."""
    short, long, at_short, at_long, *rest = figures
    table: TomlTable = {"short": short, "long": long, "accuracy": [at_short, at_long], "traits": traits}
    return table | dict(zip(("strength", "ap", "damage", "ammo"), rest, strict=True))


def card_table(card: str) -> TomlTable:
    """A weapon's name and profiles, from its rows. The name may have a line above them, and traits a line below."""
    if re.search(r"\blethality\b", card, re.I):
        raise IllegalStep(NEWER_EDITION)
    name, profiles = "", list[TomlTable]()
    for line in filter(None, (one_line(line.replace("|", " ")) for line in card.splitlines())):
        if row := re.fullmatch(ROW, f" {line}", re.I):
            profiles.append(row_table(row.groups()[1:9], row[10] or "") | {"name": row[1].strip(" -–—•↳")})
        elif re.search(r"\b(?:AP|Rng|Acc)\b", line, re.I) or re.fullmatch(r"S L S L.*", line):
            continue  # a heading
        elif len(re.findall(r"(?<!\S)[-+]?\d", line)) > 3:
            raise IllegalStep(f'"{line[:60]}" does not have the eight figures of a row, such as {EXAMPLE}')
        elif profiles:
            profiles[-1]["traits"] += f", {line}"
        else:
            name = line
    if not profiles:
        raise IllegalStep(f"a card needs a row of eight figures, such as {EXAMPLE}")
    if not name:
        name, profiles[0]["name"] = profiles[0]["name"], "standard" if len(profiles) > 1 else ""
    return {"profile": profiles} | ({"name": name} if name else {})


def profile_table(profile: Profile) -> TomlTable:
    """What `read_profile` reads back, without the keys that have their defaults."""
    table: TomlTable = {key: getattr(profile, key) for key in vars(ProfileEntry())}
    table = {key: value for key, value in table.items() if value != getattr(ProfileEntry, key)}
    if profile.short_thrown:
        table["short"] = f"Sx{profile.short:g}"
    if profile.thrown:
        table["long"] = f"Sx{profile.long:g}"
    if profile.adds_strength:
        table["strength"] = f"S{profile.strength:+}".removesuffix("+0")
    if profile.ap > 0:
        table["ap"] = f"+{profile.ap}"
    return {key: list(value) if isinstance(value, tuple) else value for key, value in table.items()}


def weapon_table(weapon: Weapon) -> TomlTable:
    """As a `[[weapon]]` table has it."""
    first, *others = profiles = [profile_table(profile) for profile in weapon.profiles]
    return {"name": weapon.name, "type": weapon.type} | ({"profile": profiles} if others or "name" in first else first)
