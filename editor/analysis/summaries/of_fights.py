"""The summary of a simulation."""

from editor.analysis.fights.fight_batch import FightBatch
from editor.analysis.fights.fight_stats import FightStats
from editor.analysis.summaries.parts import (
    BarChart,
    DeathMap,
    LineChart,
    Summary,
    SummaryPart,
    SummaryTable,
    format_percent,
    format_time,
)
from game.schema.declare import TICK_RATE

BIN_SECONDS = 10  # Seconds in a bar of the plot of lengths.


def summary_of(simulation: FightBatch) -> Summary:
    match, total = simulation.match, simulation.total
    lines = [
        f"{total.wins} of {total.runs} won: {_rate(total)} at 95% confidence. {total.unhurt} won unhurt,"
        f" {total.endings['loss']} lost, and {total.endings['timeout']} timed out at {format_time(match.limit)}.",
        f"A fight cost {total.damage:.1f} HP on average.",
    ]
    if total.wins:
        low, middle, high = (format_time(total.win_seconds(share)) for share in (0.1, 0.5, 0.9))
        lines[-1] += f" The median win took {middle}, and eight in ten took from {low} to {high}."
    if total.runs < simulation.size:
        lines.append(f"Only {total.runs} of {simulation.size} fights are done.")
    if simulation.sweep:
        lines.append("All but the sweep's own table and plots add up every value of the sweep.")
    parts = [*_sweep(simulation), _worst(simulation), *_skills(simulation), _lengths(total)]
    if total.deaths:
        parts.append(
            DeathMap("Deaths", match.boss, simulation.points[0].content.levels[match.boss], dict(total.deaths))
        )
    return Summary(f"The {match.bot} bot against {simulation.name}, from seed {match.seed}", lines, parts)


def _rate(tally: FightStats) -> str:
    return (
        f"{format_percent(tally.win_rate)} ({format_percent(tally.interval[0])} to {format_percent(tally.interval[1])})"
    )


def _sweep(simulation: FightBatch) -> list[SummaryPart]:
    points = [(point.value or 0, point.tally) for point in simulation.points if point.tally.runs]
    if not simulation.sweep or not points:
        return []
    key, x = simulation.sweep.key, [value for value, _ in points]
    wins = [[100 * share for share in (tally.win_rate, *tally.interval)] for _, tally in points]
    rate, low, high = map(list, zip(*wins, strict=True))
    damage = [tally.damage for _, tally in points]
    rows = [
        [f"{value:g}", str(tally.runs), _rate(tally), format_time(tally.win_seconds()), f"{tally.damage:.1f}"]
        for value, tally in points
    ]
    return [
        SummaryTable(f"Sweep of {key}", ["value", "fights", "won", "median win", "HP lost"], rows),
        LineChart("Fights won, %, with the 95% interval", key, x, rate, low, high, top=100),
        LineChart("HP lost in a fight", key, x, damage, damage, damage),
    ]


def _skills(simulation: FightBatch) -> list[SummaryPart]:
    total, prefix = simulation.total, f"{simulation.match.boss}."
    scores = {name.removeprefix(prefix): score for name, score in (total.skills | total.others).items()}
    ranked = sorted(scores.items(), key=lambda pair: (-pair[1].damage, pair[0]))
    rows = [
        [
            name,
            *map(str, (each.uses, each.hits, each.damage, each.kills, each.counters)),
            format_percent(each.counter_rate),
        ]
        for name, each in ranked
    ]
    return [
        SummaryTable("Skills", ["skill", "uses", "hits", "damage", "kills", "counters", "countered"], rows),
        BarChart(
            "HP lost in a fight, by skill", {name: each.damage / total.runs for name, each in ranked if each.damage}
        ),
        BarChart("Uses countered, %", {name: 100 * each.counters / each.uses for name, each in ranked if each.uses}),
    ]


def _lengths(tally: FightStats) -> BarChart:
    lengths = tally.win_lengths
    starts = range(min(lengths) // BIN_SECONDS * BIN_SECONDS, max(lengths) + 1, BIN_SECONDS) if lengths else ()
    return BarChart(
        "Wins, by length", {format_time(start): sum(lengths[start + s] for s in range(BIN_SECONDS)) for start in starts}
    )


def _worst(simulation: FightBatch) -> SummaryTable:
    rows = [
        [
            point.label(run),
            run.ending,
            format_time(run.ticks / TICK_RATE),
            str(run.boss_hp),
            str(run.damage),
            run.killer,
        ]
        for point, run in simulation.worst()
    ]
    runs = [simulation.again(point, run) for point, run in simulation.worst()]
    return SummaryTable("Worst runs", ["run", "ending", "length", "boss's HP", "HP lost", "killed by"], rows, runs)
