"""The simulation's speed beside the first release's, which is taken from the project's history.

Both play the same input on that release's content through `game.Session`, in turns.
Each stride of input counts at its quickest over the rounds, which keeps a busy machine's noise out.
"""

import io
import json
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import Measurement
from game import Session

RELEASE = "6eb0338"
ROOT = Path(__file__).resolve().parents[2]
LEVELS = ("gym", "spider_guard", "duellist", "lantern_witch")
VALUES = {"player.stats.max_hp": 100_000}
ROUNDS = 7
STRIDE = 20  # Ticks for which the buttons stay the same.
MAX_STRIDES = 500

# For each line that it reads, it plays the fight and prints the seconds that each stride took.
PLAYER = """
import json, sys, time
from game import Session
project, level, values, strides, stride = json.loads(sys.stdin.readline())
game = Session(project, level=level, values=values)
start = game.snapshot()
for _ in sys.stdin:
    game.restore(start)
    seconds = []
    for buttons in strides:
        began = time.perf_counter()
        game.step(*buttons, ticks=stride)
        seconds.append(time.perf_counter() - began)
    print(*seconds, flush=True)
"""


def _fight(project: Path, level: str) -> list[list[str]]:
    """The buttons of a player who walks at the boss and swings until it is dead. With no boss they jump about."""
    game = Session(project, level=level, values=VALUES)
    strides: list[list[str]] = []
    while len(strides) < MAX_STRIDES and ((boss := game.state["boss"]) is None or boss["hp"]):
        gap = boss["x"] - game.state["player"]["x"] if boss else 9 - len(strides) % 20
        swing = ["attack"] if boss else ["attack", "jump"]
        strides.append(["right" if gap > 0 else "left", *(swing if len(strides) % 2 else [])])
        game.step(*strides[-1], ticks=STRIDE)
    return strides


def _seconds_for_a_round(player: subprocess.Popen[str]) -> list[float]:
    assert player.stdout
    print(file=player.stdin, flush=True)
    return [float(word) for word in player.stdout.readline().split()]


def measure() -> Iterator[Measurement]:
    archive = subprocess.check_output(["git", "archive", RELEASE, "game", "content", "levels"], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        for level in LEVELS:
            strides = _fight(Path(folder), level)
            command, pipe = [sys.executable, "-c", PLAYER], subprocess.PIPE
            with (
                subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as old,
                subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True) as new,
            ):
                for player in (old, new):
                    print(json.dumps([folder, level, VALUES, strides, STRIDE]), file=player.stdin)
                rounds = [(_seconds_for_a_round(old), _seconds_for_a_round(new)) for _ in range(ROUNDS)]
            then, now = (sum(map(min, *times)) for times in zip(*rounds, strict=True))
            yield Measurement(f"{level}, the first release", len(strides) * STRIDE / then, "ticks/s")
            yield Measurement(f"{level}, today against that", then / now, "times", at_least=1.25)
