"""Starting values for what a designer adds in a form: list entries and optional tables."""

from collections.abc import Collection
from dataclasses import MISSING
from typing import Any

from game.loading.validation import tag_of
from game.schema.content import Content
from game.schema.references import choices
from game.schema.settings import Shape, fields_of

SIMPLE_DEFAULTS = {"flag": False, "text": "unnamed", "colour": "#ffffff"}


def choices_for(shape: Shape, content: Content, file: str) -> list[str]:
    """The names that a choice or a reference in `file` may be set to."""
    return sorted(choices(content, shape.reference, file)) if shape.reference else list(shape.choices)


def unique_name(stem: str, taken: Collection[str]) -> str:
    """`stem` with the lowest number after it that gives a name not in `taken`."""
    return next(name for count in range(1, len(taken) + 2) if (name := f"{stem}{count}") not in taken)


def default_value(shape: Shape, content: Content, file: str, taken: Collection[str] = (), table: Any = None) -> Any:
    """The smallest valid value of a shape, with only its required fields.

    Ids and choices avoid the names in `taken`. Where the shape allows several tables, `table` says which to make.
    """
    if shape.sort == "number":
        value = min(max(1, shape.limits.low), shape.limits.high) if shape.limits else 0
        return int(value) if shape.whole else float(value)
    if shape.sort in ("choice", "reference"):
        known = choices_for(shape, content, file)
        return next((name for name in known if name not in taken), known[0] if known else "")
    if shape.sort == "list" and shape.entry:
        return [default_value(shape.entry, content, file)]
    if shape.sort != "table":
        return SIMPLE_DEFAULTS.get(shape.sort, {})
    table = table or shape.tables[0]
    data: dict[str, Any] = {}
    for name, (field_shape, _) in fields_of(table).items():
        field = table.__dataclass_fields__[name]
        if field.default is MISSING and field.default_factory is MISSING:
            data[name] = default_value(field_shape, content, file, taken if name == "id" else ())
    tag = {"type": tag_of(table)} if len(shape.tables) > 1 else {}
    if data.get("id") == SIMPLE_DEFAULTS["text"]:
        return {"id": unique_name(tag.get("type", table.__name__.lower()), taken), **tag} | _without(data, "id")
    return tag | data


def _without(data: dict[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key != name}
