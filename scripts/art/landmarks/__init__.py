"""One large set piece for each room, named by the room's id. Levels place them as `scenery`."""

from collections.abc import Iterator

from art.landmarks import buildings, machines, statues, wilds
from art.painting import Painting
from art.sprite_sheet import SpriteSheet

PIXELS_PER_TILE = 40
HALF_WIDTH, HEIGHT = 9, 14  # Tiles. Each stands on its canvas's bottom edge.
MIST = 1.6  # Tiles of its foot that are thinned, so that it stands behind the ground.


def painted(name: str) -> Painting:
    width, height = 2 * HALF_WIDTH * PIXELS_PER_TILE, HEIGHT * PIXELS_PER_TILE
    canvas = Painting(name, (width, height), (width // 2, height), PIXELS_PER_TILE)
    PAINTERS[name](canvas)
    canvas.weather()
    canvas.fade(-0.6, MIST, 0.6)
    return canvas


PAINTERS = {paint.__name__: paint for module in (buildings, machines, statues, wilds) for paint in module.LANDMARKS}


def sheets() -> Iterator[SpriteSheet]:
    sheet = SpriteSheet("landmarks", 4096, PIXELS_PER_TILE, has_palette=True)
    for name in PAINTERS:
        sheet.add(name, painted(name))
    yield sheet
