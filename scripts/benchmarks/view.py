"""Frames of every boss phase, as a bot plays it in a real window."""

import gc
import statistics
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple
from unittest import mock

from benchmarks import Measurement, percentile
from editor.analysis.bots.bot import Bot, profile_of
from game.loading.project import Project, bundled
from game.schema.content import Content
from game.schema.declare import DT
from game.session.game import Game
from game.session.log import GameLog
from game.sim.commands import SetAbility, SetCheat

if TYPE_CHECKING:
    from art.capture_window import CaptureWindow

MAX_FRAMES = 1200
GL_FRAMES = 240
MAX_FIGHT_TICKS = 30_000
SMALL = 320, 180  # A window this size shows the same sprites, and leaves the cores to Python.


class PhaseReplay(NamedTuple):
    name: str
    log: GameLog
    ticks: range


def _phases(content: Content) -> Iterator[PhaseReplay]:
    for name, boss_def in content.bosses.items():
        game = Game.new(content, name)
        bot = Bot(profile_of(content, "average"))
        game.commands += [SetCheat("god", True), *(SetAbility(ability, True) for ability in boss_def.player_abilities)]
        boss = game.state.room.nearest_boss()
        ticks = dict[int, list[int]]()
        while boss and boss.hp > 0 and game.state.tick < MAX_FIGHT_TICKS:
            game.step(bot.intent(game))
            ticks.setdefault(boss.phase, []).append(game.state.tick)
        for number, phase_ticks in ticks.items():
            yield PhaseReplay(f"{name}, phase {number}", game.log, range(phase_ticks[0], phase_ticks[-1])[:MAX_FRAMES])


def _frames(capture: "CaptureWindow", phase: PhaseReplay) -> Iterator[tuple[float, float]]:
    """For each tick with its frame: the processor time of our thread, and all the time until GL has drawn it."""
    window = capture.window
    game = capture.game
    game.seek(phase.ticks[0], phase.log)
    window.paint(DT)
    gc.collect()
    gc.freeze()  # As the game does.
    for _ in phase.ticks:
        start = time.perf_counter()
        spent = time.thread_time()
        window.renderer.before_tick(game)
        window.renderer.after_tick(game, game.replay_tick())
        window.paint(DT)
        spent = time.thread_time() - spent
        window.ctx.finish()
        yield spent * 1000, (time.perf_counter() - start) * 1000


def measure() -> Iterator[Measurement]:
    from arcade import gl
    from art.capture_window import CaptureWindow

    phases = list(_phases(Project(bundled()).load()))
    capture = CaptureWindow(size=SMALL)
    costs = [[python for python, _ in _frames(capture, phase)] for phase in phases]
    busiest, python = max(zip(phases, costs, strict=True), key=lambda pair: percentile(pair[1], 0.99))
    yield Measurement(f"Python in the busiest phase ({busiest.name}), mean", statistics.mean(python), "ms a frame")
    yield Measurement("the same, 99th percentile", percentile(python, 0.99), "ms a frame", at_most=2)
    yield Measurement(
        "all phases, 99th percentile",
        percentile([ms for phase_costs in costs for ms in phase_costs], 0.99),
        "ms a frame",
    )
    with mock.patch.object(gl.Geometry, "render") as render:
        capture.window.paint(DT)
    yield Measurement("draw calls", render.call_count, "a frame", at_most=6)
    capture.renderer.close()
    capture.window.close()

    capture = CaptureWindow()
    busiest = busiest._replace(ticks=busiest.ticks[:GL_FRAMES])
    for detail in ("full", "low"):
        capture.renderer.options.low_detail = detail == "low"
        whole = statistics.mean(whole for _, whole in _frames(capture, busiest))
        yield Measurement(
            f"1280 × 720 on {capture.window.ctx.info.RENDERER}, {detail} detail", 1000 / whole, "frames/s"
        )
    capture.renderer.close()
    capture.window.close()
