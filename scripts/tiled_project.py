"""Writes the Tiled project file, which puts the game's classes in Tiled's menus, from the schema."""

import json
from dataclasses import MISSING
from typing import Any
from xml.etree import ElementTree

from game.loading.project import bundled
from game.loading.tiled.classes import CLASSES, MATERIALS, ROLES, ROUTED
from game.schema.settings import Shape, fields_of

PROJECT, OBJECT_TYPES = "trisoul.tiled-project", "objecttypes.xml"
COLOURS = {"solid": "#ff22222a", "one_way": "#ff8a7a60", "water": "#ff4a90c0", "spawn": "#ff20a050"}
COLOURS |= dict.fromkeys(("hazard", "trap", "enemy"), "#ffc8402f")
OTHER_COLOUR = "#ffd0a020"


def files() -> dict[str, str]:
    """The text of each file, by its name in levels/."""
    types = [{"id": number, **each} for number, each in enumerate(_types(), 1)]
    project = {"folders": ["."], "objectTypesFile": OBJECT_TYPES, "propertyTypes": types}
    return {PROJECT: json.dumps(project, indent=4, sort_keys=True) + "\n", OBJECT_TYPES: _object_types(types)}


def _types() -> list[dict[str, Any]]:
    types: list[dict[str, Any]] = []
    for kind in CLASSES:
        members = [{"name": "route", "type": "object", "value": 0}] if kind in ROUTED else []
        for name, (shape, _) in fields_of(ROLES[kind]).items() if kind in ROLES else ():
            default = ROLES[kind].__dataclass_fields__[name].default
            members.append({"name": name, "type": _type_of(shape), "value": "" if default is MISSING else default})
            if shape.choices:
                members[-1]["propertyType"] = name
                enum = {"storageType": "string", "values": shape.choices, "valuesAsFlags": False}
                types.append({"name": name, "type": "enum", **enum})
        uses = ["property", "object", "tile", *(["layer"] if kind in MATERIALS else [])]
        colour = COLOURS.get(kind, OTHER_COLOUR)
        types.append({"name": kind, "type": "class", "color": colour, "members": members, "useAs": uses})
    return types


def _object_types(types: list[dict[str, Any]]) -> str:
    """The classes again, as Tiled before 1.9 wants them."""
    root = ElementTree.Element("objecttypes")
    for each in types:
        if each["type"] == "class":
            kind = ElementTree.SubElement(root, "objecttype", name=each["name"], color=each["color"])
            for member in each["members"]:
                attributes = {key.lower(): str(value).lower() for key, value in member.items()}
                attributes["default"] = attributes.pop("value")
                ElementTree.SubElement(kind, "property", attributes)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode") + "\n"


def _type_of(shape: Shape) -> str:
    return {"flag": "bool", "number": "int" if shape.whole else "float"}.get(shape.sort, "string")


if __name__ == "__main__":
    for name, text in files().items():
        (bundled() / "levels" / name).write_text(text, encoding="utf-8", newline="\n")
