"""Putting a scenario together from its parts."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from simulator.model.fighters import Fighter
from simulator.model.scenario_terms import NOBODY, Crew
from simulator.model.state import State
from simulator.model.words import capital, gang_title, listed
from simulator.rules.battle.goals import score_of, sole_leader
from simulator.rules.battle.rounds import BEFORE_PRIORITY
from simulator.rules.battle.set_up import SETS_UP, Wishes, attacker_of, battle_token, benched, defenders_of, defends
from simulator.rules.battle.victory import still_in
from simulator.rules.core.catalogue import Ending, Scenario
from simulator.rules.core.moments import ACTIVATED, TAKEN_OUT
from simulator.rules.core.table import Table
from simulator.rules.morale.bottling import bottled_by_choice, has_quit, left_out
from simulator.rules.station.doors import HAS_THE_CODES
from simulator.scenarios.last_gang import gangs_aboard, time_is_up
from simulator.scenarios.parts.crews import arrivals_of, choose_crew, reinforcements, roll_for_roles
from simulator.scenarios.parts.part import ScenarioPart
from simulator.scenarios.parts.staging import Staging

STALEMATE = 30  # rounds. The book has no limit, but gangs that cannot reach each other must stop some time.
set_up_done = battle_token("set up")


@dataclass(frozen=True, eq=False, kw_only=True)
class Recipe:
    name: str
    called: str = ""
    to_win: str
    verdict: Callable[[State], Ending]
    crews: tuple[str, str]  # the attacker's, and the defender's
    arrivals: tuple[str, str] = (NOBODY, NOBODY)
    arrive_early: bool = False
    parts: tuple[ScenarioPart, ...]
    forfeit: bool = False
    rounds: int = STALEMATE
    ends: tuple[tuple[str, Callable[[State], bool]], ...] = ()  # more that end it, each with its words
    left_out: str = ""  # what the book has, and this does not

    @property
    def all_parts(self) -> tuple[ScenarioPart, ...]:
        comes = (reinforcements(*self.arrivals, self.arrive_early),) if self.arrivals != (NOBODY, NOBODY) else ()
        return *self.parts, *comes

    @property
    def has_roles(self) -> bool:
        return self.crews[0] != self.crews[1] or any(part.has_roles for part in self.all_parts)

    def scenario(self) -> Scenario:
        own = (
            SETS_UP(self._set_up),
            BEFORE_PRIORITY(self._take_as_it_stands),
            HAS_THE_CODES(lambda state, has, fighter: has or defends(state, fighter.gang)),
            ACTIVATED(_take_part),
            TAKEN_OUT(_take_part),
        )
        return Scenario(
            self.name,
            self.to_win,
            self._after_a_step,
            self._after_a_round,
            (*own, *(hook for part in self.all_parts for hook in part.hooks)),
            called=self.called,
            briefing=self._briefing(),
            has_roles=self.has_roles,
            pieces=tuple(piece for part in self.parts for piece in part.pieces),
            rounds=self.rounds,
        )

    def _briefing(self) -> tuple[tuple[str, str], ...]:
        attacker, defender = self.crews
        crews = f"{attacker} for each gang." if attacker == defender else f"Attacker: {attacker}. Defender: {defender}."
        ways = listed(["a gang has nobody left on the board", *(words for words, _ in self.ends)], "or")
        ending = f"It ends with the round in which {ways}."
        if self.forfeit:
            ending += " A gang that bottles out by choice, and then quits, loses."
        notes = [("Left out", self.left_out)] if self.left_out else []
        return ("Crews", crews), *((part.heading, part.words) for part in self.all_parts), ("Ending", ending), *notes

    def _begin(self, table: Table, keeps_places: bool) -> Staging:
        state = table.state
        assert state.battle
        table.count(set_up_done())
        if self.has_roles:
            attacker = attacker_of(state)
            attacker = roll_for_roles(table) if attacker is None else attacker
            table.set(battle=replace(state.battle, attacker=attacker))
            defenders = listed(map(gang_title, defenders_of(table.state)))
            table.say(f"{capital(gang_title(attacker))} will attack {defenders}")
        return Staging(table, keeps_places)

    def _sit_out(self, table: Table, fighter: Fighter) -> None:
        if fighter.status == "out" or arrivals_of(table.state, fighter.gang, *self.arrivals) == NOBODY:
            table.count(left_out(fighter))

    def _lay_out(self, staging: Staging) -> None:
        for stage in (*(part.divides for part in self.parts), *(part.furnishes for part in self.parts)):
            if stage:
                stage(staging)

    def _set_up(self, table: Table, wishes: Wishes) -> None:
        staging = self._begin(table, not wishes.redeploy)
        for gang in table.state.gangs:
            crew = Crew.read(self.crews[1 if defends(table.state, gang) else 0])
            staging.crews[gang] = choose_crew(staging, gang, crew, wishes.crew)
        for fighter in table.state.fighters.values():
            if fighter.on_board:
                table.change(fighter, status="reserve")
            if fighter.id not in (one.id for one in staging.crews[fighter.gang]):
                table.change(fighter, held_by="")
                table.count(benched(fighter=fighter.id), int(fighter.on_board))
                self._sit_out(table, fighter)
        self._lay_out(staging)
        for part in self.parts:
            if part.deploys:
                part.deploys(staging)
        staging.face_the_enemy()

    def _take_as_it_stands(self, table: Table) -> None:
        """A board that opens in a battle has its crews in place. Only the roles and the pieces can be missing."""
        if set_up_done() in table.state.tokens or len(table.state.gangs) < 2:
            return
        staging = self._begin(table, keeps_places=True)
        staging.crews = {gang: [f for f in table.state.on_board if f.gang == gang] for gang in table.state.gangs}
        for fighter in table.state.fighters.values():
            if fighter.status == "reserve" and not fighter.held_by:
                self._sit_out(table, fighter)
        self._lay_out(staging)

    def _result(self, state: State) -> Ending:
        quitters = [g for g in state.gangs if has_quit(g) in state.tokens and bottled_by_choice(g) in state.tokens]
        if self.forfeit and quitters and len(others := [gang for gang in state.gangs if gang not in quitters]) == 1:
            return Ending(others[0], "saw the enemy give up")
        return self.verdict(state)

    def _after_a_step(self, state: State) -> Ending | None:
        quit = any(has_quit(gang) in state.tokens for gang in state.gangs)
        return self._result(state) if quit and len(still_in(state)) < 2 else None

    def _after_a_round(self, state: State) -> Ending | None:
        over = len(gangs_aboard(state)) < 2 or time_is_up(state) or any(test(state) for _, test in self.ends)
        return self._result(state) if over else None


def _take_part(table: Table, fighter: Fighter) -> None:
    """The Arbitrator may have brought on someone who was left out."""
    table.count(left_out(fighter), 0)


def defender_of(state: State) -> str | None:
    """Of several, the first that is still on the board."""
    aboard = gangs_aboard(state)
    return min(defenders_of(state), key=lambda gang: gang not in aboard, default=None)


def on_points(state: State) -> Ending:
    return Ending(sole_leader(score_of(state)), "scored more points")
