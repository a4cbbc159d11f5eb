"""The ground, the backdrops, the things in a room, the effects and the HUD."""

import math
import random
from pathlib import Path

from starter_art.figures import open_umbrella
from starter_art.lettering import logo
from starter_art.pixels import Picture, export_slices, sprite

BACKDROP = 400, 200  # Nine tenths of its height fill the screen, which is 180 pixels of art.
SHADE = "#2b2140c0"  # The bars of a shut door show through it.
SCALE = 4  # Backdrops are filtered smoothly, so their pixels are stored larger.


def ground() -> tuple[dict[str, Picture], dict[str, int]]:
    rng = random.Random(1)
    sprites: dict[str, Picture] = {}
    pivots: dict[str, int] = {}
    for variety in range(4):
        turf = Picture(16, 8).box("K", 0, 0, 16, 1)
        for x in range(0, 16, 2):
            depth = rng.randint(3, 5)
            turf.box("1", x, 1, 2, depth + 2).box("3", x, 1, 2, depth)
        tuft = ("..4.. 3.3.4 .333.", "..W.. .WYW. ..W.. ..3.. .33..", "4...4 .3.3. .333.", ".P. PYP .P. .3. .3.")[
            variety
        ]
        sprites |= {f"edge{variety}": Picture(16, 2).box("K", 0, 0, 16).box("n", 0, 1, 16)}
        sprites |= {f"turf{variety}": turf.box("4", 0, 1, 16), f"grass{variety}": sprite(tuft)}
        pivots |= {f"edge{variety}": 0, f"turf{variety}": 0, f"grass{variety}": len(tuft.split())}
    thorns = Picture(16, 16)
    for x, top in ((3, 5), (12, 4), (8, 1)):
        thorns.polygon("r", x - 2, 15, x, top, x + 2, 15).line("R", x - 1, 13, x, top).box("W", x, top, 1, 3)
    sprites |= {
        "plank": Picture(16, 8).box("K", 0, 0, 16, 5).box("N", 0, 1, 15, 3).box("O", 0, 1, 15).box("n", 2, 2),
        "slab": Picture(16, 16).box("K", 0, 0, 16, 16).box("s", 1, 1, 14, 14).box("S", 1, 1, 13, 12),
        "thorns": thorns.outlined(),
    }
    return sprites, pivots | {"plank": 0, "thorns": 16}


def things() -> tuple[dict[str, Picture], dict[str, int]]:
    door = Picture(30, 46).oval("g", 1, 1, 28, 30).box("g", 1, 15, 28, 31)
    rng = random.Random(2)
    for _ in range(46):
        x, y = rng.randrange(2, 26), rng.randrange(8, 44)
        door.stamp(rng.choice(("GG .G", "GG G.", ".G GG", ".P. PWP .P.")), x, y)
    door.outlined().oval(SHADE, 6, 8, 18, 20).box(SHADE, 6, 17, 18, 29)
    bars = Picture(20, 40).box("n", 0, 10, 20, 3).box("n", 0, 28, 20, 3)
    for x in (2, 8, 14):
        bars.box("W", x, 3, 4, 37).box("w", x + 3, 3, 1, 37).box("W", x + 1, 1, 2, 2)
    toadstool = Picture(24, 20).oval("R", 1, 1, 22, 20).box(".", 0, 11, 24, 9).box("r", 2, 10, 20, 2)
    toadstool.box("W", 8, 12, 8, 8).stamp("K..K .... .KK.", 10, 14).stamp("..WW.....WW ..WW..W..WW W.....W....", 5, 4)
    sign = (
        Picture(18, 18).box("n", 8, 9, 2, 9).box("N", 1, 1, 16, 10).stamp("nnn.nnnn.nn ........... nnnn.nn.nnn", 3, 4)
    )
    sprites = {
        "door": door,
        "bars": bars.outlined(),
        "save_point": toadstool.outlined(),
        "flame": sprite(".Y. YWY .Y."),
        "sign": sign.outlined(),
        "coin": sprite(".YYY. YyYyY YYYYY YyYyY .YYY.", "K"),
        "pickup": sprite("..YY.YY.. ...YYY... BBBBYBBBB bbbbYbbbb .BBBYBBB. .BBBYBBB. .BBBYBBB.", "K"),
        "umbrella": open_umbrella(),
        "vent": sprite("SSSSSSSSSSSSSS SKSKSKSSKSKSKS ssssssssssssss", "K"),
    }
    standing = "door", "bars", "save_point", "sign", "umbrella", "vent"
    return sprites, {name: sprites[name].image.height for name in standing}


