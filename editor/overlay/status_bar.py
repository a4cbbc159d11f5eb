"""The bar below the docks: unsaved edits, the active presets, the tick, crash recovery and problems."""

from dataclasses import dataclass

from imgui_bundle import ImVec4, imgui

from editor.documents.messages import Message, joined, message, translated
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.docking import Docking
from editor.overlay.error_boundary import ErrorBoundary
from editor.overlay.navigation import Navigator
from editor.overlay.palette import CommandPalette
from editor.overlay.problem_list import ProblemList
from editor.overlay.save_controller import SaveController
from editor.overlay.widgets import Widgets, as_message, em, shortened, side_bar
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
    palette: CommandPalette
    ui: Widgets

    def draw(self) -> None:
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (em(0.4), em(0.15)))
        with side_bar("status", imgui.Dir.down) as is_visible:
            if is_visible and self.workspace.recovery.orphans:
                self._draw_recovery_offer()
            if is_visible:
                self._draw_edits()
                self._draw_tick_and_commands()
                self._draw_problems()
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

    def _draw_tick_and_commands(self) -> None:
        """These give way to a narrow window's other news."""
        if imgui.get_content_region_avail().x > em(25 if self.problems.all() else 15):
            imgui.text_disabled(_("Tick {tick:06}").format(tick=self.game.state.tick))
            imgui.separator()
            if self.ui.button(N_("Commands (Ctrl+P)")):
                self.palette.open()
            imgui.separator()

    def _draw_recovery_offer(self) -> None:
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
        imgui.text_colored(colour, shortened(translated(text), imgui.get_content_region_avail().x - em()))
        self.ui.record(f"status {panel_title}")
        if imgui.is_item_clicked():
            self.navigator.show_panel(panel_title)
        imgui.separator()
