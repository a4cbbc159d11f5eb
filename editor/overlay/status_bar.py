"""The bar below the docks: unsaved edits, the active presets, the tick, crash recovery and problems."""

from dataclasses import dataclass

from imgui_bundle import ImVec4, imgui

from editor.documents.messages import Message, joined, message, translated
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.docking import Docking
from editor.overlay.error_boundary import ErrorBoundary
from editor.overlay.navigation import Navigator
from editor.overlay.problem_list import ProblemList
from editor.overlay.save_controller import SaveController
from editor.overlay.widgets import Widgets, as_message, em
from game.language import N_, _
from game.session.game import Game


def unsaved_text(count: int) -> Message:
    return Message.ngettext("{count} unsaved change", "{count} unsaved changes", count)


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
            imgui.text_disabled(_("Tick {tick:06}").format(tick=self.game.state.tick))
            imgui.separator()
            self._draw_recovery_offer()
            self._draw_problems()
            imgui.end_menu_bar()
        imgui.end()
        imgui.pop_style_var()

    def _draw_edits(self) -> None:
        workspace = self.workspace
        if self.ui.toggle(N_("Save"), bool(workspace.changes)):
            self.saver.save()
        unsaved = unsaved_text(len(workspace.changes)) if workspace.changes else _("All saved")
        if workspace.conflicts:
            conflicts = Message.ngettext("{count} conflict", "{count} conflicts", len(workspace.conflicts))
            self._panel_link(joined([unsaved, conflicts]), theme.RED, "Changes")
        else:
            self._panel_link(unsaved, theme.AMBER if workspace.changes else theme.DIM, "Changes")
        if workspace.active_presets:
            self._panel_link(
                _("Preset: {names}").format(names=" + ".join(workspace.active_presets)), theme.VIOLET, "Presets"
            )
        else:
            self._panel_link(_("No preset"), theme.DIM, "Presets")

    def _draw_recovery_offer(self) -> None:
        if not self.workspace.recovery.orphans:
            return
        imgui.text_colored(theme.AMBER, _("An earlier run left edits unsaved."))
        if self.ui.button(N_("Restore them")):
            self.workspace.recover()
            self.navigator.show_panel("Changes")
        if self.ui.button(N_("Discard them")):
            self.workspace.recovery.delete_orphans()

    def _draw_problems(self) -> None:
        for part in self.errors.failures.keys() - self.docking.panel_titles:  # A panel shows its own failure.
            if self.ui.button(message(N_("{part} has failed: try again"), part=as_message(part))):
                self.errors.retry(part)
        if problems := self.problems.all():
            colour = theme.RED if problems[0].severity == "error" else theme.AMBER
            first_line = translated(problems[0].message).partition("\n")[0]
            self._panel_link(
                Message.ngettext(
                    "{count} problem: {first}", "{count} problems: {first}", len(problems), first=first_line
                ),
                colour,
                "Problems",
            )

    def _panel_link(self, text: str, colour: ImVec4, panel_title: str) -> None:
        imgui.text_colored(colour, translated(text))
        self.ui.record(f"status {panel_title}")
        if imgui.is_item_clicked():
            self.navigator.show_panel(panel_title)
        imgui.separator()
