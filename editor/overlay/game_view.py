"""The mouse in the game's own area: selecting, teleporting, the free camera, and dragging boxes."""

from dataclasses import dataclass

from imgui_bundle import imgui

from editor.overlay import theme
from editor.overlay.bench import Bench
from editor.overlay.widgets import em
from game.schema.declare import Box
from game.schema.level import Point
from game.sim.combat.dangers import placed
from game.sim.commands import Teleport

GRID = 0.05  # Tiles.
THINNEST = 0.1
CURSORS = {(True, False): imgui.MouseCursor_.resize_ew, (False, True): imgui.MouseCursor_.resize_ns}


@dataclass(frozen=True)
class Grab:
    """A box being dragged. `edges` is the side held across and the side held upward; with neither, it moves whole."""

    key: str
    box: Box
    facing: int
    edges: tuple[int, int]
    start: Point  # On the screen, since the camera may move meanwhile.

    def values(self, across: float, up: float) -> dict[str, float]:
        found = {}
        axes = ("x", "width", across * self.facing, self.edges[0] * self.facing), ("y", "height", up, self.edges[1])
        for middle, size, travel, edge in axes:
            old, shift = getattr(self.box, size), round(travel / GRID) * GRID
            if edge:
                found[size] = max(THINNEST, old + shift * edge)
                found[middle] = getattr(self.box, middle) + (found[size] - old) * edge / 2
            elif not any(self.edges):
                found[middle] = getattr(self.box, middle) + shift
        return {f"{self.key}.{name}": round(value, 3) for name, value in found.items()}


class GameView:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._lens = bench, bench.window.picture.lens
        self._grab: Grab | None = None

    def toggle_free_camera(self) -> None:
        lens = self._lens
        lens.free = None if lens.free else (lens.x, lens.y, lens.height)

    def draw(self, pen: imgui.ImDrawList) -> None:
        bench, io = self._bench, imgui.get_io()
        under = self._draw_boxes(pen)
        room = bench.game.state.room
        actors = [each for each in (room.player, *room.enemies, room.boss) if each]
        for actor in actors:
            if actor.id == bench.selected:
                tip, side = bench.on_screen(actor.x, actor.y + actor.height + 0.3), em(0.35)
                corners = (tip.x - side, tip.y - side * 1.5), (tip.x + side, tip.y - side * 1.5)
                pen.add_triangle_filled(*corners, tip, theme.ink(theme.ACCENT))
        if self._grab:
            self._drag(self._grab)
        if io.want_capture_mouse or not imgui.is_mouse_pos_valid():
            return
        x, y = self._lens.to_level(io.mouse_pos.x, bench.window.height - io.mouse_pos.y)
        self._steer_camera(x, y)
        if held := self._grab or under:
            imgui.set_mouse_cursor(
                CURSORS.get((bool(held.edges[0]), bool(held.edges[1])), imgui.MouseCursor_.resize_all)
            )
        if imgui.is_mouse_clicked(1):
            bench.game.send(Teleport(x, y))
        elif imgui.is_mouse_clicked(0) and (waiting := bench.on_next_click):
            bench.on_next_click = None
            waiting(x, y)
        elif imgui.is_mouse_clicked(0) and under:
            self._grab = under
        elif imgui.is_mouse_clicked(0):
            hit = [each for each in actors if abs(x - each.x) <= each.width / 2 and 0 <= y - each.y <= each.height]
            bench.selected = min(hit, key=lambda each: each.width * each.height).id if hit else None

    def _steer_camera(self, x: float, y: float) -> None:
        """The wheel zooms about the pointer."""
        io, lens = imgui.get_io(), self._lens
        if io.mouse_wheel:
            height = max(3.0, min(200.0, lens.height * 0.85**io.mouse_wheel))
            share = height / lens.height
            lens.free = x + (lens.x - x) * share, y + (lens.y - y) * share, height
        elif imgui.is_mouse_dragging(2, 0):
            lens.free = lens.x - io.mouse_delta.x / lens.scale, lens.y + io.mouse_delta.y / lens.scale, lens.height

    def _draw_boxes(self, pen: imgui.ImDrawList) -> Grab | None:
        """Returns what a click would grab: an edge before a middle, and a small box before a large one."""
        bench, mouse, reach, grabs = self._bench, imgui.get_io().mouse_pos, em(0.3), []
        for key, (box, actor) in bench.boxes.items():
            left, bottom, right, top = placed(box, actor.x, actor.y, actor.facing)
            low, high = bench.on_screen(left, top), bench.on_screen(right, bottom)
            bench.places[f"box {key}"] = low.x, low.y, high.x, high.y
            near = low.x - reach <= mouse.x <= high.x + reach and low.y - reach <= mouse.y <= high.y + reach
            if near:
                across = (mouse.x > high.x - reach) - (mouse.x < low.x + reach)
                up = (mouse.y < low.y + reach) - (mouse.y > high.y - reach)
                grabs.append(Grab(key, box, actor.facing, (across, up), (mouse.x, mouse.y)))
                pen.add_text((low.x, low.y - em(1.2)), theme.ink(theme.RED), key.split(".")[-2])
            pen.add_rect_filled(low, high, theme.ink(theme.RED, 0.22 if near else 0.08))
            pen.add_rect(low, high, theme.ink(theme.RED), thickness=1.5)
            for x in (low.x, high.x):
                for y in (low.y, high.y):
                    pen.add_circle_filled((x, y), reach * 0.7, theme.ink(theme.RED))
        return min(grabs, key=lambda grab: (not any(grab.edges), grab.box.width * grab.box.height), default=None)

    def _drag(self, grab: Grab) -> None:
        io, scale = imgui.get_io(), self._lens.scale
        if not imgui.is_mouse_down(0):
            self._grab = None
        elif io.mouse_delta.x or io.mouse_delta.y:
            travel = (io.mouse_pos.x - grab.start[0]) / scale, (grab.start[1] - io.mouse_pos.y) / scale
            self._bench.workspace.edit_all(grab.values(*travel))
