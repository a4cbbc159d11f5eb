"""One use of a skill against a player in one place, which can be played over and over with other input."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from editor.analysis.fairness.input_plans import InputPlan, PlanMove
from editor.analysis.scripting import script_lines
from game.schema.bosses import DANGEROUS_ACTIONS
from game.schema.content import Content
from game.schema.declare import ticks
from game.session import snapshots
from game.session.script import parse_script
from game.sim import rooms
from game.sim.boss.skills import is_recovering
from game.sim.combat.patterns import RECOVERY
from game.sim.commands import Command
from game.sim.context import TickContext
from game.sim.effects.area import Zone
from game.sim.effects.projectile import Shot
from game.sim.events import Event, Hit
from game.sim.intent import NO_INPUT, STICK_STEPS, Intent
from game.sim.state.actor import PLAYER_ID
from game.sim.state.game import GameState
from game.sim.step import step

MAX_TICKS = ticks(30)  # That a skill is followed for.
MISSED_DISTANCE = 2.0  # Tiles. A shot that is this far off, and flying away, has missed.
_THREATENING_ACTIONS = (*DANGEROUS_ACTIONS, "destroy_platform")


class StartPosition(NamedTuple):
    name: str
    x: float
    y: float
    boss_x: float
    boss_y: float


class PlanOutcome(NamedTuple):
    """The time of the first hit on the player, or else that at which the danger had passed."""

    hurt: bool
    time: int


@dataclass
class SearchCost:
    """How far a search has gone."""

    plans: int = 0
    ticks: int = 0


class CachedPlayback(NamedTuple):
    """How a plan goes, with the state and the last intent at each time, for longer plans to go on from."""

    outcome: PlanOutcome
    moments: dict[int, tuple[bytes, Intent]]


class SkillTrial:
    """Times are on the world's clock, which starts with the skill. No plan starts before `reaction`."""

    def __init__(
        self, content: Content, full_id: str, position: StartPosition, reaction: int, effort: SearchCost
    ) -> None:
        boss, _, name = full_id.partition(".")
        kit = content.bosses[boss]
        self.content, self.position, self.reaction, self.effort = content, position, reaction, effort
        self.boss = boss
        self.skill = kit.skills[name]
        self.abilities = {*content.stats.abilities, *kit.player_abilities}
        costs_soul = any((counter.skill or "").endswith(".soul") for counter in self.skill.counters)
        self._setup = [
            "!ai off",
            *(f"!unlock {ability}" for ability in kit.player_abilities),
            *[f"!give soul {content.stats.soul.max}"] * costs_soul,
            f"!teleport {position.x} {position.y}",
            f"!spawn {boss} {position.boss_x} {position.boss_y}",
            f"!fire {full_id}",
        ]
        lines = parse_script("\n".join(self._setup), full_id, content).lines
        state = rooms.new_game(content, boss)
        events = step(state, NO_INPUT, content, [order for _, order in lines if isinstance(order, Command)])
        self._first, self._struck_at_once = snapshots.save(state), player_was_hit(events)
        self._courses: dict[InputPlan, CachedPlayback] = {}

    def allows(self, move: PlanMove) -> bool:
        return move.needs is None or move.needs in self.abilities

    def course(self, plan: InputPlan = ()) -> CachedPlayback:
        if plan not in self._courses:
            moments: dict[int, tuple[bytes, Intent]] = {}
            self._courses[plan] = CachedPlayback(self._follow(plan, max(0, len(plan) - 1), moments), moments)
        return self._courses[plan]

    def outcome(self, plan: InputPlan, shared: int) -> PlanOutcome:
        """The first `shared` steps are played only once for all the plans that begin with them."""
        return self._follow(plan, shared, None)

    def _follow(self, plan: InputPlan, shared: int, moments: dict[int, tuple[bytes, Intent]] | None) -> PlanOutcome:
        if self._struck_at_once:
            return PlanOutcome(True, 1)
        if plan and (before := self.course(plan[:shared]).outcome).time <= plan[shared].start:
            return before
        for state, intent, events in self.play(plan, shared):
            time = state.room.world.clock
            if player_was_hit(events):
                return PlanOutcome(True, time)
            if moments is not None and not state.room.world.hit_stop:
                moments[time] = snapshots.save(state), intent
            if self._has_passed(state):
                break
        return PlanOutcome(False, time)

    def play(self, plan: InputPlan, shared: int | None = None) -> Iterator[tuple[GameState, Intent, list[Event]]]:
        """Each tick, from the skill's first or from the start of the step after the shared ones."""
        snapshot, intent, steps, toward = self._first, NO_INPUT, list(plan[shared:]), 1
        if plan and shared is not None:
            snapshot, intent = self.course(plan[:shared]).moments[steps[0].start]
        state, current = snapshots.load(snapshot, self.content), None
        room, boss = state.room, state.room.find_boss(self.boss)
        assert boss
        self.effort.plans += 1
        yield state, intent, []
        while state.tick < MAX_TICKS and boss in room.foes:
            if steps and steps[0].start <= room.world.clock and not room.world.hit_stop:
                current, toward = steps.pop(0), 1 if boss.x > room.player.x else -1
            side, held = 0, 0
            if current and not room.world.hit_stop:
                side, held = current.move.hands(state, self.content, room.world.clock - current.start, toward)
            intent = intent.then(side * STICK_STEPS, 0, held)
            self.effort.ticks += 1
            yield state, intent, step(state, intent, self.content)

    def _has_passed(self, state: GameState) -> bool:
        """Whether a player who now stood still would be safe."""
        world, me, boss = state.room.world, state.room.player, state.room.find_boss(self.boss)
        assert boss
        if boss.skill and not (boss.pattern_run and boss.pattern_run.stage == RECOVERY):
            return False
        if (
            any(each.source.owner != PLAYER_ID for each in world.entities_of(Zone))
            or not me.grounded
            or me.state == "dash"
        ):
            return False
        for shot in world.entities_of(Shot):
            if shot.source.owner != PLAYER_ID and not (
                abs(shot.x - me.x) > MISSED_DISTANCE and (shot.x - me.x) * shot.vx > 0
            ):
                return False
        events = self.content.arena_events
        if any(not each.begun and events[each.key].action in _THREATENING_ACTIONS for each in world.arena_events):
            return False
        boss_ctx = TickContext(state, self.content).context_of(boss)
        resting = all(passive.pattern_run.stage == RECOVERY for passive in boss.passives.values())
        return resting and (not boss.skill or is_recovering(boss_ctx))

    def script(self, plan: InputPlan, tick: int) -> tuple[str, int]:
        """The input script that plays a plan up to a tick, and the time by then."""
        played = [(intent, state.room.world.clock) for state, intent, _ in islice(self.play(plan), tick)]
        return self._written([intent for intent, _ in played]), played[-1][1]

    def witness(self, plan: InputPlan) -> str | None:
        """A script that plays a plan, and then stands until nothing of the skill is left. None if it is hurt."""
        intents, (hurt, passed) = [], self.course(plan).outcome
        for state, intent, _ in self.play(plan):
            intents.append(intent)
            if state.room.world.clock >= passed and not state.room.world.hit_stop:
                break
        while not hurt and state.tick < MAX_TICKS and self._lingers(state):
            intents.append(intents[-1].then(0, 0, 0))
            hurt = player_was_hit(step(state, intents[-1], self.content))
        return None if hurt else self._written(intents)

    def _lingers(self, state: GameState) -> bool:
        world, boss = state.room.world, state.room.find_boss(self.boss)
        return bool(world.entities or (boss and boss.skill))

    def _written(self, intents: list[Intent]) -> str:
        return "\n".join([*self._setup, *script_lines(intents), ""])


def player_was_hit(events: list[Event]) -> bool:
    return any(isinstance(event, Hit) and event.target == "player" for event in events)
