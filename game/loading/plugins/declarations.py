"""Checks what a plug-in declares, so that a mistake is reported at its class and not in the middle of play."""

import ast
import difflib
import inspect
import re
from collections.abc import Iterable, Iterator
from dataclasses import MISSING, fields, is_dataclass
from functools import partial
from typing import Any, Literal, get_args

from msgspec import inspect as types

from game.loading.definitions import built_in_registry
from game.loading.problems import Problem, suggest
from game.loading.tiled.classes import MATERIALS, SPAWN, TYPO_SIMILARITY
from game.schema.controls import KEYS, PadButton
from game.schema.declare import COLOUR_PATTERN
from game.schema.flag_usages import FLAG
from game.schema.names import BUILT_IN_BUTTONS, DIRECTIONS, MAX_BUTTONS
from game.schema.references import LISTERS
from game.schema.registry import Definition, Plugin, Registry, definition_name, validator
from game.schema.settings import SettingType, type_of
from game.sim import events
from game.sim.definitions import Effect
from game.sim.state.attacks import Entity

UNREPEATABLE_MODULES = {
    "random": "Use `tick.random()`.",
    "secrets": "Use `tick.random()`.",
    "uuid": "Use `tick.new_id()`.",
    "time": "Use `tick.clock`.",
    "datetime": "Use `tick.clock`.",
}
INTERNAL_PACKAGES = ("game", "editor", "arcade", "pyglet", "imgui_bundle")
RESERVED_NAMES = {
    "level_object": (*MATERIALS, SPAWN),
    "enemy_state": ("default",),
    "event": [
        definition_name(it) for it in vars(events).values() if isinstance(it, type) and issubclass(it, events.Event)
    ],
    "component": ("Enemy", "Boss"),
}
STATE_TYPES = "bool, int, float, str, None, or a list, tuple or dict of those"


def problem_at(plugin: Plugin, cls: type, message: str, severity: Literal["error", "warning"] = "error") -> Problem:
    """A problem at the line where a plug-in declares a class."""
    found = re.search(rf"^[ \t]*class {re.escape(cls.__name__)}\b", plugin.text, re.MULTILINE)
    line = plugin.text.count("\n", 0, found.start()) + 1 if found else None
    return Problem(message, file=plugin.file, line=line, severity=severity)


def import_warnings(plugin: Plugin, tree: ast.AST) -> Iterator[Problem]:
    for line, module in imported_modules(tree):
        package = module.partition(".")[0]
        if remedy := UNREPEATABLE_MODULES.get(package):
            message = f"What `{package}` gives is not the same twice, so rewinds and recordings would differ. {remedy}"
        elif package in INTERNAL_PACKAGES and not f"{module}.".startswith("game.api."):
            message = f"`{module}` may change in any release. A plug-in imports from `game.api`."
        else:
            continue
        yield Problem(message, file=plugin.file, line=line, severity="warning")


