"""Draws frames in the tests' window, and reads back their pixels or their sprites."""

from inspect import signature
from types import SimpleNamespace
from unittest import mock

import arcade
import numpy as np

from game.view.sprite_batch import SpriteBatch

AREA = 0, 0, 320, 180


def draw_frame(renderer, game, seconds=0.0, area=AREA, tick_fraction=1.0):
    """Draws the game, and returns the window's RGB pixels with the top row first."""
    renderer.draw(game, area, tick_fraction, seconds, "keyboard")
    return np.array(arcade.get_image().convert("RGB"), int)


def sprites_drawn(renderer, game, name, tick_fraction=1.0):
    """Draws a frame from scratch, and returns each copy of one sprite as the arguments of `SpriteBatch.add`."""
    renderer.forget()
    with mock.patch.object(SpriteBatch, "add", autospec=True, side_effect=SpriteBatch.add) as add:
        draw_frame(renderer, game, tick_fraction=tick_fraction)
    calls = [signature(SpriteBatch.add).bind(*call.args, **call.kwargs) for call in add.call_args_list]
    for call in calls:
        call.apply_defaults()
    sprite = renderer.screen.textures[name]
    return [SimpleNamespace(**call.arguments) for call in calls if call.arguments["sprite"] == sprite]
