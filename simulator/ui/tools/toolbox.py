"""The tools, and which one is in use."""

from pathlib import Path
from typing import TypeVar

from simulator.odds.check import ShotCheck
from simulator.rules.offers import Offer
from simulator.ui.panels.file_menu import FileMenu
from simulator.ui.session.session import Session
from simulator.ui.tools.actions import Direction, OnWall, Place, SendTo
from simulator.ui.tools.adding import AddFighter
from simulator.ui.tools.breaches import Breaches, EndPhase
from simulator.ui.tools.close_combat import Charge, Fight
from simulator.ui.tools.doors import Doors
from simulator.ui.tools.editor.board import BoardMode
from simulator.ui.tools.editor.lines import WallsMode, ZonesMode
from simulator.ui.tools.editor.mode import Mode
from simulator.ui.tools.editor.scenario import ScenarioMode
from simulator.ui.tools.editor.select import SelectMode
from simulator.ui.tools.editor.terrain import TerrainMode
from simulator.ui.tools.editor.tiles import TilesMode
from simulator.ui.tools.flight import Flight
from simulator.ui.tools.leap import Leap
from simulator.ui.tools.measure import Ruler, SightTool
from simulator.ui.tools.move import Move, Walk
from simulator.ui.tools.push import Push
from simulator.ui.tools.risk import RiskTool
from simulator.ui.tools.shoot import Blast, Shoot
from simulator.ui.tools.table.tool import TableTool, is_at_a_table
from simulator.ui.tools.tool import Tool

T = TypeVar("T", bound=Tool)
KINDS: tuple[type[Tool], ...] = (
    Move,
    Shoot,
    Blast,
    Leap,
    Push,
    Doors,
    Breaches,
    Ruler,
    SightTool,
    RiskTool,
    AddFighter,
    EndPhase,
)


class Toolbox:
    def __init__(self, session: Session, file_menu: FileMenu) -> None:
        self.session, self.file_menu = session, file_menu
        self.modes = {
            kind.label: kind(session, file_menu, self.build)
            for kind in (SelectMode, TilesMode, TerrainMode, WallsMode, ZonesMode, BoardMode, ScenarioMode)
        }
        self.tools = {kind: self._make(kind) for kind in KINDS}
        self.tool = self.tools[Move]
        self.workspace = self.tool.workspace
        self.last_used: dict[str, Tool] = {}  # in each workspace
        self._last = session.game, session.game.cursor, session.game.state

    def get(self, kind: type[T]) -> T:
        """The one tool of its kind, which is made when it is first asked for."""
        if not isinstance(tool := self.tools.get(kind), kind):
            self.tools[kind] = tool = self._make(kind)
        return tool

    def _make(self, kind: type[T]) -> T:
        return kind(self.session, *([self.file_menu] if kind.opens_files else []))

    @property
    def first_mode(self) -> Mode:
        return self.modes["Terrain" if self.session.state.layout.setting == "sector-mechanicus" else "Tiles"]

    def build(self, mode: str) -> Mode:
        self.use(self.modes[mode])
        return self.modes[mode]

    def trace(self, photo: Path) -> None:
        (self.tool if self.tool.takes_photos else self.build(BoardMode.label)).take_photo(photo)

    def show_opening_shot(self) -> None:
        """A board opens on a shot, so that there is something to read at once. An empty one opens in the editor."""
        session = self.session
        if is_at_a_table(session.game):
            self.use(TableTool)
        elif not session.state.fighters and not session.game.source:
            self.use(self.first_mode)
        elif not session.state.battle and not session.game.cursor and (check := session.game.opening_shot()):
            self.show_shot(check)

    def show_shot(self, check: ShotCheck) -> None:
        self.tool = self.tools[Shoot] = self.last_used[Shoot.workspace] = shoot = Shoot(self.session)
        shoot.show(check)

    def use(self, tool: Tool | type[Tool]) -> None:
        """It brings its workspace with it."""
        tool = self.get(tool) if isinstance(tool, type) else tool
        if self.session.prompt:
            return
        if not tool.for_one_action:
            self.last_used[tool.workspace] = tool
        self.workspace = tool.workspace
        self.session.pages.close()
        if tool is not self.tool:
            self.tool.leave()
            tool.pointer, self.tool = self.tool.pointer, tool
            tool.enter()

    def look_on_from(self, workspace: str) -> None:
        """One with no tools for the board. The tool in hand keeps its picture."""
        self.workspace = workspace
        self.session.pages.close()

    def take(self, offer: Offer) -> None:
        """Play the action, or take up the tool that points it."""
        session, aim = self.session, offer.action.aim
        if offer.action.do == "fight":
            self.use(Fight(session, offer.label, offer.step))
        elif aim is None:
            session.play(**offer.step)
        elif aim in ("shot", "leap"):
            self.use(Shoot if aim == "shot" else Leap)
        elif aim == "place":
            self.use(Walk(session, offer))
        else:
            tools = {
                "charge": Charge,
                "bearing": Direction,
                "wall": OnWall,
                "spot": Place,
                "mark": SendTo,
                "flight": Flight,
            }
            self.use(tools[aim](session, offer.label, offer.step))

    def turn_by_pointing(self, fighter: str) -> None:
        self.use(Direction(self.session, "Turn", {"do": self.session.turning, "fighter": fighter}))

    def bring_back(self, fighter: str) -> None:
        self.use(
            Place(
                self.session, f"Place {self.session.state.fighters[fighter].name}", {"do": "place", "fighter": fighter}
            )
        )

    def cancel(self) -> bool:
        if self.tool.cancel():
            return True
        if put_down := self.tool.for_one_action:
            self.use(Move)
        return put_down

    def follow_the_game(self) -> None:
        """In a battle, each step leads on to the tool that the next one needs."""
        session, game = self.session, self.session.game
        (before, cursor, state), self._last = self._last, (game, game.cursor, game.state)
        if game is not before or (game.cursor == cursor and game.state is state):
            return
        step, battle = game.moment.step or {}, game.state.battle
        self.tool.played(step)
        if self.tool.for_one_action or step.get("do") == "start-battle":
            self._hand_over(Move)
            session.pages.close()
        if battle and session.by_the_rules and self.tool.follows_battle and step.get("do") not in ("turn", "set"):
            self._hand_over(EndPhase if battle.phase == "end" else Move)

    def _hand_over(self, kind: type[Tool]) -> None:
        """Someone who is only looking on stays where they are."""
        if self.get(kind) is self.tool:
            return
        workspace, looking_on = self.workspace, self.workspace != self.tool.workspace
        self.use(kind)
        if looking_on:
            self.workspace = workspace
