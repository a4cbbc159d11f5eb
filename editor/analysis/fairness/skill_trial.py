"""One use of a skill or a sequence against a player at one position, which can be replayed with any input plan."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from editor.analysis.fairness.added_moves import added_moves
from editor.analysis.fairness.input_plans import MOVES, InputPlan
from editor.analysis.scripting import script_lines
from game.schema.bosses import Skill
from game.schema.content import Content, Document
from game.schema.content_keys import split_attack_id
from game.schema.declare import ticks
from game.session import snapshots
from game.session.script import parse_script
from game.sim import rooms
from game.sim.arena import action_of
from game.sim.boss.skills import is_recovering
from game.sim.combat.patterns import RECOVERY
from game.sim.commands import Command, FireSkill
from game.sim.context import TickContext
from game.sim.events import Event, Hit
from game.sim.intent import NO_INPUT, STICK_STEPS, Intent
from game.sim.state.actor import PLAYER_ID
from game.sim.state.game import GameState
from game.sim.step import step

MAX_TICKS = ticks(30)  # A skill is played for no longer than this.


class StartPosition(NamedTuple):
    name: str
    x: float
    y: float
    boss_x: float
    boss_y: float


class Partner(NamedTuple):
    """A second boss, with the skill that it starts `delay` ticks after the first boss's."""

    skill_id: str
    x: float
    y: float
    delay: int


class Staging(NamedTuple):
    """What a trial has besides one boss in its own arena. `documents` are files that its content has changed."""

    level: str = ""
    documents: dict[str, Document] | None = None
    partner: Partner | None = None


ALONE = Staging()


class PlanOutcome(NamedTuple):
    """Whether the player was hit, and the time of the first hit or else the time when the danger had passed."""

    hurt: bool
    time: int
    distance: float = 0.0  # Tiles from the boss, once the danger had passed.


@dataclass
class SearchCost:
    """How many plans and ticks a search has played."""

    plans: int = 0
    ticks: int = 0


class CachedPlayback(NamedTuple):
    """A plan's outcome, with the snapshot and last intent at each time, for longer plans to continue from."""

    outcome: PlanOutcome
    snapshots_by_time: dict[int, tuple[bytes, Intent]]


