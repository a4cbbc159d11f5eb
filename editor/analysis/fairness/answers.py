"""Finds input plans that get through a skill unhurt, and how exactly each must be timed."""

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
THOROUGH_TICKS = 40_000  # Ticks that the thorough search may simulate for one position.
SPAN_STRIDE = 6  # Ticks between the starts that are tried on the way to the edge of an answer's timing.


class Answer(NamedTuple):
    """A plan, and for each of its steps the first and last start that work while the others keep theirs."""

    plan: InputPlan
    spans: tuple[tuple[int, int], ...]

    @property
    def leeway(self) -> int:
        """The number of start ticks that work for the plan's tightest step."""
        return min(last - first + 1 for first, last in self.spans)


def find_answers(trial: SkillTrial) -> list[Answer]:
    """The answers to a skill, the most forgiving first.

    Each single move is tried, repeated if need be. If none has enough leeway, mixes of moves are searched.
    """
    moves = [move for move in MOVES if trial.allows(move)]
    found = []
    for move in moves:
        if plan := next(_unhurt_plans(trial, [move], _likely_starts, lambda: True), None):
            found.append(_measure_timing(trial, plan))
    if not any(answer.leeway >= MIN_LEEWAY for answer in found):
        end = trial.cost.ticks + THOROUGH_TICKS
        for plan in _unhurt_plans(trial, moves, _all_starts, lambda: trial.cost.ticks < end):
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
    has_budget: Callable[[], bool],
) -> Iterator[InputPlan]:
    """Yields plans that avoid every hit. Each round adds a step before the first hit of the longest-lasting plan."""
    order = count()
    frontier: list[tuple[int, int, InputPlan]] = [(-trial.playback().outcome.time, next(order), ())]
    while frontier:
        lasted, _, plan = heapq.heappop(frontier)
        hit = -lasted
        earliest = plan[-1].start + MIN_STEP_GAP if plan else trial.reaction
        for move in moves if earliest < hit and len(plan) < MAX_STEPS else ():
            if plan and plan[-1].move == move and move.length == FOREVER:
                continue
            improved = []
            for start in starts(move, earliest, hit):
                if not has_budget():
                    return
                outcome = trial.outcome(longer := (*plan, PlanStep(move, start)), len(plan))
                if not outcome.hurt:
                    yield longer
                elif outcome.time > hit + MIN_STEP_GAP:
                    improved.append((outcome.time, longer))
            if best := [candidate for candidate in improved if candidate[0] == max(time for time, _ in improved)]:
                heapq.heappush(frontier, (-best[0][0], next(order), best[len(best) // 2][1]))


def _measure_timing(trial: SkillTrial, plan: InputPlan) -> Answer:
    """Measures each step's span of working starts in turn, and moves the step to the middle of its span."""
    spans = []
    for index in range(len(plan)):
        spans.append(span := _start_span(trial, plan, index))
        if not trial.outcome(centred := _with_start(plan, index, sum(span) // 2), index).hurt:
            plan = centred
    return Answer(plan, tuple(spans))


def _with_start(plan: InputPlan, index: int, start: int) -> InputPlan:
    return (*plan[:index], plan[index]._replace(start=start), *plan[index + 1 :])


def _start_span(trial: SkillTrial, plan: InputPlan, index: int) -> tuple[int, int]:
    """The first and last start at which one step of a plan still avoids every hit."""
    earliest = plan[index - 1].start + 1 if index else trial.reaction
    latest = min([trial.playback(plan[:index]).outcome.time, *(step.start for step in plan[index + 1 :])]) - 1

    def edge(limit: int) -> int:
        good = plan[index].start
        stride = SPAN_STRIDE
        while good != limit:
            start = min(limit, good + stride) if limit > good else max(limit, good - stride)
            if trial.outcome(_with_start(plan, index, start), index).hurt:
                limit = start + (1 if start < good else -1)
                stride = max(1, abs(start - good) // 2)
            else:
                good = start
        return good

    return edge(earliest), edge(max(latest, plan[index].start))
