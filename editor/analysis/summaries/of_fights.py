"""The summary of a batch of fights."""

from editor.analysis.fights.fight_batch import FightBatch
from editor.analysis.fights.fight_stats import FightStats
from editor.analysis.summaries.parts import (
    BarChart,
    LineChart,
    Summary,
    SummaryPart,
    SummaryTable,
    TileCountMap,
    format_percent,
    format_rate,
    format_time,
    headings,
)
from editor.documents.messages import joined, message
from game.language import N_
from game.schema.content_keys import without_owner
from game.schema.declare import TICK_RATE

BIN_SECONDS = 10  # Seconds in a bar of the plot of lengths.


def summary_of(batch: FightBatch) -> Summary:
    setup = batch.setup
    total = batch.total
    lines: list[str] = [
        message(
            N_(
                "{wins} of {runs} won: {rate} at 95% confidence."
                " {unhurt} won unhurt, {losses} lost, and {timeouts} timed out at {limit}."
            ),
            wins=total.wins,
            runs=total.runs,
            rate=format_rate(total.wins, total.runs),
            unhurt=total.unhurt,
            losses=total.endings["loss"],
            timeouts=total.endings["timeout"],
            limit=format_time(setup.limit),
        ),
        message(N_("A fight cost {damage:.1f} HP on average."), damage=total.damage),
    ]
    if total.wins:
        low, middle, high = (format_time(total.win_seconds(share)) for share in (0.1, 0.5, 0.9))
        times = message(
            N_("The median win took {middle}, and eight in ten took from {low} to {high}."),
            middle=middle,
            low=low,
            high=high,
        )
        lines[-1] = joined([lines[-1], times], N_("{first} {second}"))
        lines.append(
            message(
                N_("The median win took {hits} hits. Counters and weak points did {share} of the damage to bosses."),
                hits=total.win_hits(),
                share=format_percent(total.counter_share),
            )
        )
    if total.runs < batch.size:
        lines.append(message(N_("Only {done} of {total} fights are done."), done=total.runs, total=batch.size))
    if batch.sweep:
        lines.append(message(N_("All but the sweep's own table and plots add up every value of the sweep.")))
    parts = [*_sweep(batch), _worst(batch), *_skills(batch), _moves(total), _lengths(total)]
    if total.deaths:
        content = batch.points[0].content
        arena = content.arenas[setup.boss][0]
        parts.append(TileCountMap(message(N_("Deaths")), arena, content.levels[arena], dict(total.deaths)))
    return Summary(
        message(N_("The {bot} bot against {boss}, from seed {seed}"), bot=setup.bot, boss=batch.name, seed=setup.seed),
        lines,
        parts,
    )


def _sweep(batch: FightBatch) -> list[SummaryPart]:
    points = [(point.value or 0, point.stats) for point in batch.points if point.stats.runs]
    if not batch.sweep or not points:
        return []
    key = batch.sweep.key
    x = [value for value, _ in points]
    wins = [[100 * share for share in (stats.win_rate, *stats.interval)] for _, stats in points]
    rate, low, high = map(list, zip(*wins, strict=True))
    damage = [stats.damage for _, stats in points]
    rows = [
        [
            f"{value:g}",
            str(stats.runs),
            format_rate(stats.wins, stats.runs),
            format_time(stats.win_seconds()),
            f"{stats.damage:.1f}",
        ]
        for value, stats in points
    ]
    return [
        SummaryTable(
            message(N_("Sweep of {key}"), key=key),
            headings(N_("value"), N_("fights"), N_("won"), N_("median win"), N_("HP lost")),
            rows,
        ),
        LineChart(message(N_("Fights won, %, with the 95% interval")), key, x, rate, low, high, top=100),
        LineChart(message(N_("HP lost in a fight")), key, x, damage, damage, damage),
    ]


def _skills(batch: FightBatch) -> list[SummaryPart]:
    total = batch.total
    scores = {without_owner(name, batch.setup.boss): score for name, score in (total.skills | total.others).items()}
    ranked = sorted(scores.items(), key=lambda pair: (-pair[1].damage, pair[0]))
    rows = [
        [
            name,
            *map(str, (score.uses, score.hits, score.damage, score.kills, score.counters)),
            format_percent(score.counter_rate),
        ]
        for name, score in ranked
    ]
    return [
        SummaryTable(
            message(N_("Skills")),
            headings(N_("skill"), N_("uses"), N_("hits"), N_("damage"), N_("kills"), N_("counters"), N_("countered")),
            rows,
        ),
        BarChart(
            message(N_("HP lost in a fight, by skill")),
            {name: score.damage / total.runs for name, score in ranked if score.damage},
        ),
        BarChart(
            message(N_("Uses countered, %")),
            {name: 100 * score.counters / score.uses for name, score in ranked if score.uses},
        ),
    ]


def _moves(stats: FightStats) -> SummaryTable:
    ranked = sorted(stats.moves.items(), key=lambda pair: (-pair[1].damage, pair[0]))
    rows = [[name, *map(str, (score.uses, score.hits, score.damage))] for name, score in ranked]
    return SummaryTable(
        message(N_("The bot's moves")), headings(N_("move"), N_("uses"), N_("hits"), N_("damage")), rows
    )


def _lengths(stats: FightStats) -> BarChart:
    lengths = stats.win_lengths
    starts = range(min(lengths) // BIN_SECONDS * BIN_SECONDS, max(lengths) + 1, BIN_SECONDS) if lengths else ()
    return BarChart(
        message(N_("Wins, by length")),
        {format_time(start): sum(lengths[start + second] for second in range(BIN_SECONDS)) for start in starts},
    )


def _worst(batch: FightBatch) -> SummaryTable:
    rows = [
        [
            point.label(run),
            message(run.ending),
            format_time(run.ticks / TICK_RATE),
            str(run.boss_hp),
            str(run.damage),
            run.killer,
        ]
        for point, run in batch.worst()
    ]
    runs = [batch.as_run(point, run) for point, run in batch.worst()]
    return SummaryTable(
        message(N_("Worst runs")),
        headings(N_("run"), N_("ending"), N_("length"), N_("boss's HP"), N_("HP lost"), N_("killed by")),
        rows,
        runs,
    )
