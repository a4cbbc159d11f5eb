"""New things for a designer to fill in: entries of lists, optional tables, and copies of files."""

from collections.abc import Collection
from dataclasses import MISSING
from typing import Any

from editor.documents.presets import name_problem
from editor.documents.workspace import Workspace
from game.loading.validation import tag_of
from game.schema.content import Content
from game.schema.references import choices
from game.schema.settings import Shape, fields_of

PLAIN = {"flag": False, "text": "unnamed", "colour": "#ffffff"}


def options(shape: Shape, content: Content, file: str) -> list[str]:
    """What a choice or a reference may be."""
    return sorted(choices(content, shape.reference, file)) if shape.reference else list(shape.choices)


def fresh_name(stem: str, taken: Collection[str]) -> str:
    return next(name for count in range(1, len(taken) + 2) if (name := f"{stem}{count}") not in taken)


def blank(shape: Shape, content: Content, file: str, taken: Collection[str] = (), table: Any = None) -> Any:
    """The least that fits a shape. It avoids the names that are `taken`; `table` picks among a shape's tables."""
    if shape.sort == "number":
        value = min(max(1, shape.limits.low), shape.limits.high) if shape.limits else 0
        return int(value) if shape.whole else float(value)
    if shape.sort in ("choice", "reference"):
        known = options(shape, content, file)
        return next((each for each in known if each not in taken), known[0] if known else "")
    if shape.sort == "list" and shape.entry:
        return [blank(shape.entry, content, file)]
    if shape.sort != "table":
        return PLAIN.get(shape.sort, {})
    table = table or shape.tables[0]
    data: dict[str, Any] = {}
    for name, (inner, _) in fields_of(table).items():
        field = table.__dataclass_fields__[name]
        if field.default is MISSING and field.default_factory is MISSING:
            data[name] = blank(inner, content, file, taken if name == "id" else ())
    tag = {"type": tag_of(table)} if len(shape.tables) > 1 else {}
    if data.get("id") == PLAIN["text"]:
        return {"id": fresh_name(tag.get("type", table.__name__.lower()), taken), **tag} | _without(data, "id")
    return tag | data


def _without(data: dict[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key != name}


def copy_file(workspace: Workspace, file: str, name: str) -> str | None:
    """Adds an unsaved copy beside a file and returns its key. A boss's skill takes copies of its patterns along."""
    folder, data = file.rpartition(".")[0], workspace.files[file]
    copies = {f"{folder}.{name}": data | ({"name": name.replace("_", " ").title()} if "name" in data else {})}
    if folder.endswith(".skills"):
        patterns, used = f"{folder.removesuffix('.skills')}.patterns", dict.fromkeys(data["patterns"])
        renamed = {old: name if len(used) == 1 else f"{name}_{index + 1}" for index, old in enumerate(used)}
        copies[f"{folder}.{name}"]["patterns"] = [renamed[old] for old in data["patterns"]]
        copies |= {f"{patterns}.{new}": workspace.files[f"{patterns}.{old}"] for old, new in renamed.items()}
    for key in copies:
        if problems := name_problem(name, key, workspace):
            workspace.refuse(problems)
            return None
    return f"{folder}.{name}" if workspace.commit({**workspace.files, **copies}) else None
