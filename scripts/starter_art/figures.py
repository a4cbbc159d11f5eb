"""The frog, the snail, the bugs and the kettle, and the crab that the tutorial imports. All face right."""

from pathlib import Path

from starter_art.pixels import Animation, Picture, export_animations, sprite

EYES = {
    "open": "..GGG..GGG.. .GWWWGGWWWG. .GWWKGGWWKG. .GWWKGGWWKG.",
    "shut": "............ ..GGG..GGG.. .GGGGGGGGGG. .GKKKGGKKKG.",
    "dazed": "..GGG..GGG.. .GKWKGGKWKG. .GWKWGGWKWG. .GKWKGGKWKG.",
}
SMILE = "GGGGGGGGGGGG GPPGKGGGGKGP GGGGGKKKKGGG .gGLLLLLLLG."
SHOUT = "GGGGGGGGGGGG GPPGGKKKKGGP GGGGGKrrKGGG .gGLLLKKLLG."
COAT = "..YYYYYYYY.. .YYYYYYWYYY. .yYYYYYYYYY. yyYYYYYWYYYY yyyyyyyyyyyy"
BOOT = "RR. RRR rrr"
FURLED = "......rRW......... nn...rRRRWWRR..... n.nnnRRWWRRWWRRRww .....rrRRrWrr..... ......rr.........."
CANOPY = """
    ..........w.......... .......RRWWWRR....... ....RRRRWWWWWRRRR.... ..WRRRRRWWWWWRRRRRW.. .WWRRRRWWWWWWWRRRRWW.
    WWRRRRRWWWWWWWRRRRRWW wwrrrrrwwwwwwwrrrrrww w..rrr...www...rrr..w
"""


