"""The controls of a background job: its start button, its progress and its status."""

from dataclasses import dataclass
from typing import Any

from imgui_bundle import imgui

from editor.analysis.job import Job
from editor.analysis.lab import Lab
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.widgets import Widgets, em, wrapped_text


@dataclass
class JobControls:
    lab: Lab
    workspace: Workspace
    ui: Widgets

    def start_button(self, job: Job[Any], label: str) -> bool:
        """Returns whether it was pressed. While the job runs, a Cancel button and a progress bar replace it."""
        if not job.is_running:
            return self.ui.button(label)
        if self.ui.button(f"Cancel##{label.rpartition('#')[2]}"):
            job.cancel()
        imgui.same_line()
        size = min(em(8), imgui.get_content_region_avail().x), 0
        if job.total > 1:
            imgui.progress_bar(job.done / job.total, size, f"{job.done} of {job.total}")
        else:
            imgui.progress_bar(-imgui.get_time(), size, "Working…")
        return False

    def draw_status(self, job: Job[Any]) -> None:
        """Says whether the job failed, was cancelled, or ran under content that has changed since."""
        if job.error:
            wrapped_text(job.error, theme.RED)
        elif job.was_cancelled and not job.is_running:
            wrapped_text("Cancelled. What was finished is kept.")
        if self.lab.used.get(job, self.workspace.content) is not self.workspace.content:
            wrapped_text("The content has changed since this was found.", theme.AMBER)
