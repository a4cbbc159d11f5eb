"""Text and ink panels over the picture, for the HUD and menus."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal, TypeVarTuple

from arcade import ArcadeContext

from game.schema.controls import Controls
from game.sim.physics.shapes import Rect
from game.view.camera import Viewport
from game.view.sprite_batch import INK, PAPER, SpriteBatch, Tint, rect_around, sub_sprite
from game.view.text_cache import TextCache, width_of
from game.view.texture_cache import TextureCache

MIN_SIZE = 1100, 720  # Units that always fit, across and up.
Arguments = TypeVarTuple("Arguments")
Align = Literal["left", "centre", "right"]
ALIGNS: dict[Align, float] = {"left": 0.0, "centre": 0.5, "right": 1.0}
BUTTON = re.compile(r"\{(\w+)\}")
ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
KEY_LABELS = {**ARROWS, "lshift": "Shift", "lctrl": "Ctrl", "lalt": "Alt", "escape": "Esc"}
PAD_LABELS = {
    **{f"dp{way}": f"D-pad {arrow}" for way, arrow in ARROWS.items()},
    **{"leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT"},
    **{"leftstick": "L3", "rightstick": "R3"},
}


def input_label(device: str, name: str, key_labels: Mapping[str, str]) -> str:
    """What is printed on a key or a pad's button. `key_labels` has the keys that depend on the keyboard layout."""
    labels = PAD_LABELS if device == "pad" else {**KEY_LABELS, **key_labels}
    return labels.get(name, name.replace("_", " ").capitalize())


def label_of(button: str, controls: Controls, device: str, key_labels: Mapping[str, str]) -> str:
    """What to press for a button of the game, on the device in use."""
    bindings = dict[str, tuple[str, ...]](controls.pad.items() if device == "pad" else controls.keyboard.items())
    if bound := bindings.get(button):
        return input_label(device, bound[0], key_labels)
    return f"Stick {ARROWS[button]}" if device == "pad" and button in ARROWS else f"{button}: unbound"


@lru_cache(maxsize=256)
def wrapped(text: str, size: int, width: float) -> list[str]:
    """Breaks at spaces, between Chinese characters, and inside a word as long as a file's path."""
    lines = []
    for paragraph in text.splitlines():
        lines.append("")
        for word in re.findall(r"\s*(?:[^\s⺀-￯]{1,32}|\S[，。！？、；：」）]*)", paragraph):
            if lines[-1] and width_of(BUTTON.sub("MM", lines[-1] + word), size) > width:
                lines.append(word.lstrip())
            else:
                lines[-1] += word
    return lines


