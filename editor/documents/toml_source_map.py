"""Finds the position of each table and value in the text of a valid TOML file."""

import re
import tomllib
from dataclasses import dataclass
from typing import Any

TomlPath = tuple[str | int, ...]  # The keys and indexes that lead to a value in the parsed file.

TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|\#[^\r\n]*'''
    r"""|[\[\]{},=\r\n]|[^\s"'\#\[\]{},=]+""",
    re.DOTALL,
)


@dataclass(frozen=True)
class ValueSpan:
    """A value's text runs from `start` to `end`. Its key begins at `key_start`, which is `start` if it has no key."""

    key_start: int
    start: int
    end: int


@dataclass
class TomlSection:
    """A table header, or the top of the file, with the keys under it. `end` is the end of its last value."""

    path: TomlPath
    start: int
    end: int


class TomlSourceMap:
    """The positions of a TOML text's values and sections, as character offsets."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.values: dict[TomlPath, ValueSpan] = {}
        self.sections = [TomlSection((), 0, 0)]
        self._tokens = [token for token in TOKEN.finditer(text) if token[0][0] != "#"][::-1]
        self._last_indexes: dict[TomlPath, int] = {}
        while self._peek():
            if self._peek() == "[":
                self._parse_header()
            else:
                self.sections[-1].end = self._parse_pair(self.sections[-1].path)

    def _peek(self) -> str:
        """The next token that is not a line break or a comma, without consuming it. Empty at the end of the text."""
        while self._tokens and self._tokens[-1][0] in ("\r", "\n", ","):
            self._tokens.pop()
        return self._tokens[-1][0] if self._tokens else ""

    def _consume_until(self, stops: str) -> int:
        """Consumes one token and all that follow it, up to one of `stops`. Returns where the last of them ends."""
        end = self._tokens.pop().end()
        while self._tokens and self._tokens[-1][0] not in stops:
            end = self._tokens.pop().end()
        return end

    def _parse_header(self) -> None:
        start = self._tokens[-1].start()
        end = self._consume_until("\r\n")
        *parents, last = _key_parts(self.text[start:end].strip("[]"))
        path: TomlPath = ()
        for name in parents:
            path += (name, self._last_indexes[*path, name]) if (*path, name) in self._last_indexes else (name,)
        path += (last,)
        if self.text.startswith("[[", start):
            self._last_indexes[path] = self._last_indexes.get(path, -1) + 1
            path += (self._last_indexes[path],)
        self.sections.append(TomlSection(path, start, end))

    def _parse_pair(self, parent: TomlPath) -> int:
        key_start = self._tokens[-1].start()
        names = _key_parts(self.text[key_start : self._consume_until("=")])
        self._tokens.pop()
        return self._parse_value((*parent, *names), key_start)

    def _parse_value(self, path: TomlPath, key_start: int | None = None) -> int:
        opening = self._peek()
        start = self._tokens[-1].start()
        count = 0
        if opening in ("[", "{"):
            self._tokens.pop()
            while self._peek() not in ("]", "}"):
                _ = self._parse_value((*path, count)) if opening == "[" else self._parse_pair(path)
                count += 1
            end = self._tokens.pop().end()
        else:
            end = self._consume_until("\r\n,]}")
        self.values[path] = ValueSpan(start if key_start is None else key_start, start, end)
        return end

    def line_start(self, offset: int) -> int:
        return max(self.text.rfind("\n", 0, offset), self.text.rfind("\r", 0, offset)) + 1

    def line_end(self, offset: int) -> int:
        """The offset just past the line break of the line that contains `offset`."""
        return re.compile(r"[^\r\n]*\r?\n?").match(self.text, offset).end()  # type: ignore[union-attr]

    def start_with_comments(self, offset: int) -> int:
        """The start of the line that contains `offset`, or of the comment lines directly above that line."""
        offset = self.line_start(offset)
        while offset:
            above = self.line_start(offset - (2 if self.text.endswith("\r\n", 0, offset) else 1))
            in_a_string = any(span.start < above < span.end == offset - 1 for span in self.values.values())
            if in_a_string or not self.text[above:offset].lstrip().startswith("#"):
                break
            offset = above
        return offset


def _key_parts(key: str) -> list[str]:
    """The parts of a dotted TOML key, unquoted."""
    if re.fullmatch(r"[\w.-]+", key):
        return key.split(".")
    names: list[str] = []
    data: Any = tomllib.loads(f"{key} = 0")
    while data:
        ((name, data),) = data.items()
        names.append(name)
    return names
