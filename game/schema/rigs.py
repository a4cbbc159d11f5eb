"""Cut-out rigs: a tree of bones with a sprite on each, named poses, and clips that pass through those poses."""

from typing import Annotated

from pydantic import Field

from game.schema.declare import Angle, Factor, Fraction, Id, Limits, Offset, about, table

Turn = Annotated[float, Limits(-1080, 1080, "°", usual=360)]


@table
class Bone:
    parent: str | None = about("The bone that carries it, which must come before it.", default=None)
    x: Offset = about("Its joint, forward of the parent's.", default=0.0)
    y: Offset = about("Its joint, above the parent's.", default=0.0)
    angle: Angle = about("Its angle at rest, anticlockwise from the parent's.", default=0.0)
    hangs: bool = about("Whether it keeps its angle however the parent turns.", default=False)
    sprite: str | None = about("What is drawn on it. {icon} stands for the icon of the player's form.", default=None)
    depth: Annotated[int, Limits(-9, 9)] = about("Higher is drawn in front. Ties go in order.", default=0)


@table
class Pose:
    """Changes from rest, by bone."""

    turn: dict[Id, Turn] = about("Anticlockwise.", default_factory=dict)
    x: dict[Id, Offset] = about("Forward.", default_factory=dict)
    y: dict[Id, Offset] = about("Upward.", default_factory=dict)


@table
class ClipMotion:
    poses: Annotated[tuple[Id, ...], Field(min_length=1)] = about("The poses that the clip passes through.")
    at: tuple[Fraction, ...] = about(
        "The share of the clip at which each comes; evenly spaced if left out.", default=()
    )


@table
class RigLayer:
    id: Id = about("Its name in keys.")
    mask: str | None = about("It moves this bone and those that it carries; all if left out.", default=None)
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


FILES = {"rigs.*": Rig}
