"""Finds input that does each of a skill's counters, and lands a hit in each of its windows, without being hurt."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from editor.analysis.fairness.answers import Answer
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
CAST_EVERY = 12  # Ticks.
CHASE_DELAY = 24  # Ticks from the start of a move to the start of a chase that follows it at once.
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
    """Each of a skill's goals, with the first proof that was found from any position."""
    found: dict[ProofGoal, CounterProof | None] = dict.fromkeys(goals_of(searched[0][0].skill))
    for trial, answers in searched:
        for goal in found:
            plans = _candidate_plans(trial, answers, goal)
            while not found[goal] and (plan := next(plans, None)):
                for reached, (tick, spare) in _goals_reached(trial, plan).items():
                    found[reached] = found[reached] or _proof(trial, plan, tick, spare)
    return found


def _proof(trial: SkillTrial, plan: InputPlan, tick: int, spare: int | None) -> CounterProof:
    script, time = trial.script(plan, tick)
    return CounterProof(
        trial.position.name, describe_plan(tuple(step for step in plan if step.start < time)), spare, script
    )


def _candidate_plans(trial: SkillTrial, answers: list[Answer], goal: ProofGoal) -> Iterator[InputPlan]:
    skill = trial.skill
    counters = [counter for counter in skill.counters if goal == ("counter", counter.id)]
    if counters and counters[0].answer in ("parry", "perfect_parry"):
        yield from _just_before_the_hit(trial, PARRY)
    elif counters and counters[0].answer == "dodge_through":
        yield from _just_before_the_hit(trial, DASH_IN, DASH_AWAY)
    elif counters and counters[0].answer == "specific_skill":
        yield from _cast_plans(trial)
    else:
        for window in [candidate for candidate in skill.windows if counters or goal == ("window", candidate.id)]:
            yield from _chase_plans(trial, answers, window)


def _just_before_the_hit(trial: SkillTrial, *moves: PlanMove) -> Iterator[InputPlan]:
    hurt, hit = trial.playback().outcome
    for move in filter(trial.allows, moves) if hurt else ():
        yield from ((PlanStep(move, hit - lead),) for lead in TIMED_LEADS if hit - lead >= trial.reaction)


def _cast_plans(trial: SkillTrial) -> Iterator[InputPlan]:
    """Yields plans that cast each player skill that a counter names: from the start position, and after running in."""
    for counter in trial.skill.counters:
        if move := cast_move(trial.content, counter.skill or ""):
            for start in range(trial.reaction, trial.playback().outcome.time, CAST_EVERY):
                yield (PlanStep(move, start),)
                yield PlanStep(RUN_IN, trial.reaction), PlanStep(move, start + CAST_EVERY)


def _chase_plans(trial: SkillTrial, answers: list[Answer], window: Window) -> Iterator[InputPlan]:
    """Yields each way through the skill followed by a chase: at once, and after the danger has passed."""
    first_steps = [(), *(answer.plan for answer in answers), *_just_before_the_hit(trial, PARRY), *_cast_plans(trial)]
    for plan in first_steps:
        hurt, end = trial.playback(plan).outcome
        for start in dict.fromkeys([plan[-1].start + CHASE_DELAY if plan else trial.reaction, *[end] * (not hurt)]):
            if start >= trial.reaction and (start < end or not hurt):
                yield (*plan, PlanStep(ChaseAndStrike(trial.skill, window), start))


def _goals_reached(trial: SkillTrial, plan: InputPlan) -> dict[ProofGoal, tuple[int, int | None]]:
    """The goals that a plan reaches before it is hurt, each with its tick and the ticks to spare."""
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
        if player_was_hit(events) or not boss or not boss.uses:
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
    return reached


def _is_over(state: GameState, chasing: bool, idle: int) -> bool:
    room = state.room
    threats_remain = room.world.entities or (chasing and (room.enemies or room.world.actions))
    return idle > (MAX_IDLE_TICKS if threats_remain else 0)
