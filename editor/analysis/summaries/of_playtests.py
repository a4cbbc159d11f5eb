"""The summary of a folder of playtests."""

from collections import Counter
from collections.abc import Iterator
from statistics import median

from editor.analysis.fights.fight import Tile
from editor.analysis.fights.scores import Score
from editor.analysis.playtests.notes import Attempt, Death
from editor.analysis.playtests.study import Study
from editor.analysis.summaries.parts import Bars, Chart, Part, Summary, Table, clock, percent
from game.schema.declare import TICK_RATE

COLUMNS = 5  # Of attempts. The last adds up all that follow.
LEARNT = 0.5  # The share of a skill's uses that players counter once they have learnt it.


def summary_of(study: Study) -> Summary:
    ticks = sum(each.total() for each in study.rooms.values())
    lines = [
        f"Recordings: {len(study.paths)}. Testers: {len(study.testers)}. Time played: {clock(ticks / TICK_RATE)}."
        f" Deaths: {len(study.deaths)}."
    ]
    if study.done < len(study.sittings):
        lines.append(f"Only {study.done} of {len(study.sittings)} games are done.")
    parts = [*_bosses(study), *(_skills(study, boss) for boss in study.attempts), *_rooms(study), *_deaths(study)]
    return Summary(f"The playtests in {study.folder}", [*lines, *study.warnings], parts)


def _first_win(attempts: list[Attempt]) -> int | None:
    return next((number for number, each in enumerate(attempts, 1) if each.ending == "win"), None)


def _bosses(study: Study) -> Iterator[Part]:
    rows = []
    for boss, testers in study.attempts.items():
        wins = [number for theirs in testers.values() if (number := _first_win(theirs))]
        needed = [f"{median(wins):g}", str(max(wins))] if wins else ["-", "-"]
        rows.append([boss, str(sum(map(len, testers.values()))), f"{len(wins)} of {len(testers)}", *needed])
    yield Table("Bosses", ["boss", "attempts", "testers who won", "median attempts to win", "most"], rows)
    each = [(boss, tester, theirs) for boss, testers in study.attempts.items() for tester, theirs in testers.items()]
    rows = [
        [
            boss,
            tester,
            str(len(theirs)),
            str(_first_win(theirs) or "-"),
            clock(sum(a.ticks for a in theirs) / TICK_RATE),
        ]
        for boss, tester, theirs in each
    ]
    last = [theirs[-1].began for _, _, theirs in each]
    yield Table("Attempts", ["boss", "tester", "attempts", "won on", "time"], rows, last)


def _summed(scores: list[Score]) -> Score:
    return Score(uses=sum(each.uses for each in scores), counters=sum(each.counters for each in scores))


def _skills(study: Study, boss: str) -> Table:
    rows, most = [], max(map(len, study.attempts[boss].values()))
    count = min(COLUMNS, most)
    for skill, scores in study.scores(boss).items():
        notes, shown = study.balance(skill), [*scores[: count - 1], _summed(scores[count - 1 :])]
        rates = [f"{percent(each.counter_rate)} of {each.uses}" if each.uses else "-" for each in shown]
        since = _summed(scores[max(0, notes.get("learnt_by", 1) - 1) :]).counter_rate
        learnt = "-" if since is None or not notes else f"{'yes' if since >= LEARNT else 'NO'}, {percent(since)}"
        words = [str(notes.get(name, "")) for name in ("threat", "reward", "frequency", "needs", "learnt_by")]
        rows.append([skill.partition(".")[2] + " (signature)" * notes.get("signature", False), *rates, *words, learnt])
    attempts = [f"attempt {number}{'+' * (number == count < most)}" for number in range(1, count + 1)]
    columns = ["skill", *attempts, "threat", "reward", "frequency", "needs", "learnt by", "learnt"]
    return Table(f"Uses of {boss}'s skills that were countered", columns, rows)


def _rooms(study: Study) -> Iterator[Part]:
    deaths = Counter(death.level for _, death in study.deaths)
    usual = {level: median(ticks.values()) / TICK_RATE for level, ticks in study.rooms.items()}
    rows = [
        [level, str(len(ticks)), clock(ticks.total() / TICK_RATE), clock(usual[level]), str(deaths[level])]
        for level, ticks in study.rooms.items()
    ]
    yield Table("Rooms", ["room", "testers", "time in all", "median for a tester", "deaths"], rows)
    yield Bars("Seconds in each room, for the median tester", usual)


def _deaths(study: Study) -> Iterator[Part]:
    alike: dict[tuple[str, str], list[Death]] = {}
    tiles: dict[str, Counter[Tile]] = {}
    for _, death in study.deaths:
        alike.setdefault((death.level, death.cause), []).append(death)
        tiles.setdefault(death.level, Counter())[death.tile] += 1
    ranked = sorted(alike.values(), key=len, reverse=True)
    rows = [[each[0].level, each[0].cause, str(len(each)), each[-1].when.path.name] for each in ranked]
    yield Table("Deaths", ["room", "cause", "deaths", "one is in"], rows, [each[-1].when for each in ranked])
    for level, counts in tiles.items():
        if level in study.content.levels:
            yield Chart(f"Deaths in {level}", level, study.content.levels[level], counts)
