"""Selects, drags and places a level's objects in the game view, while the Level panel is in front."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from imgui_bundle import imgui

from editor.documents.maps import edits
from editor.documents.maps.editable_map import EditableMap, MapObject
from editor.documents.maps.new_objects import with_new_object
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.docking import Docking
from editor.overlay.painter import LevelPainter
from editor.overlay.selection import Selection
from editor.overlay.widgets import em
from game.language import N_
from game.loading.tiled.classes import MATERIALS
from game.loading.tiled.geometry import bounds
from game.schema import content_keys as keys
from game.schema.content import Document
from game.schema.level import Point
from game.session.game import Game
from game.sim.physics.shapes import overlap

PANEL_TITLE = N_("Level")
DRAG_THRESHOLD = 3  # Points on the screen.
MAX_OUTLINES = 600  # In view. Past it only the selection is outlined.
EDGES = [(across, up) for across in (-1, 0, 1) for up in (-1, 0, 1) if across or up]


class Handle(NamedTuple):
    """Something to drag. `edit` gives the document after a drag of some tiles, and `at` is what snaps to the grid."""

    at: Point
    edit: Callable[[float, float], Document]
    on_double_click: Callable[[], Document] | None = None
    is_faint: bool = False


@dataclass
class LevelEditor:
    game: Game
    workspace: Workspace
    selection: Selection
    docking: Docking
    painter: LevelPainter

    def __post_init__(self) -> None:
        self.snap = 0.25  # Tiles; 0 is off.
        self.placing = ""  # What the next click adds.
        self._drag: tuple[Handle | None, Point, str] | None = (
            None  # With no handle it selects a box. It has its map's key.
        )
        self._has_moved = False

    @property
    def key(self) -> str:
        return keys.level(self.game.state.room.world.level)

    @property
    def map(self) -> EditableMap | None:
        """None in a level that has no file here, as in someone's recording."""
        return self.workspace.maps.get(self.key) if self.key in self.workspace.files else None

    @property
    def is_active(self) -> bool:
        return PANEL_TITLE in self.docking.in_front and self.map is not None

    @property
    def document(self) -> Document:
        return self.workspace.files[self.key]

    def objects(self) -> dict[str, MapObject]:
        return self.map.objects_of(self.document, self.workspace.content.registry) if self.map else {}

    @property
    def selected(self) -> list[str]:
        key, names = self.selection.objects
        return [name for name in names if name in self.document] if key == self.key and self.map else []

    def select(self, names: list[str]) -> None:
        self.selection.objects = self.key, names

    def commit(self, document: Document) -> bool:
        return self.workspace.commit({**self.workspace.files, self.key: document})

    def delete(self) -> None:
        if self.selected:
            self.commit(edits.deleted(self.document, self.selected))

    def duplicate(self) -> None:
        if self.map and self.selected:
            document, copies = edits.duplicated(self.map, self.document, self.selected)
            if self.commit(document):
                self.select(copies)

    # Drawing and the mouse.

    def draw(self) -> None:
        """Call it over the game, while it is active."""
        assert self.map
        io = imgui.get_io()
        mouse = self.painter.to_level(io.mouse_pos)
        is_over_game = not io.want_capture_mouse and imgui.is_mouse_pos_valid()
        if self._drag:
            self._continue_drag(*self._drag, mouse)
        objects = self.objects()
        handles = list(self._handles(self.map, objects))
        margin = em(0.4) / self.painter.camera.scale
        handle = next((it for it in handles if math.dist(it.at, mouse) <= margin), None)
        hovered = _object_at(objects, mouse, margin) if is_over_game and not (handle or self._drag) else None
        self._draw_objects(objects, hovered, handles)
        if is_over_game and imgui.is_mouse_clicked(0):
            self._click(self.map, objects, mouse, handle, hovered)
        elif imgui.is_key_pressed(imgui.Key.escape) and not io.want_text_input:
            self.placing = ""
            self.select([])

    def _handles(self, editable: EditableMap, objects: dict[str, MapObject]) -> Iterator[Handle]:
        """Those of the one selected object: its points and the middles between them, or its corners and edges."""
        if len(self.selected) != 1:
            return
        obj, document = objects[self.selected[0]], self.document
        if obj.path_key:
            for index, point in enumerate(obj.outline):
                move = partial(edits.with_point_moved, editable, document, obj, index)
                yield Handle(point, move, partial(edits.with_point_removed, document, obj, index))
            for index, ((x1, y1), (x2, y2)) in enumerate(_sides(obj)):
                yield Handle(
                    ((x1 + x2) / 2, (y1 + y2) / 2), partial(self._insert, editable, document, obj, index), None, True
                )
        elif min(obj.resolved.size) > 0:
            for across, up in EDGES:
                pixel = obj.resolved.to_pixels((((across + 1) / 2, (1 - up) / 2),))
                (place,) = editable.tilemap.outline_to_level(pixel, obj.layer)
                yield Handle(
                    place, partial(edits.resized, editable, document, obj, (across, up)), None, not (across and up)
                )

    def _insert(
        self, editable: EditableMap, document: Document, obj: MapObject, after: int, dx: float, dy: float
    ) -> Document:
        document = edits.with_point_added(document, obj, after)
        longer = editable.objects_of(document, self.workspace.content.registry)[obj.id]
        return edits.with_point_moved(editable, document, longer, after + 1, dx, dy)

    def _click(
        self,
        editable: EditableMap,
        objects: dict[str, MapObject],
        mouse: Point,
        handle: Handle | None,
        hovered: MapObject | None,
    ) -> None:
        io = imgui.get_io()
        self._has_moved = False
        if self.placing:
            at = self._snapped(mouse[0]), self._snapped(mouse[1])
            files, name = with_new_object(self.workspace, self.key, self.placing, at)
            self.placing = self.placing if io.key_shift else ""
            if self.workspace.commit(files):
                self.select([name])
        elif handle and handle.on_double_click and imgui.is_mouse_double_clicked(0):
            self.commit(handle.on_double_click())
        elif handle:
            self._drag = handle, mouse, self.key
        elif hovered and io.key_ctrl:
            self.select(sorted({*self.selected} ^ {hovered.id}, key=int))
        elif hovered and not io.key_shift:
            if hovered.id not in self.selected:
                self.select([hovered.id])
            corner = hovered.outline[0] if hovered.path_key else (hovered.bounds[0], hovered.bounds[3])
            self._drag = Handle(corner, partial(edits.moved, editable, self.document, self.selected)), mouse, self.key
        else:
            self.select([])
            self._drag = None, mouse, self.key

    def _continue_drag(self, handle: Handle | None, start: Point, key: str, mouse: Point) -> None:
        if not imgui.is_mouse_down(0) or key != self.key:
            self._drag = None
            return
        self._has_moved |= imgui.is_mouse_dragging(0, DRAG_THRESHOLD)
        if not self._has_moved:
            return
        if handle is None:
            box = left, bottom, right, top = bounds([start, mouse])
            self.painter.rect(box, theme.packed(theme.ACCENT))
            inside = ((name, it.bounds) for name, it in self.objects().items())
            self.select(
                [name for name, (a, b, c, d) in inside if left <= a and bottom <= b and c <= right and d <= top]
            )
            return
        distances = (now - before for now, before in zip(mouse, start, strict=True))
        steps = [
            self._snapped(at + it) - at if abs(it) >= self.snap / 2 else 0.0
            for at, it in zip(handle.at, distances, strict=True)
        ]
        if (document := handle.edit(*steps)) != self.document:
            self.commit(document)

    def _snapped(self, position: float) -> float:
        return round(position / self.snap) * self.snap if self.snap and not imgui.get_io().key_alt else position

    def _draw_objects(self, objects: dict[str, MapObject], hovered: MapObject | None, handles: list[Handle]) -> None:
        painter, selected = self.painter, set(self.selected)
        left, bottom, right, top = painter.camera.view
        shown = [obj for obj in objects.values() if overlap(obj.bounds, (left - 1, bottom - 1, right + 1, top + 1))]
        for obj in (
            shown if len(shown) <= MAX_OUTLINES else (obj for obj in shown if obj.id in selected or obj is hovered)
        ):
            is_lit = obj.id in selected or obj is hovered
            colour = theme.packed(theme.AMBER if obj.id in selected else theme.ACCENT, 1.0 if is_lit else 0.6)
            if obj.bounds[:2] == obj.bounds[2:]:
                painter.draw_list.add_circle(painter.to_screen(*obj.outline[0]), em(0.35), colour, thickness=2)
            else:
                points: list[imgui.ImVec2Like] = [painter.to_screen(*point) for point in obj.outline]
                flags = 0 if obj.path_key == "polyline" else imgui.ImDrawFlags_.closed.value
                painter.draw_list.add_polyline(points, colour, thickness=2.5 if is_lit else 1.0, flags=flags)
            if is_lit or obj.kind not in ("", *MATERIALS):
                name = obj.resolved.source.name
                label = name if name == obj.kind else f"{obj.kind} {name}".strip()
                painter.label((obj.bounds[0], obj.bounds[3]), label, colour if is_lit else theme.packed(theme.TEXT))
        for handle in handles:
            size = em(0.2 if handle.is_faint else 0.28)
            painter.draw_list.add_circle_filled(painter.to_screen(*handle.at), size, theme.packed(theme.AMBER))


