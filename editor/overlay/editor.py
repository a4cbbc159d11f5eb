"""The editor: builds its parts, runs them each frame, and passes the workspace's content to the game."""

from pathlib import Path

from imgui_bundle import ImVec2, imgui, implot

from editor.analysis.lab import Lab
from editor.analysis.skill_preview import SkillPreview
from editor.documents.messages import Message, message, translated
from editor.documents.preferences import Preferences
from editor.documents.presets import PresetComparison
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.actions import EditorAction
from editor.overlay.art_drops import ArtDrops
from editor.overlay.auto_camera import AutoCamera
from editor.overlay.clip_preview import ClipPreview
from editor.overlay.docking import Docking
from editor.overlay.error_boundary import ErrorBoundary
from editor.overlay.game_view import GameView
from editor.overlay.gizmo import GizmoList
from editor.overlay.imgui_input import ImGuiInput, shortcut_of
from editor.overlay.imgui_renderer import ImGuiRenderer
from editor.overlay.level_editor import LevelEditor
from editor.overlay.menu_bar import MenuBar
from editor.overlay.menus import MENUS, palette_only_actions
from editor.overlay.navigation import Navigator, Visibility
from editor.overlay.new_dialog import NewDialog
from editor.overlay.painter import LevelPainter
from editor.overlay.palette import CommandPalette
from editor.overlay.panel import Panel
from editor.overlay.paused_commands import PausedCommands
from editor.overlay.plugin_supervisor import PluginSupervisor
from editor.overlay.problem_list import ProblemList
from editor.overlay.project_dialog import ProjectDialog
from editor.overlay.quit_dialog import QuitDialog
from editor.overlay.replay_opener import ReplayOpener
from editor.overlay.save_controller import SaveController
from editor.overlay.selection import Selection
from editor.overlay.services import Services
from editor.overlay.status_bar import StatusBar, unsaved_text
from editor.overlay.timeline_controller import TimelineController
from editor.overlay.widgets import Widgets, imgui_label, reserve_scrollbar
from game.app.window import GameWindow
from game.discovery import collect_from_modules
from game.language import N_, add_catalogs, current_language
from game.loading.plugins.errors import PluginError
from game.loading.problems import errors_in
from game.schema.story import Story
from game.sim.events import Event
from game.view.camera import Viewport

CATALOGS = Path(__file__).parents[1] / "locale"
SHORTCUTS_WHILE_TYPING = ("Ctrl+S", "Ctrl+P", "Ctrl+Q", *(f"F{number}" for number in range(1, 13)))


