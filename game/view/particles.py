"""The particles of feedback presets, capped in number."""

import math
import random
from dataclasses import dataclass

import pymunk

from game.schema.feedback import ParticleBurst
from game.schema.level import Point
from game.view.debris import Debris
from game.view.sprite_batch import SpriteBatch, Tint
from game.view.texture_cache import TextureCache

MAX_PARTICLES, MAX_BODIES = 160, 32
DRAG = 5.0  # A drifting particle goes its speed over this, in tiles.
UPRIGHT = ("puff", "star")


@dataclass(slots=True)
class Particle:
    burst: ParticleBurst
    tint: Tint
    actor: int
    x: float  # From the actor's feet, if it clings.
    y: float
    vx: float
    vy: float
    angle: float
    size: float
    lifetime: float
    piece: pymunk.Circle | None = None
    age: float = 0.0


class ParticleSystem:
    def __init__(self, rubble: Debris) -> None:
        self.live: list[Particle] = []
        self._rubble, self._dice = rubble, random.Random(0)

    def emit(
        self, burst: ParticleBurst, place: Point, feet: Point, actor: int, facing: int, tint: Tint, share: float
    ) -> None:
        """`share` thins the burst. Past the cap, the oldest particles make room."""
        between, lone = self._dice.uniform, burst.count == 1
        x, y = (place[0] - feet[0], place[1] - feet[1]) if burst.motion == "cling" else place
        if burst.motion == "bounce":
            self._rubble.prepare(x, y)
        for _ in range(math.ceil(burst.count * share)):
            angle = burst.angle + burst.spread * between(-0.5, 0.5)
            angle = angle if facing > 0 else 180 - angle
            speed, size, life = (1.0 if lone else between(least, 1) for least in (0.35, 0.6, 0.6))
            vx, vy = (burst.speed * speed * along(math.radians(angle)) for along in (math.cos, math.sin))
            at = x + between(-1, 1) * burst.scatter, y + between(-1, 1) * burst.scatter
            angle *= burst.sprite not in UPRIGHT
            particle = Particle(burst, tint, actor, *at, vx, vy, angle, burst.size * size, burst.lifetime * life)
            if burst.motion == "bounce" and len(self._rubble.thrown) < MAX_BODIES:
                particle.piece = self._rubble.throw((at[0], at[1] + 0.1), (vx, vy))
            self.live.append(particle)
        if len(self.live) > MAX_PARTICLES:
            for particle in self.live[:-MAX_PARTICLES]:
                particle.lifetime = 0.0
            self.advance(0.0)

    def advance(self, seconds: float) -> None:
        self._rubble.advance(seconds)
        for particle in self.live:
            particle.age += seconds
            if particle.piece and particle.age >= particle.lifetime:
                self._rubble.remove(particle.piece)
        self.live = [particle for particle in self.live if particle.age < particle.lifetime]

    def add(self, batch: SpriteBatch, library: TextureCache, feet: dict[int, Point]) -> None:
        for each in self.live:
            burst, spent, angle = each.burst, each.age / each.lifetime, each.angle
            if each.piece:
                body = each.piece.body
                (x, y), angle = body.position, math.degrees(body.angle) + angle
            else:
                gone = (1 - math.exp(-DRAG * each.age)) / DRAG
                x, y = feet.get(each.actor, (0.0, 0.0)) if burst.motion == "cling" else (0.0, 0.0)
                x, y = x + each.x + each.vx * gone, y + each.y + each.vy * gone
            sprite = library[f"effects/{burst.sprite}"]
            size = each.size * (1 + (burst.growth - 1) * (1 - (1 - spent) ** 3)) / sprite.width
            batch.add(sprite, x, y, angle, size, size, each.tint, min(1.0, 2 - 2 * spent))
