"""The steps of a build. All but the last happen in a temporary folder."""

import ast
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from editor.building.config import BuildConfig, BuildError
from editor.building.output_folder import check_safe_to_replace, install_build
from editor.building.project_copy import copy_project, icon_of
from editor.building.smoke_test import run_smoke_test
from game.loading.plugins.declarations import imported_modules
from game.loading.problems import BadInput
from game.loading.project import FOLDERS, Project

TEST_FOLDER = "moved here 三魂"  # The smoke test runs under a path with spaces and non-ASCII letters.
MAX_ERROR_LINES = 15
SPEC = """
from pathlib import Path
from editor.building.freezing import BuildConfig, freeze
freeze({config!r}, Path(SPECPATH))
"""


def build(project: Project, config: BuildConfig, out: Path, report: Callable[[str], None]) -> tuple[Path, Path]:
    """Builds the project into `out`, and returns the build's folder and its archive."""
    content = project.load()
    trees = (ast.parse(plugin.text) for plugin in content.registry.plugins.values())
    config = replace(config, plugin_imports=tuple(module for tree in trees for _, module in imported_modules(tree)))
    icon = icon_of(project)
    kind, suffix = config.archive_format
    _prepare_output_folder(project, out)
    check_safe_to_replace(out, [config.folder, config.archive + suffix])
    with tempfile.TemporaryDirectory(prefix="trisoul-") as temporary:
        work = Path(temporary)
        copy_project(project, work / "project")
        icon.save(work / "icon.png")
        report("Gathering the program with PyInstaller. This takes a minute or two.")
        folder = Path(shutil.move(_freeze(config, work), work / TEST_FOLDER / config.folder))
        shutil.copytree(work / "project", folder / config.project, dirs_exist_ok=True)
        shutil.copy(work / "icon.png", folder)
        if sys.platform == "darwin":
            _sign(folder / config.app)
        report("Trying it from another folder.")
        run_smoke_test([folder / config.executable], content, work / "trial")
        report("Packing it.")
        archive = Path(shutil.make_archive(str(work / config.archive), kind, folder.parent, folder.name))
        install_build([folder, archive], out)
    return out / folder.name, out / archive.name


def _prepare_output_folder(project: Project, out: Path) -> None:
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
    result = subprocess.run(["codesign", "--force", "--deep", "--sign", "-", app], capture_output=True, text=True)
    if result.returncode:
        raise BuildError(f"codesign failed, and said:\n{result.stderr}")


def _freeze(config: BuildConfig, work: Path) -> Path:
    (work / "game.spec").write_text(SPEC.format(config=config), encoding="utf-8")
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", "game.spec"]
    environment = os.environ | {"PYINSTALLER_CONFIG_DIR": str(work / "cache")}
    result = subprocess.run(command, cwd=work, env=environment, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise BuildError("\n".join(["PyInstaller failed, and said:", *result.stderr.splitlines()[-MAX_ERROR_LINES:]]))
    return work / "dist" / config.folder
