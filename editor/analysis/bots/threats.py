"""What a practised eye makes of one moment: where and when each attack that shows will hurt.

Only the motion under way is read. What a foe does next, even within one skill, is not, so a feint deceives.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from editor.analysis.bots.moves import HORIZON, Floats
from game.schema.bosses import DANGEROUS_ACTIONS
from game.schema.declare import DT, ticks
from game.schema.patterns import Area, Leap, Move, Pattern, Projectile, Strike
from game.sim.arena.changes import targets
from game.sim.boss.timing import stage_lengths
from game.sim.combat.effects import span
from game.sim.combat.missiles import warning_of
from game.sim.combat.performance import ACTIVE, TELEGRAPH, Lengths, lengths_of
from game.sim.physics.angles import turned, unit
from game.sim.records import PLAYER_ID, Actor, Origin, Performance, Zone
from game.sim.state import Cast

AIM_LEAD = 8  # Ticks. Further ahead than this, there is no telling where an aimed attack will go.
_COUNT = np.arange(1.0, 4 * HORIZON + 1)
Walls = tuple[float, float]
Whereabouts = Callable[[int], tuple[float, float]]  # The player's feet at a time, or now if that is still to come.


class Threat(NamedTuple):
    """A box that hurts from `start` for `length` ticks of the world's clock. One that moves has a middle for each."""

    origin: Origin
    launch: int  # With its owner, this tells one attack from another. It is 0 for what just stands there.
    start: int
    length: int
    x: Floats | float
    y: Floats | float
    width: float
    height: float
    source_x: float


def threats(seen: Cast, now: int, walls: Walls, whereabouts: Whereabouts) -> Iterator[Threat]:
    """Those that show in `seen`, which is a moment before `now`."""
    scene, bout = seen.scene, seen.bout
    world, content, clock = scene.world, scene.content, scene.world.clock
    for foe in scene.foes:
        if (run := foe.performance) and run.stage <= ACTIVE and (pattern := content.patterns.get(run.pattern)):
            lengths = lengths_of(pattern)
            if bout and foe is bout.me and bout.me.skill and (skill := bout.running):
                lengths = stage_lengths(skill, bout.me.skill.pattern, pattern, content.rules)
            yield from _motion(foe, run, pattern, lengths, clock, now, walls, whereabouts)
    touchy = [mind.me for mind in seen.minds if mind.kind.touch] + ([bout.me] if bout and bout.kit.kind.touch else [])
    for foe in touchy:
        if foe.hp > 0 and not foe.stagger:
            x = foe.x + foe.vx * DT * _COUNT
            yield Threat(Origin(foe.id, ""), 0, clock + 1, len(x), x, foe.middle, foe.width, foe.height, foe.x)
    for shot in world.shots:
        live = shot.origin.owner != PLAYER_ID and not shot.spent and PLAYER_ID not in shot.struck
        if live and isinstance(effect := content.effects.get(shot.effect), Projectile):
            yield _shot(effect, shot.origin, clock - shot.clock + 1, shot.clock, shot.x, shot.y, shot.vx, shot.vy)
    for zone in world.zones:
        if zone.origin.owner != PLAYER_ID and isinstance(effect := content.effects.get(zone.effect), Area):
            yield _zone(effect, zone, clock - zone.clock + 1)
    for change in world.changes:
        if (event := content.arena_events.get(change.key)) and event.action in DANGEROUS_ACTIONS:
            start = clock - change.clock + 1 + (0 if change.begun else ticks(event.delay))
            length = ticks(event.duration) or now - start + HORIZON
            for thing in targets(event, scene.level):
                y = thing.y + thing.height / 2
                yield Threat(Origin(0, ""), 0, start, length, thing.x, y, thing.width, thing.height, thing.x)


