"""Puts a game on the timeline, and shows it. Any panel may call these."""

from pathlib import Path

from editor.overlay.bench import Bench
from game.session.log import Log
from game.session.recordings.reading import read_recording


def go_to(bench: Bench, tick: int, log: Log | None = None) -> None:
    """Pauses at a tick of the game's log, or of another. The log that is left can be gone back to."""
    bench.tape.go_to(tick, log)
    bench.show("Timeline")


def open_recording(bench: Bench, path: Path, tick: int | None = None) -> None:
    """Opens a recording at a tick, or else at its own moment. Raises `BadInput` for a bad file."""
    bench.tape.open(read_recording(path, bench.workspace.content), tick)
    bench.show("Timeline")
