"""Writes docs/tuning.md from the schema. Run it with the Python in `.venv` after changing the schema."""

import inspect
from collections.abc import Iterator
from dataclasses import MISSING
from pathlib import Path
from typing import Any

from game.loading.definitions import built_in_registry
from game.schema.file_types import file_of, file_types
from game.schema.registry import definition_name
from game.schema.settings import SettingType, fields_of, type_of

REGISTRY = built_in_registry()
PAGE = Path(__file__).resolve().parent.parent / "docs/tuning.md"
INTRODUCTION = """# Tuning reference

Every setting of every content file. `scripts/reference.py` makes this page from the schema, and `trisoul get` shows
the values in use. A setting with a default may be left out. A duration becomes the nearest whole number of ticks, at
60 to a second.
"""


def _describe_type(setting_type: SettingType) -> str:
    if limits := setting_type.limits:
        return f"{limits.low:g} to {limits.high:g} {limits.unit}".strip() + (", whole" if setting_type.whole else "")
    if setting_type.tables:
        return " or ".join(f"[{table.__name__}](#{table.__name__.lower()})" for table in setting_type.tables)
    if setting_type.syntax:
        return f"[{setting_type.syntax}](conditions.md)"
    choices = ", ".join(f"`{choice}`" for choice in setting_type.choices)
    if setting_type.entry:
        holder = "list" if setting_type.kind == "list" else f"table, by {choices or setting_type.key_syntax or 'name'},"
        return f"{holder} of {_describe_type(setting_type.entry)}"
    if setting_type.reference:
        return f"{setting_type.reference.replace('_', ' ')} name"
    return choices or {"flag": "true or false", "any": "any value"}.get(setting_type.kind, setting_type.kind)


def _collect_tables(setting_type: SettingType, seen: list[type]) -> None:
    for table in setting_type.tables:
        if table not in seen:
            seen.append(table)
            for inner, _ in fields_of(table, REGISTRY).values():
                _collect_tables(inner, seen)
    if setting_type.entry:
        _collect_tables(setting_type.entry, seen)


def _section(table: Any) -> Iterator[str]:
    yield f"\n### {table.__name__}\n"
    notes = [] if table.__doc__.startswith(f"{table.__name__}(") else [inspect.cleandoc(table.__doc__)]
    notes += [f'Chosen by `type = "{definition_name(table)}"`.'] if "type" in table.__annotations__ else []
    yield from [" ".join(notes) + "\n"] if notes else []
    yield "| setting | holds | default | meaning |\n|---|---|---|---|"
    for name, (setting_type, text) in fields_of(table, REGISTRY).items():
        field = table.__dataclass_fields__[name]
        default = "none" if field.default in (None, (), "") or field.default_factory is not MISSING else field.default
        shown_default = "" if default is MISSING else str(default).lower()
        yield f"| `{name}` | {_describe_type(setting_type)} | {shown_default} | {text} |"


def _vocabulary() -> Iterator[str]:
    yield "\n## Conditions\n\n| condition | who can ask | holds when |\n|---|---|---|"
    for name, condition in REGISTRY.conditions.items():
        arguments = f"({', '.join(kind.upper() for kind in condition.takes)})" if condition.takes else ""
        askers = [who for who in ("enemies", "bosses", "player") if getattr(condition, f"for_{who}")]
        yield f"| `{name}{arguments}` | {'all' if len(askers) == 3 else ', '.join(askers)} | {condition.__doc__} |"
    yield "\n## Actions\n\n[ActionCall](#actioncall) has their settings.\n"
    yield "| action | target | lasts | does |\n|---|---|---|---|"
    for name, action in REGISTRY.actions.items():
        target = action.target_kind.replace("_", " ") or (
            action.target_class and f"a {action.target_class}'s name, or all"
        )
        yield f"| `{name}` | {target} | {'no time' if action.is_instant else 'its duration'} | {action.__doc__} |"


def page() -> str:
    lines = [INTRODUCTION, "## Files\n\n| file | holds |\n|---|---|"]
    tables = list[type]()
    for name, kind in sorted(file_types().items()):
        lines.append(f"| `{file_of(name)}` | {_describe_type(type_of(kind, REGISTRY))} |")
        _collect_tables(type_of(kind, REGISTRY), tables)
    lines += _vocabulary()
    lines += ["\n## Tables", *(line for table in tables for line in _section(table))]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
