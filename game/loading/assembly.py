"""Assembles parsed files and levels into content, and patches content that is in use."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from game.discovery import collect_from_modules
from game.loading.keys import with_values
from game.loading.problems import BadInput, Problem, errors_in, suggest
from game.loading.validation import validate
from game.schema.content import Content, Document
from game.schema.file_types import file_of, file_pattern_of, file_types
from game.schema.level import Level
from game.schema.registry import Registry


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
    tables = {}
    problems = list(_missing_files(documents))
    previous = previous if previous and previous.registry is registry else None
    for name, data in documents.items():
        try:
            unchanged = previous and previous.documents.get(name) is data and name in previous.tables
            tables[name] = previous.tables[name] if previous and unchanged else validate_file(name, data, registry)
        except BadInput as bad:
            problems += bad.problems
    content = Content(documents, tables, levels, registry)
    if all(name in tables for name in file_types() if "*" not in name) or not problems:
        problems += [problem for check in _checks() for problem in check(content)]
    else:
        problems += _checks_that_can_run(content)
    return content, problems


@cache
def _checks() -> list[Any]:
    return collect_from_modules("game.loading.checks", "check")


def _checks_that_can_run(content: Content) -> Iterator[Problem]:
    """Runs the checks while a required file is unusable. Each check stops when it asks for that file."""
    for check in _checks():
        try:
            yield from check(content)
        except KeyError as missing:
            if missing.args[0] not in file_types():
                raise


def _missing_files(documents: Mapping[str, Document]) -> Iterator[Problem]:
    for name in file_types():
        if "*" not in name and name not in documents:
            yield Problem("This file is missing. Restore it, or copy it from `trisoul init`.", name, file_of(name))


def validate_file(name: str, data: Document, registry: Registry) -> Any:
    pattern = file_pattern_of(name)
    if pattern is None:
        remedy = suggest(file_of(name), [file_of(known) for known in file_types()])
        raise BadInput([Problem(f"No kind of content goes here. {remedy}", name)])
    return validate(name, data, file_types()[pattern], registry)


@dataclass(frozen=True)
class ContentPatch:
    """A change of content: the files and levels that were added or changed, and None for those that were removed."""

    documents: dict[str, Document | None] = field(default_factory=dict)
    levels: dict[str, Level | None] = field(default_factory=dict)

    @staticmethod
    def between(old: Content, new: Content) -> "ContentPatch":
        return ContentPatch(_changed_entries(old.documents, new.documents), _changed_entries(old.levels, new.levels))

    def applied_to(self, content: Content) -> Content:
        documents = {name: data for name, data in {**content.documents, **self.documents}.items() if data is not None}
        levels = {name: level for name, level in {**content.levels, **self.levels}.items() if level is not None}
        return _content_or_raise(*assemble(documents, levels, content.registry, content))


def _changed_entries(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    return {name: new.get(name) for name in {**old, **new} if old.get(name) is not new.get(name)}


def with_settings(content: Content, values: Mapping[str, Any]) -> Content:
    """A copy of the content with each key set to its value. Raises `BadInput` if the result is invalid."""
    return _content_or_raise(
        *assemble(with_values(content.documents, values), content.levels, content.registry, content)
    )


def _content_or_raise(content: Content | None, problems: list[Problem]) -> Content:
    if content is None:
        raise BadInput(errors_in(problems))
    return content
