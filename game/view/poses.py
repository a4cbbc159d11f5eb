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

BoneOffsets = NDArray[np.float64]  # From rest: a row of x, a row of y and a row of angles, with a column for each bone.
BoneTransform = tuple[complex, complex]  # Where a bone is from the actor's feet, and its angle as a number of length 1.


def blend(a: BoneOffsets, b: BoneOffsets, share: float | BoneOffsets) -> BoneOffsets:
    """Angles go the short way round."""
    gap = b - a
    gap[2] = (gap[2] + 180) % 360 - 180
    return a + gap * share


class Skeleton:
    """A rig, ready to be posed. A bone, pose or clip that is named and is not there stays at rest."""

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
            np.array([layer.mask is None or layer.mask in self._line(index) for index in range(len(names))], float)
            for layer in rig.layers
        ]
        self._poses: dict[str, BoneOffsets] = {}
        self._motions: dict[str, ClipMotion] = {}
        if rig.borrows and (lender := rigs.get(rig.borrows.rig)):
            self._learn(lender, rig.borrows.scale)
        self._learn(rig, 1.0)

    def _line(self, index: int) -> list[str]:
        """A bone and those that carry it."""
        return [self.names[index], *self._line(self._parents[index])] if index >= 0 else []

    def _learn(self, rig: Rig, scale: float) -> None:
        def changes(pose: Pose) -> BoneOffsets:
            rows = (pose.x, scale), (pose.y, scale), (pose.turn, 1.0)
            return np.array([[row.get(name, 0.0) * factor for name in self.names] for row, factor in rows])

        self._poses |= {name: changes(pose) for name, pose in rig.poses.items()}
        self._motions |= rig.clips

    def _sample(self, track: Track, clips: ClipSet) -> BoneOffsets:
        """Within a clip angles are taken as written, so a blade can go right round."""
        motion, clip = self._motions.get(track.clip), clips.clips.get(track.clip)
        if motion is None or clip is None:
            return self._rest
        count, now = len(motion.poses), track.time / clip.frames
        gaps = count if clip.loop else max(1, count - 1)
        times = list(motion.at) if len(motion.at) == count else [index / gaps for index in range(count)]
        times = [times[-1] - 1, *times, times[0] + 1] if clip.loop else [-1.0, *times, 2.0]
        after = max(1, min(bisect_right(times, now), count + 1))
        t = (now - times[after - 1]) / (times[after] - times[after - 1] or 1)

        def key(index: int) -> BoneOffsets:
            index = index % count if clip.loop else max(0, min(count - 1, index))
            return self._poses.get(motion.poses[index], self._rest)

        start, end = key(after - 2), key(after - 1)
        eased = start + (end - start) * (t * t * (3 - 2 * t))
        if clip.loop:  # It flows through its poses, where any other clip settles into each.
            eased += (end - key(after - 3)) * (t * (1 - t) ** 2 / 2) - (key(after) - start) * (t * t * (1 - t) / 2)
        return eased

    def _mix(self, layer: Layer, clips: ClipSet) -> BoneOffsets:
        mixed, total = self._rest, 0.0
        for track in layer.tracks:
            if track.weight:
                own = self._sample(track, clips)
                mixed = blend(mixed, own, track.weight / (total + track.weight)) if total else own
                total += track.weight
        return mixed

    def pose(self, clips: ClipSet, mixer: Mixer) -> dict[str, BoneTransform]:
        """Where each bone is, for an actor who faces right."""
        changes = self._rest
        for layer, rule, mask in zip(mixer.layers, self.rig.layers, self._masks, strict=False):
            if layer.weight:
                own = self._mix(layer, clips)
                if rule.additive:
                    changes = changes + own * mask * layer.weight
                else:
                    changes = blend(changes, own, mask * layer.weight) if rule.mask or layer.weight < 1 else own
        joints: list[BoneTransform] = []
        for parent, hangs, x, y, turn in zip(self._parents, self._hangs, *(changes + self._bind).tolist(), strict=True):
            place, way = joints[parent] if parent >= 0 else (0j, 1 + 0j)
            own_way = cmath.rect(1, math.radians(turn))
            joints.append((place + way * complex(x, y), own_way if hangs else way * own_way))
        return dict(zip(self.names, joints, strict=True))
