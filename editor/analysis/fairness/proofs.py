"""Finds input that does each of a skill's counters, and lands a hit in each of its windows, without being hurt."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product, takewhile
from typing import Literal

from editor.analysis.fairness.answers import Answer, all_starts, likely_starts, unhurt_plans
from editor.analysis.fairness.input_plans import (
    DASH_AWAY,
    DASH_IN,
    PARRY,
    RUN_IN,
    ChaseAndStrike,
    InputPlan,
    PlanMove,
    PlanStep,
    cast_move,
    describe_plan,
)
from editor.analysis.fairness.skill_trial import SkillTrial, player_was_hit
from game.schema.bosses import Skill, Window
from game.schema.declare import ticks
from game.sim.boss.timing import window_length
from game.sim.events import Hit
from game.sim.state.game import GameState

ProofGoal = tuple[Literal["counter", "window"], str]
TIMED_LEADS = range(1, 20, 2)  # Ticks before the hit at which a parry or a dash is tried.
TIMED_MOVES = {"parry": (PARRY,), "perfect_parry": (PARRY,), "dodge_through": (DASH_IN, DASH_AWAY)}  # By counter.
CAST_EVERY = 12  # Ticks.
CHASE_DELAY = 24  # Ticks from the start of a move to the start of a chase that follows it at once.
WAYS_TICKS = 12_000  # Ticks in which the thorough search gathers ways through the skill, for each way of starting.
CHASE_TICKS = 12_000  # Ticks in which it then follows them up, from one position.
WAY_STRIDE = 6  # Ticks between the starts of a move that it tries.
NEAREST_WAYS = 8  # Those that it follows with a chase, before it mends the chases that were hurt.
MAX_IDLE_TICKS = ticks(6)  # How long a chase goes on after the skill, with no window open.


@dataclass(frozen=True)
class CounterProof:
    """Input that does a counter or hits in a window. For a window, `spare` is the ticks that it had left."""

    position: str
    moves: str
    spare: int | None
    script: str


def goals_of(skill: Skill) -> list[ProofGoal]:
    counters: list[ProofGoal] = [("counter", counter.id) for counter in skill.counters]
    return [*counters, *(("window", window.id) for window in skill.windows)]


def find_proofs(searched: list[tuple[SkillTrial, list[Answer]]]) -> dict[ProofGoal, CounterProof | None]:
    """Each of a skill's goals, with the first proof that was found from any position.

    The answers that are known are followed up first. A goal that they miss then gets a search of its own.
    """
    found: dict[ProofGoal, CounterProof | None] = dict.fromkeys(goals_of(searched[0][0].skill))
    provers = [(_Prover(trial, found), answers) for trial, answers in searched]
    for (prover, answers), goal in product(provers, found):
        prover.try_until(goal, _candidate_plans(prover.trial, answers, goal))
    for (prover, _), goal in product(provers, found):
        prover.try_until(goal, prover.thorough_plans(goal))
    return found


class _Prover:
    """Tries plans from one position, each only once, and adds every goal that they reach to `found`."""

    def __init__(self, trial: SkillTrial, found: dict[ProofGoal, CounterProof | None]) -> None:
        self.trial = trial
        self._found = found
        self._hit_times: dict[InputPlan, int] = {}  # Of each plan that was tried, or 0 if it was not hurt.

    def try_until(self, goal: ProofGoal, plans: Iterator[InputPlan]) -> None:
        while not self._found[goal] and (plan := next(plans, None)):
            if plan not in self._hit_times:
                reached, self._hit_times[plan] = _goals_reached(self.trial, plan)
                for each, (tick, spare) in reached.items():
                    self._found[each] = self._found[each] or _proof(self.trial, plan, tick, spare)

    def thorough_plans(self, goal: ProofGoal) -> Iterator[InputPlan]:
        trial = self.trial
        wanted = next((it.answer for it in trial.skill.counters if goal == ("counter", it.id)), "")
        if wanted in TIMED_MOVES:
            yield from self._later_timed_moves(TIMED_MOVES[wanted])
        elif wanted != "specific_skill":
            for window in _windows_for(trial.skill, goal):
                yield from self._chases(window)

    def _later_timed_moves(self, moves: tuple[PlanMove, ...]) -> Iterator[InputPlan]:
        """Yields plans that get past the first hit in any way, or run in, and then parry or dash at the next hit."""
        trial = self.trial
        hit = trial.playback().outcome.time
        end = trial.cost.ticks + CHASE_TICKS
        for move in trial.moves:
            for start in likely_starts(move, trial.reaction, hit) if trial.reaction < hit else ():
                if trial.cost.ticks < end:
                    yield from _just_before_the_hit(trial, moves, (PlanStep(move, start),))

    def _chases(self, window: Window) -> Iterator[InputPlan]:
        """Yields chases after the ways through that end nearest to the boss, and then those with a dodge put in."""
        trial = self.trial
        chase = ChaseAndStrike(trial.skill, window)
        ways = self._nearest_ways(chase)
        end = trial.cost.ticks + CHASE_TICKS
        chases: list[InputPlan] = []
        for way in ways:
            chases += [(*way, PlanStep(chase, start)) for start in _chase_starts(trial, way)]
        yield from chases
        hurt = [plan for plan in chases if self._hit_times[plan] > plan[-1].start]
        for plan in sorted(hurt, key=lambda plan: -self._hit_times[plan]):
            for move in trial.moves:
                for start in likely_starts(move, plan[-1].start, self._hit_times[plan]):
                    if trial.cost.ticks >= end:
                        return
                    before = plan if start > plan[-1].start else plan[:-1]
                    for delay in (CHASE_DELAY, 2 * CHASE_DELAY):
                        yield (*before, PlanStep(move, start), PlanStep(chase, start + delay))

    def _nearest_ways(self, chase: ChaseAndStrike) -> list[InputPlan]:
        """Plans that are not hurt, from standing and from closing in at once. Of those with the same moves, one."""
        trial = self.trial
        ways: list[InputPlan] = []
        for first_steps in ((), (PlanStep(chase, trial.reaction),)):
            if not trial.playback(first_steps).outcome.hurt:
                ways.append(first_steps)
            elif trial.reaction < trial.playback().outcome.time:
                ways += unhurt_plans(
                    trial, trial.moves, partial(all_starts, stride=WAY_STRIDE), WAYS_TICKS, first_steps
                )
        nearest: dict[str, InputPlan] = {}
        for way in sorted(ways, key=lambda way: trial.outcome(way, max(0, len(way) - 1)).distance):
            nearest.setdefault(describe_plan(way), way)
        return [*nearest.values()][:NEAREST_WAYS]


def _proof(trial: SkillTrial, plan: InputPlan, tick: int, spare: int | None) -> CounterProof:
    script, time = trial.script(plan, tick)
    return CounterProof(
        trial.position.name, describe_plan(tuple(step for step in plan if step.start < time)), spare, script
    )


def _candidate_plans(trial: SkillTrial, answers: list[Answer], goal: ProofGoal) -> Iterator[InputPlan]:
    wanted = next((counter.answer for counter in trial.skill.counters if goal == ("counter", counter.id)), "")
    if wanted in TIMED_MOVES:
        yield from _just_before_the_hit(trial, TIMED_MOVES[wanted])
    elif wanted == "specific_skill":
        yield from _cast_plans(trial)
    else:
        for window in _windows_for(trial.skill, goal):
            yield from _chase_plans(trial, answers, window)


def _windows_for(skill: Skill, goal: ProofGoal) -> list[Window]:
    return [window for window in skill.windows if goal[0] == "counter" or goal[1] == window.id]


def _just_before_the_hit(trial: SkillTrial, moves: tuple[PlanMove, ...], plan: InputPlan = ()) -> Iterator[InputPlan]:
    hurt, hit, _ = trial.playback(plan).outcome
    earliest = plan[-1].start + 1 if plan else trial.reaction
    for move in (move for move in moves if hurt and move in trial.moves):
        yield from ((*plan, PlanStep(move, hit - lead)) for lead in TIMED_LEADS if hit - lead >= earliest)


def _cast_plans(trial: SkillTrial) -> Iterator[InputPlan]:
    """Yields plans that cast each player skill that a counter names: from the start position, and after running in."""
    for counter in trial.skill.counters:
        if move := cast_move(trial.content, counter.skill or ""):
            for start in range(trial.reaction, trial.playback().outcome.time, CAST_EVERY):
                yield (PlanStep(move, start),)
                yield PlanStep(RUN_IN, trial.reaction), PlanStep(move, start + CAST_EVERY)


def _chase_plans(trial: SkillTrial, answers: list[Answer], window: Window) -> Iterator[InputPlan]:
    """Yields each way through the skill followed by a chase."""
    first_steps = [
        (),
        *(answer.plan for answer in answers),
        *_just_before_the_hit(trial, (PARRY,)),
        *_cast_plans(trial),
    ]
    for plan in first_steps:
        for start in _chase_starts(trial, plan):
            yield (*plan, PlanStep(ChaseAndStrike(trial.skill, window), start))


def _chase_starts(trial: SkillTrial, plan: InputPlan) -> Iterator[int]:
    """When a chase may follow a plan: at once, after the danger has passed, a little later, and as a window opens."""
    hurt, end, _ = trial.playback(plan).outcome
    soon = plan[-1].start + CHASE_DELAY if plan else trial.reaction
    if soon < end or not hurt:
        yield soon
    if not hurt:
        yield max(end, trial.reaction)
    if soon + CHASE_DELAY < end:
        yield soon + CHASE_DELAY
    for state, _, _ in takewhile(lambda tick: tick[0].room.world.clock < end, trial.play(plan)):
        if state.room.world.clock > soon and any(boss.window for boss in state.room.bosses):
            yield state.room.world.clock
            return


def _goals_reached(trial: SkillTrial, plan: InputPlan) -> tuple[dict[ProofGoal, tuple[int, int | None]], int]:
    """The goals that a plan reaches unhurt, each with its tick and the ticks to spare, and when it is hurt, or 0."""
    reached: dict[ProofGoal, tuple[int, int | None]] = {}
    chasing = isinstance(plan[-1].move, ChaseAndStrike)
    idle = 0
    window = ""
    ticks_left = 0
    lengths = {
        skill_window.id: window_length(skill_window, trial.content.rules.difficulty)
        for skill_window in trial.skill.windows
    }
    for state, _, events in trial.play(plan):
        boss = state.room.find_boss(trial.boss)
        if player_was_hit(events):
            return reached, state.room.world.clock
        if not boss or not boss.uses:
            break
        for counter in boss.uses[0].countered:
            reached.setdefault(("counter", counter), (state.tick, None))
        if window and any(isinstance(event, Hit) and event.weak_point for event in events):
            reached.setdefault(("window", window), (state.tick, ticks_left))
        open_window = boss.window if boss.window and boss.window.use == boss.uses[0].id else None
        window, ticks_left = (
            (open_window.window, lengths[open_window.window] - open_window.clock - 1) if open_window else ("", 0)
        )
        idle = 0 if boss.skill or boss.window or boss.pending_windows else idle + 1
        if _is_over(state, chasing, idle) or len(reached) == len(goals_of(trial.skill)):
            break
    return reached, 0


def _is_over(state: GameState, chasing: bool, idle: int) -> bool:
    room = state.room
    threats_remain = room.world.entities or (chasing and (room.enemies or room.world.actions))
    return idle > (MAX_IDLE_TICKS if threats_remain else 0)
