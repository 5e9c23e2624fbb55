"""Recovery tests, for the Seriously Injured and the Webbed."""

from simulator.dice.questions import INJURY, Why
from simulator.model.events import Deed
from simulator.model.fighters import Fighter
from simulator.rules.core.actions import turn_order
from simulator.rules.core.hooks import Effect
from simulator.rules.core.measuring import friends_within, status_of
from simulator.rules.core.table import Table
from simulator.rules.harm.hits import OUT, Health
from simulator.rules.harm.injury import MILDEST_FIRST, flesh_wound, record, take_out

RECOVERY_RESULT = Effect[str | None, [Fighter]]()  # a face of the Injury die, in place of the roll
RECOVERY_DICE = Effect[int, [Fighter]]()  # of which the best counts
ASSISTED_DICE = Effect[int, [Fighter, Fighter]]()  # the same, for whoever assists; given the patient


def recovery(table: Table) -> None:
    assisted: set[str] = set()
    for gang in turn_order(table.state):
        for fighter in [
            f for f in table.state.on_board if f.gang == gang and (f.status == "injured" or "webbed" in f.conditions)
        ]:
            if face := RECOVERY_RESULT.ask(table, None, fighter):
                _recover(table, fighter, face, False)
                continue
            free = [f.id for f in friends_within(table.state, fighter, 1) if status_of(table.state, f) == "active"]
            options = (*(name for name in free if name not in assisted), "nobody")
            helper = table.dice.choose("assist", Why(fighter, f"Who helps {fighter.name} recover?"), options)
            assisted.add(helper)
            helped = helper in free
            if helped:
                table.say(f"{table.state.fighters[helper].name} helps {fighter.name}, who keeps the best of the dice")
            dice = ASSISTED_DICE.ask(table, 2, table.state.fighters[helper], fighter) if helped else 1
            dice = RECOVERY_DICE.ask(table, dice, fighter)
            faces = [table.dice.face("injury", INJURY, Why(fighter, "rolls for Recovery")) for _ in range(dice)]
            _recover(table, table[fighter], min(faces, key=MILDEST_FIRST.index), helped)
            if helped and table[fighter].status == "pinned":
                table.credit(Deed("assisted", fighter.id, helper))


def _recover(table: Table, fighter: Fighter, face: str, helped: bool) -> None:
    health = Health.of(fighter)
    if face == "out" and "webbed" in health.conditions:
        captured = table.dice.at_least("webbed", 5, Why(fighter, "rolls to see if they are Captured"))
        fate = "Captured" if captured else "Out Cold"
        take_out(table, fighter, "the web", f"{fighter.name} goes Out of Action in the web, {fate}", None)
        table.add_to_ledger(fate, 1, fighter.gang, fighter.id)
        return
    spared = helped or (face == "serious" and "webbed" in health.conditions)
    health = OUT if face == "out" else health if spared else flesh_wound(health)
    if not health.out:
        wound = "" if spared else ", with a Flesh Wound"
        table.say(f"{fighter.name} {'recovers, and is Pinned' if face == 'flesh' else 'stays down'}{wound}")
    record(table, fighter, health, "their injuries")
    if face == "flesh" and not health.out:
        table.change(fighter, status="pinned")
        table.condition(fighter, "webbed", on=False)
