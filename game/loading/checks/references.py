"""Every reference names something that exists, and no two entries of a list share an id."""

from collections.abc import Iterator
from typing import Any

from game.loading.memo import per_table
from game.loading.problems import Problem, suggest
from game.schema.content import Content
from game.schema.references import choices
from game.schema.registry import Registry, per_registry
from game.schema.settings import Setting, SettingType, fields_of, root_setting


def check(content: Content) -> Iterator[Problem]:
    unusable = {name.rpartition(".")[2] for name in content.documents if name not in content.tables}
    for name, table in content.tables.items():
        references, repeats = _survey(name, table, content.registry)
        yield from repeats
        for setting in references:
            kind = setting.type.reference
            known = choices(content, kind, name)
            if setting.value not in known and not (unusable and (not known or setting.value.split(".")[0] in unusable)):
                what = f"{setting.key.removeprefix(f'{name}.')}: there is no {kind.replace('_', ' ')}"
                yield Problem(f"{what} {setting.value!r}. {suggest(setting.value, known)}", setting.key)


@per_table
def _survey(name: str, table: Any, registry: Registry) -> tuple[list[Setting], list[Problem]]:
    references, repeats = [], []
    waiting = [root_setting(name, table, registry)]
    for setting in waiting:
        if setting.type.reference and setting.value is not None:
            references.append(setting)
        if _has_names(setting.type, registry):
            children = setting.children()
            keys = [child.key for child in children]
            for key in dict.fromkeys(key for key in keys if keys.count(key) > 1):
                repeats.append(Problem(f"Two entries have the id {key.rpartition('.')[2]!r}. Rename one.", key))
            waiting += children
    return references, repeats


@per_registry
def _has_names(shape: SettingType, registry: Registry) -> bool:
    """Whether a reference or an id can be anywhere inside."""
    inside = [(name, field) for table in shape.tables for name, (field, _) in fields_of(table, registry).items()]
    nested = any(name == "id" or _has_names(field, registry) for name, field in inside)
    return bool(shape.reference or nested or (shape.entry and _has_names(shape.entry, registry)))
