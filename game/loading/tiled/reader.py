"""Makes a level of a Tiled map."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from game.loading.problems import BadInput, Problem, errors_in, suggest
from game.loading.tiled import ground, pictures
from game.loading.tiled.classes import (
    MATERIALS,
    SPAWN,
    class_in_game,
    class_names,
    layer_material,
    material_of,
    slip_for,
)
from game.loading.tiled.formats import rgba
from game.loading.tiled.geometry import Outline, bounds, tidy
from game.loading.tiled.layers import Plan, Sheet
from game.loading.tiled.sources import Sources, in_file, within
from game.loading.tiled.tilesets import Item, class_of
from game.loading.validation import validate
from game.schema.level import Level, LevelObject, MapLayer, Point, TerrainShape
from game.schema.registry import Registry, validator
from game.schema.settings import fields_of
from game.sim.definitions import ObjectProps


@dataclass(frozen=True)
class Survey:
    """What a map holds, and what the game makes of it. With no spawn, `level` has one at its origin."""

    level: Level
    has_spawn: bool
    tile_layers: int
    tiles: int
    objects: int
    image_layers: int
    problems: list[Problem] = field(default_factory=list)


def survey(path: Path, shown_as: str, registry: Registry, sources: Sources | None = None) -> Survey:
    """Raises BadInput if the map cannot be read whole. What is wrong with single objects is in `problems`."""
    try:
        return _Reader(Plan(path, sources or Sources()), registry).survey(shown_as)
    except BadInput as bad:
        raise BadInput(in_file(bad.problems, shown_as)) from None


def read_level(
    path: Path, shown_as: str, registry: Registry, sources: Sources | None = None
) -> tuple[Level | None, list[Problem]]:
    """The level, or None if there are errors, and every problem."""
    try:
        found = survey(path, shown_as, registry, sources)
    except BadInput as bad:
        return None, bad.problems
    no_spawn = Problem("The map has no spawn. Add a point object of the class spawn.", file=shown_as)
    problems = found.problems if found.has_spawn else [*found.problems, no_spawn]
    return None if errors_in(problems) else found.level, problems


class _Reader:
    def __init__(self, plan: Plan, registry: Registry) -> None:
        self.plan = plan
        self.registry = registry
        self.classes: dict[str, type[ObjectProps]] = registry.classes["level_object"]
        self.shapes: list[TerrainShape] = []
        self.objects: dict[int, LevelObject] = {}
        self.backdrops: list[MapLayer] = []
        self.spawn: Point | None = None
        self.problems: list[Problem] = []
        self.unknown_classes: dict[str, list[str]] = {}  # The places of each one's objects.
        self.by_id = {item.own.id: (item, sheet) for sheet in plan.sheets for item in sheet.items}
        # In a map with pictures, hiding a colliding layer says that the pictures stand for it.
        self.pictured = any(s.visible and (s.tiles or s.image or any(i.tile for i in s.items)) for s in plan.sheets)

    def survey(self, file: str) -> Survey:
        plan, sheets = self.plan, self.plan.sheets
        for sheet in sheets:
            self._layer(sheet)
        self._warn_of_unknown_classes()
        size, things = (float(plan.width), float(plan.height)), tuple(self.objects.values())
        # Defaults are left out, so that a property which a later release adds changes no map's digest.
        dump = validator(LevelObject, self.registry).dump_python
        given = [dump(thing, exclude_defaults=True, by_alias=True) | {"type": thing.props.type} for thing in things]
        played = msgspec.json.encode((size, self.spawn, given, [(s.material, s.points) for s in self.shapes]))
        level = Level(
            hashlib.blake2b(played, digest_size=8).hexdigest(),
            *size,
            self.spawn or (0.0, 0.0),
            tuple(self.shapes),
            things,
            tuple(self.backdrops),
            rgba(plan.map.backgroundcolor) if plan.map.backgroundcolor else None,
            file,
        )
        return Survey(
            level,
            has_spawn=self.spawn is not None,
            tile_layers=sum(sheet.own.type == "tilelayer" for sheet in sheets),
            tiles=sum(len(cells) - cells.count(0) for sheet in sheets for _, cells in sheet.chunks),
            objects=sum(len(sheet.items) for sheet in sheets),
            image_layers=sum(sheet.own.type == "imagelayer" for sheet in sheets),
            problems=in_file(self.problems, file),
        )

    def _layer(self, sheet: Sheet) -> None:
        if material := layer_material(sheet):
            with within(str(sheet)):
                self.shapes += ground.tile_shapes(self.plan, sheet, material, self.pictured)
            if sheet.parallax != (1, 1):
                self._warn(sheet, "It collides where it lies, but parallax draws it elsewhere. Set its parallax to 1.")
            for tile in sheet.tiles.values():
                place = f"{sheet}: tileset {tile.tileset.name!r}: tile {tile.entry.id}"
                self._mind_slips(place, [class_of(tile.entry), *(name for name, _ in tile.shapes)], MATERIALS)
        else:
            self._mind_slips(sheet, [sheet.own.class_, sheet.own.name], MATERIALS)
        scenery = []
        for item in sheet.items:
            kind = class_in_game(item, sheet, self.registry)
            if kind is None or kind in MATERIALS:
                scenery.append(item)
            try:
                with within(f"{sheet}: {item}"):
                    self._object(sheet, item, kind)
            except BadInput as bad:
                self.problems += bad.problems
        if sheet.visible:
            self.backdrops += filter(None, [pictures.backdrop_of(self.plan, sheet, scenery)])
            for message in pictures.not_drawn(self.plan, sheet, scenery):
                self._warn(sheet, message)

    def _object(self, sheet: Sheet, item: Item, kind: str | None) -> None:
        place = f"{sheet}: {item}"
        if kind != SPAWN and kind not in self.classes and item.classes[0].strip() and not material_of(item.classes[0]):
            self.unknown_classes.setdefault(item.classes[0], []).append(place)
        if kind is None:
            self._mind_slips(place, [item.own.name], (*MATERIALS, SPAWN))
        elif material := material_of(kind):
            tiled = self.pictured and bool(item.tile or not (sheet.visible and item.own.visible))
            shapes = ground.item_shapes(self.plan, sheet, item, material, tiled)
            self.shapes += shapes
            if not shapes and material_of(*item.classes, item.own.name):
                self._warn(place, f"It has no area, so it is not {kind}. Draw it as a rectangle or a polygon.")
        elif kind != SPAWN:
            if item.own.id in self.objects or item.own.id < 1:
                raise BadInput("It needs an id of its own. Cut it and paste it again in Tiled.")
            self.objects[item.own.id] = self._thing(sheet, item, kind)
        elif self.spawn is None:
            self.spawn = _feet(self.plan.placed(item.outline, sheet))
        else:
            self._warn(place, "The map has a spawn already, and this one is not used. Remove one.")

    def _thing(self, sheet: Sheet, item: Item, kind: str) -> LevelObject:
        outline = self.plan.placed(item.outline, sheet)
        definition = self.classes[kind]
        known = fields_of(definition, self.registry)
        settings = {name: value for name, value in item.properties.items() if name in known}
        names = [*known, "route"] if definition.has_route else list(known)
        for name in item.properties:
            if name not in names:
                self._warn(f"{sheet}: {item}", f"The class {kind} has no property {name!r}. {suggest(name, names)}")
        role = validate("", settings, definition, self.registry)
        route = self._route(item.properties.get("route")) if definition.has_route else ()
        if definition.may_be_its_route and (item.own.polyline or item.own.polygon):
            return LevelObject(item.own.id, item.own.name, role, *outline[0], route=route or outline)
        left, bottom, right, top = bounds(outline)
        if definition.needs_area and (left == right or bottom == top or item.own.polyline):
            raise BadInput(f"A {kind} needs a width and a height. Draw it as a rectangle.")
        return LevelObject(
            item.own.id, item.own.name, role, *_feet(outline), tidy(right - left), tidy(top - bottom), route
        )

    def _route(self, target: Any) -> Outline:
        if not target:
            return ()
        found = self.by_id.get(target) if isinstance(target, int) else None
        if found is None or not (found[0].own.polyline or found[0].own.polygon):
            raise BadInput(f"Its route is {target!r}. Make it a property of the type object, and pick a polyline.")
        return self.plan.placed(found[0].outline, found[1])

    def _warn_of_unknown_classes(self) -> None:
        for name, (place, *others) in self.unknown_classes.items():
            meant = slip_for(name, class_names(self.registry))
            remedy = f"Did you mean {meant}?" if meant else f"The classes are {', '.join(class_names(self.registry))}."
            count = f" {len(others) + 1} objects have this class." if others else ""
            self._warn(place, f"{name!r} means nothing to the game. {remedy}{count}")

    def _mind_slips(self, place: object, words: list[str], known: tuple[str, ...]) -> None:
        for word in words:
            if meant := slip_for(word, known):
                self._warn(place, f"{word!r} means nothing to the game. Did you mean {meant}?")

    def _warn(self, place: object, message: str) -> None:
        self.problems.append(Problem(f"{place}: {message}", severity="warning"))


def _feet(outline: Outline) -> Point:
    left, bottom, right, _ = bounds(outline)
    return tidy((left + right) / 2), bottom
