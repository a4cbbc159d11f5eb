"""Predicts where and when each visible attack will hurt the player.

Only the pattern under way is read. What a foe does next, even within one skill, is not, so a feint fools a bot.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from editor.analysis.bots.move_table import HORIZON, Floats
from game.builtin.area import Area, Zone
from game.builtin.movement import Charge, Leap
from game.builtin.projectile import Projectile, Shot
from game.builtin.strike import Strike
from game.schema import content_keys
from game.schema.declare import DT, ticks
from game.schema.patterns import Pattern
from game.sim.arena import action_of, event_targets
from game.sim.boss.skills import running_skill
from game.sim.boss.timing import stage_lengths
from game.sim.combat.patterns import ACTIVE, TELEGRAPH, StageLengths, base_lengths
from game.sim.context import TickContext
from game.sim.physics.maths import normalized, rotated
from game.sim.state.actor import PLAYER_ID, Actor
from game.sim.state.attacks import DamageSource, PatternRun
from game.sim.state.boss import Boss

AIM_LEAD = 8  # Ticks. Further ahead than this, there is no telling where an aimed attack will go.
_TICK_NUMBERS = np.arange(1.0, 4 * HORIZON + 1)
Walls = tuple[float, float]
PlayerHistory = Callable[[int], tuple[float, float]]  # The player's feet at a time, or now if that is still to come.


class Threat(NamedTuple):
    """A box that hurts for `length` ticks from `start` on the world's clock.

    A moving box has an x and y for each tick.
    """

    source: DamageSource
    launch_tick: int  # With the source's owner, this identifies an attack. It is 0 for a touch or a hazard.
    start: int
    length: int
    x: Floats | float
    y: Floats | float
    width: float
    height: float
    source_x: float


def predict_threats(delayed_tick: TickContext, now: int, walls: Walls, player_at: PlayerHistory) -> Iterator[Threat]:
    """Yields the threats that are visible in `delayed_tick`, which is a little earlier than `now`."""
    world = delayed_tick.world
    content = delayed_tick.content
    clock = delayed_tick.world.clock
    for foe in delayed_tick.foes:
        if (run := foe.pattern_run) and run.stage <= ACTIVE and (pattern := content.patterns.get(run.pattern)):
            lengths = base_lengths(pattern)
            if isinstance(foe, Boss) and foe.skill and (skill := running_skill(delayed_tick.context_of(foe))):
                lengths = stage_lengths(skill, foe.skill.pattern, pattern, content.rules)
            yield from _pattern_threats(foe, run, pattern, lengths, clock, now, walls, player_at)
    for foe in (foe_ctx.actor for foe_ctx in delayed_tick.foe_contexts() if foe_ctx.definition.touch):
        if foe.hp > 0 and not foe.stagger:
            x = foe.x + foe.vx * DT * _TICK_NUMBERS
            yield Threat(DamageSource(foe.id, ""), 0, clock + 1, len(x), x, foe.middle, foe.width, foe.height, foe.x)
    for shot in world.entities_of(Shot):
        live = shot.source.owner != PLAYER_ID and not shot.spent and PLAYER_ID not in shot.already_hit
        if live and isinstance(effect := content.effects.get(shot.effect), Projectile):
            yield _shot_threat(
                effect, shot.source, clock - shot.clock + 1, shot.clock, shot.x, shot.y, shot.vx, shot.vy
            )
    for zone in world.entities_of(Zone):
        if zone.source.owner != PLAYER_ID and isinstance(effect := content.effects.get(zone.effect), Area):
            yield _zone_threat(effect, zone, clock - zone.clock + 1)
    for active_event in world.arena_events:
        if (event := content.arena_events.get(active_event.key)) and action_of(event, content).hurts:
            start = clock - active_event.clock + 1 + (0 if active_event.begun else ticks(event.delay))
            length = ticks(event.duration) or now - start + HORIZON
            for hazard in event_targets(event, delayed_tick.level, content):
                y = hazard.y + hazard.height / 2
                yield Threat(DamageSource(0, ""), 0, start, length, hazard.x, y, hazard.width, hazard.height, hazard.x)


def _pattern_threats(
    foe: Actor,
    run: PatternRun,
    pattern: Pattern,
    lengths: StageLengths,
    clock: int,
    now: int,
    walls: Walls,
    player_at: PlayerHistory,
) -> Iterator[Threat]:
    """Yields the threats of the strikes, shots and zones that a foe's running pattern has yet to make."""
    active = clock + 1 + sum(lengths[run.stage : ACTIVE]) - run.clock
    elapsed = max(0, clock + 1 - active)
    facing = foe.facing
    aim = run.aim_x
    if run.stage <= TELEGRAPH:
        aim = player_at(active - lengths[TELEGRAPH + 1])[0]
        facing = 1 if aim > foe.x else -1
    free_space = walls[0] + foe.width / 2 - foe.x, walls[1] - foe.width / 2 - foe.x
    dx, dy = _travel(pattern.effects, lengths[ACTIVE], elapsed, facing, aim - foe.x, free_space)
    for effect in pattern.effects:
        start, length = effect.span(lengths[ACTIVE])
        first, last = max(start, elapsed), min(start + length, len(dx))
        launch_tick = active + start
        if first >= last:
            continue
        x, y = foe.x + float(dx[first]), foe.y + float(dy[first])
        if isinstance(effect, Strike):
            if not any(
                PLAYER_ID in hitbox.already_hit and hitbox.effect == content_keys.effect(run.pattern, effect.id)
                for hitbox in run.hitboxes
            ):
                box = effect.box
                xs, ys = dx[first:last] + (foe.x + box.x * facing), dy[first:last] + (foe.y + box.y)
                yield Threat(run.source, launch_tick, active + first, last - first, xs, ys, box.width, box.height, x)
        elif isinstance(effect, Projectile) and (not effect.aimed or launch_tick <= now + AIM_LEAD):
            x, y = x + effect.x * facing, y + effect.y
            aim_x, aim_y = player_at(launch_tick)
            ahead = normalized(aim_x - x, aim_y + foe.height / 4 - y) if effect.aimed else (float(facing), 0.0)
            for index in range(effect.count):
                vx, vy = rotated(*ahead, (effect.angle + effect.spread * (index - (effect.count - 1) / 2)) * facing)
                yield _shot_threat(effect, run.source, launch_tick, 0, x, y, vx * effect.speed, vy * effect.speed)
        elif isinstance(effect, Area) and (effect.anchor == "self" or launch_tick <= now + AIM_LEAD):
            x = player_at(launch_tick)[0] if effect.anchor == "target" else x
            for copy in range(effect.count):
                yield _zone_threat(
                    effect,
                    Zone(0, run.source, "", "", x + effect.spacing * copy * facing, y, facing, copy),
                    launch_tick,
                )


