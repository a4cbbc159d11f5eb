"""Updates the text of a TOML file to hold new data, changing only the bytes of the values that differ."""

import re
from contextlib import suppress
from typing import Any

import tomlkit

from editor.documents.diff import same_value
from editor.documents.messages import message
from editor.documents.toml_source_map import TomlPath, TomlSourceMap
from game.language import N_
from game.loading.files import parse_toml
from game.loading.problems import BadInput, Problem
from game.schema.content import Document

BOM = "\ufeff"


def update_toml(text: str, data: Document, file: str) -> str:
    """The text, edited to hold `data`. Comments, order, spelling, line ends and any BOM are kept.

    The result is parsed again as a check, and `BadInput` is raised if it does not equal `data`.
    """
    body = text.removeprefix(BOM)
    editor = _TomlEditor(body)
    editor.update((), _parse(body, file), data)
    result = editor.text if body.endswith(("\n", "\r")) or not body else editor.text.removesuffix(editor.newline)
    with suppress(BadInput):
        if same_value(_parse(result, file), data):
            return text[: len(text) - len(body)] + result
    raise BadInput([Problem(message(N_("This change cannot be written safely. Make it in a text editor.")), file=file)])


def _parse(text: str, file: str) -> Document:
    return parse_toml(re.sub(r"\r\n?", "\n", text), file)


def to_toml(value: Any) -> str:
    """A value as one line of TOML."""
    if isinstance(value, dict):
        return f"{{ {', '.join(_format_pair((name,), item) for name, item in value.items())} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(to_toml, value))}]"
    return str(tomlkit.item(value).as_string())


def _format_key(path: TomlPath) -> str:
    return ".".join(tomlkit.key(part).as_string() for part in path if isinstance(part, str))


def _format_pair(path: TomlPath, value: Any) -> str:
    return f"{_format_key(path)} = {to_toml(value)}"


def _is_table_list(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(entry, dict) for entry in value)


def _are_lists_of_one_kind(old: Any, new: Any) -> bool:
    both = isinstance(old, list) and isinstance(new, list) and bool(old and new)
    return both and _is_table_list(old) == _is_table_list(new)


def _format_sections(path: TomlPath, value: Any) -> list[str]:
    """A table, or a list of tables, as TOML sections with headers."""
    if isinstance(value, list):
        return [part for index, entry in enumerate(value) for part in _format_sections((*path, index), entry)]
    is_entry = isinstance(path[-1], int)
    has_only_tables = not is_entry and all(isinstance(item, dict) for item in value.values())
    subtables = {name: item for name, item in value.items() if has_only_tables or _is_table_list(item)}
    lines = [_format_pair((name,), item) for name, item in value.items() if name not in subtables]
    header = f"[[{_format_key(path)}]]" if is_entry else f"[{_format_key(path)}]"
    own_section = [] if has_only_tables and value else ["\n".join([header, *lines, ""])]
    return own_section + [part for name, item in subtables.items() for part in _format_sections((*path, name), item)]


