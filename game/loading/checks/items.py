"""Checks that each change that an item makes names a setting, and gives it a value that it can have."""

from collections.abc import Iterator

from game.loading.problems import Problem, suggest
from game.schema.content import Content
from game.schema.file_types import required_files
from game.schema.items import SettingChange
from game.schema.overrides import matching_settings
from game.schema.references import choices
from game.schema.settings import Setting

USES_NUMBERS_OF: tuple[str, ...] = ("items",)


def check(content: Content) -> Iterator[Problem]:
    if not {*content.documents, *required_files()} <= content.tables.keys():
        return  # The setting may be in a file that is invalid or unreadable.
    for name, item in content.items.items():
        for index, change in enumerate(item.changes):
            key = f"items.{name}.changes.{index}"
            settings = matching_settings(content.tables, change.key, content.registry)
            if not settings:
                yield Problem(f"{change.key} is not a setting. {_remedy(change.key, content)}", f"{key}.key")
            elif fault := next(filter(None, (_fault(change, setting, content) for setting in settings)), ""):
                yield Problem(f"{change.key} {fault}", key)
            elif change == SettingChange(key=change.key):
                yield Problem("This changes nothing. Give it `to`, `times` or `add`.", key, severity="warning")


def _remedy(key: str, content: Content) -> str:
    parent, _, name = key.rpartition(".")
    siblings = [setting.name for setting in matching_settings(content.tables, f"{parent}.*", content.registry)]
    return suggest(name, set(siblings), f"{parent}.") if siblings else "`trisoul get` lists the keys."


def _fault(change: SettingChange, setting: Setting, content: Content) -> str:
    value_type, value = setting.type, change.to
    if value_type.kind == "number":
        return "" if value is None or type(value) is float else "is a number. Give `to` a number."
    if value is None or (change.times, change.add) != (1, 0):
        return "is no number, so only `to` can change it."
    if value_type.kind == "flag":
        return "" if type(value) is bool else "is true or false."
    if value_type.kind not in ("choice", "reference"):
        return "cannot be changed by an item, which changes numbers, switches and choices."
    known = choices(content, value_type.reference, setting.file) if value_type.reference else value_type.choices
    return "" if value in known else f"cannot be {value!r}. {suggest(str(value), known)}"
