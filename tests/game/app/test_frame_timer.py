"""Frame pacing against an emulated display and clock."""

import itertools
import math
import random

import pytest

from game.app.frame_timer import FrameTimer
from game.app.pacing import Pacer
from game.schema.declare import TICK_RATE

RATES = [59.94, 60, 75, 120, 144]
SECONDS = 60  # Long enough for 59.94 Hz to drift through three whole ticks.


class FakeDisplay:
    """Runs frames of a player who moves one unit in each tick. Every call takes a random time."""

    def __init__(self, rate, vsync=True, reported=None, work_seconds=(0.0005, 0.003)):
        self.now = 0.0
        self.slept = 0.0
        self.period = 1 / rate
        self.vsync = vsync
        self.work_seconds = work_seconds
        self.random = random.Random(1)
        self.timer = FrameTimer(lambda: self.now, self.sleep)
        self.timer.refresh_rate = reported or rate
        self.pacer = Pacer()
        self.starts, self.ticks, self.positions, self.shown_at = [], [], [], []
        self.tick = 0

    def sleep(self, seconds):
        self.slept += seconds
        self.now += seconds + (self.random.uniform(0, 0.001) if seconds else 0)

    def paint(self, seconds):
        self.starts.append(self.now)
        self.ticks.append(self.pacer.ticks_due(seconds))
        self.tick += self.ticks[-1]
        self.positions.append(self.tick - 1 + self.pacer.interpolation)
        self.now += self.random.uniform(*self.work_seconds)

    def swap(self):
        self.shown_at.append(math.ceil(self.now / self.period) * self.period)
        self.now = (self.shown_at[-1] if self.vsync else self.now) + self.random.uniform(0, 0.002)

    def run(self, seconds=SECONDS):
        end = self.now + seconds
        while self.now < end:
            self.timer.run_frame(self.paint, self.swap)
        return self


def differences(values):
    return [after - before for before, after in itertools.pairwise(values)]


@pytest.mark.parametrize("vsync", [True, False])
@pytest.mark.parametrize("rate", RATES)
def test_a_running_player_moves_the_same_distance_in_every_frame(rate, vsync):
    display = FakeDisplay(rate, vsync).run()
    distances = differences(display.positions)
    assert max(distances) == pytest.approx(min(distances))
    assert display.tick == pytest.approx(SECONDS * TICK_RATE, rel=0.003)
    assert display.timer.missed_refreshes == 0


@pytest.mark.parametrize(
    ("rate", "reported"), [*zip(RATES, RATES, strict=True), (60, 59.94), (59.94, 60), (144, 143.8)]
)
def test_with_vsync_every_refresh_shows_a_new_frame(rate, reported):
    display = FakeDisplay(rate, reported=reported).run()
    assert {round(gap * rate) for gap in differences(display.shown_at)} == {1}


@pytest.mark.parametrize("vsync", [True, False])
@pytest.mark.parametrize(("rate", "reported"), [(60, 60), (59.94, 59.94), (59.94, 60), (60, 59.94)])
def test_at_60_hz_every_frame_runs_exactly_one_tick(rate, reported, vsync):
    assert set(FakeDisplay(rate, vsync, reported).run().ticks) == {1}


@pytest.mark.parametrize("rate", RATES)
def test_without_vsync_frames_come_at_the_refresh_rate_and_the_rest_is_sleep(rate):
    display = FakeDisplay(rate, vsync=False).run()
    assert len(display.starts) == pytest.approx(SECONDS * rate, rel=0.003)
    assert display.slept > SECONDS * 0.4


@pytest.mark.parametrize("rate", RATES)
def test_a_key_press_shows_in_the_frame_of_the_next_tick(rate):
    """At worst a press comes just after a tick has read the keys. It shows when the next tick starts to show."""
    display = FakeDisplay(rate).run()
    ticking = [frame for frame, ticks in enumerate(display.ticks) if ticks]
    for missed, taken in itertools.pairwise(ticking):
        assert display.positions[taken] > math.ceil(display.positions[missed] - 1e-6)
        assert display.shown_at[taken] - display.starts[missed] <= (math.ceil(rate / TICK_RATE) + 1) / rate + 1e-6


@pytest.mark.parametrize("rate", RATES)
def test_a_stall_is_counted_and_the_game_keeps_time_through_it(rate):
    display = FakeDisplay(rate).run(1)
    display.now += 5 / rate
    display.run(1)
    gaps = [round(gap * rate) for gap in differences(display.shown_at)]
    assert display.timer.missed_refreshes == sum(gaps) - len(gaps) == 5
    assert display.tick == pytest.approx(display.now * TICK_RATE, abs=2)


@pytest.mark.parametrize("vsync", [True, False])
@pytest.mark.parametrize("work_seconds", [0.017, 0.023, 0.05])
def test_a_slow_computer_plays_at_full_speed(work_seconds, vsync):
    display = FakeDisplay(60, vsync, work_seconds=(work_seconds, work_seconds * 1.1)).run()
    assert display.tick == pytest.approx(SECONDS * TICK_RATE, rel=0.02)


def test_time_spent_minimised_is_neither_played_nor_missed():
    display = FakeDisplay(60).run(1)
    display.timer.skip(30)
    display.run(1)
    assert (set(display.ticks), display.timer.missed_refreshes) == ({1}, 0)
