"""Writes changed objects into a map in JSON, and changes no other byte."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from editor.documents.maps import objects
from editor.documents.maps.splice import Splice, line_break_before, spliced, start_of_space_before
from game.schema.content import Document

_GAP = re.compile(r"[\s,:\ufeff]*")
_decode = json.JSONDecoder().raw_decode
# Tiled writes these for every object that has no template.
_DEFAULTS = {"name": "", "type": "", "width": 0, "height": 0, "rotation": 0, "visible": True}


@dataclass
class _Node:
    """A value, and where it is in the text. For a member of an object, `head` is where its name starts."""

    text: str
    head: int
    start: int
    end: int
    value: Any

    @cached_property
    def members(self) -> dict[Any, "_Node"]:
        """By name, or for a list by index."""
        found: dict[Any, _Node] = {}
        position = self.start + 1
        while (head := _after_gap(self.text, position)) < self.end - 1:
            name, start = _decode(self.text, head) if isinstance(self.value, dict) else (len(found), head)
            value, position = _decode(self.text, start := _after_gap(self.text, start))
            found[name] = _Node(self.text, head, start, position, value)
        return found

    def object_layers(self) -> Iterator["_Node"]:
        for layer in self.members["layers"].members.values() if "layers" in self.value else ():
            yield from [layer] if layer.value.get("type") == "objectgroup" else layer.object_layers()


def _after_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def updated_json(data: bytes, old: Document, new: Document) -> bytes:
    text = data.decode("utf-8")
    value, end = _decode(text, start := _after_gap(text, 0))
    root = _Node(text, start, start, end, value)
    layers = {
        objects.layer_key(layer.value.get("id"), index): layer for index, layer in enumerate(root.object_layers())
    }
    changes = {name: (before, after) for name, before, after in objects.changed_objects(old, new)}
    splices: list[Splice] = []
    for key, layer in layers.items():
        added = [
            ({} if "template" in after else _DEFAULTS) | objects.raw_of(name, after)
            for name, (before, after) in changes.items()
            if after
            and not before
            and key == (after[objects.LAYER] if after[objects.LAYER] in layers else [*layers][-1])
        ]
        if (listed := layer.members.get("objects")) is None:
            splices += _with_members(layer, {"objects": added} if added else {})
            continue
        removed: dict[int, Any] = {}
        for index, node in listed.members.items():
            before, after = changes.get(str(node.value.get("id")), (None, None))
            splices += _object_splices(node, before, after) if before and after else ()
            removed |= {index: None} if before and not after else {}
        splices += _with_members(listed, removed | dict(enumerate(added, len(listed.members))))
    next_id = max(map(int, new.keys() - old.keys()), default=-1) + 1
    splices += _with_members(root, {"nextobjectid": next_id} if value.get("nextobjectid", next_id) < next_id else {})
    return spliced(text, splices).encode("utf-8")


def _object_splices(node: _Node, before: Document, after: Document) -> list[Splice]:
    raw = objects.raw_of("0", after)
    skipped = objects.PROPERTY_TYPES, objects.LAYER
    values = {key: raw.get(key) for key in objects.changed_keys(before, after) if key not in skipped}
    if not (values.get("properties") and "properties" in node.members):
        return _with_members(node, values)
    del values["properties"]
    splices, listed = _with_members(node, values), node.members["properties"]
    indexes = {each["name"]: index for index, each in enumerate(listed.value)}
    entries: dict[int, Any] = {}
    for name in objects.changed_keys(before["properties"], after["properties"]):
        wanted = objects.raw_property(after, name) if name in after["properties"] else None
        if wanted and name in indexes:
            entry = listed.members[indexes[name]]
            splices += _with_members(entry, {key: it for key, it in wanted.items() if entry.value.get(key) != it})
        else:
            entries[indexes.get(name, len(indexes) + len(entries))] = wanted
    return splices + _with_members(listed, entries)


def _with_members(node: _Node, values: dict[Any, Any]) -> list[Splice]:
    """Sets, adds or for None removes members of an object or a list."""
    if not values:
        return []
    text, members = node.text, list(node.members.items())
    splices = []
    has_kept_one = False
    position = node.start + 1  # Where the member before ends.
    for name, member in members:
        if name in values and values[name] is None:
            splices.append(Splice(position, member.end))
        else:
            if not has_kept_one and position > node.start + 1:  # It is now the first, and needs no comma.
                splices.append(Splice(position, text.index(",", position) + 1))
            has_kept_one = True
            splices += [Splice(member.start, member.end, _json(values[name]))] if name in values else []
        position = member.end
    space = text[start_of_space_before(text, members[-1][1].head) : members[-1][1].head] if members else ""
    for name, value in values.items():
        if name not in node.members and value is not None:
            head = f"{_json(name)}:" if isinstance(node.value, dict) else ""
            line_break = line_break_before(text, members[-1][1].head) if members and not head else ""
            splices.append(Splice(position, position, "," * has_kept_one + space + head + _json(value, line_break)))
            has_kept_one = True
    return splices


def _json(value: Any, line_break: str = "") -> str:
    value = objects.plain_number(value) if isinstance(value, float) else value
    text = json.dumps(
        value, ensure_ascii=False, sort_keys=True, indent=1 if line_break else None, separators=(",", ":")
    )
    return text.replace("\n", line_break)