def effects() -> dict[str, Picture]:
    """Grey takes the colour that a preset or the attacker gives it."""
    return {
        "drop": sprite("..33. 33353 ..33."),
        "puff": sprite("..555.. .55555. 5555555 5555554 .44444."),
        "star": sprite("...3... ...3... ..353.. 3355533 ..353.. ...3... ...3..."),
        "leaf": sprite("..333 .3443 3333."),
        "slash": Picture(24, 20).oval("3", 0, 0, 24, 20).oval("5", 0, 1, 22, 18).oval(".", -4, 1, 23, 18),
        "thrust": Picture(24, 7).line("3", 4, 0, 16, 0).line("3", 8, 6, 18, 6).stamp("55.. .555 55..", 20, 2),
        "whirl": Picture(48, 22).oval("3", 0, 0, 48, 22).oval("5", 2, 1, 44, 19).oval(".", 4, 0, 40, 18),
        **dict.fromkeys(("parryable", "unblockable"), sprite("RRR RWR RRR RRR .R. .R. ... RRR RRR", "K")),
        "weak_point": Picture(32, 32).stamp(
            "..3........................3.. .353......................353. ..3........................3..", 1, 3
        ),
    }


def looks() -> dict[str, Picture]:
    steam = Picture(16, 16)
    for x, y, size in ((1, 7, 9), (6, 6, 9), (3, 1, 9)):
        steam.oval("4", x, y, size, size).oval("5", x, y, size - 2, size - 2)
    wave = Picture(16, 12).box("3", 0, 5, 16, 7).oval("5", 0, 1, 9, 7).oval("5", 8, 3, 8, 6).oval("4", 1, 4, 7, 6)
    return {
        "orb": Picture(16, 16).oval("3", 3, 2, 12, 12).polygon("3", 1, 8, 7, 3, 7, 12).oval("5", 9, 4, 3, 3).outlined(),
        "burst": steam.outlined("3"),
        "wave": wave.oval("4", 9, 6, 6, 5),
    }


def hud() -> dict[str, Picture]:
    panel = Picture(40, 24).box("3", 8, 0, 24, 24).box("3", 6, 1, 28, 22).box("3", 4, 3, 32, 18)
    return {
        "panel": panel,
        "key": Picture(12, 12).box("3", 1, 0, 10, 12).box("3", 0, 1, 12, 10),
        "heart": sprite(".33.33. 3533333 3333333 .33332. ..332.. ...2...", "K"),
        "logo": logo(),
    }


def dressing() -> dict[str, Picture]:
    reeds = Picture(16, 30)
    for x, top in ((3, 8), (8, 1), (12, 12)):
        reeds.line("3", x, top, x, 29).box("2", x - 1, top + 2, 3, 6).line("3", x, 29, x + 3, 21)
    bush = Picture(34, 16).oval("3", 0, 5, 16, 20).oval("3", 9, 0, 18, 26).oval("3", 20, 7, 14, 18)
    return {"reeds": reeds, "bush": bush.stamp("..44.........4 .4......44.... .............. 4....4.....44.", 10, 4)}


def soil() -> Picture:
    """It repeats every nine tiles."""
    picture, rng = Picture(144, 144).box("#8a5a48", 0, 0, 144, 144), random.Random(3)
    for _ in range(150):
        speck = rng.choice(("nn", "n", "NN nn", "N", ".NN. NNNN .nn."))
        picture.stamp(speck, rng.randrange(140), rng.randrange(141))
    return picture


def backdrops() -> dict[str, Picture]:
    """White is the colour of the sky, and black that of the mood's ink."""
    width, height = BACKDROP
    hills, trees, rng = Picture(*BACKDROP), Picture(*BACKDROP), random.Random(4)
    for x in range(width):
        turn = x / width * math.tau
        for colour, top in (
            ("4", 105 + 14 * math.sin(2 * turn) + 6 * math.sin(5 * turn)),
            ("2", 135 + 9 * math.sin(3 * turn)),
        ):
            hills.box(colour, x, round(top), 1, height)
    for x, y in ((30, 52), (150, 34), (290, 62)):
        hills.oval("4", x, y + 5, 46, 9).oval("4", x + 8, y, 18, 12).oval("4", x + 20, y + 2, 16, 10)
    for x in range(40, width - 30, 82):
        x, top = x + rng.randint(-8, 8), rng.randint(88, 118)
        trees.box("1", x - 2, top + 20, 5, height)
        for dx, dy, size in ((-24, 12, 26), (-2, 12, 26), (-16, 0, 32)):
            trees.oval("2", x + dx, top + dy, size, size).oval("3", x + dx + 2, top + dy, size - 6, size - 8)
        for _ in range(6):
            trees.box("5", x + rng.randint(-16, 14), top + rng.randint(10, 30), 2, 2)
    for x in range(0, width, 10):
        trees.box("2", x + 2, 156, 5, 50).box("2", x + 3, 154, 3, 2).box("2", x, 162, 10, 2)
    return {"hills": hills, "orchard": trees}


def make(starter: Path) -> None:
    art = starter / "content/art"
    export_slices(art / "ground", *ground())
    export_slices(art / "things", *things())
    export_slices(art / "effects", effects())
    export_slices(art / "looks", looks())
    export_slices(art / "hud", hud())
    export_slices(art / "dressing", plants := dressing(), {name: it.image.height for name, it in plants.items()})
    for name, picture in {"soil": soil(), **backdrops()}.items():
        picture.save(art / f"backdrops/{name}.png", SCALE)
