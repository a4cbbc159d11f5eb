"""Paints the body parts of the upright characters. Each faces right, and hangs or rises from its joint."""

from collections.abc import Iterator

from art.canvas import (
    DEEP,
    EVEN,
    GOLD,
    INK,
    IVORY,
    LEAF,
    PALE,
    SLATE,
    SOOT,
    STRAW,
    TINT,
    VERMILION,
    WHITE,
    WOOD,
    Rgb,
    arc,
)
from art.sprite_sheet import SpriteSheet

NIGHT = (46, 40, 66)
TAPER = (1.0, 0.9, 0.6)


def _legs(sheet: SpriteSheet, length: float, girth: float, cloth: Rgb = SOOT) -> None:
    """Loose trousers, bound at the shin."""
    canvas = sheet.sprite("thigh")
    canvas.stroke([(0, girth / 3), (0, -length / 2), (0, -length)], girth, cloth, (0.8, 1.1, 1.0))
    canvas.dot(0, -length, girth / 2, cloth)
    canvas = sheet.sprite("shin")
    canvas.stroke([(0, 0), (-0.01, -length / 2), (0, -length + 0.02)], girth, INK, (1.0, 0.7, 0.45))
    canvas.stroke(
        [(-girth / 4, -length + 0.03), (girth / 3, -length + 0.03), (girth, -length + 0.02)], girth / 2, INK, TAPER
    )
    for share in (0.5, 0.68):
        canvas.stroke([(-girth / 3, -length * share), (girth / 3, -length * share - 0.03)], 0.025, PALE, EVEN)


def player() -> SpriteSheet:
    sheet = SpriteSheet("player")
    _legs(sheet, 0.32, 0.19, (34, 34, 36))
    canvas = sheet.sprite("robe")
    canvas.wash("-.15,-.04 -.17,.2 -.14,.4 0,.47 .13,.4 .17,.22 .14,-.04", IVORY, line=0.04, wet=0.1)
    canvas.stroke("-.06,.45 .07,.3 .13,.12", 0.06, TINT, TAPER)
    canvas.stroke("-.17,.04 0,.02 .16,.04", 0.14, TINT, EVEN)
    canvas.stroke("-.17,.1 0,.085 .16,.1", 0.025, INK, EVEN)
    canvas.stroke("-.14,.44 0,.42 .13,.45", 0.1, TINT, (0.9, 1, 0.7))
    canvas = sheet.sprite("skirt")
    canvas.wash(
        "-.15,.03 .14,.03 .19,-.2 .19,-.2 .02,-.22 -.12,-.36 -.3,-.42 -.3,-.42 -.22,-.18", IVORY, line=0.035, wet=0.1
    )
    canvas.stroke("-.27,-.38 -.1,-.31 .03,-.18 .17,-.17", 0.05, TINT, EVEN)
    canvas = sheet.sprite("head")
    canvas.wash("-.12,.1 -.02,.01 .1,.02 .165,.12 .16,.26 0,.32 -.13,.25", IVORY, line=0.03, wet=0)
    canvas.wash(".2,.2 .2,.2 .15,.33 0,.38 -.16,.31 -.18,.14 -.1,0 -.1,0 -.03,.14 .02,.23 .1,.24", INK, wet=0)
    canvas.stroke(".06,.165 .1,.15 .145,.155", 0.04, INK, (0.4, 1, 0.8))
    canvas.dot(-0.12, 0.36, 0.06, TINT)
    canvas = sheet.sprite("hair")
    canvas.stroke("0,0 -.12,.07 -.26,-.04 -.32,-.26 -.42,-.46", 0.17, INK, (0.4, 1, 0.8, 0.1), dry=0.5)
    canvas = sheet.sprite("arm")
    canvas.wash("-.07,.03 0,.07 .07,.03 .08,-.22 0,-.27 -.09,-.22", IVORY, line=0.035, wet=0.1)
    canvas = sheet.sprite("hand")
    canvas.dot(0, -0.23, 0.055, INK)
    canvas.wash("-.07,.03 .06,.03 .07,-.16 .07,-.16 -.16,-.2 -.16,-.2", IVORY, line=0.035, wet=0.1)
    canvas.stroke("-.15,-.19 .07,-.15", 0.05, TINT, EVEN)
    for name, side in (("sleeve", 1), ("far_sleeve", -1)):  # Filled with wind, on an arm that is held out.
        canvas = sheet.sprite(name)
        canvas.dot(0, -0.27, 0.055, INK)
        outline = (-0.06, 0.2), (-0.07, -0.22), (-0.07, -0.22), (0.2, -0.5), (0.5, -0.66), (0.5, -0.66), (0.36, -0.1)
        canvas.wash([(side * x, y) for x, y in outline], IVORY, line=0.035, wet=0.1)
        canvas.stroke([(side * x, y) for x, y in outline[2:5]], 0.07, TINT, EVEN)
    _weapons(sheet)
    return sheet


