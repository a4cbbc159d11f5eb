"""Moods: the paper, backdrop, weather and music of a level. None of it affects play."""

from typing import Annotated

from pydantic import Field

from game.schema.declare import Colour, Id, Limits, Share, about, table

MAX_LAYERS = 3
DEFAULT = "default"


@table
class BackdropLayer:
    id: Id = about("Its image in content/art/backdrops, without .png.")
    parallax: Share = about("How much it moves with the level: 0 stands still.")
    strength: Share = about("How dark its ink is. Keep it pale, so that it is not taken for ground.")


@table
class Weather:
    sprite: Id = about("What drifts by: a sprite of the effects sheet.")
    colour: Colour = about("Its colour.")
    fall: Annotated[float, Limits(-10, 10, "tiles/s")] = about("How fast it sinks.")


@table
class Mood:
    levels: tuple[str, ...] = about("The levels that have it. The others have the mood `default`.", default=())
    paper: Colour = about("The colour of mist, and of the sky low down.")
    sky: Colour = about("The colour of the sky overhead.")
    sun: Colour = about("The colour of the sun or moon.")
    ink: Colour = about("The colour of the backdrop's ink.")
    layers: Annotated[tuple[BackdropLayer, ...], Field(max_length=MAX_LAYERS)] = about("The furthest first.")
    weather: Weather | None = about("What is in the air.", default=None)
    music: Id | None = about("Its loop in content/sounds, without .wav.", default=None)
    boss_music: Id | None = about("Its loop while a boss lives.", default=None)


def mood_of(level: str, moods: dict[str, Mood]) -> Mood | None:
    return next((mood for mood in moods.values() if level in mood.levels), moods.get(DEFAULT))


FILES = {"moods": dict[Id, Mood]}
