"""Finds input that does each of a skill's counters, and that lands a hit in each of its windows, without being hurt."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from editor.analysis.fairness.answers import Answer
from editor.analysis.fairness.moves import DASH_AWAY, DASH_IN, PARRY, RUN_IN, Hunt, Move, Plan, Step, casting, name_of
from editor.analysis.fairness.trial import Trial, hurts
from game.schema.bosses import Skill, Window
from game.schema.declare import ticks
from game.sim.boss.timing import window_length
from game.sim.events import Hit
from game.sim.state.game import GameState

Goal = tuple[Literal["counter", "window"], str]
TIMED_LEADS = range(1, 20, 2)  # Ticks before the hit at which a parry or a dash is tried.
CAST_EVERY = 12  # Ticks.
FOLLOW = 24  # Ticks from the start of a move to that of a hunt which follows at once.
PATIENCE = ticks(6)  # That a hunt goes on for, after the skill, with no window open.


@dataclass(frozen=True)
class Feat:
    """How a goal was reached. For a window, `spare` is the ticks that it still had to run."""

    position: str
    moves: str
    spare: int | None
    script: str


def goals_of(skill: Skill) -> list[Goal]:
    counters: list[Goal] = [("counter", counter.id) for counter in skill.counters]
    return [*counters, *(("window", window.id) for window in skill.windows)]


def feats(tried: list[tuple[Trial, list[Answer]]]) -> dict[Goal, Feat | None]:
    """Each goal, with the first way to it that was found from any position."""
    found: dict[Goal, Feat | None] = dict.fromkeys(goals_of(tried[0][0].skill))
    for trial, answers in tried:
        for goal in found:
            plans = _plans(trial, answers, goal)
            while not found[goal] and (plan := next(plans, None)):
                for reached, (tick, spare) in _reached(trial, plan).items():
                    found[reached] = found[reached] or _feat(trial, plan, tick, spare)
    return found


def _feat(trial: Trial, plan: Plan, tick: int, spare: int | None) -> Feat:
    script, time = trial.script(plan, tick)
    return Feat(trial.position.name, name_of(tuple(step for step in plan if step.start < time)), spare, script)


def _plans(trial: Trial, answers: list[Answer], goal: Goal) -> Iterator[Plan]:
    skill = trial.skill
    counters = [counter for counter in skill.counters if goal == ("counter", counter.id)]
    if counters and counters[0].answer in ("parry", "perfect_parry"):
        yield from _just_before_the_hit(trial, PARRY)
    elif counters and counters[0].answer == "dodge_through":
        yield from _just_before_the_hit(trial, DASH_IN, DASH_AWAY)
    elif counters and counters[0].answer == "specific_skill":
        yield from _casts(trial)
    else:
        for window in [each for each in skill.windows if counters or goal == ("window", each.id)]:
            yield from _hunts(trial, answers, window)


def _just_before_the_hit(trial: Trial, *moves: Move) -> Iterator[Plan]:
    hurt, hit = trial.course().outcome
    for move in filter(trial.allows, moves) if hurt else ():
        yield from ((Step(move, hit - lead),) for lead in TIMED_LEADS if hit - lead >= trial.reaction)


def _casts(trial: Trial) -> Iterator[Plan]:
    """Of each of the player's skills that a counter names: from where they stand, and after running in."""
    for counter in trial.skill.counters:
        if move := casting(trial.content, counter.skill or ""):
            for start in range(trial.reaction, trial.course().outcome.time, CAST_EVERY):
                yield (Step(move, start),)
                yield Step(RUN_IN, trial.reaction), Step(move, start + CAST_EVERY)


def _hunts(trial: Trial, answers: list[Answer], window: Window) -> Iterator[Plan]:
    """Each way through the skill, and then a hunt: at once, and when the danger has passed."""
    openings = [(), *(answer.plan for answer in answers), *_just_before_the_hit(trial, PARRY), *_casts(trial)]
    for plan in openings:
        hurt, end = trial.course(plan).outcome
        for start in dict.fromkeys([plan[-1].start + FOLLOW if plan else trial.reaction, *[end] * (not hurt)]):
            if start >= trial.reaction and (start < end or not hurt):
                yield (*plan, Step(Hunt(trial.skill, window), start))


def _reached(trial: Trial, plan: Plan) -> dict[Goal, tuple[int, int | None]]:
    """The goals that a plan reaches before it is hurt, each with its tick and the ticks to spare."""
    reached: dict[Goal, tuple[int, int | None]] = {}
    hunting, idle, window, left = isinstance(plan[-1].move, Hunt), 0, "", 0
    lengths = {each.id: window_length(each, trial.content.rules.difficulty) for each in trial.skill.windows}
    for state, _, events in trial.play(plan):
        boss = state.room.find_boss(trial.boss)
        if hurts(events) or not boss or not boss.uses:
            break
        for counter in boss.uses[0].countered:
            reached.setdefault(("counter", counter), (state.tick, None))
        if window and any(isinstance(event, Hit) and event.weak_point for event in events):
            reached.setdefault(("window", window), (state.tick, left))
        opening = boss.window if boss.window and boss.window.use == boss.uses[0].id else None
        window, left = (opening.window, lengths[opening.window] - opening.clock - 1) if opening else ("", 0)
        idle = 0 if boss.skill or boss.window or boss.pending_windows else idle + 1
        if _is_over(state, hunting, idle) or len(reached) == len(goals_of(trial.skill)):
            break
    return reached


def _is_over(state: GameState, hunting: bool, idle: int) -> bool:
    room = state.room
    left = room.world.entities or (hunting and (room.enemies or room.world.arena_events))
    return idle > (PATIENCE if left else 0)
