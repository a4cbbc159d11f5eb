"""Samples a rig's pose, and the sprite on each bone, from the mixer's times and weights."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.loading.sheets import Sheet
from game.schema.clips import Clip, ClipSet
from game.schema.rigs import ClipMotion, Easing, Pose, Rig, RigLayer, motions_of, poses_of
from game.sim.animation.mixer import Layer, Mixer, Track
from game.view.frames import FilmStrip, film_strip

# From the rest pose: rows of x, y, angle and scale less 1, with a column for each bone.
BoneOffsets = NDArray[np.float64]
# Position from the actor's feet, and a number whose angle is the rotation and whose length is the scale.
BoneTransform = tuple[complex, complex]
EASINGS: dict[Easing, Callable[[float], float]] = {
    "smooth": lambda t: t * t * (3 - 2 * t),
    "linear": lambda t: t,
    "in": lambda t: t * t,
    "out": lambda t: t * (2 - t),
    "step": lambda t: 0.0,
}


class KeySpan(NamedTuple):
    """Where a time falls among a motion's keys: after `key`, which is -1 before the first."""

    key: int
    progress: float


def blend(a: BoneOffsets, b: BoneOffsets, share: float | BoneOffsets) -> BoneOffsets:
    """Interpolates between two poses. Angles turn the short way round."""
    gap = b - a
    gap[2] = (gap[2] + 180) % 360 - 180
    return a + gap * share


def key_span(motion: ClipMotion, clip: Clip, time: float) -> KeySpan:
    position, times = time / clip.frames + 1e-9, motion.key_times(clip.loop)
    times = [times[-1] - 1, *times, times[0] + 1] if clip.loop else [-1.0, *times, 2.0]
    after = max(1, min(bisect_right(times, position), len(times) - 1))
    return KeySpan(after - 2, (position - times[after - 1]) / (times[after] - times[after - 1] or 1))


def _key_index(motion: ClipMotion, clip: Clip, index: int) -> int:
    return index % len(motion.poses) if clip.loop else max(0, min(len(motion.poses) - 1, index))