def _motion(
    foe: Actor,
    run: Performance,
    pattern: Pattern,
    lengths: Lengths,
    clock: int,
    now: int,
    walls: Walls,
    at: Whereabouts,
) -> Iterator[Threat]:
    active = clock + 1 + sum(lengths[run.stage : ACTIVE]) - run.clock
    gone, facing, aim = max(0, clock + 1 - active), foe.facing, run.aim_x
    if run.stage <= TELEGRAPH:
        aim = at(active - lengths[TELEGRAPH + 1])[0]
        facing = 1 if aim > foe.x else -1
    room = walls[0] + foe.width / 2 - foe.x, walls[1] - foe.width / 2 - foe.x
    dx, dy = _travel(pattern.effects, lengths[ACTIVE], gone, facing, aim - foe.x, room)
    for effect in pattern.effects:
        start, length = span(effect, lengths[ACTIVE])
        first, last, launch = max(start, gone), min(start + length, len(dx)), active + start
        if first >= last:
            continue
        x, y = foe.x + float(dx[first]), foe.y + float(dy[first])
        if isinstance(effect, Strike):
            if not any(PLAYER_ID in each.struck and each.effect.endswith(f".{effect.id}") for each in run.hitboxes):
                box = effect.box
                xs, ys = dx[first:last] + (foe.x + box.x * facing), dy[first:last] + (foe.y + box.y)
                yield Threat(run.origin, launch, active + first, last - first, xs, ys, box.width, box.height, x)
        elif isinstance(effect, Projectile) and (not effect.aimed or launch <= now + AIM_LEAD):
            x, y, (aim_x, aim_y) = x + effect.x * facing, y + effect.y, at(launch)
            ahead = unit(aim_x - x, aim_y + foe.height / 4 - y) if effect.aimed else (float(facing), 0.0)
            for index in range(effect.count):
                vx, vy = turned(*ahead, (effect.angle + effect.spread * (index - (effect.count - 1) / 2)) * facing)
                yield _shot(effect, run.origin, launch, 0, x, y, vx * effect.speed, vy * effect.speed)
        elif isinstance(effect, Area) and (effect.anchor == "self" or launch <= now + AIM_LEAD):
            x = at(launch)[0] if effect.anchor == "target" else x
            for copy in range(effect.count):
                yield _zone(
                    effect, Zone(0, run.origin, "", "", x + effect.spacing * copy * facing, y, facing, copy), launch
                )


@lru_cache(maxsize=64)
def _travel(
    effects: tuple[object, ...], active: int, gone: int, facing: int, aim: float, room: Walls
) -> tuple[Floats, Floats]:
    """How far a performer will be from where it is, on each tick of its active stage that is still to come."""
    vx, vy, stops = np.zeros(active), np.zeros(active), False
    for effect in effects:
        if isinstance(effect, Move | Leap):
            start, length = span(effect, active)
            first, last = max(start, gone), start + length
            if isinstance(effect, Move):
                vx[first:last], vy[first:last], stops = effect.speed * facing * DT, effect.rise * DT, effect.until_wall
            elif first < last:
                vx[first:last] = max(-effect.reach / length, min(effect.reach / length, aim / (last - first)))
                vy[first:last] = 4 * effect.height / length * (1 - (2 * np.arange(first - start, length) + 1) / length)
    free = vx.cumsum()
    dx = np.minimum(np.maximum(free, min(0.0, room[0])), max(0.0, room[1]))
    end = int((dx == free).sum()) + 2 if stops else active
    return dx[:end], vy.cumsum()[:end]


def _shot(
    effect: Projectile, origin: Origin, launch: int, age: int, x: float, y: float, vx: float, vy: float
) -> Threat:
    count = _COUNT[: max(0, ticks(effect.lifetime) - age)]
    ys = y + count * (vy * DT - (count + 1) * (effect.gravity * DT * DT / 2) if effect.gravity else vy * DT)
    return Threat(origin, launch, launch + age, len(count), x + count * (vx * DT), ys, effect.size, effect.size, x - vx)


def _zone(effect: Area, zone: Zone, launch: int) -> Threat:
    box, start, length = effect.box, launch + warning_of(zone, effect), max(1, ticks(effect.lifetime))
    x, y = zone.x + box.x * zone.facing, zone.y + box.y
    return Threat(zone.origin, launch, start, length, x, y, box.width, box.height, zone.x)
