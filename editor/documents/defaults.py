"""Starting values for what a designer adds in a form: list entries and optional tables."""

import re
from collections.abc import Collection
from dataclasses import MISSING
from typing import Any

from editor.documents.search import setting_at
from game.schema.content import Content
from game.schema.references import choices
from game.schema.registry import definition_name
from game.schema.settings import Setting, SettingType, fields_of

SIMPLE_DEFAULTS = {"flag": False, "text": "unnamed", "colour": "#ffffff"}


def choices_for(value_type: SettingType, content: Content, file: str) -> list[str]:
    """The names that a choice or a reference in `file` may be set to."""
    return sorted(choices(content, value_type.reference, file)) if value_type.reference else list(value_type.choices)


def unique_name(stem: str, taken: Collection[str]) -> str:
    """`stem` with the lowest number after it that gives a name not in `taken`."""
    return next(name for count in range(1, len(taken) + 2) if (name := f"{stem}{count}") not in taken)


def starting_value(setting: Setting, content: Content) -> Any:
    """The value that an optional setting gets when it is added. A form's movement starts as the player's own is."""
    overridden = re.sub(r"^forms\.[^.]+\.movement\.", "player.movement.", setting.key)
    shared = setting_at(content, overridden) if overridden != setting.key and setting.is_leaf else None
    return shared.value if shared else default_value(setting.type, content, setting.file)


def default_value(
    value_type: SettingType, content: Content, file: str, taken: Collection[str] = (), table: Any = None
) -> Any:
    """The smallest valid value of a type, with only its required fields.

    Ids and choices avoid the names in `taken`. Where the type allows several tables, `table` says which to make.
    """
    if value_type.kind == "number":
        value = min(max(1, value_type.limits.low), value_type.limits.high) if value_type.limits else 0
        return int(value) if value_type.whole else float(value)
    if value_type.kind in ("choice", "reference"):
        known = choices_for(value_type, content, file)
        return next((name for name in known if name not in taken), known[0] if known else "")
    if value_type.kind == "list" and value_type.entry:
        return [default_value(value_type.entry, content, file)]
    if value_type.kind != "table":
        return SIMPLE_DEFAULTS.get(value_type.kind, {})
    table = table or value_type.tables[0]
    data: dict[str, Any] = {}
    for name, (field_shape, _) in fields_of(table, content.registry).items():
        field = table.__dataclass_fields__[name]
        if field.default is MISSING and field.default_factory is MISSING:
            data[name] = default_value(field_shape, content, file, taken if name == "id" else ())
    tag = {"type": definition_name(table)} if len(value_type.tables) > 1 else {}
    if data.get("id") == SIMPLE_DEFAULTS["text"]:
        stem = tag.get("type") or re.findall("[A-Z][a-z]*", table.__name__)[-1].lower()
        return {"id": unique_name(stem, taken), **tag} | _without(data, "id")
    return tag | data


def _without(data: dict[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key != name}
