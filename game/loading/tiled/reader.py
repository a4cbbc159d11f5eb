"""Builds a level from a Tiled map."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from game.loading.problems import BadInput, Problem, errors_in, suggest
from game.loading.tiled import collision, visuals
from game.loading.tiled.classes import (
    MATERIALS,
    SPAWN,
    class_in_game,
    class_names,
    layer_material,
    likely_intended,
    material_of,
)
from game.loading.tiled.formats import rgba
from game.loading.tiled.geometry import Outline, bounds, corners, snap
from game.loading.tiled.layers import ResolvedLayer, ResolvedMap
from game.loading.tiled.map_files import MapFiles, errors_located_at, with_file
from game.loading.tiled.tilesets import ResolvedObject, class_of
from game.loading.validation import validate
from game.schema.conditions import ConditionSyntaxError, is_number, parse_condition
from game.schema.first_release import CLASSES_ADDED_SINCE, PROPERTIES_ADDED_SINCE
from game.schema.level import Level, LevelObject, MapLayer, Point, TerrainShape
from game.schema.registry import Registry, validator
from game.schema.settings import fields_of
from game.sim.definitions import ObjectProps
from game.sim.objects.scenery import ViewOnly

T = TypeVar("T")
# What a build has made of each layer and object, by its identity, for the next build of an edited map to reuse.
BuiltParts = dict[tuple[int, str], tuple[object, Any]]
CLOSED_TOP = "closed_top"  # A map with this property has an unseen ceiling at its top edge.
LID_SIZE = 4  # Tiles.


@dataclass(frozen=True)
class ParsedMap:
    """A map's level, its counts and its problems. If the map has no spawn, `level` has one at its origin."""

    level: Level
    has_spawn: bool
    tile_layers: int
    tiles: int
    objects: int
    image_layers: int
    problems: list[Problem]
    tilemap: ResolvedMap
    parts: BuiltParts


def parse_map(path: Path, shown_as: str, registry: Registry, files: MapFiles | None = None) -> ParsedMap:
    """Reads a map. Raises `BadInput` if the file is unusable; errors in single objects go into `problems`."""
    try:
        return LevelBuilder(ResolvedMap(path, files or MapFiles()), registry).build(shown_as)
    except BadInput as bad:
        raise BadInput(with_file(bad.problems, shown_as)) from None


def playable_level(parsed: ParsedMap) -> tuple[Level | None, list[Problem]]:
    no_spawn = Problem("The map has no spawn. Add a point object of the class spawn.", file=parsed.level.file)
    problems = parsed.problems if parsed.has_spawn else [*parsed.problems, no_spawn]
    return None if errors_in(problems) else parsed.level, problems


def _left_out(problem: Problem) -> Problem:
    return replace(problem, message=f"{problem.message} The object is left out.", severity="warning")


