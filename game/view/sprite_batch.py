"""Collects sprites that share a texture, and draws them in one call."""

import math
import struct
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from arcade import ArcadeContext, gl

from game.sim.physics.shapes import Rect

Tint = tuple[float, float, float]
FLOATS_PER_SPRITE = 15  # Position, two sides, texture region, tint, alpha and the `solid` flag.
PIXEL_ART_SHIFT = 2.0  # Added to the u of a sprite whose pixels stay sharp. Shaders sample the nearest pixel there.
DEGREE = math.pi / 180


@lru_cache(maxsize=1024)
def tint_of(colour: str) -> Tint:
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


def blend(first: Tint, second: Tint, share: float) -> Tint:
    red, green, blue = (start + (end - start) * share for start, end in zip(first, second, strict=True))
    return red, green, blue


NO_TINT: Tint = (0.5, 0.5, 0.5)
INK, PAPER, WHITE, ASH = map(tint_of, ("#16161c", "#f4eddb", "#ffffff", "#8d897f"))
DANGER, GOLD = map(tint_of, ("#d43822", "#ecb23a"))

VERTEX_SHADER = """#version 330
uniform vec4 view, lamp;
in vec2 corner;
in vec2 origin; in vec4 sides; in vec4 region; in vec4 colour; in float flat_in;
out vec2 uv, from_lamp; flat out vec4 tint; flat out float solid;
void main() {
    vec2 place = origin + sides.xy * corner.x + sides.zw * corner.y;
    gl_Position = vec4((place - view.xy) / (view.zw - view.xy) * 2.0 - 1.0, 0.0, 1.0);
    uv = mix(region.xy, region.zw, corner);
    from_lamp = (gl_Position.xy - lamp.xy) * lamp.zw;
    tint = colour;
    solid = flat_in;
}"""
# Middle grey becomes the tint, while ink stays dark and white stays white. Alpha is premultiplied.
FRAGMENT_SHADER = """#version 330
uniform sampler2D image;
uniform vec3 gloom;
in vec2 uv, from_lamp; flat in vec4 tint; flat in float solid;
out vec4 pixel;
void main() {
    vec4 paint = texture(image, uv);
    if (uv.x > 1.5) paint = texelFetch(image, ivec2(fract(uv) * textureSize(image, 0)), 0);
    vec3 twice = mix(2.0 * paint.rgb, vec3(paint.a), solid);
    vec3 lit = min(twice, paint.a) * tint.rgb + max(twice - paint.a, 0.0) * (1.0 - tint.rgb);
    float far = dot(from_lamp, from_lamp);
    pixel = vec4(lit * (1.0 - gloom * far / (far + 0.5)), paint.a) * tint.a;
}"""


class Sprite(NamedTuple):
    """A texture region: its lower left corner relative to its pivot, its size, and its texture coordinates."""

    left: float
    bottom: float
    width: float
    height: float
    u0: float
    v0: float
    u1: float
    v1: float


