"""Plain shapes for the sprites that the game asks for by itself, so that a project need not draw them."""

from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

GREY = "#808080"  # The game turns middle grey into a sprite's tint.
SUPERSAMPLING = 4
MAX_PIXELS_PER_TILE = 128.0  # A finer sheet gets smaller stand-ins.
POLYGONS = {  # Corners as shares of the sprite, from its top left.
    "triangle": (0.5, 0, 1, 1, 0, 1),
    "diamond": (0.5, 0, 1, 0.5, 0.5, 1, 0, 0.5),
    "star": (0.5, 0, 0.62, 0.38, 1, 0.5, 0.62, 0.62, 0.5, 1, 0.38, 0.62, 0, 0.5, 0.38, 0.38),
    "crescent": (0.2, 0, 0.8, 0.15, 1, 0.5, 0.8, 0.85, 0.2, 1, 0.65, 0.5),
    "teeth": (0, 1, 0.25, 0, 0.5, 1, 0.75, 0, 1, 1),
    "stripe": (0, 1, 0.5, 0, 1, 0, 0.5, 1),
    "post": (0, 0, 1, 0, 1, 0.5, 0.6, 0.5, 0.6, 1, 0.4, 1, 0.4, 0.5, 0, 0.5),
    "box": (0, 0, 1, 0, 1, 1, 0, 1),
}


class StandIn(NamedTuple):
    shape: str = "nothing"
    width: float = 0.25  # Tiles.
    height: float = 0.25
    pivot: float = 0.5  # How far down it the pivot is.
    colour: str = GREY


# Every sprite that the view asks for by itself. The stand-in of a mere ornament is empty.
STAND_INS = {
    "effects/drop": StandIn("disc", 0.3, 0.3),
    "effects/fade": StandIn("fade", 1, 1),
    "effects/gloom": StandIn("gloom", 4, 4),
    "effects/glow": StandIn("glow", 2, 2),
    "effects/halo": StandIn("ring", 2, 2),
    "effects/parryable": StandIn("star", 1.2, 1.2, colour="#f0b830"),
    "effects/perfect_only": StandIn("diamond", 1, 1, colour="#f0b830"),
    "effects/ring": StandIn("ring", 2.75, 2.75),
    "effects/slash": StandIn("crescent", 2, 2),
    "effects/star": StandIn("star", 2, 2),
    "effects/thrust": StandIn("diamond", 3, 0.75),
    "effects/unblockable": StandIn("triangle", 1, 1, colour="#d83828"),
    "effects/weak_point": StandIn("ring", 2, 2),
    "effects/whirl": StandIn("ring", 3, 2),
    "ground/depths": StandIn("box", 1, 1),
    "ground/plank": StandIn("box", 1, 0.3, 0, "#8a6a48"),
    "ground/slab": StandIn("box", 1, 1, colour="#585c68"),
    "ground/thorns": StandIn("teeth", 1, 1, 1, "#d83828"),
    **{f"ground/{stroke}{variety}": StandIn() for stroke in ("edge", "grass", "turf") for variety in range(4)},
    **{f"ground/{ornament}": StandIn() for ornament in ("ripple", "rope", "stilt")},
    "hud/bar": StandIn("box", 5.75, 0.25),
    "hud/circle": StandIn("ring", 1.75, 1.75),
    "hud/disc": StandIn("disc", 1.6, 1.6),
    "hud/gourd": StandIn("diamond", 0.45, 0.6),
    "hud/key": StandIn("box", 0.6, 0.6),
    "hud/life": StandIn("disc", 0.4, 0.4),
    "hud/panel": StandIn("box", 3, 1.5),
    "looks/burst": StandIn("star", 2, 2),
    "looks/flame": StandIn("triangle", 1, 1.25),
    "looks/orb": StandIn("disc", 1, 1),
    "things/bars": StandIn("bars", 1.4, 2.7, 1, "#40444c"),
    "things/coin": StandIn("disc", 0.45, 0.45, colour="#f0b830"),
    "things/door": StandIn("frame", 1.8, 3, 1, "#40444c"),
    "things/dropped_geo": StandIn("disc", 0.8, 0.8, 1, "#f0b830"),
    "things/flame": StandIn("triangle", 0.25, 0.35, colour="#f0b830"),
    "things/hatching": StandIn("stripe", 1, 1),
    "things/pickup": StandIn("diamond", 0.7, 0.9, colour="#f0b830"),
    "things/save_point": StandIn("triangle", 1, 1.1, 1, "#585c68"),
    "things/sign": StandIn("post", 1, 1.2, 1, "#8a6a48"),
}
STAND_IN_SHEETS = tuple(dict.fromkeys(name.partition("/")[0] for name in STAND_INS))


def stand_ins_for(sheet: str) -> list[str]:
    return [name.partition("/")[2] for name in STAND_INS if name.startswith(f"{sheet}/")]


def with_stand_ins(
    image: Image.Image, sheet: str, names: Iterable[str], pixels_per_tile: float
) -> tuple[Image.Image, dict[str, tuple[int, int, int, int, float, float]]]:
    """A sheet's image with these stand-ins in a row under it, and the place of each."""
    stand_ins = {name: STAND_INS[f"{sheet}/{name}"] for name in names}
    drawn = {name: _draw(each, min(pixels_per_tile, MAX_PIXELS_PER_TILE)) for name, each in stand_ins.items()}
    width = max(image.width, sum(each.width + 2 for each in drawn.values()))
    larger = Image.new("RGBA", (width, image.height + max(each.height for each in drawn.values()) + 2))
    larger.paste(image)
    places, left, top = {}, 1, image.height + 1
    for name, each in drawn.items():
        larger.paste(each, (left, top))
        places[name] = left, top, *each.size, each.width / 2, each.height * stand_ins[name].pivot
        left += each.width + 2
    return larger, places


def _draw(stand_in: StandIn, pixels_per_tile: float) -> Image.Image:
    size = max(2, round(stand_in.width * pixels_per_tile)), max(2, round(stand_in.height * pixels_per_tile))
    image = Image.new("RGBA", size, stand_in.colour)
    mask = _mask(stand_in.shape, size[0] * SUPERSAMPLING, size[1] * SUPERSAMPLING)
    image.putalpha(mask.resize(size, Image.Resampling.BOX))
    return image


def _mask(shape: str, width: int, height: int) -> Image.Image:
    if shape == "fade":
        return Image.linear_gradient("L")
    if shape in ("glow", "gloom"):
        gloom = Image.radial_gradient("L").point(lambda away: min(255, (away / 181) ** 2 * 255))
        return gloom if shape == "gloom" else ImageOps.invert(gloom).point(lambda light: light * light / 255)
    mask = Image.new("L", (width, height))
    pen, box, line = ImageDraw.Draw(mask), (0, 0, width - 1, height - 1), max(1, width // 14)
    if corners := POLYGONS.get(shape):
        pen.polygon([share * (height if index % 2 else width) for index, share in enumerate(corners)], 255)
    elif shape in ("disc", "ring"):
        pen.ellipse(box, 255 * (shape == "disc"), 255, line)
    elif shape in ("frame", "bars"):
        pen.rectangle(box, 0, 255, line)
        for x in (width // 3, 2 * width // 3) if shape == "bars" else ():
            pen.line((x, 0, x, height), 255, line)
    return mask
