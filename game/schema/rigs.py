"""Rigs: a tree of bones with a sprite on each, and clips that pass through poses of those bones or play frames."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Literal

from game.schema.declare import Angle, Factor, Fraction, Id, Limits, Offset, about, table

Turn = Annotated[float, Limits(-1080, 1080, "°", usual=360)]
FrameIndex = Annotated[int, Limits(0, 100_000, usual=16)]
Easing = Literal["smooth", "linear", "in", "out", "step"]


@table
class Bone:
    parent: str | None = about("The bone that carries it, which must come before it.", default=None)
    x: Offset = about("Its joint, forward of the parent's.", default=0.0)
    y: Offset = about("Its joint, above the parent's.", default=0.0)
    angle: Angle = about("Its angle at rest, anticlockwise from the parent's.", default=0.0)
    hangs: bool = about("Whether it keeps its angle however the parent turns.", default=False)
    sprite: str | None = about("What is drawn on it. {icon} stands for the icon of the player's form.", default=None)
    depth: Annotated[int, Limits(-9, 9)] = about("Higher is drawn in front. Ties go in order.", default=0)
    sheet: Id | None = about("The sheet that its sprite is on, if that is not the rig's.", default=None)
    plays_frames: bool = about("Whether it shows the frames of each clip's `tag` or `frames`.", default=False)


@table
class Pose:
    """Changes from rest, by bone."""

    turn: dict[Id, Turn] = about("Anticlockwise.", default_factory=dict)
    x: dict[Id, Offset] = about("Forward.", default_factory=dict)
    y: dict[Id, Offset] = about("Upward.", default_factory=dict)
    scale: dict[Id, Factor] = about("Times its size, and that of what it carries.", default_factory=dict)
    sprite: dict[Id, str] = about("What is drawn on it instead, until the next key.", default_factory=dict)


@table
class StageFrames:
    """The first frame of each stage after the telegraph, counted from 0 within the clip."""

    windup: FrameIndex = about("The first frame of the wind-up.", default=0)
    active: FrameIndex = about("The first frame that shows while the attack hurts.")
    recovery: FrameIndex = about("The first frame after that.")


@table
class ClipMotion:
    poses: tuple[Id, ...] = about("The poses that the clip passes through, which are its keys.", default=())
    at: tuple[Fraction, ...] = about(
        "The share of the clip at which each comes; evenly spaced if left out.", default=()
    )
    easing: tuple[Easing, ...] = about("How each key moves on to the next; smoothly if left out.", default=())
    tag: str | None = about("The tag in Aseprite whose frames it plays.", default=None)
    frames: tuple[FrameIndex, ...] = about("The frames that it plays, by number, if it has no tag.", default=())
    whole_body: bool = about("Whether it moves the bones outside its layer's mask too.", default=False)
    stages: StageFrames | None = about("Which frames show in each stage of an attack.", default=None)

    def key_times(self, loops: bool) -> list[float]:
        count = len(self.poses)
        intervals = count if loops else max(1, count - 1)
        return list(self.at) if len(self.at) == count else [index / intervals for index in range(count)]

    def easing_of(self, key: int) -> Easing:
        return self.easing[key] if key < len(self.easing) else "smooth"


@table
class RigLayer:
    id: Id = about("Its name in keys.")
    mask: str | None = about("It moves this bone and those that it carries; all if left out.", default=None)
    whole_body_over: tuple[Id, ...] = about("Clips of the first layer over which it has no mask.", default=())
    additive: bool = about("Whether it adds to the layers under it, and does not replace them.", default=False)


@table
class BorrowedRig:
    rig: Id = about("The rig whose poses and clips it uses, where it has none of that name.")
    scale: Factor = about("Times their x and y.", default=1.0)


@table
class Rig:
    sheet: Id = about("The sheet in content/art that its sprites are on.")
    sash: str | None = about("The bone that a ribbon flies from.", default=None)
    borrows: BorrowedRig | None = about("Another rig's poses.", default=None)
    layers: tuple[RigLayer, ...] = about("How each layer of the mixer applies.", default=(RigLayer(id="body"),))
    bones: dict[Id, Bone] = about("The bones by name.")
    poses: dict[Id, Pose] = about("The poses by name.", default_factory=dict)
    clips: dict[Id, ClipMotion] = about("The motion of each clip in the file of the same name.", default_factory=dict)

    def sheet_of(self, bone: str) -> str:
        return self.bones[bone].sheet or self.sheet


def motions_of(rig: Rig, rigs: Mapping[str, Rig]) -> dict[str, ClipMotion]:
    """A rig's own, and those that it borrows."""
    lender = rigs.get(rig.borrows.rig) if rig.borrows else None
    return (lender.clips if lender else {}) | rig.clips


def poses_of(rig: Rig, rigs: Mapping[str, Rig]) -> dict[str, Pose]:
    """A rig's own, and those that it borrows, at its own scale."""
    if not rig.borrows or (lender := rigs.get(rig.borrows.rig)) is None:
        return rig.poses
    factor = rig.borrows.scale

    def scaled(offsets: dict[str, float]) -> dict[str, float]:
        return {bone: offset * factor for bone, offset in offsets.items()}

    return {name: replace(it, x=scaled(it.x), y=scaled(it.y)) for name, it in lender.poses.items()} | rig.poses


FILES = {"rigs.*": Rig}
