"""The camera's tunables."""

from typing import Annotated

from game.schema.declare import Limits, Moment, Offset, about, table


@table
class Camera:
    height: Annotated[float, Limits(4, 100, "tiles", usual=40)] = about("How much of the level shows, top to bottom.")
    offset_x: Offset = about("It looks this far to the right of the player.")
    offset_y: Offset = about("It looks this far above the player's feet.")
    smoothing: Moment = about("About how long it takes to catch up.")


FILES = {"camera": Camera}
