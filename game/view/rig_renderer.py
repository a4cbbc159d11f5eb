"""Draws actors as posed rigs, with the flashes, squashes and afterimages that feedback gives them."""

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
from game.view.sprite_batch import FLOATS_PER_SPRITE, INK, NO_TINT, PIXEL_ART_SHIFT, WHITE, Sprite, SpriteBatch, Tint
from game.view.texture_cache import TextureCache

AFTERIMAGE_INTERVAL = 0.035  # Seconds.
AFTERIMAGE_LIFETIME = 0.22  # Seconds.
# Copies in ink around a flashing body, which would otherwise vanish against the paper. Each is moved by these tiles.
FLASH_OUTLINE = (-0.03, -0.03), (0.03, 0.03)
BOSS_RIM = (-0.07, -0.07), (-0.07, 0.07), (0.07, -0.07), (0.07, 0.07)
BOSS_FLASH = 0.12  # The share of a flash that covers a boss.


class DrawnActor(NamedTuple):
    """An actor, and the interpolated position at which it is drawn on this frame."""

    actor: Actor
    rig: str
    x: float
    y: float
    hidden_bones: tuple[str, ...] = ()  # Those of a boss's broken parts.


class PosePreview(NamedTuple):
    """Poses an actor with another mixer than its own. Each onion skin is drawn faintly behind it, in its tint."""

    actor_id: int
    mixer: Mixer
    onion_skins: tuple[tuple[Mixer, Tint], ...] = ()


def interpolate_actors(
    tick: TickContext, previous_positions: dict[int, Point], tick_fraction: float
) -> dict[int, DrawnActor]:
    """Places each actor `tick_fraction` of the way from its previous position to its current one.

    The result is keyed by actor id, and ordered from back to front: bosses, enemies, and the player.
    """
    drawn_actors = {}
    for actor in (*tick.room.bosses, *tick.room.enemies, tick.player):
        x, y = previous_positions.get(actor.id, (actor.x, actor.y))
        definition = tick.context_of(actor).definition
        broken = getattr(actor, "broken_parts", ())
        hidden = tuple(part.bone for part in definition.parts if part.id in broken) if broken else ()
        drawn_actors[actor.id] = DrawnActor(
            actor, definition.rig, x + (actor.x - x) * tick_fraction, y + (actor.y - y) * tick_fraction, hidden
        )
    return drawn_actors


@dataclass
class FadeTimer:
    """A timer whose `remaining` share falls from 1 to 0."""

    duration: float = 0.0
    age: float = 0.0

    @property
    def remaining(self) -> float:
        return 1 - self.age / self.duration if self.age < self.duration else 0.0


@dataclass
class BodyEffects:
    """The flash, squash and trail that feedback is playing on one actor."""

    flash: FadeTimer = field(default_factory=FadeTimer)
    flash_tint: Tint = WHITE
    squash: FadeTimer = field(default_factory=FadeTimer)
    squash_height: float = 1.0
    trail: FadeTimer = field(default_factory=FadeTimer)
    trail_tint: Tint = WHITE
    afterimages: list[tuple[FadeTimer, list[float]]] = field(default_factory=list)

    def advance(self, seconds: float) -> bool:
        """Ages the effects, and returns whether any of them still shows."""
        timers = [self.flash, self.squash, self.trail, *(timer for timer, _ in self.afterimages)]
        for timer in timers:
            timer.age += seconds
        self.afterimages = [afterimage for afterimage in self.afterimages if afterimage[0].remaining]
        return any(timer.remaining for timer in timers)


