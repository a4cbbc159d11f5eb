"""The overlay: docks the panels round the game, and hands the game the workspace's content."""

from arcade import key
from imgui_bundle import ImVec2, imgui

from editor.documents.workspace import Workspace
from editor.overlay.bench import Bench, Gizmo, Panel
from editor.overlay.bridge import Bridge, shortcut_of
from editor.overlay.renderer import Renderer
from game.app.window import GameWindow
from game.discovery import offered_by
from game.schema.declare import DT
from game.sim.commands import GoTo, SetCheat
from game.sim.events import Event
from game.view.camera import Pixels

SPLITS = {"left": (imgui.Dir.left, 0.25), "right": (imgui.Dir.right, 0.28), "bottom": (imgui.Dir.down, 0.36)}


class Editor:
    def __init__(self, window: GameWindow) -> None:
        self._context = imgui.create_context()
        io = imgui.get_io()
        io.config_flags |= imgui.ConfigFlags_.docking_enable
        io.set_ini_filename("")
        self.window, self.bridge, self.renderer = window, Bridge(window), Renderer(window)
        self.bench = Bench(window, Workspace(window.launch.project, window.launch.game.content))
        self.panels: list[Panel] = [make(self.bench) for make in offered_by("editor.overlay.panels", "PANEL")]
        self.gizmos: list[Gizmo] = [each for group in offered_by("editor.overlay.gizmos", "GIZMOS") for each in group]
        self.bench.gizmos = {gizmo.name for gizmo in self.gizmos if gizmo.shown}
        self.is_open = False
        self._given = self.bench.workspace.content
        self._area: Pixels | None = None
        self._wanted = ""
        self.toggle()

    def toggle(self) -> None:
        self.is_open = self.bench.game.explain = not self.is_open
        (self.window.push_handlers if self.is_open else self.window.remove_handlers)(self.bridge)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        pacer = self.window.pacer
        if symbol == key.F1:
            self.toggle()
        elif symbol == key.F5:
            self.bench.game.send(GoTo())
        elif symbol == key.F6:
            pacer.paused = not pacer.paused
        elif symbol == key.F7:
            pacer.step_once()
        elif symbol == key.S and modifiers & key.MOD_ACCEL:
            self.bench.workspace.save()
        else:
            pressed = shortcut_of(symbol, modifiers)
            found = [each for panel in self.panels for each in panel.actions() if each.shortcut == pressed]
            for action in found:
                action.run()
            return bool(found)
        return True

    def show(self, title: str) -> None:
        """Brings a panel to the front."""
        self._wanted = title

    def before_ticks(self) -> None:
        workspace = self.bench.workspace
        workspace.poll()
        if workspace.content is not self._given:
            self._given = workspace.content
            self.bench.game.retune(workspace.content)

    def after_tick(self, events: list[Event]) -> None:
        for panel in self.panels if self.is_open else ():
            panel.after_tick(events)

    def game_area(self) -> Pixels | None:
        return self._area if self.is_open else None

    def draw(self) -> None:
        if not self.is_open:
            return
        io = imgui.get_io()
        io.display_size, io.delta_time = ImVec2(self.window.width, self.window.height), DT
        imgui.new_frame()
        self._toolbar()
        self._dock()
        for panel in self.panels:
            if panel.title == self._wanted:
                self._wanted = ""
                imgui.set_next_window_focus()
            if imgui.begin(panel.title)[0]:
                panel.draw()
            imgui.end()
        for gizmo in self.gizmos:
            if gizmo.name in self.bench.gizmos:
                gizmo.draw(self.bench, imgui.get_background_draw_list())
        if imgui.is_mouse_clicked(0) and not io.want_capture_mouse:
            self._click(*self.window.picture.lens.to_level(io.mouse_pos.x, self.window.height - io.mouse_pos.y))
        self.renderer.render()

    def _click(self, x: float, y: float) -> None:
        bench, scene = self.bench, self.bench.game.cast().scene
        if waiting := bench.on_next_click:
            bench.on_next_click = None
            waiting(x, y)
            return
        for actor in (scene.player, *scene.foes):
            left, bottom, right, top = actor.rect
            if left <= x <= right and bottom <= y <= top:
                bench.selected = actor.id

    def _toolbar(self) -> None:
        bench, pacer = self.bench, self.window.pacer
        if imgui.begin_main_menu_bar():
            if bench.button("Resume (F6)" if pacer.paused else "Pause (F6)"):
                pacer.paused = not pacer.paused
            if bench.button("Step (F7)"):
                pacer.step_once()
            if bench.button("Restart (F5)"):
                bench.game.send(GoTo())
            if imgui.checkbox("God mode", bench.game.state.cheats.god)[0]:
                bench.game.send(SetCheat("god", not bench.game.state.cheats.god))
            for gizmo in self.gizmos:
                if imgui.checkbox(gizmo.name, gizmo.name in bench.gizmos)[0]:
                    bench.gizmos ^= {gizmo.name}
            imgui.end_main_menu_bar()

    def _dock(self) -> None:
        flags = imgui.DockNodeFlags_.passthru_central_node | imgui.DockNodeFlags_.no_docking_over_central_node
        root = middle = imgui.dock_space_over_viewport(flags=flags)
        if self._area is None:
            for side, (direction, share) in SPLITS.items():
                split = imgui.internal.dock_builder_split_node(middle, direction, share)
                middle = split.id_at_opposite_dir
                for panel in self.panels:
                    if panel.side == side:
                        imgui.internal.dock_builder_dock_window(panel.title, split.id_at_dir)
            imgui.internal.dock_builder_finish(root)
        node = imgui.internal.dock_builder_get_central_node(root)
        assert node
        bottom = self.window.height - node.pos.y - node.size.y
        self._area = int(node.pos.x), int(bottom), max(1, int(node.size.x)), max(1, int(node.size.y))

    def may_close(self) -> bool:
        return True

    def close(self) -> None:
        self.bench.workspace.close()
        imgui.destroy_context(self._context)
