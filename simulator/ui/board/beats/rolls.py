"""Dice as beats: each roll with what it needed, and what came of it."""

from collections.abc import Iterable
from itertools import groupby

from simulator.dice.questions import Roll
from simulator.dice.telling import FACES, TESTS, passed, purpose_of, told
from simulator.geometry.measure import Point
from simulator.model.words import capital, listed
from simulator.ui.art.dice import SETTING_UP, DiceCard
from simulator.ui.board.beats.beat import Beat, Script

TUMBLING, CARD_SECONDS, ASIDE_SECONDS = 0.14, 0.42, 0.3
Throw = tuple[Roll, ...]  # dice that are rolled together, for the same thing

# The verdict if it passes, and if it fails; and the colour of each.
VERDICTS = {
    "hit": ("HIT", "MISS", "accent", "text"),
    "wound": ("WOUNDED", "NO WOUND", "accent", "text"),
    "save": ("SAVED", "SAVE FAILS", "text", "accent"),
    "hull": ("HOLED", "HULL HOLDS", "danger", "text"),
    "blaze": ("ABLAZE", "NO FIRE", "accent", "text"),
    "hazard": ("DANGER", "SAFE", "accent", "text"),
    "knockback": ("KNOCKBACK", "STANDS FIRM", "drift", "text"),
    "asphyxiation": ("BREATHES", "GASPS", "air", "air"),
    "ammo": ("STILL LOADED", "NO AMMO", "text", "accent"),
    "gas": ("CHOKES", "UNHARMED", "accent", "text"),
}
# What a high roll does, where "needs" would make a low one read as bad luck for the fighter.
MISHAPS = {"hull": "holed", "blaze": "catches fire", "knockback": "knocked back", "gas": "chokes"}
COUNTS = ("distance", "hits")
MOVES = ("distance", "bearing", "scatter")
A_TEST = ("PASSED", "FAILED", "text", "accent")
CAPTIONS = {
    "wound": ("The hit wounds {}", "The hit does not wound {}"),
    "save": ("{} is saved", "{} is not saved"),
    "bottle": ("The Bottle check of {} is passed", "The Bottle check of {} is failed"),
}


def throws_of(rolls: Iterable[Roll]) -> list[Throw]:
    shown = (roll for roll in rolls if roll.name not in SETTING_UP)
    return [tuple(alike) for _, alike in groupby(shown, lambda roll: (roll.name, roll.need, roll.about))]


def card_of(throw: Throw, name: str = "") -> DiceCard:
    """`name` picks other verdicts than the roll's own."""
    first, passes = throw[0], sum(bool(passed(roll)) for roll in throw)
    name, faces = name or first.name, listed(str(roll.face) for roll in throw)
    if name == "stray":
        risk = f"{capital(first.about) or 'Stray'}: hit on {first.need}"
        return DiceCard("STRAY HIT" if passes else "", f"{risk}, rolled {faces}", throw, "stray", question=risk)
    if name == "injury":
        words = [FACES[str(roll.face)] for roll in throw]
        verdict, detail = (words[0].upper(), "Injury die") if len(throw) == 1 else ("INJURY", listed(words))
        return DiceCard(verdict, detail, throw, question="Injury")
    if name == "priority":
        return DiceCard("", f"Priority, {first.about}: rolled {faces}", throw)
    if passed(first) is None:
        question = capital(purpose_of(name))
        return DiceCard("", _aside(throw, faces), throw, "drift" if name in MOVES else "dim", question=question)
    needs = f"needs {first.need}"
    stake = f"{MISHAPS[name]} on {first.need}" if name in MISHAPS else needs
    if name in VERDICTS:
        success, failure, good, bad = VERDICTS[name]
        purpose = first.purpose if name == "hazard" else ""
        success, failure = ("YES", "NO") if purpose.startswith("To ") else (success, failure)
    else:
        success, failure, good, bad = A_TEST if name in TESTS else ("YES", "NO", *A_TEST[2:])
        purpose = capital(first.purpose or purpose_of(name))
        purpose = f"{first.about}: {purpose}" if first.about not in purpose else purpose
    verdict = failure if not passes else success if passes == 1 else f"{success} ×{passes}"
    question = capital(stake if name in MISHAPS else f"{purpose or purpose_of(name)}, {stake}")
    detail = f"{needs if passes else stake}, rolled {faces}"
    return DiceCard(verdict, detail, throw, good if passes else bad, purpose, question)


def _aside(throw: Throw, faces: str) -> str:
    """Of dice that have no number to make."""
    first = throw[0]
    if first.name == "firepower" and first.need:  # only Rapid Fire counts the shots
        return "Firepower: test for ammo" if any(roll.face == "ammo" for roll in throw) else "Firepower: ammo holds"
    if first.name == "scatter" and first.face == "arrow":
        return "It scatters"
    return f"{first.purpose}: rolled {faces}" if first.purpose and first.name in COUNTS else capital(told(throw))


def _caption(throw: Throw) -> str:
    first, passes = throw[0], any(map(passed, throw))
    if first.about and first.name in CAPTIONS:
        return CAPTIONS[first.name][not passes].format(first.about)
    if first.about and (purpose := TESTS.get(first.name, "to ")) and not purpose.startswith("to "):
        return f"{first.about} {'passes' if passes else 'fails'} the {purpose}"
    return ""


def place_of(script: Script, throw: Throw) -> Point:
    """By the fighter whom it is about. An Injury die names the attacker, who rolls it, so it stays with the action."""
    fighter = None if throw[0].name == "injury" else script.named(throw[0].about)
    return fighter.at if fighter else script.spot or script.state.deck.middle


def roll_out(script: Script, throws: Iterable[Throw], beside: Point | None = None) -> Beat | None:
    """A beat for each verdict, and one for each run of asides. Returns the last."""
    beat = None
    for throw in throws:
        card, at = card_of(throw), beside or place_of(script, throw)
        if beat and not (card.verdict or beat.cards[-1].card.verdict):
            beat.hold_up(card, at, beat.seconds - TUMBLING)
            beat.seconds += ASIDE_SECONDS - TUMBLING
            continue
        seconds = CARD_SECONDS if card.verdict else ASIDE_SECONDS
        beat = script.add(_caption(throw), seconds, at, sound="dice", lands=TUMBLING)
        beat.hold_up(card, at)
    return beat
