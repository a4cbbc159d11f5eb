"""The window inside pyglet's real event loop. Its timer gets a clock that only sleeping moves."""

import pyglet
import pytest

from game.app.frame_timer import FrameTimer
from game.app.front_end import FrontEnd
from game.app.reports import list_reports
from game.app.window import IDLE_WAIT


class WindowSpy:
    """Records each paint and each swap of a window, and the length of each sleep."""

    def __init__(self, driver, monkeypatch):
        self.window = driver.window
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
def spy(open_window, monkeypatch):
    return WindowSpy(open_window(editor=False), monkeypatch)


def test_each_swap_follows_one_paint(spy, monkeypatch):
    now = pyglet.clock.get_default().time
    monkeypatch.setattr(pyglet.clock.get_default(), "time", lambda: now() + sum(spy.sleeps))
    assert spy.run(0.5) == ["paint", "swap"] * 30


def test_pyglets_own_redraw_swaps_nothing(spy):
    spy.window.draw(0.1)
    assert spy.calls == []


def test_a_minimised_window_sleeps_and_the_game_waits(spy):
    game = spy.window.launch.game
    tick = game.state.tick
    spy.window.on_hide()
    assert spy.run(2) == [] and set(spy.sleeps) == {IDLE_WAIT}
    spy.window.on_show()
    spy.run(0.5)
    assert game.state.tick == tick + 30


def test_a_menu_in_the_background_is_drawn_seldom(spy):
    FrontEnd(spy.window).flow.pause()
    spy.window.on_deactivate()
    assert 0 < spy.run(1).count("swap") <= 1 / IDLE_WAIT
    spy.window.on_activate()
    assert spy.run(1).count("swap") == 60


def test_an_error_in_a_frame_ends_the_loop_and_saves_a_report(spy):
    with pytest.raises(ZeroDivisionError):
        spy.window.run_frames(lambda: 1 / 0)
    assert len(list_reports()) == 1 and not pyglet.app.event_loop.is_running