class Editor:
    """The window's `Overlay`. No part of the editor imports this class: each declares the services that it uses."""

    def __init__(self, window: GameWindow) -> None:
        add_catalogs(CATALOGS)
        self._imgui_context = imgui.create_context()
        imgui.set_current_context(self._imgui_context)
        self._implot_context = implot.create_context()
        io = imgui.get_io()
        io.config_flags |= imgui.ConfigFlags_.docking_enable
        io.config_windows_move_from_title_bar_only = True
        io.set_ini_filename("")
        theme.load()
        self.window = window
        self._game = window.launch.game
        self._renderer = ImGuiRenderer(window)
        self._build_parts()
        self._content_given_to_game = self.workspace.content
        self._captioned = 0, current_language()  # The workspace's revision, and the language.
        self._ui_scale = 0.0
        window.push_handlers(self._imgui_input)
        self.toggle()

    def _build_parts(self) -> None:
        """Builds the shared services, each after those that it uses, and then the parts that use them."""
        window = self.window
        panel_classes: list[type[Panel]] = collect_from_modules("editor.overlay.panels", "PANEL")
        services = Services(window, self._game, window.pacer, window.renderer, window.renderer.camera)
        self.workspace = services.share(Workspace(window.launch.project, self._game.content))
        self.preferences = services.share(Preferences.load())
        self.docking = services.share(Docking(panel_classes, self.preferences))
        self.comparison = services.build_shared(PresetComparison)
        self.selection = services.build_shared(Selection)
        self.skill_preview = services.build_shared(SkillPreview)
        self.lab = services.build_shared(Lab)
        self.timeline = services.build_shared(TimelineController)
        self.ui = services.build_shared(Widgets)
        self.errors = services.build_shared(ErrorBoundary)
        self.gizmos = services.build_shared(GizmoList)
        self.level_editor = services.build_shared(LevelEditor)
        self.game_view = services.build_shared(GameView)
        self.clip_preview = services.build_shared(ClipPreview)
        self._camera = services.build_shared(AutoCamera)
        self._imgui_input = services.build_shared(ImGuiInput)
        self._visibility = services.build_shared(Visibility)
        self._navigator = services.build_shared(Navigator)
        self.plugins = services.build_shared(PluginSupervisor)
        self.problems = services.build_shared(ProblemList)
        self._saver = services.build_shared(SaveController)
        self._palette = services.build_shared(CommandPalette)

        self.panels = [services.build(panel_class) for panel_class in panel_classes]
        self._art_drops = services.build_shared(ArtDrops)  # After the panels, so that it gets a dropped file first.
        self._new_dialog = services.build_shared(NewDialog)
        self._project_dialog = services.build_shared(ProjectDialog)
        self._draw_gizmo = {gizmo.name: services.bind(gizmo.draw) for gizmo in self.gizmos.built_in}
        self.timeline.on_plugin_error = self.plugins.show_crash
        self._menus = {name: services.bind(list_actions) for name, list_actions in MENUS.items()}
        self._palette_only_actions = services.bind(palette_only_actions)
        self._menu_bar = services.build(MenuBar)
        self._status_bar = services.build(StatusBar)
        self._quit_dialog = services.build(QuitDialog)
        self._replays = services.build(ReplayOpener)
        self._paused_commands = services.build(PausedCommands)
        self._painter = services.build(LevelPainter)

    @property
    def is_open(self) -> bool:
        return self._visibility.is_open

    def toggle(self) -> None:
        """Hides or shows the editor."""
        self._visibility.toggle()

    def show(self, title: str) -> None:
        """Brings a panel to the front."""
        self._navigator.show_panel(title)

    def is_typing(self) -> bool:
        return self.is_open and imgui.get_io().want_text_input

    def actions(self) -> list[EditorAction]:
        """Every action of the menus and the panels."""
        actions = [action for list_actions in self._menus.values() for action in list_actions()]
        for panel in self.panels:
            self.errors.call(panel.title, lambda panel: actions.extend(panel.actions()), panel)
        return [*actions, *self._palette_only_actions()]

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        shortcut = shortcut_of(symbol, modifiers)
        unshifted = shortcut.replace("Shift+", "")  # The player may be holding Shift to dash.
        if self.is_typing() and unshifted not in SHORTCUTS_WHILE_TYPING:
            return False
        by_shortcut = {"Ctrl+Shift+Z": EditorAction(N_("Redo"), self.workspace.redo)}
        by_shortcut |= {action.shortcut: action for action in self.actions()}
        if action := by_shortcut.get(shortcut) or by_shortcut.get(unshifted):
            self.errors.call(action.name, action.run)
        return action is not None

    def before_ticks(self) -> None:
        workspace = self.workspace
        if workspace.poll():
            self.window.renderer.reload_art()
        self._saver.update()
        self._game.explain = self.is_open
        if workspace.content is not self._content_given_to_game:
            self._content_given_to_game = workspace.content
            self._game.queue_content(workspace.content)
        self.plugins.before_ticks()
        self._new_dialog.before_ticks()
        self._art_drops.before_ticks()
        self._paused_commands.before_ticks()
        shows_edits = self.is_open and (self.level_editor.is_active or not self._game.is_behind)
        self.window.renderer.edited_content = workspace.content if shows_edits else None
        self.window.renderer.options.gizmos = self.gizmos.visible_names() if self.is_open else ()
        if (workspace.revision, current_language()) != self._captioned:
            self._captioned = workspace.revision, current_language()
            self._update_caption()
        if self.is_open:
            self._replays.open_finished_refight()
            self._rebuild_panel_histories()
            contents = self.comparison.contents() or {"": self._game.next_content}
            self.errors.call(N_("The timeline"), self.timeline.update, contents)

    def _rebuild_panel_histories(self) -> None:
        """After a jump in time, replays the ticks that led to the current one, for the panels to record."""
        if (tick_count := self.timeline.history_ticks_due()) is None:
            return
        was_paused = self.window.pacer.paused  # A panel may pause on a live event, but not on a replayed one.
        for panel in self.panels:
            self.errors.call(panel.title, panel.reset_history)
        for events in self._game.replay_recent(tick_count):
            self._notify_panels(events)
        self.window.pacer.paused = was_paused

    def _update_caption(self) -> None:
        """The window's caption is the only sign of edits and errors while the editor is hidden."""
        workspace = self.workspace
        changes, errors = len(workspace.changes), len(errors_in(workspace.problems))
        counts = {unsaved_text(changes): changes, Message.ngettext("{count} error", "{count} errors", errors): errors}
        notes = [translated(note) for note, count in counts.items() if count]
        caption = " - ".join([self._game.next_content.one("story", Story).title, *workspace.active_presets, *notes])
        if caption != self.window.caption:
            self.window.set_caption(caption)

    def after_tick(self, events: list[Event]) -> None:
        if not self.timeline.rerun:  # A rerun replays the commands that the skill preview logged.
            self.skill_preview.after_tick(self._game)
        if self.is_open:
            self._notify_panels(events)
        self._paused_commands.after_tick()
        self.plugins.after_tick()

    def on_plugin_error(self, error: PluginError) -> None:
        self.plugins.on_live_crash(error)

    def _notify_panels(self, events: list[Event]) -> None:
        for panel in self.panels:
            self.errors.call(panel.title, panel.after_tick, events)

    def game_area(self) -> Viewport | None:
        return self.docking.game_area if self.is_open else None

    def draw(self) -> None:
        self.errors.call(N_("The camera"), self._camera.update, self.is_open and "Trails" in self.gizmos.visible)
        if self.is_open:
            self._build_frame()
            self._renderer.render(self.window.renderer.screen.textures.atlas)
            self._imgui_input.update_cursor()

    def _build_frame(self) -> None:
        """Runs one frame of ImGui, which fills the draw lists for the renderer."""
        history = self.workspace.history
        renderer = self.window.renderer
        self._begin_frame()
        if imgui.is_mouse_clicked(0) or not _is_dragging():
            history.end_group()
        history.begin_group()  # All the edits of one frame, or of one drag, are one undo step.
        self.game_view.editable_boxes = {}
        self.game_view.is_mouse_taken = False
        renderer.preview = None
        self._menu_bar.draw(self._menus)
        self._status_bar.draw()
        self.docking.draw_dock_space()
        if self.docking.game_area != renderer.camera.area:
            renderer.camera.cut()
        self._draw_panels()
        if not self.window.is_suspended:  # The title, a menu or a note covers the level.
            self._draw_over_game()
        if action := self._palette.draw(self.actions):
            self.errors.call(action.name, action.run)
        self.errors.draw(N_("New"), self._new_dialog.draw)
        self.errors.draw(N_("Open a project"), self._project_dialog.draw)
        self._quit_dialog.draw()
        if not _is_dragging():
            history.end_group()
        imgui.render()

    def _begin_frame(self) -> None:
        size = max(1, self.window.width), max(1, self.window.height)
        pixel_ratio = self.window.get_pixel_ratio()
        io = imgui.get_io()
        io.display_size = ImVec2(*size)
        io.display_framebuffer_scale = ImVec2(pixel_ratio, pixel_ratio)
        io.delta_time = max(self.window.frame_seconds, 1e-6)  # ImGui refuses 0.
        if (scale := theme.scale_for(*size) * self.preferences.zoom) != self._ui_scale:
            self._ui_scale = scale
            theme.resize(scale)
        self.docking.before_frame(size)
        imgui.new_frame()

    def _draw_panels(self) -> None:
        docking = self.docking
        for panel in self.panels:
            self.errors.call(panel.title, panel.before_draw)
        to_front = docking.take_focus_requests()
        in_front = set()
        for panel in docking.open_panels(self.panels):
            is_visible = imgui.begin(imgui_label(panel.title), flags=imgui.WindowFlags_.no_focus_on_appearing)[0]
            docking.record_dock(panel.title)
            if is_visible:
                in_front.add(panel.title)
                reserve_scrollbar()
                self.errors.draw(panel.title, panel.draw)
                self.errors.draw_failure(panel.title)
            imgui.end()
        docking.in_front = in_front
        docking.bring_to_front(to_front)

    def _draw_over_game(self) -> None:
        with self._painter.clipped_to_game():
            for name, draw in self._draw_gizmo.items():
                if name in self.gizmos.visible:
                    self.errors.draw(message(N_("The gizmo {name}"), name=message(name)), draw)
            self.errors.draw(N_("The game view"), self.game_view.draw)

    def may_close(self) -> bool:
        if not self.workspace.changes:
            return True
        self._quit_dialog.open()
        return False

    def close(self) -> None:
        self.workspace.close()
        imgui.set_current_context(self._imgui_context)
        self.docking.store_in_preferences()
        self.gizmos.store_in_preferences()
        self.preferences.save()
        for panel in self.panels:
            panel.close()
        implot.destroy_context(self._implot_context)
        imgui.destroy_context(self._imgui_context)


def _is_dragging() -> bool:
    return imgui.is_any_item_active() or imgui.is_mouse_down(0)
