"""What commands write: never half a file, never over an input, and never over another writer's edit."""

import errno
import os
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context

import pytest

from game.loading.files import write_atomically
from game.loading.project import Project
from game.session import locks
from game.session.saves import SaveSlot, save_of
from tests.processes import PATIENCE, started
from tests.support import new_game

SIMULATE = "simulate duellist --runs 1 --limit 1"


@pytest.fixture
def folder(trisoul, tmp_path, monkeypatch):
    """The current folder, with a script and a recording of it."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "script.txt").write_text("5 right")
    (tmp_path / "tests").mkdir()
    assert trisoul("run", "script.txt", "--record", "tests/a.replay").status == 0
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def fill_the_disk(*args):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("command", ["run script.txt --record", "replay tests/a.replay --export", f"{SIMULATE} --html"])
def test_a_failed_write_names_the_file_and_keeps_the_old_one(trisoul, folder, monkeypatch, command):
    (folder / "old").write_text("precious")
    before = contents(folder)
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    done = trisoul(*command.split(), "old")
    assert (done.status, done.err) == (2, "old: No space left on device.\n") and contents(folder) == before


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("run script.txt --record script.txt", "is the script itself"),
        ("play --script script.txt --screenshot script.txt", "is the script itself"),
        ("run script.txt --trace new --record ./new", "named for two outputs"),
        ("run script.txt --trace project/levels/gym.tmx", "a file of the project"),
        ("run script.txt --level outside.tmx --record outside.tmx", "a file of the project"),
        ("run script.txt --record project", "It is a folder"),
        ("run script.txt --record missing/a.replay", "a.replay: "),
        ("probe --out project/content/icon.png", "a file of the project"),
        ("playtests tests --html tests/a.replay", "is a recording itself"),
        ("fairness duellist --html project/content/camera.toml", "a file of the project"),
        (f"{SIMULATE} --csv project/content/bots/average.toml", "a file of the project"),
    ],
)
def test_an_output_that_would_lose_something_is_refused(trisoul, folder, command, words):
    shutil.copyfile(folder / "project/levels/m1.tmx", folder / "outside.tmx")
    before = contents(folder)
    done = trisoul(*command.split())
    assert done.status == 2 and words in done.err and contents(folder) == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no named pipes among its files")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:  # noqa: PTH123
        write_atomically(tmp_path / "pipe", "text")
        assert reader.read() == "text" and (tmp_path / "pipe").is_fifo()


def test_only_our_drafts_of_ended_processes_are_cleared(tmp_path):
    waiting = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with subprocess.Popen(waiting, stdin=subprocess.PIPE) as running:
        ended = 999_999_996
        kept = {f".a.trisoul.{running.pid}.tmp", f".theirs.{ended}.tmp"}
        for name in (*kept, f".other.trisoul.{ended}.tmp", f".a.{ended}.tmp"):
            (tmp_path / name).write_text("half")
        (tmp_path / f".project.trisoul.{ended}.tmp/content").mkdir(parents=True)
        write_atomically(tmp_path / "a", "whole")
    assert {path.name for path in tmp_path.iterdir()} == {"a", *kept}


def test_a_failed_init_says_why_and_can_be_run_again(trisoul, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill_the_disk)
        failed = trisoul("init", tmp_path / "game")
        patch.setattr(shutil, "copyfile", fill_the_disk)
        failed_sooner = trisoul("init", tmp_path / "game")
    for each in (failed, failed_sooner):
        assert each.status == 2 and "No space left" in each.err
    assert not any((tmp_path / "game").iterdir())
    assert trisoul("init", tmp_path / "game").status == 0 and Project(tmp_path / "game").load()


def test_commands_that_set_one_file_at_once_all_keep_their_values(project):
    values = {"jump.speed": 13.5, "jump.gravity": 31.5, "run.walk_speed": 5.5}
    with ExitStack() as stack:
        commands = [started("set", f"player.movement.{key}", values[key], "--project", project) for key in values]
        assert [process.wait(PATIENCE) for process in [*map(stack.enter_context, commands)]] == [0, 0, 0]
    movement = Project(project).load().movement
    assert [movement.jump.speed, movement.jump.gravity, movement.run.walk_speed] == [*values.values()]


@pytest.mark.parametrize("command", ["set player.movement.jump.speed 13.5", "new enemy moth"])
def test_a_command_that_cannot_get_the_lock_says_so_and_writes_nothing(trisoul, project, monkeypatch, command):
    monkeypatch.setattr(locks, "WAIT_SECONDS", 0)
    before = contents(project)
    with locks.locked(project):
        done = trisoul(*command.split())
    assert done.status == 2 and "Another Trisoul is still writing" in done.err and contents(project) == before


def test_two_games_can_save_one_slot_at_once(tmp_path):
    slot = SaveSlot(tmp_path / "saves", "slot1")
    saves = [save_of(new_game().state.progress, seconds, False) for seconds in range(60)]
    with ProcessPoolExecutor(2, get_context("spawn")) as games:
        list(games.map(slot.write, saves))
    assert slot.read().save in saves and not slot.read().warning
    assert sorted(slot.folder.iterdir()) == [slot.backup, slot.path]
