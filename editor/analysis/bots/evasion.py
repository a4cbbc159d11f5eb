"""Lays a bot's moves over the threats that it expects, and picks the one to make."""

from typing import NamedTuple

import numpy as np

from editor.analysis.bots.move_table import FIRST_TIMED, HORIZON, TIMED, WAITS, Flags, Floats, Ints, MoveTable
from editor.analysis.bots.threats import Threat, Walls
from game.schema.declare import ticks
from game.sim.combat.statuses import speed_factor
from game.sim.context import PlayerContext

LOOKAHEAD = 44  # Ticks. A hit that is further off than this can wait.
SLACK = 8  # Ticks that it wants between the end of a move and the next hit.
CLEARANCE = 0.2  # Tiles that it keeps between itself and what it avoids.
NEVER = 10 * HORIZON  # The time of a hit that never comes.

# What counts against a move, in one made-up currency.
HIT, HIT_SOON, PER_TILE, PER_TICK_WAITED, PER_NARROW_STEP, UNLIKED, IMPOSSIBLE = 100, 6, 0.5, 0.004, 0.6, 20, 1000
MOVE_COSTS = {"parry": -1.5, "dash": 0.9, "jump": 1.4}
SAFE_MARGIN_WAITS = 4  # A timed move has room for error once this many waits on either side work too.


class PerceivedThreat(NamedTuple):
    """A threat as one bot takes it: off by its timing error, and with the answers that it thinks of."""

    threat: Threat
    error: int
    would_parry: bool
    would_dash: bool


class MoveForecast(NamedTuple):
    """For each move, the tick of the first hit and the first parry."""

    hit: Ints
    parry: Ints
    first: PerceivedThreat | None  # What meets the first of the moves soonest.


def forecast(
    f: PlayerContext, moves: MoveTable, rows: slice, gone: int, expected: list[PerceivedThreat], walls: Walls
) -> MoveForecast:
    """What comes of some moves that began `gone` ticks ago, in ticks from the coming one."""
    me, now = f.actor, f.tick.world.clock + 1
    xs, ys = _paths(f, moves, rows, gone, walls), moves.dy[rows, gone:] + me.middle
    count, span = xs.shape
    hit, parry, every = np.full(count, NEVER), np.full(count, NEVER), np.arange(count)
    shielded, first, soonest = max(0, me.invincible_until - me.now - 1), None, NEVER
    for each in expected:
        threat, origin = each.threat, each.threat.origin
        start = threat.start + each.error - now
        begin, end = max(shielded, start), min(span, start + threat.length)
        if begin >= end:
            continue
        x = threat.x if isinstance(threat.x, float) else threat.x[begin - start : end - start]
        across = np.abs(xs[:, begin:end] - x) - (threat.width + me.width) / 2
        if across.min() >= CLEARANCE:
            continue
        y = threat.y if isinstance(threat.y, float) else threat.y[begin - start : end - start]
        gap = np.maximum(across, np.abs(ys[:, begin:end] - y) - (threat.height + me.height) / 2)
        meets, near = gap < 0, (gap < CLEARANCE) & ~moves.dodging[rows, gone + begin : gone + end]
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
        times = np.where(hurts, near.argmax(axis=1) + begin, NEVER)
        if times[0] < soonest:
            first, soonest = each, int(times[0])
        hit = np.minimum(hit, times)
    return MoveForecast(hit, parry, first)


def _paths(f: PlayerContext, moves: MoveTable, rows: slice, gone: int, walls: Walls) -> Floats:
    me, dx = f.actor, moves.dx[rows, gone:]
    if (speed := speed_factor(me, f.content)) != 1:
        dx = dx * np.where(moves.kinds[rows] == "dash", float(speed > 0), speed)[:, None]
    return np.minimum(np.maximum(dx + me.x, walls[0] + me.width / 2), walls[1] - me.width / 2)


def still_works(
    f: PlayerContext, moves: MoveTable, row: int, gone: int, expected: list[PerceivedThreat], walls: Walls
) -> bool:
    """Whether a move still does what it was picked for."""
    hit, parry, _ = forecast(f, moves, slice(row, row + 1), gone, expected, walls)
    move = moves.moves[row]
    if move.kind == "parry":
        return bool(parry[0] < hit[0])
    return bool(hit[0] > (LOOKAHEAD if move.kind == "walk" else move.end - gone))


def choose_move(
    f: PlayerContext, moves: MoveTable, expected: list[PerceivedThreat], walls: Walls, goal: float
) -> tuple[int, int]:
    """The row of the best move, and the side that the threat which it answers comes from."""
    everything = slice(None)
    hit, parry, first = forecast(f, moves, everything, 0, expected, walls)
    free = np.where(moves.kinds == "walk", 0, np.minimum(moves.ends, parry))
    doomed = np.where(parry < NEVER, hit <= parry, hit <= free + SLACK)
    cost = np.where(doomed, HIT - hit / 4, np.where(hit <= LOOKAHEAD, HIT_SOON + (LOOKAHEAD - hit) / 4, 0.0))
    cost += np.abs(_paths(f, moves, everything, HORIZON - 1, walls)[:, 0] - goal) * PER_TILE
    cost += moves.waits * PER_TICK_WAITED + np.where(moves.waits < _ticks_until_ready(f, moves), IMPOSSIBLE, 0)
    works = ~doomed & ((moves.kinds != "parry") | (parry < NEVER)) & (hit > min(int(hit[0]), LOOKAHEAD) + SLACK)
    liked = {"parry": first and first.would_parry, "dash": first and first.would_dash, "jump": True}
    effort = np.array([MOVE_COSTS[kind] + (0 if liked[kind] else UNLIKED) for kind, _ in TIMED])[:, None]
    timed = works[FIRST_TIMED:].reshape(len(TIMED), len(WAITS))
    cost[FIRST_TIMED:] += (effort + np.where(timed, _narrowness(timed) * PER_NARROW_STEP, UNLIKED)).ravel()
    source = first.threat.source_x if first else goal
    return int(cost.argmin()), 1 if source > f.actor.x else -1


def _narrowness(works: Flags) -> Ints:
    """How many steps short of `WIDE` each wait is from one that fails. So the middle of a window is the best of it."""
    narrow = np.zeros(works.shape, dtype=np.int64)
    for _ in range(SAFE_MARGIN_WAITS):
        inner = works.copy()
        inner[:, 0] = False  # It is too late to start any sooner.
        inner[:, 1:] &= works[:, :-1]
        inner[:, :-1] &= works[:, 1:]
        narrow += ~(works := inner)
    return narrow


def _ticks_until_ready(f: PlayerContext, moves: MoveTable) -> Ints:
    """The ticks until each move can begin."""
    me, springs = f.actor, f.content.stats.springs
    held = ticks(springs.windup + springs.recovery) - me.clock if me.state == "spring" else 0
    ready = np.where(moves.kinds == "parry", 0 if f.tick.has_ability("parry") and not me.pattern_run else NEVER, held)
    ready[moves.kinds == "dash"] = me.dashed_at + ticks(f.content.movement.dash.cooldown) - me.now
    ready[0] = 0
    return ready
