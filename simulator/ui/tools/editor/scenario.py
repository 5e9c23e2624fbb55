"""What is played on the board."""

from simulator.ui.kit.widgets import Column
from simulator.ui.panels.scenario import how_to_win, scenario_choices
from simulator.ui.tools.editor.mode import Mode


class ScenarioMode(Mode):
    label, icon, shift_means = "Scenario", "star", ""
    tip = "Pick a scenario, or put one of your own together."
    hint = "Any scenario plays on any board. It is set up when the battle starts."
    drags_fighters = False

    def controls(self, column: Column) -> None:
        scenario_choices(column, self.session)
        how_to_win(column, self.session.state)
