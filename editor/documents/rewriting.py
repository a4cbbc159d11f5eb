"""Changes the text of a TOML file to hold new data, and touches only the bytes of what differs."""

import re
from contextlib import suppress
from typing import Any

import tomlkit

from editor.documents.changes import same
from editor.documents.outline import Outline, Steps
from game.loading.files import parse_toml
from game.loading.problems import BadInput, Problem
from game.schema.content import Document

BOM = "\ufeff"


def rewritten(text: str, data: Document, file: str) -> str:
    """Comments, order, spelling, line ends and any BOM stay. The result is read back before it is trusted."""
    body = text.removeprefix(BOM)
    draft = _Draft(body)
    draft.change((), _parsed(body, file), data)
    result = draft.text if body.endswith(("\n", "\r")) or not body else draft.text.removesuffix(draft.newline)
    with suppress(BadInput):
        if same(_parsed(result, file), data):
            return text[: len(text) - len(body)] + result
    raise BadInput([Problem("This change cannot be written safely. Make it in a text editor.", file=file)])


def _parsed(text: str, file: str) -> Document:
    return parse_toml(re.sub(r"\r\n?", "\n", text), file)


def spelt(value: Any) -> str:
    """A value as TOML on one line."""
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair((name,), item) for name, item in value.items())} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(spelt, value))}]"
    return str(tomlkit.item(value).as_string())


def _key(steps: Steps) -> str:
    return ".".join(tomlkit.key(step).as_string() for step in steps if isinstance(step, str))


def _pair(steps: Steps, value: Any) -> str:
    return f"{_key(steps)} = {spelt(value)}"


def _is_table_list(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(entry, dict) for entry in value)


def _are_alike_lists(old: Any, new: Any) -> bool:
    both = isinstance(old, list) and isinstance(new, list) and bool(old and new)
    return both and _is_table_list(old) == _is_table_list(new)


def _sections(steps: Steps, value: Any) -> list[str]:
    """A table, or a list of them, under headers."""
    if isinstance(value, list):
        return [part for index, entry in enumerate(value) for part in _sections((*steps, index), entry)]
    is_entry = isinstance(steps[-1], int)
    bare = not is_entry and all(isinstance(item, dict) for item in value.values())
    below = {name: item for name, item in value.items() if bare or _is_table_list(item)}
    lines = [_pair((name,), item) for name, item in value.items() if name not in below]
    header = f"[[{_key(steps)}]]" if is_entry else f"[{_key(steps)}]"
    own = [] if bare and value else ["\n".join([header, *lines, ""])]
    return own + [part for name, item in below.items() for part in _sections((*steps, name), item)]


def _origins(old: list[Any], new: list[Any]) -> list[int | None]:
    """The old place of each entry: that of one with its id or value, or else its own place if that is free."""
    names = [[each.get("id", each) if isinstance(each, dict) else each for each in entries] for entries in (old, new)]
    found: list[int | None] = []
    for name in names[1]:
        found.append(next((at for at, each in enumerate(names[0]) if at not in found and same(each, name)), None))
    return [at if each is None and at < len(old) and at not in found else each for at, each in enumerate(found)]


def _within(steps: Steps, parent: Steps) -> bool:
    return steps[: len(parent)] == parent


