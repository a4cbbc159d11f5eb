"""The bar below the docks: unsaved edits, the active presets, the tick, crash recovery and problems."""

from dataclasses import dataclass

from imgui_bundle import ImVec4, imgui

from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.docking import Docking
from editor.overlay.error_boundary import ErrorBoundary
from editor.overlay.navigation import Navigator
from editor.overlay.problem_list import ProblemList
from editor.overlay.save_controller import SaveController
from editor.overlay.widgets import Widgets, em, pluralise
from game.session.game import Game


@dataclass
class StatusBar:
    game: Game
    workspace: Workspace
    saver: SaveController
    problems: ProblemList
    errors: ErrorBoundary
    docking: Docking
    navigator: Navigator
    ui: Widgets

    def draw(self) -> None:
        flags = imgui.WindowFlags_.menu_bar | imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_saved_settings
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (em(0.4), em(0.15)))
        viewport = imgui.get_main_viewport()
        height = imgui.get_frame_height()
        is_visible = imgui.internal.begin_viewport_side_bar("status", viewport, imgui.Dir.down, height, flags)
        if is_visible and imgui.begin_menu_bar():
            self._draw_edits()
            imgui.text_disabled(f"Tick {self.game.state.tick:06}")
            imgui.separator()
            self._draw_recovery_offer()
            self._draw_problems()
            imgui.end_menu_bar()
        imgui.end()
        imgui.pop_style_var()

    def _draw_edits(self) -> None:
        workspace = self.workspace
        if self.ui.toggle("Save", bool(workspace.changes)):
            self.saver.save()
        unsaved = pluralise(len(workspace.changes), "unsaved change") if workspace.changes else "All saved"
        if workspace.conflicts:
            self._panel_link(f"{unsaved}, {pluralise(len(workspace.conflicts), 'conflict')}", theme.RED, "Changes")
        else:
            self._panel_link(unsaved, theme.AMBER if workspace.changes else theme.DIM, "Changes")
        if workspace.active_presets:
            self._panel_link(f"Preset: {' + '.join(workspace.active_presets)}", theme.VIOLET, "Presets")
        else:
            self._panel_link("No preset", theme.DIM, "Presets")

    def _draw_recovery_offer(self) -> None:
        if not self.workspace.recovery.orphans:
            return
        imgui.text_colored(theme.AMBER, "An earlier run left edits unsaved.")
        if self.ui.button("Restore them"):
            self.workspace.recover()
            self.navigator.show_panel("Changes")
        if self.ui.button("Discard them"):
            self.workspace.recovery.delete_orphans()

    def _draw_problems(self) -> None:
        for part in self.errors.failures.keys() - self.docking.panel_titles:  # A panel shows its own failure.
            if self.ui.button(f"{part} has failed: try again"):
                self.errors.retry(part)
        if problems := self.problems.all():
            colour = theme.RED if problems[0].severity == "error" else theme.AMBER
            first_line = problems[0].message.partition("\n")[0]
            self._panel_link(f"{pluralise(len(problems), 'problem')}: {first_line}", colour, "Problems")

    def _panel_link(self, text: str, colour: ImVec4, panel_title: str) -> None:
        imgui.text_colored(colour, text)
        self.ui.record(f"status {panel_title}")
        if imgui.is_item_clicked():
            self.navigator.show_panel(panel_title)
        imgui.separator()
