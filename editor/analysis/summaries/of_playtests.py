"""The summary of a folder of playtests."""

from collections import Counter
from collections.abc import Iterator
from statistics import median

from editor.analysis.fights.fight import TileCoord
from editor.analysis.fights.scores import AttackScore
from editor.analysis.playtests.session_stats import BossAttempt, DeathRecord
from editor.analysis.playtests.study import PlaytestStudy
from editor.analysis.summaries.parts import (
    BarChart,
    DeathMap,
    Summary,
    SummaryPart,
    SummaryTable,
    format_percent,
    format_time,
)
from game.schema.content_keys import split_attack_id
from game.schema.declare import TICK_RATE

COLUMNS = 5  # Columns of attempts. The last adds up all later attempts.
LEARNT = 0.5  # The share of a skill's uses that players counter once they have learnt it.


def summary_of(study: PlaytestStudy) -> Summary:
    ticks = sum(by_tester.total() for by_tester in study.rooms.values())
    lines = [
        f"Recordings: {len(study.paths)}. Testers: {len(study.testers)}. Time played: {format_time(ticks / TICK_RATE)}."
        f" Deaths: {len(study.deaths)}."
    ]
    if study.done < len(study.sessions):
        lines.append(f"Only {study.done} of {len(study.sessions)} games are done.")
    parts = [*_bosses(study), *(_skills(study, boss) for boss in study.attempts), *_rooms(study), *_deaths(study)]
    return Summary(f"The playtests in {study.folder}", [*lines, *study.warnings], parts)


def _first_win(attempts: list[BossAttempt]) -> int | None:
    return next((number for number, attempt in enumerate(attempts, 1) if attempt.ending == "win"), None)


def _bosses(study: PlaytestStudy) -> Iterator[SummaryPart]:
    rows = []
    for boss, testers in study.attempts.items():
        wins = [number for tester_attempts in testers.values() if (number := _first_win(tester_attempts))]
        needed = [f"{median(wins):g}", str(max(wins))] if wins else ["-", "-"]
        rows.append([boss, str(sum(map(len, testers.values()))), f"{len(wins)} of {len(testers)}", *needed])
    yield SummaryTable("Bosses", ["boss", "attempts", "testers who won", "median attempts to win", "most"], rows)
    by_boss_and_tester = [
        (boss, tester, tester_attempts)
        for boss, testers in study.attempts.items()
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
    yield SummaryTable("Attempts", ["boss", "tester", "attempts", "won on", "time"], rows, last)


def _summed(scores: list[AttackScore]) -> AttackScore:
    return AttackScore(uses=sum(score.uses for score in scores), counters=sum(score.counters for score in scores))


def _skills(study: PlaytestStudy, boss: str) -> SummaryTable:
    rows = []
    most = max(map(len, study.attempts[boss].values()))
    count = min(COLUMNS, most)
    for skill, scores in study.scores(boss).items():
        notes = study.balance(skill)
        shown = [*scores[: count - 1], _summed(scores[count - 1 :])]
        rates = [f"{format_percent(score.counter_rate)} of {score.uses}" if score.uses else "-" for score in shown]
        since = _summed(scores[max(0, notes.get("learnt_by", 1) - 1) :]).counter_rate
        learnt = "-" if since is None or not notes else f"{'yes' if since >= LEARNT else 'NO'}, {format_percent(since)}"
        words = [str(notes.get(name, "")) for name in ("threat", "reward", "frequency", "needs", "learnt_by")]
        rows.append(
            [split_attack_id(skill)[1] + " (signature)" * notes.get("signature", False), *rates, *words, learnt]
        )
    attempts = [f"attempt {number}{'+' * (number == count < most)}" for number in range(1, count + 1)]
    columns = ["skill", *attempts, "threat", "reward", "frequency", "needs", "learnt by", "learnt"]
    return SummaryTable(f"Uses of {boss}'s skills that were countered", columns, rows)


def _rooms(study: PlaytestStudy) -> Iterator[SummaryPart]:
    deaths = Counter(death.level for _, death in study.deaths)
    usual = {level: median(ticks.values()) / TICK_RATE for level, ticks in study.rooms.items()}
    rows = [
        [level, str(len(ticks)), format_time(ticks.total() / TICK_RATE), format_time(usual[level]), str(deaths[level])]
        for level, ticks in study.rooms.items()
    ]
    yield SummaryTable("Rooms", ["room", "testers", "time in all", "median for a tester", "deaths"], rows)
    yield BarChart("Seconds in each room, for the median tester", usual)


def _deaths(study: PlaytestStudy) -> Iterator[SummaryPart]:
    alike: dict[tuple[str, str], list[DeathRecord]] = {}
    tiles: dict[str, Counter[TileCoord]] = {}
    for _, death in study.deaths:
        alike.setdefault((death.level, death.cause), []).append(death)
        tiles.setdefault(death.level, Counter())[death.tile] += 1
    ranked = sorted(alike.values(), key=len, reverse=True)
    rows = [[group[0].level, group[0].cause, str(len(group)), group[-1].when.path.name] for group in ranked]
    yield SummaryTable("Deaths", ["room", "cause", "deaths", "one is in"], rows, [group[-1].when for group in ranked])
    for level, counts in tiles.items():
        if level in study.content.levels:
            yield DeathMap(f"Deaths in {level}", level, study.content.levels[level], counts)
