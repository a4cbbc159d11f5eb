"""The summary of a fairness check."""

from editor.analysis.fairness.answers import Answer
from editor.analysis.fairness.input_plans import describe_plan
from editor.analysis.fairness.proofs import CounterProof
from editor.analysis.fairness.verdicts import PositionResult, Verdict
from editor.analysis.runs import ScriptedRun
from editor.analysis.summaries.parts import BarChart, Summary, SummaryTable
from game.schema.content import Content
from game.schema.content_keys import split_attack_id


def summary_of(content: Content, boss: str, verdicts: list[Verdict], asked: int, reaction: float) -> Summary:
    """Summarises the verdicts so far. `asked` is the number of skills that were to be judged."""
    words = [verdict.word for verdict in verdicts]
    named = {short_name(verdict): verdict for verdict in verdicts}
    lines = [", ".join(f"{words.count(word)} {word}" for word in ("fair", "unfair", "harmless")) + "."]
    lines += [f"{name}: {fault}" for name, verdict in named.items() for fault in verdict.faults]
    if len(verdicts) < asked:
        lines.append(f"Only {len(verdicts)} of {asked} skills are done.")
    hardest = {name: verdict.hardest_position for name, verdict in named.items()}
    overview = [
        [name, named[name].word, *([result.position.name, describe_answers(result, 1)] if result.hit else ["", ""])]
        for name, result in hardest.items()
    ]
    positions = [
        [name, result.position.name, str(result.hit), describe_answers(result)]
        for name, verdict in named.items()
        for result in verdict.position_results
        if result.hit
    ]
    proof_rows = [
        [name, f"{kind} {goal}", describe_proof(proof)]
        for name, verdict in named.items()
        for (kind, goal), proof in verdict.proofs.items()
    ]
    witnesses = [witness_run(content, verdict, verdict.hardest_position) for verdict in verdicts]
    answers = [
        witness_run(content, verdict, result)
        for verdict in verdicts
        for result in verdict.position_results
        if result.hit
    ]
    proof_runs = [
        witness_run(content, verdict, proof) if proof else None
        for verdict in verdicts
        for proof in verdict.proofs.values()
    ]
    parts = [
        SummaryTable(
            "Verdicts", ["skill", "verdict", "hardest from", "best answer (ticks of leeway)"], overview, witnesses
        ),
        SummaryTable("Answers", ["skill", "position", "hit on tick", "answers (ticks of leeway)"], positions, answers),
        SummaryTable("Counters and windows", ["skill", "goal", "how"], proof_rows, proof_runs),
    ]
    leeway = BarChart(
        "Ticks of leeway, at worst", {name: result.leeway or 0 for name, result in hardest.items() if result.hit}
    )
    title = f"The fairness of {content.bosses[boss].name}, with a reaction time of {reaction:g} s"
    return Summary(title, lines, [*parts, leeway])


def witness_run(content: Content, verdict: Verdict, evidence: PositionResult | CounterProof) -> ScriptedRun:
    if isinstance(evidence, CounterProof):
        words = describe_proof(evidence)
    else:
        words = f"{describe_answers(evidence, 1) if evidence.hit else 'stand still'}, from {evidence.position.name}"
    arena = content.arenas[split_attack_id(verdict.skill)[0]][0]
    return ScriptedRun(content, arena, evidence.script, f"{verdict.skill}: {words}.")


def short_name(verdict: Verdict) -> str:
    return split_attack_id(verdict.skill)[1]


def describe_answers(result: PositionResult, most: int | None = None) -> str:
    return "; ".join(map(describe_answer, result.answers[:most])) or "none found"


def describe_answer(answer: Answer) -> str:
    return f"{describe_plan(answer.plan)} ({answer.leeway})"


def describe_proof(proof: CounterProof | None) -> str:
    if proof is None:
        return "no way found"
    return f"{proof.moves}, from {proof.position}" + (
        "" if proof.spare is None else f", with {proof.spare} ticks to spare"
    )
