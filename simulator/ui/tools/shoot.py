"""Checking a line of fire, a blast or a template, and rolling it."""

from functools import partial
from typing import Any

from simulator.game import check_shot
from simulator.geometry.measure import nearest_on
from simulator.model.fields import Modifier
from simulator.model.fighters import Fighter
from simulator.model.scenery import body_height
from simulator.model.weapons import Profile
from simulator.model.words import capital, sentence
from simulator.odds.at_the_table import warning
from simulator.odds.check import ShotCheck
from simulator.odds.moves import Pull, pulls_after
from simulator.odds.preview import Preview
from simulator.rulebook import RULEBOOK
from simulator.rules.core.catalogue import KINDS
from simulator.rules.core.handling import handling
from simulator.rules.core.measuring import opposed
from simulator.rules.core.sight import sight_from
from simulator.rules.shooting.declaring import eligible
from simulator.rules.shooting.line_of_fire import SPLITS_FIRE, other_sidearms
from simulator.ui.art.unseen import draw_unseen
from simulator.ui.board.inset import EyePicture, ShooterView
from simulator.ui.board.moves import draw_pulls
from simulator.ui.board.scene import Scene
from simulator.ui.board.shots import draw_consequences, draw_shot
from simulator.ui.kit.theme import Colour, Theme
from simulator.ui.kit.widgets import Button, Column, TextField, switch, tick_box
from simulator.ui.panels import cards
from simulator.ui.panels import shot as shot_panel
from simulator.ui.panels.figures import named
from simulator.ui.session.session import Session
from simulator.ui.tools.guns import Gun, GunTool
from simulator.ui.tools.terrain import door_at, feature_at, show_name
from simulator.ui.tools.tool import Pointer, attempt, to_hundredths

SHORTEST_VIEW, TALLEST_VIEW = 120, 380
EDITS = ("set", "move-feature", "turn", "place", "place-group", "move", "deploy")  # the line stays through these


def covers_an_area(profile: Profile) -> bool:
    return handling(profile).form != "line"