def imported_modules(tree: ast.AST) -> Iterator[tuple[int, str]]:
    """The line and the module of each import."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module == "game":
            yield from ((node.lineno, f"game.{alias.name}") for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.lineno, node.module


def declaration_problems(plugin: Plugin) -> Iterator[Problem]:
    """The errors that each definition has by itself."""
    scratch = Registry(built_in_registry().built_in)  # The shared one would keep the plug-in's classes in its cache.
    module = plugin.namespace["__name__"]
    classes = [it for it in plugin.namespace.values() if isinstance(it, type) and it.__module__ == module]
    for cls in dict.fromkeys(classes):
        if issubclass(cls, Definition) and (definition_name(cls) or not cls.__subclasses__()):
            try:
                faults = list(_faults(cls, scratch))
            except Exception as error:  # pydantic and msgspec have many ways to refuse an annotation.
                faults = [f"cannot be used: {str(error).splitlines()[0]}"]
            yield from (problem_at(plugin, cls, f"{cls.__name__} {fault}") for fault in faults)
            yield from _method_problems(plugin, cls)


def _method_problems(plugin: Plugin, cls: type) -> Iterator[Problem]:
    """Methods that the game would call with other arguments, and those that look like a hook and are never called."""
    bases = [base for base in cls.__mro__[1:] if base.__module__.startswith("game.")]
    hooks = {name: it for base in reversed(bases) for name, it in vars(base).items() if inspect.isfunction(it)}
    for name, method in vars(cls).items():
        if not inspect.isfunction(method) or name.startswith("_"):
            continue
        at_method = partial(Problem, file=plugin.file, line=method.__code__.co_firstlineno)
        if name in hooks:
            parameters = list(inspect.signature(hooks[name]).parameters)
            try:
                inspect.signature(method).bind(*parameters)
            except TypeError:
                yield at_method(f"{cls.__name__}.{name} must take ({', '.join(parameters)}).")
        elif plugin.text.count(name) == 1:  # A helper's name would also be where it is called.
            for meant in difflib.get_close_matches(name.removeprefix("on_"), hooks, 1, TYPO_SIMILARITY):
                yield at_method(f"Nothing calls {cls.__name__}.{name}. Did you mean {meant}?", severity="warning")


def _faults(cls: Any, registry: Registry) -> Iterator[str]:
    kind, name = cls.definition_kind, definition_name(cls)
    has_settings = kind in ("effect", "level_object", "settings")
    if has_settings and "__dataclass_fields__" not in vars(cls):
        yield "needs `@table` on the line above it."
    elif not name:
        example = 'type: Literal["my_name"]' if has_settings else 'name = "my_name"'
        yield f"has no name. Give it `{example}`."
    elif kind not in ("component", "settings", "gizmo") and not _is_name(name):
        yield f"cannot be called {name!r}. Use small letters, digits, _ and -."
    elif name in RESERVED_NAMES.get(kind, ()):
        yield f"cannot be called {name!r}, which the game uses. Choose another name."
    elif has_settings:
        yield from _settings_faults(cls, registry)
    elif kind in ("component", "event"):
        yield from _state_faults(cls)
    elif kind == "player_state":
        yield from _player_state_faults(cls())
    else:
        cls()
    if kind == "level_object" and not re.fullmatch(COLOUR_PATTERN, str(cls.tiled_colour)):
        yield 'must have a `tiled_colour` such as "#c8402f".'
    if kind == "effect" and cls.entity_hitbox is not Effect.entity_hitbox:
        if "already_hit" not in getattr(cls.entity_type, "__struct_fields__", ()):
            yield "has an `entity_hitbox`, so its `entity_type` needs the field `already_hit: list[int] = []`."
        if not cls.hits:
            yield "has an `entity_hitbox`, so it needs `hits = True`."


def _is_name(name: object) -> bool:
    return isinstance(name, str) and bool(re.fullmatch(r"[\w-]+", name)) and name == name.lower()


def _settings_faults(cls: Any, registry: Registry) -> Iterator[str]:
    for name, field in cls.__dataclass_fields__.items():
        if name == "type" or name not in cls.__slots__:
            continue
        bases = filter(is_dataclass, cls.__mro__[1:])
        if any(hasattr(base, name) and name not in {each.name for each in fields(base)} for base in bases):
            yield f"cannot have a setting called {name}, which its base class uses. Choose another name."
            continue
        if "description" not in field.metadata:
            yield f'must declare {name} with `about("what it does", default=…)`.'
            continue
        if cls.definition_kind == "settings" and field.default is MISSING and field.default_factory is MISSING:
            yield f"must give {name} a default."
        try:
            value_type: SettingType = type_of(field.type, registry)
        except (KeyError, TypeError):
            yield f"cannot have {name} of that type. Use Speed or the like, bool, str, a Literal, a table or a tuple."
            continue
        has_value = field.default not in (MISSING, None)
        if value_type.reference and value_type.reference not in (*LISTERS, FLAG):
            yield f"cannot refer to a {value_type.reference!r}. {suggest(value_type.reference, LISTERS)}"
        elif cls.definition_kind == "level_object" and (value_type.entry or value_type.tables):
            yield f"cannot have {name} of that type. A property in Tiled is a number, true or false, or text."
        elif (limits := value_type.limits) and has_value and not limits.low <= field.default <= limits.high:
            yield f"must give {name} a default from {limits.low:g} to {limits.high:g}."
    validator(cls, registry)


def _state_faults(cls: Any) -> Iterator[str]:
    info: Any = types.type_info(cls)
    inherited = Entity.__struct_fields__ if issubclass(cls, Entity) else ()
    for field in info.fields:
        if field.name not in inherited and not _can_be_stored(field.type):
            yield f"cannot keep {field.name} of that type. Use {STATE_TYPES}."
        elif field.required and cls.definition_kind == "component" and not inherited:
            yield f"must give {field.name} a default."


def _can_be_stored(kind: types.Type) -> bool:
    if isinstance(kind, types.UnionType):
        return all(map(_can_be_stored, kind.types))
    if isinstance(kind, types.TupleType):
        return all(map(_can_be_stored, kind.item_types))
    if isinstance(kind, types.ListType | types.VarTupleType):
        return _can_be_stored(kind.item_type)
    if isinstance(kind, types.DictType):
        return isinstance(kind.key_type, types.StrType | types.IntType) and _can_be_stored(kind.value_type)
    scalars = types.BoolType, types.IntType, types.FloatType, types.StrType, types.NoneType, types.LiteralType
    return isinstance(kind, scalars)


def _player_state_faults(state: Any) -> Iterator[str]:
    lists = {name: getattr(state, name) for name in ("buttons", "keys", "pad")}
    lists["interrupted_by"] = () if state.interrupted_by is None else state.interrupted_by
    if bad := [name for name, value in lists.items() if not isinstance(value, tuple | list)]:
        yield f'must give {bad[0]} as a tuple, such as `("one",)`, with the comma.'
        return
    for name in (*lists["buttons"], *filter(None, [state.ability])):
        if not _is_name(name) or name in DIRECTIONS:
            yield f"cannot have a button or an ability called {name!r}. Use small letters, and no direction."
    for attribute, known in (("keys", KEYS), ("pad", get_args(PadButton))):
        for name in lists[attribute]:
            if name not in known:
                yield f"cannot have {name!r} in {attribute}. {suggest(str(name), known)}"
    if type(state.priority) is not int:
        yield "must give a whole number as its priority."


def clashes(built_in: Iterable[type[Definition]], plugins: list[Plugin]) -> Iterator[Problem]:
    """The errors between definitions: a name that two of them have, or that one refers to and none has."""
    owners = {(each.definition_kind, definition_name(each)): "the game itself" for each in built_in}
    declared: list[tuple[Plugin, Any]] = [(plugin, cls) for plugin in plugins for cls in plugin.definitions]
    buttons = set(BUILT_IN_BUTTONS)
    for plugin, cls in declared:
        kind, name = key = cls.definition_kind, definition_name(cls)
        if key in owners:
            what = "the plug-in's settings" if kind == "settings" else f"the {kind.replace('_', ' ')} {name!r}"
            yield problem_at(plugin, cls, f"{cls.__name__} declares {what}, and so does {owners[key]}. Rename one.")
        owners.setdefault(key, f"{cls.__name__} in {plugin.file}")
        buttons.update(getattr(cls, "buttons", ()) if kind == "player_state" else ())
        if kind == "player_state" and len(buttons) > MAX_BUTTONS:
            yield problem_at(plugin, cls, f"{cls.__name__} takes the project over the limit of {MAX_BUTTONS} buttons.")
    for plugin, cls in declared:
        wanted = [("player_state", name) for name in getattr(cls, "interrupted_by", None) or ()]
        wanted += [("level_object", cls.target_class)] if getattr(cls, "target_class", "") else []
        for kind, name in (key for key in wanted if key not in owners):
            remedy = suggest(str(name), [known for its_kind, known in owners if its_kind == kind])
            yield problem_at(plugin, cls, f"{cls.__name__} names no {kind.replace('_', ' ')}: {name!r}. {remedy}")
