"""Mouse input over the game: selecting actors, teleporting, the free camera, and dragging hitboxes."""

from collections.abc import Callable
from dataclasses import dataclass

from imgui_bundle import imgui

from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.level_editor import LevelEditor
from editor.overlay.painter import LevelPainter
from editor.overlay.selection import Selection
from editor.overlay.widgets import Widgets, em
from game.schema.declare import Box
from game.schema.level import Point
from game.session.game import Game
from game.sim.commands import Teleport
from game.sim.physics.shapes import place_box
from game.sim.state.actor import Actor
from game.view.camera import Camera

SNAP = 0.05  # Tiles: a dragged box moves in steps of this size.
MIN_BOX_SIZE = 0.1  # Tiles.
RESIZE_CURSORS = {(True, False): imgui.MouseCursor_.resize_ew, (False, True): imgui.MouseCursor_.resize_ns}


@dataclass(frozen=True)
class BoxDrag:
    """A drag of a box. `edges` is the held edge in x and in y, as -1, 0 or 1. With no edge held, the box moves."""

    key: str
    box: Box
    facing: int
    edges: tuple[int, int]
    start: Point  # In screen coordinates, since the camera may move during the drag.

    def edits(self, dx: float, dy: float) -> dict[str, float]:
        """The box's new values by key, after the mouse has moved this many tiles."""
        values = {}
        axes = ("x", "width", dx * self.facing, self.edges[0] * self.facing), ("y", "height", dy, self.edges[1])
        for centre, size, distance, edge in axes:
            old_size = getattr(self.box, size)
            shift = round(distance / SNAP) * SNAP
            if edge:
                values[size] = max(MIN_BOX_SIZE, old_size + shift * edge)
                values[centre] = getattr(self.box, centre) + (values[size] - old_size) * edge / 2
            elif not any(self.edges):
                values[centre] = getattr(self.box, centre) + shift
        return {f"{self.key}.{name}": round(value, 3) for name, value in values.items()}


