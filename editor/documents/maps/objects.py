"""A map's objects as a document like those of content files, so that they share undo, merging and recovery.

The document has a table for each object, under its id. That holds what the map says of the object, in pixels, and
nothing that comes from a template or a tile.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from game.loading.tiled.formats import Raw
from game.schema.content import Document

NUMBERS = ("x", "y", "width", "height", "rotation", "gid")
PATHS = ("polygon", "polyline")
# An object's table has these besides what Tiled stores.
LAYER = "layer"  # The id of its layer, or in a map whose layers have none, minus the layer's number.
PROPERTY_TYPES = "property_types"  # What Tiled stores with a property, where that does not follow from its value.


def object_layers(raw: Raw) -> Iterator[Raw]:
    for layer in raw.get("layers", ()):
        yield from [layer] if layer.get("type") == "objectgroup" else object_layers(layer)


def layer_key(stored_id: Any, index: int) -> int:
    return int(stored_id or 0) or -1 - index


def document_of(raw_map: Raw) -> Document:
    """An object with no id of its own is left out, and so cannot be edited."""
    layers = enumerate(object_layers(raw_map))
    found = [(layer_key(layer.get("id"), index), raw) for index, layer in layers for raw in layer.get("objects", ())]
    counts = Counter(str(raw.get("id", 0)) for _, raw in found)
    return {
        name: _table_of(raw, layer) for layer, raw in found if counts[name := str(raw.get("id", 0))] == 1 and int(name)
    }


def _table_of(raw: Raw, layer: int) -> Document:
    table = {name: value for name, value in raw.items() if name not in ("id", "properties") and value is not None}
    table |= {name: plain_number(float(raw[name])) for name in NUMBERS if name in table}
    for name in (name for name in PATHS if name in table):
        table[name] = [[plain_number(float(point.get(axis, 0))) for axis in "xy"] for point in raw[name]]
    properties = raw.get("properties", ())
    table |= {LAYER: layer, "properties": {each["name"]: each.get("value", "") for each in properties}}
    stored = {each["name"]: {key: each[key] for key in ("type", "propertytype") if key in each} for each in properties}
    unusual = {
        name: it for name, it in stored.items() if it and it != {"type": type_of(name, table["properties"][name])}
    }
    return table | ({PROPERTY_TYPES: unusual} if unusual else {})


def raw_of(name: str, table: Document) -> Raw:
    """An object in the shape of Tiled's JSON."""
    raw = {"id": int(name)} | {key: it for key, it in table.items() if key not in (LAYER, PROPERTY_TYPES, "properties")}
    raw |= {key: [{"x": x, "y": y} for x, y in table[key]] for key in PATHS if key in table}
    properties = [raw_property(table, each) for each in table.get("properties", ())]
    return raw | ({"properties": properties} if properties else {})


def raw_property(table: Document, name: str) -> Raw:
    """A property keeps the type that it was stored with, if its value still suits that."""
    value, stored = table["properties"][name], table.get(PROPERTY_TYPES, {}).get(name, {})
    own_type = type_of(name, value)
    suits = stored.get("type") in {"int": ("float", "object"), "string": ("color", "file")}.get(own_type, ())
    return {"name": name, **stored, "type": stored["type"] if suits else own_type, "value": value}


def type_of(name: str, value: Any) -> str:
    """Tiled's name for the type of a property."""
    if name == "route" and type(value) is int:
        return "object"
    return {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}.get(type(value), "string")


def plain_number(number: float) -> float:
    """A number as Tiled writes it: a whole one has no point."""
    return int(number) if number.is_integer() else number


def changed_objects(old: Document, new: Document) -> Iterator[tuple[str, Document | None, Document | None]]:
    """The id of each object that differs, with its table before and after."""
    pairs = ((name, old.get(name), new.get(name)) for name in old | new)
    return (each for each in pairs if each[1] != each[2])


def changed_keys(old: Document, new: Document) -> list[str]:
    return [key for key in old | new if old.get(key) != new.get(key)]
