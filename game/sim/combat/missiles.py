"""Shots and zones, which live on after the pattern that made them."""

from math import sqrt

from msgspec.structs import replace

from game.schema.declare import DT, ticks
from game.schema.patterns import Area, Projectile
from game.sim.events import ShotEnded
from game.sim.physics.angles import unit
from game.sim.physics.shapes import SKIN
from game.sim.records import PLAYER_ID, Shot, Zone
from game.sim.scene import Scene


def fly(scene: Scene) -> None:
    """Moves each shot, and ends those that are done."""
    effects, space, flying = scene.content.effects, scene.space, []
    walls = [piece for piece in space.platforms if piece.material == "solid"]
    for shot in scene.world.shots:
        effect = effects.get(shot.effect)
        if not isinstance(effect, Projectile):
            continue
        life = ticks(effect.lifetime * shot.origin.reach)
        x, y = shot.x, shot.y
        if effect.gravity:
            shot.vy -= effect.gravity * DT
            shot.spent |= space.terrain.ray(x, y, x + shot.vx * DT, y + shot.vy * DT) < 1
        elif shot.wall_at is None:
            left = max(1, life - shot.clock)
            free = space.terrain.ray(x, y, x + shot.vx * DT * left, y + shot.vy * DT * left)
            shot.wall_at = shot.clock + int(free * left) if free < 1 else -1
        for wall in walls:
            shot.spent |= wall.touches(x - SKIN, y - SKIN, x + SKIN, y + SKIN)
        if shot.spent or shot.clock >= life or shot.clock == shot.wall_at:
            scene.events.append(ShotEnded(x, y, shot.effect))
        else:
            shot.x, shot.y, shot.clock = x + shot.vx * DT, y + shot.vy * DT, shot.clock + 1
            flying.append(shot)
    scene.world.shots = flying


def reflect(shot: Shot, scene: Scene) -> None:
    """Makes a shot the player's, and sends it at whoever fired it."""
    speed = sqrt(shot.vx * shot.vx + shot.vy * shot.vy)
    shooter = next((foe for foe in scene.foes if foe.id == shot.origin.owner), None)
    dx, dy = unit(shooter.x - shot.x, shooter.middle - shot.y) if shooter else unit(-shot.vx, -shot.vy)
    power = scene.content.rules.foes.reflected_damage
    shot.origin = replace(shot.origin, owner=PLAYER_ID, parry="unblockable", reflectable=False, power=power)
    shot.vx, shot.vy, shot.clock, shot.wall_at, shot.struck = dx * speed, dy * speed, 0, None, []


def warning_of(zone: Zone, effect: Area) -> int:
    """The ticks for which a zone only shows."""
    return ticks(effect.warning + effect.ripple * zone.copy)


def linger(scene: Scene) -> None:
    """Ages each zone."""
    staying = []
    for zone in scene.world.zones:
        effect = scene.content.effects.get(zone.effect)
        if isinstance(effect, Area) and (live := zone.clock - warning_of(zone, effect)) < max(
            1, ticks(effect.lifetime)
        ):
            if effect.repeat and live % max(1, ticks(effect.repeat)) == 0:
                zone.struck = []
            zone.clock += 1
            staying.append(zone)
    scene.world.zones = staying
