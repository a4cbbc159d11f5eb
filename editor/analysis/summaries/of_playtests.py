"""The summary of a folder of playtests."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from editor.analysis.fights.fight import TileCoord
from editor.analysis.fights.scores import AttackScore
from editor.analysis.playtests.session_stats import BossAttempt, DeathRecord
from editor.analysis.playtests.study import PlaytestStudy
from editor.analysis.playtests.totals import PlayTotals
from editor.analysis.summaries.parts import (
    BarChart,
    Summary,
    SummaryPart,
    SummaryTable,
    TileCountMap,
    format_percent,
    format_time,
    headings,
)
from editor.documents.messages import message
from game.language import N_
from game.schema.content_keys import split_attack_id
from game.schema.declare import TICK_RATE

COLUMNS = 5  # Columns of attempts. The last adds up all later attempts.
LEARNT = 0.5  # The share of a skill's uses that players counter once they have learnt it.


def summary_of(study: PlaytestStudy) -> Summary:
    """If more than one difficulty was played, each has its own tables and plots, and none adds them together."""
    difficulties = study.by_difficulty
    lines: list[str] = [
        message(
            N_("Recordings: {recordings}. Testers: {testers}. Time played: {time}. Deaths: {deaths}."),
            recordings=len(study.paths),
            testers=len(study.total.testers),
            time=_time_played(study.total),
            deaths=len(study.total.deaths),
        )
    ]
    if study.done < len(study.sessions):
        lines.append(message(N_("Only {done} of {total} games are done."), done=study.done, total=len(study.sessions)))
    if len(difficulties) > 1:
        parts: list[SummaryPart] = [_difficulties(study)]
        for name, totals in difficulties.items():
            template = N_("{title}, on {difficulty}")
            parts += [replace(it, title=message(template, title=it.title, difficulty=name)) for it in _parts(totals)]
    else:
        parts = _parts(study.total)
        lines += [message(N_("All of it was played on {difficulty}."), difficulty=name) for name in difficulties]
    return Summary(message(N_("The playtests in {folder}"), folder=study.folder), [*lines, *study.warnings], parts)


def _time_played(totals: PlayTotals) -> str:
    return format_time(sum(by_tester.total() for by_tester in totals.rooms.values()) / TICK_RATE)


def _difficulties(study: PlaytestStudy) -> SummaryTable:
    rows = [
        [name, str(len(totals.testers)), _time_played(totals), str(len(totals.deaths))]
        for name, totals in study.by_difficulty.items()
    ]
    columns = headings(N_("difficulty"), N_("testers"), N_("time in all"), N_("deaths"))
    return SummaryTable(message(N_("Difficulties")), columns, rows)


def _parts(totals: PlayTotals) -> list[SummaryPart]:
    return [*_bosses(totals), *(_skills(totals, boss) for boss in totals.attempts), *_rooms(totals), *_deaths(totals)]


def _first_win(attempts: list[BossAttempt]) -> int | None:
    return next((number for number, attempt in enumerate(attempts, 1) if attempt.ending == "win"), None)


def _bosses(totals: PlayTotals) -> Iterator[SummaryPart]:
    rows = []
    for boss, testers in totals.attempts.items():
        wins = [number for tester_attempts in testers.values() if (number := _first_win(tester_attempts))]
        needed = [f"{median(wins):g}", str(max(wins))] if wins else ["-", "-"]
        rows.append(
            [
                boss,
                str(sum(map(len, testers.values()))),
                message(N_("{done} of {total}"), done=len(wins), total=len(testers)),
                *needed,
            ]
        )
    yield SummaryTable(
        message(N_("Bosses")),
        headings(N_("boss"), N_("attempts"), N_("testers who won"), N_("median attempts to win"), N_("most")),
        rows,
    )
    by_boss_and_tester = [
        (boss, tester, tester_attempts)
        for boss, testers in totals.attempts.items()
        for tester, tester_attempts in testers.items()
    ]
    rows = [
        [
            boss,
            tester,
            str(len(tester_attempts)),
            str(_first_win(tester_attempts) or "-"),
            format_time(sum(attempt.ticks for attempt in tester_attempts) / TICK_RATE),
        ]
        for boss, tester, tester_attempts in by_boss_and_tester
    ]
    last = [tester_attempts[-1].began for _, _, tester_attempts in by_boss_and_tester]
    yield SummaryTable(
        message(N_("Attempts")),
        headings(N_("boss"), N_("tester"), N_("attempts"), N_("won on"), N_("time")),
        rows,
        last,
    )


def _summed(scores: list[AttackScore]) -> AttackScore:
    return AttackScore(uses=sum(score.uses for score in scores), counters=sum(score.counters for score in scores))


def _skills(totals: PlayTotals, boss: str) -> SummaryTable:
    rows = []
    most = max(map(len, totals.attempts[boss].values()))
    count = min(COLUMNS, most)
    for skill, scores in totals.scores(boss).items():
        notes = totals.balance(skill)
        shown = [*scores[: count - 1], _summed(scores[count - 1 :])]
        rates = [
            message(N_("{rate} of {uses}"), rate=format_percent(score.counter_rate), uses=score.uses)
            if score.uses
            else "-"
            for score in shown
        ]
        since = _summed(scores[max(0, notes.get("learnt_by", 1) - 1) :]).counter_rate
        learnt = "-"
        if since is not None and notes:
            learnt = message(N_("yes, {rate}") if since >= LEARNT else N_("NO, {rate}"), rate=format_percent(since))
        words = [str(notes.get(name, "")) for name in ("threat", "reward", "frequency", "needs", "learnt_by")]
        name = split_attack_id(skill)[1]
        title = message(N_("{name} (signature)"), name=name) if notes.get("signature") else name
        rows.append([title, *rates, *words, learnt])
    numbers = [f"{number}{'+' * (number == count < most)}" for number in range(1, count + 1)]
    attempts = [message(N_("attempt {number}"), number=number) for number in numbers]
    columns = [
        *headings(N_("skill")),
        *attempts,
        *headings(N_("threat"), N_("reward"), N_("frequency"), N_("needs"), N_("learnt by"), N_("learnt")),
    ]
    return SummaryTable(message(N_("Uses of {boss}'s skills that were countered"), boss=boss), columns, rows)


def _rooms(totals: PlayTotals) -> Iterator[SummaryPart]:
    deaths = Counter(death.level for _, death in totals.deaths)
    usual = {level: median(ticks.values()) / TICK_RATE for level, ticks in totals.rooms.items()}
    rows = [
        [level, str(len(ticks)), format_time(ticks.total() / TICK_RATE), format_time(usual[level]), str(deaths[level])]
        for level, ticks in totals.rooms.items()
    ]
    yield SummaryTable(
        message(N_("Rooms")),
        headings(N_("room"), N_("testers"), N_("time in all"), N_("median for a tester"), N_("deaths")),
        rows,
    )
    yield BarChart(message(N_("Seconds in each room, for the median tester")), usual)


def _deaths(totals: PlayTotals) -> Iterator[SummaryPart]:
    alike: dict[tuple[str, str], list[DeathRecord]] = {}
    tiles: dict[str, Counter[TileCoord]] = {}
    for _, death in totals.deaths:
        alike.setdefault((death.level, death.cause), []).append(death)
        tiles.setdefault(death.level, Counter())[death.tile] += 1
    ranked = sorted(alike.values(), key=len, reverse=True)
    rows = [[group[0].level, group[0].cause, str(len(group)), group[-1].when.path.name] for group in ranked]
    yield SummaryTable(
        message(N_("Deaths")),
        headings(N_("room"), N_("cause"), N_("deaths"), N_("one is in")),
        rows,
        [group[-1].when for group in ranked],
    )
    for level, counts in tiles.items():
        if level in totals.content.levels:
            yield TileCountMap(
                message(N_("Deaths in {level}"), level=level), level, totals.content.levels[level], counts
            )
