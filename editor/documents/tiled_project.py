"""Puts a project's classes of level object in Tiled's menus. Types that the designer has added there are kept."""

import json
from dataclasses import MISSING
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from game.loading.files import read_text, write_atomically
from game.loading.problems import BadInput, Problem
from game.loading.tiled.classes import MATERIALS, class_names
from game.schema.content import Content
from game.schema.references import choices
from game.schema.settings import SettingType, fields_of

PROJECT = "levels/trisoul.tiled-project"
OBJECT_TYPES = "levels/objecttypes.xml"  # The same classes, for Tiled before 1.9.
COLOURS = {
    "solid": "#ff22222a",
    "one_way": "#ff8a7a60",
    "water": "#ff4a90c0",
    "hazard": "#ffc8402f",
    "spawn": "#ff20a050",
}
TiledType = dict[str, Any]


def update_tiled_project(root: Path, content: Content) -> list[str]:
    """Returns the files that had to change."""
    types = _types(content)
    written = []
    for file, updated in ((PROJECT, _updated_project), (OBJECT_TYPES, _updated_object_types)):
        old = read_text(root / file, file) if (root / file).exists() else ""
        try:
            new = updated(old, types)
        except (ValueError, KeyError, TypeError, AttributeError, ElementTree.ParseError) as error:
            message = f"Tiled's classes cannot be updated, because this file is damaged: {error}. Mend or delete it."
            raise BadInput([Problem(message, file=file)]) from None
        if new is not None:
            write_atomically(root / file, new)
            written.append(file)
    return written


def _types(content: Content) -> dict[str, TiledType]:
    registry = content.registry
    types: dict[str, TiledType] = {}
    for kind in class_names(registry):
        definition: Any = registry.classes["level_object"].get(kind)
        members = [{"name": "route", "type": "object", "value": 0}] if definition and definition.has_route else []
        for name, (value_type, _) in fields_of(definition, registry).items() if definition else ():
            default = definition.__dataclass_fields__[name].default
            value = "" if default is MISSING or default is None else default
            members.append({"name": name, "type": _property_type(value_type), "value": value})
            if values := choices(content, "needs", "") if value_type.reference == "needs" else value_type.choices:
                enum = members[-1]["propertyType"] = f"{kind}_{name}" if definition in registry.added else name
                storage = {"storageType": "string", "values": list(values), "valuesAsFlags": False}
                types[enum] = {"name": enum, "type": "enum", **storage}
        uses = ["property", "object", "tile", *(["layer"] if kind in MATERIALS else [])]
        colour = definition.tiled_colour.replace("#", "#ff") if definition else COLOURS[kind]
        types[kind] = {"name": kind, "type": "class", "color": colour, "members": members, "useAs": uses}
    return types


def _property_type(value_type: SettingType) -> str:
    return {"flag": "bool", "number": "int" if value_type.whole else "float"}.get(value_type.kind, "string")


def _updated_project(text: str, types: dict[str, TiledType]) -> str | None:
    """The new text, or None if the file has these types already."""
    project: dict[str, Any] = (
        json.loads(text) if text else {"folders": ["."], "objectTypesFile": Path(OBJECT_TYPES).name}
    )
    old = {entry["name"]: entry for entry in project.get("propertyTypes", [])}
    new = dict(old)
    for name, entry in types.items():
        next_id = max((each["id"] for each in new.values()), default=0) + 1
        new[name] = {"id": next_id} | old.get(name, {}) | entry
    updated = project | {"propertyTypes": list(new.values())}
    return None if new == old else json.dumps(updated, indent=4, sort_keys=True, ensure_ascii=False) + "\n"


def _updated_object_types(text: str, types: dict[str, TiledType]) -> str | None:
    root = ElementTree.fromstring(text or "<objecttypes/>")
    ElementTree.indent(root)
    before = ElementTree.tostring(root, encoding="unicode")
    elements = {element.get("name"): element for element in root}
    for name, entry in types.items():
        if entry["type"] == "class":
            element = elements[name] = ElementTree.Element("objecttype", name=name, color=entry["color"])
            for member in entry["members"]:
                attributes = {key.lower(): _xml_value(value) for key, value in member.items()}
                attributes["default"] = attributes.pop("value")
                ElementTree.SubElement(element, "property", attributes)
    root[:] = elements.values()
    ElementTree.indent(root)
    after = ElementTree.tostring(root, encoding="unicode")
    return None if after == before else after + "\n"


def _xml_value(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
