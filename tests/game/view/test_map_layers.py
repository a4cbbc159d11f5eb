"""A map's tile and image layers, drawn in a real window."""

from dataclasses import replace

import arcade
import pytest
from PIL import Image

from game.schema.level import ImageRegion, Level, MapLayer, PlacedImage, TileGrid
from game.view.camera import Camera
from game.view.map_layers import PLACEHOLDER_COLOUR, MapLayerRenderer

RED = (255, 0, 0)
GREEN = (0, 255, 0)
BLUE = (0, 0, 255)
WHITE = (255, 255, 255)
BLACK = (0, 0, 0)
QUARTERS = [(0.25, 0.75), (0.75, 0.75), (0.25, 0.25), (0.75, 0.25)]


@pytest.fixture(scope="module")
def window():
    opened = arcade.Window(160, 160, antialiasing=False)
    yield opened
    opened.close()


@pytest.fixture
def placed_image(tmp_path):
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, WHITE])
    image.save(tmp_path / "tile.png")
    return lambda name="tile.png", **options: PlacedImage(
        ImageRegion(str(tmp_path / name), (0, 0, 2, 2), **options), 0.5, 0.5, 1, 1
    )


def colours(window, layer, at=(0, 0), front=False, clock=0.0):
    """The colours of the four quarters of the cell whose lower left corner the camera is on."""
    camera = Camera()
    arcade_camera = arcade.Camera2D(projection=arcade.XYWH(0, 0, 4, 4), position=at)
    camera.area = (0, 0, 160, 160)
    camera.height = 4
    camera.x, camera.y = at
    window.clear(BLACK)
    with arcade_camera.activate():
        MapLayerRenderer(Level("", 99, 99, (0, 0), (), (), (layer,))).draw(camera, front, clock)
    return [tuple(arcade.get_pixel(80 + int(x * 40), 80 + int(y * 40)))[:3] for x, y in QUARTERS]


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ({}, [RED, GREEN, BLUE, WHITE]),
        ({"flip_x": True}, [GREEN, RED, WHITE, BLUE]),
        ({"flip_y": True}, [BLUE, WHITE, RED, GREEN]),
        ({"flip_diagonal": True, "flip_x": True}, [BLUE, RED, WHITE, GREEN]),
        ({"transparent_colour": "#00ff00"}, [RED, BLACK, BLUE, WHITE]),
        ({"name": "gone.png"}, [PLACEHOLDER_COLOUR[:3]] * 4),
    ],
)
def test_a_tile_far_into_a_layer_is_drawn_in_its_cell(window, placed_image, options, wanted):
    grid = TileGrid(0, 40, 40, tuple(7 * (index == 20 * 40 + 33) for index in range(1600)))
    assert colours(window, MapLayer(grids=(grid,), tiles={7: placed_image(**options)}), at=(33, 19)) == wanted


def test_tint_and_opacity_multiply(window, placed_image):
    assert colours(window, MapLayer((placed_image(),), tint=(1, 0, 1, 0.5)))[3] == pytest.approx((128, 0, 128), abs=2)


def test_parallax_moves_a_layer_with_the_camera(window, placed_image):
    assert colours(window, MapLayer((placed_image(),), parallax=(0.5, 1), anchor=(-10, 0)), at=(10, 0))[0] == RED


def test_an_image_repeats_only_the_way_that_it_is_told(window, placed_image):
    sky = MapLayer((placed_image(),), repeats=(True, False))
    assert [colours(window, sky, at)[0] for at in ((-37, 0), (53, 0), (53, 1))] == [RED, RED, BLACK]


def test_a_front_layer_is_drawn_only_in_front(window, placed_image):
    veil = MapLayer((placed_image(),), front=True)
    assert [colours(window, veil, front=front)[0] for front in (False, True)] == [BLACK, RED]


def test_a_16_bit_image_is_drawn_in_its_own_grey(window, placed_image, tmp_path):
    Image.new("I;16", (2, 2), 90 * 257).save(tmp_path / "deep.png")
    assert colours(window, MapLayer((placed_image("deep.png"),))) == [(90, 90, 90)] * 4


def test_an_animated_tile_shows_each_frame_for_its_time(window, placed_image):
    still = placed_image()
    tile = replace(still, frames=((still.region, 0.1), (placed_image(flip_x=True).region, 0.3)))
    layer = MapLayer(images=(tile,))
    assert [colours(window, layer, clock=clock)[0] for clock in (0.05, 0.15, 0.35, 0.45)] == [RED, GREEN, GREEN, RED]
