"""Writes changed objects into a TMX file, and changes no other byte."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.parsers import expat
from xml.sax.saxutils import escape

from editor.documents.maps import objects
from editor.documents.maps.splice import Splice, line_break_before, spliced, start_of_space_before
from game.loading.tiled.formats import Raw
from game.schema.content import Document

_ATTRIBUTE = re.compile(r"""\s+([^\s=/>]+)\s*=\s*("[^"]*"|'[^']*')""", re.ASCII)
_START_TAG = re.compile(rf"<[^\s/>]+(?P<attributes>(?:{_ATTRIBUTE.pattern})*)\s*(?P<empty>/?)>", re.ASCII)
_ESCAPES = {'"': "&quot;", "'": "&apos;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_MARKS = ("point", "ellipse", "capsule")
_ATTRIBUTE_ORDER = ("id", "template", "name", "type", "class", "gid", "x", "y", "width", "height")


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str]
    start_tag: re.Match[str]
    end: int = 0
    children: list["_Element"] = field(default_factory=list)

    @property
    def start(self) -> int:
        return self.start_tag.start()

    def child(self, tag: str) -> "_Element | None":
        return next((child for child in self.children if child.tag == tag), None)

    def object_layers(self) -> Iterator["_Element"]:
        for child in self.children:
            yield from [child] if child.tag == "objectgroup" else child.object_layers() if child.tag == "group" else ()


def updated_xml(data: bytes, old: Document, new: Document) -> bytes:
    """The text is handled as Latin-1, so that each position in it is that of a byte."""
    writer = _Writer(data)
    writer.update(old, new)
    return spliced(writer.text, writer.splices).encode("latin-1")