@lru_cache(maxsize=64)
def _travel(
    effects: tuple[object, ...], active: int, elapsed: int, facing: int, aim: float, free_space: Walls
) -> tuple[Floats, Floats]:
    """A foe's offset from its present position on each remaining tick of its pattern's active stage."""
    vx, vy = np.zeros(active), np.zeros(active)
    stops = False
    for effect in effects:
        if isinstance(effect, Charge | Leap):
            start, length = effect.span(active)
            first, last = max(start, elapsed), start + length
            if isinstance(effect, Charge):
                vx[first:last] = effect.speed * facing * DT
                vy[first:last] = effect.rise * DT
                stops = effect.until_wall
            elif first < last:
                vx[first:last] = max(-effect.reach / length, min(effect.reach / length, aim / (last - first)))
                vy[first:last] = 4 * effect.height / length * (1 - (2 * np.arange(first - start, length) + 1) / length)
    free = vx.cumsum()
    dx = np.minimum(np.maximum(free, min(0.0, free_space[0])), max(0.0, free_space[1]))
    end = int((dx == free).sum()) + 2 if stops else active
    return dx[:end], vy.cumsum()[:end]


def _shot_threat(
    effect: Projectile, source: DamageSource, launch_tick: int, age: int, x: float, y: float, vx: float, vy: float
) -> Threat:
    count = _TICK_NUMBERS[: max(0, ticks(effect.lifetime) - age)]
    ys = y + count * (vy * DT - (count + 1) * (effect.gravity * DT * DT / 2) if effect.gravity else vy * DT)
    return Threat(
        source, launch_tick, launch_tick + age, len(count), x + count * (vx * DT), ys, effect.size, effect.size, x - vx
    )


def _zone_threat(effect: Area, zone: Zone, launch_tick: int) -> Threat:
    box = effect.box
    start = launch_tick + effect.warning_ticks(zone)
    length = max(1, ticks(effect.lifetime))
    x, y = zone.x + box.x * zone.facing, zone.y + box.y
    return Threat(zone.source, launch_tick, start, length, x, y, box.width, box.height, zone.x)
