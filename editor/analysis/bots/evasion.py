"""Tests each of a bot's moves against the threats that it perceives, and picks the best move."""

from typing import NamedTuple

import numpy as np

from editor.analysis.bots.move_table import FIRST_TIMED, HORIZON, TIMED, WAITS, Flags, Floats, Ints, MoveTable
from editor.analysis.bots.threats import Threat, Walls
from game.schema.declare import ticks
from game.sim.combat.statuses import speed_factor
from game.sim.context import PlayerContext

LOOKAHEAD = 44  # Ticks. A hit that is further off than this needs no answer yet.
SLACK = 8  # Ticks that a bot wants between the end of a move and the next hit.
CLEARANCE = 0.2  # Tiles that a bot keeps between itself and a threat.
NEVER = 10 * HORIZON  # The time of a hit that never comes.

# The costs by which moves are compared. They have no unit.
HIT_COST = 100
HIT_SOON_COST = 6
COST_PER_TILE = 0.5
COST_PER_TICK_WAITED = 0.004
COST_PER_NARROW_STEP = 0.6
UNPREFERRED_COST = 20
IMPOSSIBLE_COST = 1000
MOVE_COSTS = {"parry": -1.5, "dash": 0.9, "jump": 1.4}
SAFE_MARGIN_WAITS = 4  # A timed move has room for error once this many waits on either side work too.


class PerceivedThreat(NamedTuple):
    """A threat as one bot sees it: shifted by the bot's timing error, with the answers that the bot considers."""

    threat: Threat
    error: int
    would_parry: bool
    would_dash: bool


class MoveForecast(NamedTuple):
    """For each move, the tick of the first hit and the first parry."""

    hit: Ints
    parry: Ints
    first_threat: PerceivedThreat | None  # The threat that hits the first of the moves soonest.


def forecast(
    ctx: PlayerContext, table: MoveTable, rows: slice, elapsed: int, perceived: list[PerceivedThreat], walls: Walls
) -> MoveForecast:
    """Predicts hits and parries for some moves that began `elapsed` ticks ago, in ticks from the next tick."""
    player = ctx.actor
    now = ctx.tick.world.clock + 1
    xs, ys = _paths(ctx, table, rows, elapsed, walls), table.dy[rows, elapsed:] + player.middle
    count, span = xs.shape
    hit = np.full(count, NEVER)
    parry = np.full(count, NEVER)
    all_rows = np.arange(count)
    invincible_ticks = max(0, player.invincible_until - player.now - 1)
    first_threat = None
    soonest = NEVER
    for perception in perceived:
        threat = perception.threat
        source = threat.source
        start = threat.start + perception.error - now
        begin, end = max(invincible_ticks, start), min(span, start + threat.length)
        if begin >= end:
            continue
        x = threat.x if isinstance(threat.x, float) else threat.x[begin - start : end - start]
        gap_x = np.abs(xs[:, begin:end] - x) - (threat.width + player.width) / 2
        if gap_x.min() >= CLEARANCE:
            continue
        y = threat.y if isinstance(threat.y, float) else threat.y[begin - start : end - start]
        gap = np.maximum(gap_x, np.abs(ys[:, begin:end] - y) - (threat.height + player.height) / 2)
        if threat.turned is not None:
            boxes = threat.turned[begin - start : end - start]
            gap = np.maximum(
                gap, _gap_to_turned(boxes, xs[:, begin:end], ys[:, begin:end], player.width, player.height)
            )
        overlaps = gap < 0
        near = (gap < CLEARANCE) & ~table.dodging[rows, elapsed + begin : elapsed + end]
        contact = overlaps.argmax(axis=1)
        touched = overlaps[all_rows, contact]
        when = contact + (begin + elapsed)
        hurts = near.any(axis=1)
        if source.dashable:
            hurts &= ~(touched & table.dodging[rows][all_rows, when])
        if source.parry != "unblockable":
            guard = table.perfect if source.parry == "perfect_only" else table.parrying
            parried = touched & guard[rows][all_rows, when]
            hurts &= ~parried
            parry = np.where(parried, np.minimum(parry, contact + begin), parry)
        times = np.where(hurts, near.argmax(axis=1) + begin, NEVER)
        if times[0] < soonest:
            first_threat = perception
            soonest = int(times[0])
        hit = np.minimum(hit, times)
    return MoveForecast(hit, parry, first_threat)


def _gap_to_turned(boxes: Floats, xs: Floats, ys: Floats, width: float, height: float) -> Floats:
    """How far a body at each place is from a turned box, along the box's own two axes."""
    x, y, length, breadth, dx, dy = boxes.T
    along = np.abs((xs - x) * dx + (ys - y) * dy) - (length + width * np.abs(dx) + height * np.abs(dy)) / 2
    aside = np.abs((ys - y) * dx - (xs - x) * dy) - (breadth + width * np.abs(dy) + height * np.abs(dx)) / 2
    gap: Floats = np.maximum(along, aside)
    return gap


