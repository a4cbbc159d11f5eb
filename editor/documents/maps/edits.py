"""The edits that can be made to a map's objects. Each takes a document, and distances in tiles, and returns another."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from msgspec import structs

from editor.documents.maps import objects
from editor.documents.maps.editable_map import EditableMap, MapObject
from game.loading.tiled.geometry import rotated
from game.schema.content import Document
from game.schema.level import Point

MIN_SIZE = 0.1  # Tiles.


def _pixels(editable: EditableMap, dx: float, dy: float) -> Point:
    """A distance in tiles with y up, as one in pixels with y down."""
    return dx * editable.tilemap.map.tilewidth, -dy * editable.tilemap.map.tileheight


def _number(pixels: float) -> float:
    return objects.plain_number(round(float(pixels), 4))


def _with(document: Document, name: str, /, **values: Any) -> Document:
    return document | {name: document[name] | values}


def moved(editable: EditableMap, document: Document, names: Collection[str], dx: float, dy: float) -> Document:
    for axis, distance in zip("xy", _pixels(editable, dx, dy), strict=True):
        for name in names if distance else ():
            document = _with(document, name, **{axis: _number(document[name].get(axis, 0) + distance)})
    return document


def resized(
    editable: EditableMap, document: Document, obj: MapObject, edges: tuple[int, int], dx: float, dy: float
) -> Document:
    """Moves one or two edges, and keeps the opposite ones still. `edges` is -1, 0 or 1, across and up its own sides."""
    resolved, source = obj.resolved, obj.resolved.source
    ((along, down),) = rotated([_pixels(editable, dx, dy)], -source.rotation, 0, 0)
    least_width, least_height = map(abs, _pixels(editable, MIN_SIZE, MIN_SIZE))
    width = max(least_width, resolved.size[0] + along * edges[0]) if edges[0] else resolved.size[0]
    height = max(least_height, resolved.size[1] - down * edges[1]) if edges[1] else resolved.size[1]
    still = ((float(edges[0] < 0), float(edges[1] > 0)),)
    grown = replace(resolved, source=structs.replace(source, width=width, height=height))
    ((x1, y1),), ((x2, y2),) = resolved.to_pixels(still), grown.to_pixels(still)
    old = {"x": source.x, "y": source.y, "width": resolved.size[0], "height": resolved.size[1]}
    new = {"x": source.x + x1 - x2, "y": source.y + y1 - y2, "width": width, "height": height}
    return _with(document, obj.id, **{key: _number(it) for key, it in new.items() if _number(it) != _number(old[key])})


def _points_of(obj: MapObject) -> list[list[float]]:
    source = obj.resolved.source
    return [[_number(point.x), _number(point.y)] for point in source.polygon or source.polyline]


def with_point_moved(
    editable: EditableMap, document: Document, obj: MapObject, index: int, dx: float, dy: float
) -> Document:
    points = _points_of(obj)
    (step,) = rotated([_pixels(editable, dx, dy)], -obj.resolved.source.rotation, 0, 0)
    points[index] = [_number(start + distance) for start, distance in zip(points[index], step, strict=True)]
    return _with(document, obj.id, **{obj.path_key: points})


def with_point_added(document: Document, obj: MapObject, after: int) -> Document:
    """Adds a point halfway to the next."""
    points = _points_of(obj)
    pairs = zip(points[after], points[(after + 1) % len(points)], strict=True)
    points.insert(after + 1, [_number((one + other) / 2) for one, other in pairs])
    return _with(document, obj.id, **{obj.path_key: points})


def with_point_removed(document: Document, obj: MapObject, index: int) -> Document:
    """A polygon keeps three points, and a line two."""
    points = _points_of(obj)
    del points[index]
    return (
        _with(document, obj.id, **{obj.path_key: points}) if len(points) > 1 + (obj.path_key == "polygon") else document
    )


def with_properties(document: Document, name: str, /, **values: Any) -> Document:
    """None removes a property."""
    properties = document[name].get("properties", {}) | values
    return _with(document, name, properties={key: value for key, value in properties.items() if value is not None})


def deleted(document: Document, names: Collection[str]) -> Document:
    """An object whose route is deleted then has none."""
    kept = {name: table for name, table in document.items() if name not in names}
    for name in [name for name, table in kept.items() if str(table.get("properties", {}).get("route")) in names]:
        kept = with_properties(kept, name, route=None)
    return kept


def duplicated(editable: EditableMap, document: Document, names: Sequence[str]) -> tuple[Document, list[str]]:
    """Returns the ids of the copies too. They are a tile to the right, and a copied route goes with a copied object."""
    copies = {}
    for name in names:
        copies[name] = editable.next_id(document)
        document = document | {copies[name]: document[name]}
    for copy in copies.values():
        if (route := str(document[copy].get("properties", {}).get("route"))) in copies:
            document = with_properties(document, copy, route=int(copies[route]))
    return moved(editable, document, copies.values(), 1, 0), list(copies.values())


def added(
    editable: EditableMap,
    document: Document,
    kind: str,
    at: Point,
    /,
    size: Point = (0, 0),
    path: tuple[str, Sequence[Point]] | None = None,
    **properties: Any,
) -> tuple[Document, str]:
    """Adds a rectangle with its top left at a place, a point, or a path that starts there. Returns its id too."""
    key = editable.layer_for_new_objects
    origin = editable.tilemap.to_level(0, 0, editable.layers[key])
    x, y = _pixels(editable, at[0] - origin[0], at[1] - origin[1])
    table: Document = {objects.LAYER: key, "type": kind, "x": _number(x), "y": _number(y), "properties": properties}
    if path:
        table[path[0]] = [[*map(_number, _pixels(editable, *point))] for point in path[1]]
    elif any(size):
        table |= {
            side: _number(abs(it)) for side, it in zip(("width", "height"), _pixels(editable, *size), strict=True)
        }
    else:
        table["point"] = True
    return document | {(name := editable.next_id(document)): table}, name
