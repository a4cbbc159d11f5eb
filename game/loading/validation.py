"""Validates one parsed file against its schema, and turns pydantic's errors into problems."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.loading.keys import name_of
from game.loading.plugins.errors import locating_plugin_errors
from game.loading.problems import BadInput, Problem, UnknownName, suggest
from game.schema.registry import Registry, definition_name, validator
from game.schema.settings import SettingType, fields_of, type_of

EXPECTED_BY_ERROR_TYPE = {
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
    """Validates the data of the file whose key is `name`, and returns its table."""
    try:
        # By way of JSON, where strict validation takes a dict for a table and a list for a tuple.
        with locating_plugin_errors():
            return validator(kind, registry).adapter.validate_json(json.dumps(data, default=str), strict=True)
    except ValidationError as failure:
        problems = dict.fromkeys(_to_problems(name, data, type_of(kind, registry), failure.errors(), registry))
    except RecursionError:
        problems = {Problem("Its tables are nested too deeply.", name): None}
    raise BadInput(problems)


def _to_problems(
    name: str, data: Any, root: SettingType, errors: list[ErrorDetails], registry: Registry
) -> Iterator[Problem]:
    located = [(error, *_locate_error(data, root, error, registry)) for error in errors]
    remedies = {}
    for error, path, parent, _ in located:
        if error["type"] == "unexpected_keyword_argument":
            prefix = "".join(f"{part}." for part in path[:-1])
            remedies[tuple(path)] = suggest(path[-1], fields_of(parent.tables[0], registry), prefix)
    for error, path, parent, value_type in located:
        inner_key = ".".join(path)
        key = ".".join([name, *path])
        if remedy := remedies.get(tuple(path)):
            yield Problem(f"{inner_key} is not a setting. {remedy}", key)
        elif error["type"] == "missing":
            if f"Did you mean {inner_key}?" not in remedies.values():  # A typo is one problem, not two.
                help_text = fields_of(parent.tables[0], registry).get(path[-1], (None, ""))[1] if parent.tables else ""
                yield Problem(f"{inner_key} is missing. Add it. {help_text}".strip(), key)
        elif error["type"] == "literal_error" and "[key]" in error["loc"]:
            yield UnknownName(f"{inner_key} is not known. {suggest(path[-1], parent.choices)}", key)
        elif error["type"] != "too_short" or not error["input"]:  # A list is also short of entries that failed.
            problem = UnknownName if error["type"] in ("literal_error", "union_tag_invalid") else Problem
            yield problem(f"{inner_key or 'The file'} {_describe_error(error, value_type)}", key)


def _locate_error(
    data: Any, value_type: SettingType, error: ErrorDetails, registry: Registry
) -> tuple[list[str], SettingType, SettingType]:
    """The path of an error as the parts of a key, the type of its parent setting, and its own type."""
    path: list[str] = []
    parent = value_type
    for part in error["loc"]:
        if len(value_type.tables) > 1:  # The part is the tag that picked a table.
            value_type = SettingType(
                "table", tables=tuple(table for table in value_type.tables if definition_name(table) == part)
            )
            continue
        if not isinstance(data, dict | list) or part == "[key]" or not (value_type.entry or value_type.tables):
            break
        parent = value_type
        value_type = (
            value_type.entry or fields_of(value_type.tables[0], registry).get(str(part), (SettingType("text"), ""))[0]
        )
        data = data.get(part) if isinstance(data, dict) else (data[int(part) :] or [None])[0]
        path.append(name_of(data, part) if isinstance(part, int) else part)
    return path, parent, value_type


def _describe_error(error: ErrorDetails, value_type: SettingType) -> str:
    kind = error["type"]
    given = error["input"]
    shown = str(given).lower() if isinstance(given, bool) else repr(given)[:60]
    if kind in ("greater_than_equal", "less_than_equal") and value_type.limits:
        limits = value_type.limits
        return f"is {shown}. It must be from {limits.low:g} to {limits.high:g} {limits.unit}".strip() + "."
    if kind == "literal_error":
        return f"cannot be {shown}. {suggest(str(given), value_type.choices)}"
    if kind in ("union_tag_invalid", "union_tag_not_found"):
        tag = str(given.get("type", ""))
        return f"cannot have the type {tag!r}. {suggest(tag, [definition_name(table) for table in value_type.tables])}"
    if kind == "string_pattern_mismatch":
        wanted = 'a colour such as "#c8402f"' if value_type.kind == "colour" else "a name of letters, digits, _ and -"
        return f"is {shown}. It must be {wanted}."
    if kind == "too_short":
        return "is empty. Give it an entry."
    return (
        f"is {shown}. It must be {EXPECTED_BY_ERROR_TYPE[kind]}."
        if kind in EXPECTED_BY_ERROR_TYPE
        else f"is {shown}. {error['msg']}."
    )
