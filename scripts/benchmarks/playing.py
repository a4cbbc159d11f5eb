"""What a player waits for: the title after launch, and the frame in which a door is passed."""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

from benchmarks import Measurement, seconds
from game.app.launch import Launch
from game.app.play import open_window
from game.loading.project import Project, bundled
from game.schema.declare import DT
from game.session.game import Game
from game.session.saves import SLOTS, SaveSlot
from game.sim import rooms
from game.sim.state.player import Place

LAUNCHES = 5
WALK = 0.5  # Seconds in a room before its door, which is less than any player needs.
UNTIL_THE_TITLE = """
import os, runpy, time
from game.app.window import GameWindow
def flip(window):
    window.ctx.finish()
    assert window.front_end.at_title
    print(time.time(), flush=True)
    os._exit(0)
GameWindow.flip = flip
runpy.run_module("game", run_name="__main__")
"""


def measure() -> Iterator[Measurement]:
    yield Measurement("launch to the title", statistics.median(_launch() for _ in range(LAUNCHES)), "s", at_most=2)
    took = sorted(_room_changes())
    yield Measurement(
        f"a room change with its save and first frame, median of {len(took)}", statistics.median(took), "ms"
    )
    yield Measurement("the slowest of them", took[-1], "ms", at_most=100)


def _launch() -> float:
    start = time.time()
    return float(subprocess.check_output([sys.executable, "-c", UNTIL_THE_TITLE], cwd=bundled())) - start


def _room_changes() -> Iterator[float]:
    """Yields the ms of passing each door of the world, in a saved game with every boss, ability and flag."""
    from game.app.front_end import FrontEnd

    project = Project(bundled())
    game = Game.new(project.load(), "gym")
    window = open_window(Launch(project, game))
    FrontEnd(window).flow.start_game(SaveSlot.of(game.content, SLOTS[0]))
    game.state.progress.bosses = list(game.content.bosses)
    game.state.progress.abilities = dict.fromkeys(game.content.abilities, True)
    game.state.progress.flags = sorted(game.content.saved_flags)

    def frame() -> None:
        window.frame(DT)
        window.ctx.finish()

    waiting = [game.state.room.world.level]
    for name in waiting:
        for door in game.content.levels[name].all("door"):
            rooms.enter_room(game.context(), Place(name), "retry")
            game.state.room.world.actions = []
            if door.id in game.state.room.world.absent:
                continue
            window.paint(0.0)
            window.ctx.finish()
            time.sleep(WALK)
            game.state.room.player.place(door.x, door.y)
            game.state.room.player.in_doorway = False
            took = seconds(frame)
            if (there := game.state.room.world.level) == name:
                raise AssertionError(f"The door {door.name} of {name} was not passed.")
            waiting += [there] * (there not in waiting)
            yield took * 1000
    window.close()
