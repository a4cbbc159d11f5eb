"""What a practised eye makes of one moment: where and when each attack that shows will hurt.

Only the motion under way is read. What a foe does next, even within one skill, is not, so a feint deceives.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from editor.analysis.bots.move_table import HORIZON, Floats
from game.schema.bosses import DANGEROUS_ACTIONS
from game.schema.declare import DT, ticks
from game.schema.patterns import Pattern
from game.sim.arena import event_targets
from game.sim.boss.skills import running_skill
from game.sim.boss.timing import stage_lengths
from game.sim.combat.patterns import ACTIVE, TELEGRAPH, StageLengths, base_lengths
from game.sim.context import TickContext
from game.sim.effects.area import Area, Zone
from game.sim.effects.movement import Charge, Leap
from game.sim.effects.projectile import Projectile, Shot
from game.sim.effects.strike import Strike
from game.sim.physics.maths import normalized, rotated
from game.sim.state.actor import PLAYER_ID, Actor
from game.sim.state.attacks import DamageSource, PatternRun
from game.sim.state.boss import Boss

AIM_LEAD = 8  # Ticks. Further ahead than this, there is no telling where an aimed attack will go.
_TICK_NUMBERS = np.arange(1.0, 4 * HORIZON + 1)
Walls = tuple[float, float]
PlayerHistory = Callable[[int], tuple[float, float]]  # The player's feet at a time, or now if that is still to come.


class Threat(NamedTuple):
    """A box that hurts from `start` for `length` ticks of the world's clock. One that moves has a middle for each."""

    origin: DamageSource
    launch: int  # With its owner, this tells one attack from another. It is 0 for what just stands there.
    start: int
    length: int
    x: Floats | float
    y: Floats | float
    width: float
    height: float
    source_x: float


def predict_threats(seen: TickContext, now: int, walls: Walls, whereabouts: PlayerHistory) -> Iterator[Threat]:
    """Those that show in `seen`, which is a moment before `now`."""
    world, content, clock = seen.world, seen.content, seen.world.clock
    for foe in seen.foes:
        if (run := foe.pattern_run) and run.stage <= ACTIVE and (pattern := content.patterns.get(run.pattern)):
            lengths = base_lengths(pattern)
            if isinstance(foe, Boss) and foe.skill and (skill := running_skill(seen.context_of(foe))):
                lengths = stage_lengths(skill, foe.skill.pattern, pattern, content.rules)
            yield from _pattern_threats(foe, run, pattern, lengths, clock, now, walls, whereabouts)
    for foe in (ctx.actor for ctx in seen.foe_contexts() if ctx.definition.touch):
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
    for change in world.arena_events:
        if (event := content.arena_events.get(change.key)) and event.action in DANGEROUS_ACTIONS:
            start = clock - change.clock + 1 + (0 if change.begun else ticks(event.delay))
            length = ticks(event.duration) or now - start + HORIZON
            for thing in event_targets(event, seen.level):
                y = thing.y + thing.height / 2
                yield Threat(DamageSource(0, ""), 0, start, length, thing.x, y, thing.width, thing.height, thing.x)


def _pattern_threats(
    foe: Actor,
    run: PatternRun,
    pattern: Pattern,
    lengths: StageLengths,
    clock: int,
    now: int,
    walls: Walls,
    at: PlayerHistory,
) -> Iterator[Threat]:
    active = clock + 1 + sum(lengths[run.stage : ACTIVE]) - run.clock
    gone, facing, aim = max(0, clock + 1 - active), foe.facing, run.aim_x
    if run.stage <= TELEGRAPH:
        aim = at(active - lengths[TELEGRAPH + 1])[0]
        facing = 1 if aim > foe.x else -1
    room = walls[0] + foe.width / 2 - foe.x, walls[1] - foe.width / 2 - foe.x
    dx, dy = _travel(pattern.effects, lengths[ACTIVE], gone, facing, aim - foe.x, room)
    for effect in pattern.effects:
        start, length = effect.span(lengths[ACTIVE])
        first, last, launch = max(start, gone), min(start + length, len(dx)), active + start
        if first >= last:
            continue
        x, y = foe.x + float(dx[first]), foe.y + float(dy[first])
        if isinstance(effect, Strike):
            if not any(
                PLAYER_ID in each.already_hit and each.effect.endswith(f".{effect.id}") for each in run.hitboxes
            ):
                box = effect.box
                xs, ys = dx[first:last] + (foe.x + box.x * facing), dy[first:last] + (foe.y + box.y)
                yield Threat(run.source, launch, active + first, last - first, xs, ys, box.width, box.height, x)
        elif isinstance(effect, Projectile) and (not effect.aimed or launch <= now + AIM_LEAD):
            x, y, (aim_x, aim_y) = x + effect.x * facing, y + effect.y, at(launch)
            ahead = normalized(aim_x - x, aim_y + foe.height / 4 - y) if effect.aimed else (float(facing), 0.0)
            for index in range(effect.count):
                vx, vy = rotated(*ahead, (effect.angle + effect.spread * (index - (effect.count - 1) / 2)) * facing)
                yield _shot_threat(effect, run.source, launch, 0, x, y, vx * effect.speed, vy * effect.speed)
        elif isinstance(effect, Area) and (effect.anchor == "self" or launch <= now + AIM_LEAD):
            x = at(launch)[0] if effect.anchor == "target" else x
            for copy in range(effect.count):
                yield _zone_threat(
                    effect, Zone(0, run.source, "", "", x + effect.spacing * copy * facing, y, facing, copy), launch
                )


@lru_cache(maxsize=64)
def _travel(
    effects: tuple[object, ...], active: int, gone: int, facing: int, aim: float, room: Walls
) -> tuple[Floats, Floats]:
    """How far a performer will be from where it is, on each tick of its active stage that is still to come."""
    vx, vy, stops = np.zeros(active), np.zeros(active), False
    for effect in effects:
        if isinstance(effect, Charge | Leap):
            start, length = effect.span(active)
            first, last = max(start, gone), start + length
            if isinstance(effect, Charge):
                vx[first:last], vy[first:last], stops = effect.speed * facing * DT, effect.rise * DT, effect.until_wall
            elif first < last:
                vx[first:last] = max(-effect.reach / length, min(effect.reach / length, aim / (last - first)))
                vy[first:last] = 4 * effect.height / length * (1 - (2 * np.arange(first - start, length) + 1) / length)
    free = vx.cumsum()
    dx = np.minimum(np.maximum(free, min(0.0, room[0])), max(0.0, room[1]))
    end = int((dx == free).sum()) + 2 if stops else active
    return dx[:end], vy.cumsum()[:end]


def _shot_threat(
    effect: Projectile, origin: DamageSource, launch: int, age: int, x: float, y: float, vx: float, vy: float
) -> Threat:
    count = _TICK_NUMBERS[: max(0, ticks(effect.lifetime) - age)]
    ys = y + count * (vy * DT - (count + 1) * (effect.gravity * DT * DT / 2) if effect.gravity else vy * DT)
    return Threat(origin, launch, launch + age, len(count), x + count * (vx * DT), ys, effect.size, effect.size, x - vx)


def _zone_threat(effect: Area, zone: Zone, launch: int) -> Threat:
    box, start, length = effect.box, launch + effect.warning_ticks(zone), max(1, ticks(effect.lifetime))
    x, y = zone.x + box.x * zone.facing, zone.y + box.y
    return Threat(zone.source, launch, start, length, x, y, box.width, box.height, zone.x)