def frog(
    eyes: str = "open",
    mouth: str = SMILE,
    bob: int = 0,
    lean: int = 0,
    boots: tuple[int, int, int, int] = (-4, 0, 1, 0),
    umbrella: tuple[int, int] | None = None,
) -> Picture:
    """`boots` has the x and lift of each. `umbrella` is the furled one's angle, and how far it is thrust out."""
    picture = Picture(56, 48)
    for x, lift in (boots[:2], boots[2:]):
        picture.stamp(BOOT, 28 + x, 28 - lift)
    picture.stamp(COAT, 22 + lean // 2, 23 + bob).stamp(f"{EYES[eyes]} {mouth}", 22 + lean, 15 + bob).outlined()
    if umbrella:
        angle, thrust = umbrella
        picture.paste(Picture(56, 48).stamp(FURLED, 28 + thrust, 23).turned(angle, 28, 25).outlined())
    return picture


def open_umbrella() -> Picture:
    return Picture(23, 20).box("n", 11, 7, 1, 11).stamp("n.n .n.", 9, 17).stamp(CANOPY, 1, 1).outlined()


def frog_animations() -> dict[str, Animation]:
    strides = (-6, 1, 3, 1), (-4, 0, 1, 0), (-2, 2, -1, 0), (3, 1, -6, 1), (1, 0, -4, 0), (-1, 0, -2, 2)
    lunge, tucked = (-6, 0, 3, 0), (-4, 1, 1, 2)

    def swing(*poses: tuple[int, int, int], boots: tuple[int, int, int, int] = lunge) -> Animation:
        return Animation([frog(mouth=SHOUT, lean=lean, boots=boots, umbrella=(a, out)) for a, out, lean in poses], 70)

    ball = sprite("..GGGGGG.. .GWKGGWKG. GGGGGGGGGG GGGLLLLGGG YYYYYYYYYY YYYYWYYYYY yYYYYYYYYy .yRRyyRRy. ..RR..RR..")
    return {
        "idle": Animation([frog(), frog(bob=1), frog(), frog(bob=1), frog(), frog("shut", bob=1)], 330),
        "run": Animation([frog(bob=-(step % 3 == 0), lean=1, boots=it) for step, it in enumerate(strides)], 70),
        "rise": Animation([frog(bob=-1, boots=(-5, -1, 0, 1))]),
        "fall": Animation([frog(boots=(-5, 1, 2, 0)), frog(boots=(-5, 0, 2, 1))], 160),
        "land": Animation([frog("shut", bob=2)]),
        "roll": Animation([Picture(56, 48).paste(ball, 23, 21).turned(-90 * n, 28, 26).outlined() for n in range(4)]),
        "hurt": Animation([frog("dazed", SHOUT, lean=-2, boots=(-3, 1, 3, 2))]),
        "faint": Animation([frog("dazed", SHOUT, lean=-2), *[frog("dazed").turned(90, 28, 25)] * 3]),
        "nod": Animation([frog("shut", bob=1, lean=1)]),
        "poke": swing((0, -6, -1), (0, 7, 2), (0, 5, 2), (0, 1, 1)),
        "swat": swing((100, 1, -1), (35, 4, 1), (-10, 4, 2), (-15, 1, 1)),
        "twirl": swing((160, 2, -1), (90, 5, 0), (0, 6, 2), (180, 6, -2), (0, 2, 1), boots=tucked),
        "stomp": swing((-90, -6, 0), (-90, 3, 0), (-90, 2, 0), (-90, -2, 0), boots=(-6, 2, 3, 2)),
    }


def snail(bob: int, blinks: bool = False) -> Picture:
    picture = Picture(32, 28).oval("L", 2, 22, 26, 5).oval("L", 19, 11 + bob, 9, 15 - bob)
    for size, colour in ((18, "v"), (14, "V"), (10, "v"), (6, "V"), (2, "v")):
        picture.oval(colour, 12 - size // 2, 15 - size // 2 + (size < 12), size, size)
    for x in (20, 25):
        picture.box("L", x + 1, 7 + bob, 1, 5).stamp("LLL KKK LLL" if blinks else "WWW WWK WWK", x, 5 + bob)
    return picture.stamp("PK..K ..KK.", 22, 15 + bob).stamp("RRWRRWRRR .RRRRRRR. ....RRR..", 19, 19).outlined()


def beetle(step: int, nip: int = 0) -> Picture:
    picture = Picture(32, 16)
    for leg in range(3):
        picture.box("s", 10 + leg * 4 + (leg + step) % 2, 12, 1, 3)
    picture.oval("b", 7, 3, 15, 14).box(".", 0, 15, 32, 1).box(".", 7, 13, 15, 2).stamp(".BBB BB..", 10, 5)
    for leg in range(3):
        picture.box("s", 9 + leg * 4 + (leg + step) % 2 * 2, 13, 1, 2)
    picture.line("v", 8, 12, 20, 12).oval("s", 18 + nip, 7, 7, 6).stamp("WW WK", 21 + nip, 8)
    return picture.stamp("..w .ww ww." if nip <= 0 else "wwww .... wwww", 24 + nip, 8).outlined()


def wasp(flap: int) -> Picture:
    picture = Picture(24, 20).oval("W", 7 - flap, 2 + 3 * flap, 6 + flap, 8 - 3 * flap).oval("Y", 4, 8, 15, 9)
    picture.box("K", 7, 9, 2, 7).box("K", 11, 8, 2, 9).stamp("..w www ..w", 1, 11)
    return picture.stamp("KK. WWK WWK", 15, 10).outlined()


def kettle(squash: int = 0, lid: int = 0, tilt: int = 0, step: int = 0, face: str = "cross") -> Picture:
    light, dark = ("R", "r") if face == "furious" else ("O", "o")
    top, left, width = 29 + squash, 19 - squash // 2, 34 + squash
    picture = Picture(72, 60).oval("n", 11, top + 2, 16, 17).oval(".", 14, top + 5, 10, 11)
    picture.line(dark, 49, top + 19, 57, top + 14, 60, top + 4, width=5).box("Y", 57, top + 1, 8, 3)
    picture.box("n", 26 - step, 54, 6, 5 - (step > 0)).box("n", 41 + step, 54, 6, 5 - (step < 0))
    picture.oval(dark, left, top, width, 27 - squash).oval(light, left + 1, top, width - 3, 23 - squash)
    picture.stamp("..WW .WW. WW.. W...", left + 4, top + 5).box("Y", 27, top, 18, 2)
    picture.oval(dark, 28, top - 4 - lid, 16, 5).stamp("Y..Y..Y YY.Y.YY YYYRYYY yyyyyyy", 33, top - 8 - lid)
    eye = {"dazed": "KWWK WKKW WKKW KWWK"}.get(face, "WWWW WWKK WWKK .WW.")
    picture.oval("Y", 41, top + 6, 8, 8).stamp(eye, 34, top + 8).stamp(eye, 43, top + 8)
    if face != "dazed":
        picture.line("K", 33, top + 5, 38, top + 8).line("K", 48, top + 5, 42, top + 8)
    picture.stamp("W....WW.WW....W WW.WWWWWWWWW.WW .WWWWWw.wWWWWW. ..www.....www..", 33, top + 14 - squash // 3)
    return picture.turned(tilt, 36, 46).outlined()


def kettle_animations() -> dict[str, Animation]:
    """The four frames of an attack are its telegraph, wind-up, active time and recovery."""
    tired = kettle(3, 1, face="dazed")
    return {
        "idle": Animation([kettle(), kettle(1), kettle(1, 2), kettle(0, 1)], 200),
        "walk": Animation([kettle(tilt=4, step=2), kettle(1), kettle(tilt=-4, step=-2), kettle(1)]),
        "hurt": Animation([kettle(2, 4, 8, face="dazed"), tired]),
        "death": Animation([kettle(0, 9, 15, face="dazed"), kettle(2, 14, 30, face="dazed"), kettle(8, face="dazed")]),
        "barge": Animation([kettle(2, 0, 10, 2), kettle(3, 0, 16), kettle(0, 3, -16, 3, "furious"), tired]),
        "pour": Animation([kettle(0, 1, 12), kettle(2, 0, 22), kettle(-1, 3, -12, face="furious"), tired]),
        "hop": Animation([kettle(4), kettle(7), kettle(-4, 5, face="furious"), tired]),
        "boil": Animation(
            [*(kettle(squash, lid, face="furious") for squash, lid in ((2, 2), (6, 0), (-3, 14))), tired]
        ),
    }


def crab(step: int = 0, claw: tuple[int, int] = (0, 0), is_dazed: bool = False) -> Picture:
    picture, bob = Picture(64, 32), step % 2
    for leg in range(4):
        x = 17 + leg * 5
        picture.line("r", x + 1, 24, x + (leg + step) % 2 * 2 - 1, 30, width=2)
    picture.oval("r", 12, 12 + bob, 26, 15).oval("R", 13, 12 + bob, 24, 12).stamp(".PPP PP..", 17, 14 + bob)
    for x in (25, 31):
        picture.box("R", x + 1, 9 + bob, 2, 5).stamp(
            "KWWK WKKW KWWK" if is_dazed else "WWWW WWKK WWKK .WW.", x, 6 + bob
        )
    x, y = 37 + claw[0], 15 + claw[1] + bob
    picture.stamp("K....K .KKKK.", 27, 18 + bob).line("r", 35, 22, x + 2, y + 5, width=3).oval("R", x, y, 11, 10)
    return picture.polygon(".", x + 5, y + 5, x + 11, y + 2, x + 11, y + 6).outlined()


def make(starter: Path) -> None:
    art = starter / "content/art"
    export_animations(art / "frog", frog_animations(), (28, 32))
    export_animations(art / "snail", {"idle": Animation([snail(0), snail(1), snail(0), snail(1, True)], 450)}, (16, 28))
    flat = Animation([beetle(0).turned(180, 16, 9)])
    nip = Animation([beetle(0, -1), beetle(1, -2), beetle(0, 3), beetle(0)])
    export_animations(art / "beetle", {"walk": Animation([beetle(0), beetle(1)]), "flip": flat, "nip": nip}, (16, 16))
    export_animations(art / "wasp", {"fly": Animation([wasp(0), wasp(1)], 60)}, (12, 18))
    export_animations(art / "kettle", kettle_animations(), (36, 60))
    pinch = [crab(0, (-2, -6)), crab(0, (-4, -10)), crab(1, (-5, -11)), crab(0, (13, 3)), crab(0, (6, 4)), crab()]
    crab_animations = {
        "Idle": Animation([crab(), crab(1, (0, -1))], 400),
        "Walk": Animation([crab(step) for step in range(2)]),
        "Pinch": Animation(pinch, 200, (3, (38, 12, 24, 18))),
        "Hurt": Animation([crab(1, (-2, -4), True)]),
        "Death": Animation([crab(is_dazed=True).turned(180, 25, 19)]),
    }
    export_animations(starter / "sketches/crab", crab_animations, (25, 32))
    icon = Picture(32, 32).oval("B", 0, 0, 32, 32).paste(open_umbrella(), 4, 2).paste(frog(), -12, -1)
    icon.save(starter / "content/icon.png", 8)
