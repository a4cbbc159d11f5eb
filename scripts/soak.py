"""Bots play in a real window, with the editor open, through room changes, deaths, reloads, edits and rewinds.

Run it with the Python in `.venv`. It exits with 1 on a hash mismatch, and flags any measurement that misses its mark.
"""

import argparse
import gc
import itertools
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import psutil
from benchmarks import Measurement, scratch_project

from editor.analysis.bots.bot import Bot, profile_of
from editor.documents.maps import edits
from editor.documents.workspace import Workspace
from editor.overlay.editor import Editor
from game.app.launch import Launch
from game.app.window import GameWindow
from game.loading.project import Project, bundled
from game.schema import content_keys
from game.schema.declare import TICK_RATE, ticks
from game.session.game import Game
from game.session.playback import ScriptPlayback
from game.session.script import read_script
from game.sim.commands import DealDamage, LoadLevel
from game.sim.events import Event, PlayerDied, RoomEntered
from game.sim.intent import NO_INPUT, Intent

RETUNED = "content/player/stats.toml"  # Its `geo_speed` bends no route.
PLUGIN_FILE = "content/plugins/counter.py"
PLUGIN = """from game.api import Condition


class Later(Condition):
    \"\"\"The room has been played for a while.\"\"\"

    name = "later"

    def holds(self, ctx):
        return ctx.tick.clock > {}
"""
REWIND = 180  # Ticks.
WARM_UP = 1 / 3  # Of the run. By then every room has been drawn.


class Soak:
    """Plays a window in place of the user.

    `stay` is the ticks that a fight gets. In each such span a file and a plug-in are saved, an object is moved and
    saved, and the game is rewound.
    """

    def __init__(self, window: GameWindow, workspace: Workspace, length: int, stay: int) -> None:
        self.window = window
        self.workspace = workspace
        self.game = window.launch.game
        self.length = length
        self.stay = stay
        self.counts = Counter[str]()
        self.memory: list[int] = []
        self._intents = self._tour()
        self._loaded = self.game.next_content

    def __call__(self, by_hand: Intent) -> list[Event]:
        game = self.game
        counts = self.counts
        counts["ticks"] += 1
        for fifth, act in enumerate((self._save_a_file, self._save_a_plugin, self._move_an_object, self._rewind), 1):
            if counts["ticks"] % self.stay == fifth * self.stay // 5:
                act()
        if counts["ticks"] % TICK_RATE == 0:
            self.memory.append(psutil.Process().memory_info().rss)
        counts["hot reloads"] += game.next_content is not self._loaded
        counts["plug-in reloads"] += game.next_content.registry is not self._loaded.registry
        self._loaded = game.next_content
        events = self.window.launch.step(next(self._intents))
        counts["room changes"] += sum(isinstance(event, RoomEntered) for event in events)
        counts["deaths"] += sum(isinstance(event, PlayerDied) for event in events)
        self.window.finished = counts["ticks"] >= self.length
        return events

    def _save_a_file(self) -> None:
        """Changes a content file without telling the editor, as a text editor would."""
        path = self.window.launch.project.root / RETUNED
        speed = 10 + self.counts["ticks"] // self.stay % 2
        path.write_text(re.sub(r"geo_speed = .*", f"geo_speed = {speed}", path.read_text("utf-8")), "utf-8")

    def _save_a_plugin(self) -> None:
        path = self.window.launch.project.root / PLUGIN_FILE
        path.parent.mkdir(exist_ok=True)
        path.write_text(PLUGIN.format(self.counts["ticks"]), "utf-8")

    def _move_an_object(self) -> None:
        """Drags an object that bends no route, and saves the map."""
        workspace, tick = self.workspace, self.game.context()
        key, dx = content_keys.level(tick.world.level), (-1) ** self.counts["level edits"] / 4
        for obj in [*tick.level.all("sign"), *tick.level.all("scenery")][:1]:
            moved = edits.moved(workspace.maps[key], workspace.files[key], [str(obj.id)], dx, 0)
            self.counts["level edits"] += workspace.commit({**workspace.files, key: moved}) and workspace.save()

    def _rewind(self) -> None:
        """Seeks back, checks that the logged input leads to the same state again, and then rewinds for good."""
        game = self.game
        before = self.game.hash()
        game.seek(game.state.tick - REWIND)
        while game.is_behind:
            game.replay_tick()
        self.counts["hash mismatches"] += game.hash() != before
        game.rewind(REWIND // 6)
        self.counts["rewinds"] += 1

    def _tour(self) -> Iterator[Intent]:
        game = self.game
        crossings = sorted(bundled().glob("tests/crossings/*.txt"), reverse=True)
        bots = itertools.cycle(("novice", "expert", "average", "expert"))
        for path in itertools.cycle(crossings):
            room = path.stem.partition("-to-")[0]
            game.send(LoadLevel(room))
            yield NO_INPUT
            if room in game.content.bosses:
                yield from self._fight(next(bots))
            else:
                yield from itertools.islice(ScriptPlayback(read_script(path, game.content), game), self.stay)

    def _fight(self, name: str) -> Iterator[Intent]:
        """Yields a bot's input, and then kills the player, so that the boss is still there on the next lap."""
        seek_count = None
        for _ in range(self.stay):
            if not (boss := self.game.state.room.nearest_boss()) or boss.hp < 50:
                break
            if seek_count != self.game.seek_count:  # A bot's plans are for time that runs forward.
                seek_count = self.game.seek_count
                bot = Bot(profile_of(self.game.content, name), self.game.state.tick)
            yield bot.intent(self.game)
        while self.game.state.room.player.hp and self.game.state.room.nearest_boss():
            self.game.send(DealDamage(99))
            yield NO_INPUT
        while not self.game.state.room.player.hp:
            yield NO_INPUT


def soak(root: Path, length: int, stay: int, size: tuple[int, int], speed: float = 1.0) -> Soak:
    project = Project(root)
    window = GameWindow(Launch(project, Game.new(project.load(), "start")), size)
    window.attach(editor := Editor(window))
    window.tick_runner = pilot = Soak(window, editor.workspace, length, stay)
    window.pacer.speed = speed
    window.play()
    return pilot


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30, help="of play (default: 30)")
    parser.add_argument("--speed", type=float, default=1.0, help="of the game, for a slow renderer (default: 1)")
    args = parser.parse_args()
    starts: list[float] = []
    pauses = [0.0]

    def time_collection(phase: str, info: dict[str, int]) -> None:
        if phase == "start":
            starts[:] = [time.thread_time()] if starts or gc.get_freeze_count() else []  # Loading is no part of play.
        elif starts:
            pauses[0] = max(pauses[0], time.thread_time() - starts[0])

    gc.callbacks.append(time_collection)
    began = time.perf_counter()
    with scratch_project() as root:
        finished = soak(root, ticks(args.minutes * 60), ticks(30), (1920, 1080), args.speed)
    warm = finished.memory[int(len(finished.memory) * WARM_UP) :]
    print(*(f"{name}: {count:,}" for name, count in finished.counts.items()), sep="\n")
    print(Measurement("time taken", (time.perf_counter() - began) / 60, "minutes"))
    print(
        "memory at each tenth:",
        *(f"{size / 1e6:.0f}" for size in finished.memory[:: len(finished.memory) // 10 or 1]),
        "MB",
    )
    print(Measurement("growth after warm-up", (warm[-1] - warm[0]) / 1e6, "MB"))
    print(Measurement("the longest collector pause", pauses[0] * 1000, "ms", at_most=4))
    return 1 if finished.counts["hash mismatches"] else 0


if __name__ == "__main__":
    sys.exit(main())
