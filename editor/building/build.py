"""The steps of a build. All but the last happen in a temporary folder."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from editor.building.contents import copy_project, icon_of
from editor.building.delivery import deliver, refuse_to_lose
from editor.building.plan import Failed, Plan
from editor.building.trial import try_out
from game.loading.problems import BadInput
from game.loading.project import FOLDERS, Project

ELSEWHERE = "moved here 三魂"  # The build is tried under a path like a player's.
LINES_SHOWN = 15
SPEC = """
from pathlib import Path
from editor.building.freezing import Plan, freeze
freeze({plan!r}, Path(SPECPATH))
"""


def build(project: Project, plan: Plan, out: Path, tell: Callable[[str], None]) -> tuple[Path, Path]:
    """Returns the folder and the archive."""
    content, icon, (kind, suffix) = project.load(), icon_of(project), plan.archive_format
    _prepare(project, out)
    refuse_to_lose(out, [plan.folder, plan.archive + suffix])
    with tempfile.TemporaryDirectory(prefix="trisoul-") as temporary:
        work = Path(temporary)
        copy_project(project, work / "project")
        icon.save(work / "icon.png")
        tell("Gathering the program with PyInstaller. This takes a minute or two.")
        folder = Path(shutil.move(_freeze(plan, work), work / ELSEWHERE / plan.folder))
        shutil.copytree(work / "project", folder / plan.project, dirs_exist_ok=True)
        shutil.copy(work / "icon.png", folder)
        if sys.platform == "darwin":
            _sign(folder / plan.app)
        tell("Trying it from another folder.")
        try_out([folder / plan.executable], content, work / "trial")
        tell("Packing it.")
        archive = Path(shutil.make_archive(str(work / plan.archive), kind, folder.parent, folder.name))
        deliver([folder, archive], out)
    return out / folder.name, out / archive.name


def _prepare(project: Project, out: Path) -> None:
    for folder in FOLDERS:
        if out.resolve().is_relative_to((project.root / folder).resolve()):
            raise BadInput(f"--out {out} is inside {folder}/, which goes into the build. Choose another folder.")
    if out.is_file():
        raise BadInput(f"--out {out} is a file. Name a folder.")
    out.mkdir(parents=True, exist_ok=True)
    if not os.access(out, os.W_OK):
        raise BadInput(f"--out {out} cannot be written to. Choose another folder.")


def _sign(app: Path) -> None:
    """Renews PyInstaller's anonymous signature. Adding the content broke it, and macOS would call the app damaged."""
    done = subprocess.run(["codesign", "--force", "--deep", "--sign", "-", app], capture_output=True, text=True)
    if done.returncode:
        raise Failed(f"codesign failed, and said:\n{done.stderr}")


def _freeze(plan: Plan, work: Path) -> Path:
    (work / "game.spec").write_text(SPEC.format(plan=plan), encoding="utf-8")
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", "game.spec"]
    environment = os.environ | {"PYINSTALLER_CONFIG_DIR": str(work / "cache")}
    done = subprocess.run(command, cwd=work, env=environment, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise Failed("\n".join(["PyInstaller failed, and said:", *done.stderr.splitlines()[-LINES_SHOWN:]]))
    return work / "dist" / plan.folder