def silhouette(quads: list[float], tint: Tint, alpha: float) -> list[float]:
    """A copy of some sprites' floats that draws them all in one colour."""
    copy = quads.copy()
    for offset, value in enumerate((*tint, alpha, 1.0), FLOATS_PER_SPRITE - 5):
        copy[offset::FLOATS_PER_SPRITE] = [value] * (len(quads) // FLOATS_PER_SPRITE)
    return copy


class RigRenderer:
    """Adds posed rigs to a batch. Each rig's skeleton and sprites are prepared on first use."""

    def __init__(self, textures: TextureCache) -> None:
        self._textures = textures
        self._rigs: dict[str, Rig] = {}
        self._timed_by_events: set[str] = set()  # Clips of the player's.
        self._prepared: dict[tuple[str, str], tuple[Skeleton, list[tuple[str, Sprite | None]]]] = {}

    def set_content(self, content: Content) -> None:
        rigs = content.folder("rigs", Rig)
        self._clips = content.clips
        timed = {each.move.pattern.clip for each in content.moves.values() if each.move.timed_by_clip}
        if (rigs, timed) != (self._rigs, self._timed_by_events):
            self._rigs, self._timed_by_events = rigs, timed
            self._prepared = {}

    def clear_cache(self) -> None:
        """Drops the prepared rigs. Call this after the textures have been reloaded."""
        self._prepared = {}

    def add(
        self,
        batch: SpriteBatch,
        drawn: DrawnActor,
        mixer: Mixer,
        scale_y: float,
        icon: str,
        tint: Tint = NO_TINT,
        alpha: float = 1.0,
    ) -> Point | None:
        """Adds an actor's rig, stretched by `scale_y`. Returns where its sash is tied, if it has one."""
        actor, name, x, y, hidden_bones = drawn
        if name not in self._rigs or name not in self._clips:
            batch.add_stretched(self._textures.placeholder, rect_at_feet(x, y, actor.width, actor.height), alpha=alpha)
            return None
        skeleton, parts = self._prepared.get((name, icon)) or self._prepare(name, icon)
        if hidden_bones:
            hidden = set(hidden_bones)
            for bone, settings in skeleton.rig.bones.items():
                hidden |= {bone} if settings.parent in hidden else set()
            parts = [part for part in parts if part[0] not in hidden]
        joints = skeleton.pose(self._clips[name], mixer)
        if swapped := skeleton.swapped_sprites(self._clips[name], mixer):
            rig = skeleton.rig
            parts = [
                (bone, self._sprite(rig, bone, swapped[bone], icon) if bone in swapped else it) for bone, it in parts
            ]
        scale_x = actor.facing / scale_y
        colour, own_colours = (*tint, alpha, 0.0), (*NO_TINT, alpha, 0.0)  # Pixel art keeps its palette.
        for bone, sprite in parts:
            if sprite is None:
                continue
            left, bottom, width, height, u0, v0, u1, v1 = sprite
            place, rotation = joints[bone]
            corner = place + rotation * complex(left, bottom)
            cos, sin = rotation.real, rotation.imag
            batch.floats += (
                x + corner.real * scale_x,
                y + corner.imag * scale_y,
                cos * width * scale_x,
                sin * width * scale_y,
            )
            batch.floats += -sin * height * scale_x, cos * height * scale_y, u0, v0, u1, v1
            batch.floats += own_colours if u0 >= PIXEL_ART_SHIFT else colour
        sash_joint = joints.get(skeleton.rig.sash or "")
        return (x + sash_joint[0].real * scale_x, y + sash_joint[0].imag * scale_y) if sash_joint else None

    def skeleton(self, name: str, icon: str) -> Skeleton | None:
        return (self._prepared.get((name, icon)) or self._prepare(name, icon))[0] if name in self._rigs else None

    def _prepare(self, name: str, icon: str) -> tuple[Skeleton, list[tuple[str, Sprite | None]]]:
        rig = self._rigs[name]
        bones = sorted(rig.bones.items(), key=lambda item: item[1].depth)
        self._prepared[name, icon] = (
            Skeleton(name, self._rigs, self._textures.sheets, self._timed_by_events if name == "player" else ()),
            [(bone, self._sprite(rig, bone, spec.sprite or "0" * spec.plays_frames, icon)) for bone, spec in bones],
        )
        return self._prepared[name, icon]

    def _sprite(self, rig: Rig, bone: str, name: str, icon: str) -> Sprite | None:
        return self._textures[f"{rig.sheet_of(bone)}/{name.replace('{icon}', icon)}"] if name else None


def add_body_effects(batch: SpriteBatch, start: int, effects: BodyEffects, flash: float, is_boss: bool) -> None:
    """Adds afterimages under, and a flash over, the body whose floats begin at index `start` of the batch.

    A boss's pose must be read while it is being hit, so its flash is a rim round it, and leaves its own colours.
    """
    body = batch.floats[start:]
    afterimages = effects.afterimages
    if effects.trail.remaining and (not afterimages or afterimages[-1][0].age >= AFTERIMAGE_INTERVAL):
        afterimages.append((FadeTimer(AFTERIMAGE_LIFETIME), body))
    for timer, quads in reversed(afterimages):
        batch.floats[start:start] = silhouette(quads, effects.trail_tint, timer.remaining * 0.6)
    if strength := effects.flash.remaining * flash:
        rim = silhouette(body, effects.flash_tint, min(1.0, strength * 2)) if is_boss else silhouette(body, INK, 1.0)
        for shifts in BOSS_RIM if is_boss else FLASH_OUTLINE:
            for axis, shift in enumerate(shifts):
                rim[axis::FLOATS_PER_SPRITE] = [place + shift for place in body[axis::FLOATS_PER_SPRITE]]
            batch.floats[-len(body) : -len(body)] = rim
        batch.floats += silhouette(body, effects.flash_tint, strength * (BOSS_FLASH if is_boss else 1))
