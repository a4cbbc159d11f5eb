"""Lays a form's movement and the changes of items over validated settings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from operator import methodcaller
from typing import Any

from game.schema.content_keys import split_parts
from game.schema.items import SettingChange
from game.schema.registry import Registry
from game.schema.settings import Setting, root_setting


def movement_changes(override: Any, key: str = "player.movement") -> Iterator[SettingChange]:
    """The settings that a form's `movement` gives."""
    if is_dataclass(override):
        for field in fields(override):
            yield from movement_changes(getattr(override, field.name), f"{key}.{field.name}")
    elif override is not None:
        yield SettingChange(key=key, to=override)


def matching_settings(tables: Mapping[str, Any], pattern: str, registry: Registry) -> list[Setting]:
    """The settings that a key names, where a `*` stands for any one name."""
    wanted = split_parts(pattern)
    prefix = "" if wanted[0] == "*" else wanted[0]
    found = []
    for name in filter(methodcaller("startswith", prefix), tables):
        parts = name.split(".")
        if len(parts) < len(wanted) and all(want in ("*", part) for want, part in zip(wanted, parts, strict=False)):
            level = [root_setting(name, tables[name], registry)]
            for want in wanted[len(parts) :]:
                level = [child for setting in level for child in setting.children(None if want == "*" else (want,))]
            found += level
    return found


def with_changes(tables: Mapping[str, Any], changes: Iterable[SettingChange], registry: Registry) -> dict[str, Any]:
    changed = dict(tables)
    for change in changes:
        for setting in matching_settings(changed, change.key, registry):
            path = split_parts(setting.key.removeprefix(f"{setting.file}."))
            changed[setting.file] = _with_value(changed[setting.file], path, _changed_value(setting, change))
    return changed


def _changed_value(setting: Setting, change: SettingChange) -> Any:
    value: Any = setting.value if change.to is None else change.to
    if setting.type.kind != "number" or value is None:
        return value
    value = value * change.times + change.add
    if limits := setting.type.limits:
        value = max(limits.low, min(limits.high, value))
    return int((value + 0.5) // 1) if setting.type.whole else float(value)


def _with_value(holder: Any, path: Sequence[str], value: Any) -> Any:
    if not path:
        return value
    name, *rest = path
    if isinstance(holder, dict):
        return holder | {name: _with_value(holder[name], rest, value)}
    if isinstance(holder, tuple):
        named = ((str(getattr(entry, "id", None) or index), entry) for index, entry in enumerate(holder))
        return tuple(_with_value(entry, rest, value) if own == name else entry for own, entry in named)
    return replace(holder, **{name: _with_value(getattr(holder, name), rest, value)})