def _weapons(sheet: SpriteSheet) -> None:
    canvas = sheet.sprite("weapon_sky")
    canvas.wash(
        ".12,.045 .12,.045 1.12,.038 1.12,.038 1.3,0 1.3,0 1.12,-.038 1.12,-.038 .12,-.045 .12,-.045", WHITE, line=0.026
    )
    canvas.stroke(".14,0 .7,0 1.15,0", 0.04, TINT, TAPER)
    canvas.stroke("-.16,0 .12,0", 0.06, INK, EVEN)
    canvas.stroke(".13,.12 .1,0 .13,-.12", 0.07, INK, (0.5, 1, 0.5))
    canvas.stroke("-.16,0 -.24,-.06 -.27,-.22", 0.07, TINT, LEAF)
    canvas = sheet.sprite("weapon_earth")
    canvas.stroke("-.3,0 .4,0 1.1,0", 0.075, INK, EVEN)
    canvas.wash(
        ".84,.3 .84,.3 1.06,.35 1.28,.3 1.28,.3 1.32,0 1.28,-.3 1.28,-.3 1.06,-.35 .84,-.3 .84,-.3 .8,0",
        DEEP,
        line=0.05,
    )
    for y in (0.19, -0.19):
        canvas.stroke([(0.83, y), (1.29, y)], 0.07, (160, 160, 160), EVEN)
    canvas.stroke(arc(1.06, 0, 0.09, 0.08, 0, 320), 0.035, PALE, EVEN)
    canvas.stroke("1.3,0 1.44,0", 0.1, INK, (1, 0.1))
    sheet.sprite("haft").stroke("-.5,.02 .5,-.02 1.2,.02 1.75,0", 0.06, INK, EVEN)  # The scythe without its blade.
    canvas = sheet.sprite("weapon_death")
    canvas.stroke("-.5,.02 .5,-.02 1.2,.02 1.75,0", 0.06, INK, EVEN)
    canvas.wash(
        "1.72,.14 1.72,.14 1.86,-.2 1.7,-.68 1.2,-1.04 1.2,-1.04 1.5,-.6 1.56,-.2 1.52,0 1.52,0", DEEP, line=0.035
    )
    canvas.stroke("1.58,-.05 1.6,-.3 1.53,-.62 1.25,-.99", 0.075, (205, 205, 205), SWEEP)
    canvas.stroke("1.5,0 1.36,.14 1.14,.12 1,.22", 0.08, TINT, LEAF)


SWEEP = (1.0, 1.0, 0.7, 0.1)


