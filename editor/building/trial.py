"""Starts a finished build as a player would, with nothing of this computer's Python to lean on."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from editor.building.plan import Failed
from game.app.display import has_display
from game.app.probe import scene
from game.loading.images import read_rgba
from game.schema.content import Content
from game.session.recordings.writing import write_recording

RECORDED_TICKS, PATIENCE = 600, 120  # Seconds for each run.
SCRIPT = "20 right\n10 right jump\n"
PYTHONS_OWN = ("PYTHON", "VIRTUAL_ENV", "LD_LIBRARY_PATH", "DYLD_")


def bare_environment(folder: Path) -> dict[str, str]:
    """With no program on the path, and the user's own saves out of reach."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(PYTHONS_OWN)}
    off_screen = {} if has_display() else {"ARCADE_HEADLESS": "1"}
    return kept | off_screen | {"PATH": str(folder), "TRISOUL_USER_DIR": str(folder / "user")}


def try_out(program: Sequence[str | Path], content: Content, folder: Path) -> None:
    """It must draw frames, and play a recording made from `content` just the same with its own copy of that."""

    def run(doing: str, *arguments: str) -> None:
        try:
            done = subprocess.run(
                [*program, *arguments], cwd=folder, env=bare_environment(folder), capture_output=True, timeout=PATIENCE
            )
        except subprocess.TimeoutExpired:
            raise Failed(f"The new build did not {doing} within {PATIENCE} seconds.") from None
        if done.returncode or b"Traceback" in done.stderr:  # The editor lives through a fault in a panel.
            said = (done.stdout + done.stderr).decode(errors="replace").strip()
            raise Failed(f"The new build could not {doing}. It ended with status {done.returncode}, and said:\n{said}")

    folder.mkdir()
    playback = scene(content, None, RECORDED_TICKS)
    for intent in playback:
        playback.game.step(intent)
    write_recording(folder / "recording", playback.game)
    run("verify a recording", "replay", "recording", "--verify")
    run("play that with its own content", "replay", "recording", "--verify", "--what-if")
    (folder / "script.txt").write_text(SCRIPT, encoding="utf-8")
    run("draw", "play", "--script", "script.txt", "--screenshot", "frame.png")
    if read_rgba(folder / "frame.png").getcolors(1):
        raise Failed("The new build drew a blank frame.")
