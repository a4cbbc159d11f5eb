"""Moods: a level's backdrop, ground, plants, foreground, light, weather and music. None of it affects play."""

from typing import Annotated, Literal

from pydantic import Field

from game.schema.declare import Colour, Fraction, Id, Limits, about, table

MAX_LAYERS = 3
VARIETIES = 4  # Of each sprite of the edging sheet.
DEFAULT = "default"


@table
class BackdropLayer:
    id: Id = about("Its image in content/art/backdrops, without .png.")
    parallax: Fraction = about("How much it moves with the level: 0 stands still.")
    strength: Fraction = about("How dark its ink is. Keep it pale, so that it is not taken for ground.")


@table
class Weather:
    sprite: Id = about("What drifts by: a sprite of the effects sheet.")
    colour: Colour = about("Its colour.")
    fall: Annotated[float, Limits(-10, 10, "tiles/s")] = about("How fast it sinks.")


@table
class Sun:
    colour: Colour = about("Its colour, and that of the glow round it.")
    x: Annotated[float, Limits(-1, 1)] = about("Right of the screen's middle, in heights of the screen.")
    y: Fraction = about("How far up the screen it is.")
    radius: Fraction = about("In heights of the screen. At 0 there is only the glow.")


@table
class GroundStyle:
    image: Id = about("The image in content/art/backdrops that fills solid ground, without .png.", default="stone")
    colour: Colour = about("What its middle grey becomes. Keep it darker than the backdrop.", default="#3a3c44")
    turf: Colour = about("The colour of moss, grass or snow on top.", default="#5c7458")
    grass: Fraction = about("How much of a floor has tufts.", default=0.6)
    edging: Literal["none", "rock", "ashlar"] = about("The stones that shape its edges.", default="none")


@table
class Decoration:
    id: Id = about("Its sprite in the dressing sheet.")
    on: Literal["floor", "ceiling", "wall", "water", "bed"] = about("Where it grows or hangs.", default="floor")
    every: Annotated[float, Limits(1, 200, "tiles", usual=40)] = about("How far apart, where there is room.")


@table
class Silhouette:
    id: Id = about("Its sprite in the foreground sheet.")
    on: Literal["top", "bottom"] = about("The edge of the screen that it passes along.", default="top")
    every: Annotated[float, Limits(8, 200, "tiles", usual=60)] = about("How far apart.")


@table
class Lighting:
    vignette: Fraction = about("How much darker the backdrop is at the screen's corners.", default=0.0)
    gloom: Fraction = about("How much darker the backdrop and the scenery are away from the player.", default=0.0)
    radius: Annotated[float, Limits(1, 100, "tiles", usual=20)] = about("How far the gloom is held off.", default=11.0)
    colour: Colour = about("The colour of the light round the player, where there is gloom.", default="#fff0c8")


@table
class Mood:
    levels: tuple[str, ...] = about("The levels that have it. The others have the mood `default`.", default=())
    paper: Colour = about("The colour of mist, and of the sky low down.")
    sky: Colour = about("The colour of the sky overhead.")
    ink: Colour = about("The colour of the backdrop's ink.")
    sun: Sun = about("The sun, the moon or a far light.")
    layers: Annotated[tuple[BackdropLayer, ...], Field(max_length=MAX_LAYERS)] = about("The furthest first.")
    ground: GroundStyle = about("How solid ground is painted.", default=GroundStyle())
    dressing: tuple[Decoration, ...] = about("What is strewn along the ground's edges, behind all else.", default=())
    foreground: tuple[Silhouette, ...] = about("The dark shapes that pass in front of the level.", default=())
    light: Lighting = about("Its shadows.", default=Lighting())
    weather: Weather | None = about("What is in the air.", default=None)
    music: Id | None = about("Its loop in content/sounds, without its suffix.", default=None)
    boss_music: Id | None = about("Its loop while a boss lives.", default=None)


def mood_of(level: str, moods: dict[str, Mood]) -> Mood | None:
    return next((mood for mood in moods.values() if level in mood.levels), moods.get(DEFAULT))


FILES = {"moods": dict[Id, Mood]}