def duellist() -> SpriteSheet:
    sheet = SpriteSheet("duellist")
    _legs(sheet, 0.55, 0.29)
    canvas = sheet.sprite("robe")
    canvas.wash("-.2,-.06 -.24,.35 -.28,.68 -.05,.8 .22,.7 .25,.4 .18,-.06", SOOT, line=0.04, wet=0.6)
    canvas.stroke("-.05,.78 .12,.52 .17,.2", 0.05, IVORY, TAPER, dry=0.4)
    canvas.stroke("-.22,.06 0,.03 .2,.06", 0.15, IVORY, EVEN, dry=0.25)
    canvas.stroke("-.2,.8 0,.74 .2,.79", 0.16, VERMILION, (0.7, 1, 0.7))
    canvas = sheet.sprite("skirt")
    canvas.stroke(".3,.08 -.3,-.08 -1.05,-.34", 0.08, INK, EVEN)
    canvas.wash("-.22,.04 .2,.04 .3,-.42 .3,-.42 0,-.4 -.34,-.55 -.34,-.55", SOOT, wet=0.6)
    for x in (-0.2, -0.05, 0.14):
        canvas.stroke([(x * 0.7, 0), (x * 1.3, -0.35), (x * 1.9 - 0.06, -0.78)], 0.22, INK, (0.6, 1, 0.5), dry=0.85)
    canvas = sheet.sprite("cape")
    for x, y in ((-0.3, -1.45), (-0.55, -1.35), (-0.8, -1.1)):
        canvas.stroke([(0, 0), (x * 0.55, y * 0.4), (x, y)], 0.36, SOOT, (0.5, 1, 0.9, 0.4), dry=0.9)
    canvas.stroke("0,.05 -.35,.02 -.7,-.2 -1.1,-.2", 0.15, VERMILION, dry=0.6)
    canvas = sheet.sprite("head")
    canvas.stroke("-.1,.25 -.2,0 -.3,-.3", 0.16, INK, dry=0.6)
    canvas.wash("-.14,.1 0,-.02 .15,.06 .18,.3 -.14,.3", INK)
    canvas.stroke(".04,.17 .11,.15 .18,.165", 0.05, VERMILION, (0.3, 1, 0.6))
    canvas.wash("-.8,.2 -.8,.2 -.3,.38 0,.58 0,.58 .3,.38 .8,.2 .8,.2 0,.22", STRAW, line=0.055, wet=0.9)
    for x in (-0.55, -0.28, 0, 0.28, 0.55):
        canvas.stroke([(0, 0.56), (x * 0.45, 0.37), (x, 0.22)], 0.028, INK, EVEN, dry=0.4)
    canvas = sheet.sprite("arm")
    canvas.wash("-.11,.04 0,.11 .11,.04 .11,-.38 0,-.45 -.14,-.38", SOOT, line=0.035, wet=0.7)
    canvas = sheet.sprite("hand")
    canvas.wash("-.11,.05 .1,.05 .09,-.27 .09,-.27 -.3,-.36 -.3,-.36", SOOT, line=0.035, wet=0.7)
    canvas.dot(0, -0.37, 0.07, IVORY)
    canvas = sheet.sprite("weapon")
    canvas.wash(".14,.05 .14,.05 1.1,.07 2,.2 2,.2 1.75,.06 1.1,-.03 .14,-.05 .14,-.05", WHITE, line=0.032)
    canvas.stroke(".16,.035 1.1,.06 1.95,.19", 0.04, INK, EVEN)
    canvas.stroke("-.32,-.01 .14,0", 0.08, INK, EVEN)
    canvas.stroke(".14,.13 .14,-.13", 0.06, GOLD, EVEN)
    return sheet


