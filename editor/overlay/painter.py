"""Draws over the game, in the level's coordinates."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise

from imgui_bundle import ImVec2, imgui

from editor.documents.messages import translated
from game.schema.level import Point
from game.sim.hitboxes import ActiveHitbox
from game.sim.physics.shapes import Rect
from game.view.camera import Camera

GREY = imgui.IM_COL32(120, 120, 130, 200)
GREEN = imgui.IM_COL32(20, 170, 70, 255)
RED = imgui.IM_COL32(220, 40, 40, 255)
ORANGE = imgui.IM_COL32(255, 130, 0, 255)
BLUE = imgui.IM_COL32(40, 110, 240, 255)
LABEL_GROUND = imgui.IM_COL32(18, 19, 24, 190)
OPAQUE = imgui.IM_COL32(0, 0, 0, 255)
YELLOW = imgui.IM_COL32(225, 180, 0, 255)


@dataclass
class LevelPainter:
    """Level coordinates are tiles with y upward. ImGui's screen coordinates are points with y downward."""

    camera: Camera

    @property
    def draw_list(self) -> imgui.ImDrawList:
        """ImGui's layer between the game and the panels."""
        return imgui.get_background_draw_list()

    @property
    def screen_area(self) -> Rect:
        """The left, top, right and bottom of the game's area on the screen."""
        left, bottom, width, height = self.camera.area
        return left, _flip_y(bottom + height), left + width, _flip_y(bottom)

    def to_screen(self, x: float, y: float) -> ImVec2:
        window_x, window_y = self.camera.to_window(x, y)
        return ImVec2(window_x, _flip_y(window_y))

    def to_level(self, point: ImVec2) -> Point:
        return self.camera.to_level(point.x, _flip_y(point.y))

    @contextmanager
    def clipped_to_game(self) -> Iterator[None]:
        left, top, right, bottom = self.screen_area
        self.draw_list.push_clip_rect((left, top), (right, bottom))
        yield
        self.draw_list.pop_clip_rect()

    def rect(self, rect: Rect, colour: int, thickness: float = 1.5) -> None:
        left, bottom, right, top = rect
        self.draw_list.add_rect(self.to_screen(left, top), self.to_screen(right, bottom), colour, thickness=thickness)

    def hitbox(self, hitbox: ActiveHitbox, colour: int) -> None:
        if hitbox.turned:
            corners = hitbox.turned.corners
            for start, end in pairwise((*corners, corners[0])):
                self.line(start, end, colour)
        else:
            self.rect(hitbox.rect, colour)

    def line(self, start: Point, end: Point, colour: int, thickness: float = 1.5) -> None:
        self.draw_list.add_line(self.to_screen(*start), self.to_screen(*end), colour, thickness)

    def label(self, at: Point, text: str, colour: int) -> None:
        """Draws words on a dark strip whose lower left corner is at a place."""
        text = translated(text)
        corner, size = self.to_screen(*at), imgui.calc_text_size(text)
        if text:
            self.draw_list.add_rect_filled(
                (corner.x, corner.y - size.y), (corner.x + size.x + 4, corner.y), LABEL_GROUND, 2
            )
            self.draw_list.add_text((corner.x + 2, corner.y - size.y), colour | OPAQUE, text)

    def circle(self, centre: Point, radius: float, colour: int) -> None:
        self.draw_list.add_circle(self.to_screen(*centre), radius * self.camera.scale, colour, thickness=1.5)


def _flip_y(y: float) -> float:
    """Converts between the window's y, which goes up, and ImGui's, which goes down."""
    return imgui.get_io().display_size.y - y
