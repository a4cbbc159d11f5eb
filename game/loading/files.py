"""Reads text and TOML within limits, writes text whole, and finds the line that a key is on."""

import bisect
import os
import re
import shutil
import time
import tomllib
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from game.loading.keys import reach
from game.loading.problems import BadInput, Problem
from game.schema.content import Document

MAX_TOML_BYTES = 1_000_000
RETRY_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3)  # Seconds.
CONFLICT_MARKER = re.compile(r"^(<{7}|>{7})\s", re.MULTILINE)
T = TypeVar("T")


def read_text(path: Path, shown_as: str, limit: int = MAX_TOML_BYTES) -> str:
    try:
        if path.stat().st_size > limit:
            raise BadInput([Problem(f"The file is over the limit of {limit:,} bytes.", file=shown_as)])
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput([Problem("This is not UTF-8 text. Save it as UTF-8.", file=shown_as, line=line)]) from None
    except OSError as error:
        raise BadInput([Problem(f"The file cannot be read: {error.strerror}.", file=shown_as)]) from None
    refuse_merge_conflict(text, shown_as)
    return text


def refuse_merge_conflict(text: str, shown_as: str = "") -> None:
    if marker := CONFLICT_MARKER.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        message = f"Line {line} is a conflict marker from a merge. Resolve the conflict, and delete the markers."
        raise BadInput([Problem(message, file=shown_as, line=line)])


def retry_if_denied(operation: Callable[[], T]) -> T:
    """Tries for about a second. Windows denies access to a file while a virus scanner or a sync tool has it open."""
    for seconds in RETRY_WAITS:
        with suppress(PermissionError):
            return operation()
        time.sleep(seconds)
    return operation()


def write_atomically(path: Path, text: str) -> None:
    """A reader, or a crash, finds the old file or the new one and never half of either."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.stat().st_mode & 0o200:
            raise PermissionError(0, "It is read-only")
        with draft.open("wb") as file:
            file.write(text.encode("utf-8"))
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        retry_if_denied(lambda: draft.replace(path))
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


def refuse_to_overwrite(source: Path, kind: str, *outputs: Path | None) -> None:
    for path in outputs:
        if path and path.exists() and path.samefile(source):
            raise BadInput(f"{path} is the {kind} itself. Name another file to write.")


def parse_toml(text: str, shown_as: str) -> Document:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadInput([Problem("Its brackets are nested too deeply.", file=shown_as)]) from None
    except ValueError as error:
        lines = text.splitlines()
        at = re.search(r"at line (\d+)", str(error))
        line = min(int(at[1]) if at else len(lines), len(lines))
        message = f"This is not valid TOML: {error}. Mend or finish `{lines[line - 1].strip()[:60]}`."
        raise BadInput([Problem(message, file=shown_as, line=line)]) from None


def parse_value(text: str) -> Any:
    """A value as typed on a command line: TOML, or else the word itself."""
    try:
        return parse_toml(f"value = {text}", "")["value"]
    except BadInput:
        return text


@lru_cache(maxsize=1024)  # A warning is located again with each move of a slider.
def line_of(text: str, path: tuple[str, ...]) -> int:
    """The line of a key, or of as much of it as the file has: the shortest start of the file that holds as much."""
    count = text.count("\n") + 1

    def depth(lines: int) -> int:
        return len(reach(_start_of(text, lines), path))

    return bisect.bisect_left(range(1, count + 1), depth(count), key=depth) + 1


@lru_cache(maxsize=256)  # The searches for one file's keys pass the same lines.
def _start_of(text: str, count: int) -> Document:
    """As many of the first lines as parse."""
    lines = text.split("\n")
    for end in range(count, 0, -1):
        for closing in ("", "\n]"):
            with suppress(BadInput):
                return parse_toml("\n".join(lines[:end]) + closing, "")
    return {}