def warden() -> SpriteSheet:
    sheet = SpriteSheet("warden")
    _legs(sheet, 0.44, 0.3)
    canvas = sheet.sprite("robe")
    canvas.wash("-.26,-.05 -.33,.35 -.3,.62 0,.7 .28,.6 .33,.3 .25,-.05", SOOT, line=0.05, wet=0.7)
    for y in (0.15, 0.3, 0.45):
        canvas.stroke([(-0.27, y), (0, y - 0.04), (0.28, y)], 0.03, PALE, EVEN, dry=0.5)
    canvas = sheet.sprite("skirt")
    canvas.wash("-.27,.05 .26,.05 .38,-.42 .38,-.42 0,-.48 -.42,-.42 -.42,-.42", SOOT, line=0.05, wet=0.7)
    for y in (-0.12, -0.28):
        canvas.stroke([(-0.32, y), (0, y - 0.04), (0.31, y)], 0.03, PALE, EVEN, dry=0.5)
    canvas = sheet.sprite("head")
    canvas.stroke("0,.52 -.12,.66 -.36,.58 -.5,.3", 0.16, VERMILION, dry=0.6)
    canvas.wash("-.3,-.02 -.3,-.02 -.2,.26 0,.44 0,.44 .19,.3 .28,.22 .28,.22 .18,.18 .16,0", INK)
    canvas.stroke("0,.4 0,.58", 0.05, INK, EVEN)
    canvas.stroke(".04,.16 .18,.14", 0.05, VERMILION, EVEN)
    canvas = sheet.sprite("arm")
    canvas.stroke("0,0 0,-.34", 0.19, INK, EVEN)
    canvas.wash("-.2,-.14 -.14,.08 0,.14 .15,.07 .2,-.14 0,-.18", SLATE, line=0.04)
    canvas = sheet.sprite("hand")
    canvas.dot(0, 0, 0.095)
    canvas.stroke("0,0 0,-.3", 0.18, INK, TAPER)
    canvas.dot(0, -0.3, 0.08)
    canvas = sheet.sprite("weapon")
    canvas.stroke("-.8,0 1.6,0", 0.06, WOOD, EVEN)
    canvas.stroke("1.56,0 1.44,-.08 1.38,-.28", 0.13, VERMILION, dry=0.5)
    canvas.wash("1.54,0 1.54,0 1.68,.09 2.1,0 2.1,0 1.68,-.09", WHITE, line=0.035)
    canvas = sheet.sprite("shield")
    canvas.wash(
        "-.1,.72 -.1,.72 .14,.8 .3,.66 .3,.66 .36,0 .3,-.7 .3,-.7 .12,-.84 -.1,-.74 -.1,-.74 -.06,0", SLATE, line=0.07
    )
    canvas.stroke(".13,.68 .17,0 .13,-.7", 0.04, STRAW, EVEN, dry=0.3)
    canvas.dot(0.16, 0, 0.15, STRAW)
    canvas.dot(0.17, 0, 0.07)
    return sheet


def sentry() -> SpriteSheet:
    sheet = SpriteSheet("sentry")
    _legs(sheet, 0.36, 0.19)
    canvas = sheet.sprite("robe")
    canvas.wash("-.15,-.04 -.2,.4 0,.52 .17,.4 .14,-.04", INK)
    for x in (0.16, 0.04, -0.08, -0.2, -0.32, -0.44):
        canvas.stroke([(x * 0.2, 0.52), (x * 0.85, 0.25), (x * 1.1, -0.25)], 0.16, SOOT, (0.6, 1, 0.5), dry=0.8)
        canvas.stroke([(x * 0.3, 0.48), (x * 0.85, 0.25), (x, 0)], 0.025, STRAW, dry=0.5)
    canvas = sheet.sprite("head")
    canvas.wash("-.2,0 -.2,.2 -.16,.5 -.16,.5 .1,.34 .21,.16 .14,0", INK)
    canvas.wash(".06,.3 .06,.3 .22,.29 .22,.29 .25,-.06 .25,-.06 .09,-.05 .09,-.05", IVORY, line=0.02)
    canvas.stroke(".14,.25 .18,.18 .13,.11 .19,.02", 0.045, VERMILION, EVEN)
    sheet.sprite("arm").stroke("0,.04 0,-.28", 0.13, INK, EVEN)
    canvas = sheet.sprite("hand")
    canvas.stroke("0,.03 0,-.26", 0.12, INK, TAPER)
    canvas = sheet.sprite("weapon")
    canvas.stroke("-.25,.58 -.25,-.58", 0.018, SLATE, EVEN)
    canvas.stroke("-.2,.7 -.24,.55 .02,.3 0,0 .02,-.3 -.24,-.55 -.2,-.7", 0.075, WOOD, (0.4, 1, 1, 0.4))
    canvas.stroke("-.25,0 .3,0", 0.03, INK, EVEN)
    canvas.stroke(".24,0 .44,0", 0.1, VERMILION, (1, 0))
    return sheet


