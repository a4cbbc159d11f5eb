"""Trails: a stretch of logged input run again, as it was and under other content, a little on each frame."""

import time
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.loading.assembly import Patch
from game.schema.content import Content
from game.schema.declare import ticks
from game.schema.level import Point
from game.session.log import Log, Stalled
from game.sim.events import Event
from game.sim.state.game import GameState

IMMEDIATE_TICKS = ticks(3)  # So much of each trail follows a slider frame by frame.
IMMEDIATE_BUDGET = 0.033  # Seconds that a frame may spend on that much.
FRAME_BUDGET = 0.004  # Seconds that a frame may spend on the rest.
TICKS_PER_CHECK = 10  # Ticks between looks at the clock.
TELEPORT_DISTANCE = 3.0  # Tiles in one tick. Anything further is a teleport or a respawn.


class TrailPoint(NamedTuple):
    """Where the player's and the nearest boss's feet are after a tick."""

    level: str
    player: Point
    grounded: bool
    boss: Point | None

    @staticmethod
    def of(state: GameState) -> "TrailPoint":
        me, boss = state.room.player, state.room.nearest_boss()
        return TrailPoint(state.room.world.level, (me.x, me.y), me.grounded, (boss.x, boss.y) if boss else None)


def is_teleport(a: Point, b: Point) -> bool:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) > TELEPORT_DISTANCE


class Trail:
    """What follows a tick of a log: just as it was, or `under` other content. `spots[0]` is that tick itself."""

    def __init__(self, log: Log, since: int, until: int, under: Content | None = None) -> None:
        self.log, self.since, self.until, self.under = log, since, min(until, log.end), under
        self.state = log.state_at(since)[0]  # The latest so far.
        self.points = [TrailPoint.of(self.state)]
        self.events: list[tuple[int, Event]] = []
        self.stall: Stalled | None = None
        self._ticks = log.run(since, self.until, under, explain=True)

    @property
    def reached(self) -> int:
        return self.since + len(self.points) - 1

    @property
    def is_complete(self) -> bool:
        return self.reached >= self.until or self.stall is not None

    def extend(self, count: int) -> None:
        try:
            for _, (state, events) in zip(range(count), self._ticks, strict=False):
                self.state = state
                self.points.append(TrailPoint.of(state))
                self.events += [(state.tick, event) for event in events]
        except Stalled as stalled:
            self.stall = stalled


class Trails:
    """The original of a stretch, and a ghost for each content. Only what has changed is run again."""

    def __init__(self) -> None:
        self.original: Trail | None = None
        self.ghosts: dict[str, Trail] = {}

    def __iter__(self) -> Iterator[Trail]:
        return iter([self.original, *self.ghosts.values()] if self.original else [])

    @property
    def are_complete(self) -> bool:
        return all(trail.is_complete for trail in self)

    def clear(self) -> None:
        self.original, self.ghosts = None, {}

    def aim(self, log: Log, since: int, until: int, contents: Mapping[str, Content]) -> None:
        """Content that the whole stretch already ran under gets no ghost."""
        old = self.original
        if not old or (old.log, old.since, old.until) != (log, since, min(until, log.end)):
            self.original, self.ghosts = Trail(log, since, until), {}
        kept, self.ghosts = self.ghosts, {}
        for name, content in contents.items():
            if name in kept and kept[name].under is content:
                self.ghosts[name] = kept[name]
            elif len(contents) > 1 or not _ran_under(log, since, until, content):
                self.ghosts[name] = Trail(log, since, until, content)

    def work(self) -> None:
        """One frame's share."""
        start = time.perf_counter()
        while behind := [trail for trail in self if not trail.is_complete]:
            trail = min(behind, key=lambda each: each.reached)
            if time.perf_counter() - start > (
                IMMEDIATE_BUDGET if len(trail.points) <= IMMEDIATE_TICKS else FRAME_BUDGET
            ):
                return
            trail.extend(TICKS_PER_CHECK)


def _ran_under(log: Log, since: int, until: int, content: Content) -> bool:
    if any(since + 1 < tick <= until for tick in log.patches):
        return False
    return Patch.between(log.content_at(since + 1), content) == Patch()
