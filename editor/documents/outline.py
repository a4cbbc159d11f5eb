"""Where each table and value stands in the text of a valid TOML file."""

import re
import tomllib
from dataclasses import dataclass
from typing import Any

Steps = tuple[str | int, ...]  # The subscripts that lead to something in the parsed file.

TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|\#[^\r\n]*'''
    r"""|[\[\]{},=\r\n]|[^\s"'\#\[\]{},=]+""",
    re.DOTALL,
)


@dataclass(frozen=True)
class Span:
    """A value from `start` to `end`. Its key, if it has one, begins at `head`."""

    head: int
    start: int
    end: int


@dataclass
class Section:
    """A header, or the top of the file, and the keys under it. `end` is that of the last value."""

    steps: Steps
    start: int
    end: int


class Outline:
    def __init__(self, text: str) -> None:
        self.text = text
        self.values: dict[Steps, Span] = {}
        self.sections = [Section((), 0, 0)]
        self._tokens = [token for token in TOKEN.finditer(text) if token[0][0] != "#"][::-1]
        self._entries: dict[Steps, int] = {}
        while self._next():
            if self._next() == "[":
                self._header()
            else:
                self.sections[-1].end = self._pair(self.sections[-1].steps)

    def _next(self) -> str:
        """The coming token that means something."""
        while self._tokens and self._tokens[-1][0] in ("\r", "\n", ","):
            self._tokens.pop()
        return self._tokens[-1][0] if self._tokens else ""

    def _end_of_run(self, stops: str) -> int:
        """Takes one token, and all that follow it up to one of the stops."""
        end = self._tokens.pop().end()
        while self._tokens and self._tokens[-1][0] not in stops:
            end = self._tokens.pop().end()
        return end

    def _header(self) -> None:
        start = self._tokens[-1].start()
        end = self._end_of_run("\r\n")
        *parents, last = _names(self.text[start:end].strip("[]"))
        steps: Steps = ()
        for name in parents:
            steps += (name, self._entries[*steps, name]) if (*steps, name) in self._entries else (name,)
        steps += (last,)
        if self.text.startswith("[[", start):
            self._entries[steps] = self._entries.get(steps, -1) + 1
            steps += (self._entries[steps],)
        self.sections.append(Section(steps, start, end))

    def _pair(self, parent: Steps) -> int:
        head = self._tokens[-1].start()
        names = _names(self.text[head : self._end_of_run("=")])
        self._tokens.pop()
        return self._value((*parent, *names), head)

    def _value(self, steps: Steps, head: int | None = None) -> int:
        opening, start, count = self._next(), self._tokens[-1].start(), 0
        if opening in ("[", "{"):
            self._tokens.pop()
            while self._next() not in ("]", "}"):
                _ = self._value((*steps, count)) if opening == "[" else self._pair(steps)
                count += 1
            end = self._tokens.pop().end()
        else:
            end = self._end_of_run("\r\n,]}")
        self.values[steps] = Span(start if head is None else head, start, end)
        return end

    def line_start(self, at: int) -> int:
        return max(self.text.rfind("\n", 0, at), self.text.rfind("\r", 0, at)) + 1

    def line_end(self, at: int) -> int:
        """Just past the line break."""
        return re.compile(r"[^\r\n]*\r?\n?").match(self.text, at).end()  # type: ignore[union-attr]

    def above_comments(self, at: int) -> int:
        """The start of a line, or of the comment lines that sit directly on it."""
        at = self.line_start(at)
        while at:
            above = self.line_start(at - (2 if self.text.endswith("\r\n", 0, at) else 1))
            in_a_string = any(span.start < above < span.end == at - 1 for span in self.values.values())
            if in_a_string or not self.text[above:at].lstrip().startswith("#"):
                break
            at = above
        return at


def _names(key: str) -> list[str]:
    if re.fullmatch(r"[\w.-]+", key):
        return key.split(".")
    names: list[str] = []
    data: Any = tomllib.loads(f"{key} = 0")
    while data:
        ((name, data),) = data.items()
        names.append(name)
    return names
