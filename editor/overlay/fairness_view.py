"""A skill's fairness verdict and the player's answers to it, as the Skill panel shows them."""

from dataclasses import dataclass

from imgui_bundle import imgui

from editor.analysis.fairness.moves import name_of
from editor.analysis.lab import Lab
from editor.analysis.summaries.of_fairness import answers_of, shown
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.job_controls import JobControls
from editor.overlay.replay_opener import ReplayOpener
from editor.overlay.track_editor import TrackEditor
from editor.overlay.widgets import Widgets, wrapped_text
from game.schema.declare import DT

MAX_ANSWERS = 3


@dataclass
class FairnessView:
    lab: Lab
    workspace: Workspace
    job_controls: JobControls
    replays: ReplayOpener
    ui: Widgets

    def draw_verdict(self, full_id: str) -> None:
        lab = self.lab
        if self.job_controls.start_button(lab.fairness, "Is it fair?"):
            lab.judge(self.workspace.content, *full_id.split("."))
        if lab.fairness.error:
            wrapped_text(lab.fairness.error, theme.RED)
        if full_id not in lab.verdicts:
            return
        verdict, content = lab.verdicts[full_id]
        is_current = content is self.workspace.content
        imgui.same_line()
        if is_current:
            imgui.text_colored(theme.VERDICT_COLOURS[verdict.word], verdict.word)
        else:
            imgui.text_disabled(f"{verdict.word}, before the last change")
        for fault in verdict.faults:
            wrapped_text(fault, theme.RED if is_current else theme.DIM)
        finding = verdict.tightest
        if finding.hit:
            if self.ui.link("witness", f"From {finding.position.name}: {answers_of(finding, 1)}", theme.ACCENT):
                self.replays.open_run(shown(content, verdict, finding))
            imgui.set_item_tooltip("The hardest position, its best answer and the ticks of leeway. Click to watch it.")
        imgui.separator()

    def draw_answers(self, full_id: str, tracks: TrackEditor, row: int) -> int:
        """Draws when each answer may start, from the hardest position, from `row` down. Returns the next free row.

        The skill's bars ignore difficulty. Under a difficulty that scales telegraphs the answers would not line up
        with them, so none are drawn.
        """
        if full_id not in self.lab.verdicts:
            return row
        verdict, content = self.lab.verdicts[full_id]
        if content is not self.workspace.content or content.rules.difficulty.telegraph != 1:
            return row
        for answer in verdict.tightest.answers[:MAX_ANSWERS]:
            tracks.row(row, name_of(answer.plan[:1]))
            for step, (first, last) in zip(answer.plan, answer.spans, strict=True):
                count = str(last + 1 - first)
                tracks.bar(row, first * DT, (last + 1) * DT, theme.GREEN, f"{step.move.name} {count}", count)
            row += 1
        return row
