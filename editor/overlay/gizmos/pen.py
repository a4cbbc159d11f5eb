"""Draws in the level's coordinates."""

from imgui_bundle import imgui

from editor.overlay.bench import Bench
from game.schema.level import Point
from game.sim.physics.shapes import Rect

GREY = imgui.IM_COL32(120, 120, 130, 200)
GREEN = imgui.IM_COL32(20, 170, 70, 255)
RED = imgui.IM_COL32(220, 40, 40, 255)
ORANGE = imgui.IM_COL32(255, 130, 0, 255)
BLUE = imgui.IM_COL32(40, 110, 240, 255)
YELLOW = imgui.IM_COL32(225, 180, 0, 255)


def outline(bench: Bench, pen: imgui.ImDrawList, rect: Rect, colour: int) -> None:
    pen.add_rect(bench.on_screen(rect[0], rect[3]), bench.on_screen(rect[2], rect[1]), colour, thickness=1.5)


def line(bench: Bench, pen: imgui.ImDrawList, start: Point, end: Point, colour: int, width: float = 1.5) -> None:
    pen.add_line(bench.on_screen(*start), bench.on_screen(*end), colour, width)


def circle(bench: Bench, pen: imgui.ImDrawList, middle: Point, radius: float, colour: int) -> None:
    pen.add_circle(bench.on_screen(*middle), radius * bench.window.picture.lens.scale, colour, thickness=1.5)