class LevelBuilder:
    def __init__(self, tilemap: ResolvedMap, registry: Registry, earlier_parts: BuiltParts | None = None) -> None:
        self._earlier_parts = earlier_parts or {}
        self._parts: BuiltParts = {}
        self.tilemap = tilemap
        self.registry = registry
        self.classes: dict[str, type[ObjectProps]] = registry.classes["level_object"]
        self.shapes: list[TerrainShape] = []
        self.objects: dict[int, LevelObject] = {}
        self.map_layers: list[MapLayer] = []
        self.spawn: Point | None = None
        self.problems: list[Problem] = []
        self.unknown_classes: dict[str, list[str]] = {}  # For each class, where its objects are.
        self.by_id = {obj.source.id: (obj, layer) for layer in tilemap.layers for obj in layer.objects}
        # In a map with images of its own, the game does not draw a hidden colliding layer: the images show it.
        self.has_visuals = any(
            s.visible and (s.tiles or s.image or any(i.tile for i in s.objects)) for s in tilemap.layers
        )

    def _once(self, source: object, part: str, make: Callable[[], T]) -> T:
        key = id(source), part
        self._parts[key] = self._earlier_parts.get(key) or (source, make())
        made: T = self._parts[key][1]
        return made

    def build(self, file: str) -> ParsedMap:
        tilemap = self.tilemap
        layers = self.tilemap.layers
        for layer in layers:
            self._add_layer(layer)
        self._warn_of_unknown_classes()
        if any(each.name.lower() == CLOSED_TOP and each.value is True for each in tilemap.map.properties):
            lid = corners(-LID_SIZE, tilemap.height, tilemap.width + LID_SIZE, tilemap.height + LID_SIZE)
            self.shapes.append(TerrainShape("solid", tuple((float(x), float(y)) for x, y in lid), drawn_by_map=True))
        size = (float(tilemap.width), float(tilemap.height))
        objects = tuple(self.objects.values())
        # Defaults are left out, so that a property which a later release adds changes no map's digest.
        dump = validator(LevelObject, self.registry).adapter.dump_python
        object_tables = [
            self._once(obj, "table", partial(dump, obj, exclude_defaults=True, by_alias=True))
            | {"type": obj.props.type}
            for obj in objects
            if not isinstance(obj.props, ViewOnly)
        ]
        gameplay_data = msgspec.json.encode(
            (size, self.spawn, object_tables, [(s.material, s.points) for s in self.shapes])
        )
        level = Level(
            hashlib.blake2b(gameplay_data, digest_size=8).hexdigest(),
            *size,
            self.spawn or (0.0, 0.0),
            tuple(self.shapes),
            objects,
            tuple(self.map_layers),
            rgba(tilemap.map.backgroundcolor) if tilemap.map.backgroundcolor else None,
            file,
        )
        return ParsedMap(
            level,
            has_spawn=self.spawn is not None,
            tile_layers=sum(layer.source.type == "tilelayer" for layer in layers),
            tiles=sum(self._once(layer.chunks, "count", partial(_tile_count, layer)) for layer in layers),
            objects=sum(len(layer.objects) for layer in layers),
            image_layers=sum(layer.source.type == "imagelayer" for layer in layers),
            problems=with_file(self.problems, file),
            tilemap=tilemap,
            parts=self._parts,
        )

    def _add_layer(self, layer: ResolvedLayer) -> None:
        if material := layer_material(layer):
            with errors_located_at(str(layer)):
                make = partial(collision.tile_shapes, self.tilemap, layer, material, self.has_visuals)
                self.shapes += self._once(layer.chunks, "shapes", make)
            if layer.parallax != (1, 1):
                self._warn(layer, "It collides where it lies, but parallax draws it elsewhere. Set its parallax to 1.")
            for tile in layer.tiles.values():
                place = f"{layer}: tileset {tile.tileset.name!r}: tile {tile.entry.id}"
                self._warn_of_typos(place, [class_of(tile.entry), *(name for name, _ in tile.shapes)], MATERIALS)
        else:
            self._warn_of_typos(layer, [layer.source.class_, layer.source.name], MATERIALS)
        scenery = []
        for obj in layer.objects:
            kind = class_in_game(obj, layer, self.registry)
            if kind is None or kind in MATERIALS or issubclass(self.classes.get(kind, object), ViewOnly):
                scenery.append(obj)
            try:
                with errors_located_at(f"{layer}: {obj}"):
                    self._add_object(layer, obj, kind)
            except BadInput as bad:
                self.problems += map(_left_out, bad.problems) if kind in CLASSES_ADDED_SINCE else bad.problems
        if layer.visible:
            images = self._once(layer, "images", partial(visuals.build_map_layer, self.tilemap, layer, scenery))
            self.map_layers += [images] if images else []
            for message in visuals.unsupported_features(self.tilemap, layer, scenery):
                self._warn(layer, message)

    def _add_object(self, layer: ResolvedLayer, obj: ResolvedObject, kind: str | None) -> None:
        place = f"{layer}: {obj}"
        if kind != SPAWN and kind not in self.classes and obj.classes[0].strip() and not material_of(obj.classes[0]):
            self.unknown_classes.setdefault(obj.classes[0], []).append(place)
        if kind is None:
            self._warn_of_typos(place, [obj.source.name], (*MATERIALS, SPAWN))
        elif material := material_of(kind):
            drawn_by_map = self.has_visuals and bool(obj.tile or not (layer.visible and obj.source.visible))
            make = partial(collision.object_shapes, self.tilemap, layer, obj, material, drawn_by_map)
            shapes = self._once(obj, "shapes", make)
            self.shapes += shapes
            if obj.properties.get("when"):
                self._warn(place, f"A {kind} is always there, so `when` does nothing. Use a platform or a gate.")
            if not shapes and material_of(*obj.classes, obj.source.name):
                self._warn(place, f"It has no area, so it is not {kind}. Draw it as a rectangle or a polygon.")
        elif kind != SPAWN:
            if obj.source.id in self.objects or obj.source.id < 1:
                raise BadInput("It needs an id of its own. Cut it and paste it again in Tiled.")
            make_object = partial(self._level_object, layer, obj, kind)
            has_route = obj.properties.get("route")  # It then depends on another object.
            self.objects[obj.source.id] = make_object() if has_route else self._once(obj, "object", make_object)
        elif self.spawn is None:
            self.spawn = _bottom_centre(self.tilemap.outline_to_level(obj.outline, layer))
        else:
            self._warn(place, "The map has a spawn already, and this one is not used. Remove one.")

    def _level_object(self, layer: ResolvedLayer, obj: ResolvedObject, kind: str) -> LevelObject:
        outline = self.tilemap.outline_to_level(obj.outline, layer)
        definition = self.classes[kind]
        known = fields_of(definition, self.registry)
        settings = {name: value for name, value in obj.properties.items() if name in known}
        names = [*known, "route"] if definition.has_route else list(known)
        for name in obj.properties:
            if name not in names:
                self._warn(f"{layer}: {obj}", f"The class {kind} has no property {name!r}. {suggest(name, names)}")
        for name in (name for name in PROPERTIES_ADDED_SINCE if name in settings and kind not in CLASSES_ADDED_SINCE):
            if fault := _fault_in(name, settings[name]):
                self._warn(f"{layer}: {obj}", f"Its {name}, {settings.pop(name)!r}, is ignored. {fault}")
        for name, value in settings.items():
            if known[name][0].kind == "colour" and isinstance(value, str) and len(value) == len("#AARRGGBB"):
                settings[name] = value[0] + value[3:]  # Tiled's colour picker writes an alpha first.
            if known[name][0].kind == "number" and isinstance(value, str) and is_number(value):
                raise BadInput(
                    f"Its {name} is text. Give the property the type {'int' if known[name][0].whole else 'float'}."
                )
        props = validate("", settings | {"type": kind}, definition, self.registry)
        route = self._route(obj.properties.get("route")) if definition.has_route else ()
        if definition.may_be_its_route and (obj.source.polyline or obj.source.polygon):
            return LevelObject(obj.source.id, obj.source.name, props, *outline[0], route=route or outline)
        left, bottom, right, top = bounds(outline)
        if definition.needs_area and (left == right or bottom == top or obj.source.polyline):
            raise BadInput(f"A {kind} needs a width and a height. Draw it as a rectangle.")
        return LevelObject(
            obj.source.id,
            obj.source.name,
            props,
            *_bottom_centre(outline),
            snap(right - left),
            snap(top - bottom),
            route,
        )

    def _route(self, target: Any) -> Outline:
        if not target:
            return ()
        found = self.by_id.get(target) if isinstance(target, int) else None
        if found is None or not (found[0].source.polyline or found[0].source.polygon):
            raise BadInput(f"Its route is {target!r}. Make it a property of the type object, and pick a polyline.")
        return self.tilemap.outline_to_level(found[0].outline, found[1])

    def _warn_of_unknown_classes(self) -> None:
        for name, (place, *others) in self.unknown_classes.items():
            intended = likely_intended(name, class_names(self.registry))
            remedy = (
                f"Did you mean {intended}?" if intended else f"The classes are {', '.join(class_names(self.registry))}."
            )
            count = f" {len(others) + 1} objects have this class." if others else ""
            self._warn(place, f"{name!r} means nothing to the game. {remedy}{count}")

    def _warn_of_typos(self, place: object, words: list[str], known: tuple[str, ...]) -> None:
        for word in words:
            if intended := likely_intended(word, known):
                self._warn(place, f"{word!r} means nothing to the game. Did you mean {intended}?")

    def _warn(self, place: object, message: str) -> None:
        self.problems.append(Problem(f"{place}: {message}", severity="warning"))


def _fault_in(name: str, value: Any) -> str:
    if name == "wave":
        return "" if type(value) is int else "It must be a property of the type int."
    try:
        parse_condition(str(value)) if value != "" else None
    except ConditionSyntaxError as error:
        return str(error)
    return "" if isinstance(value, str) else "It must be a property of the type string."


def _tile_count(layer: ResolvedLayer) -> int:
    return sum(len(cells) - cells.count(0) for _, cells in layer.chunks)


def _bottom_centre(outline: Outline) -> Point:
    left, bottom, right, _ = bounds(outline)
    return snap((left + right) / 2), bottom
