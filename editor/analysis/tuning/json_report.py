"""A search's result as JSON."""

from typing import Any

from editor.analysis.tuning.candidates import Candidate
from editor.analysis.tuning.goals import Goal
from editor.analysis.tuning.search import TuningSearch


def to_json(search: TuningSearch) -> dict[str, Any]:
    best = search.best
    return {
        "version": 1,
        "boss": search.setup.boss,
        "seed": search.setup.seed,
        "complete": search.outcome != "unfinished",
        "met": search.is_met,
        "outcome": search.outcome,
        "values": search.best_values,
        "settings": {
            axis.key: {"from": axis.low, "to": axis.high, "today": axis.today, "best": best.values[axis.key]}
            for axis in search.axes
        },
        "goals": {goal.name: _goal(search, goal) for goal in search.goals},
        "effects": [
            {
                "key": effect.key,
                "goal": effect.goal.name,
                "at_from": round(effect.at_low, 3),
                "at_to": round(effect.at_high, 3),
                "tolerances": effect.size,
            }
            for effect in search.effects
        ],
        "fairness_checked": search.guard.has_passed(best.values),
        "rejected": [rejection._asdict() for rejection in search.guard.rejections],
        "invalid": search.invalid,
        "fights": search.fights,
        "today": _candidate(search, search.today),
        "trials": [_candidate(search, each) for each in search.tried],
        "confirmations": [_candidate(search, each) for each in search.confirmations],
    }


def _value(candidate: Candidate, goal: Goal) -> float | None:
    return None if (value := candidate.value_of(goal)) is None else round(value, 4)


def _goal(search: TuningSearch, goal: Goal) -> dict[str, Any]:
    return {
        "from": goal.bounds[0],
        "to": goal.bounds[1],
        "today": _value(search.today, goal),
        "best": _value(search.best, goal),
        "met": search.best.meets([goal]),
    }


def _candidate(search: TuningSearch, candidate: Candidate) -> dict[str, Any]:
    return {
        "values": candidate.values,
        "seed": candidate.seeds.start,
        "runs": len(candidate.seeds),
        "results": {goal.name: _value(candidate, goal) for goal in search.goals},
    }
