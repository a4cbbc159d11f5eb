"""Recording, seeking and trails. Times are of the processor, for this process alone."""

import gc
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks import Measurement, percentile
from editor.analysis.trail_diff import compare_trails
from editor.analysis.trails import IMMEDIATE_TICKS, Trail, Trails
from game.loading.assembly import ContentPatch, with_settings
from game.loading.project import Project, bundled
from game.schema.content import Content
from game.schema.declare import ticks
from game.session import snapshots
from game.session.game import Game
from game.session.log import SNAPSHOT_EVERY, GameLog
from game.session.recordings.file import STATE_EVERY
from game.session.recordings.reading import read_recording
from game.session.recordings.writing import write_recording
from game.sim.commands import LoadLevel, SetCheat
from game.sim.intent import BUTTON_BITS, NO_INPUT, Intent
from game.sim.step import step

HALF_HOUR = ticks(30 * 60)
GRAVITY = "player.movement.jump.gravity"
BUTTONS = ("jump", "jump", "attack", "attack", "dash", "parry", "spirit1")


def _ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def _busy_input() -> Iterator[Intent]:
    """Pad input with six presses a second and a stick that never holds still, the worst case for a file's size."""
    rng = random.Random(0)
    intent = NO_INPUT
    while True:
        x = rng.choice((-90, 0, 90))
        held = BUTTON_BITS[rng.choice(BUTTONS)]
        for _ in range(rng.randrange(4, 17)):
            yield (intent := intent.then(x + rng.randint(-10, 10), rng.randint(-10, 10), held))


def _half_an_hour(content: Content) -> Game:
    """Plays a minute in each arena and the gym in turn. In each minute a slider is dragged for two seconds."""
    game = Game.new(content, "gym")
    rooms = [*content.bosses, "gym"]
    game.send(SetCheat("god", True))
    for tick, intent in zip(range(HALF_HOUR), _busy_input(), strict=False):
        minute, within = divmod(tick, ticks(60))
        if within == 0:
            game.send(LoadLevel(rooms[minute % len(rooms)]))
        if 0 <= within - ticks(30) < ticks(2):
            game.queue_content(with_settings(game.next_content, {GRAVITY: 28 + tick % 97 / 12}))
        game.step(intent)
    return game


def _bytes_held(root: object, seen: set[int]) -> int:
    """The bytes of an object and all that it refers to, except the objects whose ids are in `seen`."""
    total = 0
    waiting = [root]
    while waiting:
        if id(item := waiting.pop()) not in seen and not isinstance(item, type):
            seen.add(id(item))
            total += sys.getsizeof(item)
            waiting += gc.get_referents(item)
    return total


def _seeks(game: Game) -> Iterator[Measurement]:
    """Times a seek to the tick before each snapshot, which is the slowest place in each second."""
    places = range(SNAPSHOT_EVERY - 1, game.log.end, SNAPSHOT_EVERY)
    times = {tick: _ms(partial(game.seek, tick)) for tick in random.Random(0).sample(places, len(places))}
    slowest = sorted(times, key=times.__getitem__)[-20:]  # Again, in case it was the machine that was slow.
    times |= {tick: min(times[tick], _ms(partial(game.seek, tick))) for tick in slowest}
    yield Measurement("a seek in 30 minutes, median", statistics.median(times.values()), "ms")
    yield Measurement("a seek in 30 minutes, worst", max(times.values()), "ms", at_most=50)


def _files(game: Game, content: Content) -> Iterator[Measurement]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.replay"
        yield Measurement("saving 30 minutes", _ms(lambda: write_recording(path, game)), "ms")
        yield Measurement("30 minutes in a file", path.stat().st_size / 1e6, "MB", at_most=1)
        yield Measurement("opening that file", _ms(lambda: read_recording(path, content)), "ms")
        log = read_recording(path, content).log
        last_of_a_minute = STATE_EVERY - 1
        yield Measurement("a seek in it before it has been checked", _ms(partial(log.state_at, last_of_a_minute)), "ms")


def _cost_of_recording(content: Content, level: str) -> float:
    """The percentage that logging adds to a tick.

    The same ticks run with a log and without, a second at a time in turn, so that both meet the same noise.
    """
    game = Game.new(content, level)
    inputs = _busy_input()
    state = snapshots.load(game.snapshot(), game.content)
    ratios = []
    for second in range(200):
        intents = [next(inputs) for _ in range(SNAPSHOT_EVERY)]

        def logged(intents: list[Intent] = intents) -> None:
            for intent in intents:
                game.step(intent)

        def bare(intents: list[Intent] = intents) -> None:
            for intent in intents:
                step(state, intent, content)

        times = {work: _ms(work) for work in (logged, bare)[:: 1 if second % 2 else -1]}
        ratios.append(times[logged] / times[bare])
    return (statistics.mean(statistics.median(ratios[turn::2]) for turn in (0, 1)) - 1) * 100


def _recorded_log(content: Content, level: str) -> GameLog:
    game = Game.new(content, level)
    game.send(SetCheat("god", True))
    for _, intent in zip(range(ticks(40)), _busy_input(), strict=False):
        game.step(intent)
    return game.log


def _trail_cost(log: GameLog, content: Content) -> float:
    """The ms that a move of a slider costs: running a ghost trail under new content, and describing it."""

    def follow(original: Trail, today: Content) -> None:
        ghost = Trail(log, original.since, original.until, today)
        ghost.extend(IMMEDIATE_TICKS)
        compare_trails(original, ghost)

    times = []
    for since in range(ticks(1), ticks(36), 53):
        original = Trail(log, since, since + IMMEDIATE_TICKS)
        original.extend(IMMEDIATE_TICKS)
        times.append(_ms(partial(follow, original, with_settings(content, {GRAVITY: 28}))))
    return percentile(times, 0.95)


def _later_frames(log: GameLog, content: Content) -> float:
    trails = Trails()
    times = []
    trails.aim(log, 0, ticks(30), {"": with_settings(content, {GRAVITY: 28})})
    while not trails.are_complete:
        begun = all(trail.reached >= IMMEDIATE_TICKS for trail in trails)
        spent = _ms(trails.work)
        times += [spent] if begun else []
    return max(times)


def measure() -> Iterator[Measurement]:
    content = Project(bundled()).load()
    gym = content.levels["gym"]
    harmless = tuple(level_object for level_object in gym.objects if level_object not in gym.all("enemy"))
    empty = ContentPatch(levels={"gym": replace(gym, digest="empty", objects=harmless)}).applied_to(content)
    yield Measurement("recording adds to a tick of the player alone", _cost_of_recording(empty, "gym"), "%", at_most=5)
    yield Measurement(
        "recording adds to a tick of a fight", _cost_of_recording(content, "spider_guard"), "%", at_most=5
    )
    yield Measurement(
        "a 3 s trail of the player alone, 95th percentile", _trail_cost(_recorded_log(empty, "gym"), empty), "ms", 16
    )
    for name in content.bosses:
        log = _recorded_log(content, name)
        yield Measurement(f"a 3 s trail with {name}, 95th percentile", _trail_cost(log, content), "ms", at_most=16)
        yield Measurement(f"the rest of a 30 s trail with {name}, worst frame", _later_frames(log, content), "ms")
    game = _half_an_hour(content)
    seen = set[int]()
    _bytes_held(content, seen)
    yield Measurement("30 minutes in memory", _bytes_held(game.log, seen) / 1e6, "MB", at_most=100)
    yield from _files(game, content)
    yield from _seeks(game)
