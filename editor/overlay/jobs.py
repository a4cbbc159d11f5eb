"""The button that starts a background job, and its progress."""

from typing import Any

from imgui_bundle import imgui

from editor.analysis.job import Job
from editor.overlay import theme
from editor.overlay.bench import Bench
from editor.overlay.widgets import em, wrapped


def starts(bench: Bench, job: Job[Any], label: str) -> bool:
    """While the job runs, a bar and Cancel stand in the button's place."""
    if not job.is_running:
        return bench.button(label)
    if bench.button(f"Cancel##{label.rpartition('#')[2]}"):
        job.cancel()
    imgui.same_line()
    size = min(em(8), imgui.get_content_region_avail().x), 0
    if job.total > 1:
        imgui.progress_bar(job.done / job.total, size, f"{job.done} of {job.total}")
    else:
        imgui.progress_bar(-imgui.get_time(), size, "Working…")
    return False


def tell_of(bench: Bench, job: Job[Any]) -> None:
    """Whatever stands between the job's result and today's content."""
    if job.error:
        wrapped(job.error, theme.RED)
    elif job.was_cancelled and not job.is_running:
        wrapped("Cancelled. What was finished is kept.")
    if bench.lab.used.get(job, bench.workspace.content) is not bench.workspace.content:
        wrapped("The content has changed since this was found.", theme.AMBER)