def lantern_witch() -> SpriteSheet:
    sheet = SpriteSheet("lantern_witch")
    canvas = sheet.sprite("robe")
    canvas.wash("-.16,-.06 -.2,.3 -.24,.56 0,.66 .2,.56 .22,.32 .14,-.06", NIGHT, line=0.035, wet=0.6)
    canvas.stroke("-.08,.64 .08,.42 .14,.16", 0.07, IVORY, TAPER)
    canvas.stroke("-.18,.06 0,.04 .17,.06", 0.17, VERMILION, EVEN)
    canvas = sheet.sprite("skirt")
    canvas.wash("-.17,.04 .15,.04 .34,-.4 .44,-.75 0,-.8 -.52,-.75 -.36,-.35", NIGHT, wet=0.7)
    canvas.stroke(".1,0 .22,-.4 .26,-.95", 0.09, VERMILION, dry=0.5)
    canvas.stroke("-.05,-.05 -.14,-.4 -.26,-.75", 0.03, PALE, dry=0.6)
    canvas = sheet.sprite("hem")
    for x in (0.3, 0.13, -0.04, -0.2, -0.35):
        canvas.stroke(
            [(x, 0.12), (x * 1.15 - 0.03, -0.25), (x * 1.2 - 0.3, -0.72)], 0.27, NIGHT, (1, 0.9, 0.2), dry=0.85
        )
    canvas = sheet.sprite("hair")
    for x, y in ((-0.35, -1.5), (-0.65, -1.35), (-0.95, -1.0)):
        canvas.stroke([(0, 0), (-0.2, -0.15), (x * 0.55, y * 0.55), (x, y)], 0.22, INK, (0.6, 1, 0.8, 0.1), dry=0.75)
    canvas = sheet.sprite("head")
    canvas.stroke(arc(-0.04, 0.26, 0.46, 0.46, -30, 300), 0.05, GOLD, dry=0.6)
    canvas.wash("-.18,.1 -.2,.34 0,.45 .17,.36 .1,.05", INK)
    canvas.dot(-0.1, 0.5, 0.12)
    canvas.stroke("-.42,.44 .2,.62", 0.03, GOLD, EVEN)
    canvas.wash("-.03,.14 .08,-.02 .08,-.02 .19,.14 .17,.32 .02,.33", IVORY, line=0.02, wet=0)
    canvas.stroke(".03,.24 .09,.19 .16,.2", 0.045, VERMILION, (0.3, 1, 0.6))
    canvas.dot(0.12, 0.07, 0.02, VERMILION)
    canvas = sheet.sprite("arm")
    canvas.wash("-.08,.03 0,.09 .08,.03 .1,-.33 0,-.39 -.14,-.33", NIGHT, line=0.03, wet=0.7)
    canvas = sheet.sprite("hand")
    canvas.stroke("0,-.25 .01,-.45", 0.08, IVORY, TAPER)
    canvas.wash("-.1,.05 .09,.04 .09,-.28 .09,-.28 -.25,-.36 -.62,-.42 -.62,-.42 -.35,-.12", NIGHT, line=0.03, wet=0.7)
    canvas.stroke(".08,-.27 -.25,-.35 -.6,-.41", 0.05, IVORY, TAPER)
    canvas = sheet.sprite("weapon")
    canvas.stroke("-1,0 0,.02 .9,-.02 1.3,-.02 1.46,-.22 1.38,-.5", 0.065, INK, (0.5, 1, 1, 0.8))
    canvas = sheet.sprite("lantern")
    canvas.dot(0, -0.42, 0.5, GOLD, 0.55, bleed=0.2)
    canvas.stroke("0,0 0,-.2", 0.025, INK, EVEN)
    canvas.wash(arc(0, -0.42, 0.24, 0.26), VERMILION, line=0.03)
    canvas.dot(0, -0.43, 0.12, (255, 226, 150), bleed=0.05)
    for x in (-0.13, 0, 0.13):
        canvas.stroke([(x / 2, -0.17), (x, -0.42), (x / 2, -0.67)], 0.014, INK, EVEN)
    for y in (-0.17, -0.67):
        canvas.stroke([(-0.11, y), (0.11, y)], 0.06, INK, EVEN)
    canvas.stroke("0,-.68 0,-.8 -.02,-1", 0.08, VERMILION, dry=0.5)
    return sheet


def sheets() -> Iterator[SpriteSheet]:
    yield from (player(), duellist(), warden(), sentry(), lantern_witch())
