"""A map as it was read, which makes a level of any edited version of its objects without reading a file."""

from copy import copy
from dataclasses import replace
from functools import cached_property
from operator import is_
from typing import NamedTuple

from editor.documents.maps import objects
from editor.documents.messages import message
from game.language import N_
from game.loading.problems import BadInput, Problem, errors_in
from game.loading.tiled.classes import class_in_game, layer_material
from game.loading.tiled.geometry import Box, Outline, bounds
from game.loading.tiled.layers import ResolvedLayer, ResolvedMap
from game.loading.tiled.reader import LevelBuilder, ParsedMap, playable_level
from game.loading.tiled.tilesets import ResolvedObject
from game.schema.content import Document
from game.schema.level import Level
from game.schema.registry import Registry


class MapObject(NamedTuple):
    """An object as it can be seen and picked, in tiles."""

    id: str
    kind: str  # Its class in the game, or "" for scenery and routes.
    resolved: ResolvedObject
    layer: ResolvedLayer
    outline: Outline
    bounds: Box

    @property
    def path_key(self) -> str:
        """`polygon` or `polyline`, if it is one."""
        source = self.resolved.source
        return "polygon" if source.polygon else "polyline" if source.polyline else ""


class EditableMap:
    def __init__(self, parsed: ParsedMap, level: Level) -> None:
        self.parsed = parsed
        self.tilemap = parsed.tilemap
        self.level = level  # As it is on disk.
        object_layers = [layer for layer in self.tilemap.layers if layer.source.type == "objectgroup"]
        self.layers = {objects.layer_key(layer.source.id, index): layer for index, layer in enumerate(object_layers)}
        self._parts = parsed.parts
        self.highest_edited_id = 0  # An id is never given twice, since a running game remembers objects by it.
        self._objects: dict[str, tuple[Document, MapObject]] = {}
        self._latest: tuple[Document | None, Level] = None, level

    @cached_property
    def document(self) -> Document:
        return objects.document_of(self.tilemap.raw)

    @property
    def layer_for_new_objects(self) -> int:
        """The plain layer that has the most objects of a class."""

        def suitability(key: int) -> tuple[object, ...]:
            layer = self.layers[key]
            is_plain = not layer_material(layer) and layer.parallax == (1, 1)
            return is_plain, layer.visible, sum(bool(obj.classes[0]) for obj in layer.objects)

        return max(self.layers, key=suitability)

    def next_id(self, document: Document) -> str:
        return str(
            max(self.tilemap.map.nextobjectid, 1 + max([self.highest_edited_id, *map(int, self.document | document)]))
        )

    def objects_of(self, document: Document, registry: Registry) -> dict[str, MapObject]:
        """Raises `BadInput` for an object that Tiled could not have saved."""
        known = self._objects
        self._objects = {
            name: known[name]
            if name in known and known[name][0] is table
            else (table, self._resolve(name, table, registry))
            for name, table in document.items()
        }
        return {name: obj for name, (_, obj) in self._objects.items()}

    def _resolve(self, name: str, table: Document, registry: Registry) -> MapObject:
        layer = self.layers.get(table[objects.LAYER]) or [*self.layers.values()][-1]
        unchanged = self._as_read.get(name) if table is self.document.get(name) else None
        resolved = unchanged or self.tilemap.resolver.resolve_object(objects.raw_of(name, table))
        outline = self.tilemap.outline_to_level(resolved.outline, layer)
        return MapObject(
            name, class_in_game(resolved, layer, registry) or "", resolved, layer, outline, bounds(outline)
        )

    @cached_property
    def _as_read(self) -> dict[str, ResolvedObject]:
        return {str(obj.source.id): obj for layer in self.layers.values() for obj in layer.objects}

    def level_of(self, document: Document, registry: Registry) -> Level:
        """The level with these objects. What an edit leaves alone is shared with the last one. Raises `BadInput`."""
        if document is self.document:
            return self.level
        last_document, last = self._latest
        if document is last_document:
            return last
        try:
            builder = LevelBuilder(self._tilemap_with(document, registry), registry, self._parts)
            parsed = builder.build(self.level.file)
        except BadInput as bad:
            raise BadInput(replace(problem, file=self.level.file) for problem in bad.problems) from None
        level, problems = playable_level(parsed)
        if level is None:
            raise BadInput(errors_in(problems) or [Problem(message(N_("It cannot be played.")), file=self.level.file)])
        self._parts = parsed.parts
        shapes = last.shapes if last.shapes == level.shapes else level.shapes
        self._latest = document, replace(level, shapes=shapes, world_position=self.level.world_position)
        return self._latest[1]

    def _tilemap_with(self, document: Document, registry: Registry) -> ResolvedMap:
        """Objects keep their order, and new ones come last in their layer."""
        edited = self.objects_of(document, registry)
        tilemap = copy(self.tilemap)
        tilemap.layers = []
        for layer in self.tilemap.layers:
            names = ((str(obj.source.id), obj) for obj in layer.objects)
            kept = [
                edited[name].resolved if name in edited else obj
                for name, obj in names
                if name in edited or name not in self.document
            ]
            added = [obj.resolved for name, obj in edited.items() if obj.layer is layer and name not in self.document]
            is_same = not added and len(kept) == len(layer.objects) and all(map(is_, kept, layer.objects))
            tilemap.layers.append(layer if is_same else replace(layer, objects=kept + added))
        return tilemap
