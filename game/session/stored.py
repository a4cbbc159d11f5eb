"""The user's own folder, and the versioned JSON files that the game keeps there."""

import itertools
import os
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

from game.loading.files import retry_if_denied, write_atomically

MOST_BYTES = 1_000_000
T = TypeVar("T")


class Damaged(Exception):
    """The file is not what it should be. Its text says how."""


class OffLimits(Exception):
    """The file may well be sound, but this program can neither read it nor replace it. Its text says why."""


class _Head(msgspec.Struct):
    version: int


def user_folder() -> Path:
    return Path(os.environ.get("TRISOUL_USER_DIR") or platformdirs.user_data_path("trisoul", appauthor=False))


def read_stored(path: Path, kind: type[T], version: int, max_bytes: int = MOST_BYTES) -> T | None:
    """None if there is no such file."""
    try:
        if path.stat().st_size > max_bytes:
            raise Damaged(f"it is over the limit of {max_bytes:,} bytes")
        text = retry_if_denied(lambda: path.read_text(encoding="utf-8-sig"))
        if msgspec.json.decode(text, type=_Head).version > version:
            raise OffLimits(f"{path.name} is from a newer version of the game.")
        return msgspec.json.decode(text, type=kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise OffLimits(f"{path.name} cannot be read: {error.strerror}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Damaged(str(error)) from None


def write_stored(path: Path, value: msgspec.Struct) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(value)).decode() + "\n")


def set_aside(path: Path) -> None:
    """Moves a damaged file to a name of its own, where nothing is ever written over it."""
    names = (path.with_suffix(f".damaged-{count}.json") for count in itertools.count(1))
    target = next(name for name in names if not name.exists())
    retry_if_denied(lambda: path.rename(target))
