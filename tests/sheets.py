"""Writes small exports as Aseprite does. Each frame is a block of a colour of its own."""

import json

from PIL import Image

SIDE = 16
COLOURS = [(200, 30 * number, 250 - 40 * number) for number in range(6)]
TAGS = [
    {"name": "Idle", "from": 0, "to": 1, "direction": "forward"},
    {"name": "Big Swing", "from": 2, "to": 5, "direction": "forward"},
]
SLICES = [
    {"name": "feet", "keys": [{"frame": 0, "bounds": {"x": 4, "y": 8, "w": 8, "h": 8}, "pivot": {"x": 2, "y": 8}}]},
    {
        "name": "hitbox",
        "keys": [
            {"frame": 4, "bounds": {"x": 10, "y": 4, "w": 8, "h": 8}},
            {"frame": 5, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}},
        ],
    },
]


def write_export(folder, name="imp", colours=COLOURS, tags=TAGS, slices=SLICES, as_hash=False, trim=0, **changes):
    """The blocks fill the canvas but for two pixels a side, of which `trim` are trimmed away."""
    folder.mkdir(exist_ok=True)
    side = SIDE - 2 * trim
    image, frames = Image.new("RGBA", (side * len(colours), side)), []
    for number, colour in enumerate(colours):
        corner = number * side + 2 - trim, 2 - trim
        image.paste(Image.new("RGB", (SIDE - 4, SIDE - 4), colour), corner)
        frames.append(
            {
                "frame": {"x": number * side, "y": 0, "w": side, "h": side},
                "spriteSourceSize": {"x": trim, "y": trim, "w": side, "h": side},
                "sourceSize": {"w": SIDE, "h": SIDE},
                "duration": 300 if number == 1 else 100,
            }
            | changes
        )
    image.save(folder / f"{name}.png")
    meta = {"image": f"C:\\art\\{name}.png", "frameTags": tags, "slices": slices}
    listed = {f"{name} {number}.aseprite": frame for number, frame in enumerate(frames)} if as_hash else frames
    (folder / f"{name}.json").write_text(json.dumps({"frames": listed, "meta": meta}, indent=1), "utf-8")
    return folder / f"{name}.json"
