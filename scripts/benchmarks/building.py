"""A real build, unpacked from its archive into an awkward folder: its size, and how soon it draws."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from PyInstaller.archive.readers import pkg_archive_contents

from benchmarks import Measurement
from editor.building.config import BuildConfig
from editor.building.freezing import EDITOR_ONLY_MODULES
from editor.building.smoke_test import isolated_environment
from game.loading.project import Project, bundled
from game.schema.story import Story

LAUNCHES = 7


def measure() -> Iterator[Measurement]:
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        start = time.perf_counter()
        made = json.loads(_from_source("build", "--json", "--out", work / "dist"))
        yield Measurement("making a player's build", time.perf_counter() - start, "s")
        yield Measurement("its folder", made["bytes"] / 1e6, "MB", at_most=100)
        yield Measurement("its archive", Path(made["archive"]).stat().st_size / 1e6, "MB")
        shutil.unpack_archive(made["archive"], moved := work / "我的 games")
        shutil.rmtree(work / "dist")
        program = moved / BuildConfig().folder / BuildConfig().executable
        _require_no_editor(program)
        script = bundled() / "tests/playthrough.txt"
        recording = work / "playthrough"
        _from_source("run", script, "--level", "start", "--record", recording)
        verify = [str(program), "replay", str(recording), "--verify"]
        subprocess.run(verify, cwd=work, env=isolated_environment(work), stdout=subprocess.DEVNULL, check=True)
        took = statistics.median(_first_frame(program, work) for _ in range(LAUNCHES))
        yield Measurement(f"launch to its first frame, median of {LAUNCHES}", took, "s", at_most=1.5)


def _from_source(*arguments: str | Path) -> bytes:
    return subprocess.check_output([sys.executable, "-m", "editor", *arguments], cwd=bundled())


def _require_no_editor(program: Path) -> None:
    names = [*pkg_archive_contents(str(program)), *(path.name for path in program.parent.rglob("*"))]
    if "game.sim.step" not in names or any(name.partition(".")[0] in EDITOR_ONLY_MODULES for name in names):
        raise AssertionError("A player's build must hold the game, and nothing of the editor's.")


def _first_frame(program: Path, work: Path) -> float:
    """Seconds from launch to the first row of a trace, which is written only after the first frame is shown."""
    script = work / "script.txt"
    trace = work / "trace"
    level = Project(bundled()).load().one("story", Story).start
    script.write_text("1")
    trace.write_text("")
    start = time.perf_counter()
    command = [str(program), "--level", level, "--script", script.name, "--trace", "trace"]
    with subprocess.Popen(command, cwd=work, env=isolated_environment(work)) as game:
        while game.poll() is None and not trace.stat().st_size:
            time.sleep(0.005)
        took = time.perf_counter() - start
    if game.returncode:
        raise AssertionError("The build did not play.")
    return took
