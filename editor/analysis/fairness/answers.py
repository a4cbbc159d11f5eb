"""Finds plans that get through a skill unhurt, and how exactly each must be timed."""

import heapq
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from editor.analysis.fairness.input_plans import FOREVER, MOVES, InputPlan, PlanMove, PlanStep
from editor.analysis.fairness.skill_trial import SkillTrial

MIN_LEEWAY = 3  # Ticks. An answer that must be timed more exactly than this is no answer for a person.
MAX_STEPS = 8
MIN_STEP_GAP = 6  # Ticks from one step to the next, at least.
LOOK_BACK = 72  # Ticks before a hit from which the thorough search starts a move.
THOROUGH_TICKS = 40_000  # That it may simulate for one position.
SPAN_STRIDE = 6  # Ticks between the starts that are tried on the way to the edge of an answer's timing.


class Answer(NamedTuple):
    """A plan, and for each of its steps the first and last start that work while the others keep theirs."""

    plan: InputPlan
    spans: tuple[tuple[int, int], ...]

    @property
    def leeway(self) -> int:
        """The ticks for which its tightest step works."""
        return min(last - first + 1 for first, last in self.spans)


def find_answers(trial: SkillTrial) -> list[Answer]:
    """The most forgiving first. Each plain move is tried, over and over if need be; and if none serves, any mix."""
    moves, found = [move for move in MOVES if trial.allows(move)], []
    for move in moves:
        if plan := next(_unhurt_plans(trial, [move], _likely_starts, lambda: True), None):
            found.append(_measure_timing(trial, plan))
    if not any(answer.leeway >= MIN_LEEWAY for answer in found):
        end = trial.effort.ticks + THOROUGH_TICKS
        for plan in _unhurt_plans(trial, moves, _all_starts, lambda: trial.effort.ticks < end):
            if (answer := _measure_timing(trial, plan)).leeway >= MIN_LEEWAY:
                found.append(answer)
                break
    return sorted(found, key=lambda answer: -answer.leeway)


def _likely_starts(move: PlanMove, earliest: int, hit: int) -> list[int]:
    return list(dict.fromkeys(max(earliest, hit - lead) for lead in move.leads))


def _all_starts(move: PlanMove, earliest: int, hit: int) -> list[int]:
    return [*range(hit - 1, max(earliest, hit - LOOK_BACK), -MIN_LEEWAY), earliest]


def _unhurt_plans(
    trial: SkillTrial,
    moves: list[PlanMove],
    starts: Callable[[PlanMove, int, int], list[int]],
    going: Callable[[], bool],
) -> Iterator[InputPlan]:
    """Plans that are not hurt. It adds a step before the first hit, always to the plan that has lasted longest."""
    order = count()
    frontier: list[tuple[int, int, InputPlan]] = [(-trial.course().outcome.time, next(order), ())]
    while frontier:
        lasted, _, plan = heapq.heappop(frontier)
        hit, earliest = -lasted, plan[-1].start + MIN_STEP_GAP if plan else trial.reaction
        for move in moves if earliest < hit and len(plan) < MAX_STEPS else ():
            if plan and plan[-1].move == move and move.length == FOREVER:
                continue
            later = []
            for start in starts(move, earliest, hit):
                if not going():
                    return
                outcome = trial.outcome(longer := (*plan, PlanStep(move, start)), len(plan))
                if not outcome.hurt:
                    yield longer
                elif outcome.time > hit + MIN_STEP_GAP:
                    later.append((outcome.time, longer))
            if best := [each for each in later if each[0] == max(time for time, _ in later)]:
                heapq.heappush(frontier, (-best[0][0], next(order), best[len(best) // 2][1]))


def _measure_timing(trial: SkillTrial, plan: InputPlan) -> Answer:
    """Measures each step's span in turn, and moves the step to the middle of it."""
    spans = []
    for index in range(len(plan)):
        spans.append(span := _start_span(trial, plan, index))
        if not trial.outcome(centred := _with_start(plan, index, sum(span) // 2), index).hurt:
            plan = centred
    return Answer(plan, tuple(spans))


def _with_start(plan: InputPlan, index: int, start: int) -> InputPlan:
    return (*plan[:index], plan[index]._replace(start=start), *plan[index + 1 :])


def _start_span(trial: SkillTrial, plan: InputPlan, index: int) -> tuple[int, int]:
    earliest = plan[index - 1].start + 1 if index else trial.reaction
    latest = min([trial.course(plan[:index]).outcome.time, *(step.start for step in plan[index + 1 :])]) - 1

    def edge(limit: int) -> int:
        good, stride = plan[index].start, SPAN_STRIDE
        while good != limit:
            start = min(limit, good + stride) if limit > good else max(limit, good - stride)
            if trial.outcome(_with_start(plan, index, start), index).hurt:
                limit, stride = start + (1 if start < good else -1), max(1, abs(start - good) // 2)
            else:
                good = start
        return good

    return edge(earliest), edge(max(latest, plan[index].start))
