"""What each type of effect does. A handler runs on each tick of its effect."""

from collections.abc import Callable
from typing import Any, NamedTuple

from game.schema.declare import DT, ticks
from game.schema.patterns import Area, Blink, Buff, Leap, Move, Projectile, Strike, Summon
from game.sim.combat.statuses import afflict
from game.sim.physics.angles import turned, unit
from game.sim.physics.mover import floor_under, move
from game.sim.records import Actor, Hitbox, Performance, Shot, Zone
from game.sim.scene import Call, Scene


class Cue(NamedTuple):
    key: str
    run: Performance
    actor: Actor
    scene: Scene
    gone: int
    length: int


def strike(effect: Strike, cue: Cue) -> None:
    if cue.gone == 0:
        cue.run.hitboxes.append(Hitbox(cue.scene.new_id(), cue.key))


def projectile(effect: Projectile, cue: Cue) -> None:
    actor, scene, run = cue.actor, cue.scene, cue.run
    x, y = actor.x + effect.x * actor.facing, actor.y + effect.y
    ahead = float(actor.facing), 0.0
    if effect.aimed and (target := scene.target_of(actor)) and (target.x, target.middle) != (x, y):
        ahead = unit(target.x - x, target.middle - y)
    for index in range(effect.count):
        angle = effect.angle + effect.spread * (index - (effect.count - 1) / 2)
        dx, dy = turned(*ahead, angle * actor.facing)
        shot = Shot(scene.new_id(), run.origin, run.pattern, cue.key, x, y, dx * effect.speed, dy * effect.speed)
        scene.world.shots.append(shot)


def area(effect: Area, cue: Cue) -> None:
    actor, scene, run = cue.actor, cue.scene, cue.run
    x, y = actor.x, actor.y
    if effect.anchor == "target" and (target := scene.target_of(actor)):
        floor = floor_under(scene.space, target.x, target.y, scene.level.height, target.width)
        x, y = target.x, target.y if floor is None else floor
    for copy in range(effect.count):
        place = x + effect.spacing * copy * actor.facing
        scene.world.zones.append(Zone(scene.new_id(), run.origin, run.pattern, cue.key, place, y, actor.facing, copy))


def carry(effect: Move, cue: Cue) -> None:
    actor = cue.actor
    actor.vx, actor.vy, cue.run.driving = effect.speed * actor.facing, effect.rise, True
    if effect.until_wall and cue.gone and actor.bumped:
        cue.run.cut_short = True


def leap(effect: Leap, cue: Cue) -> None:
    actor, seconds = cue.actor, cue.length * DT
    fastest = effect.reach / seconds
    actor.vx = max(-fastest, min(fastest, (cue.run.aim_x - actor.x) / ((cue.length - cue.gone) * DT)))
    actor.vy = 4 * effect.height / seconds * (1 - (2 * cue.gone + 1) / cue.length)
    cue.run.driving = True


def blink(effect: Blink, cue: Cue) -> None:
    actor = cue.actor
    target = cue.scene.target_of(actor) if effect.anchor == "target" else None
    move(actor, cue.scene.space, (target or actor).x + effect.distance * actor.facing - actor.x, 0.0)
    if target:
        face(actor, target)


def buff(effect: Buff, cue: Cue) -> None:
    afflict(cue.actor, effect.status, cue.run.origin, cue.scene)


def summon(effect: Summon, cue: Cue) -> None:
    actor = cue.actor
    x, y = actor.x + effect.x * actor.facing, actor.y + effect.y
    if not cue.scene.space.clear_between(actor.x, actor.middle, x, y + actor.height / 2):
        x = actor.x
    cue.scene.calls.append(Call(effect.enemy, x, y, cue.run.origin, effect.limit))


def face(actor: Actor, target: Actor) -> None:
    if target.x != actor.x:
        actor.facing = 1 if target.x > actor.x else -1


def span(effect: Any, active: int) -> tuple[int, int]:
    """The tick of the active stage on which an effect starts, and how many it lasts."""
    start, duration = ticks(effect.at), getattr(effect, "duration", DT)
    return start, min(max(1, ticks(duration)), active - start) if duration else active - start


HANDLERS: dict[type, Callable[[Any, Cue], None]] = {
    Strike: strike,
    Projectile: projectile,
    Area: area,
    Move: carry,
    Leap: leap,
    Blink: blink,
    Buff: buff,
    Summon: summon,
}
