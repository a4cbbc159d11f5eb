"""The summary of a fairness check."""

from editor.analysis.fairness.answers import Answer
from editor.analysis.fairness.input_plans import describe_plan
from editor.analysis.fairness.proofs import CounterProof
from editor.analysis.fairness.verdicts import PositionResult, Verdict
from editor.analysis.runs import ScriptedRun
from editor.analysis.summaries.parts import BarChart, Summary, SummaryTable, headings
from editor.documents.messages import Message, joined, message
from game.language import N_
from game.schema.content import Content
from game.schema.content_keys import split_attack_id

VERDICT_WORDS = (N_("fair"), N_("unfair"), N_("harmless"))
GOALS = {"counter": N_("counter {name}"), "window": N_("window {name}")}


def summary_of(content: Content, boss: str, verdicts: list[Verdict], asked: int, reaction: float) -> Summary:
    """Summarises the verdicts so far. `asked` is the number of skills that were to be judged."""
    words: list[str] = [verdict.word for verdict in verdicts]
    named = {short_name(verdict): verdict for verdict in verdicts}
    counts = {word: words.count(word) for word in VERDICT_WORDS}
    lines: list[str] = [message(N_("{fair} fair, {unfair} unfair, {harmless} harmless."), **counts)]
    for name, verdict in named.items():
        lines += [message(N_("{subject}: {detail}"), subject=name, detail=fault) for fault in verdict.faults]
    if len(verdicts) < asked:
        lines.append(message(N_("Only {done} of {total} skills are done."), done=len(verdicts), total=asked))
    hardest = {name: verdict.hardest_position for name, verdict in named.items()}
    overview = [
        [
            name,
            message(named[name].word),
            *([result.position.name, describe_answers(result, 1)] if result.hit else ["", ""]),
        ]
        for name, result in hardest.items()
    ]
    positions = [
        [name, result.position.name, str(result.hit), describe_answers(result)]
        for name, verdict in named.items()
        for result in verdict.position_results
        if result.hit
    ]
    proof_rows = [
        [name, message(GOALS[kind], name=goal), describe_proof(proof)]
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
            message(N_("Verdicts")),
            headings(N_("skill"), N_("verdict"), N_("hardest from"), N_("best answer (ticks of leeway)")),
            overview,
            witnesses,
        ),
        SummaryTable(
            message(N_("Answers")),
            headings(N_("skill"), N_("position"), N_("hit on tick"), N_("answers (ticks of leeway)")),
            positions,
            answers,
        ),
        SummaryTable(
            message(N_("Counters and windows")), headings(N_("skill"), N_("goal"), N_("how")), proof_rows, proof_runs
        ),
    ]
    leeway = BarChart(
        message(N_("Ticks of leeway, at worst")),
        {name: result.leeway or 0 for name, result in hardest.items() if result.hit},
    )
    title = message(
        N_("The fairness of {boss}, with a reaction time of {time:g} s"), boss=content.bosses[boss].name, time=reaction
    )
    return Summary(title, lines, [*parts, leeway])


def witness_run(content: Content, verdict: Verdict, evidence: PositionResult | CounterProof) -> ScriptedRun:
    if isinstance(evidence, CounterProof):
        words = describe_proof(evidence)
    else:
        moves = describe_answers(evidence, 1) if evidence.hit else describe_plan(())
        words = message(N_("{moves}, from {position}"), moves=moves, position=evidence.position.name)
    arena = content.arenas[split_attack_id(verdict.skill)[0]][0]
    return ScriptedRun(
        content, arena, evidence.script, message(N_("{skill}: {answer}."), skill=verdict.skill, answer=words)
    )


def short_name(verdict: Verdict) -> str:
    return split_attack_id(verdict.skill)[1]


def describe_answers(result: PositionResult, most: int | None = None) -> str:
    return joined(map(describe_answer, result.answers[:most]), N_("{first}; {second}")) or message(N_("none found"))


def describe_answer(answer: Answer) -> str:
    return message(N_("{moves} ({leeway})"), moves=describe_plan(answer.plan), leeway=answer.leeway)


def describe_proof(proof: CounterProof | None) -> str:
    if proof is None:
        return message(N_("no way found"))
    if proof.spare is None:
        return message(N_("{moves}, from {position}"), moves=proof.moves, position=proof.position)
    return Message.ngettext(
        "{moves}, from {position}, with {count} tick to spare",
        "{moves}, from {position}, with {count} ticks to spare",
        proof.spare,
        moves=proof.moves,
        position=proof.position,
    )
