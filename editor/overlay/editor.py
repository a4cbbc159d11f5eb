"""The overlay: docks the panels round the game, and hands the game the workspace's content."""

from imgui_bundle import ImVec2, imgui, implot

from editor.documents.userfiles import Preferences
from editor.documents.workspace import Workspace
from editor.overlay import actions, theme, toolbar
from editor.overlay.bench import Action, Bench, Gizmo, Panel
from editor.overlay.bridge import Bridge, shortcut_of
from editor.overlay.docking import Docking
from editor.overlay.faults import Faults
from editor.overlay.game_view import GameView
from editor.overlay.palette import Palette
from editor.overlay.quitting import ask_about_quitting
from editor.overlay.renderer import Renderer
from editor.overlay.travel import open_fought
from editor.overlay.widgets import counted
from game.app.window import GameWindow
from game.discovery import offered_by
from game.loading.problems import errors_in
from game.sim.events import Event
from game.view.camera import Pixels

WHILE_TYPING = ("Ctrl+S", "Ctrl+P", "Ctrl+Q", *(f"F{number}" for number in range(1, 13)))


class Editor:
    def __init__(self, window: GameWindow) -> None:
        self._context = imgui.create_context()
        imgui.set_current_context(self._context)
        self._plots = implot.create_context()
        io = imgui.get_io()
        io.config_flags |= imgui.ConfigFlags_.docking_enable
        io.config_windows_move_from_title_bar_only = True
        io.set_ini_filename("")
        theme.load()
        self.window, self.bridge, self.renderer = window, Bridge(window), Renderer(window)
        workspace, preferences = Workspace(window.launch.project, window.launch.game.content), Preferences.load()
        self.bench = bench = Bench(window, workspace, preferences, self.show)
        self.panels: list[Panel] = [make(bench) for make in offered_by("editor.overlay.panels", "PANEL")]
        self.gizmos: list[Gizmo] = [each for group in offered_by("editor.overlay.gizmos", "GIZMOS") for each in group]
        bench.gizmos = {each.name for each in self.gizmos if preferences.gizmos.get(each.name, each.shown)}
        self.docking, self.faults = Docking(self.panels, preferences), Faults()
        self.view, self.palette = GameView(bench), Palette(bench, self.actions)
        self.is_open = self._quitting = self._save_due = False
        self._given, self._revision, self._scale = workspace.content, 0, 0.0
        window.push_handlers(self.bridge)
        self.toggle()

    def toggle(self) -> None:
        self.is_open = self.bench.game.explain = not self.is_open
        self.bridge.listen(self.is_open)
        self.window.picture.preview = None

    def show(self, title: str) -> None:
        """Brings a panel to the front."""
        self.docking.show(title)
        if not self.is_open:
            self.toggle()

    def is_typing(self) -> bool:
        return self.is_open and imgui.get_io().want_text_input

    def save(self) -> None:
        if self.is_typing():
            imgui.internal.clear_active_id()  # A text box gives up its text as it is left, in the next frame.
            self._save_due = True
        elif not self.bench.workspace.save():
            self.show("Changes" if self.bench.workspace.conflicts else "Problems")

    def actions(self) -> list[Action]:
        found = [action for menu in actions.MENUS.values() for action in menu(self)]
        for panel in self.panels:
            self.faults.call(panel.title, lambda each: found.extend(each.actions()), panel)
        return [*found, *actions.places(self)]

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        pressed = shortcut_of(symbol, modifiers)
        plain = pressed.replace("Shift+", "")  # Shift is held for dashing too.
        if self.is_typing() and plain not in WHILE_TYPING:
            return False
        known = {"Ctrl+Shift+Z": Action("Redo", self.bench.workspace.redo)}
        known |= {action.shortcut: action for action in self.actions()}
        if action := known.get(pressed) or known.get(plain):
            self.faults.call(action.name, action.run)
        return action is not None

    def before_ticks(self) -> None:
        workspace, game = self.bench.workspace, self.bench.game
        if workspace.poll():
            self.window.picture.reload_art()
        if self._save_due and not imgui.get_io().want_text_input:
            self._save_due = False
            self.save()
        game.explain = self.is_open
        if workspace.content is not self._given:
            self._given = workspace.content
            game.retune(workspace.content)
        if workspace.revision != self._revision:
            self._revision = workspace.revision
            self._caption()
        if self.is_open:
            self._travel()

    def _travel(self) -> None:
        """Brings the panels' histories and the trails to the tick that the game is at."""
        bench, tape = self.bench, self.bench.tape
        open_fought(bench)
        if (count := tape.ticks_to_recall()) is not None:
            paused = self.window.pacer.paused  # A panel may pause on an event, but not on an old one.
            for panel in self.panels:
                self.faults.call(panel.title, panel.forget)
            for events in bench.game.run_up(count):
                self._tell_panels(events)
            self.window.pacer.paused = paused
        self.faults.call("The timeline", tape.work, bench.comparison.contents() or {"": bench.game.next_content})

    def _caption(self) -> None:
        """All that shows of the edits while the overlay is closed."""
        workspace = self.bench.workspace
        counts = {"unsaved change": len(workspace.changes), "error": len(errors_in(workspace.problems))}
        caption = " - ".join(["Trisoul", *workspace.presets, *(counted(n, noun) for noun, n in counts.items() if n)])
        if caption != self.window.caption:
            self.window.set_caption(caption)

    def after_tick(self, events: list[Event]) -> None:
        if not self.bench.tape.rerun:  # That brings its own commands.
            self.bench.rehearsal.after_tick(self.bench.game)
        self._tell_panels(events)

    def _tell_panels(self, events: list[Event]) -> None:
        for panel in self.panels if self.is_open else ():
            self.faults.call(panel.title, panel.after_tick, events)

    def game_area(self) -> Pixels | None:
        return self.docking.area if self.is_open else None

    def draw(self) -> None:
        if self.is_open:
            self.compose()
            self.renderer.render()
            self.bridge.shape_cursor()

    def compose(self) -> None:
        """One frame of ImGui, up to the drawing."""
        bench, io, size = self.bench, imgui.get_io(), (max(1, self.window.width), max(1, self.window.height))
        ratio = self.window.get_pixel_ratio()
        io.display_size, io.display_framebuffer_scale = ImVec2(*size), ImVec2(ratio, ratio)
        io.delta_time = max(self.window.frame_seconds, 1e-6)  # ImGui refuses 0.
        if (scale := theme.scale_for(*size) * bench.preferences.zoom) != self._scale:
            self._scale = scale
            theme.resize(scale)
        self.docking.before_frame(size)
        imgui.new_frame()
        if imgui.is_mouse_clicked(0) or not (imgui.is_any_item_active() or imgui.is_mouse_down(0)):
            bench.workspace.history.hold(False)
        bench.workspace.history.hold(True)
        bench.boxes, self.window.picture.preview = {}, None
        toolbar.top_bar(self)
        toolbar.status_bar(self)
        self.docking.dock_space()
        if self.docking.area != self.window.picture.lens.area:
            self.window.picture.lens.cut()
        self._panels()
        self._over_the_game()
        if chosen := self.palette.draw():
            self.faults.call(chosen.name, chosen.run)
        ask_about_quitting(bench, self._quitting)
        self._quitting = False
        if not (imgui.is_any_item_active() or imgui.is_mouse_down(0)):
            bench.workspace.history.hold(False)
        imgui.render()

    def _panels(self) -> None:
        docking = self.docking
        wanted, docking.to_front = docking.to_front, []
        for panel in docking.in_order(self.panels):
            shows = imgui.begin(panel.title, flags=imgui.WindowFlags_.no_focus_on_appearing)[0]
            docking.note(panel.title)
            if shows:
                self.faults.draw(panel.title, panel.draw)
                if panel.title in self.faults.found:
                    self.faults.explain(self.bench, panel.title)
            imgui.end()
        docking.bring_forward(wanted)

    def _over_the_game(self) -> None:
        left, bottom, width, height = self.window.picture.lens.area
        pen, top = imgui.get_background_draw_list(), self.window.height - bottom - height
        pen.push_clip_rect((left, top), (left + width, top + height))
        for gizmo in self.gizmos:
            if gizmo.name in self.bench.gizmos:
                self.faults.draw(f"The gizmo {gizmo.name}", gizmo.draw, self.bench, pen)
        self.faults.draw("The game view", self.view.draw, pen)
        pen.pop_clip_rect()

    def may_close(self) -> bool:
        self._quitting = bool(self.bench.workspace.changes)
        if self._quitting and not self.is_open:
            self.toggle()
        return not self._quitting

    def close(self) -> None:
        bench = self.bench
        bench.workspace.close()
        imgui.set_current_context(self._context)
        self.docking.remember()
        bench.preferences.gizmos = {each.name: each.name in bench.gizmos for each in self.gizmos}
        bench.preferences.store()
        for panel in self.panels:
            panel.close()
        implot.destroy_context(self._plots)
        imgui.destroy_context(self._context)
