"""The summary of a fairness check."""

from editor.analysis.fairness.answers import Answer
from editor.analysis.fairness.input_plans import describe_plan
from editor.analysis.fairness.proofs import CounterProof
from editor.analysis.fairness.verdicts import PositionResult, Verdict
from editor.analysis.runs import ScriptedRun
from editor.analysis.summaries.parts import BarChart, Summary, SummaryTable
from game.schema.content import Content


def summary_of(content: Content, boss: str, verdicts: list[Verdict], asked: int, reaction: float) -> Summary:
    """`asked` is the number of skills that were to be judged."""
    words, named = [verdict.word for verdict in verdicts], {short_name(verdict): verdict for verdict in verdicts}
    lines = [", ".join(f"{words.count(word)} {word}" for word in ("fair", "unfair", "harmless")) + "."]
    lines += [f"{name}: {fault}" for name, verdict in named.items() for fault in verdict.faults]
    if len(verdicts) < asked:
        lines.append(f"Only {len(verdicts)} of {asked} skills are done.")
    tightest = {name: verdict.hardest_position for name, verdict in named.items()}
    overview = [
        [name, named[name].word, *([each.position.name, describe_answers(each, 1)] if each.hit else ["", ""])]
        for name, each in tightest.items()
    ]
    positions = [
        [name, each.position.name, str(each.hit), describe_answers(each)]
        for name, verdict in named.items()
        for each in verdict.position_results
        if each.hit
    ]
    feats = [
        [name, f"{sort} {goal}", describe_proof(feat)]
        for name, verdict in named.items()
        for (sort, goal), feat in verdict.proofs.items()
    ]
    witnesses = [witness_run(content, each, each.hardest_position) for each in verdicts]
    answers = [
        witness_run(content, each, finding) for each in verdicts for finding in each.position_results if finding.hit
    ]
    deeds = [witness_run(content, each, feat) if feat else None for each in verdicts for feat in each.proofs.values()]
    parts = [
        SummaryTable(
            "Verdicts", ["skill", "verdict", "hardest from", "best answer (ticks of leeway)"], overview, witnesses
        ),
        SummaryTable("Answers", ["skill", "position", "hit on tick", "answers (ticks of leeway)"], positions, answers),
        SummaryTable("Counters and windows", ["skill", "goal", "how"], feats, deeds),
    ]
    leeway = BarChart(
        "Ticks of leeway, at worst", {name: each.leeway or 0 for name, each in tightest.items() if each.hit}
    )
    title = f"The fairness of {content.bosses[boss].name}, with a reaction time of {reaction:g} s"
    return Summary(title, lines, [*parts, leeway])


def witness_run(content: Content, verdict: Verdict, found: PositionResult | CounterProof) -> ScriptedRun:
    if isinstance(found, CounterProof):
        words = describe_proof(found)
    else:
        words = f"{describe_answers(found, 1) if found.hit else 'stand still'}, from {found.position.name}"
    return ScriptedRun(content, verdict.skill.partition(".")[0], found.script, f"{verdict.skill}: {words}.")


def short_name(verdict: Verdict) -> str:
    return verdict.skill.partition(".")[2]


def describe_answers(finding: PositionResult, most: int | None = None) -> str:
    return "; ".join(map(describe_answer, finding.answers[:most])) or "none found"


def describe_answer(answer: Answer) -> str:
    return f"{describe_plan(answer.plan)} ({answer.leeway})"


def describe_proof(feat: CounterProof | None) -> str:
    if feat is None:
        return "no way found"
    return f"{feat.moves}, from {feat.position}" + ("" if feat.spare is None else f", with {feat.spare} ticks to spare")
