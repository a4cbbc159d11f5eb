"""The summary of a search for a tuning."""

from collections.abc import Iterator

from editor.analysis.summaries.parts import (
    BarChart,
    Summary,
    SummaryPart,
    SummaryTable,
    format_percent,
    format_time,
    headings,
)
from editor.analysis.tuning.candidates import Candidate
from editor.analysis.tuning.goals import WIN_RATE, WIN_SECONDS, Goal
from editor.analysis.tuning.ranges import Values
from editor.analysis.tuning.search import TuningSearch
from editor.documents.messages import joined, message
from game.language import N_

OUTCOMES = {
    "met_already": N_("Today's values meet the goals already, so nothing is changed."),
    "met": N_("The goals are met."),
    "not_met": N_("The goals were not met by any tuning that was found in these ranges. This one came nearest."),
    "unfinished": N_("The search is not finished. This is the best so far."),
}


def summary_of(search: TuningSearch) -> Summary:
    parts = [_settings(search), _goals(search), *_effects(search), _tried(search)]
    return Summary(
        message(N_("A tuning of {boss}, from seed {seed}"), boss=search.name, seed=search.setup.seed),
        [*_lines(search)],
        parts,
    )


def _lines(search: TuningSearch) -> Iterator[str]:
    best = search.best
    yield message(OUTCOMES[search.outcome])
    if best in search.confirmations:
        yield message(
            N_("It was measured on seeds {first} to {last}, which had no part in choosing it."),
            first=best.seeds[0],
            last=best.seeds[-1],
        )
    elif best is not search.today:
        yield message(N_("It is not confirmed on new seeds, and its figures come from only a few fights."))
    if not search.guard.has_passed(best.values):
        yield message(N_("Its fairness has not been checked."))
    elif any(key in search.best_values for key in search.guard.fair_parts[0]):
        yield message(N_("Every skill that is fair today is still fair."))
    for rejection in search.guard.rejections:
        yield message(
            N_("Rejected, since it makes {skill} unfair: {values}."),
            skill=rejection.skill,
            values=_describe(rejection.values),
        )
    for axis in search.axes if search.outcome == "not_met" else ():
        if search.best_values.get(axis.key) in (axis.low, axis.high):
            yield message(N_("{key} is at the end of its range. A wider range may help."), key=axis.key)
    if search.invalid:
        yield message(
            N_("Tunings left out as invalid: {count}. The first: {reason}"),
            count=len(search.invalid),
            reason=search.invalid_reason,
        )
    yield message(
        N_("Tunings tried: {tried}. Answers measured on new seeds: {confirmed}. Fights: {fights}."),
        tried=len(search.tried),
        confirmed=len(search.confirmations),
        fights=search.fights,
    )


def _describe(values: Values) -> str:
    return joined(f"{key} = {value:g}" for key, value in values.items())


def _format(goal: Goal, value: float | None) -> str:
    return format_time(value) if goal.measure == WIN_SECONDS else format_percent(value)


def _span(low: str, high: str) -> str:
    return message(N_("{low} to {high}"), low=low, high=high)


def _measured(candidate: Candidate, goal: Goal) -> str:
    stats = candidate.stats_of(goal.bot)
    if goal.measure != WIN_RATE or not stats.runs:
        return _format(goal, candidate.value_of(goal))
    low, high = map(format_percent, stats.interval)
    return message(N_("{rate} ({low} to {high})"), rate=format_percent(stats.win_rate), low=low, high=high)


def _settings(search: TuningSearch) -> SummaryPart:
    rows = [
        [axis.key, _span(f"{axis.low:g}", f"{axis.high:g}"), f"{axis.today:g}", f"{search.best.values[axis.key]:g}"]
        for axis in search.axes
    ]
    return SummaryTable(message(N_("Values")), headings(N_("setting"), N_("range"), N_("today"), N_("tuned")), rows)


def _goals(search: TuningSearch) -> SummaryPart:
    best = search.best
    rows = [
        [
            goal.name,
            _span(*(_format(goal, bound) for bound in goal.bounds)),
            _measured(search.today, goal),
            _measured(best, goal),
            str(goal.evidence_in(best.stats_of(goal.bot))),
            message(N_("met") if best.meets([goal]) else N_("NOT met")),
        ]
        for goal in search.goals
    ]
    columns = headings(N_("goal"), N_("wanted"), N_("today"), N_("tuned"), N_("fights"), N_("result"))
    return SummaryTable(message(N_("Goals")), columns, rows)


def _effects(search: TuningSearch) -> list[SummaryPart]:
    rows = [
        [
            effect.key,
            effect.goal.name,
            _span(_format(effect.goal, effect.at_low), _format(effect.goal, effect.at_high))
            if effect.size
            else message(N_("no clear effect")),
        ]
        for effect in search.effects
    ]
    sizes: dict[str, float] = {}
    for effect in search.effects:
        sizes.setdefault(_short_name(search, effect.key), effect.size)
    columns = headings(N_("setting"), N_("goal"), N_("estimate across its range"))
    return [
        SummaryTable(message(N_("Which settings mattered")), columns, rows),
        BarChart(message(N_("Each setting's greatest effect, in tolerances")), sizes),
    ]


def _short_name(search: TuningSearch, key: str) -> str:
    """The last two parts of a key, or as many more as tell it from the other keys."""
    parts = key.split(".")
    ends = (".".join(parts[-count:]) for count in range(2, len(parts)))
    return next((end for end in ends if sum(axis.key.endswith(f".{end}") for axis in search.axes) == 1), key)


def _tried(search: TuningSearch) -> SummaryPart:
    rows = [
        [
            _span(str(candidate.seeds[0]), str(candidate.seeds[-1])),
            *(f"{value:g}" for value in candidate.values.values()),
            *(_format(goal, candidate.value_of(goal)) for goal in search.goals),
        ]
        for candidate in sorted([*search.tried, *search.confirmations], key=lambda each: each.seeds.start)
    ]
    names = [*(_short_name(search, axis.key) for axis in search.axes), *(goal.name for goal in search.goals)]
    return SummaryTable(message(N_("Tunings tried")), [*headings(N_("seeds")), *names], rows)
