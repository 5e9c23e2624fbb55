"""Charges and fights: whom to attack, and with what."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from simulator.geometry.measure import within
from simulator.geometry.paths.shortest import Route
from simulator.geometry.work import finished
from simulator.model.fields import Modifier
from simulator.model.fighters import Fighter
from simulator.model.words import capital, counted, inches, listed, percent, short_inches, tallied
from simulator.odds.fights import FightCheck, checking_fight
from simulator.odds.figures import harm_rows, left_out_of, left_out_words
from simulator.odds.moves import D3_ROLLS, charge_ranges
from simulator.odds.preview import Preview
from simulator.rules.close_combat.arms import in_hand, name_in_hand, ways_to_arm
from simulator.rules.close_combat.charging import charge_range, charge_route
from simulator.rules.close_combat.fighting import IN_REACH, stand_off
from simulator.rules.close_combat.melee import attack_dice
from simulator.rules.core.measuring import enemies
from simulator.rules.core.reach import opponents_of
from simulator.ui.board.moves import draw_reach
from simulator.ui.board.scene import Scene
from simulator.ui.board.shots import draw_ghost, draw_risks
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.widgets import Button, Column, TextField, switch, tick_box
from simulator.ui.panels import cards, figures
from simulator.ui.panels.cards import Card
from simulator.ui.panels.figures import faces_asked, figure, named, needs_asked
from simulator.ui.session.selection import toggled
from simulator.ui.session.session import Session
from simulator.ui.tools import reach
from simulator.ui.tools.actions import OneAction
from simulator.ui.tools.tool import Pointer, attempt


class CloseCombat(OneAction):
    fills_panel = True
    picking = False  # the list of weapons is open

    def check(self, step: dict[str, Any], weapons: Sequence[str]) -> FightCheck | None:
        """None until the pointer has rested, or if the rules forbid it."""
        step, state = step | {"weapons": list(weapons)}, self.session.state
        work = partial(checking_fight, state, step)
        found = self.session.answers.later(f"fight with {weapons}", step, lambda: attempt(lambda: finished(work())))
        return found if isinstance(found, FightCheck) else None

    def ways(self, fighter: Fighter) -> list[tuple[str, ...]]:
        return self.session.answers.remember("ways to arm", fighter.id, partial(ways_to_arm, fighter))

    def weapons(self, fighter: Fighter) -> tuple[str, ...]:
        """Those chosen, or else those that the rules would take."""
        return tuple(name_in_hand(fighter, weapon) for weapon in in_hand(fighter, self.step.get("weapons", ())))

    def show_odds(self, scene: Scene, fighter: Fighter, step: dict[str, Any]) -> None:
        if check := self.check(step, self.weapons(fighter)):
            scene.over.append(partial(draw_risks, scene.state, check.preview.risks))
            scene.headline += f" {check.target.name} goes down: {figure(check.preview, check.falls(check.target))}."

    def type_modifier(self, typed: str) -> None:
        if (modifier := self.session.notices.read(Modifier, typed.strip() or "0")) is not None:
            self.step["modifier"] = modifier

    @property
    def is_holding(self) -> bool:
        return self.picking

    def cancel(self) -> bool:
        was_picking, self.picking = self.picking, False
        return was_picking

    def heading(self, column: Column, fighter: Fighter, target: Fighter, step: dict[str, Any]) -> None:
        """Its picker lists each way to be armed, with the chance that it puts the target down."""
        state, chosen = self.session.state, self.weapons(fighter)
        picker = switch("Weapon", self, "picking", "Choose what to fight with")
        cards.heading(
            column, named(column, state, fighter), named(column, state, target), picker, capital(listed(chosen))
        )
        if not self.picking:
            return
        column.heading(f"The chance to down {target.name}")
        tip = f"The chance that {target.name} ends Seriously Injured or Out of Action"
        for names in self.ways(fighter):
            is_chosen = sorted(names) == sorted(chosen)
            one = self.check(step, chosen if is_chosen else names)
            choose = Button(listed(names).capitalize(), partial(self.step.update, weapons=list(names)), is_chosen, tip)
            column.option(choose, figure(one.preview, one.falls(target)) if one else cards.WAITING)
        column.take(6)

    def verdict(self, column: Column, fighter: Fighter, target: Fighter, step: dict[str, Any]) -> None:
        words, theme = cards.WAITING, column.theme
        if check := self.check(step, self.weapons(fighter)):
            theirs, own = check.falls(target), check.falls(fighter)
            words = f"{target.name} goes down {figure(check.preview, theirs)} of the time"
            words = words if theirs else f"{target.name} cannot be put down"
            words += f", and {fighter.name} {figure(check.preview, own)}." if own and theirs else "."
        cards.verdict(column, words, {target.name: theme.accent, fighter.name: theme.stray})

    def odds_panel(self, column: Column, fighter: Fighter, target: Fighter, step: dict[str, Any]) -> bool:
        """Returns whether the working is unfolded."""
        theme, chosen = column.theme, self.weapons(fighter)
        check = self.check(step, chosen)
        preview = check.preview if check else None

        def roll_card(card: Card, roll: str, about: Fighter) -> None:
            needs = sorted({str(need) for need in needs_asked(preview, roll, about).values()})
            need = f"{listed(needs, 'or')}, by weapon" if len(needs) > 1 else ""
            exact = not preview or preview.exact
            cards.card(column, card._replace(faces=faces_asked(preview, roll, about), need=need, exact=exact))

        def hurt(one: Fighter) -> Fraction | None:
            return 1 - preview.injuries(one.id)["unharmed"] if preview else None

        roll_card(Card("fight", "Hit", target.name, theme.accent, check.hits if check else None), "hit", fighter)
        cards.link(column, "if it hits")
        saves = [("Save", _saves(preview, target, [weapon.name for weapon in in_hand(fighter, chosen)]))]
        roll_card(Card("fighter", "Wound", target.name, theme.accent, hurt(target), rows=saves), "wound", target)
        cards.link(column, f"if {target.name} strikes back")
        roll_card(Card("risk", "Wound", fighter.name, theme.stray, hurt(fighter)), "wound", fighter)
        column.take(10)
        figures.fate(column, preview, target)
        figures.dangers(column, preview, fighter.id, target.id)
        column.note(left_out_words(left_out_of(fighter, target)))
        dice = [weapon.name for weapon in attack_dice(fighter, in_hand(fighter, chosen), step["do"] == "charge")]
        if not cards.more(column, f"{counted(len(dice), 'attack')}: {tallied(dice)}"):
            return False
        column.field(TextField("Other modifier to hit", f"{self.step.get('modifier', 0):+}", self.type_modifier), 0.25)
        if check:
            figures.working(column, [(f"Hits {target.name}", percent(check.hits)), *check.working()])
            figures.injuries(column, preview, target)
            figures.injuries(column, preview, fighter)
            figures.chance_rows(column, "Other dangers", harm_rows(check.preview, fighter.id, target.id))
            column.note(check.preview.caveat)
        return True


def _saves(preview: Preview | None, target: Fighter, weapons: Sequence[str]) -> str:
    """One for each weapon, where they differ."""
    if not preview:
        return cards.WAITING
    asked = needs_asked(preview, "save", target)
    needs = {weapon: str(asked.get(weapon) or asked.get("") or "none") for weapon in weapons}
    if len(alike := set(needs.values())) == 1:
        return alike.pop()
    return " · ".join(f"{weapon} {need}" for weapon, need in needs.items())


class Fight(CloseCombat):
    tip = "Choose the weapons. Click other enemies in the fight to split the attacks. Enter rolls them."

    def __init__(self, session: Session, name: str, step: dict[str, Any]) -> None:
        super().__init__(session, name, step | {"target": [step["target"]]})

    def tick(self, enemy: str) -> None:
        self.step["target"] = toggled(self.step["target"], enemy) or [enemy]

    def click(self, pointer: Pointer) -> None:
        if pointer.fighter and self.actor and pointer.fighter in opponents_of(self.session.state, self.actor):
            self.tick(pointer.fighter.id)

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        targets = [f for f in scene.state.on_board if f.id in self.step["target"]]
        scene.over += [partial(_ring, target) for target in targets]
        if self.actor and targets:
            scene.headline = f"{self.actor.name} fights {listed(target.name for target in targets)}."
            self.show_odds(scene, self.actor, self.step)

    def panel(self, column: Column) -> None:
        if not (fighter := self.actor):
            return
        state, targets = self.session.state, self.step["target"]
        self.heading(column, fighter, state.fighters[targets[0]], self.step)
        self.verdict(column, fighter, state.fighters[targets[0]], self.step)
        if len(ticks := [(enemy, enemy.id in targets) for enemy in opponents_of(state, fighter)]) > 1:
            column.chips([tick_box(f.name, partial(self.tick, f.id), on) for f, on in ticks], "Targets")
        if len(targets) > 1:
            column.note(f"The attacks are dealt in turn to {listed(state.fighters[id].name for id in targets)}.")
        self.odds_panel(column, fighter, state.fighters[targets[0]], self.step)

    def buttons(self) -> list[Button]:
        return self.roll_buttons(dict(self.step))


def _ring(target: Fighter, canvas: Canvas) -> None:
    canvas.ring(target.at, target.radius + canvas.inches(10), canvas.theme.accent, 3)


class Charge(CloseCombat):
    tip = "Point at an enemy for the odds of getting there. Click to hold the charge."
    target: str | None = None
    held = leaping = False

    @property
    def hint(self) -> str:
        return "The charge is held, and ready to roll." if self.held else self.tip

    def point(self, pointer: Pointer | None) -> None:
        self.pointer = pointer
        if not self.held and pointer and self.actor and pointer.fighter in enemies(self.session.state, self.actor):
            self.target = pointer.fighter.id if pointer.fighter else None

    def click(self, pointer: Pointer) -> None:
        self.held = False
        self.point(pointer)
        self.held = bool(pointer.fighter and pointer.fighter.id == self.target)

    @property
    def charge(self) -> dict[str, Any]:
        return self.step | {"target": self.target} | ({"leap": True} if self.leaping else {})

    def arrives(self, fighter: Fighter) -> Fraction | None:
        """It waits for the step to be played: a long weapon, a fallen target or a leap each change it."""
        check = self.check(self.charge, self.weapons(fighter))
        return check.arrives if check else None

    def stops_short(self, fighter: Fighter, target: Fighter) -> Route | None:
        """The way into reach of a long weapon, if that is the charge's usual one."""
        weapons = tuple(self.step.get("weapons", ()))
        find = partial(stand_off, self.session.state, fighter, target, weapons)
        found = self.session.answers.remember("stand off", (fighter.id, target.id, weapons), find)
        return found.way if found and found.stops[0] == IN_REACH and not self.leaping else None

    @property
    def plan(self) -> tuple[Fighter, Fighter, Route | str] | None:
        state, fighter = self.session.state, self.actor
        if not fighter or not (target := state.fighters.get(self.target or "")):
            return None
        if short := self.stops_short(fighter, target):
            return fighter, target, short
        leaps_a_gap = self.leaping and not state.rules.low_gravity
        way = partial(attempt, partial(charge_route, state, fighter, target, leaps_a_gap))
        return fighter, target, self.session.answers.remember("charge", (fighter.id, target.id, leaps_a_gap), way)

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        if not (fighter := self.actor):
            return
        for roll in (reach.LEAST_ROLL, reach.GREATEST_ROLL):
            if region := reach.charge(self.session, fighter, roll):
                scene.under.append(partial(draw_reach, reach=region))
        if (plan := self.plan) and not isinstance(way := plan[2], str):
            label = f"Charge {inches(way.cost)} · {cards.figure(self.arrives(fighter))}"
            scene.over.append(
                lambda canvas: draw_ghost(canvas, plan[0], way.points, canvas.theme.accent, label, heights=way.heights)
            )
            scene.headline = f"{plan[0].name} → {plan[1].name}. {label}."
            self.show_odds(scene, fighter, self.charge)

    def panel(self, column: Column) -> None:
        if not (plan := self.plan):
            super().panel(column)
            return
        (fighter, target, way), state = plan, self.session.state
        self.heading(column, fighter, target, self.charge)
        if isinstance(way, str):
            cards.verdict(column, f"No charge: {way}.", ink=column.theme.dim)
            return
        ranges = sorted(charge_ranges(fighter))
        if falls_short := self.arrives(fighter) == 0 and not within(way.cost, ranges[-1]):
            longest = f"the longest charge is {short_inches(ranges[-1])}"
            cards.verdict(column, f"Too far: it takes {inches(way.cost, *ranges)}, and {longest}.")
        else:
            self.verdict(column, fighter, target, self.charge)
        has_edges = fighter.z != target.z or state.terrain(fighter.z).level.has_drops
        if state.rules.low_gravity or self.leaping or (has_edges and not way.leaps):
            no_leap = self.refusal(self.step | {"target": target.id, "leap": True}, "no leap")
            over = "Straight over low obstacles and fighters" if state.rules.low_gravity else "Across a gap, or down"
            tip = f"{over}, on an Initiative test"
            choose = partial(setattr, self, "leaping")
            column.chips(
                [
                    Button("On foot", partial(choose, False), not self.leaping),
                    Button("By a leap", partial(choose, True), self.leaping, tip, no_leap),
                ]
            )
        enough = [roll for roll in D3_ROLLS if within(way.cost, charge_range(fighter, roll))]
        faces = range(enough[0], enough[-1] + 1) if enough and len(ranges) > 1 and not self.leaping else range(0)
        how = "by a leap" if self.leaping or way.leaps else "on foot"
        card = Card("move", "Charge", how, column.theme.text, self.arrives(fighter), faces, sides=len(D3_ROLLS))
        cards.card(column, card._replace(need="" if faces else inches(way.cost, *ranges)))
        if falls_short:
            return
        cards.link(column, f"if {fighter.name} gets there")
        if self.odds_panel(column, fighter, target, self.charge):
            goal = "Into reach" if self.stops_short(fighter, target) else "To base contact"
            column.row(f"{goal}, of {short_inches(ranges[0])} to {short_inches(ranges[-1])}", inches(way.cost, *ranges))

    def buttons(self) -> list[Button]:
        return self.roll_buttons(self.charge) if self.plan else []
