"""Validates one parsed file against its schema, and words what is wrong with it."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.loading.keys import name_of
from game.loading.problems import BadInput, Problem, suggest
from game.schema.registry import Registry, definition_name, validator
from game.schema.settings import SettingType, fields_of, type_of

WANTED = {
    "float_type": "a number",
    "int_type": "a whole number",
    "finite_number": "a finite number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "tuple_type": "a list in square brackets",
    "dict_type": "a table",
    "dataclass_type": "a table",
}


def validate(name: str, data: dict[str, Any], kind: Any, registry: Registry) -> Any:
    """The table for the data, whose key is `name`."""
    try:
        # By way of JSON, where strict validation takes a dict for a table and a list for a tuple.
        return validator(kind, registry).validate_json(json.dumps(data, default=str), strict=True)
    except ValidationError as failure:
        problems = dict.fromkeys(_worded(name, data, type_of(kind, registry), failure.errors(), registry))
    except RecursionError:
        problems = {Problem("Its tables are nested too deeply.", name): None}
    raise BadInput(problems)


def _worded(
    name: str, data: Any, root: SettingType, errors: list[ErrorDetails], registry: Registry
) -> Iterator[Problem]:
    located = [(error, *_follow(data, root, error, registry)) for error in errors]
    remedies = {}
    for error, path, parent, _ in located:
        if error["type"] == "unexpected_keyword_argument":
            prefix = "".join(f"{part}." for part in path[:-1])
            remedies[tuple(path)] = suggest(path[-1], fields_of(parent.tables[0], registry), prefix)
    for error, path, parent, shape in located:
        short, key = ".".join(path), ".".join([name, *path])
        if remedy := remedies.get(tuple(path)):
            yield Problem(f"{short} is not a setting. {remedy}", key)
        elif error["type"] == "missing":
            if f"Did you mean {short}?" not in remedies.values():  # A typo is one problem, not two.
                about = fields_of(parent.tables[0], registry).get(path[-1], (None, ""))[1] if parent.tables else ""
                yield Problem(f"{short} is missing. Add it. {about}".strip(), key)
        elif error["type"] == "literal_error" and "[key]" in error["loc"]:
            yield Problem(f"{short} is not known. {suggest(path[-1], parent.choices)}", key)
        elif error["type"] != "too_short" or not error["input"]:  # A list is also short of entries that failed.
            yield Problem(f"{short or 'The file'} {_complaint(error, shape)}", key)


def _follow(
    data: Any, shape: SettingType, error: ErrorDetails, registry: Registry
) -> tuple[list[str], SettingType, SettingType]:
    """The path of an error in the words of a key, and the shapes of its parent and of itself."""
    path: list[str] = []
    parent = shape
    for part in error["loc"]:
        if len(shape.tables) > 1:  # The part is the tag that picked a table.
            shape = SettingType(
                "table", tables=tuple(table for table in shape.tables if definition_name(table) == part)
            )
            continue
        if not isinstance(data, dict | list) or part == "[key]" or not (shape.entry or shape.tables):
            break
        parent = shape
        shape = shape.entry or fields_of(shape.tables[0], registry).get(str(part), (SettingType("text"), ""))[0]
        data = data.get(part) if isinstance(data, dict) else (data[int(part) :] or [None])[0]
        path.append(name_of(data, part) if isinstance(part, int) else part)
    return path, parent, shape


def _complaint(error: ErrorDetails, shape: SettingType) -> str:
    kind, given = error["type"], error["input"]
    shown = str(given).lower() if isinstance(given, bool) else repr(given)[:60]
    if kind in ("greater_than_equal", "less_than_equal") and shape.limits:
        limits = shape.limits
        return f"is {shown}. It must be from {limits.low:g} to {limits.high:g} {limits.unit}".strip() + "."
    if kind == "literal_error":
        return f"cannot be {shown}. {suggest(str(given), shape.choices)}"
    if kind in ("union_tag_invalid", "union_tag_not_found"):
        tag = str(given.get("type", ""))
        return f"cannot have the type {tag!r}. {suggest(tag, [definition_name(table) for table in shape.tables])}"
    if kind == "string_pattern_mismatch":
        wanted = 'a colour such as "#c8402f"' if shape.kind == "colour" else "a name of letters, digits, _ and -"
        return f"is {shown}. It must be {wanted}."
    if kind == "too_short":
        return "is empty. Give it an entry."
    return f"is {shown}. It must be {WANTED[kind]}." if kind in WANTED else f"is {shown}. {error['msg']}."