def _old_indexes(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new entry, its index in the old list, or None if it was added.

    An entry matches an old one with the same id or value, or else the one at its own index if that is unmatched.
    """
    old_ids, new_ids = (
        [entry.get("id", entry) if isinstance(entry, dict) else entry for entry in entries] for entries in (old, new)
    )
    matches: list[int | None] = []
    for new_id in new_ids:
        equal = (index for index, old_id in enumerate(old_ids) if index not in matches and same_value(old_id, new_id))
        matches.append(next(equal, None))
    return [
        index if match is None and index < len(old) and index not in matches else match
        for index, match in enumerate(matches)
    ]


def _is_within(path: TomlPath, parent: TomlPath) -> bool:
    return path[: len(parent)] == parent


class _TomlEditor:
    """The text of a TOML file while it is being edited."""

    def __init__(self, text: str) -> None:
        self.newline = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
        self.text = text if not text or text.endswith(("\n", "\r")) else text + self.newline

    def update(self, path: TomlPath, old: Any, new: Any) -> None:
        if same_value(old, new):
            return
        if isinstance(old, dict) and isinstance(new, dict):
            for name in {**new, **old}:
                self.update((*path, name), old.get(name), new.get(name))
            if not new and path and isinstance(path[-1], str):  # Dotted keys' table vanishes with its last key.
                self._remove(path)
                self._add(path, new)
        elif _are_lists_of_one_kind(old, new):
            old_indexes = _old_indexes(old, new)
            if old_indexes != list(range(len(old))):
                self._rearrange(path, len(old), old_indexes, new)
            for index, old_index in enumerate(old_indexes):
                if old_index is not None:
                    self.update((*path, index), old[old_index], new[index])
        elif new is not None and (span := TomlSourceMap(self.text).values.get(path)):
            self._splice(span.start, span.end, to_toml(new))
        else:
            if old is not None:
                self._remove(path)
            if new is not None:
                self._add(path, new)

    def _splice(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]

    def _with_file_newlines(self, text: str) -> str:
        return text.replace("\n", self.newline)

    def _add(self, path: TomlPath, value: Any) -> None:
        source_map = TomlSourceMap(self.text)
        parent = path[:-1]
        if inline_tables := [outer for outer in source_map.values if _is_within(parent, outer)]:
            innermost = max(inline_tables, key=len)
            span = source_map.values[innermost]
            pair = _format_pair(path[len(innermost) :], value)
            ends = [inner.end for inner in source_map.values.values() if span.start < inner.start < span.end]
            if ends:
                self._splice(max(ends), max(ends), f", {pair}")
            else:
                self._splice(span.start, span.end, f"{{ {pair} }}")
            return
        related_sections = [section for section in source_map.sections if _is_within(section.path, parent)]
        uses_headers = len(path) == 1 or any(section.path != parent for section in related_sections)
        if related_sections and (_is_table_list(value) or (isinstance(value, dict) and uses_headers)):
            offset = source_map.line_end(related_sections[-1].end) if parent else len(self.text)
            self._splice(
                offset, offset, self._with_file_newlines("\n" * bool(offset) + "\n".join(_format_sections(path, value)))
            )
            return
        owner = max(
            (section for section in source_map.sections if _is_within(parent, section.path)),
            key=lambda section: len(section.path),
        )
        if owner.end:
            offset = source_map.line_end(owner.end)
        else:
            offset = (
                source_map.start_with_comments(source_map.sections[1].start)
                if source_map.sections[1:]
                else len(self.text)
            )
        self._splice(offset, offset, _format_pair(path[len(owner.path) :], value) + self.newline)

    def _remove(self, path: TomlPath) -> None:
        while True:
            source_map = TomlSourceMap(self.text)
            pairs = [inner for inner in source_map.values if _is_within(inner, path)]
            if section := next((section for section in source_map.sections if _is_within(section.path, path)), None):
                start = source_map.start_with_comments(section.start)
                start -= len(self.newline) * self.text.endswith(self.newline * 2, 0, start)
                self._splice(start, source_map.line_end(section.end), "")
            elif not pairs:
                return
            elif any((pair := min(pairs, key=len))[:count] in source_map.values for count in range(len(path))):
                span = source_map.values[pair]
                before, after = self.text[: span.key_start], self.text[span.end :]
                after, commas = re.subn(r"\A\s*,\s*", "", after)
                self.text = (before if commas else before.rstrip().removesuffix(",")) + after
            else:
                span = source_map.values[min(pairs, key=len)]
                self._splice(source_map.line_start(span.key_start), source_map.line_end(span.end), "")

    def _rearrange(self, path: TomlPath, count: int, old_indexes: list[int | None], new: list[Any]) -> None:
        """Moves, removes and adds list entries. An entry that stays keeps its own text and comments."""
        source_map = TomlSourceMap(self.text)
        text = self.text
        if path in source_map.values:
            self._rearrange_array(source_map, path, count, old_indexes, new)
            return
        sections = [section for section in source_map.sections if _is_within(section.path, path)]
        blocks: list[list[str]] = [[] for _ in range(count)]
        for section in sections:
            blocks[int(section.path[len(path)])].append(
                text[source_map.start_with_comments(section.start) : source_map.line_end(section.end)]
            )
        entries = [
            [*map(self._with_file_newlines, _format_sections((*path, 0), entry))]
            if old_index is None
            else blocks[old_index]
            for old_index, entry in zip(old_indexes, new, strict=True)
        ]
        for section in reversed(sections):
            start = source_map.start_with_comments(section.start)
            is_first = section is sections[0]
            start -= len(self.newline) * (not is_first and text.endswith(self.newline * 2, 0, start))
            replacement = self.newline.join(block for entry in entries for block in entry) if is_first else ""
            self._splice(start, source_map.line_end(section.end), replacement)

    def _rearrange_array(
        self, source_map: TomlSourceMap, path: TomlPath, count: int, old_indexes: list[int | None], new: list[Any]
    ) -> None:
        text = self.text
        array = source_map.values[path]
        items = [source_map.values[*path, index] for index in range(count)]
        starts = [source_map.line_end(array.start), *(source_map.line_end(item.end) for item in items)]
        entry_texts = [
            to_toml(entry) if old_index is None else text[items[old_index].start : items[old_index].end]
            for old_index, entry in zip(old_indexes, new, strict=True)
        ]
        if any(start > item.start for start, item in zip(starts, items, strict=False)) or starts[-1] >= array.end:
            self._splice(items[0].start, items[-1].end, ", ".join(entry_texts))
            return
        lines = []
        for old_index, entry_text in zip(old_indexes, entry_texts, strict=True):
            if old_index is None:
                lines.append(
                    f"{text[source_map.line_start(items[0].start) : items[0].start]}{entry_text},{self.newline}"
                )
            else:
                tail = text[items[old_index].end : starts[old_index + 1]]
                lines.append(text[starts[old_index] : items[old_index].end] + re.sub(r"\A(\s*,)?", ",", tail, count=1))
        self._splice(starts[0], starts[-1], "".join(lines))
