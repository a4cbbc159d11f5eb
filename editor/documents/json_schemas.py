"""JSON Schemas of content files, and the settings that make a text editor's TOML support use them."""

import json
from collections.abc import Iterator
from typing import Any

from editor.documents.toml_writer import update_toml
from game.loading.files import parse_toml, read_text, write_atomically
from game.loading.project import Project
from game.schema.file_types import file_of, file_type, file_types
from game.schema.first_release import schema_of
from game.schema.registry import Registry, validator

FOLDER = ".schemas"
DRAFT = "https://json-schema.org/draft/2020-12/schema"


def json_schema(kind: Any, registry: Registry) -> dict[str, Any]:
    schema: dict[str, Any] = _for_toml(validator(kind, registry).adapter.json_schema())
    return {"$schema": DRAFT, **schema}


def _for_toml(node: Any) -> Any:
    """Leaves out null, which TOML lacks, and puts each number's unit and limits in its help, where editors show it."""
    if isinstance(node, list):
        return [_for_toml(each) for each in node]
    if not isinstance(node, dict):
        return node
    node = {key: _for_toml(value) for key, value in node.items() if value is not None}
    if {"type": "null"} in (options := node.get("anyOf", [])):
        options.remove({"type": "null"})
        node = options[0] | {key: value for key, value in node.items() if key != "anyOf"} if len(options) == 1 else node
    if isinstance(node.get("description"), str) and {"minimum", "maximum"} <= node.keys():
        limits = f"{node['minimum']:,g} to {node['maximum']:,g} {node.get('unit', '')}".strip()
        node["description"] += f" From {limits}."
    return node


def _schema_rules(project: Project) -> Iterator[tuple[str, Any, str, list[str]]]:
    """The name and type of each schema, the files that it is for, and those among them that have one of their own."""
    registry, documents = project.registry, project.sources.documents
    kinds = {name: (kind := file_type(name, registry), schema_of(kind, data)) for name, data in documents.items()}
    older = {name: used for name, (kind, used) in kinds.items() if used is not kind}
    for pattern, kind in (file_types() | registry.classes["settings"] | older).items():
        own = [file_of(name) for name in older if kinds[name][0] is kind]
        yield pattern.replace("*", "any"), kind, file_of(pattern), own


def _is_generated(rule: Any) -> bool:
    return f"{FOLDER}/" in repr(rule) and "'content/" in repr(rule)


def write_schemas(project: Project) -> list[str]:
    """Writes a schema for each kind of file, and the settings of Taplo and Tombi. Returns the settings' files."""
    taplo, tombi = [], []
    for name, kind, files, excluded in _schema_rules(project):
        path = f"{FOLDER}/{name}.json"
        text = json.dumps(json_schema(kind, project.registry), ensure_ascii=False, separators=(",", ":"))
        write_atomically(project.root / path, text)
        which = {"include": [files]} | ({"exclude": excluded} if excluded else {})
        taplo.append(which | {"schema": {"path": f"./{path}"}})
        tombi.append({"path": path} | which)
    for file, key, rules in ((".taplo.toml", "rule", taplo), ("tombi.toml", "schemas", tombi)):
        text = read_text(project.root / file, file) if (project.root / file).exists() else ""
        document = parse_toml(text, file)
        users_own = [rule for rule in document.get(key, ()) if not _is_generated(rule)]
        write_atomically(project.root / file, update_toml(text, document | {key: [*users_own, *rules]}, file))
    return [".taplo.toml", "tombi.toml"]
