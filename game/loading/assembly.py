"""Assembles parsed files and levels into content, and patches content that is in use."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from game.loading.cross_checks import problems_across_files, problems_without_required_file
from game.loading.keys import with_values
from game.loading.problems import BadInput, Problem, errors_in, suggest
from game.loading.validation import validate
from game.schema.content import Content, Document
from game.schema.file_types import file_of, file_type, file_types, required_files
from game.schema.first_release import schema_of
from game.schema.level import Level
from game.schema.memo import changed_keys
from game.schema.registry import PLUGINS, Registry


def assemble(
    documents: Mapping[str, Document], levels: Mapping[str, Level], registry: Registry, previous: Content | None = None
) -> tuple[Content | None, list[Problem]]:
    """Returns the content, or None if there are errors, and every problem.

    A file that is unchanged since `previous` is not validated again.
    """
    content, problems = assemble_valid_files(documents, levels, registry, previous)
    return None if errors_in(problems) else content, problems


def assemble_valid_files(
    documents: Mapping[str, Document], levels: Mapping[str, Level], registry: Registry, previous: Content | None = None
) -> tuple[Content, list[Problem]]:
    """Returns content made of the files that are valid. If there are errors, it can be shown but not played."""
    problems = list(_missing_files(documents))
    if previous and previous.registry is registry and list(previous.tables) == list(documents):
        tables, changed = dict(previous.tables), changed_keys(previous.documents, documents)
    else:
        tables, changed = {}, list(documents)
    for name in filter(documents.__contains__, changed):
        try:
            tables[name] = _table(name, documents[name], registry, previous)
        except BadInput as bad:
            problems += bad.problems
            tables.pop(name, None)
    content = Content(documents, tables, levels, registry)
    if previous:
        content.keep_indexes_of(previous)
    if all(name in tables for name in required_files()) or not problems:
        problems += problems_across_files(content, previous)
    else:
        problems += problems_without_required_file(content)
    return content, problems


def _table(name: str, data: Document, registry: Registry, previous: Content | None) -> Any:
    """A file's validated table. It is the same object as before if the file and the definitions that it uses are."""
    if previous is None or previous.documents.get(name) is not data or name not in previous.tables:
        return validate_file(name, data, registry)
    old = previous.tables[name]
    if previous.registry is registry:
        return old
    kind = file_type(name, registry)
    if kind is file_type(name, previous.registry):
        if kind in registry.validators and registry.validators[kind].suits(previous.registry):
            return old
        # Building a validator is most of the time that a plug-in takes to reload.
        text = repr(data)
        if not any(repr(changed) in text for changed in registry.names_changed_from(previous.registry)):
            return old
    new = validate_file(name, data, registry)
    return old if new == old else new


def _missing_files(documents: Mapping[str, Document]) -> Iterator[Problem]:
    for name in required_files():
        if name not in documents:
            yield Problem("This file is missing. Restore it, or copy it from `trisoul init`.", name, file_of(name))


def validate_file(name: str, data: Document, registry: Registry) -> Any:
    kind = file_type(name, registry)
    if kind is None and name.startswith(f"{PLUGINS}."):
        message = "No plug-in with this name has settings, so this file is not used. It is left as it is."
        raise BadInput([Problem(message, name, severity="warning")])
    if kind is None:
        remedy = suggest(file_of(name), [file_of(known) for known in file_types()])
        raise BadInput([Problem(f"No kind of content goes here. {remedy}", name)])
    return validate(name, data, schema_of(kind, data), registry)


@dataclass(frozen=True)
class ContentPatch:
    """A change of content: the files and levels that were added or changed, and None for those that were removed."""

    documents: dict[str, Document | None] = field(default_factory=dict)
    levels: dict[str, Level | None] = field(default_factory=dict)
    registry: Registry | None = None  # The new one, if a plug-in has changed.

    @staticmethod
    def between(old: Content, new: Content) -> "ContentPatch":
        registry = None if new.registry is old.registry else new.registry
        return ContentPatch(
            changed_entries(old.documents, new.documents), changed_entries(old.levels, new.levels), registry
        )

    def applied_to(self, content: Content) -> Content:
        documents = {name: data for name, data in {**content.documents, **self.documents}.items() if data is not None}
        levels = {name: level for name, level in {**content.levels, **self.levels}.items() if level is not None}
        return _content_or_raise(*assemble(documents, levels, self.registry or content.registry, content))


def changed_entries(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    return {name: new.get(name) for name in changed_keys(old, new)}


def with_settings(content: Content, values: Mapping[str, Any]) -> Content:
    """A copy of the content with each key set to its value. Raises `BadInput` if the result is invalid."""
    return _content_or_raise(
        *assemble(with_values(content.documents, values), content.levels, content.registry, content)
    )


def _content_or_raise(content: Content | None, problems: list[Problem]) -> Content:
    if content is None:
        raise BadInput(errors_in(problems))
    return content
