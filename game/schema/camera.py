"""The camera's tunables."""

from typing import Annotated

from game.schema.declare import Fraction, Limits, Offset, ShortSeconds, about, table

Height = Annotated[float, Limits(4, 100, "tiles", usual=40)]


@table
class CameraSettings:
    height: Height = about("How much of the level shows, top to bottom.")
    offset_x: Offset = about("It looks this far to the right of the player.")
    offset_y: Offset = about("It looks this far above the player's feet.")
    smoothing: ShortSeconds = about("About how long it takes to catch up.")
    look_ahead: Annotated[float, Limits(0, 20, "tiles", usual=6)] = about("It looks this far the way the player faces.")
    turning: ShortSeconds = about("About how long the look-ahead takes to change sides, and the height to change.")
    arena_height: Height = about("The most that shows while a boss lives, when it is far away.")
    duel_height: Height = about("The least that shows while a boss lives, when it is near.", default=12.0)
    arena_pull: Fraction = about("How far from the player toward a living boss it looks.")
    pixels_per_tile: Annotated[int, Limits(0, 256, "pixels", usual=64)] = about(
        "For pixel art: the view's height is rounded so that each of these is whole pixels on the screen. 0 is off.",
        default=0,
    )


FILES = {"camera": CameraSettings}
