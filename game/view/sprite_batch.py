"""Gathers sprites from one texture, and draws them all in one call."""

import math
import struct
from array import array
from functools import lru_cache
from typing import NamedTuple

from arcade import ArcadeContext, gl

from game.sim.physics.shapes import Rect

Tint = tuple[float, float, float]
FLOATS_PER_SPRITE = 15  # The numbers that describe one sprite.
DEGREE = math.pi / 180


@lru_cache(maxsize=1024)
def tint_of(colour: str) -> Tint:
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


NO_TINT: Tint = (0.5, 0.5, 0.5)
INK, PAPER, WHITE, ASH = map(tint_of, ("#16161c", "#f4eddb", "#ffffff", "#8d897f"))
DANGER, GOLD = map(tint_of, ("#d43822", "#ecb23a"))

VERTEX_SHADER = """#version 330
uniform vec4 view;
in vec2 corner;
in vec2 origin; in vec4 sides; in vec4 region; in vec4 colour; in float flat_in;
out vec2 uv; flat out vec4 tint; flat out float solid;
void main() {
    vec2 place = origin + sides.xy * corner.x + sides.zw * corner.y;
    gl_Position = vec4((place - view.xy) / (view.zw - view.xy) * 2.0 - 1.0, 0.0, 1.0);
    uv = mix(region.xy, region.zw, corner);
    tint = colour;
    solid = flat_in;
}"""
# Middle grey becomes the tint, while ink stays dark and white stays white. Alpha is premultiplied.
FRAGMENT_SHADER = """#version 330
uniform sampler2D image;
in vec2 uv; flat in vec4 tint; flat in float solid;
out vec4 pixel;
void main() {
    vec4 paint = texture(image, uv);
    vec3 twice = mix(2.0 * paint.rgb, vec3(paint.a), solid);
    vec3 lit = min(twice, paint.a) * tint.rgb + max(twice - paint.a, 0.0) * (1.0 - tint.rgb);
    pixel = vec4(lit, paint.a) * tint.a;
}"""


class Sprite(NamedTuple):
    """Its lower left corner from its pivot, its size, and its lower left and upper right in the texture."""

    left: float
    bottom: float
    width: float
    height: float
    u0: float
    v0: float
    u1: float
    v1: float


class SpriteBatch:
    """Sprites are drawn in the order that they are put. A `solid` one is a silhouette in its tint."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self.numbers: list[float] = []
        self._ctx, self._packed, self._view = ctx, bytearray(), (0.0, 0.0, 0.0, 0.0)
        self._program = ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)
        self._buffer = ctx.buffer(reserve=FLOATS_PER_SPRITE * 4, usage="stream")
        corners = gl.BufferDescription(ctx.buffer(data=array("f", (0, 0, 1, 0, 0, 1, 1, 1))), "2f", ["corner"])
        fields = ["origin", "sides", "region", "colour", "flat_in"]
        quads = gl.BufferDescription(self._buffer, "2f 4f 4f 4f 1f", fields, instanced=True)
        self._geometry = ctx.geometry([corners, quads], mode=ctx.TRIANGLE_STRIP)

    def add(
        self,
        sprite: Sprite,
        x: float,
        y: float,
        angle: float = 0.0,
        wide: float = 1.0,
        tall: float = 1.0,
        tint: Tint = NO_TINT,
        alpha: float = 1.0,
    ) -> None:
        """Scales it, turns it anticlockwise by degrees, and puts its pivot at (x, y)."""
        left, bottom, width, height, u0, v0, u1, v1 = sprite
        cos, sin = (math.cos(angle * DEGREE), math.sin(angle * DEGREE)) if angle else (1.0, 0.0)
        ax, ay, bx, by = cos * wide, sin * wide, -sin * tall, cos * tall
        x, y = x + ax * left + bx * bottom, y + ay * left + by * bottom
        self.numbers += (x, y, ax * width, ay * width, bx * height, by * height, u0, v0, u1, v1, *tint, alpha, 0.0)

    def add_stretched(
        self, sprite: Sprite, rect: Rect, tint: Tint = NO_TINT, alpha: float = 1.0, solid: bool = False
    ) -> None:
        """Stretches it over a box. Sides given the wrong way round mirror it."""
        left, bottom, right, top = rect
        self.numbers += (left, bottom, right - left, 0.0, 0.0, top - bottom, *sprite[4:], *tint, alpha, solid)

    def take(self) -> bytes:
        """What was put, packed for `again`. It leaves the batch empty."""
        self.again(b"")
        packed = bytes(self._packed)
        self._packed.clear()
        return packed

    def again(self, packed: bytes) -> None:
        """Puts sprites that were taken, at next to no cost."""
        if self.numbers:
            self._packed += struct.pack(f"{len(self.numbers)}f", *self.numbers)
            self.numbers = []
        self._packed += packed

    def draw(self, texture: gl.Texture2D, view: Rect) -> None:
        """Draws what was put, with `view` filling the viewport, and starts afresh."""
        if packed := self.take():
            self._buffer.orphan(len(packed))
            self._buffer.write(packed)
            if view != self._view:
                self._program["view"] = self._view = view
            texture.use(0)
            self._ctx.enable(self._ctx.BLEND)
            self._ctx.blend_func = self._ctx.ONE, self._ctx.ONE_MINUS_SRC_ALPHA
            self._geometry.render(self._program, vertices=4, instances=len(packed) // (FLOATS_PER_SPRITE * 4))


def sub_sprite(sprite: Sprite, left: float = 0.0, bottom: float = 0.0, right: float = 1.0, top: float = 1.0) -> Sprite:
    """A piece of a sprite, given in shares of its width and height."""
    x, y, width, height, u0, v0, u1, v1 = sprite
    across, up = u1 - u0, v1 - v0
    place = x + width * left, y + height * bottom, width * (right - left), height * (top - bottom)
    return Sprite(*place, u0 + across * left, v0 + up * bottom, u0 + across * right, v0 + up * top)


def rect_around(x: float, y: float, half_width: float, half_height: float) -> Rect:
    return x - half_width, y - half_height, x + half_width, y + half_height
