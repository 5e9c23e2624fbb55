"""The middle of the Battle page: who plays and who rolls, and rehearsals."""

from functools import partial
from typing import TYPE_CHECKING

from simulator.rules.core.actions import setting_up
from simulator.ui.kit.widgets import Button, Column, choices, tick_box, toggle

if TYPE_CHECKING:
    from simulator.ui.panels.rehearsal.runner import Rehearsals

SIZES = (50, 200, 1000)


def rehearsal_section(column: Column, rehearsals: "Rehearsals") -> None:
    session, autoplay = rehearsals.session, rehearsals.autoplay
    game, gangs = session.game, session.game.state.gangs
    refusal = "it takes two gangs" if len(gangs) < 2 else "leave the tour first" if game is not session.main else None

    column.heading("The automatic opponent")
    sides = [("Nobody", []), *((gang or "No name", [gang]) for gang in gangs)]
    if len(gangs) > 1:
        sides.append(("Both" if len(gangs) == 2 else "All", gangs))
    plays = [
        Button(name, partial(autoplay.take, side), set(side) == set(game.opponent), refusal=refusal if side else None)
        for name, side in sides
    ]
    mine = tick_box(
        "Always my dice", session.toggle_my_dice, session.main.my_dice, "Enter what you roll, in every step"
    )
    column.chips([*choices(autoplay, "opponent", {"Sharp": "sharp", "Quick": "quick"}), mine])
    column.chips(plays, "It plays")  # last, since choosing a side closes the page
    if game.can_redo:
        play_on = Button("Play on", partial(autoplay.take, game.opponent), tip="Drops the steps that were undone")
        watch = Button("Watch the rest", autoplay.watch, tip="Plays the steps that lie ahead", refusal=refusal)
        column.chips([watch, play_on] if game.opponent else [watch])
    column.note("Giving it a side starts a battle. It rolls only its own dice, and waits while this page is open.")

    column.heading("Rehearse so many battles")
    same = "The first gang plays a copy of itself, so that only the board differs"
    mirror = tick_box("Mirror match", toggle(rehearsals, "mirror"), rehearsals.mirror, same)
    column.chips([*choices(rehearsals, "battles", {str(size): size for size in SIZES}), mirror])
    if not setting_up(game.state):
        column.note("It plays on from here. To judge the board itself, first go back to before the battle.")
    tip = "Quick plays both sides from here, many times, and reports on the board"
    column.buttons(
        Button("Rehearse", rehearsals.start, tip=tip, refusal=refusal),
        rehearsals.balance_button(refusal),
        height=40,
    )
    column.chips(rehearsals.earlier_findings())
