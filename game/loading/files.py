"""Reads text and TOML within limits, writes files atomically, and finds the line that a key is on."""

import bisect
import errno
import os
import re
import shutil
import stat
import time
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar

from game.loading.drafts import draft_for
from game.loading.keys import resolve_path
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
    """Retries for about a second. Windows denies access to a file while a virus scanner or a sync tool has it open."""
    for seconds in RETRY_WAITS:
        with suppress(PermissionError):
            return operation()
        time.sleep(seconds)
    return operation()


def write_atomically(path: Path, data: str | bytes) -> None:
    """Writes a file so that a reader or a crash sees all of the old data or all of the new. Text is UTF-8."""
    encoded = data.encode("utf-8") if isinstance(data, str) else data
    if _is_stream(path):
        path.write_bytes(encoded)
        return
    target = path.resolve()
    with _errors_with_filename(path), draft_for(target) as draft:
        _refuse_if_read_only(target)
        with draft.open("wb") as file:
            file.write(encoded)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        retry_if_denied(lambda: draft.replace(target))


def rename_all(moves: Iterable[tuple[Path, Path]]) -> None:
    """Renames each source to its target. If one fails or is interrupted, those before it are undone."""
    with ExitStack() as undo:
        for source, target in moves:
            retry_if_denied(partial(source.rename, target))
            undo.callback(target.rename, source)
        undo.pop_all()


def check_writable(path: Path) -> None:
    """Raises the `OSError` that writing a file in an existing folder would, and changes nothing."""
    if _is_stream(path):
        return
    target = path.resolve()
    with _errors_with_filename(path):
        target.parent.stat()
        if target.is_dir():
            raise IsADirectoryError(errno.EISDIR, "It is a folder")
        _refuse_if_read_only(target)
        with draft_for(target) as draft:
            draft.touch()


def _is_stream(path: Path) -> bool:
    """Whether it is a pipe, or a device such as /dev/null, which a rename would destroy."""
    return path.is_char_device() or path.is_fifo()


def _refuse_if_read_only(path: Path) -> None:
    if path.exists() and not path.stat().st_mode & stat.S_IWUSR:
        raise PermissionError(errno.EACCES, "It is read-only")


@contextmanager
def _errors_with_filename(path: Path) -> Iterator[None]:
    """Makes errors name the file that was asked for, and not its draft."""
    try:
        yield
    except OSError as error:
        error.filename = str(path)
        raise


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
    """Parses a value from the command line as TOML. Text that is not valid TOML is returned as a string."""
    try:
        return parse_toml(f"value = {text}", "")["value"]
    except BadInput:
        return text


@lru_cache(maxsize=1024)  # A warning is located again with each move of a slider.
def line_of(text: str, path: tuple[str, ...]) -> int:
    """The line on which a key is written, or the line of its deepest parent that the file has.

    It bisects for the fewest leading lines that contain that much of the key.
    """
    count = text.count("\n") + 1

    def depth(lines: int) -> int:
        return len(resolve_path(_parse_first_lines(text, lines), path))

    return bisect.bisect_left(range(1, count + 1), depth(count), key=depth) + 1


@lru_cache(maxsize=256)  # The searches for one file's keys pass the same lines.
def _parse_first_lines(text: str, count: int) -> Document:
    """Parses the first `count` lines, or the longest run of leading lines that is valid TOML."""
    lines = text.split("\n")
    for end in range(count, 0, -1):
        for closing in ("", "\n]"):
            with suppress(BadInput):
                return parse_toml("\n".join(lines[:end]) + closing, "")
    return {}
