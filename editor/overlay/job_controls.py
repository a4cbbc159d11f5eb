"""The controls of a background job: its start button, its progress and its status."""

from dataclasses import dataclass
from typing import Any

from imgui_bundle import imgui

from editor.analysis.job import BackgroundJob
from editor.analysis.lab import Lab
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.widgets import Widgets, em, wrapped_text
from game.language import N_, _


@dataclass
class JobControls:
    lab: Lab
    workspace: Workspace
    ui: Widgets

    def start_button(self, job: BackgroundJob[Any], label: str, scope: str = "") -> bool:
        """Returns whether it was pressed. While the job runs, a Cancel button and a progress bar replace it."""
        if not job.is_running:
            return self.ui.button(label, scope)
        if self.ui.button(N_("Cancel"), scope or label):
            job.cancel()
        imgui.same_line()
        size = min(em(8), imgui.get_content_region_avail().x), 0
        if job.total > 1:
            imgui.progress_bar(
                job.done / job.total, size, _("{done} of {total}").format(done=job.done, total=job.total)
            )
        else:
            imgui.progress_bar(-imgui.get_time(), size, _("Working…"))
        return False

    def draw_status(self, job: BackgroundJob[Any]) -> None:
        """Says whether the job failed, was cancelled, or ran under content that has changed since."""
        if job.error:
            wrapped_text(job.error, theme.RED)
        elif job.was_cancelled and not job.is_running:
            wrapped_text(_("Cancelled. What was finished is kept."))
        if self.lab.content_used.get(job, self.workspace.content) is not self.workspace.content:
            wrapped_text(_("The content has changed since this was found."), theme.AMBER)