class SpriteBatch:
    """Draws sprites in the order in which they were added. A sprite whose `solid` is 1 is a silhouette in its tint."""

    def __init__(self, gl_context: ArcadeContext) -> None:
        self.floats: list[float] = []
        self._gl_context = gl_context
        self._packed = bytearray()
        self._view = (0.0, 0.0, 0.0, 0.0)
        self._gloom: tuple[tuple[float, ...], Tint] | None = None
        self._program = gl_context.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)
        self._buffer = gl_context.buffer(reserve=FLOATS_PER_SPRITE * 4, usage="stream")
        corners = gl.BufferDescription(gl_context.buffer(data=array("f", (0, 0, 1, 0, 0, 1, 1, 1))), "2f", ["corner"])
        fields = ["origin", "sides", "region", "colour", "flat_in"]
        quads = gl.BufferDescription(self._buffer, "2f 4f 4f 4f 1f", fields, instanced=True)
        self._geometry = gl_context.geometry([corners, quads], mode=gl_context.TRIANGLE_STRIP)

    def add(
        self,
        sprite: Sprite,
        x: float,
        y: float,
        angle: float = 0.0,
        scale_x: float = 1.0,
        scale_y: float = 1.0,
        tint: Tint = NO_TINT,
        alpha: float = 1.0,
    ) -> None:
        """Adds a sprite with its pivot at (x, y), scaled, and then turned anticlockwise by `angle` degrees."""
        left, bottom, width, height, u0, v0, u1, v1 = sprite
        cos, sin = (math.cos(angle * DEGREE), math.sin(angle * DEGREE)) if angle else (1.0, 0.0)
        ax, ay, bx, by = cos * scale_x, sin * scale_x, -sin * scale_y, cos * scale_y
        x, y = x + ax * left + bx * bottom, y + ay * left + by * bottom
        self.floats += (x, y, ax * width, ay * width, bx * height, by * height, u0, v0, u1, v1, *tint, alpha, 0.0)

    def add_stretched(
        self, sprite: Sprite, rect: Rect, tint: Tint = NO_TINT, alpha: float = 1.0, solid: float = 0.0
    ) -> None:
        """Adds a sprite stretched over a rectangle. Swapping two opposite sides mirrors the sprite."""
        left, bottom, right, top = rect
        self.floats += (left, bottom, right - left, 0.0, 0.0, top - bottom, *sprite[4:], *tint, alpha, solid)

    def add_slanted(self, sprite: Sprite, rect: Rect, lean: float, tint: Tint, alpha: float) -> None:
        """Adds a sprite stretched over a rectangle whose top side is moved right by `lean`."""
        left, bottom, right, top = rect
        self.floats += (left, bottom, right - left, 0.0, lean, top - bottom, *sprite[4:], *tint, alpha, 0.0)

    def take_packed(self) -> bytes:
        """Empties the batch, and returns its sprites as bytes for `add_packed`."""
        self.add_packed(b"")
        packed = bytes(self._packed)
        self._packed.clear()
        return packed

    def add_packed(self, packed: bytes) -> None:
        """Adds sprites that `take_packed` returned, which costs almost nothing."""
        if self.floats:
            self._packed += struct.pack(f"{len(self.floats)}f", *self.floats)
            self.floats = []
        self._packed += packed

    def set_gloom(self, lamp: tuple[float, ...], gloom: Tint) -> None:
        """Darkens all that it draws from now on, as `lighting.Gloom` describes."""
        if (lamp, gloom) != self._gloom:
            self._program["lamp"], self._program["gloom"] = self._gloom = lamp, gloom

    def draw(self, texture: gl.Texture2D, view: Rect) -> None:
        """Draws the sprites with the rectangle `view` filling the viewport, and empties the batch."""
        if packed := self.take_packed():
            self._buffer.orphan(len(packed))
            self._buffer.write(packed)
            if view != self._view:
                self._program["view"] = self._view = view
            texture.use(0)
            self._gl_context.enable(self._gl_context.BLEND)
            self._gl_context.blend_func = self._gl_context.ONE, self._gl_context.ONE_MINUS_SRC_ALPHA
            self._geometry.render(self._program, vertices=4, instances=len(packed) // (FLOATS_PER_SPRITE * 4))


@contextmanager
def using_viewport(gl_context: ArcadeContext, area: tuple[int, int, int, int]) -> Iterator[None]:
    """Draws into one area of the window. Setting the context's viewport would make arcade send its camera again."""
    before, gl_context.fbo.viewport = gl_context.fbo.viewport, area
    yield
    gl_context.fbo.viewport = before


def sub_sprite(sprite: Sprite, left: float = 0.0, bottom: float = 0.0, right: float = 1.0, top: float = 1.0) -> Sprite:
    """A part of a sprite, whose sides are given as shares of the sprite's width and height."""
    x, y, width, height, u0, v0, u1, v1 = sprite
    across, up = u1 - u0, v1 - v0
    place = x + width * left, y + height * bottom, width * (right - left), height * (top - bottom)
    return Sprite(*place, u0 + across * left, v0 + up * bottom, u0 + across * right, v0 + up * top)


def rect_around(x: float, y: float, half_width: float, half_height: float) -> Rect:
    return x - half_width, y - half_height, x + half_width, y + half_height
