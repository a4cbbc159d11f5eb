"""A skill's fairness verdict, as the skill timeline shows it."""

from imgui_bundle import imgui

from editor.analysis.fairness.moves import name_of
from editor.analysis.summaries.of_fairness import answers_of, shown
from editor.overlay import theme
from editor.overlay.bench import Bench
from editor.overlay.jobs import starts
from editor.overlay.tracks import Tracks
from editor.overlay.travel import open_run
from editor.overlay.widgets import line_to_click, wrapped
from game.schema.declare import DT

MOST_ANSWERS = 3


def draw_verdict(bench: Bench, full_id: str) -> None:
    lab, today = bench.lab, bench.workspace.content
    if starts(bench, lab.fairness, "Is it fair?"):
        lab.judge(today, *full_id.split("."))
    if lab.fairness.error:
        wrapped(lab.fairness.error, theme.RED)
    if full_id not in lab.verdicts:
        return
    verdict, content = lab.verdicts[full_id]
    finding, word = verdict.tightest, verdict.word
    imgui.same_line()
    if content is today:
        imgui.text_colored(theme.VERDICTS[word], word)
    else:
        imgui.text_disabled(f"{word}, before the last change")
    for fault in verdict.faults:
        wrapped(fault, theme.RED if content is today else theme.DIM)
    if finding.hit:
        if line_to_click(bench, "witness", f"From {finding.position.name}: {answers_of(finding, 1)}", theme.ACCENT):
            open_run(bench, shown(content, verdict, finding))
        imgui.set_item_tooltip("The hardest position, its best answer and the ticks of leeway. Click to watch it.")
    imgui.separator()


def draw_answers(bench: Bench, full_id: str, tracks: Tracks, row: int) -> int:
    """From this row down: when each answer may start, from the hardest position. Returns the row after the last.

    The bars above are of the times before any difficulty, so under one these would not line up with them.
    """
    verdict, content = bench.lab.verdicts.get(full_id, (None, None))
    if not verdict or not content or content is not bench.workspace.content or content.rules.difficulty.telegraph != 1:
        return row
    for answer in verdict.tightest.answers[:MOST_ANSWERS]:
        tracks.row(row, name_of(answer.plan[:1]))
        for step, (first, last) in zip(answer.plan, answer.spans, strict=True):
            count = str(last + 1 - first)
            tracks.bar(row, first * DT, (last + 1) * DT, theme.GREEN, f"{step.move.name} {count}", count)
        row += 1
    return row
