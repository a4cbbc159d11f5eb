"""A real window and a renderer, which the tests of one module share."""

import arcade
import pytest

from game.loading.project import bundled
from game.view.renderer import Renderer
from tests.game.view.drawing import AREA


@pytest.fixture(scope="module")
def window():
    opened = arcade.Window(*AREA[2:], antialiasing=False)
    yield opened
    opened.close()


@pytest.fixture(scope="module")
def renderer(window):
    opened = Renderer(window, bundled())
    yield opened
    opened.close()
