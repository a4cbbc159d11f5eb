"""Keys: a file's path under `content/`, then the path inside it, where an entry of a list goes by its `id`."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from game.loading.problems import BadInput, Problem, suggest
from game.schema.content import Document
from game.schema.content_keys import split_parts
from game.schema.first_release import current_key


def split_key(key: str, files: Collection[str]) -> tuple[str, list[str]]:
    """The file that a key is in, and the path inside that file."""
    parts = split_parts(key)
    for count in range(len(parts), 0, -1):
        if (name := ".".join(parts[:count])) in files:
            return name, parts[count:]
    raise BadInput([Problem(f"{key} is not in any content file. {suggest(key, files)}", key)])


def path_in(preset: Mapping[str, Any], key: str) -> list[str] | None:
    """The path in a preset that sets a key, or sets a list that holds it. A preset's names may contain dots."""
    for name, value in preset.items():
        if f"{key}.".startswith(f"{name}."):
            rest = key[len(name) + 1 :]
            if not isinstance(value, dict):
                return [name, *filter(None, split_parts(rest))]
            if inner := path_in(value, rest):
                return [name, *inner]
    return None


def name_of(entry: Any, index: int) -> str:
    """The name of a list's entry in keys: its `id`, or else its index."""
    return str(entry.get("id", index) if isinstance(entry, dict) else index)


def resolve_path(data: Any, path: Sequence[str]) -> list[str | int]:
    """The subscripts that follow a path into parsed TOML, for as far as the path exists."""
    steps: list[str | int] = []
    for part in path:
        names = [name_of(entry, index) for index, entry in enumerate(data)] if isinstance(data, list) else data
        if not isinstance(data, dict | list) or part not in names:
            break
        step: Any = names.index(part) if isinstance(data, list) else part
        steps.append(step)
        data = data[step]
    return steps


def value_at(data: Any, path: Sequence[str]) -> Any:
    """The value at a path, or None where the file has none."""
    steps = resolve_path(data, path)
    for step in steps:
        data = data[step]
    return data if len(steps) == len(path) else None


def with_value(data: Any, path: Sequence[str], value: Any) -> Any:
    """A copy with one value replaced, added or, for None, removed. What it does not change is shared."""
    if not path:
        return value
    steps = resolve_path(data, path[:1])
    if not steps and not isinstance(data, dict):
        raise KeyError(path[0])
    step = steps[0] if steps else path[0]
    copy = data.copy()
    copy[step] = with_value(data[step] if steps else {}, path[1:], value)
    if copy[step] is None:
        del copy[step]
    return copy


def with_values(documents: Mapping[str, Document], values: Mapping[str, Any]) -> dict[str, Document]:
    """The documents with each key set to its value."""
    changed = dict(documents)
    for key, value in values.items():
        name, path = split_key(current_key(key, changed), changed)
        try:
            changed[name] = with_value(changed[name], path, value)
        except KeyError as missing:
            raise BadInput([Problem(f"{key} is not a setting: there is no {missing} there.", key)]) from None
    return changed


def flatten(data: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Flattens nested tables into dotted keys and their values."""
    flat: dict[str, Any] = {}
    for name, value in data.items():
        flat |= flatten(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return flat


def changed_values(old: Mapping[str, Any], new: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """The keys in which two sets of documents differ, with the new values. A removed key has None.

    Order can matter, so a table or list whose entries were reordered is returned whole.
    """
    changed: dict[str, Any] = {}
    for name in (name for name in {**old, **new} if old.get(name) is not new.get(name)):
        before, after = _by_name(old.get(name)), _by_name(new.get(name))
        tables = isinstance(before, dict) and isinstance(after, dict)
        if tables and (not prefix or [each for each in before | after if each in after] == [*after]):
            changed |= changed_values(before, after, f"{prefix}{name}.")
        elif tables or before != after:
            changed[prefix + name] = new.get(name)
    return changed


def _by_name(value: Any) -> Any:
    is_tables = isinstance(value, list) and value and all(isinstance(entry, dict) for entry in value)
    return {name_of(entry, index): entry for index, entry in enumerate(value)} if is_tables else value
