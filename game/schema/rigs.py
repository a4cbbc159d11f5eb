"""Cut-out rigs: a tree of bones, and the poses of each clip."""

from typing import Annotated

from game.schema.declare import Angle, Colour, Id, Limits, Offset, about, table

Keys = tuple[tuple[float, float], ...]
Extent = Annotated[float, Limits(0, 20, "tiles", usual=3)]


@table
class Bone:
    parent: str | None = about("The bone that carries it, which must come before it.", default=None)
    x: Offset = about("Its joint, along the parent.", default=0.0)
    y: Offset = about("Its joint, across the parent.", default=0.0)
    angle: Angle = about("Its angle at rest, anticlockwise from the parent's.", default=0.0)
    length: Extent = about("The length of what is drawn on it.", default=0.0)
    width: Extent = about("The width of what is drawn on it.", default=0.0)
    colour: Colour | None = about("Its colour; the form's accent if left out.", default=None)


@table
class Motion:
    """One bone's part in a clip. A key is [share of the clip, change from rest]."""

    angle: Keys = about("Keys in degrees.", default=())
    x: Keys = about("Keys in tiles along the parent.", default=())
    y: Keys = about("Keys in tiles across the parent.", default=())


@table
class RigLayer:
    id: Id = about("Its name in keys.")
    mask: str | None = about("It moves this bone and those that it carries; all if left out.", default=None)
    additive: bool = about("Whether it adds to the layers under it, and does not replace them.", default=False)


@table
class Rig:
    layers: tuple[RigLayer, ...] = about("How each layer of the mixer applies.")
    bones: dict[Id, Bone] = about("The bones, drawn in this order.")
    poses: dict[Id, dict[Id, Motion]] = about("For each clip, the motion of each bone.", default_factory=dict)


FILES = {"rigs.*": Rig}
