"""Turns an exception in a plug-in into a located problem, with the values that its frames held."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType

from game.loading.problems import BadInput, Problem
from game.schema.registry import Plugin

MAX_FRAMES = 12
MAX_VALUE_LENGTH = 2000


@dataclass(frozen=True)
class PluginFrame:
    """One call in a plug-in's traceback."""

    file: str
    line: int
    function: str
    source: str  # The line as it was when it ran, whatever the file holds now.
    values: dict[str, str]  # Its local variables.


class PluginError(BadInput):
    """`frames` has the innermost call last. It is empty if the engine failed on what a plug-in had left."""

    frames: tuple[PluginFrame, ...] = ()
    tick: int | None = None  # The tick that failed, if it was one.

    @staticmethod
    def of(error: BaseException, place: str = "", context: str = "") -> "PluginError":
        """`place` is the file to name if no plug-in is in the traceback, and `context` starts the message."""
        frames = [
            PluginFrame(plugin.file, line, frame.f_code.co_qualname, _source(plugin, line), _values(frame))
            for frame, line, plugin in _plugin_calls(error)[-MAX_FRAMES:]
        ]
        file, line = (frames[-1].file, frames[-1].line) if frames else (place, None)
        converted = PluginError([Problem(f"{context}{type(error).__name__}: {error}", file=file, line=line)])
        converted.frames = tuple(frames)
        return converted


def plugin_of_frame(frame: FrameType) -> Plugin | None:
    plugin: Plugin | None = frame.f_globals.get("__plugin__")
    return plugin


def is_from_plugin(error: BaseException) -> bool:
    return not isinstance(error, PluginError) and bool(_plugin_calls(error))


@contextmanager
def locating_plugin_errors() -> Iterator[None]:
    """Raises an exception that came through a plug-in as a `PluginError`, and any other as it is."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if is_from_plugin(error):
            raise PluginError.of(error) from error
        raise


def _plugin_calls(error: BaseException) -> list[tuple[FrameType, int, Plugin]]:
    calls = traceback.walk_tb(error.__traceback__)
    # An interruption between two instructions can have no line.
    return [(frame, line or frame.f_code.co_firstlineno, it) for frame, line in calls if (it := plugin_of_frame(frame))]


def _source(plugin: Plugin, line: int) -> str:
    return "".join(plugin.text.split("\n")[line - 1 : line]).strip()


def _values(frame: FrameType) -> dict[str, str]:
    if frame.f_locals is frame.f_globals:
        return {}
    return {name: _shown(value) for name, value in frame.f_locals.items() if name.isidentifier()}


def _shown(value: object) -> str:
    try:
        return repr(value)[:MAX_VALUE_LENGTH]
    except Exception as error:  # A plug-in's own `__repr__` can fail too.
        return f"(cannot be shown: {type(error).__name__})"
