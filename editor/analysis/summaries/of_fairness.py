"""The summary of a fairness check."""

from collections.abc import Iterator
from dataclasses import replace

from editor.analysis.fairness.answers import Answer
from editor.analysis.fairness.check import FairnessCheck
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


def summary_of_check(check: FairnessCheck) -> Summary:
    """The summary of a check's skills, with its sequences and overlaps."""
    asked = sum(isinstance(subject, str) for subject in check.subjects)
    summary = summary_of(check.content, check.boss, check.skills, asked, check.reaction)
    lines, parts = [*summary.lines], [*summary.parts]
    groups = [
        (N_("Sequences"), N_("Ways through sequences: {counts}"), check.sequences),
        (N_("Overlaps"), N_("Overlaps of two bosses' skills: {counts}"), check.overlaps),
    ]
    for title, template, verdicts in (group for group in groups if group[2]):
        lines += [message(template, counts=_counts(verdicts)), *_faults({it.skill: it for it in verdicts})]
        parts.insert(-1, _combined(check.content, message(title), verdicts))
    done, total = len(check.sequences) + len(check.overlaps), check.size - asked
    if done < total:
        lines.append(message(N_("Only {done} of {total} sequences and overlaps are done."), done=done, total=total))
    return replace(summary, lines=[*lines, *check.left_out], parts=parts)


def _combined(content: Content, title: str, verdicts: list[Verdict]) -> SummaryTable:
    hardest = [(verdict, verdict.hardest_position) for verdict in verdicts]
    rows = [
        [it.skill, message(it.word), *([result.position.name, describe_answers(result)] if result.hit else ["", ""])]
        for it, result in hardest
    ]
    columns = headings(N_("attack"), N_("verdict"), N_("hardest from"), N_("an answer (ticks of leeway, at least)"))
    return SummaryTable(title, columns, rows, [witness_run(content, *pair) for pair in hardest])


def _counts(verdicts: list[Verdict]) -> str:
    counts = {word: sum(verdict.word == word for verdict in verdicts) for word in VERDICT_WORDS}
    return message(N_("{fair} fair, {unfair} unfair, {harmless} harmless."), **counts)


def _faults(named: dict[str, Verdict]) -> Iterator[str]:
    for name, verdict in named.items():
        yield from (message(N_("{subject}: {detail}"), subject=name, detail=fault) for fault in verdict.faults)


def summary_of(content: Content, boss: str, verdicts: list[Verdict], asked: int, reaction: float) -> Summary:
    """Summarises the verdicts so far. `asked` is the number of skills that were to be judged."""
    named = {short_name(verdict): verdict for verdict in verdicts}
    lines = [_counts(verdicts), *_faults(named)]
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
    caption = message(N_("{skill}: {answer}."), skill=verdict.skill, answer=words)
    return ScriptedRun(content, verdict.level, evidence.script, caption)


def short_name(verdict: Verdict) -> str:
    return split_attack_id(verdict.skill)[1]


def describe_answers(result: PositionResult, most: int | None = None) -> str:
    descriptions = dict.fromkeys(map(describe_answer, result.answers[:most]))  # A short and a long hold can read alike.
    return joined(descriptions, N_("{first}; {second}")) or message(N_("none found"))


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
