"""Fixtures: a copy of the project that a test may edit, the command line, and a real window."""

import atexit
import gc
import json
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from editor.analysis import executor
from editor.cli.main import main
from editor.documents.new_project import make_project
from game.app.signals import STOP_SIGNALS
from game.language import ENGLISH, use_language
from tests import caches, wine
from tests.project_copy import ProjectCopy

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure():
    """Each process gets a virtual screen, since windows on a shared one take the focus from each other."""
    if sys.platform == "linux":
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
        xvfb = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        atexit.register(xvfb.terminate)
        os.environ["DISPLAY"] = f":{int(xvfb.stdout.readline())}"
        os.environ["LP_NUM_THREADS"] = "0"  # The cores are busy, so threads would only slow Mesa's renderer.
        # Workers then need not import the game again. Those of a command that runs in its own process still do.
        executor.START_METHOD = "forkserver"
        multiprocessing.set_forkserver_preload(["editor.analysis.lab", "editor.analysis.exploits.trials"])
    caches.install()
    if wine.IS_WINE:
        wine.mend_recursive_watches()
    for number in STOP_SIGNALS:  # `nohup` and background jobs ignore these, and a test that sends one would never end.
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler if number == signal.SIGINT else signal.SIG_DFL)


def pytest_collection_finish():
    """The garbage collector would go through all the modules and caches over and over."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    """Replaces the real user folder, so that no test touches real saves or settings."""
    monkeypatch.setenv("TRISOUL_USER_DIR", str(tmp_path / "user" / "trisoul"))
    return tmp_path / "user" / "trisoul"


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Each test starts in English, whatever the system's language."""
    monkeypatch.setenv("LANGUAGE", ENGLISH)
    yield
    use_language(ENGLISH)


@pytest.fixture(scope="session")
def project_copy(tmp_path_factory):
    return ProjectCopy(tmp_path_factory.mktemp("copy") / "project")


@pytest.fixture
def project(project_copy, tmp_path):
    with project_copy.lent_at(tmp_path / "project") as root:
        yield root


@pytest.fixture(scope="session")
def new_starter(tmp_path_factory):
    make_project(folder := tmp_path_factory.mktemp("new") / "starter", from_starter=True)
    return folder


@pytest.fixture
def starter(new_starter, tmp_path):
    return shutil.copytree(new_starter, tmp_path / "starter")


@pytest.fixture
def trisoul(capsys, project):
    """Runs a command on the project."""

    def run(command, *args):
        status = main([command, "--project", str(project), *map(str, args)])
        out, err = capsys.readouterr()
        return SimpleNamespace(
            status=status, out=out, err=err, json=json.loads(out) if "--json" in args and out else None
        )

    return run


@pytest.fixture
def open_window(project):
    """Opens real windows on the project. With no display this fails, and does not skip."""
    from tests.window_driver import WindowDriver

    drivers = []

    def open_one(level="gym", editor=True):
        drivers.append(WindowDriver(project, level, editor))
        return drivers[-1]

    yield open_one
    for driver in drivers:
        driver.close()
