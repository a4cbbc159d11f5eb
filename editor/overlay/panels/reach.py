"""The Reach panel: what the player can reach in this room, and with which abilities."""

from collections.abc import Iterator
from dataclasses import dataclass

from imgui_bundle import imgui

from editor.analysis.lab import Lab
from editor.analysis.reach.reachability import ReachReport, describe_abilities
from editor.analysis.runs import ScriptedRun
from editor.documents.messages import message, translated
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.actions import EditorAction
from editor.overlay.gizmo import GizmoList
from editor.overlay.gizmos.lab import reach_colour
from editor.overlay.job_controls import JobControls
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.replay_opener import ReplayOpener
from editor.overlay.widgets import Widgets, wrapped_text
from game.language import N_, _
from game.session.game import Game


@dataclass
class ReachPanel(Panel):
    title = N_("Reach")
    side = "right"

    game: Game
    workspace: Workspace
    lab: Lab
    gizmos: GizmoList
    replays: ReplayOpener
    navigator: Navigator
    job_controls: JobControls
    ui: Widgets

    def __post_init__(self) -> None:
        self._warnings: tuple[ReachReport, list[str]] | None = None  # Cached, since they are slow to work out.

    def actions(self) -> Iterator[EditorAction]:
        yield EditorAction(N_("Search for what can be reached"), self._search)

    def _follow_edits(self) -> None:
        """Searches again whenever the room that was searched has been edited since."""
        job, content = self.lab.reach, self.workspace.content
        name = job.result.level if job.result and not (job.is_running or job.was_cancelled or job.error) else ""
        if name in content.levels and self.lab.content_used[job].levels[name].digest != content.levels[name].digest:
            self.lab.survey(content, name)

    def before_draw(self) -> None:
        if "Reach" in self.gizmos.visible:
            self._follow_edits()

    def _search(self) -> None:
        self.lab.survey(self.workspace.content, self.game.state.room.world.level)
        self.gizmos.visible.add("Reach")
        self.navigator.show_panel(self.title)

    def draw(self) -> None:
        job = self.lab.reach
        if self.job_controls.start_button(job, N_("Search"), "reach"):
            self._search()
        self.job_controls.draw_status(job)
        if not (survey := job.result):
            wrapped_text(
                _("Finds each place in this room that can be stood on under today's tuning, and what it takes.")
            )
            return
        if not self._warnings or self._warnings[0] is not survey:
            self._warnings = survey, [*survey.warnings()]
        imgui.separator_text(survey.level)
        for warning in self._warnings[1]:
            wrapped_text(warning, theme.AMBER)
        for abilities in survey.ability_sets:
            wrapped_text(f"■ {translated(describe_abilities(abilities))}", reach_colour(abilities))
        imgui.separator()
        for target in survey.targets:
            if target.kind != "platform" or not target.routes:
                text = message(N_("{subject}: {detail}"), subject=target.title, detail=target.verdict)
                if not target.routes:
                    wrapped_text(text, theme.DIM if target.kind == "platform" else theme.RED)
                elif self.ui.link(f"reach {target.name}", text):
                    content, script = survey.playable(self.lab.content_used[job], target)
                    self.replays.open_run(
                        ScriptedRun(content, survey.level, script, message(N_("The way to the {target}."), target=text))
                    )


PANEL = ReachPanel
