"""Ammo tests, jams, Unstable weapons and the Reload action."""

from collections import Counter
from collections.abc import Iterable

from simulator.dice.questions import D6, Why, or_more
from simulator.model.errors import IllegalStep, match
from simulator.model.fields import Name
from simulator.model.fighters import Fighter
from simulator.model.state import State, Token
from simulator.model.weapons import Profile, Weapon
from simulator.rules.core import checks
from simulator.rules.core.catalogue import traits_of
from simulator.rules.core.checks import Test
from simulator.rules.core.handling import Reloading, handling, loaded, magazine_of, magazines
from simulator.rules.core.hooks import Effect, Modifier, Trigger
from simulator.rules.core.steps import Offered, action
from simulator.rules.core.table import Table
from simulator.rules.shooting.line_of_fire import gun_of

GONE_FOR_GOOD = {"scarce": "Scarce", "limited": "Limited", "thrown": "a Grenade"}  # what cannot be reloaded
AMMO_BONUS = Modifier[int, [Fighter, Weapon]]()  # from a supply, which a natural 6 uses up
SUPPLY_USED = Effect[bool, [Fighter, Weapon]]()  # uses a supply up, and gives True, so that no second one is
AMMO_ASSURED = Effect[bool, [Fighter, Weapon]]()  # whether a test is passed with no roll
RELOADING = Modifier[Reloading, [Fighter, Weapon, Profile]]()
AMMO_SYMBOLS = Trigger[[Fighter, Weapon, Profile, int]](lambda fighter, weapon, profile, count: traits_of(profile))


def _spent(fighter: Fighter, weapon: Weapon, profile: Profile) -> Token:
    return Token("used up", fighter=fighter.id, about=weapon.title(profile))


def is_spent(state: State, fighter: Fighter, weapon: Weapon, profile: Profile) -> bool:
    """Whether a profile that cannot be reloaded has run out, in every such weapon that the fighter has."""
    return state.tokens.get(_spent(fighter, weapon, profile), 0) >= max(fighter.copies_of(weapon), 1)


def reloading_of(state: State, fighter: Fighter, weapon: Weapon, profile: Profile) -> Reloading:
    how = handling(profile, fighter).reloading
    return how if how == "limited" else RELOADING.ask(state, how, fighter, weapon, profile)


def ammo_test(table: Table, fighter: Fighter, weapon: Weapon, profile: Profile) -> bool:
    why = Why(fighter, f"tests Ammo for the {weapon.name}", "Ammo, on the symbol")

    dice = 2 if handling(profile, fighter).combi else 1
    why = why._replace(label="Ammo, the worse of two") if dice > 1 else why

    def roll(bonus: int) -> bool:
        supply = AMMO_BONUS.ask(table.state, 0, table[fighter], weapon)
        need = max(profile.ammo - bonus - supply, 1)
        passed, six = min(
            table.dice.roll("ammo", D6, why, lambda face: (face >= need, supply and face == 6), or_more(need))
            for _ in range(dice)
        )
        if six:
            SUPPLY_USED.ask(table, False, table[fighter], weapon)
        return bool(passed)

    if not profile.ammo or AMMO_ASSURED.ask(table, False, fighter, weapon):
        return True
    return checks.passes(table, fighter, Test("ammo", traits_of(profile), weapon=weapon), roll)


def check_ammo(table: Table, fighter: Fighter, weapon: Weapon, profile: Profile, tests: int, failed: int = 0) -> None:
    """After an attack that showed so many Ammo symbols, and counts as having `failed` so many tests besides."""
    single_shot = handling(profile, fighter).single_shot
    if not (tests or failed or single_shot) or not table[fighter].on_board:
        return
    failed = 1 if single_shot else failed + sum(not ammo_test(table, fighter, weapon, profile) for _ in range(tests))
    if failed:
        run_out(table, fighter, weapon, profile, jams=failed > 1)
    else:
        table.say(f"{fighter.name}'s {weapon.name} still has ammo")
    if tests:
        AMMO_SYMBOLS.fire(table, fighter, weapon, profile, tests)