class Shoot(GunTool):
    key, name = "S", "Shoot"
    shift_means = "Change sides"
    follows_battle = on_audience_strip = fills_panel = True
    tip = "Check a line of fire: where a miss goes, whom it can hit, and whether it breaches."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.aim: dict[str, Any] = {}  # the last target, which shows while the pointer is on nothing
        self.held = False
        self.overrules: dict[str, Any] = {}
        self.picking = False  # the list of weapons is open
        self._eye = EyePicture(partial(session.answers.gradually, "eye view"))

    def show(self, check: ShotCheck) -> None:
        self.session.selection.select([check.shot.shooter.id])
        self.aim = {"target": check.aim.target} if check.aim.target else {"point": check.aim.point}
        self.picked[check.shot.shooter.id] = check.shot.weapon.name, check.shot.profile.name

    @property
    def hint(self) -> str:
        if not self.actor:
            return "Click the fighter who shoots."
        if not self.gun(self.actor):
            return self.no_gun(self.actor)
        if self.held:
            back = "" if self.session.state.battle else " Click the target again to shoot back."
            return f"The line is held, and ready to roll.{back}"
        return "Point at an enemy, the hull or a door. Click to hold the line."

    def pointed_at(self, pointer: Pointer | None) -> dict[str, Any]:
        state, shooter = self.session.state, self.actor
        if not pointer or not shooter:
            return {}
        if other := pointer.fighter:
            friend = other.id == shooter.id or (
                not opposed(state, shooter, other) and len(state.gangs) > 1 and not pointer.shift
            )
            return {} if friend else {"target": other.id}
        if (gun := self.gun(shooter)) and covers_an_area(gun[1]):
            return {"point": pointer.place()} if state.deck.tile_at(pointer.at) else {}
        if (feature := feature_at(self.session, pointer)) and (feature.volatile or KINDS[feature.kind].toughness):
            return {"target": feature.id}
        if (door := door_at(state, pointer)) in state.shut:
            return {"point": nearest_on(to_hundredths(pointer.at), *state.deck.door_spans[door])}
        walls = state.terrain().walls
        gaps = walls.gaps(pointer.at)[0]
        if (
            len(gaps)
            and gaps.min() <= pointer.slack + state.layout.wall_thickness / 2
            and walls.tags[gaps.argmin()].kind == "hull"
        ):
            return {"point": nearest_on(to_hundredths(pointer.at), *state.deck.faces[gaps.argmin()].ends)}
        return {}

    def point(self, pointer: Pointer | None) -> None:
        self.pointer = pointer
        if not self.held and pointer and pointer.fighter and (aim := self.pointed_at(pointer)) and aim != self.aim:
            self.aim, self.overrules = aim, {}

    def click(self, pointer: Pointer) -> None:
        aim = self.pointed_at(pointer)
        if pointer.fighter and self.held and aim == self.aim:
            self.swap()
        elif aim:
            self.aim, self.held, self.overrules = aim, True, self.overrules if aim == self.aim else {}
        elif pointer.fighter:
            self.session.selection.select([pointer.fighter.id])
            self.overrules = {}
        else:
            self.held = False

    def swap(self) -> None:
        if self.actor and self.aim.get("target") in self.session.state.fighters:
            target, self.aim = self.aim["target"], {"target": self.actor.id}
            self.session.selection.select([target])
            self.held, self.overrules = False, {}

    @property
    def is_holding(self) -> bool:
        return bool(self.all_guns or self.picking or self.aim)

    def cancel(self) -> bool:
        was_picking, self.picking = self.picking, False
        return self.close_list() or was_picking or self.let_go()

    def let_go(self) -> bool:
        had, self.aim, self.held, self.overrules = bool(self.aim), {}, False, {}
        return had

    def played(self, step: dict[str, Any]) -> None:
        if step.get("do") not in EDITS:
            self.let_go()
            self.pointer = None  # so that the result is not hidden behind a new line

    @property
    def step(self) -> dict[str, Any] | None:
        aimed = self.pointer, self.aim, self.held, self.session.selection.level
        key = self, self.actor, *aimed, dict(self.overrules), dict(self.picked)
        return self.session.answers.remember("shot step", key, self._step)

    def _step(self) -> dict[str, Any] | None:
        shooter, state = self.actor, self.session.state
        aim = self.aim if self.held else self.pointed_at(self.pointer) or self.aim
        if not shooter or not aim or not (gun := self.gun(shooter)):
            return None
        if "target" in aim and (aim["target"] == shooter.id or not _there(self.session, aim["target"])):
            return None
        keys = {"weapon": gun[0].name} | ({"profile": gun[1].name} if len(gun[0].profiles) > 1 else {})
        overrules = self.overrules if aim == self.aim else {}
        overrules = overrules | {
            k: [id for id in overrules[k] if id in state.fighters] for k in ("include", "exclude") if k in overrules
        }
        do = "blind-fire" if shooter.status in RULEBOOK.actions["blind-fire"].when else "shoot"
        return {"do": do, "fighter": shooter.id, **aim, **keys, **overrules}

    @property
    def check(self) -> ShotCheck | str | None:
        session, step = self.session, self.step
        return (
            session.answers.remember(
                "shot", step, lambda: attempt(lambda: check_shot(session.state, step, hurried=True))
            )
            if step
            else None
        )

    def whole(self, check: ShotCheck) -> Preview | None:
        """The step played through, once the pointer has rested."""
        only_this_check = check.playing  # two bound methods are equal only if they are of one object
        self.session.answers.later("whole shot", only_this_check, lambda: check.whole)
        return check.played

    def close_calls(self, check: ShotCheck) -> str:
        return warning(self.session.answers.later("close calls", self.step, lambda: check.close_calls) or [])

    def pulls(self, check: ShotCheck) -> list[Pull]:
        shot = check.shot
        if not (check.chances.breach and shot.form == "line" and (breach := shot.breach)):
            return []
        return self.session.answers.later("pulls", breach, lambda: pulls_after(check.state, breach)[1]) or []

    def draw(self, scene: Scene, dragged_from: Pointer | None) -> None:
        if shooter := self.actor:
            eye = shooter.at, shooter.z, body_height(shooter)
            seen = self.session.answers.remember("sight", eye, partial(sight_from, scene.state, *eye), scene.state)
            scene.under.append(partial(draw_unseen, state=scene.state, seen=seen))
            if not self.gun(shooter):
                scene.headline = f"{shooter.name} has no {self.wanted}."
        if not self.pointed_at(self.pointer):
            show_name(self.session, scene, self.pointer)
        if isinstance(check := self.check, ShotCheck):
            scene.over.append(partial(draw_shot, check=check))
            if self.whole(check):
                scene.over.append(partial(draw_consequences, check=check))
            lost = [pull for pull in self.pulls(check) if pull.lost]
            scene.over.append(partial(draw_pulls, pulls=lost, lead="If it breaches"))
            scene.headline = shot_panel.headline(check)
            if check.shot.target and self.session.shows_shooter_view:
                scene.shooter_view = self._shooter_view(check)

    def _shooter_view(self, check: ShotCheck) -> ShooterView:
        answers, pointer = self.session.answers, self.pointer
        if not answers.resting:
            answers.redraw_at_rest()
        on_the_board = pointer.at if pointer and check.state.deck.tile_at(pointer.at) else None
        return ShooterView(check.state, check.shot, answers.resting, on_the_board)

    def involved(self, theme: Theme) -> dict[str, Colour]:
        if not isinstance(check := self.check, ShotCheck):
            return {}
        target = {check.shot.target.id: theme.accent} if check.shot.target else {}
        return dict.fromkeys(check.chances.others, theme.stray) | target

    def panel(self, column: Column) -> None:
        check, shooter = self.check, self.actor
        if isinstance(check, ShotCheck):
            self._check_panel(column, check)
            return
        if not shooter:
            cards.invite(column, self.name, self.hint, self.tip)
            return
        gun, who = self.gun(shooter), named(column, self.session.state, shooter)
        picked = capital(gun[0].title(gun[1])) if gun else ""
        cards.heading(column, who, (cards.WAITING, column.theme.dim), self.picker() if gun else None, picked)
        cards.verdict(column, (sentence(check) if check else "Point at a target.") if gun else self.no_gun(shooter))
        self.gun_chips(column, shooter)

    def picker(self) -> Button:
        return switch("Weapon", self, "picking", "Choose the weapon, and how it is fired")

    def _check_panel(self, column: Column, check: ShotCheck) -> None:
        shot, whole = check.shot, self.whole(check)
        shot_panel.title(column, check, self.picker())
        if self.picking:
            self.gun_chips(column, shot.shooter)
            self.second_pistol_chips(column, check)
            self.firepower_chips(column, check)
        shot_panel.verdict(column, check)
        shot_panel.chances(column, check)
        shot_panel.consequences(column, check, whole, partial(self._eye_view, column, check) if shot.target else None)
        if not cards.more(column, shot_panel.summary(check)):
            return
        if shot.target or not (check.reason or shot.automatic):
            column.heading("If it looks otherwise on your table")
            self.overrule_chips(column, check)
            self.modifier_field(column, check)
        column.note(self.close_calls(check) if whole else "", column.theme.text)
        shot_panel.working(column, check, whole)
        if whole and (pulls := self.pulls(check)):
            column.note(shot_panel.pull_sentence(pulls, "A breach there"), column.theme.drift)

    def _eye_view(self, column: Column, check: ShotCheck, room: int) -> None:
        """It takes the room that is left, and gives way to its cover line where that is too little."""
        gui = column.gui
        height = min(room / gui.unit - 8, TALLEST_VIEW)
        if height >= SHORTEST_VIEW and self.session.shows_shooter_view and not cards.is_unfolded(column):
            rect, view = column.take(height, 8), self._shooter_view(check)
            self._eye.draw(gui.surface, rect, view, gui.theme, gui.unit, gui.style)
        elif not check.reason:
            cover = "In the open" if check.cover == "open" else f"{capital(check.cover)} cover"
            cards.line(column, "eye", cover, gui.theme.text)

    def pick(self, shooter: Fighter, gun: Gun) -> None:
        super().pick(shooter, gun)
        self.picking = False
        self.overrules.pop("second", None)
        self.overrules.pop("second_target", None)
        self.overrules.pop("firepower", None)

    def overrule(self, key: str, value: Any) -> None:
        """Choosing the same again takes the overrule back."""
        if self.overrules.pop(key, None) != value:
            self.overrules[key] = value
        if "second" not in self.overrules:
            self.overrules.pop("second_target", None)
        self.held = True

    def tick(self, id: str, at_risk: bool) -> None:
        undone, made = ("include", "exclude") if at_risk else ("exclude", "include")
        if id in self.overrules.get(undone, ()):
            self.overrules[undone] = [other for other in self.overrules[undone] if other != id]
        else:
            self.overrules[made] = [*self.overrules.get(made, ()), id]
        self.held = True

    def overrule_chips(self, column: Column, check: ShotCheck) -> None:
        shot = check.shot
        if shot.target:
            chips = [
                Button(cover.title(), partial(self.overrule, "cover", cover), cover == check.cover)
                for cover in ("open", "partial", "full")
            ]
            seen = self.overrules.get("visible", not check.visible)  # the call that the geometry does not make
            overrule = partial(self.overrule, "visible", seen)
            chips.append(Button("In sight" if seen else "Hidden", overrule, "visible" in self.overrules))
            column.chips(chips, "Cover")
        if shot.form == "line" and not shot.reason and not shot.automatic:
            near = shot_panel.bystanders(check)
            ticks = [(f, f.id in check.at_risk) for f in near]
            column.chips(
                [tick_box(f.name, partial(self.tick, f.id, on), on, "Tick in or out") for f, on in ticks],
                "At risk",
            )

    def modifier_field(self, column: Column, check: ShotCheck) -> None:
        if not check.shot.automatic:
            column.field(TextField("Other modifier to hit", f"{check.aim.modifier:+}", self.type_modifier), 0.25)

    def type_modifier(self, typed: str) -> None:
        if (modifier := self.session.notices.read(Modifier, typed.strip() or "0")) is not None:
            self.overrules.pop("modifier", None)
            if modifier:
                self.overrule("modifier", modifier)

    def firepower_chips(self, column: Column, check: ShotCheck) -> None:
        most, tip = handling(check.shot.profile).firepower_dice, "Fewer dice are less likely to run Out of Ammo"
        dice = [
            Button(str(count), partial(self.overrule, "firepower", count), count == check.shot.gun.firepower_dice, tip)
            for count in range(1, most + 1)
        ]
        column.chips(dice if most > 1 else [], "Firepower dice")

    def second_pistol_chips(self, column: Column, check: ShotCheck) -> None:
        if pistols := other_sidearms(check.shot):
            second = self.overrules.get("second")
            column.chips(
                [Button(name.capitalize(), partial(self.overrule, "second", name), name == second) for name in pistols],
                "Also fire",
            )
        shot, at = check.shot, check.aim.second_target
        if check.aim.second and SPLITS_FIRE.ask(False, shot.shooter):
            others = self.session.answers.remember(
                "second targets", self.step, lambda: eligible(check.state, shot, check.aim, False)
            )
            chips = [
                Button(f.name, partial(self.overrule, "second_target", f.id), f.id == at)
                for f in others
                if f != shot.target
            ]
            if chips:
                column.chips(chips, "And at")

    def buttons(self) -> list[Button]:
        check, step = self.check, self.step
        if not isinstance(check, ShotCheck) or not step:
            return []
        shooter, weapon = check.shot.shooter, check.shot.weapon
        if weapon not in shooter.weapons:
            kit = [*(carried.name for carried in shooter.weapons), weapon.name]
            give = partial(self.session.play, do="set", fighter=shooter.id, weapons=kit)
            return [Button(f"Arm {shooter.name} with it", give, tip="A fighter rolls only with what they carry")]
        return self.roll_buttons(step, check.reason)


def _there(session: Session, target: str) -> bool:
    state = session.state
    return (
        state.fighters[target].on_board
        if target in state.fighters
        else any(f.id == target for f in state.layout.features)
    )


class Blast(Shoot):
    key, name = "B", "Blast"
    tip = "Place a grenade, a blast or a flame template, and see where it can scatter."
    wanted = "Blast or Template weapon"

    @property
    def hint(self) -> str:
        is_placing = self.actor and self.gun(self.actor) and not self.held
        return "Point anywhere to place the marker. Click to hold it." if is_placing else super().hint

    def suits(self, profile: Profile) -> bool:
        return covers_an_area(profile)
