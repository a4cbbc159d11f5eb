"""Writes the Tiled project file, which puts the game's classes in Tiled's menus, from the registry."""

import json
from dataclasses import MISSING
from typing import Any
from xml.etree import ElementTree

from game.loading.definitions import built_in_registry
from game.loading.project import bundled
from game.loading.tiled.classes import MATERIALS, class_names
from game.schema.registry import Registry
from game.schema.settings import SettingType, fields_of

PROJECT = "trisoul.tiled-project"
OBJECT_TYPES = "objecttypes.xml"
COLOURS = {
    "solid": "#ff22222a",
    "one_way": "#ff8a7a60",
    "water": "#ff4a90c0",
    "hazard": "#ffc8402f",
    "spawn": "#ff20a050",
}


def files(registry: Registry) -> dict[str, str]:
    """The text of each file, by its name in levels/."""
    types = [{"id": number, **entry} for number, entry in enumerate(_types(registry), 1)]
    project = {"folders": ["."], "objectTypesFile": OBJECT_TYPES, "propertyTypes": types}
    return {PROJECT: json.dumps(project, indent=4, sort_keys=True) + "\n", OBJECT_TYPES: _object_types(types)}


def _types(registry: Registry) -> list[dict[str, Any]]:
    types: list[dict[str, Any]] = []
    for kind in class_names(registry):
        definition: Any = registry.classes["level_object"].get(kind)
        members = [{"name": "route", "type": "object", "value": 0}] if definition and definition.has_route else []
        for name, (value_type, _) in fields_of(definition, registry).items() if definition else ():
            default = definition.__dataclass_fields__[name].default
            members.append({"name": name, "type": _type_of(value_type), "value": "" if default is MISSING else default})
            if value_type.choices:
                members[-1]["propertyType"] = name
                enum = {"storageType": "string", "values": value_type.choices, "valuesAsFlags": False}
                types.append({"name": name, "type": "enum", **enum})
        uses = ["property", "object", "tile", *(["layer"] if kind in MATERIALS else [])]
        colour = definition.colour.replace("#", "#ff") if definition else COLOURS[kind]
        types.append({"name": kind, "type": "class", "color": colour, "members": members, "useAs": uses})
    return types


def _object_types(types: list[dict[str, Any]]) -> str:
    """The same classes as XML, which Tiled before 1.9 needs."""
    root = ElementTree.Element("objecttypes")
    for entry in types:
        if entry["type"] == "class":
            kind = ElementTree.SubElement(root, "objecttype", name=entry["name"], color=entry["color"])
            for member in entry["members"]:
                attributes = {key.lower(): str(value).lower() for key, value in member.items()}
                attributes["default"] = attributes.pop("value")
                ElementTree.SubElement(kind, "property", attributes)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode") + "\n"


def _type_of(value_type: SettingType) -> str:
    return {"flag": "bool", "number": "int" if value_type.whole else "float"}.get(value_type.kind, "string")


if __name__ == "__main__":
    for name, text in files(built_in_registry()).items():
        (bundled() / "levels" / name).write_text(text, encoding="utf-8", newline="\n")
