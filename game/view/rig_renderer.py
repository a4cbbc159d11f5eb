"""Draws actors as their rigs, with the flashes, squashes and after-images that feedback gives them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.schema.content import Content
from game.schema.level import Point
from game.schema.rigs import Rig
from game.sim.animation.mixer import Mixer
from game.sim.context import TickContext
from game.sim.physics.shapes import rect_at_feet
from game.sim.state.actor import Actor
from game.view.poses import Skeleton
from game.view.sprite_batch import FLOATS_PER_SPRITE, INK, NO_TINT, WHITE, Sprite, SpriteBatch, Tint
from game.view.texture_cache import TextureCache

AFTERIMAGE_INTERVAL, AFTERIMAGE_LIFETIME = 0.035, 0.22  # Seconds.
FLASH_OUTLINE = 0.03  # Tiles of ink round a flashing body, which would else be lost against the paper.


class DrawnActor(NamedTuple):
    """An actor, and where it is drawn on this frame."""

    actor: Actor
    rig: str
    x: float
    y: float


def interpolate_actors(tick: TickContext, before: dict[int, Point], between: float) -> dict[int, DrawnActor]:
    """By the actor's id, from back to front: bosses, enemies, and the player."""
    figures = {}
    for actor in (*tick.room.bosses, *tick.room.enemies, tick.player):
        x, y = before.get(actor.id, (actor.x, actor.y))
        rig = tick.context_of(actor).definition.rig
        figures[actor.id] = DrawnActor(actor, rig, x + (actor.x - x) * between, y + (actor.y - y) * between)
    return figures


@dataclass
class FadeTimer:
    """Goes from 1 to 0."""

    duration: float = 0.0
    age: float = 0.0

    @property
    def remaining(self) -> float:
        return 1 - self.age / self.duration if self.age < self.duration else 0.0


@dataclass
class BodyEffects:
    """What feedback is doing to one actor's body."""

    flash: FadeTimer = field(default_factory=FadeTimer)
    flash_tint: Tint = WHITE
    squash: FadeTimer = field(default_factory=FadeTimer)
    squash_height: float = 1.0
    trail: FadeTimer = field(default_factory=FadeTimer)
    trail_tint: Tint = WHITE
    ghosts: list[tuple[FadeTimer, list[float]]] = field(default_factory=list)

    def advance(self, seconds: float) -> bool:
        """Returns whether any of it still shows."""
        clocks = [self.flash, self.squash, self.trail, *(clock for clock, _ in self.ghosts)]
        for clock in clocks:
            clock.age += seconds
        self.ghosts = [ghost for ghost in self.ghosts if ghost[0].remaining]
        return any(clock.remaining for clock in clocks)


def silhouette(quads: list[float], tint: Tint, alpha: float) -> list[float]:
    """The same sprites, all in one colour."""
    copy = quads.copy()
    for place, value in enumerate((*tint, alpha, 1.0), FLOATS_PER_SPRITE - 5):
        copy[place::FLOATS_PER_SPRITE] = [value] * (len(quads) // FLOATS_PER_SPRITE)
    return copy


class RigRenderer:
    """The content's rigs, each made ready when it is first needed."""

    def __init__(self, library: TextureCache) -> None:
        self._library = library
        self._rigs: dict[str, Rig] = {}
        self._ready: dict[tuple[str, str], tuple[Skeleton, list[tuple[str, Sprite]]]] = {}

    def use(self, content: Content) -> None:
        rigs, self._clips = content.folder("rigs", Rig), content.clips
        if rigs.keys() != self._rigs.keys() or any(rig is not self._rigs[name] for name, rig in rigs.items()):
            self._rigs, self._ready = rigs, {}

    def forget(self) -> None:
        """After the library has been read again."""
        self._ready = {}

    def add(
        self,
        batch: SpriteBatch,
        figure: DrawnActor,
        mixer: Mixer,
        tall: float,
        icon: str,
        tint: Tint = NO_TINT,
        alpha: float = 1.0,
    ) -> Point | None:
        """`tall` stretches it. Returns where its sash is tied, if it has one."""
        actor, name, x, y = figure
        if name not in self._rigs or name not in self._clips:
            batch.add_stretched(self._library.placeholder, rect_at_feet(x, y, actor.width, actor.height), alpha=alpha)
            return None
        skeleton, parts = self._ready.get((name, icon)) or self._prepare(name, icon)
        joints, wide, look = skeleton.pose(self._clips[name], mixer), actor.facing / tall, (*tint, alpha, 0.0)
        for bone, (left, bottom, width, height, u0, v0, u1, v1) in parts:
            place, way = joints[bone]
            corner, cos, sin = place + way * complex(left, bottom), way.real, way.imag
            batch.numbers += x + corner.real * wide, y + corner.imag * tall, cos * width * wide, sin * width * tall
            batch.numbers += -sin * height * wide, cos * height * tall, u0, v0, u1, v1
            batch.numbers += look
        knot = joints.get(skeleton.rig.sash or "")
        return (x + knot[0].real * wide, y + knot[0].imag * tall) if knot else None

    def _prepare(self, name: str, icon: str) -> tuple[Skeleton, list[tuple[str, Sprite]]]:
        rig = self._rigs[name]
        bones = sorted(rig.bones.items(), key=lambda each: each[1].depth)
        named = [(bone, f"{rig.sheet}/{each.sprite}".replace("{icon}", icon)) for bone, each in bones if each.sprite]
        self._ready[name, icon] = Skeleton(name, self._rigs), [(bone, self._library[each]) for bone, each in named]
        return self._ready[name, icon]


def add_body_effects(batch: SpriteBatch, start: int, reaction: BodyEffects, flash: float) -> None:
    """Puts after-images under, and a flash over, the body that was put since the batch had `start` numbers."""
    body, ghosts = batch.numbers[start:], reaction.ghosts
    if reaction.trail.remaining and (not ghosts or ghosts[-1][0].age >= AFTERIMAGE_INTERVAL):
        ghosts.append((FadeTimer(AFTERIMAGE_LIFETIME), body))
    for clock, quads in reversed(ghosts):
        batch.numbers[start:start] = silhouette(quads, reaction.trail_tint, clock.remaining * 0.6)
    if strength := reaction.flash.remaining * flash:
        for shift in (-FLASH_OUTLINE, FLASH_OUTLINE):
            rim = silhouette(body, INK, 1.0)
            rim[::FLOATS_PER_SPRITE], rim[1::FLOATS_PER_SPRITE] = (
                [place + shift for place in body[axis::FLOATS_PER_SPRITE]] for axis in (0, 1)
            )
            batch.numbers[-len(body) : -len(body)] = rim
        batch.numbers += silhouette(body, reaction.flash_tint, strength)
