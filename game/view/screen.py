"""Draws text and ink panels over the game, for the HUD and menus."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVarTuple

from arcade import ArcadeContext

from game.language import N_, _, current_language
from game.loading.fonts import FontStack
from game.loading.problems import Problem
from game.schema.content import Content
from game.schema.controls import Controls
from game.schema.hud import DEFAULT_STYLE, HudStyle
from game.schema.names import BUILT_IN_BUTTONS
from game.sim.physics.shapes import Rect
from game.view.camera import Viewport
from game.view.sprite_batch import SpriteBatch, Tint, rect_around, sub_sprite, tint_of, using_viewport
from game.view.text_cache import TextCache, width_of
from game.view.texture_cache import TextureCache

MIN_SIZE = 1100, 720  # Units that always fit, across and up.
CachedArgs = TypeVarTuple("CachedArgs")
Align = Literal["left", "centre", "right"]
ALIGNS: dict[Align, float] = {"left": 0.0, "centre": 0.5, "right": 1.0}
BUTTON = re.compile(r"\{(\w+)\}")
ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
KEY_LABELS = {**ARROWS, "lshift": "Shift", "lctrl": "Ctrl", "lalt": "Alt", "escape": "Esc"}
KEY_WORDS = {
    "space": N_("Space"),
    "enter": N_("Enter"),
    "backspace": N_("Backspace"),
}  # The others are printed on keys.
PAD_LABELS = {
    **{"leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT"},
    **{"leftstick": "L3", "rightstick": "R3"},
}
# A line may break before one of these: a word, or one Chinese character, with the brackets and stops that cling to it.
WORD = re.compile(r"\s*[（「『《]*(?:[^\s⺀-￯]{1,32}|\S)[，。！？、；：」』）》”…]*")


class Palette(NamedTuple):
    """`HudColours` as tints."""

    ink: Tint
    paper: Tint
    faint: Tint
    danger: Tint
    highlight: Tint

    @staticmethod
    def of(style: HudStyle) -> "Palette":
        return Palette(*(tint_of(getattr(style.colours, name)) for name in Palette._fields))


def input_label(device: str, name: str, key_labels: Mapping[str, str]) -> str:
    """What is printed on a key or a pad's button. `key_labels` has the keys that depend on the keyboard layout."""
    if device == "pad" and (arrow := ARROWS.get(name.removeprefix("dp"))):
        return _("D-pad {arrow}").format(arrow=arrow)
    if name in KEY_WORDS:
        return _(KEY_WORDS[name])
    if name.startswith("num_"):
        return _("Num {key}").format(key=name.removeprefix("num_").replace("_", " "))
    labels = PAD_LABELS if device == "pad" else {**KEY_LABELS, **key_labels}
    return labels.get(name, name.replace("_", " ").capitalize())


def label_of(button: str, controls: Controls, device: str, key_labels: Mapping[str, str]) -> str:
    """The label of the key or pad button that is bound to a game button on the device in use."""
    bindings = dict[str, tuple[str, ...]](controls.pad.items() if device == "pad" else controls.keyboard.items())
    if bound := bindings.get(button):
        return input_label(device, bound[0], key_labels)
    if device == "pad" and button in ARROWS:
        return _("Stick {arrow}").format(arrow=ARROWS[button])
    return _("{button}: unbound").format(button=button)


@lru_cache(maxsize=256)
def _wrapped(fonts: FontStack, text: str, size: int, width: float, *keys: tuple[str, str]) -> list[str]:
    """`keys` has the label of each button in the text."""
    caps = {button: f"M{label}" if len(label) > 1 else "MM" for button, label in keys}  # As wide as each is drawn.
    lines = []
    for paragraph in text.splitlines():
        lines.append("")
        for word in WORD.findall(paragraph):
            longer = BUTTON.sub(lambda found: caps.get(found[1], found[0]), lines[-1] + word)
            if lines[-1] and width_of(fonts, longer, size) > width:
                lines.append(word.lstrip())
            else:
                lines[-1] += word
    return lines


