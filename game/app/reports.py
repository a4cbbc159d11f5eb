"""Playtest reports: recordings that a key or a crash saves in the user's own folder. Nothing is sent anywhere."""

import itertools
import re
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.app.launch import Launch
from game.loading.problems import BadInput
from game.schema.declare import ticks
from game.session.game import Game
from game.session.recordings.file import SUFFIX
from game.session.recordings.writing import write_recording
from game.session.stored import user_folder

LONGEST = ticks(30 * 60)  # A report holds the last of a long game.


def reports_folder() -> Path:
    return user_folder() / "reports"


def new_path(kind: str, suffix: str = SUFFIX) -> Path:
    """A file that is not there yet, in the folder of reports."""
    folder = reports_folder()
    folder.mkdir(parents=True, exist_ok=True)
    stem = f"{kind}-{time.strftime('%Y%m%d-%H%M%S')}"
    paths = (folder / f"{stem}{f'-{count}' if count > 1 else ''}{suffix}" for count in itertools.count(1))
    return next(path for path in paths if not path.exists())


def reports() -> list[Path]:
    """The recordings in that folder, the latest first."""
    return sorted(reports_folder().glob(f"*{SUFFIX}"), key=lambda path: path.stem.partition("-")[2], reverse=True)


def save_report(game: Game, note: str = "", screenshot: bytes = b"", crash: str = "") -> Path:
    path = new_path("crash" if crash else "report")
    write_recording(path, game, note, screenshot, crash, since=game.state.tick - LONGEST)
    return path


@contextmanager
def reporting_crashes(launch: Launch) -> Iterator[None]:
    """Saves a report of an error that nobody foresaw, and lets the error go on."""
    try:
        yield
    except (BadInput, BrokenPipeError):
        raise
    except Exception as error:
        try:
            path = save_report(launch.game, crash=_anonymous(error))
            print(f"Trisoul crashed. A recording of what led to it is in {path}", file=sys.stderr)
        except Exception as other:  # It must not hide the first.
            print(f"Trisoul crashed, and no report could be saved: {other}", file=sys.stderr)
        raise


def _anonymous(error: Exception) -> str:
    """A traceback by the names of modules, with no folder and no user's name in it."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}" for frame, line in frames]
    message = re.sub(r"(?:[A-Za-z]:)?[\\/][^'\"\n]*[\\/]", "…/", str(error))
    if user := Path.home().name:
        message = re.sub(rf"\b{re.escape(user)}\b", "…", message)
    return "\n".join([*lines, f"{type(error).__name__}: {message}"])