class _Writer:
    def __init__(self, data: bytes) -> None:
        self.text = data.decode("latin-1")
        self.splices: list[Splice] = []
        self._encoding = "utf-8"
        self._root = self._parse(data)

    def _parse(self, data: bytes) -> _Element:
        parser = expat.ParserCreate()
        stack: list[_Element] = []
        roots: list[_Element] = []

        def on_start(tag: str, attributes: dict[str, str]) -> None:
            if (start_tag := _START_TAG.match(self.text, parser.CurrentByteIndex)) is None:
                raise ValueError("its text is not UTF-8")
            (stack[-1].children if stack else roots).append(element := _Element(tag, attributes, start_tag))
            stack.append(element)

        def on_end(tag: str) -> None:
            element = stack.pop()
            is_empty = element.start_tag["empty"]
            element.end = element.start_tag.end() if is_empty else self.text.index(">", parser.CurrentByteIndex) + 1

        def on_declaration(version: str, encoding: str | None, standalone: int) -> None:
            self._encoding = encoding or "utf-8"

        parser.StartElementHandler, parser.EndElementHandler, parser.XmlDeclHandler = on_start, on_end, on_declaration
        parser.Parse(data, True)
        return roots[0]

    def update(self, old: Document, new: Document) -> None:
        groups = enumerate(self._root.object_layers())
        layers = {objects.layer_key(layer.attributes.get("id"), index): layer for index, layer in groups}
        elements = {
            it.attributes.get("id"): it for layer in layers.values() for it in layer.children if it.tag == "object"
        }
        added: dict[int, list[list[str]]] = {}
        for name, before, after in objects.changed_objects(old, new):
            if before and after:
                self._update_object(elements[name], before, after)
            elif after:
                layer = after[objects.LAYER] if after[objects.LAYER] in layers else [*layers][-1]
                added.setdefault(layer, []).append(self._object_lines(objects.raw_of(name, after)))
            else:
                self._remove(elements[name])
        for layer, new_objects in added.items():
            self._add_children(layers[layer], [line for lines in new_objects for line in lines])
        next_id = max(map(int, new.keys() - old.keys()), default=-1) + 1
        if int(self._root.attributes.get("nextobjectid", next_id)) < next_id:
            self._set_attribute(self._root, "nextobjectid", next_id)

    def _update_object(self, element: _Element, before: Document, after: Document) -> None:
        for key in objects.changed_keys(before, after):
            if key in objects.PATHS:
                points = _points(after[key])
                if path := element.child(key):
                    self._set_attribute(path, "points", points)
            elif key not in ("properties", objects.PROPERTY_TYPES, objects.LAYER):
                self._set_attribute(element, key, after.get(key))
        lines = self._update_properties(element, before, after)
        for key in objects.PATHS:  # A path that came from a template becomes the object's own.
            lines += [self._tag(key, {"points": _points(after[key])})] if key in after and key not in before else []
        if lines:
            self._add_children(element, lines, first=True)

    def _update_properties(self, element: _Element, before: Document, after: Document) -> list[str]:
        """Returns the lines of a new `properties` element, if the object needs one."""
        holder, wanted = element.child("properties"), after.get("properties", {})
        existing = {child.attributes.get("name"): child for child in holder.children} if holder else {}
        if holder and existing and not wanted:
            self._remove(holder)
            return []
        lines = []
        for name in objects.changed_keys(before.get("properties", {}), wanted):
            if name not in wanted:
                self._remove(existing[name])
                continue
            raw = objects.raw_property(after, name)
            if (child := existing.get(name)) is None:
                lines += self._property_lines(raw)
            elif child.start_tag["empty"] and raw["type"] == child.attributes.get("type", "string") != "class":
                self._set_attribute(child, "value", raw["value"])
            else:
                line_break = line_break_before(self.text, child.start)
                self.splices.append(Splice(child.start, child.end, line_break.join(self._property_lines(raw))))
        if holder and lines:
            self._add_children(holder, lines)
        return [] if holder or not lines else _wrapped("<properties>", lines, "</properties>")

    def _set_attribute(self, element: _Element, name: str, value: Any) -> None:
        start, end = element.start_tag.span("attributes")
        found = next((each for each in _ATTRIBUTE.finditer(self.text, start, end) if each[1] == name), None)
        if found and value is not None:
            self.splices.append(Splice(found.start(2) + 1, found.end(2) - 1, self._value(value)))
        elif found:
            self.splices.append(Splice(*found.span()))
        elif value is not None:
            self.splices.append(Splice(end, end, f' {name}="{self._value(value)}"'))

    def _remove(self, element: _Element) -> None:
        self.splices.append(Splice(start_of_space_before(self.text, element.start), element.end))

    def _add_children(self, element: _Element, lines: list[str], first: bool = False) -> None:
        outer = line_break_before(self.text, element.start)
        inner = (
            line_break_before(self.text, element.children[0].start) if element.children else outer + " " * bool(outer)
        )
        added = "".join(inner + line for line in lines)
        if element.start_tag["empty"]:
            self.splices.append(Splice(element.end - 2, element.end, f">{added}{outer}</{element.tag}>"))
        else:
            at = element.children[-1].end if element.children and not first else element.start_tag.end()
            self.splices.append(Splice(at, at, added))

    def _object_lines(self, raw: Raw) -> list[str]:
        properties = [line for each in raw.get("properties", ()) for line in self._property_lines(each)]
        inner = _wrapped("<properties>", properties, "</properties>") if properties else []
        inner += [f"<{mark}/>" for mark in _MARKS if raw.get(mark)]
        for key in (key for key in objects.PATHS if key in raw):
            inner.append(self._tag(key, {"points": _points([(point["x"], point["y"]) for point in raw[key]])}))
        if text := dict(raw.get("text") or {}):
            words = self._value(text.pop("text", ""))
            inner.append(f"{self._tag('text', text, '>')}{words}</text>")
        plain = [key for key, value in raw.items() if key not in _MARKS and not isinstance(value, dict | list)]
        attributes = {key: raw[key] for key in (*_ATTRIBUTE_ORDER, *plain) if raw.get(key, "") != ""}
        return (
            _wrapped(self._tag("object", attributes, ">"), inner, "</object>")
            if inner
            else [self._tag("object", attributes)]
        )

    def _property_lines(self, raw: Raw) -> list[str]:
        attributes: dict[str, Any] = {key: raw[key] for key in ("name", "type", "propertytype") if key in raw}
        attributes = {key: value for key, value in attributes.items() if (key, value) != ("type", "string")}
        if not isinstance(members := raw["value"], dict):
            return [self._tag("property", attributes | {"value": raw["value"]})]
        table = {"properties": members}
        lines = [line for name in members for line in self._property_lines(objects.raw_property(table, name))]
        return _wrapped(
            self._tag("property", attributes, ">"), _wrapped("<properties>", lines, "</properties>"), "</property>"
        )

    def _tag(self, tag: str, attributes: dict[str, Any], ending: str = "/>") -> str:
        return f"<{tag}" + "".join(f' {name}="{self._value(value)}"' for name, value in attributes.items()) + ending

    def _value(self, value: Any) -> str:
        value = objects.plain_number(value) if isinstance(value, float) else value
        text = str(value).lower() if isinstance(value, bool) else escape(str(value), _ESCAPES)
        return text.encode(self._encoding, "xmlcharrefreplace").decode("latin-1")


def _wrapped(opening: str, lines: list[str], closing: str) -> list[str]:
    return [opening, *(f" {line}" for line in lines), closing]


def _points(points: Any) -> str:
    return " ".join(",".join(str(objects.plain_number(float(number))) for number in point) for point in points)
