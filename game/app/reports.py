"""Playtest reports: recordings that F12 or a crash saves in the user's folder. Nothing is sent anywhere."""

import itertools
import re
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.app.launch import Launch
from game.loading.plugins.errors import PluginError
from game.loading.problems import BadInput
from game.schema.declare import ticks
from game.session.game import Game
from game.session.recordings.file import SUFFIX
from game.session.recordings.writing import write_recording
from game.session.user_files import user_folder

MAX_TICKS = ticks(30 * 60)  # A report of a longer game holds only its last 30 minutes.


def reports_folder() -> Path:
    return user_folder() / "reports"


def new_report_path(kind: str, suffix: str = SUFFIX) -> Path:
    """An unused file name in the reports folder, which is created if need be."""
    folder = reports_folder()
    folder.mkdir(parents=True, exist_ok=True)
    stem = f"{kind}-{time.strftime('%Y%m%d-%H%M%S')}"
    paths = (folder / f"{stem}{f'-{count}' if count > 1 else ''}{suffix}" for count in itertools.count(1))
    return next(path for path in paths if not path.exists())


def list_reports() -> list[Path]:
    """The recordings in the reports folder, the latest first."""
    return sorted(reports_folder().glob(f"*{SUFFIX}"), key=lambda path: path.stem.partition("-")[2], reverse=True)


def save_report(game: Game, note: str = "", screenshot: bytes = b"", crash: str = "") -> Path:
    path = new_report_path("crash" if crash else "report")
    write_recording(path, game, note, screenshot, crash, since=game.state.tick - MAX_TICKS)
    return path


@contextmanager
def reporting_crashes(launch: Launch) -> Iterator[None]:
    """Saves a report of an unexpected exception, and raises the exception again."""
    try:
        yield
    except Exception as error:
        if isinstance(error, BadInput | BrokenPipeError) and not isinstance(error, PluginError):
            raise
        try:
            path = save_report(launch.game, crash=_anonymous_traceback(error))
            print(f"The game crashed. A recording of what led to it is in {path}", file=sys.stderr)
        except Exception as save_error:  # A failure to save must not hide the crash itself.
            print(f"The game crashed, and no report could be saved: {save_error}", file=sys.stderr)
        raise


def _anonymous_traceback(error: BaseException) -> str:
    """A traceback that names modules and not files, so that it holds no folder and no user name."""
    if isinstance(error, PluginError) and error.__cause__:
        error = error.__cause__
    frames = traceback.walk_tb(error.__traceback__)
    lines = [f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}" for frame, line in frames]
    message = re.sub(r"(?:[A-Za-z]:)?[\\/][^'\"\n]*[\\/]", "…/", str(error))
    if user := Path.home().name:
        message = re.sub(rf"\b{re.escape(user)}\b", "…", message)
    return "\n".join([*lines, f"{type(error).__name__}: {message}"])
