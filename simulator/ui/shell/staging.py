"""What is on the board this frame, for the operator and for the audience."""

import math
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from simulator.files.secrets import kept_secret, public_moment, public_state
from simulator.game import check_shot
from simulator.model.fighters import Fighter
from simulator.model.layout import Feature
from simulator.odds.check import ShotCheck
from simulator.odds.moves import air_forecast
from simulator.rulebook import RULEBOOK
from simulator.ui.board.beats.playback import Playback
from simulator.ui.board.moves import draw_air
from simulator.ui.board.scene import Overlay, Scene
from simulator.ui.board.shots import draw_active, draw_shot
from simulator.ui.board.tracker import add_fittings, add_loose_bases
from simulator.ui.kit.canvas import Canvas
from simulator.ui.session.session import Session
from simulator.ui.tools.board_input import BoardInput
from simulator.ui.tools.shoot import Shoot
from simulator.ui.tools.tool import attempt
from simulator.ui.workspaces.table import TABLE


def stage(board_input: BoardInput) -> Scene:
    scene = _stage(
        board_input,
        board_input.session.animation.playback,
        asking=True,
        dragging=bool(board_input.session.dragged_state),
    )
    board_input.draw(scene)
    return scene


def stage_in_public(board_input: BoardInput, own: Scene) -> Scene:
    """The tool answers again as if the secrets were not there, unless it is dealing with one.

    A drag's ruler is left out, since its path was found among the secrets.
    """
    session = board_input.session
    state, moment, before = session.with_secrets, session.animation.playback.moment, session.animation.playback.before
    if not (state.secrets or before.secrets):
        return own
    pointer = board_input.toolbox.tool.pointer
    involved = (
        [*session.selection.ids, *(f.id for f in board_input.drag.group)]
        if board_input.drag
        else list(session.selection.ids)
    )
    involved += [pointer.fighter.id] if pointer and pointer.fighter else []
    playback = session.answers.remember(
        "public playback",
        (moment, state.secrets, pace := session.animation.playback.pace),
        lambda: Playback(*public_moment(kept_secret(moment, session.game.history), before), pace),
        moment.state,
    )
    dragging = bool(session.dragged_state)
    with session.as_if(
        session.answers.remember("public", state.secrets, lambda: public_state(state)), playback.moment.state
    ):
        return _stage(board_input, playback, not set(involved) & set(state.secrets), dragging)


def as_tracker(public: Scene, board_input: BoardInput) -> Scene:
    """The room's display. Table draws the tracker itself, with its checks. No other tool's marks are shown."""
    if board_input.toolbox.tool.workspace == TABLE.name:
        scene = replace(public, over=list(public.over))
    else:
        scene = Scene(public.state, moving=public.moving, sliding=public.sliding, clock=public.clock)
        add_loose_bases(scene)
        add_fittings(scene, scene.state, board_input.session.answers.cuts_corners())
    scene.headline = " · ".join(filter(None, (f"Round {scene.state.round}", scene.headline)))
    return scene


def _shot_being_rolled(session: Session) -> list[Overlay]:
    """Its line, while its dice are asked for. Among secrets there is none, as it could give one away."""
    if not session.prompt or session.game.state.secrets or session.with_secrets.secrets:
        return []
    step = session.prompt.attempt.step
    if RULEBOOK.read(step).action.aim != "shot":
        return []
    cues = [event.cue for event in session.prompt.so_far.events] if session.prompt.so_far else []
    shooter = session.state.fighter(step["fighter"]).id
    settled = next((cue.on for cue in reversed(cues) if (cue.what, cue.by) == ("target", shooter)), None)

    def check() -> ShotCheck:
        if not settled or step.get("second_target"):
            return check_shot(session.state, step, hurried=True)
        return check_shot(session.state, {**step, "target": settled, "point": None}, hurried=True).once_settled()

    found = session.answers.remember("shot being rolled", (step, settled), partial(attempt, check))
    return [] if isinstance(found, str) else [partial(draw_shot, check=found)]


def _stage(board_input: BoardInput, playback: Playback, asking: bool, dragging: bool) -> Scene:
    """The last step plays out, and stays on show until a tool has a question to answer."""
    session, scene = board_input.session, Scene(board_input.session.state)
    so_far = session.prompt and session.prompt.so_far
    if so_far and so_far.events and not session.with_secrets.secrets:
        scene = session.answers.remember("so far", so_far, lambda: Playback(session.state, so_far)).scene(math.inf)
        scene.selected, scene.level = list(session.selection.ids), session.selection.level
        if not (scene.under or scene.over):  # once it is fired, it leaves its own trace
            scene.over += _shot_being_rolled(session)
        board_input.toolbox.tool.mark(scene)
        return scene
    if not isinstance(board_input.toolbox.tool, Shoot) and (shot := _shot_being_rolled(session)):
        scene.over += shot
    elif asking and not session.animation.running:
        board_input.toolbox.tool.draw(
            scene, board_input.pressed if board_input.dragging and not board_input.drag and not session.prompt else None
        )
    asked_level = scene.level
    if not scene.over and not dragging:
        asked, scene = scene, playback.scene(session.animation.elapsed)
        scene.under[:0] = asked.under
        scene.rolls = playback.rolls(session.animation.elapsed)
        # A tour that is taken over has stopped talking.
        caption = playback.moment.caption if session.game is session.main and not session.animation.running else ""
        scene.headline = caption or playback.narration(session.animation.elapsed)
    scene.selected, scene.level = list(session.selection.ids), min(asked_level, session.selection.level)
    if (acting := scene.state.activation and scene.state.fighters[scene.state.activation.fighter]) and acting.on_board:
        scene.under.append(partial(draw_active, at=scene.moving.get(acting.id, acting.at), radius=acting.radius))
    shows_air = session.shows_air and board_input.toolbox.tool.workspace != TABLE.name  # which has its own gauges
    if shows_air and scene.state.layout.is_station and not session.animation.running:
        state = playback.moment.state
        forecast = session.answers.remember("forecast", None, lambda: air_forecast(state, 3), state)
        scene.under.insert(0, partial(draw_air, state=state, forecast=forecast))
    board_input.toolbox.tool.mark(scene)
    return scene


def mark_secrets(scene: Scene, secrets: Collection[str], canvas: Canvas) -> None:
    state = scene.state
    things: list[Fighter | Feature] = [*state.on_board, *state.layout.features]
    for thing in things:
        if thing.id in secrets:
            canvas.ring(thing.at, thing.radius + canvas.inches(14), canvas.theme.drift, 2, dash=3)
            canvas.name(thing.at, "Secret", canvas.theme.drift, thing.radius + canvas.inches(8))
