"""Makes a level of the rectangles, polygons and points in a Tiled map."""

import hashlib
from pathlib import Path
from typing import Any, get_args

import pytiled_parser
from pydantic import TypeAdapter

from game.loading.problems import BadInput, Problem
from game.loading.validation import tag_of, validate
from game.schema.level import Level, Material, Point, Shape, Thing
from game.schema.objects import Role

ROLES = {tag_of(role): (role, TypeAdapter(role)) for role in get_args(Role)}


def read_level(path: Path, shown_as: str) -> Level:
    try:
        tiled = pytiled_parser.parse_map(path)
    except Exception as error:  # The parser lets through whatever it meets.
        raise BadInput([Problem(f"This is not a whole Tiled map: {error}", file=shown_as)]) from None
    height = float(tiled.map_size.height)

    def place(x: float, y: float) -> Point:
        return x / tiled.tile_size.width, height - y / tiled.tile_size.height

    def outline(item: Any) -> tuple[Point, ...]:
        (x, y), (w, h) = item.coordinates, item.size
        return tuple(place(x + dx, y + dy) for dx, dy in getattr(item, "points", [(0, h), (w, h), (w, 0), (0, 0)]))

    layers = [layer for layer in tiled.layers if isinstance(layer, pytiled_parser.ObjectLayer)]
    objects = {item.id: (item, layer) for layer in layers for item in layer.tiled_objects}
    shapes, things, spawn = [], [], None
    for item, layer in objects.values():
        points = outline(item)
        kind: Any = (item.class_ or item.name or layer.name).lower()
        xs, ys = [x for x, _ in points], [y for _, y in points]
        feet = (min(xs) + max(xs)) / 2, min(ys)
        if kind in get_args(Material):
            shapes.append(Shape(kind, points))
        elif kind == "spawn":
            spawn = feet
        elif kind in ROLES:
            properties: dict[str, Any] = dict(item.properties)
            route = outline(objects[int(properties.pop("route"))][0]) if "route" in properties else ()
            try:
                role = validate(kind, properties, *ROLES[kind])
            except BadInput as bad:
                raise BadInput(Problem(f"object {item.id}: {p.message}", file=shown_as) for p in bad.problems) from None
            things.append(Thing(item.id, item.name, role, *feet, max(xs) - min(xs), max(ys) - min(ys), route))
    if spawn is None:
        raise BadInput([Problem("The map has no spawn. Add a point object named spawn.", file=shown_as)])
    digest = hashlib.blake2b(repr((shapes, things, spawn)).encode(), digest_size=8).hexdigest()
    return Level(digest, float(tiled.map_size.width), height, spawn, tuple(shapes), tuple(things))
