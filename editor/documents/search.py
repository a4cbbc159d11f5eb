"""Finds settings, by key or by words."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from game.language import _, current_language
from game.loading.keys import split_key
from game.loading.problems import BadInput
from game.schema import content_keys as keys
from game.schema.content import Content
from game.schema.first_release import current_key
from game.schema.registry import Registry
from game.schema.settings import Setting, root_setting, type_of


def setting_at(content: Content, key: str) -> Setting | None:
    """The setting with this key, or None if the content has none."""
    in_level = key.startswith("levels.")
    try:
        name, path = split_key(
            current_key(key, content.documents), [*map(keys.level, content.levels)] if in_level else content.tables
        )
    except BadInput:
        return None
    setting = (
        _object_setting(content, name, path.pop(0) if path else "")
        if in_level
        else root_setting(name, content.tables[name], content.registry)
    )
    for part in path:
        setting = setting and next((child for child in setting.children() if child.name == part), None)
    return setting


def _object_setting(content: Content, level_key: str, object_id: str) -> Setting | None:
    """A level object's properties, as a table."""
    by_id = content.levels[level_key.removeprefix("levels.")].by_id
    if (obj := by_id.get(int(object_id)) if object_id.isdecimal() else None) is None:
        return None
    table = type_of(type(obj.props), content.registry)
    return Setting(level_key, f"{level_key}.{object_id}", obj.props, table, content.registry)


class SearchIndex:
    """Searches settings by key and help, in English and as translated. A file is indexed once, until it changes."""

    def __init__(self) -> None:
        self._language = current_language()
        self._files: dict[str, tuple[Any, list[tuple[str, str, Setting]]]] = {}

    def find(self, content: Content, query: str, limit: int) -> list[Setting]:
        """Up to `limit` settings that contain every word of the query.

        Those with every word in their key come first. Within each group, the player's settings come first.
        """
        if self._language != current_language():
            self._language = current_language()
            self._files = {}
        words = query.casefold().replace("_", " ").split()
        names = sorted(content.tables, key=lambda name: (not name.startswith("player."), name.startswith("rigs"), name))

        def matches(by_help: bool) -> Iterator[Setting]:
            for name in names:
                if name.startswith("rigs.") and not any(word.startswith("rig") for word in words):
                    continue  # Rigs have so many pose values that they would crowd out other results.
                for key, text, setting in self._entries_of(name, content.tables[name], content.registry):
                    if all(word in text for word in words) and by_help != all(word in key for word in words):
                        yield setting

        return list(islice((setting for by_help in (False, True) for setting in matches(by_help)), limit))

    def _entries_of(self, name: str, table: Any, registry: Registry) -> list[tuple[str, str, Setting]]:
        if name not in self._files or self._files[name][0] is not table:
            leaves = [
                (leaf.key.casefold().replace("_", " "), leaf) for leaf in root_setting(name, table, registry).leaves()
            ]
            self._files[name] = table, [(key, f"{key} {_searchable_text(leaf)}", leaf) for key, leaf in leaves]
        return self._files[name][1]


def _searchable_text(setting: Setting) -> str:
    value = setting.value if isinstance(setting.value, str) else ""
    return f"{setting.help} {_(setting.help)} {value}".casefold().replace("_", " ")
