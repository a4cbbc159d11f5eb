"""Moves the editor's game through time. Any panel may call these."""

from pathlib import Path

from editor.overlay.bench import Bench
from game.session.log import Log
from game.session.recordings.reading import read_recording


def go_to(bench: Bench, tick: int, log: Log | None = None) -> None:
    """Pauses at a tick of the game's log, or of another. The log that is left can be gone back to."""
    game, left = bench.game, bench.game.log
    game.seek(tick, log)
    if game.log is not left:
        game.former_log = left
    bench.window.pacer.paused = True


def open_recording(bench: Bench, path: Path, tick: int | None = None) -> None:
    """Puts a recording on the timeline, at a tick or else at its own moment. Raises `BadInput` for a bad file."""
    recording = read_recording(path, bench.workspace.content)
    go_to(bench, recording.stored.moment if tick is None else tick, recording.log)
