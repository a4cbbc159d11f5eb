"""Smoke-tests a finished build: runs it as a player would, with no access to this computer's Python."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from editor.building.config import BuildError
from game.app.display import has_display
from game.app.probe import scene
from game.language import shipped_languages
from game.loading.images import read_rgba
from game.schema.content import Content
from game.session.recordings.writing import write_recording

RECORDED_TICKS = 600
TIMEOUT_SECONDS = 120  # For each run.
SCRIPT = "20 right\n10 right jump\n"
PYTHON_VARIABLES = ("PYTHON", "VIRTUAL_ENV", "LD_LIBRARY_PATH", "DYLD_")


def isolated_environment(folder: Path) -> dict[str, str]:
    """An environment with no program on the path, and a user folder apart from the user's own saves."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(PYTHON_VARIABLES)}
    off_screen = {} if has_display() else {"ARCADE_HEADLESS": "1"}
    return kept | off_screen | {"PATH": str(folder), "TRISOUL_USER_DIR": str(folder / "user")}


def run_smoke_test(program: Sequence[str | Path], content: Content, folder: Path) -> None:
    """Checks that the build draws frames, and that a recording of `content` replays the same on the build's copy."""

    def run(action: str, *arguments: str) -> None:
        try:
            result = subprocess.run(
                [*program, *arguments],
                cwd=folder,
                env=isolated_environment(folder),
                capture_output=True,
                timeout=TIMEOUT_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise BuildError(f"The new build did not {action} within {TIMEOUT_SECONDS} seconds.") from None
        if result.returncode or b"Traceback" in result.stderr:  # The editor survives an error in a panel.
            output = (result.stdout + result.stderr).decode(errors="replace").strip()
            raise BuildError(
                f"The new build could not {action}. It ended with status {result.returncode}, and said:\n{output}"
            )

    folder.mkdir()
    playback = scene(content, None, RECORDED_TICKS)
    for intent in playback:
        playback.game.step(intent)
    write_recording(folder / "recording", playback.game)
    run("verify a recording", "replay", "recording", "--verify")
    run("play that with its own content", "replay", "recording", "--verify", "--what-if")
    (folder / "script.txt").write_text(SCRIPT, encoding="utf-8")
    language = shipped_languages()[-1]  # Any but English needs the catalogs and their reader.
    run("draw", "play", "--script", "script.txt", "--screenshot", "frame.png", "--language", language)
    if read_rgba(folder / "frame.png").getcolors(1):
        raise BuildError("The new build drew a blank frame.")
