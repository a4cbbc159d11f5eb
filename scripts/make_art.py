"""Makes the shipped sprites, backdrops, sounds, music and fonts."""

import argparse
from pathlib import Path

from art import (
    backdrops,
    beasts,
    boss_sounds,
    creatures,
    dressing,
    edging,
    fonts,
    landmarks,
    moth,
    music,
    people,
    props,
    sounds,
    tinted_sprites,
    villagers,
)

ROOT = Path(__file__).resolve().parents[1]


def sprites(root: Path) -> None:
    for painter in (people, villagers, beasts, creatures, moth, tinted_sprites, props, dressing, edging, landmarks):
        for sheet in painter.sheets():
            sheet.save(root / "content/art")
    tinted_sprites.emblem().image().save(root / "content/icon.png", optimize=True)


PARTS = {
    "sprites": sprites,
    "backdrops": backdrops.make,
    "sounds": sounds.make,
    "boss_sounds": boss_sounds.make,
    "music": music.make,
    "fonts": fonts.make,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", choices=PARTS, action="append", help="one part; may be repeated")
for part in parser.parse_args().only or PARTS:
    PARTS[part](ROOT)
