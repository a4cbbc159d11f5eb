"""The World panel: every room and door. A click goes to a room, and two clicks on doors join them."""

from dataclasses import dataclass
from typing import NamedTuple

from imgui_bundle import ImVec2, imgui

from editor.documents.maps import edits
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.panel import Panel
from editor.overlay.widgets import Widgets, em, shortened, wrapped_text
from game.app.menus.map_layout import arrival_point, doors_of, lay_out_rooms, terrain_boxes
from game.language import N_, _
from game.loading.tiled.geometry import bounds
from game.schema import content_keys as keys
from game.schema.content import Content
from game.schema.level import LevelObject
from game.schema.story import Story
from game.session.game import Game
from game.sim.commands import LoadLevel
from game.sim.physics.shapes import Rect

MAX_BOXES_SHOWN = 40  # Of each room's terrain.
Corners = tuple[ImVec2, ImVec2]  # The top left and the bottom right, on the screen.


class PlacedDoor(NamedTuple):
    obj: LevelObject
    at: ImVec2
    far_end: ImVec2 | None  # Where it leads, if that room is on the map.


class PlacedRoom(NamedTuple):
    name: str
    corners: Corners
    terrain: list[Corners]
    doors: list[PlacedDoor]


@dataclass
class WorldPanel(Panel):
    title = N_("World")
    side = "bottom"

    game: Game
    workspace: Workspace
    ui: Widgets

    def __post_init__(self) -> None:
        self.picked_door: tuple[str, int] | None = None  # The first of two to join: its level, and its id.
        self._layout: tuple[Content | None, dict[str, Rect]] = None, {}
        self._placed: tuple[object, list[PlacedRoom]] = None, []  # With the content and the view that they are for.
        self._zoom = 1.0
        self._pan = ImVec2(0, 0)

    def draw(self) -> None:
        content = self.workspace.content
        if self._layout[0] is not content:
            self._layout = (
                content,
                lay_out_rooms(content.levels, content.one("story", Story).start, list(content.levels)),
            )
        wrapped_text(
            _("Click the door to join it to, or the same one to stop.")
            if self.picked_door
            else _("Click a room to go there, or two doors to join them. The wheel zooms, and the middle button pans.")
        )
        imgui.begin_child("map", window_flags=imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse)
        self._fit(self._layout[1])
        if self._placed[0] != (view := (content, self._origin.x, self._origin.y, self._scale)):
            self._placed = view, [self._place(name, content, self._layout[1]) for name in self._layout[1]]
        rooms = self._placed[1]
        for room in rooms:
            self._draw_room(room)
        for room in rooms:  # ImGui gives a click to the first item, so doors come first.
            for door in room.doors:
                self._draw_door(room.name, door)
        for room in rooms:
            if self._is_clicked(f"room {room.name}", *room.corners):
                self.game.send(LoadLevel(room.name))
            imgui.set_item_tooltip(room.name)
        imgui.end_child()

    def _fit(self, rooms: dict[str, Rect]) -> None:
        io, corner, size = imgui.get_io(), imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
        middle = corner + size / 2
        if imgui.is_window_hovered() and io.mouse_wheel:
            zoom = max(1.0, min(40.0, self._zoom * 1.2**io.mouse_wheel))
            self._pan += (middle + self._pan - io.mouse_pos) * (zoom / self._zoom - 1)
            self._zoom = zoom
        elif imgui.is_window_hovered() and imgui.is_mouse_dragging(2, 0):
            self._pan += io.mouse_delta
        left, bottom, right, top = bounds(point for rect in rooms.values() for point in (rect[:2], rect[2:]))
        self._scale = self._zoom * max(0.01, min((size.x - em()) / (right - left), (size.y - em()) / (top - bottom)))
        self._origin = middle + self._pan + ImVec2(-left - right, top + bottom) * (self._scale / 2)

    def _to_screen(self, x: float, y: float) -> ImVec2:
        return ImVec2(self._origin.x + x * self._scale, self._origin.y - y * self._scale)

    def _place(self, name: str, content: Content, rooms: dict[str, Rect]) -> PlacedRoom:
        level, (left, bottom, right, top) = content.levels[name], rooms[name]
        terrain = [
            (self._to_screen(left + a, bottom + d), self._to_screen(left + c, bottom + b))
            for _material, (a, b, c, d) in terrain_boxes(level)[:MAX_BOXES_SHOWN]
        ]
        doors = []
        for obj, door in doors_of(level):
            far_end = None
            if far_room := rooms.get(door.level):
                x, y = arrival_point(content.levels, door)
                far_end = self._to_screen(far_room[0] + x, far_room[1] + y + obj.height / 2)
            doors.append(PlacedDoor(obj, self._to_screen(left + obj.x, bottom + obj.y + obj.height / 2), far_end))
        return PlacedRoom(name, (self._to_screen(left, top), self._to_screen(right, bottom)), terrain, doors)

    def _draw_room(self, room: PlacedRoom) -> None:
        draw_list, (low, high) = imgui.get_window_draw_list(), room.corners
        is_here = room.name == self.game.state.room.world.level
        draw_list.add_rect_filled(low, high, theme.packed(theme.SELECTED if is_here else theme.FRAME))
        ground = theme.packed(theme.HOVERED)
        for corners in room.terrain:
            draw_list.add_rect_filled(*corners, ground)
        if (width := high.x - low.x) > em(2.6):
            draw_list.add_text((low.x + 2, low.y - em(0.3)), theme.packed(theme.TEXT), shortened(room.name, width))

    def _draw_door(self, level: str, door: PlacedDoor) -> None:
        draw_list, (obj, at, far_end) = imgui.get_window_draw_list(), door
        is_picked, reach = self.picked_door == (level, obj.id), ImVec2(em(0.25), em(0.25))
        if far_end is not None:
            draw_list.add_line(at, far_end, theme.packed(theme.AMBER, 0.5))
        radius = em(0.3) if is_picked else min(em(0.18), 1 + self._scale * 2)
        draw_list.add_circle_filled(at, radius, theme.packed(theme.GREEN if is_picked else theme.AMBER))
        if self._is_clicked(f"door {level} {obj.place_name}", at - reach, at + reach):
            if self.picked_door and not is_picked:
                self._join(self.picked_door, (level, obj.id))
            self.picked_door = None if self.picked_door else (level, obj.id)
        if imgui.is_item_hovered():
            about = _("{level}: {name}, to {far_level} {far_door}")
            imgui.set_item_tooltip(
                about.format(level=level, name=obj.place_name, far_level=obj.props.level, far_door=obj.props.door)
            )

    def _is_clicked(self, name: str, low: ImVec2, high: ImVec2) -> bool:
        imgui.set_cursor_screen_pos(low)
        is_clicked = imgui.invisible_button(name, (max(1.0, high.x - low.x), max(1.0, high.y - low.y)))
        self.ui.record(name)
        return is_clicked

    def _join(self, one: tuple[str, int], other: tuple[str, int]) -> None:
        """Makes each door lead to the other, as one step of undo."""
        files, levels = dict(self.workspace.files), self.workspace.content.levels
        for (level, door), (far_level, far_door) in ((one, other), (other, one)):
            far = levels[far_level].by_id.get(far_door) if far_level in levels else None
            if far is None or str(door) not in files.get(key := keys.level(level), ()):
                return
            files[key] = edits.with_properties(files[key], str(door), level=far_level, door=far.place_name)
        self.workspace.commit(files)


PANEL = WorldPanel
