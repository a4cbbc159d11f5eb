"""What is wrong with a file or an argument, and where."""

import difflib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

MAX_CHOICES_SHOWN = 16


@dataclass(frozen=True)
class Problem:
    """An error or a warning. A check sets the key, and `Project.locate` then fills in the file and line."""

    message: str
    key: str = ""
    file: str = ""
    line: int | None = None
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        warning = "warning" if self.severity == "warning" else ""
        return ": ".join(part for part in (place, warning, self.message) if part)


class UnknownName(Problem):
    """A setting names something that the registry does not have, perhaps for want of a plug-in."""


class BadInput(ValueError):
    """Input that cannot be used, with every problem that was found in it."""

    def __init__(self, problems: Iterable[Problem] | str) -> None:
        self.problems = [Problem(problems)] if isinstance(problems, str) else list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def errors_in(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


def suggest(word: str, known: Collection[str], prefix: str = "") -> str:
    """A remedy for an unknown word: the nearest known one, or else the choices."""
    if close := difflib.get_close_matches(word, known, n=1):
        return f"Did you mean {prefix}{close[0]}?"
    listed = sorted(known)
    more = ", …" if len(listed) > MAX_CHOICES_SHOWN else ""
    return f"Choose from {', '.join(listed[:MAX_CHOICES_SHOWN])}{more}." if listed else "There are none to choose from."
