"""Content as a tree of described settings, from which sliders, listings, references and the manual are made."""

from collections.abc import Container, Iterator
from dataclasses import is_dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Struct
from msgspec.structs import replace

from game.schema.content_keys import split_parts
from game.schema.declare import COLOUR, Limits, Ref, Shown, Syntax
from game.schema.file_types import file_type
from game.schema.registry import Registered, Registry, per_registry

ValueKind = Literal["number", "flag", "text", "choice", "colour", "reference", "table", "list", "map", "any"]


class SettingType(Struct, frozen=True, cache_hash=True):
    """The type of a setting: its kind of value, and its limits or choices."""

    kind: ValueKind
    optional: bool = False
    whole: bool = False
    limits: Limits | None = None
    reference: str = ""
    syntax: str = ""  # Of text that is parsed.
    is_shown: bool = False  # Whether it is text that a player reads.
    key_syntax: str = ""  # Of the keys of a map.
    choices: tuple[str, ...] = ()  # Of a choice, or the keys that a map allows.
    tables: tuple[type, ...] = ()  # More than one where `type` picks among them.
    entry: "SettingType | None" = None  # Of a list or a map.


@per_registry
def type_of(annotation: Any, registry: Registry) -> SettingType:
    origin = get_origin(annotation)
    args = get_args(annotation)
    if origin is Annotated:
        resolved = (mark.resolve(args[0], registry) for mark in args[1:] if isinstance(mark, Registered))
        found = type_of(next(resolved, args[0]), registry)
        for mark in args[1:]:
            if isinstance(mark, Limits):
                found = replace(found, limits=mark)
            elif isinstance(mark, Ref):
                found = replace(found, kind="reference", reference=mark.kind)
            elif isinstance(mark, Syntax):
                found = replace(found, syntax=mark.kind)
            elif isinstance(mark, Shown):
                found = replace(found, is_shown=True)
            elif mark is COLOUR:
                found = replace(found, kind="colour")
        return found
    if origin in (Union, UnionType):
        members = [type_of(arg, registry) for arg in args if arg is not NoneType]
        choices = tuple(choice for member in members for choice in member.choices)
        tables = tuple(table for member in members for table in member.tables)
        kind = members[0].kind if all(member.kind == members[0].kind for member in members) else "any"
        return replace(members[0], kind=kind, optional=NoneType in args, choices=choices, tables=tables)
    if origin is Literal:
        return SettingType("choice", choices=args)
    if origin is tuple:
        return SettingType("list", entry=type_of(args[0], registry))
    if origin is dict:
        keys = type_of(args[0], registry)
        return SettingType("map", key_syntax=keys.syntax, choices=keys.choices, entry=type_of(args[1], registry))
    if isinstance(annotation, type) and is_dataclass(annotation):
        return SettingType("table", tables=(annotation,))
    kinds: dict[type, ValueKind] = {bool: "flag", int: "number", float: "number", str: "text"}
    return SettingType(kinds[annotation], whole=annotation is int)


@per_registry
def fields_of(table: Any, registry: Registry) -> dict[str, tuple[SettingType, str]]:
    """The type and help of each setting in a table."""
    return {
        name: (type_of(field.type, registry), field.metadata["description"])
        for name, field in table.__dataclass_fields__.items()
        if "description" in field.metadata
    }


class Setting(Struct, frozen=True):
    """One value with its description. `file` is the key of the file that holds it."""

    file: str
    key: str
    value: Any
    type: SettingType
    registry: Registry
    help: str = ""

    @property
    def name(self) -> str:
        return split_parts(self.key)[-1]

    @property
    def is_leaf(self) -> bool:
        """Whether a designer edits the setting as one value: anything but a table, a map or a list of tables."""
        entry = self.type.entry
        return self.type.kind not in ("table", "map") and not (entry and entry.kind == "table")

    def children(self, only: Container[str] | None = None) -> list["Setting"]:
        """The settings directly inside it: all of them, or those whose names are in `only`."""
        value = self.value
        entry = self.type.entry
        if value is None:
            return []
        if self.type.kind == "table":
            described = fields_of(value.__class__, self.registry).items()
            declared = value.__dataclass_fields__
            return [
                self._child(name, getattr(value, name), value_type, text)
                for name, (value_type, text) in described
                if (only is None or name in only)
                and (getattr(value, name) is not None or "retired" not in declared[name].metadata)
            ]
        if entry is None:
            return []
        named = (
            value.items()
            if isinstance(value, dict)
            else ((getattr(v, "id", None) or i, v) for i, v in enumerate(value))
        )
        return [self._child(name, item, entry, self.help) for name, item in named if only is None or str(name) in only]

    def _child(self, name: object, value: Any, value_type: SettingType, text: str) -> "Setting":
        return Setting(self.file, f"{self.key}.{name}", value, value_type, self.registry, text)

    def leaves(self) -> Iterator["Setting"]:
        if self.is_leaf:
            yield self
        else:
            for child in self.children():
                yield from child.leaves()


def root_setting(name: str, table: Any, registry: Registry) -> Setting:
    """A whole file as a setting."""
    kind = type(table) if is_dataclass(table) else file_type(name, registry)
    return Setting(name, name, table, type_of(kind, registry), registry)
