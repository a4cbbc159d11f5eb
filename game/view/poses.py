"""Samples a rig's pose from the mixer's times and weights."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from game.schema.clips import ClipSet
from game.schema.rigs import ClipMotion, Pose, Rig
from game.sim.animation.mixer import Layer, Mixer, Track

BoneOffsets = NDArray[np.float64]  # From the rest pose: rows of x, y and angle, with a column for each bone.
BoneTransform = tuple[complex, complex]  # Position from the actor's feet, and rotation as a unit number.


def blend(a: BoneOffsets, b: BoneOffsets, share: float | BoneOffsets) -> BoneOffsets:
    """Interpolates between two poses. Angles turn the short way round."""
    gap = b - a
    gap[2] = (gap[2] + 180) % 360 - 180
    return a + gap * share


class Skeleton:
    """A rig that is ready to be posed. A missing bone, pose or clip leaves the bones at rest."""

    def __init__(self, name: str, rigs: Mapping[str, Rig]) -> None:
        self.rig = rig = rigs[name]
        self.names = names = list(rig.bones)
        self._parents = [
            names.index(bone.parent) if bone.parent in names[:index] else -1
            for index, bone in enumerate(rig.bones.values())
        ]
        self._rest = np.zeros((3, len(names)))
        self._bind = np.array([(bone.x, bone.y, bone.angle) for bone in rig.bones.values()]).reshape(-1, 3).T
        self._hangs = [bone.hangs for bone in rig.bones.values()]
        self._masks = [
            np.array(
                [layer.mask is None or layer.mask in self._bone_and_ancestors(index) for index in range(len(names))],
                float,
            )
            for layer in rig.layers
        ]
        self._poses: dict[str, BoneOffsets] = {}
        self._motions: dict[str, ClipMotion] = {}
        if rig.borrows and (source_rig := rigs.get(rig.borrows.rig)):
            self._add_poses(source_rig, rig.borrows.scale)
        self._add_poses(rig, 1.0)

    def _bone_and_ancestors(self, index: int) -> list[str]:
        """The names of a bone, its parent, and so on up to the root."""
        return [self.names[index], *self._bone_and_ancestors(self._parents[index])] if index >= 0 else []

    def _add_poses(self, rig: Rig, scale: float) -> None:
        def offsets(pose: Pose) -> BoneOffsets:
            rows = (pose.x, scale), (pose.y, scale), (pose.turn, 1.0)
            return np.array([[row.get(name, 0.0) * factor for name in self.names] for row, factor in rows])

        self._poses |= {name: offsets(pose) for name, pose in rig.poses.items()}
        self._motions |= rig.clips

    def _sample(self, track: Track, clips: ClipSet) -> BoneOffsets:
        """A track's pose at its current time.

        Angles are not wrapped within a clip, so a blade can turn a full circle.
        """
        motion = self._motions.get(track.clip)
        clip = clips.clips.get(track.clip)
        if motion is None or clip is None:
            return self._rest
        count = len(motion.poses)
        position = track.time / clip.frames
        intervals = count if clip.loop else max(1, count - 1)
        times = list(motion.at) if len(motion.at) == count else [index / intervals for index in range(count)]
        times = [times[-1] - 1, *times, times[0] + 1] if clip.loop else [-1.0, *times, 2.0]
        after = max(1, min(bisect_right(times, position), count + 1))
        t = (position - times[after - 1]) / (times[after] - times[after - 1] or 1)

        def key(index: int) -> BoneOffsets:
            index = index % count if clip.loop else max(0, min(count - 1, index))
            return self._poses.get(motion.poses[index], self._rest)

        start, end = key(after - 2), key(after - 1)
        eased = start + (end - start) * (t * t * (3 - 2 * t))
        if clip.loop:  # A looping clip flows through its poses. Any other clip eases to a stop at each.
            eased += (end - key(after - 3)) * (t * (1 - t) ** 2 / 2) - (key(after) - start) * (t * t * (1 - t) / 2)
        return eased

    def _mix(self, layer: Layer, clips: ClipSet) -> BoneOffsets:
        mixed = self._rest
        total = 0.0
        for track in layer.tracks:
            if track.weight:
                own = self._sample(track, clips)
                mixed = blend(mixed, own, track.weight / (total + track.weight)) if total else own
                total += track.weight
        return mixed

    def pose(self, clips: ClipSet, mixer: Mixer) -> dict[str, BoneTransform]:
        """Each bone's transform, for an actor that faces right."""
        offsets = self._rest
        for layer, rule, mask in zip(mixer.layers, self.rig.layers, self._masks, strict=False):
            if layer.weight:
                own = self._mix(layer, clips)
                if rule.additive:
                    offsets = offsets + own * mask * layer.weight
                else:
                    offsets = blend(offsets, own, mask * layer.weight) if rule.mask or layer.weight < 1 else own
        joints: list[BoneTransform] = []
        for parent, hangs, x, y, turn in zip(self._parents, self._hangs, *(offsets + self._bind).tolist(), strict=True):
            place, rotation = joints[parent] if parent >= 0 else (0j, 1 + 0j)
            own_rotation = cmath.rect(1, math.radians(turn))
            joints.append((place + rotation * complex(x, y), own_rotation if hangs else rotation * own_rotation))
        return dict(zip(self.names, joints, strict=True))