@dataclass
class GameView:
    game: Game
    workspace: Workspace
    selection: Selection
    camera: Camera
    painter: LevelPainter
    level_editor: LevelEditor
    ui: Widgets

    def __post_init__(self) -> None:
        self.editable_boxes: dict[str, tuple[Box, Actor]] = {}  # By key. Panels fill this in each frame.
        self.on_next_click: Callable[[float, float], None] | None = None  # Gets one click, in level coordinates.
        self.is_mouse_taken = False  # By a panel's own handles, in this frame.
        self._drag: BoxDrag | None = None

    @property
    def has_free_camera(self) -> bool:
        return self.camera.free is not None

    def toggle_free_camera(self) -> None:
        camera = self.camera
        camera.free = None if camera.free else (camera.x, camera.y, camera.height)

    def draw(self) -> None:
        if self.level_editor.is_active:
            self.editable_boxes = {}
            self.level_editor.draw()
        hovered_box = self._draw_boxes()
        self._draw_selection_marker()
        if self._drag:
            self._continue_drag(self._drag)
        if not imgui.get_io().want_capture_mouse and imgui.is_mouse_pos_valid():
            self._handle_mouse(hovered_box)

    def _draw_selection_marker(self) -> None:
        for actor in self.selection.actors():
            if actor.id == self.selection.actor_id:
                tip = self.painter.to_screen(actor.x, actor.y + actor.height + 0.3)
                size = em(0.35)
                corners = (tip.x - size, tip.y - size * 1.5), (tip.x + size, tip.y - size * 1.5)
                self.painter.draw_list.add_triangle_filled(*corners, tip, theme.packed(theme.ACCENT))

    def _handle_mouse(self, hovered_box: BoxDrag | None) -> None:
        x, y = self.painter.to_level(imgui.get_io().mouse_pos)
        self._zoom_and_pan(x, y)
        if drag := self._drag or hovered_box:
            held_edges = bool(drag.edges[0]), bool(drag.edges[1])
            imgui.set_mouse_cursor(RESIZE_CURSORS.get(held_edges, imgui.MouseCursor_.resize_all))
        if self.is_mouse_taken:
            return
        if imgui.is_mouse_clicked(1):
            self.game.send(Teleport(x, y))
        elif imgui.is_mouse_clicked(0) and (callback := self.on_next_click):
            self.on_next_click = None
            callback(x, y)
        elif imgui.is_mouse_clicked(0) and hovered_box:
            self._drag = hovered_box
            self.selection.actor_id = self.editable_boxes[hovered_box.key][1].id  # The box may cover its actor.
        elif imgui.is_mouse_clicked(0) and not self.level_editor.is_active:
            self.selection.actor_id = self._actor_id_at(x, y)

    def _actor_id_at(self, x: float, y: float) -> int | None:
        """The id of the smallest actor that covers a point of the level."""
        covering = [
            actor
            for actor in self.selection.actors()
            if abs(x - actor.x) <= actor.width / 2 and 0 <= y - actor.y <= actor.height
        ]
        return min(covering, key=lambda actor: actor.width * actor.height).id if covering else None

    def _zoom_and_pan(self, x: float, y: float) -> None:
        """The wheel zooms about the point under the mouse, and the middle button pans."""
        io = imgui.get_io()
        camera = self.camera
        if io.mouse_wheel:
            height = max(3.0, min(200.0, camera.height * 0.85**io.mouse_wheel))
            ratio = height / camera.height
            camera.free = x + (camera.x - x) * ratio, y + (camera.y - y) * ratio, height
        elif imgui.is_mouse_dragging(2, 0):
            camera.free = (
                camera.x - io.mouse_delta.x / camera.scale,
                camera.y + io.mouse_delta.y / camera.scale,
                camera.height,
            )

    def _draw_boxes(self) -> BoxDrag | None:
        """Draws the editable boxes. Returns the drag that a click would start: edges and small boxes take priority."""
        draw_list = self.painter.draw_list
        mouse = imgui.get_io().mouse_pos
        margin = em(0.3)
        colour = theme.packed(theme.RED)
        drags = []
        for key, (box, actor) in self.editable_boxes.items():
            left, bottom, right, top = place_box(box, actor.x, actor.y, actor.facing)
            low, high = self.painter.to_screen(left, top), self.painter.to_screen(right, bottom)
            self.ui.rects[f"box {key}"] = low.x, low.y, high.x, high.y
            is_hovered = low.x - margin <= mouse.x <= high.x + margin and low.y - margin <= mouse.y <= high.y + margin
            if is_hovered:
                edge_x = (mouse.x > high.x - margin) - (mouse.x < low.x + margin)
                edge_y = (mouse.y < low.y + margin) - (mouse.y > high.y - margin)
                drags.append(BoxDrag(key, box, actor.facing, (edge_x, edge_y), (mouse.x, mouse.y)))
                draw_list.add_text((low.x, low.y - em(1.2)), colour, key.split(".")[-2])
            draw_list.add_rect_filled(low, high, theme.packed(theme.RED, 0.22 if is_hovered else 0.08))
            draw_list.add_rect(low, high, colour, thickness=1.5)
            for x in (low.x, high.x):
                for y in (low.y, high.y):
                    draw_list.add_circle_filled((x, y), margin * 0.7, colour)
        return min(drags, key=lambda drag: (not any(drag.edges), drag.box.width * drag.box.height), default=None)

    def _continue_drag(self, drag: BoxDrag) -> None:
        io = imgui.get_io()
        if not imgui.is_mouse_down(0):
            self._drag = None
        elif io.mouse_delta.x or io.mouse_delta.y:
            dx, dy = io.mouse_pos.x - drag.start[0], drag.start[1] - io.mouse_pos.y
            self.workspace.edit_all(drag.edits(dx / self.camera.scale, dy / self.camera.scale))
