"""Adds a comparison of forms, moves and charms to the summary of a batch of fights."""

from editor.analysis.fights.comparison import Comparison, Subject
from editor.analysis.fights.fight_stats import FightStats
from editor.analysis.summaries.parts import Summary, SummaryTable, format_rate, format_time, headings
from editor.documents.messages import joined, message
from game.language import N_

TITLES: dict[Subject, str] = {
    "forms": N_("In each form alone"),
    "moves": N_("Without each move"),
    "charms": N_("With each charm"),
}
VERDICTS: dict[Subject, str] = {
    "forms": N_("Never worth using in these fights: {names}. Another form did better in every way."),
    "moves": N_("Never worth using here, since the bot did no worse without them: {names}."),
    "charms": N_("Never worth wearing here, since the bot did no better with them: {names}."),
}


def with_comparison(summary: Summary, comparison: Comparison) -> Summary:
    lines, tables = [], []
    for subject, title in TITLES.items():
        if variants := [each for each in comparison.variants if each.subject == subject and each.stats.runs]:
            rows = [[message(N_("as usual")), "", "", *_results(comparison.usual)]]
            rows += [
                [it.name, *(f"{n:.1f}" for n in comparison.uses_and_damage(it)), *_results(it.stats)] for it in variants
            ]
            columns = (
                N_("name"),
                N_("uses in a fight"),
                N_("damage in a fight"),
                N_("won"),
                N_("median win"),
                N_("damage a second"),
                N_("HP lost"),
            )
            tables.append(SummaryTable(message(title), headings(*columns), rows))
        if worthless := [each.name for each in variants if comparison.is_worth_using(each) is False]:
            lines.append(message(VERDICTS[subject], names=joined(worthless)))
        if untried := [each.name for each in variants if not comparison.uses_and_damage(each)[0]]:
            lines.append(message(N_("The bot never found a use for these: {names}."), names=joined(untried)))
    return Summary(summary.title, [*summary.lines, *lines], [*tables, *summary.parts])


def _results(stats: FightStats) -> list[str]:
    return [
        format_rate(stats.wins, stats.runs),
        format_time(stats.win_seconds()),
        f"{stats.damage_rate:.1f}",
        f"{stats.damage:.1f}",
    ]