class ScreenCanvas:
    """Collects a frame's text and panels between `begin` and `finish`.

    Positions are in units from the lower left of the area, which is `width` by `height` units and at least `MIN_SIZE`.
    """

    def __init__(self, gl_context: ArcadeContext, textures: TextureCache) -> None:
        self.textures = textures
        self.sprites = SpriteBatch(gl_context)
        self.width, self.height = map(float, MIN_SIZE)
        self.style = DEFAULT_STYLE
        self.colours = Palette.of(self.style)
        self.problems: list[Problem] = []  # With the project's translation and fonts.
        self.controls: Controls | None = None
        self.device = "keyboard"
        self.key_labels: Mapping[str, str] = {}  # By key position, for the layout in use.
        self._buttons: tuple[str, ...] = BUILT_IN_BUTTONS
        self._gl_context = gl_context
        self._text_batch = SpriteBatch(gl_context)
        self._text_cache = TextCache(gl_context)
        self._area: Viewport = (0, 0, *MIN_SIZE)
        self._pixels_per_unit = 1.0  # In the display's own pixels.
        self._cache: dict[Callable[..., None], tuple[object, bytes, bytes]] = {}

    def use_content(self, content: Content) -> None:
        """Takes the style and the buttons of the content."""
        self._buttons = content.registry.buttons
        if content.hud is not self.style:
            self.style = content.hud
            self.colours = Palette.of(self.style)
            self.clear_cache()

    def use_fonts(self, fonts: FontStack) -> None:
        _wrapped.cache_clear()  # Frees the old fonts.
        self._text_cache.use_fonts(fonts)

    def begin(self, area: Viewport) -> None:
        scale = max(0.01, min(area[2] / MIN_SIZE[0], area[3] / MIN_SIZE[1]))
        self._area = area
        self.width, self.height = max(1, area[2]) / scale, max(1, area[3]) / scale
        self._pixels_per_unit = scale * self._gl_context.window.get_pixel_ratio()

    def add_cached(self, add: Callable[[*CachedArgs], None], *arguments: *CachedArgs) -> None:
        """Calls `add(*arguments)`, or reuses its sprites if the arguments are unchanged.

        What `add` adds must depend only on its arguments, the style and the language.
        """
        key = (
            arguments,
            self._area,
            self._pixels_per_unit,
            self.controls,
            self.device,
            self.key_labels,
            current_language(),
            self._text_cache.generation,
        )
        if add not in self._cache or self._cache[add][0] != key:
            before = self.sprites.take_packed(), self._text_batch.take_packed()
            add(*arguments)
            self._cache[add] = key, self.sprites.take_packed(), self._text_batch.take_packed()
            self.sprites.add_packed(before[0])
            self._text_batch.add_packed(before[1])
        self.sprites.add_packed(self._cache[add][1])
        self._text_batch.add_packed(self._cache[add][2])

    def clear_cache(self) -> None:
        """Drops the sprites that `add_cached` has kept."""
        self._cache.clear()

    def panel(self, rect: Rect, tint: Tint | None = None, alpha: float = 0.88) -> None:
        """Adds a swath of ink whose ends fray beyond the rectangle."""
        left, bottom, right, top = rect
        sprite = self.textures[self.style.sprites.panel]
        tint = tint or self.colours.ink
        fray = min(40.0, (top - bottom) * 0.6)
        self.sprites.add_stretched(sub_sprite(sprite, right=0.2), (left - fray, bottom, left, top), tint, alpha, True)
        self.sprites.add_stretched(sub_sprite(sprite, 0.2, right=0.8), rect, tint, alpha, True)
        self.sprites.add_stretched(sub_sprite(sprite, left=0.8), (right, bottom, right + fray, top), tint, alpha, True)

    def bar(self, rect: Rect, share: float, tint: Tint, alpha: float = 1.0) -> None:
        """Adds a brush stroke that fills `share` of the rectangle, from the left."""
        left, bottom, right, top = rect
        if (share := min(1.0, share)) > 0:
            stroke = sub_sprite(self.textures[self.style.sprites.bar], right=share)
            self.sprites.add_stretched(stroke, (left, bottom, left + (right - left) * share, top), tint, alpha, True)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 18,
        tint: Tint | None = None,
        align: Align = "left",
        alpha: float = 1,
    ) -> None:
        """Adds one line, with y at its middle. A button's name in braces shows as the key that it is bound to."""
        tint = tint or self.colours.paper
        runs = self._text_runs(text, size)
        x -= sum(width for _, _, width in runs) * ALIGNS[align]
        for words, is_key, width in runs:
            if is_key:
                cap = rect_around(x + width / 2, y, width / 2 - 1, size * 0.62)
                self.sprites.add_stretched(self.textures[self.style.sprites.key], cap, tint, alpha, True)
                dark, light = sorted((self.colours.ink, self.colours.paper), key=sum)
                self._add_line(words, x + size * 0.4, y, size * 0.8, dark if sum(tint) > 1.2 else light, alpha)
            else:
                self._add_line(words, x, y, size, tint, alpha)
            x += width

    def plain_text(self, text: str, x: float, y: float, size: int = 18) -> None:
        """Adds one line that a user typed, so braces in it are shown as they are."""
        self._add_line(text, x, y, size, self.colours.paper, 1)

    def measure(self, text: str, size: float = 18) -> float:
        return sum(width for _, _, width in self._text_runs(text, size))

    def size_to_fit(self, text: str, size: float, width: float) -> float:
        """`size`, or a smaller one if the line would be wider than `width`."""
        return min(size, max(1, int(size * width / max(1.0, self.measure(text, size)))))

    def wrapped(self, text: str, size: int, width: float) -> list[str]:
        """Wraps text to a width, at spaces, between Chinese characters, and inside very long words such as paths."""
        keys = ((button, label) for button in BUTTON.findall(text) if (label := self._key_label(button)))
        return _wrapped(self._text_cache.fonts, text, size, width, *keys)

    def caption(self, text: str, x: float, y: float, size: int = 18, alpha: float = 1.0, width: float = 440) -> None:
        """Adds wrapped text on a panel that stands on (x, y), or as near to there as the screen allows."""
        lines = self.wrapped(text, size, width)
        leading = size * 1.55
        half = max((self.measure(line, size) for line in lines), default=0) / 2 + 6
        height = leading * len(lines) + size * 0.8
        x, y = max(half + 30, min(self.width - half - 30, x)), max(8, min(self.height - height - 8, y))
        self.panel((x - half, y, x + half, y + height), alpha=0.88 * alpha)
        for row, line in enumerate(lines):
            self.text(line, x, y + height - size * 0.4 - leading * (row + 0.5), size, align="centre", alpha=alpha)

    def finish(self) -> None:
        """Draws everything that was added, in two calls: the sprites, and then the text over them."""
        view = (0, 0, self.width, self.height)
        with using_viewport(self._gl_context, self._area):
            self.sprites.draw(self.textures.atlas, view)
            self._text_batch.draw(self._text_cache.texture, view)
        self._text_cache.clear_if_nearly_full()

    def _pixels(self, size: float) -> int:
        return max(4, round(size * self._pixels_per_unit))

    def _width(self, words: str, size: float) -> float:
        return width_of(self._text_cache.fonts, words, self._pixels(size)) / self._pixels_per_unit

    def _key_label(self, name: str) -> str:
        """Empty for a name that is no button. In braces, that is text like any other."""
        is_button = name in self._buttons or name in ARROWS
        return label_of(name, self.controls, self.device, self.key_labels) if is_button and self.controls else ""

    def _text_runs(self, text: str, size: float) -> list[tuple[str, bool, float]]:
        runs = []
        for index, words in enumerate(BUTTON.split(text)):
            if index % 2 and (label := self._key_label(words)):
                runs.append((label, True, self._width(label, size * 0.8) + size * 0.8))
            elif words:
                plain = f"{{{words}}}" if index % 2 else words
                runs.append((plain, False, self._width(plain, size)))
        return runs

    def _add_line(self, words: str, x: float, y: float, size: float, tint: Tint, alpha: float) -> None:
        sprite = self._text_cache.line(words, self._pixels(size))
        pixel = 1 / self._pixels_per_unit
        self._text_batch.add(sprite, round(x / pixel) * pixel, round(y / pixel) * pixel, 0, pixel, pixel, tint, alpha)