class Skeleton:
    """A rig that is ready to be posed. A missing bone, pose or clip leaves the bones at rest."""

    def __init__(
        self,
        name: str,
        rigs: Mapping[str, Rig],
        sheets: Mapping[str, Sheet] | None = None,
        timed_by_events: Collection[str] = (),
    ) -> None:
        """`timed_by_events` has the clips whose `open` and `close` time a move."""
        self.rig = rig = rigs[name]
        self.names = names = list(rig.bones)
        self.motions = motions_of(rig, rigs)
        self._sheets = sheets or {}
        self._timed_by_events = timed_by_events
        self._parents = [
            names.index(bone.parent) if bone.parent in names[:index] else -1
            for index, bone in enumerate(rig.bones.values())
        ]
        self._rest = np.zeros((4, len(names)))
        self._bind = np.array([(bone.x, bone.y, bone.angle, 1.0) for bone in rig.bones.values()]).reshape(-1, 4).T
        self._hangs = [bone.hangs for bone in rig.bones.values()]
        self._masks = [
            np.array(
                [layer.mask is None or layer.mask in self._bone_and_ancestors(index) for index in range(len(names))],
                float,
            )
            for layer in rig.layers
        ]
        poses = poses_of(rig, rigs)
        self._poses = {name: self._offsets(pose) for name, pose in poses.items()}
        self._pose_sprites = {name: pose.sprite for name, pose in poses.items() if pose.sprite}
        self.frame_bones = [name for name, bone in rig.bones.items() if bone.plays_frames]
        self._strips: dict[tuple[str, str], tuple[Clip, FilmStrip | None]] = {}

    def _bone_and_ancestors(self, index: int) -> list[str]:
        """The names of a bone, its parent, and so on up to the root."""
        return [self.names[index], *self._bone_and_ancestors(self._parents[index])] if index >= 0 else []

    def _offsets(self, pose: Pose) -> BoneOffsets:
        rows = (pose.x, 0.0), (pose.y, 0.0), (pose.turn, 0.0), (pose.scale, 1.0)
        return np.array([[row.get(name, rest) - rest for name in self.names] for row, rest in rows])

    def _sample(self, track: Track, clips: ClipSet) -> BoneOffsets:
        """A track's pose at its current time.

        Angles are not wrapped within a clip, so a blade can turn a full circle.
        """
        motion = self.motions.get(track.clip)
        clip = clips.clips.get(track.clip)
        if motion is None or clip is None or not motion.poses:
            return self._rest
        index, t = key_span(motion, clip, track.time)

        def key(index: int) -> BoneOffsets:
            return self._poses.get(motion.poses[_key_index(motion, clip, index)], self._rest)

        start, end, easing = key(index), key(index + 1), motion.easing_of(_key_index(motion, clip, index))
        eased = start + (end - start) * EASINGS[easing](t)
        if clip.loop and easing == "smooth":  # A loop flows through its poses. Any other clip eases to a stop at each.
            eased += (end - key(index - 1)) * (t * (1 - t) ** 2 / 2) - (key(index + 2) - start) * (t * t * (1 - t) / 2)
        return eased

    def pose_at(self, track: Track, clips: ClipSet) -> Pose:
        """What a track shows, as a pose that a new key could have."""
        x, y, turn, growth = (
            {bone: rounded for bone, value in zip(self.names, row, strict=True) if (rounded := round(value, 3))}
            for row in self._sample(track, clips).tolist()
        )
        scale = {bone: max(0.0, round(1 + value, 3)) for bone, value in growth.items()}
        motion = self.motions.get(track.clip)
        sprites = self._key_sprites(motion, clips.clips[track.clip], track.time) if motion else {}
        return Pose(x=x, y=y, turn=turn, scale=scale, sprite=sprites)

    def _key_sprites(self, motion: ClipMotion, clip: Clip, time: float) -> dict[str, str]:
        if not motion.poses:
            return {}
        return self._pose_sprites.get(motion.poses[_key_index(motion, clip, key_span(motion, clip, time).key)], {})

    def _mix(self, layer: Layer, clips: ClipSet) -> BoneOffsets:
        mixed = self._rest
        total = 0.0
        for track in layer.tracks:
            if track.weight:
                own = self._sample(track, clips)
                mixed = blend(mixed, own, track.weight / (total + track.weight)) if total else own
                total += track.weight
        return mixed

    def _unmasked_share(self, mixer: Mixer, layer: Layer, rule: RigLayer) -> float:
        """How far a masked layer moves the other bones too. It follows the fades of the clips that ask for that."""
        own = (it.weight for it in layer.tracks if it.clip in self.motions and self.motions[it.clip].whole_body)
        under = (it.weight for it in mixer.layers[0].tracks if it.clip in rule.whole_body_over)
        return max(sum(own), sum(under))

    def pose(self, clips: ClipSet, mixer: Mixer) -> dict[str, BoneTransform]:
        """Each bone's transform, for an actor that faces right."""
        offsets = self._rest
        for layer, rule, mask in zip(mixer.layers, self.rig.layers, self._masks, strict=False):
            if layer.weight:
                own = self._mix(layer, clips)
                if rule.mask and (share := self._unmasked_share(mixer, layer, rule)):
                    mask = np.maximum(mask, share)
                if rule.additive:
                    offsets = offsets + own * mask * layer.weight
                else:
                    offsets = blend(offsets, own, mask * layer.weight) if rule.mask or layer.weight < 1 else own
        joints: list[BoneTransform] = []
        columns = zip(self._parents, self._hangs, *(offsets + self._bind).tolist(), strict=True)
        for parent, hangs, x, y, turn, scale in columns:
            place, rotation = joints[parent] if parent >= 0 else (0j, 1 + 0j)
            own_rotation = cmath.rect(scale, math.radians(turn))
            joints.append((place + rotation * complex(x, y), own_rotation * (abs(rotation) if hangs else rotation)))
        return dict(zip(self.names, joints, strict=True))

    def swapped_sprites(self, clips: ClipSet, mixer: Mixer) -> dict[str, str]:
        """The bones that show a frame or a pose's sprite, and not their own.

        Pictures cannot be blended, so each layer's latest clip shows at once, and a higher layer's wins in its mask.
        """
        swapped: dict[str, str] = {}
        for layer, mask in (
            zip(mixer.layers, self._masks, strict=False) if self.frame_bones or self._pose_sprites else ()
        ):
            if (name := layer.clip) and (motion := self.motions.get(name)) and (clip := clips.clips.get(name)):
                time, own = layer.tracks[-1].time, {}
                for bone in self.frame_bones:
                    if strip := self.film_strip(bone, name, clip):
                        own[bone] = str(strip.frames[strip.index_at(time / clip.frames)])
                own |= self._key_sprites(motion, clip, time)
                swapped |= {bone: own[bone] for bone, on in zip(self.names, mask, strict=True) if on and bone in own}
        return swapped

    def film_strip(self, bone: str, name: str, clip: Clip) -> FilmStrip | None:
        """The frames that a bone shows in a clip."""
        if self._strips.get((bone, name), (None,))[0] is not clip:
            sheet, motion = self._sheets.get(self.rig.sheet_of(bone)), self.motions.get(name)
            strip = film_strip(motion, sheet, clip, name in self._timed_by_events) if sheet and motion else None
            self._strips[bone, name] = clip, strip
        return self._strips[bone, name][1]
