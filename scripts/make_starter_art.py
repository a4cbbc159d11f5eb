"""Makes the sprites, backdrops, font and sounds of the starter project."""

from pathlib import Path

from starter_art import figures, lettering, scenery, sounds

STARTER = Path(__file__).resolve().parents[1] / "editor/starter"

for part in (figures, scenery, lettering, sounds):
    part.make(STARTER)
