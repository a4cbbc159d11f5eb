"""The window inside pyglet's real event loop. Its timer gets a clock that only sleeping moves."""

import pyglet
import pytest

from game.app.frame_timer import FrameTimer
from game.app.reports import reports
from game.app.shell import Shell
from game.app.window import IDLE_WAIT


class Watched:
    """Lists what a window does: each paint, each swap and the length of each sleep."""

    def __init__(self, desk, monkeypatch):
        self.window = desk.window
        self.calls = []
        self.sleeps = []
        self.window.timer = FrameTimer(lambda: sum(self.sleeps), self.sleeps.append)
        monkeypatch.setattr(self.window, "paint", lambda seconds: self.calls.append("paint"))
        monkeypatch.setattr(self.window.context, "flip", lambda: self.calls.append("swap"))

    def run(self, seconds):
        self.calls.clear()
        end = sum(self.sleeps) + seconds - 1e-6
        self.window.run_frames(self.window.paced_frame, until=lambda: sum(self.sleeps) >= end)
        return self.calls


@pytest.fixture
def watched(open_window, monkeypatch):
    return Watched(open_window(editor=False), monkeypatch)


def test_each_swap_follows_one_paint(watched, monkeypatch):
    now = pyglet.clock.get_default().time
    monkeypatch.setattr(pyglet.clock.get_default(), "time", lambda: now() + sum(watched.sleeps))
    assert watched.run(0.5) == ["paint", "swap"] * 30


def test_pyglets_own_redraw_swaps_nothing(watched):
    watched.window.draw(0.1)
    assert watched.calls == []


def test_a_minimised_window_sleeps_and_the_game_waits(watched):
    game = watched.window.launch.game
    tick = game.state.tick
    watched.window.on_hide()
    assert watched.run(2) == [] and set(watched.sleeps) == {IDLE_WAIT}
    watched.window.on_show()
    watched.run(0.5)
    assert game.state.tick == tick + 30


def test_a_menu_in_the_background_is_drawn_seldom(watched):
    Shell(watched.window).pause()
    watched.window.on_deactivate()
    assert 0 < watched.run(1).count("swap") <= 1 / IDLE_WAIT
    watched.window.on_activate()
    assert watched.run(1).count("swap") == 60


def test_an_error_in_a_frame_ends_the_loop_and_saves_a_report(watched):
    with pytest.raises(ZeroDivisionError):
        watched.window.run_frames(lambda: 1 / 0)
    assert len(reports()) == 1 and not pyglet.app.event_loop.is_running