def _sides(obj: MapObject) -> Iterator[tuple[Point, Point]]:
    return pairwise(obj.outline if obj.path_key == "polyline" else (*obj.outline, obj.outline[0]))


def _object_at(objects: dict[str, MapObject], point: Point, margin: float) -> MapObject | None:
    """The smallest object that a point is in, or near the outline of."""
    x, y = point
    near = (it for it in objects.values() if overlap(it.bounds, (x - margin, y - margin, x + margin, y + margin)))
    touched = [
        it for it in near if _is_inside(it, point) or min(_distance(point, *side) for side in _sides(it)) <= margin
    ]

    def area(obj: MapObject) -> float:
        left, bottom, right, top = obj.bounds
        return 0.01 if obj.path_key == "polyline" else (right - left) * (top - bottom)

    return min(touched, key=area, default=None)


def _is_inside(obj: MapObject, point: Point) -> bool:
    x, y = point
    crossed = [(a, b) for a, b in _sides(obj) if (a[1] > y) != (b[1] > y)]
    count = sum(x < a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]) for a, b in crossed)
    return obj.path_key != "polyline" and count % 2 == 1


def _distance(point: Point, start: Point, end: Point) -> float:
    along, offset = complex(*end) - complex(*start), complex(*point) - complex(*start)
    return abs(offset - along * (max(0.0, min(1.0, (offset / along).real)) if along else 0))
