"""Edits to the keys of one clip of a rig. Each gives values for `Workspace.edit_all`."""

from dataclasses import asdict, dataclass, replace
from itertools import count
from typing import Any, NamedTuple

from game.schema.clips import Clip
from game.schema.content import Content, Document
from game.schema.rigs import ClipMotion, Easing, Pose, Rig, motions_of, poses_of

Values = dict[str, Any]
SAME_TIME = 0.25  # Frames. A key this near to a time is at that time.


class Key(NamedTuple):
    at: float  # A share of the clip.
    pose: str
    easing: Easing = "smooth"


def _without_empty(table: Any) -> Document:
    return {name: list(it) if isinstance(it, tuple) else it for name, it in asdict(table).items() if it}


@dataclass(frozen=True)
class ClipKeys:
    """What is borrowed from another rig is copied into this one when it is edited, so the lender never changes."""

    content: Content
    rig_name: str
    clip_name: str

    @property
    def rig(self) -> Rig:
        return self.content.one(f"rigs.{self.rig_name}", Rig)

    @property
    def clip(self) -> Clip:
        return self.content.clips[self.rig_name].clips[self.clip_name]

    @property
    def motions(self) -> dict[str, ClipMotion]:
        return motions_of(self.rig, self.content.folder("rigs", Rig))

    @property
    def motion(self) -> ClipMotion:
        return self.motions.get(self.clip_name, ClipMotion())

    @property
    def poses(self) -> dict[str, Pose]:
        return poses_of(self.rig, self.content.folder("rigs", Rig))

    @property
    def keys(self) -> list[Key]:
        motion = self.motion
        times = motion.key_times(self.clip.loop)
        return [Key(times[index], pose, motion.easing_of(index)) for index, pose in enumerate(motion.poses)]

    def index_at(self, frame: float) -> int | None:
        gaps = {index: abs(key.at * self.clip.frames - frame) for index, key in enumerate(self.keys)}
        return min((index for index in gaps if gaps[index] <= SAME_TIME), key=gaps.__getitem__, default=None)

    def uses_of(self, pose: str) -> int:
        return sum(motion.poses.count(pose) for motion in self.motions.values())

    def with_motion(self, **changes: Any) -> Values:
        return {f"rigs.{self.rig_name}.clips.{self.clip_name}": _without_empty(replace(self.motion, **changes))}

    def with_keys(self, keys: list[Key]) -> Values:
        keys = sorted(keys, key=lambda key: key.at)
        easing = tuple(key.easing for key in keys)
        return self.with_motion(
            poses=tuple(key.pose for key in keys),
            at=tuple(round(key.at, 4) for key in keys),
            easing=easing if set(easing) - {"smooth"} else (),
        )

    def with_key(self, index: int, **changes: Any) -> Values:
        return self.with_keys([key._replace(**changes) if at == index else key for at, key in enumerate(self.keys)])

    def moved(self, index: int, frame: float) -> Values:
        """A key stays between its neighbours."""
        times = [0.0, *(key.at for key in self.keys), 1.0]
        return self.with_key(index, at=max(times[index], min(times[index + 2], frame / self.clip.frames)))

    def deleted(self, index: int) -> Values:
        return self.with_keys([key for at, key in enumerate(self.keys) if at != index])

    def added(self, frame: float, pose: Pose, easing: Easing = "smooth") -> Values:
        """A key with a pose of its own. It replaces any key at that frame."""
        name = next(it for number in count(1) if (it := f"{self.clip_name}_{number}") not in self.poses)
        keys = [key for at, key in enumerate(self.keys) if at != self.index_at(frame)]
        key = Key(min(1.0, frame / self.clip.frames), name, easing)
        return {f"rigs.{self.rig_name}.poses.{name}": _without_empty(pose)} | self.with_keys([*keys, key])

    def posed(self, frame: float, shown: Pose, bone: str, **changes: Any) -> Values:
        """Changes one bone in the key at a frame. If there is none, it adds one with the pose that is `shown` there."""
        index = self.index_at(frame)
        pose = shown if index is None else self.poses.get(self.keys[index].pose, Pose())
        for part, value in changes.items():
            kept = {name: it for name, it in (getattr(pose, part) | {bone: value}).items() if it is not None}
            pose = replace(pose, **{part: kept})
        if index is None:
            return self.added(frame, pose)
        return {f"rigs.{self.rig_name}.poses.{self.keys[index].pose}": _without_empty(pose)}