def run_out(table: Table, fighter: Fighter, weapon: Weapon, profile: Profile, jams: bool = False) -> None:
    now, name = table[fighter], magazine_of(weapon, profile)
    if loaded(now, weapon, profile) > 0:
        table.change(fighter, empty=(*now.empty, name), jammed=(*now.jammed, name) if jams else now.jammed)
        # A weapon that cannot be reloaded at all simply stays empty.
        others = any(handling(other, fighter).reloading not in GONE_FOR_GOOD for other in weapon.profiles)
        if others and reloading_of(table.state, now, weapon, profile) in GONE_FOR_GOOD:
            table.count_up(_spent(fighter, weapon, profile))
    table.say(f"{fighter.name}'s {name} {'jams for the battle' if jams else 'is Out of Ammo'}")


def _empty_weapons(state: State, fighter: Fighter) -> Offered:
    return ((name, {"weapon": name}) for name in dict.fromkeys(fighter.empty))


def _easiest(state: State, fighter: Fighter, weapon: Weapon, profiles: Iterable[Profile]) -> Profile:
    """The profile that is likeliest to reload."""

    def difficulty(profile: Profile) -> tuple[bool, bool, int]:
        how = reloading_of(state, fighter, weapon, profile)
        return profile.type == "melee", how in GONE_FOR_GOOD, 0 if how == "free" else profile.ammo

    return min(profiles, key=difficulty)


def _to_reload(state: State, fighter: Fighter, weapon: str | None, profile: str | None) -> tuple[str, Weapon, Profile]:
    """What is empty, its weapon, and the profile that is tested. Naming a combi-weapon will do for its empty half."""
    if not fighter.empty:
        raise IllegalStep(f"none of {fighter.name}'s weapons is Out of Ammo")
    carried = magazines(fighter)
    named = match(weapon or fighter.empty[0], carried)
    gun = carried[named][0] if named else gun_of(state, fighter, weapon or fighter.empty[0])
    for name in sorted((name for name in fighter.empty if name in carried), key=lambda name: name != named):
        owner, fed = carried[name]
        if owner == gun and named in (name, gun.name) and (not profile or gun.profile(profile) in fed):
            return name, gun, gun.profile(profile) if profile else _easiest(state, fighter, gun, fed)
    raise IllegalStep(f"{fighter.name}'s {named or gun.name} is not Out of Ammo")


def why_no_reload(state: State, fighter: Fighter, weapon: str | None, profile: str | None = None) -> str | None:
    name, gun, tested = _to_reload(state, fighter, weapon, profile)
    jammed = fighter.jammed.count(name) >= fighter.empty.count(name)
    why = "jammed" if jammed else GONE_FOR_GOOD.get(reloading_of(state, fighter, gun, tested))
    return why and f"the {gun.title(tested) if profile else name} is {why}, and cannot be reloaded"


@action("reload", "Reload", "simple", when=("active", "pinned"), offers=_empty_weapons)
def reload(table: Table, fighter: Fighter, weapon: Name | None = None, profile: Name | None = None) -> None:
    state = table.state
    if problem := why_no_reload(state, fighter, weapon, profile):
        raise IllegalStep(problem)
    name, gun, tested = _to_reload(state, fighter, weapon, profile)
    if done := reloading_of(state, fighter, gun, tested) == "free" or ammo_test(table, fighter, gun, tested):
        table.change(fighter, empty=tuple((Counter(fighter.empty) - Counter([name])).elements()))
        for supplied in (one for one in gun.profiles if reloading_of(state, fighter, gun, one) not in GONE_FOR_GOOD):
            table.count(_spent(fighter, gun, supplied), 0)
    table.say(f"{fighter.name} {'reloads' if done else 'fails to reload'} the {name}")
