"""Content as a tree of described settings, from which sliders, listings, references and the manual are made."""

from collections.abc import Iterator
from dataclasses import dataclass, is_dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from game.schema.catalogue import kinds, pattern_of
from game.schema.declare import COLOUR, Limits, Ref

Sort = Literal["number", "flag", "text", "choice", "colour", "reference", "table", "list", "map"]


@dataclass(frozen=True)
class Shape:
    """What a setting can hold."""

    sort: Sort
    optional: bool = False
    whole: bool = False
    limits: Limits | None = None
    reference: str = ""
    choices: tuple[str, ...] = ()  # Of a choice, or the keys that a map allows.
    tables: tuple[type, ...] = ()  # More than one where `type` picks among them.
    entry: "Shape | None" = None  # Of a list or a map.


@cache
def shape_of(annotation: Any) -> Shape:
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        shape = shape_of(args[0])
        for mark in args[1:]:
            if isinstance(mark, Limits):
                shape = replace(shape, limits=mark)
            elif isinstance(mark, Ref):
                shape = replace(shape, sort="reference", reference=mark.kind)
            elif mark is COLOUR:
                shape = replace(shape, sort="colour")
        return shape
    if origin in (Union, UnionType):
        shapes = [shape_of(arg) for arg in args if arg is not NoneType]
        choices = tuple(choice for shape in shapes for choice in shape.choices)
        tables = tuple(table for shape in shapes for table in shape.tables)
        return replace(shapes[0], optional=NoneType in args, choices=choices, tables=tables)
    if origin is Literal:
        return Shape("choice", choices=args)
    if origin is tuple:
        return Shape("list", entry=shape_of(args[0]))
    if origin is dict:
        return Shape("map", choices=shape_of(args[0]).choices, entry=shape_of(args[1]))
    if isinstance(annotation, type) and is_dataclass(annotation):
        return Shape("table", tables=(annotation,))
    sorts: dict[type, Sort] = {bool: "flag", int: "number", float: "number", str: "text"}
    return Shape(sorts[annotation], whole=annotation is int)


@cache
def fields_of(table: Any) -> dict[str, tuple[Shape, str]]:
    """The shape and help of each setting in a table."""
    return {
        name: (shape_of(field.type), field.metadata["description"])
        for name, field in table.__dataclass_fields__.items()
        if "description" in field.metadata
    }


@dataclass(frozen=True, slots=True)
class Setting:
    """One value with its description. `file` is the key of the file that holds it."""

    file: str
    key: str
    value: Any
    shape: Shape
    help: str = ""

    @property
    def name(self) -> str:
        return self.key.rpartition(".")[2]

    @property
    def is_leaf(self) -> bool:
        """Whether it is one value to a designer: anything but a table, a map or a list of tables."""
        entry = self.shape.entry
        return self.shape.sort not in ("table", "map") and not (entry and entry.sort == "table")

    def children(self) -> list["Setting"]:
        value, entry = self.value, self.shape.entry
        if value is None:
            return []
        if self.shape.sort == "table":
            described = fields_of(value.__class__).items()
            return [self._child(name, getattr(value, name), shape, text) for name, (shape, text) in described]
        if entry is None:
            return []
        named = value.items() if isinstance(value, dict) else ((getattr(v, "id", i), v) for i, v in enumerate(value))
        return [self._child(name, item, entry, self.help) for name, item in named]

    def _child(self, name: object, value: Any, shape: Shape, text: str) -> "Setting":
        return Setting(self.file, f"{self.key}.{name}", value, shape, text)

    def leaves(self) -> Iterator["Setting"]:
        if self.is_leaf:
            yield self
        else:
            for child in self.children():
                yield from child.leaves()


def root_setting(name: str, table: Any) -> Setting:
    """A whole file as a setting."""
    return Setting(name, name, table, shape_of(kinds()[pattern_of(name) or name]))
