"""A long command that is told to stop ends, and keeps what it has."""

import json
import os
import signal
import sys
import threading

import pytest

from game.app.signals import STOP_SIGNALS, Interrupted, deferring_interrupts
from game.session import game
from tests.processes import PATIENCE, started, wait_for_lines

every_signal = pytest.mark.parametrize("number", STOP_SIGNALS, ids=lambda number: number.name)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these to another process")


@pytest.fixture
def long_script(tmp_path):
    (tmp_path / "long.txt").write_text("5000000 right")
    return tmp_path / "long.txt"


@every_signal
def test_a_signal_in_the_middle_of_a_tick_leaves_a_recording_that_verifies(
    trisoul, long_script, tmp_path, monkeypatch, number
):
    step = game.step

    def signalled_step(state, *args):
        if state.tick == 70:
            signal.raise_signal(number)
        return step(state, *args)

    with monkeypatch.context() as patch:
        patch.setattr(game, "step", signalled_step)
        done = trisoul("run", long_script, "--record", tmp_path / "a.replay")
    assert done.status == 128 + number and "Ran to tick 71," in done.out
    assert trisoul("replay", tmp_path / "a.replay", "--verify").status == 0


def test_only_ctrl_c_cuts_short_the_saving_after_a_signal():
    stop = threading.Event()
    steps = []
    with pytest.raises(Interrupted), deferring_interrupts(stop):
        for number in (signal.SIGTERM, signal.SIGTERM, signal.SIGINT):
            signal.raise_signal(number)
            steps.append(stop.is_set())
    assert steps == [True, True]


@posix_only
def test_a_window_that_is_terminated_keeps_its_recording(trisoul, long_script, tmp_path):
    trace = tmp_path / "trace.jsonl"
    with started("play", "--script", long_script, "--trace", trace, "--record", tmp_path / "a.replay") as process:
        wait_for_lines(process, trace, 5)
        process.terminate()
        assert process.wait(PATIENCE) == 143 and "Traceback" not in process.stderr.read()
    assert trisoul("replay", tmp_path / "a.replay", "--verify", "--trace", tmp_path / "again.jsonl").status == 0
    assert (tmp_path / "again.jsonl").read_text() == trace.read_text()


def simulating(tmp_path, *flags, **options):
    return started(
        "simulate", "duellist", "--runs", 100_000, "--limit", 2, "--csv", tmp_path / "runs.csv", *flags, **options
    )


@posix_only
@every_signal
def test_a_signal_to_a_simulation_and_its_workers_keeps_the_finished_fights(tmp_path, number):
    with simulating(tmp_path, "--json", "--workers", 1, start_new_session=True) as process:
        wait_for_lines(process, tmp_path / "runs.csv", 3)
        os.killpg(process.pid, number)
        out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, err, json.loads(out)["complete"]) == (128 + number, "", False)
    assert json.loads(out)["runs"] == (tmp_path / "runs.csv").read_bytes().count(b"\n") - 1


@posix_only
def test_results_are_written_after_the_terminal_is_closed(tmp_path):
    terminal, inside = os.openpty()
    with simulating(
        tmp_path, "--html", tmp_path / "page.html", "--workers", 1, stdout=inside, stderr=inside
    ) as process:
        os.close(inside)
        wait_for_lines(process, tmp_path / "runs.csv", 3)
        os.close(terminal)
        process.send_signal(signal.SIGHUP)
        assert process.wait(PATIENCE) == 129
    assert "of 100000" in (tmp_path / "page.html").read_text("utf-8")


@posix_only
def test_a_lost_scheduler_is_one_line_and_keeps_the_finished_fights(tmp_path):
    from distributed import LocalCluster

    cluster = LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, simulating(tmp_path, "--json", "--scheduler", cluster.scheduler_address) as process:
        wait_for_lines(process, tmp_path / "runs.csv", 3)
        cluster.close()
        out, err = process.communicate(timeout=PATIENCE)
    assert process.returncode == 2 and json.loads(out)["runs"] >= 2
    assert len(err.splitlines()) == 1 and "was lost" in err
