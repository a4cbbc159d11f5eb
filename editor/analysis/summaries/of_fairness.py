"""The summary of a fairness check."""

from editor.analysis.fairness.answers import Answer
from editor.analysis.fairness.feats import Feat
from editor.analysis.fairness.moves import name_of
from editor.analysis.fairness.verdicts import Finding, Verdict
from editor.analysis.runs import Scripted
from editor.analysis.summaries.parts import Bars, Summary, Table
from game.schema.content import Content


def summary_of(content: Content, boss: str, verdicts: list[Verdict], asked: int, reaction: float) -> Summary:
    """`asked` is the number of skills that were to be judged."""
    words, named = [verdict.word for verdict in verdicts], {short(verdict): verdict for verdict in verdicts}
    lines = [", ".join(f"{words.count(word)} {word}" for word in ("fair", "unfair", "harmless")) + "."]
    lines += [f"{name}: {fault}" for name, verdict in named.items() for fault in verdict.faults]
    if len(verdicts) < asked:
        lines.append(f"Only {len(verdicts)} of {asked} skills are done.")
    tightest = {name: verdict.tightest for name, verdict in named.items()}
    overview = [
        [name, named[name].word, *([each.position.name, answers_of(each, 1)] if each.hit else ["", ""])]
        for name, each in tightest.items()
    ]
    positions = [
        [name, each.position.name, str(each.hit), answers_of(each)]
        for name, verdict in named.items()
        for each in verdict.findings
        if each.hit
    ]
    feats = [
        [name, f"{sort} {goal}", how(feat)]
        for name, verdict in named.items()
        for (sort, goal), feat in verdict.feats.items()
    ]
    witnesses = [shown(content, each, each.tightest) for each in verdicts]
    answers = [shown(content, each, finding) for each in verdicts for finding in each.findings if finding.hit]
    deeds = [shown(content, each, feat) if feat else None for each in verdicts for feat in each.feats.values()]
    parts = [
        Table("Verdicts", ["skill", "verdict", "hardest from", "best answer (ticks of leeway)"], overview, witnesses),
        Table("Answers", ["skill", "position", "hit on tick", "answers (ticks of leeway)"], positions, answers),
        Table("Counters and windows", ["skill", "goal", "how"], feats, deeds),
    ]
    leeway = Bars("Ticks of leeway, at worst", {name: each.leeway or 0 for name, each in tightest.items() if each.hit})
    title = f"The fairness of {content.bosses[boss].name}, with a reaction time of {reaction:g} s"
    return Summary(title, lines, [*parts, leeway])


def shown(content: Content, verdict: Verdict, found: Finding | Feat) -> Scripted:
    if isinstance(found, Feat):
        words = how(found)
    else:
        words = f"{answers_of(found, 1) if found.hit else 'stand still'}, from {found.position.name}"
    return Scripted(content, verdict.skill.partition(".")[0], found.script, f"{verdict.skill}: {words}.")


def short(verdict: Verdict) -> str:
    return verdict.skill.partition(".")[2]


def answers_of(finding: Finding, most: int | None = None) -> str:
    return "; ".join(map(described, finding.answers[:most])) or "none found"


def described(answer: Answer) -> str:
    return f"{name_of(answer.plan)} ({answer.leeway})"


def how(feat: Feat | None) -> str:
    if feat is None:
        return "no way found"
    return f"{feat.moves}, from {feat.position}" + ("" if feat.spare is None else f", with {feat.spare} ticks to spare")
