"""Finds each place where content names something, asks a condition, calls an action or has text for the player."""

from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from game.schema import content_keys as keys
from game.schema.actions import ActionCall, parse_actions
from game.schema.level import Level
from game.schema.memo import cache_by_identity
from game.schema.registry import Registry, per_registry
from game.schema.settings import Setting, SettingType, fields_of, root_setting

# Kinds of usage, besides the kinds of reference.
CONDITION = "condition"
ACTIONS_TEXT = "actions"
ACTION = "action"  # The value is an `ActionCall`.
SHOWN_TEXT = "shown text"
DUPLICATE = "duplicate"  # An id that two entries of a list have.


class Usage(NamedTuple):
    file: str  # The key of a content file, or of a level.
    key: str
    kind: str
    value: Any


@cache_by_identity
def usages_in_file(name: str, table: Any, registry: Registry) -> list[Usage]:
    found = []
    queue = [root_setting(name, table, registry)]
    for setting in queue:
        found += _own_usages(setting)
        if setting.type.kind == "table":
            queue += setting.children(_fields_with_usages(setting.value.__class__, registry)) if setting.value else ()
        elif setting.type.entry and _holds_usages(setting.type, registry):
            children = setting.children()
            if len(names := Counter(child.key for child in children)) < len(children):
                found += [Usage(name, key, DUPLICATE, None) for key, count in names.items() if count > 1]
            if setting.type.key_syntax:
                found += [Usage(name, child.key, setting.type.key_syntax, child.name) for child in children]
            queue += children
    return found


@cache_by_identity
def usages_in_level(name: str, level: Level, registry: Registry) -> list[Usage]:
    found = []
    for obj in level.objects:
        for field, (value_type, _) in fields_of(type(obj.props), registry).items():
            key = keys.level_property(name, obj.id, field)
            found += _own_usages(Setting(keys.level(name), key, getattr(obj.props, field), value_type, registry))
    for usage in [usage for usage in found if usage.kind == ACTIONS_TEXT]:
        with suppress(ValueError, TypeError):  # A check reports it.
            calls = [ActionCall(**settings) for settings in parse_actions(usage.value)]
            found += [Usage(usage.file, f"{usage.key}.{index}", ACTION, call) for index, call in enumerate(calls)]
            found += [Usage(usage.file, usage.key, SHOWN_TEXT, call.text) for call in calls if call.text]
    return found


def _own_usages(setting: Setting) -> list[Usage]:
    if setting.type.is_shown:
        return [Usage(setting.file, setting.key, SHOWN_TEXT, setting.value)] if setting.value else []
    kind = ACTION if isinstance(setting.value, ActionCall) else setting.type.reference or setting.type.syntax
    is_set = setting.value is not None and (setting.value != "" or not setting.type.syntax)
    return [Usage(setting.file, setting.key, kind, setting.value)] if kind and is_set else []


@per_registry
def _fields_with_usages(table: type, registry: Registry) -> set[str]:
    return {name for name, (field, _) in fields_of(table, registry).items() if _holds_usages(field, registry)}


@per_registry
def _holds_usages(value_type: SettingType, registry: Registry) -> bool:
    """Whether a type holds a usage or an id at any depth."""
    inside = [(name, field) for table in value_type.tables for name, (field, _) in fields_of(table, registry).items()]
    return bool(
        value_type.reference
        or value_type.syntax
        or value_type.is_shown
        or value_type.key_syntax
        or ActionCall in value_type.tables
        or any(name == "id" or _holds_usages(field, registry) for name, field in inside)
        or (value_type.entry and _holds_usages(value_type.entry, registry))
    )