def _paths(ctx: PlayerContext, table: MoveTable, rows: slice, elapsed: int, walls: Walls) -> Floats:
    """The player's x on each remaining tick of some moves, allowing for speed statuses and walls."""
    player = ctx.actor
    dx = table.dx[rows, elapsed:]
    if (speed := speed_factor(player, ctx.content)) != 1:
        dx = dx * np.where(table.kinds[rows] == "dash", float(speed > 0), speed)[:, None]
    return np.minimum(np.maximum(dx + player.x, walls[0] + player.width / 2), walls[1] - player.width / 2)


def still_works(
    ctx: PlayerContext, table: MoveTable, row: int, elapsed: int, perceived: list[PerceivedThreat], walls: Walls
) -> bool:
    """Whether a move still avoids or parries the threats."""
    hit, parry, _ = forecast(ctx, table, slice(row, row + 1), elapsed, perceived, walls)
    move = table.moves[row]
    if move.kind == "parry":
        return bool(parry[0] < hit[0])
    return bool(hit[0] > (LOOKAHEAD if move.kind == "walk" else move.end - elapsed))


def choose_move(
    ctx: PlayerContext, table: MoveTable, perceived: list[PerceivedThreat], walls: Walls, goal: float
) -> tuple[int, int]:
    """The table row of the best move, and the side from which the threat that it answers comes."""
    all_rows = slice(None)
    hit, parry, first_threat = forecast(ctx, table, all_rows, 0, perceived, walls)
    free = np.where(table.kinds == "walk", 0, np.minimum(table.ends, parry))
    gets_hit = np.where(parry < NEVER, hit <= parry, hit <= free + SLACK)
    cost = np.where(
        gets_hit, HIT_COST - hit / 4, np.where(hit <= LOOKAHEAD, HIT_SOON_COST + (LOOKAHEAD - hit) / 4, 0.0)
    )
    cost += np.abs(_paths(ctx, table, all_rows, HORIZON - 1, walls)[:, 0] - goal) * COST_PER_TILE
    too_soon = table.waits < _ticks_until_ready(ctx, table)
    cost += table.waits * COST_PER_TICK_WAITED + np.where(too_soon, IMPOSSIBLE_COST, 0)
    works = ~gets_hit & ((table.kinds != "parry") | (parry < NEVER)) & (hit > min(int(hit[0]), LOOKAHEAD) + SLACK)
    preferred = {
        "parry": first_threat and first_threat.would_parry,
        "dash": first_threat and first_threat.would_dash,
        "jump": True,
    }
    kind_cost = np.array([MOVE_COSTS[kind] + (0 if preferred[kind] else UNPREFERRED_COST) for kind, _ in TIMED])[
        :, None
    ]
    timed = works[FIRST_TIMED:].reshape(len(TIMED), len(WAITS))
    timing_cost = np.where(timed, _narrowness(timed) * COST_PER_NARROW_STEP, UNPREFERRED_COST)
    cost[FIRST_TIMED:] += (kind_cost + timing_cost).ravel()
    source = first_threat.threat.source_x if first_threat else goal
    return int(cost.argmin()), 1 if source > ctx.actor.x else -1


def _narrowness(works: Flags) -> Ints:
    """For each wait, by how many steps its distance from a failing wait falls short of `SAFE_MARGIN_WAITS`.

    This makes the middle of a timing window the cheapest part of it.
    """
    narrow = np.zeros(works.shape, dtype=np.int64)
    for _ in range(SAFE_MARGIN_WAITS):
        inner = works.copy()
        inner[:, 0] = False  # It is too late to start any sooner.
        inner[:, 1:] &= works[:, :-1]
        inner[:, :-1] &= works[:, 1:]
        narrow += ~(works := inner)
    return narrow


def _ticks_until_ready(ctx: PlayerContext, table: MoveTable) -> Ints:
    """The ticks until each move can begin."""
    player = ctx.actor
    springs = ctx.content.stats.springs
    busy_ticks = ticks(springs.windup + springs.recovery) - player.clock if player.state == "spring" else 0
    ready = np.where(
        table.kinds == "parry",
        0 if ctx.tick.has_ability("parry") and player.action in (None, "attack") else NEVER,
        busy_ticks,
    )
    ready[table.kinds == "dash"] = player.dashed_at + ticks(ctx.content.movement.dash.cooldown) - player.now
    ready[0] = 0
    return ready
