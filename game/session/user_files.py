"""The user's own folder, and the versioned JSON files that the game keeps there."""

import itertools
import os
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

from game.language import _
from game.loading.files import retry_if_denied, write_atomically
from game.loading.project import program_name

MAX_FILE_BYTES = 1_000_000
T = TypeVar("T")


class DamagedFileError(Exception):
    """The file's contents are invalid. The message says how."""


class InaccessibleFileError(Exception):
    """The file may be valid, but this program can neither read it nor replace it. The message says why."""


class _VersionHeader(msgspec.Struct):
    version: int


def user_folder() -> Path:
    return Path(os.environ.get("TRISOUL_USER_DIR") or platformdirs.user_data_path(program_name(), appauthor=False))


def read_versioned_json(path: Path, kind: type[T], version: int, max_bytes: int = MAX_FILE_BYTES) -> T | None:
    """Reads a JSON file of at most this version. Returns None if there is no such file."""
    try:
        if path.stat().st_size > max_bytes:
            raise DamagedFileError(_("it is over the limit of {limit} bytes").format(limit=f"{max_bytes:,}"))
        text = retry_if_denied(lambda: path.read_text(encoding="utf-8-sig"))
        if msgspec.json.decode(text, type=_VersionHeader).version > version:
            raise InaccessibleFileError(_("{file} is from a newer version of the game.").format(file=path.name))
        return msgspec.json.decode(text, type=kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        message = _("{file} cannot be read: {reason}.").format(file=path.name, reason=error.strerror)
        raise InaccessibleFileError(message) from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise DamagedFileError(str(error)) from None


def write_versioned_json(path: Path, value: msgspec.Struct) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(value)).decode() + "\n")


def move_damaged_file(path: Path) -> None:
    """Renames a damaged file to an unused name, so that nothing overwrites it."""
    names = (path.with_suffix(f".damaged-{count}.json") for count in itertools.count(1))
    target = next(name for name in names if not name.exists())
    retry_if_denied(lambda: path.rename(target))
