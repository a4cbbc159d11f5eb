"""Draws frames in the tests' window, and reads them back."""

import arcade
import numpy as np

AREA = 0, 0, 320, 180


def draw_frame(renderer, game, seconds=0.0, area=AREA, tick_fraction=1.0):
    """Draws the game, and returns the window's RGB pixels with the top row first."""
    renderer.draw(game, area, tick_fraction, seconds, "keyboard")
    return np.array(arcade.get_image().convert("RGB"), int)
