"""A hit, what it can change of a fighter, and the hooks through which traits, armour and skills act on it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from simulator.dice.questions import THE_OTHER_SIDE, Dice, Player
from simulator.geometry.measure import Disc, Point, in_arc
from simulator.model.fighters import Condition, Fighter
from simulator.model.records import changed
from simulator.model.state import State, Token
from simulator.model.weapons import Profile, WeaponType
from simulator.rules.core.catalogue import NO_ABILITIES, Abilities, abilities_of, traits_of
from simulator.rules.core.handling import handling
from simulator.rules.core.hooks import Effect, Modifier, Quality, Trigger
from simulator.rules.core.table import Table

NO_SAVE = 7
Owed = tuple[str, int]  # a line for the ledger, and how many
Sequel = Callable[[Table, Fighter, "Hit"], None]  # what a hit sets off, once the attack's hits are all resolved
Bonuses = tuple[tuple[str, int], ...]  # each with what gives it


class FieldSave(NamedTuple):
    """It ignores AP, and is taken in place of armour."""

    title: str
    need: int
    burns_out: bool  # on a 1, after each hit that it stops
    feature: str = ""  # that lends it; with none, it is the fighter's item of that title
    sequel: Sequel | None = None  # of each hit that it stops. Such a field is rolled before the wound roll
    needs_strength: bool = False  # it cannot stop a hit that has none


class Save(NamedTuple):
    """What goes into an armour roll."""

    suit: int
    ap: int
    bonuses: Bonuses = ()
    worst: int = NO_SAVE  # that it can be made
    uses_up: frozenset[Token] = frozenset()

    def plus(self, source: str, bonus: int) -> "Save":
        return self._replace(bonuses=(*self.bonuses, (source, bonus)))


class InjuryRoll(NamedTuple):
    dice: int
    spare: int = 0  # more dice for a roll of one, of which the mildest counts
    eased_by: tuple[str, ...] = ()
    uses_up: frozenset[Token] = frozenset()


@dataclass(frozen=True)
class Hit:
    """What lands on a fighter."""

    cause: str
    strength: int
    ap: int = 0
    damage: int = 1
    traits: Abilities = NO_ABILITIES
    source: Point | None = None  # for armour that is better from the front
    area: bool = False  # it is from a Blast or a Template
    cover: int = 0  # the bonus to the armour save against one
    pins: bool = True  # if it is from a shot
    sure_to_pin: bool = False  # whatever would keep its victim Standing
    sure_to_wound: bool = False
    no_armour: bool = False
    no_save: bool = False
    fatal: bool = False  # any Injury die that it earns is Out of Action
    save_first: bool = False  # a Web that armour can stop
    shield: FieldSave | None = None  # lent by the terrain
    boosts: tuple[str, ...] = ()  # what has made it worse, for the log and the working
    has_short_range: bool = False  # its weapon has
    roller: Player = THE_OTHER_SIDE  # who rolls its dice
    attacker: str = field(default="", compare=False)  # the id of whoever gets the credit
    melee: bool = False
    reaction: bool = False  # it is a Reaction attack's
    weapon_type: WeaponType = "other"
    virulent: bool = False  # a natural 1 for its Toxin is rolled again
    saps: Bonuses = ()  # to the Toughness of its victim

    @property
    def is_an_attack(self) -> bool:
        """It is a fighter's doing, and not the environment's."""
        return self.roller != THE_OTHER_SIDE

    @classmethod
    def of(cls, cause: str, profile: Profile, attacker: Fighter) -> "Hit":
        strength, area = profile.strength_for(attacker.stats.s), handling(profile, attacker).form != "line"
        roller = Player(attacker.name, attacker.gang)
        hit = cls(cause, strength, profile.ap, profile.damage, traits_of(profile), attacker.at, area, roller=roller)
        return changed(hit, has_short_range=bool(profile.short), attacker=attacker.id)


class Blow(NamedTuple):
    """How a hit came to land."""

    victim: Fighter
    attacker: Fighter | None = None  # None for terrain
    natural: int | None = None  # the hit roll, if it had one of its own
    ranged: bool = False
    short_range: bool = False
    first: bool = True  # of those that one hit roll makes


class Health(NamedTuple):
    """All of a fighter that a hit can change. It is small, so that odds can merge equal ones."""

    wounds: int
    toughness: int
    down: bool
    out: bool = False
    conditions: frozenset[Condition] = frozenset()
    burnt_out: frozenset[FieldSave] = frozenset()
    dazed: bool = False  # it costs them an activation
    used_up: frozenset[Token] = frozenset()  # what works only once in a battle, and has in this attack
    sequels: tuple[Sequel, ...] = ()

    @classmethod
    def of(cls, fighter: Fighter) -> "Health":
        return cls(fighter.wounds, fighter.toughness, fighter.status == "injured", False, frozenset(fighter.conditions))

    def under(self, condition: Condition) -> "Health":
        return self._replace(conditions=self.conditions | {condition})

    def has_used(self, state: State, token: Token) -> bool:
        return token in self.used_up or token in state.tokens

    def then(self, sequel: Sequel) -> "Health":
        return self._replace(sequels=(*self.sequels, sequel))


OUT = Health(0, 0, down=True, out=True)


def _of_the_hit(fighter: Fighter, hit: Hit, *rest: object) -> Abilities:
    return hit.traits


def _of_both(fighter: Fighter, hit: Hit, *rest: object) -> Abilities:
    return hit.traits | abilities_of(fighter)


def _worn_and_carried(fighter: Fighter, *rest: object) -> Abilities:
    return abilities_of(fighter).union(*(traits_of(weapon.profiles[0]) for weapon in fighter.weapons))


# The weapon's traits and the attacker's abilities, as a hit lands.
HIT_LANDS = Modifier[Hit, [Blow, Abilities]](
    lambda blow, traits: traits | abilities_of(blow.attacker) if blow.attacker else traits
)
HIT_TAKEN = Quality[Hit, [Fighter]]()  # and then the victim's
TOUGHNESS = Quality[Bonuses, [Fighter, Hit, Health]]()
WOUND_ROLLS = Quality[int, [Hit, Dice, str]](lambda hit, dice, target: hit.traits)  # how many one hit makes
WOUNDED_ON_A_SIX = Quality[Hit, [Abilities]](lambda traits: traits)
AVOIDS_WOUND = Effect[bool, [Fighter, Hit]]()  # before any save
# Each of these three gives the fighter's health if it takes over from there, and otherwise None.
INSTEAD_OF_WOUNDING = Effect[Health | None, [Fighter, Hit, Health]](_of_the_hit)
INSTEAD_OF_DAMAGE = Effect[Health | None, [Fighter, Hit, Health]](_of_the_hit)
INSTEAD_OF_INJURY = Effect[Health | None, [Fighter, Hit, Health]](_of_the_hit)
INJURY_ROLL = Modifier[InjuryRoll, [Fighter, Health]]()
FLESH_WOUNDED = Effect[Health, [Fighter, Hit, Health]](_of_the_hit)  # by its Injury dice; given the health before them
REPRIEVE = Quality[Token | None, [Fighter]]()  # until it is used up, a worse Injury die is a Flesh Wound
CATCHES_FIRE = Quality[bool, [Fighter]]()
HITS_RESOLVED = Trigger[[Fighter, Hit]](_of_both)
ATTACK_OVER = Trigger[[Fighter, Hit, Fighter | None]](_of_the_hit)  # for each who was hit; last, the attacker

ARMOUR = Quality[int, [Fighter, Hit]]()  # the save of the best suit
SAVE = Modifier[Save, [Fighter, Hit, Health]](_worn_and_carried)
FIELD_DICE = Quality[int, [Hit]](lambda hit: hit.traits)  # of which the lowest counts
FIELDS = Quality[tuple[FieldSave, ...], [Fighter]]()
OWED = Effect[Owed, [Fighter, str]]()  # for going Out of Action; given their fate


def as_it_lands(state: State, hit: Hit, blow: Blow) -> Hit:
    if blow.attacker and not blow.ranged:
        hit = changed(hit, melee=True)
    return HIT_TAKEN.ask(HIT_LANDS.ask(state, hit, blow, hit.traits), blow.victim)


def from_the_front(fighter: Fighter, hit: Hit) -> bool:
    """A blast that is centred on a fighter comes from no side."""
    if not fighter.standing or hit.source is None or hit.source == fighter.at:
        return False
    return in_arc(fighter.at, fighter.facing, Disc(*hit.source))