class SkillTrial:
    """Plays input plans against one skill, or one sequence that has no branch, and any partner's skill.

    Times are on the world's clock, which starts with the skill. No plan starts before `reaction`.
    """

    def __init__(
        self,
        content: Content,
        skill_id: str,
        position: StartPosition,
        reaction: int,
        cost: SearchCost,
        staging: Staging = ALONE,
    ) -> None:
        boss, self._name = split_attack_id(skill_id)
        self.content = content
        self.position = position
        self.reaction = reaction
        self.cost = cost
        self.boss = boss
        self.staging = staging
        partner = staging.partner
        kinds = [boss, *([split_attack_id(partner.skill_id)[0]] if partner else [])]
        found = dict.fromkeys(ability for kind in kinds for ability in content.bosses[kind].player_abilities)
        sequence = content.bosses[boss].sequences.get(self._name)
        self._last_node = sequence.nodes[-1].id if sequence else ""
        asked_for = {split_attack_id(counter.skill or "")[1] for counter in (() if sequence else self.skill.counters)}
        costs_soul = any(it.move.id in asked_for and it.move.cost_stat == "soul" for it in content.moves.values())
        self._setup = [
            "!ai off",
            *(f"!unlock {ability}" for ability in found),
            *[f"!give soul {content.stats.soul.max}"] * costs_soul,
            f"!teleport {position.x} {position.y}",
        ]
        if partner:
            self._setup += [_spawn(boss, position.boss_x, position.boss_y, False), _fire(skill_id)]
            self._setup += [
                _spawn(kinds[1], partner.x, partner.y, True),
                *[_fire(partner.skill_id)] * (not partner.delay),
            ]
        else:
            self._setup += [f"!spawn {boss} {position.boss_x} {position.boss_y}", f"!fire {skill_id}"]
        lines = parse_script("\n".join(self._setup), skill_id, content).lines
        state = rooms.new_game(content, staging.level or content.arenas[boss][0])
        events = step(state, NO_INPUT, content, [command for _, command in lines if isinstance(command, Command)])
        self._first_snapshot = snapshots.save(state)
        self._hit_at_once = player_was_hit(events)
        self._playbacks: dict[InputPlan, CachedPlayback] = {}
        abilities = {*content.stats.abilities, *found}
        self.moves = [move for move in MOVES if move.needs is None or move.needs in abilities]
        self.moves += added_moves(content, state.progress.form, abilities)

    @property
    def skill(self) -> Skill:
        return self.content.bosses[self.boss].skills[self._name]

    def playback(self, plan: InputPlan = ()) -> CachedPlayback:
        if plan not in self._playbacks:
            snapshots_by_time: dict[int, tuple[bytes, Intent]] = {}
            self._playbacks[plan] = CachedPlayback(
                self._play_out(plan, max(0, len(plan) - 1), snapshots_by_time), snapshots_by_time
            )
        return self._playbacks[plan]

    def outcome(self, plan: InputPlan, shared: int) -> PlanOutcome:
        """Plays a plan. Its first `shared` steps are played only once for all the plans that begin with them."""
        return self._play_out(plan, shared, None)

    def _play_out(
        self, plan: InputPlan, shared: int, snapshots_by_time: dict[int, tuple[bytes, Intent]] | None
    ) -> PlanOutcome:
        if self._hit_at_once:
            return PlanOutcome(True, 1)
        if plan and (before := self.playback(plan[:shared]).outcome).time <= plan[shared].start:
            return before
        unsafe_until = 0
        for state, intent, events in self.play(plan, shared):
            time = state.room.world.clock
            if player_was_hit(events):
                return PlanOutcome(True, time)
            if snapshots_by_time is not None and not state.room.world.hit_stop:
                snapshots_by_time[time] = snapshots.save(state), intent
            is_quiet = time >= unsafe_until and self._skill_has_struck(state)
            if is_quiet and not (unsafe_until := self._time_of_hit_if_standing(state)):
                break
        boss = state.room.find_boss(self.boss)
        return PlanOutcome(False, time, abs(boss.x - state.room.player.x) if boss else 0.0)

    def play(self, plan: InputPlan, shared: int | None = None) -> Iterator[tuple[GameState, Intent, list[Event]]]:
        """Yields each tick of a plan, from the skill's start or from the first step after the `shared` ones."""
        snapshot = self._first_snapshot
        intent = NO_INPUT
        steps = list(plan[shared:])
        toward = 1
        partner = self.staging.partner
        if plan and shared is not None:
            snapshot, intent = self.playback(plan[:shared]).snapshots_by_time[steps[0].start]
        state = snapshots.load(snapshot, self.content)
        current = None
        room = state.room
        boss = state.room.find_boss(self.boss)
        assert boss
        self.cost.plans += 1
        yield state, intent, []
        while state.tick < MAX_TICKS and boss in room.foes:
            if steps and steps[0].start <= room.world.clock and not room.world.hit_stop:
                current = steps.pop(0)
                toward = 1 if boss.x > room.player.x else -1
            side, up, held = 0, 0, 0
            if current and not room.world.hit_stop:
                side, up, held = current.move.input_at(state, self.content, room.world.clock - current.start, toward)
            intent = intent.then(side * STICK_STEPS, up * STICK_STEPS, held)
            commands = [FireSkill(partner.skill_id)] if partner and state.tick == partner.delay else []
            self.cost.ticks += 1
            yield state, intent, step(state, intent, self.content, commands)

    def _time_of_hit_if_standing(self, state: GameState) -> int:
        """When what the skill has left in the room would hit a player who now stood still. 0 if it never would."""
        if not _has_hostile_entities(state):
            return 0
        state = snapshots.load(snapshots.save(state), self.content)
        while state.tick < MAX_TICKS and _has_hostile_entities(state):
            self.cost.ticks += 1
            if player_was_hit(step(state, NO_INPUT, self.content)):
                return state.room.world.clock
        return 0

    def _skill_has_struck(self, state: GameState) -> bool:
        """Whether no boss will start anything more, and the player has come to the ground."""
        world = state.room.world
        player = state.room.player
        bosses = state.room.bosses
        if self.staging.partner and state.tick <= self.staging.partner.delay:
            return False
        for boss in bosses:
            if boss.skill and not (boss.pattern_run and boss.pattern_run.stage == RECOVERY):
                return False
            if boss.sequence and boss.sequence.node != self._last_node:
                return False
        if not player.grounded or player.state == "dash":
            return False
        events = self.content.action_calls
        pending = (action_of(events[active.key], self.content) for active in world.actions if not active.begun)
        if any(action.hurts or (action.target_class == "platform" and not action.switches) for action in pending):
            return False
        tick = TickContext(state, self.content)
        resting = all(passive.pattern_run.stage == RECOVERY for boss in bosses for passive in boss.passives.values())
        return resting and all(not boss.skill or is_recovering(tick.context_of(boss)) for boss in bosses)

    def script(self, plan: InputPlan, tick: int) -> tuple[str, int]:
        """The input script that plays a plan up to a tick, and the world's clock at that tick."""
        played = [(intent, state.room.world.clock) for state, intent, _ in islice(self.play(plan), tick)]
        return self._to_script([intent for intent, _ in played]), played[-1][1]

    def witness(self, plan: InputPlan) -> str | None:
        """A script that plays a plan and then stands until nothing of the skill is left. None if the player is hit."""
        intents = []
        hurt, passed, _ = self.playback(plan).outcome
        for state, intent, _ in self.play(plan):
            intents.append(intent)
            if state.room.world.clock >= passed and not state.room.world.hit_stop:
                break
        while not hurt and state.tick < MAX_TICKS and self._skill_lingers(state):
            intents.append(intents[-1].then(0, 0, 0))
            hurt = player_was_hit(step(state, intents[-1], self.content))
        return None if hurt else self._to_script(intents)

    def _skill_lingers(self, state: GameState) -> bool:
        return bool(state.room.world.entities) or any(boss.skill or boss.sequence for boss in state.room.bosses)

    def _to_script(self, intents: list[Intent]) -> str:
        _, documents, partner = self.staging
        bits = self.content.registry.button_bits
        patch = [f"!content {_json_word({'documents': documents, 'levels': {}})}"] if documents else []
        lines = script_lines(intents, bits)
        if partner and 0 < partner.delay < len(intents):
            before, after = intents[: partner.delay], intents[partner.delay :]
            lines = [*script_lines(before, bits), _fire(partner.skill_id), *script_lines(after, bits)]
        return "\n".join([*patch, *self._setup, *lines, ""])


def _spawn(kind: str, x: float, y: float, alongside: bool) -> str:
    """Unlike `!spawn`, this can add a second boss, and one that only the script's `!content` line defines."""
    return f"!send {_json_word({'type': 'Spawn', 'kind': kind, 'x': x, 'y': y, 'alongside': alongside})}"


def _fire(skill_id: str) -> str:
    return f"!send {_json_word({'type': 'Fire', 'id': skill_id})}"


def _json_word(value: Any) -> str:
    """JSON with no spaces, as a script's line needs it."""
    return json.dumps(value, separators=(",", ":")).replace(" ", r"\u0020")


def _has_hostile_entities(state: GameState) -> bool:
    return any(entity.source.owner != PLAYER_ID for entity in state.room.world.entities)


def player_was_hit(events: list[Event]) -> bool:
    return any(isinstance(event, Hit) and event.target == "player" for event in events)
