"""Clips as the simulation knows them: names, lengths and events. Their poses are in the rig of the same name."""

from typing import Annotated

from game.schema.declare import Factor, Id, Limits, ShortSeconds, about, table

FrameNumber = Annotated[float, Limits(0, 1000, "frames", usual=30)]


@table
class Clip:
    frames: Annotated[float, Limits(1, 1000, "frames", usual=60)] = about("Its length.")
    loop: bool = about("Whether it starts again at its end.", default=False)
    fade: ShortSeconds = about("Time that it takes to fade in.")
    speed: Factor = about("Multiplies its speed.", default=1.0)
    events: dict[Id, FrameNumber] = about("The frame of each named event.", default_factory=dict)


@table
class ClipSet:
    frame_rate: Annotated[float, Limits(1, 240, "frames/s", usual=60)] = about("Frames in a second.")
    clips: dict[Id, Clip] = about("The clips by name.")


FILES = {"clips.*": ClipSet}
