"""How a sprite sheet is shown. These are apart from the sheet's own files, which a drawing program writes afresh."""

from typing import Annotated

from game.schema.declare import Angle, Limits, about, table

MAX_SIDE = 4096  # Pixels.
PixelLength = Annotated[int, Limits(1, MAX_SIDE, "pixels", usual=128)]
PixelGap = Annotated[int, Limits(0, MAX_SIDE, "pixels", usual=8)]
PixelOffset = Annotated[float, Limits(-MAX_SIDE, MAX_SIDE, "pixels", usual=64)]


@table
class Grid:
    """Cuts a plain image into frames, row by row."""

    width: PixelLength = about("The width of a frame.")
    height: PixelLength = about("The height of a frame.")
    margin: PixelGap = about("The border round all the frames.", default=0)
    spacing: PixelGap = about("The gap between two frames.", default=0)


@table
class Pivot:
    x: PixelOffset = about("From the left of a frame.")
    y: PixelOffset = about("From the top of a frame.")


@table
class Look:
    """How a sprite moves when it shows a shot or an area. Without one, a shot points the way that it flies."""

    spin: Annotated[float, Limits(-3600, 3600, "°/s")] = about("How fast it rolls as a shot.", default=0.0)
    lean: Angle | None = about("If given, a shot stays upright, sways, and leans back this far.", default=None)
    tiled: bool = about("Whether it repeats across an area, and is not stretched.", default=False)


@table
class SheetSettings:
    pixels_per_tile: Annotated[float, Limits(1, MAX_SIDE, "pixels", usual=128)] | None = about(
        "How many of its pixels make a tile. If left out, it is the index's own, or else 16.", default=None
    )
    pixel_art: bool | None = about(
        "Whether its pixels stay square and sharp. If left out, they do on a sheet of frames.", default=None
    )
    pivot: Pivot | None = about(
        "The point of a frame that stands on its bone. If left out, it is the bottom middle. A slice's pivot wins.",
        default=None,
    )
    grid: Grid | None = about("For a plain image with no index.", default=None)
    sprites: dict[str, Look] = about("For the sheet `looks`: how each sprite moves.", default_factory=dict)


FILES = {"art.*": SheetSettings}
