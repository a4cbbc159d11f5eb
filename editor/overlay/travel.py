"""Puts a game on the timeline, and shows it. Any panel may call these."""

from pathlib import Path

from editor.analysis.runs import Fought, Recorded, Run, Scripted
from editor.overlay.bench import Bench
from game.loading.problems import BadInput
from game.schema.declare import ticks
from game.session.log import Log
from game.session.recordings.reading import read_recording

RUN_UP = ticks(3)  # Shown before the moment that a run is opened for.


def go_to(bench: Bench, tick: int, log: Log | None = None) -> None:
    """Pauses at a tick of the game's log, or of another. The log that is left can be gone back to."""
    bench.tape.go_to(tick, log)
    bench.show("Timeline")


def open_recording(bench: Bench, path: Path, tick: int | None = None) -> None:
    """Opens a recording at a tick, or else at its own moment. Raises `BadInput` for a bad file."""
    workspace = bench.workspace
    bench.tape.open(read_recording(path, workspace.content, workspace.project.sources.presets), tick)
    bench.show("Timeline")


def open_run(bench: Bench, run: Run) -> None:
    """A bot's fight is fought again in the background, and `open_fought` then opens it."""
    match run:
        case Fought():
            bench.lab.fight_again(run)
        case Scripted():
            go_to(bench, 1, run.log())
        case Recorded():
            try:
                open_recording(bench, run.path, run.tick - RUN_UP)
            except BadInput as bad:
                bench.tape.notice = str(bad)
                bench.show("Timeline")


def open_fought(bench: Bench) -> None:
    job = bench.lab.refight
    if log := job.result:
        job.result = None
        go_to(bench, log.end - RUN_UP, log)
