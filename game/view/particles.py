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

MAX_PARTICLES = 160
MAX_BODIES = 32
DRAG = 5.0  # A drifting particle travels its speed divided by this, in tiles.
UPRIGHT = ("puff", "star")


@dataclass(slots=True)
class Particle:
    burst: ParticleBurst
    tint: Tint
    actor: int
    x: float  # Relative to the actor's feet, if the particle clings.
    y: float
    vx: float
    vy: float
    angle: float
    size: float
    lifetime: float
    piece: pymunk.Circle | None = None
    age: float = 0.0


class ParticleSystem:
    def __init__(self, debris: Debris) -> None:
        self.live: list[Particle] = []
        self._debris = debris
        self._rng = random.Random(0)

    def emit(
        self, burst: ParticleBurst, place: Point, feet: Point, actor: int, facing: int, tint: Tint, share: float
    ) -> None:
        """Emits `share` of a burst's particles. Past the cap, the oldest particles are removed."""
        uniform = self._rng.uniform
        is_single = burst.count == 1
        x, y = (place[0] - feet[0], place[1] - feet[1]) if burst.motion == "cling" else place
        if burst.motion == "bounce":
            self._debris.add_terrain_near(x, y)
        for _ in range(math.ceil(burst.count * share)):
            angle = burst.angle + burst.spread * uniform(-0.5, 0.5)
            angle = angle if facing > 0 else 180 - angle
            speed, size, life = (1.0 if is_single else uniform(least, 1) for least in (0.35, 0.6, 0.6))
            vx, vy = (burst.speed * speed * along(math.radians(angle)) for along in (math.cos, math.sin))
            start = x + uniform(-1, 1) * burst.scatter, y + uniform(-1, 1) * burst.scatter
            angle *= burst.sprite not in UPRIGHT
            particle = Particle(burst, tint, actor, *start, vx, vy, angle, burst.size * size, burst.lifetime * life)
            if burst.motion == "bounce" and len(self._debris.active_pieces) < MAX_BODIES:
                particle.piece = self._debris.throw((start[0], start[1] + 0.1), (vx, vy))
            self.live.append(particle)
        if len(self.live) > MAX_PARTICLES:
            for particle in self.live[:-MAX_PARTICLES]:
                particle.lifetime = 0.0
            self.advance(0.0)

    def advance(self, seconds: float) -> None:
        self._debris.advance(seconds)
        for particle in self.live:
            particle.age += seconds
            if particle.piece and particle.age >= particle.lifetime:
                self._debris.remove(particle.piece)
        self.live = [particle for particle in self.live if particle.age < particle.lifetime]

    def add(self, batch: SpriteBatch, textures: TextureCache, feet: dict[int, Point]) -> None:
        for particle in self.live:
            burst = particle.burst
            age_share = particle.age / particle.lifetime
            angle = particle.angle
            if particle.piece:
                body = particle.piece.body
                x, y = body.position
                angle = math.degrees(body.angle) + angle
            else:
                drift = (1 - math.exp(-DRAG * particle.age)) / DRAG
                x, y = feet.get(particle.actor, (0.0, 0.0)) if burst.motion == "cling" else (0.0, 0.0)
                x, y = x + particle.x + particle.vx * drift, y + particle.y + particle.vy * drift
            sprite = textures[f"effects/{burst.sprite}"]
            size = particle.size * (1 + (burst.growth - 1) * (1 - (1 - age_share) ** 3)) / sprite.width
            batch.add(sprite, x, y, angle, size, size, particle.tint, min(1.0, 2 - 2 * age_share))
