"""Checks that every reference names something that exists, and that no two entries of a list share an id."""

from collections.abc import Iterator
from typing import Any

from game.loading.memo import cache_by_identity
from game.loading.problems import Problem, suggest
from game.schema.content import Content
from game.schema.references import choices
from game.schema.registry import Registry, per_registry
from game.schema.settings import SettingType, fields_of, root_setting


def check(content: Content) -> Iterator[Problem]:
    unusable = {name.rpartition(".")[2] for name in content.documents if name not in content.tables}
    for name, table in content.tables.items():
        references, duplicates = _references_and_duplicates(name, table, registry=content.registry)
        yield from duplicates
        for key, kind, value in references:
            known = choices(content, kind, name)
            if value not in known and not (unusable and (not known or value.split(".")[0] in unusable)):
                what = f"{key.removeprefix(f'{name}.')}: there is no {kind.replace('_', ' ')}"
                yield Problem(f"{what} {value!r}. {suggest(value, known)}", key)


@cache_by_identity
def _references_and_duplicates(
    name: str, table: Any, registry: Registry
) -> tuple[list[tuple[str, str, str]], list[Problem]]:
    """Each reference's key, kind and value, and a problem for each id that is used twice."""
    references = []
    duplicates = []
    queue = [root_setting(name, table, registry)]
    for setting in queue:
        if setting.type.reference and setting.value is not None:
            references.append((setting.key, setting.type.reference, setting.value))
        if _has_reference_or_id(setting.type, registry):
            children = setting.children()
            keys = [child.key for child in children]
            for key in dict.fromkeys(key for key in keys if keys.count(key) > 1):
                duplicates.append(Problem(f"Two entries have the id {key.rpartition('.')[2]!r}. Rename one.", key))
            queue += children
    return references, duplicates


@per_registry
def _has_reference_or_id(value_type: SettingType, registry: Registry) -> bool:
    """Whether a type holds a reference or an id at any depth."""
    inside = [(name, field) for table in value_type.tables for name, (field, _) in fields_of(table, registry).items()]
    nested = any(name == "id" or _has_reference_or_id(field, registry) for name, field in inside)
    return bool(
        value_type.reference or nested or (value_type.entry and _has_reference_or_id(value_type.entry, registry))
    )
