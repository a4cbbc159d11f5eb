"""A skill's fairness verdict and the player's answers to it, as the Skill panel shows them."""

from dataclasses import dataclass

from imgui_bundle import imgui

from editor.analysis.fairness.input_plans import describe_plan
from editor.analysis.lab import Lab
from editor.analysis.summaries.of_fairness import describe_answers, witness_run
from editor.documents.messages import message, translated
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.job_controls import JobControls
from editor.overlay.replay_opener import ReplayOpener
from editor.overlay.track_editor import TrackEditor
from editor.overlay.widgets import Widgets, wrapped_text
from game.language import N_, _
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
        if self.job_controls.start_button(lab.fairness, N_("Is it fair?")):
            lab.judge(self.workspace.content, *full_id.split("."))
        if lab.fairness.error:
            wrapped_text(lab.fairness.error, theme.RED)
        if full_id not in lab.verdicts:
            return
        verdict, content = lab.verdicts[full_id]
        is_current = content is self.workspace.content
        imgui.same_line()
        if is_current:
            imgui.text_colored(theme.VERDICT_COLOURS[verdict.word], _(verdict.word))
        else:
            wrapped_text(_("{verdict}, before the last change").format(verdict=_(verdict.word)))
        for fault in verdict.faults:
            wrapped_text(fault, theme.RED if is_current else theme.DIM)
        finding = verdict.hardest_position
        if finding.hit:
            if self.ui.link(
                "witness",
                message(
                    N_("From {position}: {answer}"), position=finding.position.name, answer=describe_answers(finding, 1)
                ),
                theme.ACCENT,
            ):
                self.replays.open_run(witness_run(content, verdict, finding))
            imgui.set_item_tooltip(
                _("The hardest position, its best answer and the ticks of leeway. Click to watch it.")
            )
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
        for answer in verdict.hardest_position.answers[:MAX_ANSWERS]:
            tracks.row(row, describe_plan(answer.plan[:1]))
            for step, (first, last) in zip(answer.plan, answer.spans, strict=True):
                count = str(last + 1 - first)
                tracks.bar(
                    row, first * DT, (last + 1) * DT, theme.GREEN, f"{translated(step.move.name)} {count}", count
                )
            row += 1
        return row