class _Draft:
    def __init__(self, text: str) -> None:
        self.newline = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
        self.text = text if not text or text.endswith(("\n", "\r")) else text + self.newline

    def change(self, steps: Steps, old: Any, new: Any) -> None:
        if same(old, new):
            return
        if isinstance(old, dict) and isinstance(new, dict):
            for name in {**new, **old}:
                self.change((*steps, name), old.get(name), new.get(name))
            if not new and steps:  # A table made by dotted keys goes with the last of them.
                self._remove(steps)
                self._add(steps, new)
        elif _are_alike_lists(old, new):
            origins = _origins(old, new)
            if origins != list(range(len(old))):
                self._rearrange(steps, len(old), origins, new)
            for index, origin in enumerate(origins):
                if origin is not None:
                    self.change((*steps, index), old[origin], new[index])
        elif new is not None and (span := Outline(self.text).values.get(steps)):
            self._put(span.start, span.end, spelt(new))
        else:
            if old is not None:
                self._remove(steps)
            if new is not None:
                self._add(steps, new)

    def _put(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]

    def _lines(self, text: str) -> str:
        return text.replace("\n", self.newline)

    def _add(self, steps: Steps, value: Any) -> None:
        outline, parent = Outline(self.text), steps[:-1]
        if holders := [each for each in outline.values if _within(parent, each)]:
            holder = max(holders, key=len)
            span, pair = outline.values[holder], _pair(steps[len(holder) :], value)
            ends = [each.end for each in outline.values.values() if span.start < each.start < span.end]
            self._put(*((max(ends), max(ends), f", {pair}") if ends else (span.start, span.end, f"{{ {pair} }}")))
            return
        family = [each for each in outline.sections if _within(each.steps, parent)]
        headed = len(steps) == 1 or any(each.steps != parent for each in family)
        if family and (_is_table_list(value) or (isinstance(value, dict) and headed)):
            at = outline.line_end(family[-1].end) if parent else len(self.text)
            self._put(at, at, self._lines("\n" * bool(at) + "\n".join(_sections(steps, value))))
            return
        owner = max((each for each in outline.sections if _within(parent, each.steps)), key=lambda s: len(s.steps))
        if owner.end:
            at = outline.line_end(owner.end)
        else:
            at = outline.above_comments(outline.sections[1].start) if outline.sections[1:] else len(self.text)
        self._put(at, at, _pair(steps[len(owner.steps) :], value) + self.newline)

    def _remove(self, steps: Steps) -> None:
        while True:
            outline = Outline(self.text)
            pairs = [each for each in outline.values if _within(each, steps)]
            if section := next((each for each in outline.sections if _within(each.steps, steps)), None):
                start = outline.above_comments(section.start)
                start -= len(self.newline) * self.text.endswith(self.newline * 2, 0, start)
                self._put(start, outline.line_end(section.end), "")
            elif not pairs:
                return
            elif any((pair := min(pairs, key=len))[:count] in outline.values for count in range(len(steps))):
                span = outline.values[pair]
                before, after = self.text[: span.head], self.text[span.end :]
                after, commas = re.subn(r"\A\s*,\s*", "", after)
                self.text = (before if commas else before.rstrip().removesuffix(",")) + after
            else:
                span = outline.values[min(pairs, key=len)]
                self._put(outline.line_start(span.head), outline.line_end(span.end), "")

    def _rearrange(self, steps: Steps, count: int, origins: list[int | None], new: list[Any]) -> None:
        """Moves, drops and adds entries. Each that stays takes its own text and comments along."""
        outline, text = Outline(self.text), self.text
        if steps in outline.values:
            self._rearrange_array(outline, steps, count, origins, new)
            return
        parts = [each for each in outline.sections if _within(each.steps, steps)]
        blocks: list[list[str]] = [[] for _ in range(count)]
        for part in parts:
            blocks[int(part.steps[len(steps)])].append(
                text[outline.above_comments(part.start) : outline.line_end(part.end)]
            )
        entries = [
            [*map(self._lines, _sections((*steps, 0), entry))] if origin is None else blocks[origin]
            for origin, entry in zip(origins, new, strict=True)
        ]
        for part in reversed(parts):
            start, first = outline.above_comments(part.start), part is parts[0]
            start -= len(self.newline) * (not first and text.endswith(self.newline * 2, 0, start))
            whole = self.newline.join(block for entry in entries for block in entry) if first else ""
            self._put(start, outline.line_end(part.end), whole)

    def _rearrange_array(
        self, outline: Outline, steps: Steps, count: int, origins: list[int | None], new: list[Any]
    ) -> None:
        text, array = self.text, outline.values[steps]
        items = [outline.values[*steps, index] for index in range(count)]
        starts = [outline.line_end(array.start), *(outline.line_end(item.end) for item in items)]
        words = [
            spelt(entry) if origin is None else text[items[origin].start : items[origin].end]
            for origin, entry in zip(origins, new, strict=True)
        ]
        if any(start > item.start for start, item in zip(starts, items, strict=False)) or starts[-1] >= array.end:
            self._put(items[0].start, items[-1].end, ", ".join(words))
            return
        lines = []
        for origin, word in zip(origins, words, strict=True):
            if origin is None:
                lines.append(f"{text[outline.line_start(items[0].start) : items[0].start]}{word},{self.newline}")
            else:
                tail = text[items[origin].end : starts[origin + 1]]
                lines.append(text[starts[origin] : items[origin].end] + re.sub(r"\A(\s*,)?", ",", tail, count=1))
        self._put(starts[0], starts[-1], "".join(lines))
