"""Trails: a stretch of logged input that is run again, as it was and under other content, a little on each frame."""

import time
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.loading.assembly import ContentPatch
from game.schema.content import Content
from game.schema.declare import ticks
from game.schema.level import Point
from game.session.log import GameLog, TickError
from game.sim.events import Event
from game.sim.state.game import GameState

IMMEDIATE_TICKS = ticks(3)  # This much of each trail is run at once, to follow a slider frame by frame.
IMMEDIATE_BUDGET = 0.033  # Seconds that a frame may spend on those ticks.
FRAME_BUDGET = 0.004  # Seconds that a frame may spend on the rest.
TICKS_PER_CHECK = 10  # Ticks that are run between checks of the time.
TELEPORT_DISTANCE = 3.0  # Tiles in one tick. Anything further is a teleport or a respawn.


class TrailPoint(NamedTuple):
    """Where the player's and the nearest boss's feet are after a tick."""

    level: str
    player: Point
    grounded: bool
    boss: Point | None

    @staticmethod
    def of(state: GameState) -> "TrailPoint":
        player = state.room.player
        boss = state.room.nearest_boss()
        return TrailPoint(
            state.room.world.level, (player.x, player.y), player.grounded, (boss.x, boss.y) if boss else None
        )


def is_teleport(a: Point, b: Point) -> bool:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) > TELEPORT_DISTANCE


class Trail:
    """Replays a log from a tick: as it was, or `under` other content. `points[0]` is that tick itself."""

    def __init__(self, log: GameLog, since: int, until: int, under: Content | None = None) -> None:
        self.log = log
        self.since, self.until = since, min(until, log.end)
        self.under = under
        self.state = log.state_at(since)[0]  # The latest so far.
        self.points = [TrailPoint.of(self.state)]
        self.events: list[tuple[int, Event]] = []
        self.tick_error: TickError | None = None
        self._ticks = log.run(since, self.until, under, explain=True)

    @property
    def reached(self) -> int:
        return self.since + len(self.points) - 1

    @property
    def is_complete(self) -> bool:
        return self.reached >= self.until or self.tick_error is not None

    def extend(self, count: int) -> None:
        try:
            for _, (state, events) in zip(range(count), self._ticks, strict=False):
                self.state = state
                self.points.append(TrailPoint.of(state))
                self.events += [(state.tick, event) for event in events]
        except TickError as tick_error:
            self.tick_error = tick_error


class Trails:
    """The original trail of a stretch, and a ghost trail for each content. Only changed trails are run again."""

    def __init__(self) -> None:
        self.original: Trail | None = None
        self.ghosts: dict[str, Trail] = {}

    def __iter__(self) -> Iterator[Trail]:
        return iter([self.original, *self.ghosts.values()] if self.original else [])

    @property
    def are_complete(self) -> bool:
        return all(trail.is_complete for trail in self)

    def clear(self) -> None:
        self.original = None
        self.ghosts = {}

    def aim(self, log: GameLog, since: int, until: int, contents: Mapping[str, Content]) -> None:
        """Sets the stretch and the contents to follow.

        Content that the whole stretch already ran under gets no ghost.
        """
        old = self.original
        if not old or (old.log, old.since, old.until) != (log, since, min(until, log.end)):
            self.original = Trail(log, since, until)
            self.ghosts = {}
        kept = self.ghosts
        self.ghosts = {}
        for name, content in contents.items():
            if name in kept and kept[name].under is content:
                self.ghosts[name] = kept[name]
            elif len(contents) > 1 or not _ran_under(log, since, until, content):
                self.ghosts[name] = Trail(log, since, until, content)

    def work(self) -> None:
        """Extends the trails for as long as one frame's budget allows."""
        start = time.perf_counter()
        while behind := [trail for trail in self if not trail.is_complete]:
            trail = min(behind, key=lambda unfinished: unfinished.reached)
            budget = IMMEDIATE_BUDGET if len(trail.points) <= IMMEDIATE_TICKS else FRAME_BUDGET
            if time.perf_counter() - start > budget:
                return
            trail.extend(TICKS_PER_CHECK)


def _ran_under(log: GameLog, since: int, until: int, content: Content) -> bool:
    if any(since + 1 < tick <= until for tick in log.patches):
        return False
    return ContentPatch.between(log.content_at(since + 1), content) == ContentPatch()
