"""Lays a bot's moves over the threats that it expects, and picks the one to make."""

from typing import NamedTuple

import numpy as np

from editor.analysis.bots.moves import FIRST_TIMED, HORIZON, TIMED, WAITS, Flags, Floats, Ints, Repertoire
from editor.analysis.bots.threats import Threat, Walls
from game.schema.declare import ticks
from game.sim.combat.statuses import speed_factor
from game.sim.context import PlayerContext

LOOK = 44  # Ticks. A hit that is further off than this can wait.
SLACK = 8  # Ticks that it wants between the end of a move and the next hit.
BERTH = 0.2  # Tiles that it keeps between itself and what it avoids.
SAFE = 10 * HORIZON  # The time of a hit that never comes.

# What counts against a move, in one made-up currency.
HIT, HIT_SOON, PER_TILE, PER_TICK_WAITED, PER_NARROW_STEP, UNLIKED, IMPOSSIBLE = 100, 6, 0.5, 0.004, 0.6, 20, 1000
EFFORT = {"parry": -1.5, "dash": 0.9, "jump": 1.4}
WIDE = 4  # A timed move has room for error once this many waits on either side work too.


class Expected(NamedTuple):
    """A threat as one bot takes it: off by its timing error, and with the answers that it thinks of."""

    threat: Threat
    error: int
    would_parry: bool
    would_dash: bool


class Outlook(NamedTuple):
    """For each move, the tick of the first hit and the first parry."""

    hit: Ints
    parry: Ints
    first: Expected | None  # What meets the first of the moves soonest.


def outlook(
    f: PlayerContext, moves: Repertoire, rows: slice, gone: int, expected: list[Expected], walls: Walls
) -> Outlook:
    """What comes of some moves that began `gone` ticks ago, in ticks from the coming one."""
    me, now = f.actor, f.tick.world.clock + 1
    xs, ys = _paths(f, moves, rows, gone, walls), moves.dy[rows, gone:] + me.middle
    count, span = xs.shape
    hit, parry, every = np.full(count, SAFE), np.full(count, SAFE), np.arange(count)
    shielded, first, soonest = max(0, me.invincible_until - me.now - 1), None, SAFE
    for each in expected:
        threat, origin = each.threat, each.threat.origin
        start = threat.start + each.error - now
        begin, end = max(shielded, start), min(span, start + threat.length)
        if begin >= end:
            continue
        x = threat.x if isinstance(threat.x, float) else threat.x[begin - start : end - start]
        across = np.abs(xs[:, begin:end] - x) - (threat.width + me.width) / 2
        if across.min() >= BERTH:
            continue
        y = threat.y if isinstance(threat.y, float) else threat.y[begin - start : end - start]
        gap = np.maximum(across, np.abs(ys[:, begin:end] - y) - (threat.height + me.height) / 2)
        meets, near = gap < 0, (gap < BERTH) & ~moves.dodging[rows, gone + begin : gone + end]
        contact = meets.argmax(axis=1)
        met, when = meets[every, contact], contact + (begin + gone)
        hurts = near.any(axis=1)
        if origin.dashable:
            hurts &= ~(met & moves.dodging[rows][every, when])
        if origin.parry != "unblockable":
            guard = moves.perfect if origin.parry == "perfect_only" else moves.parrying
            parried = met & guard[rows][every, when]
            hurts &= ~parried
            parry = np.where(parried, np.minimum(parry, contact + begin), parry)
        times = np.where(hurts, near.argmax(axis=1) + begin, SAFE)
        if times[0] < soonest:
            first, soonest = each, int(times[0])
        hit = np.minimum(hit, times)
    return Outlook(hit, parry, first)


def _paths(f: PlayerContext, moves: Repertoire, rows: slice, gone: int, walls: Walls) -> Floats:
    me, dx = f.actor, moves.dx[rows, gone:]
    if (speed := speed_factor(me, f.content)) != 1:
        dx = dx * np.where(moves.kinds[rows] == "dash", float(speed > 0), speed)[:, None]
    return np.minimum(np.maximum(dx + me.x, walls[0] + me.width / 2), walls[1] - me.width / 2)


def holds(f: PlayerContext, moves: Repertoire, row: int, gone: int, expected: list[Expected], walls: Walls) -> bool:
    """Whether a move still does what it was picked for."""
    hit, parry, _ = outlook(f, moves, slice(row, row + 1), gone, expected, walls)
    move = moves.moves[row]
    if move.kind == "parry":
        return bool(parry[0] < hit[0])
    return bool(hit[0] > (LOOK if move.kind == "walk" else move.end - gone))


def choose(f: PlayerContext, moves: Repertoire, expected: list[Expected], walls: Walls, goal: float) -> tuple[int, int]:
    """The row of the best move, and the side that the threat which it answers comes from."""
    everything = slice(None)
    hit, parry, first = outlook(f, moves, everything, 0, expected, walls)
    free = np.where(moves.kinds == "walk", 0, np.minimum(moves.ends, parry))
    doomed = np.where(parry < SAFE, hit <= parry, hit <= free + SLACK)
    cost = np.where(doomed, HIT - hit / 4, np.where(hit <= LOOK, HIT_SOON + (LOOK - hit) / 4, 0.0))
    cost += np.abs(_paths(f, moves, everything, HORIZON - 1, walls)[:, 0] - goal) * PER_TILE
    cost += moves.waits * PER_TICK_WAITED + np.where(moves.waits < _readiness(f, moves), IMPOSSIBLE, 0)
    works = ~doomed & ((moves.kinds != "parry") | (parry < SAFE)) & (hit > min(int(hit[0]), LOOK) + SLACK)
    liked = {"parry": first and first.would_parry, "dash": first and first.would_dash, "jump": True}
    effort = np.array([EFFORT[kind] + (0 if liked[kind] else UNLIKED) for kind, _ in TIMED])[:, None]
    timed = works[FIRST_TIMED:].reshape(len(TIMED), len(WAITS))
    cost[FIRST_TIMED:] += (effort + np.where(timed, _narrowness(timed) * PER_NARROW_STEP, UNLIKED)).ravel()
    source = first.threat.source_x if first else goal
    return int(cost.argmin()), 1 if source > f.actor.x else -1


def _narrowness(works: Flags) -> Ints:
    """How many steps short of `WIDE` each wait is from one that fails. So the middle of a window is the best of it."""
    narrow = np.zeros(works.shape, dtype=np.int64)
    for _ in range(WIDE):
        inner = works.copy()
        inner[:, 0] = False  # It is too late to start any sooner.
        inner[:, 1:] &= works[:, :-1]
        inner[:, :-1] &= works[:, 1:]
        narrow += ~(works := inner)
    return narrow


def _readiness(f: PlayerContext, moves: Repertoire) -> Ints:
    """The ticks until each move can begin."""
    me, springs = f.actor, f.content.stats.springs
    held = ticks(springs.windup + springs.recovery) - me.clock if me.state == "spring" else 0
    ready = np.where(moves.kinds == "parry", 0 if f.tick.has_ability("parry") and not me.pattern_run else SAFE, held)
    ready[moves.kinds == "dash"] = me.dashed_at + ticks(f.content.movement.dash.cooldown) - me.now
    ready[0] = 0
    return ready
