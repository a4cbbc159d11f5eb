"""The painted distance behind a level, in one opaque pass, and the weather in front of it."""

import math
from functools import cache, lru_cache

from arcade import ArcadeContext, gl

from game.schema.moods import Mood
from game.view.camera import Camera
from game.view.sprite_batch import SpriteBatch, tint_of
from game.view.texture_cache import TextureCache

VISIBLE_SHARE = 0.9  # The share of a layer's height that is on screen. The rest is room to climb.
FLAKES = 18
LOW_DETAIL_SCALE = 2  # At low detail, the pixels along a side that one of the landscape covers.

VERTEX_SHADER = """#version 330
in vec2 in_vert;
out vec2 at;
void main() {
    at = in_vert * 0.5 + 0.5;
    gl_Position = vec4(in_vert, 0.0, 1.0);
}"""
FRAGMENT_SHADER = """#version 330
uniform vec3 paper, sky, sun, ink;
uniform float aspect;
uniform vec3 disc;
%s
in vec2 at;
out vec4 pixel;
vec3 over(vec3 under, vec3 air, vec4 paint, float strength) {
    return under + (air - under) * paint.a + (ink - air) * (paint.a - paint.r) * strength;
}
void main() {
    vec2 place = vec2((at.x - 0.5) * aspect, at.y);
    vec3 air = mix(paper, sky, at.y * at.y);
    float away = distance(place, disc.xy), glow = max(0.0, 0.75 - away);
    vec3 colour = mix(air, sun, max(clamp((disc.z - away) * 400.0, 0.0, 1.0), glow * glow));
    %s
    vec2 fibre = fract(gl_FragCoord.xy * vec2(0.1031, 0.0973));
    fibre += dot(fibre, fibre.yx + 33.33);
    vec2 edge = at - 0.5;
    pixel = vec4(colour * (1.015 - 0.03 * fract((fibre.x + fibre.y) * fibre.x) - 0.2 * dot(edge, edge)), 1.0);
}"""
UPSCALE_SHADER = """#version 330
uniform sampler2D image;
in vec2 at;
out vec4 pixel;
void main() { pixel = texture(image, at); }"""
LAYER_UNIFORMS = "uniform sampler2D image#; uniform vec4 frame#; uniform float strength#;"
LAYER_STATEMENT = "colour = over(colour, air, texture(image#, frame#.xy + place * frame#.zw), strength#);"


class ParallaxRenderer:
    def __init__(self, ctx: ArcadeContext, library: TextureCache) -> None:
        self._ctx, self._library, self._quad = ctx, library, gl.geometry.quad_2d_fs()
        self._program, self._canvas = cache(self._compile), lru_cache(1)(self._make_canvas)
        self._enlarge = ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=UPSCALE_SHADER)
        self._tuned_to: tuple[Mood, float] | None = None

    def _make_canvas(self, width: int, height: int) -> gl.Framebuffer:
        self._ctx.gc()  # Frees those of earlier sizes.
        edge = self._ctx.CLAMP_TO_EDGE
        return self._ctx.framebuffer(color_attachments=self._ctx.texture((width, height), wrap_x=edge, wrap_y=edge))

    def _compile(self, layers: int) -> gl.Program:
        lines = (
            "\n".join(line.replace("#", str(index)) for index in range(layers))
            for line in (LAYER_UNIFORMS, LAYER_STATEMENT)
        )
        program = self._ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER % tuple(lines))
        for index in range(layers):
            program[f"image{index}"] = index
        return program

    def draw(self, mood: Mood, x: float, y: float, low_detail: bool) -> None:
        """Fills the viewport. (x, y) is how far the camera has gone, in heights of the screen."""
        _, _, width, height = self._ctx.viewport
        program = self._tuned(mood, width / height)
        for index, layer in enumerate(mood.layers):
            texture = self._library.backdrop(layer.id)
            across, climb = VISIBLE_SHARE * texture.height / texture.width, math.tanh(max(0.0, y) * layer.parallax * 4)
            left, bottom = 0.25 + x * layer.parallax * across, 0.998 - (0.996 - VISIBLE_SHARE) * climb
            program[f"frame{index}"] = left, bottom, across, -VISIBLE_SHARE
            texture.use(index)
        self._ctx.disable(self._ctx.BLEND)  # type: ignore[no-untyped-call]
        if low_detail:
            canvas = self._canvas(width // LOW_DETAIL_SCALE + 1, height // LOW_DETAIL_SCALE + 1)
            with canvas.activate():
                self._quad.render(program)
            canvas.color_attachments[0].use(0)
        self._quad.render(self._enlarge if low_detail else program)

    def _tuned(self, mood: Mood, aspect: float) -> gl.Program:
        program = self._program(len(mood.layers))
        if (mood, aspect) != self._tuned_to:
            self._tuned_to, sun = (mood, aspect), mood.sun
            for name, colour in (("paper", mood.paper), ("sky", mood.sky), ("sun", sun.colour), ("ink", mood.ink)):
                program.set_uniform_safe(name, tint_of(colour))
            program["aspect"], program["disc"] = aspect, (sun.x, sun.y, sun.radius)
            for index, layer in enumerate(mood.layers):
                program[f"strength{index}"] = layer.strength
        return program


def add_weather(batch: SpriteBatch, library: TextureCache, mood: Mood, lens: Camera, clock: float) -> None:
    """Each flake's place follows from the clock alone, and wraps round the view."""
    if mood.weather:
        sprite, tint = library[f"effects/{mood.weather.sprite}"], tint_of(mood.weather.colour)
        left, bottom, width, height = *lens.view[:2], lens.width + 2, lens.height + 2
        for flake in range(FLAKES):
            near, sway = 0.5 + flake * 0.37 % 0.6, math.sin(clock * 1.3 + flake * 2.1)
            x = flake * 0.618 * width - clock * near + sway * 0.4
            y = flake * flake * 0.414 * height - clock * mood.weather.fall * near
            x, y, size = left - 1 + (x - left) % width, bottom - 1 + (y - bottom) % height, near * 0.42 / sprite.width
            batch.add(sprite, x, y, flake * 50 + sway * 50, size, size, tint, 0.8)