class ScreenCanvas:
    """Places are in units, from the lower left of the area: `width` by `height`, which is at least `LEAST`."""

    def __init__(self, ctx: ArcadeContext, library: TextureCache) -> None:
        self.textures, self.sprites = library, SpriteBatch(ctx)
        self.width, self.height = map(float, MIN_SIZE)
        self.controls: Controls | None = None
        self.device = "keyboard"
        self.key_labels: Mapping[str, str] = {}  # By key position, for the layout in use.
        self._ctx, self._letters, self._lettering = ctx, SpriteBatch(ctx), TextCache(ctx)
        self._area: Viewport = (0, 0, *MIN_SIZE)
        self._density = 1.0  # The display's pixels to a unit.
        self._kept: dict[Callable[..., None], tuple[object, bytes, bytes]] = {}

    def begin(self, area: Viewport) -> None:
        scale = max(0.01, min(area[2] / MIN_SIZE[0], area[3] / MIN_SIZE[1]))
        self._area, self.width, self.height = area, max(1, area[2]) / scale, max(1, area[3]) / scale
        self._density = scale * self._ctx.window.get_pixel_ratio()

    def keep(self, put: Callable[[*Arguments], None], *given: *Arguments) -> None:
        """Calls `put`, which must depend on nothing else; or repeats what it put if it was last given the same."""
        key = given, self._area, self._density, self.controls, self.device, self.key_labels, self._lettering.page
        if put not in self._kept or self._kept[put][0] != key:
            before = self.sprites.take(), self._letters.take()
            put(*given)
            self._kept[put] = key, self.sprites.take(), self._letters.take()
            self.sprites.again(before[0])
            self._letters.again(before[1])
        self.sprites.again(self._kept[put][1])
        self._letters.again(self._kept[put][2])

    def forget(self) -> None:
        """Drops what was kept."""
        self._kept.clear()

    def panel(self, rect: Rect, tint: Tint = INK, alpha: float = 0.88) -> None:
        """A swath of ink whose ends fray beyond the box."""
        left, bottom, right, top = rect
        sprite, fray = self.textures["hud/panel"], min(40.0, (top - bottom) * 0.6)
        self.sprites.add_stretched(sub_sprite(sprite, right=0.2), (left - fray, bottom, left, top), tint, alpha, True)
        self.sprites.add_stretched(sub_sprite(sprite, 0.2, right=0.8), rect, tint, alpha, True)
        self.sprites.add_stretched(sub_sprite(sprite, left=0.8), (right, bottom, right + fray, top), tint, alpha, True)

    def bar(self, rect: Rect, share: float, tint: Tint, alpha: float = 1.0) -> None:
        """As much of a brush stroke as `share`."""
        left, bottom, right, top = rect
        if (share := min(1.0, share)) > 0:
            stroke = sub_sprite(self.textures["hud/bar"], right=share)
            self.sprites.add_stretched(stroke, (left, bottom, left + (right - left) * share, top), tint, alpha, True)

    def text(
        self, text: str, x: float, y: float, size: int = 18, tint: Tint = PAPER, align: Align = "left", alpha: float = 1
    ) -> None:
        """One line, with y at its middle. A button's name in braces shows as the key that it is bound to."""
        pieces = self._pieces(text, size)
        x -= sum(width for _, _, width in pieces) * ALIGNS[align]
        for words, is_key, width in pieces:
            if is_key:
                cap = rect_around(x + width / 2, y, width / 2 - 1, size * 0.62)
                self.sprites.add_stretched(self.textures["hud/key"], cap, tint, alpha, True)
                self._line(words, x + size * 0.4, y, size * 0.8, INK if sum(tint) > 1.2 else PAPER, alpha)
            else:
                self._line(words, x, y, size, tint, alpha)
            x += width

    def plain_text(self, text: str, x: float, y: float, size: int = 18) -> None:
        """One line that a user typed, so braces in it mean nothing."""
        self._line(text, x, y, size, PAPER, 1)

    def measure(self, text: str, size: int = 18) -> float:
        return sum(width for _, _, width in self._pieces(text, size))

    def caption(self, text: str, x: float, y: float, size: int = 18, alpha: float = 1.0, width: float = 440) -> None:
        """Wrapped text on a panel that stands on (x, y), or as near to there as the screen allows."""
        lines, leading = wrapped(text, size, width), size * 1.55
        half = max((self.measure(line, size) for line in lines), default=0) / 2 + 6
        tall = leading * len(lines) + size * 0.8
        x, y = max(half + 30, min(self.width - half - 30, x)), max(8, min(self.height - tall - 8, y))
        self.panel((x - half, y, x + half, y + tall), alpha=0.88 * alpha)
        for row, line in enumerate(lines):
            self.text(line, x, y + tall - size * 0.4 - leading * (row + 0.5), size, align="centre", alpha=alpha)

    def finish(self) -> None:
        """Draws all that was put, in two calls: sprites, and then text over them."""
        ctx, view = self._ctx, (0, 0, self.width, self.height)
        before, ctx.viewport = ctx.viewport, self._area
        self.sprites.draw(self.textures.texture, view)
        self._letters.draw(self._lettering.texture, view)
        ctx.viewport = before
        self._lettering.make_room()

    def _pixels(self, size: float) -> int:
        return max(4, round(size * self._density))

    def _pieces(self, text: str, size: int) -> list[tuple[str, bool, float]]:
        pieces = []
        for index, words in enumerate(BUTTON.split(text)):
            if index % 2 and self.controls:
                label = label_of(words, self.controls, self.device, self.key_labels)
                pieces.append((label, True, width_of(label, self._pixels(size * 0.8)) / self._density + size * 0.8))
            elif words:
                pieces.append((words, False, width_of(words, self._pixels(size)) / self._density))
        return pieces

    def _line(self, words: str, x: float, y: float, size: float, tint: Tint, alpha: float) -> None:
        sprite, pixel = self._lettering.line(words, self._pixels(size)), 1 / self._density
        self._letters.add(sprite, round(x / pixel) * pixel, round(y / pixel) * pixel, 0, pixel, pixel, tint, alpha)
