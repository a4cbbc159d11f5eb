"""The bar above the docks: the menus, the layout buttons and the playback controls."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from imgui_bundle import imgui

from editor.documents.workspace import Workspace
from editor.overlay.actions import EditorAction
from editor.overlay.docking import LAYOUTS, Docking
from editor.overlay.game_view import GameView
from editor.overlay.gizmo import GizmoList
from editor.overlay.menus import SPEEDS
from editor.overlay.widgets import Widgets, em, side_bar
from game.app.pacing import Pacer
from game.language import N_, _
from game.session.game import Game
from game.sim.commands import LoadLevel, SetCheat

MenuActions = Mapping[str, Callable[[], Iterable[EditorAction]]]  # By the menu's name.


@dataclass
class PlaybackControls:
    """The level picker, and the buttons that pause, step and change the speed."""

    game: Game
    pacer: Pacer
    workspace: Workspace
    game_view: GameView
    ui: Widgets

    def draw(self) -> None:
        game = self.game
        pacer = self.pacer
        imgui.set_next_item_width(em(7))
        if level := self.ui.combo("##level", game.state.room.world.level, self.workspace.content.levels):
            game.send(LoadLevel(level))
        if self.ui.button(N_("Restart (F5)")):
            game.send(LoadLevel())
        if self.ui.toggle(N_("Resume (F6)") if pacer.paused else N_("Pause (F6)"), pacer.paused, em(5.2)):
            pacer.paused = not pacer.paused
        if self.ui.button(N_("Step (F7)")):
            pacer.step_once()
        imgui.set_next_item_width(em(3.8))
        if speed := self.ui.combo("##speed", f"{pacer.speed:g}×", [f"{speed:g}×" for speed in SPEEDS]):
            pacer.speed = float(speed[:-1])
        imgui.separator()
        if self.ui.toggle(N_("God mode"), game.state.cheats.god):
            game.send(SetCheat("god", not game.state.cheats.god))
        if self.ui.toggle(N_("Free camera"), self.game_view.has_free_camera):
            self.game_view.toggle_free_camera()
        imgui.set_item_tooltip(_("The wheel zooms and the middle button pans. A right click teleports the player."))


@dataclass
class MenuBar:
    docking: Docking
    gizmos: GizmoList
    playback_controls: PlaybackControls
    ui: Widgets

    def __post_init__(self) -> None:
        self._controls_width = 0.0  # As last drawn. Where they do not fit they get a second row.

    def draw(self, menus: MenuActions) -> None:
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (em(0.4), em(0.2)))
        if imgui.begin_main_menu_bar():
            self._draw_menus(menus)
            imgui.separator()
            for name in LAYOUTS:
                if self.ui.toggle(name, name == self.docking.layout, scope="layout"):
                    self.docking.switch(name)
            has_room = self._controls_width < imgui.get_content_region_avail().x
            if has_room:
                imgui.separator()
                self._draw_controls()
            imgui.end_main_menu_bar()
            if not has_room:
                with side_bar("controls", imgui.Dir.up) as is_visible:
                    if is_visible:
                        self._draw_controls()
        imgui.pop_style_var()

    def _draw_controls(self) -> None:
        left = imgui.get_cursor_pos_x()
        self.playback_controls.draw()
        self._controls_width = imgui.get_cursor_pos_x() - left

    def _draw_menus(self, menus: MenuActions) -> None:
        for name, list_actions in menus.items():
            if self.ui.begin_menu(name):
                for action in list_actions():
                    if self.ui.menu_item(action.name, action.shortcut_label):
                        action.run()
                imgui.end_menu()
        if self.ui.begin_menu(N_("Panels")):
            for title in sorted(self.docking.panel_titles):
                if self.ui.menu_item(title, checked=title not in self.docking.closed):
                    self.docking.toggle(title)
            imgui.end_menu()
        if self.ui.begin_menu(N_("Gizmos")):
            for name in self.gizmos.names():
                if self.ui.menu_item(self.gizmos.label_of(name), checked=name in self.gizmos.visible):
                    self.gizmos.toggle(name)
            imgui.end_menu()
