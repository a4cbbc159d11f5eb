"""A small canvas for pixel art, and a writer of sheets in the format that Aseprite exports."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image, ImageChops, ImageDraw

PALETTE = {
    **{"K": "#2b2140", "W": "#fffaf0", "w": "#cfd4e6", "S": "#8f93b0", "s": "#5d5c7d"},
    **{"G": "#6cc551", "g": "#3f9150", "L": "#d6f0a0", "Y": "#ffd23f", "y": "#e09a2c"},
    **{"R": "#ef4f5a", "r": "#b02e52", "P": "#ff9fb0", "B": "#6cd0f5", "b": "#3f86d0"},
    **{"O": "#f0954a", "o": "#c0603a", "N": "#a8744f", "n": "#70483c", "V": "#a87fe0", "v": "#7050b0"},
    **{"1": "#404040", "2": "#606060", "3": "#808080", "4": "#a8a8a8", "5": "#ffffff"},  # 3 becomes the game's tint.
}
Box = tuple[int, int, int, int]  # Left, top, width and height.


class Picture:
    """Colours are letters of the palette, and `.` rubs out. Each method returns the picture."""

    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGBA", (width, height))
        self._pen = ImageDraw.Draw(self.image)

    def box(self, colour: str, x: float, y: float, width: float = 1, height: float = 1) -> "Picture":
        self._pen.rectangle((x, y, x + width - 1, y + height - 1), _ink(colour))
        return self

    def oval(self, colour: str, x: float, y: float, width: float, height: float) -> "Picture":
        self._pen.ellipse((x, y, x + width - 1, y + height - 1), _ink(colour))
        return self

    def line(self, colour: str, *points: float, width: int = 1) -> "Picture":
        self._pen.line(points, _ink(colour), width)
        return self

    def polygon(self, colour: str, *points: float) -> "Picture":
        self._pen.polygon(points, _ink(colour))
        return self

    def stamp(self, rows: str, x: int = 0, y: int = 0) -> "Picture":
        """Draws rows of letters, which are separated by spaces. A `.` leaves its pixel as it is."""
        for down, row in enumerate(rows.split()):
            for across, colour in enumerate(row):
                if colour != ".":
                    self.box(colour, x + across, y + down)
        return self

    def paste(self, other: "Picture", x: int = 0, y: int = 0) -> "Picture":
        self.image.paste(other.image, (x, y), other.image)
        return self

    def turned(self, degrees: float, x: int, y: int) -> "Picture":
        self.image.paste(self.image.rotate(degrees, center=(x, y)))
        return self

    def outlined(self, colour: str = "K") -> "Picture":
        alpha = grown = self.image.getchannel("A")
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            grown = ImageChops.lighter(grown, alpha.crop((dx, dy, alpha.width + dx, alpha.height + dy)))
        self.image.paste(PALETTE[colour], mask=ImageChops.subtract(grown, alpha))
        return self

    def save(self, path: Path, scale: int = 1) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        size = self.image.width * scale, self.image.height * scale
        self.image.resize(size, Image.Resampling.NEAREST).save(path, optimize=True)


def _ink(colour: str) -> str:
    return "#00000000" if colour == "." else PALETTE.get(colour, colour)


def sprite(rows: str, outline: str = "") -> Picture:
    lines, margin = rows.split(), len(outline)
    picture = Picture(max(map(len, lines)) + 2 * margin, len(lines) + 2 * margin).stamp(rows, margin, margin)
    return picture.outlined(outline) if outline else picture


class Animation(NamedTuple):
    frames: Sequence[Picture]
    milliseconds: int = 120
    hit: tuple[int, Box] | None = None  # The frame that hurts, and where.


def _rect(box: Box) -> dict[str, int]:
    return dict(zip("xywh", box, strict=True))


def _export(path: Path, frames: Sequence[tuple[Picture, int]], tags: list[Any], slices: list[Any]) -> None:
    width, height = frames[0][0].image.size
    columns = min(8, len(frames))
    sheet, index = Picture(columns * width, -(-len(frames) // columns) * height), []
    for number, (picture, duration) in enumerate(frames):
        x, y = number % columns * width, number // columns * height
        sheet.paste(picture, x, y)
        index.append(
            {
                "filename": f"{path.name} {number}",
                "frame": _rect((x, y, width, height)),
                "rotated": False,
                "trimmed": False,
                "spriteSourceSize": _rect((0, 0, width, height)),
                "sourceSize": {"w": width, "h": height},
                "duration": duration,
            }
        )
    sheet.save(path.with_suffix(".png"))
    size = {"w": sheet.image.width, "h": sheet.image.height}
    meta = {"image": f"{path.name}.png", "format": "RGBA8888", "size": size, "scale": "1"}
    text = json.dumps({"frames": index, "meta": meta | {"frameTags": tags, "slices": slices}})
    for first_key in ("filename", "name"):  # One entry a line.
        text = text.replace(f'{{"{first_key}"', f'\n  {{"{first_key}"').replace(" \n", "\n")
    path.with_suffix(".json").write_text(text + "\n", encoding="utf-8")


def export_animations(path: Path, animations: Mapping[str, Animation], feet: tuple[int, int]) -> None:
    """Each animation becomes a tag."""
    frames: list[tuple[Picture, int]] = []
    tags, hits = [], []
    for name, animation in animations.items():
        first = len(frames)
        frames += [(picture, animation.milliseconds) for picture in animation.frames]
        tags.append({"name": name, "from": first, "to": len(frames) - 1, "direction": "forward"})
        if animation.hit:
            frame, box = animation.hit
            hits += [{"frame": first + frame + over, "bounds": _rect((0, 0, 0, 0) if over else box)} for over in (0, 1)]
    pivot = {"frame": 0, "bounds": _rect((feet[0], feet[1] - 1, 1, 1)), "pivot": {"x": 0, "y": 1}}
    _export(path, frames, tags, [{"name": "pivot", "keys": [pivot]}, *[{"name": "hit", "keys": hits}] * bool(hits)])


def export_slices(path: Path, sprites: Mapping[str, Picture], pivots: Mapping[str, int] | None = None) -> None:
    """One frame, with a slice for each sprite. `pivots` has the row of each pivot that is not in the middle."""
    images = [picture.image for picture in sprites.values()]
    frame = Picture(sum(image.width + 1 for image in images), max(image.height for image in images))
    slices, x = [], 0
    for name, picture in sprites.items():
        width, height = picture.image.size
        frame.paste(picture, x)
        pivot = {"x": width // 2, "y": (pivots or {}).get(name, height // 2)}
        slices.append({"name": name, "keys": [{"frame": 0, "bounds": _rect((x, 0, width, height)), "pivot": pivot}]})
        x += width + 1
    _export(path, [(frame, 100)], [], slices)
