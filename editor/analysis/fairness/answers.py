"""Finds input plans that get through a skill unhurt, and how exactly each must be timed."""

import heapq
from collections.abc import Callable, Iterator
from itertools import count, islice, takewhile
from typing import NamedTuple

from editor.analysis.fairness.input_plans import FOREVER, InputPlan, PlanMove, PlanStep
from editor.analysis.fairness.skill_trial import SkillTrial

MIN_LEEWAY = 3  # Ticks. An answer that must be timed more exactly than this is no answer for a person.
MAX_STEPS = 8
MIN_STEP_GAP = 6  # Ticks from one step to the next, at least.
LOOK_BACK = 72  # Ticks before a hit in which the thorough search starts a move most often.
EARLY_STRIDE = 12  # Ticks between its starts before that.
THOROUGH_TICKS = 40_000  # Ticks that the thorough search may simulate for one position.
USUAL_LEADS = (16, 30)  # Ticks before a hit at which a move with no leads of its own is tried in a mix.
AMPLE_REACH = 6  # Ticks each way. Where one answer is enough, its timing is measured no further.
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
    found = []
    for move in trial.moves:
        if move.leads and (plan := next(unhurt_plans(trial, [move], likely_starts, THOROUGH_TICKS), None)):
            found.append(_measure_timing(trial, plan, FOREVER))
    if not any(answer.leeway >= MIN_LEEWAY for answer in found):
        found += islice(mixed_answers(trial, FOREVER), 1)
    return sorted(found, key=lambda answer: -answer.leeway)


def mixed_answers(trial: SkillTrial, reach: int = AMPLE_REACH) -> Iterator[Answer]:
    """Yields answers with enough leeway that may mix moves: first with each move at its usual times, then at any."""
    for starts, budget in ((likely_starts, THOROUGH_TICKS // 2), (all_starts, THOROUGH_TICKS)):
        for plan in unhurt_plans(trial, trial.moves, starts, budget):
            if (answer := _measure_timing(trial, plan, reach)).leeway >= MIN_LEEWAY:
                yield answer


def likely_starts(move: PlanMove, earliest: int, hit: int) -> list[int]:
    return list(dict.fromkeys(max(earliest, hit - lead) for lead in move.leads or USUAL_LEADS))


def all_starts(move: PlanMove, earliest: int, hit: int, stride: int = MIN_LEEWAY) -> list[int]:
    """Starts `stride` apart shortly before a hit, and further apart before that."""
    near = max(earliest, hit - LOOK_BACK)
    return [*range(hit - 1, near, -stride), *range(near, earliest, -EARLY_STRIDE), earliest]


def unhurt_plans(
    trial: SkillTrial,
    moves: list[PlanMove],
    starts: Callable[[PlanMove, int, int], list[int]],
    budget: int,
    first_steps: InputPlan = (),
) -> Iterator[InputPlan]:
    """Yields plans that avoid every hit, until `budget` more ticks have been simulated.

    Each round adds a step before the first hit of the longest-lasting plan. A plan whose last step must be timed too
    exactly waits until the others are spent, or it could use the whole budget on answers that do not count.
    """
    end = trial.cost.ticks + budget
    order = count()
    frontier = [(False, -trial.playback(first_steps).outcome.time, next(order), first_steps)]
    while frontier:
        has_waited, lasted, _, plan = heapq.heappop(frontier)
        if frontier and not has_waited and _is_last_step_tight(trial, plan):
            heapq.heappush(frontier, (True, lasted, next(order), plan))
            continue
        hit = -lasted
        earliest = plan[-1].start + MIN_STEP_GAP if plan else trial.reaction
        for move in moves if earliest < hit and len(plan) < MAX_STEPS else ():
            if plan and plan[-1].move == move and move.length == FOREVER:
                continue
            improved = []
            for start in starts(move, earliest, hit):
                if trial.cost.ticks >= end:
                    return
                outcome = trial.outcome(longer := (*plan, PlanStep(move, start)), len(plan))
                if not outcome.hurt:
                    yield longer
                elif outcome.time > hit + MIN_STEP_GAP:
                    improved.append((outcome.time, longer))
            if best := [candidate for candidate in improved if candidate[0] == max(time for time, _ in improved)]:
                heapq.heappush(frontier, (False, -best[0][0], next(order), best[len(best) // 2][1]))


def _is_last_step_tight(trial: SkillTrial, plan: InputPlan) -> bool:
    """Whether too few starts round the last step's own get past the hit that it was added for."""
    index, own = len(plan) - 1, plan[-1].start
    hit = trial.playback(plan[:index]).outcome.time

    def works(start: int) -> bool:
        outcome = trial.outcome(_with_start(plan, index, start), index)
        return not outcome.hurt or outcome.time > hit + MIN_STEP_GAP

    earliest = plan[index - 1].start + 1 if index else trial.reaction
    sides = range(own + 1, hit), range(own - 1, earliest - 1, -1)
    others = (start for side in sides for start in takewhile(works, side))
    return len(list(islice(others, MIN_LEEWAY - 1))) < MIN_LEEWAY - 1


def _measure_timing(trial: SkillTrial, plan: InputPlan, reach: int) -> Answer:
    """Measures each step's span of working starts in turn, and moves the step to the middle of its span."""
    spans = []
    for index in range(len(plan)):
        spans.append(span := _start_span(trial, plan, index, reach))
        if not trial.outcome(centred := _with_start(plan, index, sum(span) // 2), index).hurt:
            plan = centred
    return Answer(plan, tuple(spans))


def _with_start(plan: InputPlan, index: int, start: int) -> InputPlan:
    return (*plan[:index], plan[index]._replace(start=start), *plan[index + 1 :])


def _start_span(trial: SkillTrial, plan: InputPlan, index: int, reach: int) -> tuple[int, int]:
    """The first and last start, within `reach` ticks of its own, at which a step still avoids every hit."""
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

    own = plan[index].start
    return edge(max(earliest, own - reach)), edge(min(max(latest, own), own + reach))
