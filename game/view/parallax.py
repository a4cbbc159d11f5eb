"""Draws the parallax backdrop behind a level in one opaque pass, and adds the weather in front of the level."""

import math
from functools import cache, lru_cache

from arcade import ArcadeContext, gl

from game.schema.moods import Mood
from game.view.camera import Camera
from game.view.lighting import NO_GLOOM, Gloom, absorbed
from game.view.sprite_batch import SpriteBatch, tint_of
from game.view.texture_cache import TextureCache

VISIBLE_SHARE = 0.9  # The share of a layer's height that is on screen. The rest shows as the camera rises.
FLAKES = 18
LOW_DETAIL_SCALE = 2  # At low detail the backdrop is drawn this many times smaller, and scaled up.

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
uniform vec3 disc, gloom, vignette;
uniform vec4 lamp;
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
    vec2 edge = at - 0.5, from_lamp = (edge * 2.0 - lamp.xy) * lamp.zw;
    float far = dot(from_lamp, from_lamp);
    colour *= (1.0 - gloom * far / (far + 0.5)) * (1.0 - vignette * 2.0 * dot(edge, edge));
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
    def __init__(self, gl_context: ArcadeContext, textures: TextureCache) -> None:
        self._gl_context = gl_context
        self._textures = textures
        self._quad = gl.geometry.quad_2d_fs()
        self._program = cache(self._compile)
        self._framebuffer = lru_cache(1)(self._make_framebuffer)
        self._upscale = gl_context.program(vertex_shader=VERTEX_SHADER, fragment_shader=UPSCALE_SHADER)
        self._uniforms_for: tuple[Mood, float] | None = None

    def _make_framebuffer(self, width: int, height: int) -> gl.Framebuffer:
        self._gl_context.gc()  # Frees the framebuffers of earlier sizes.
        edge = self._gl_context.CLAMP_TO_EDGE
        return self._gl_context.framebuffer(
            color_attachments=self._gl_context.texture((width, height), wrap_x=edge, wrap_y=edge)
        )

    def _compile(self, layers: int) -> gl.Program:
        lines = (
            "\n".join(line.replace("#", str(index)) for index in range(layers))
            for line in (LAYER_UNIFORMS, LAYER_STATEMENT)
        )
        program = self._gl_context.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER % tuple(lines))
        for index in range(layers):
            program[f"image{index}"] = index
        return program

    def draw(self, mood: Mood, x: float, y: float, low_detail: bool, gloom: Gloom = NO_GLOOM) -> None:
        """Fills the viewport with the backdrop. (x, y) is the camera's position, in screen heights."""
        _, _, width, height = self._gl_context.viewport
        program = self._program_for(mood, width / height)
        program["lamp"], program["gloom"] = gloom
        for index, layer in enumerate(mood.layers):
            texture = self._textures.backdrop(layer.id)
            across = VISIBLE_SHARE * texture.height / texture.width
            climb = math.tanh(max(0.0, y) * layer.parallax * 4)
            left, bottom = 0.25 + x * layer.parallax * across, 0.998 - (0.996 - VISIBLE_SHARE) * climb
            program[f"frame{index}"] = left, bottom, across, -VISIBLE_SHARE
            texture.use(index)
        self._gl_context.disable(self._gl_context.BLEND)  # type: ignore[no-untyped-call]
        if low_detail:
            framebuffer = self._framebuffer(width // LOW_DETAIL_SCALE + 1, height // LOW_DETAIL_SCALE + 1)
            with framebuffer.activate():
                self._quad.render(program)
            framebuffer.color_attachments[0].use(0)
        self._quad.render(self._upscale if low_detail else program)

    def _program_for(self, mood: Mood, aspect: float) -> gl.Program:
        program = self._program(len(mood.layers))
        if (mood, aspect) != self._uniforms_for:
            self._uniforms_for = (mood, aspect)
            sun = mood.sun
            for name, colour in (("paper", mood.paper), ("sky", mood.sky), ("sun", sun.colour), ("ink", mood.ink)):
                program.set_uniform_safe(name, tint_of(colour))
            program["vignette"] = absorbed(mood, mood.light.vignette)
            program["aspect"] = aspect
            program["disc"] = (sun.x, sun.y, sun.radius)
            for index, layer in enumerate(mood.layers):
                program[f"strength{index}"] = layer.strength
        return program


def add_weather(batch: SpriteBatch, textures: TextureCache, mood: Mood, camera: Camera, clock: float) -> None:
    """Adds the mood's flakes. Each one's position depends only on the clock, and wraps around the view."""
    if mood.weather:
        sprite = textures[f"effects/{mood.weather.sprite}"]
        tint = tint_of(mood.weather.colour)
        left, bottom = camera.view[:2]
        width, height = camera.width + 2, camera.height + 2
        for flake in range(FLAKES):
            nearness = 0.5 + flake * 0.37 % 0.6
            sway = math.sin(clock * 1.3 + flake * 2.1)
            x = flake * 0.618 * width - clock * nearness + sway * 0.4
            y = flake * flake * 0.414 * height - clock * mood.weather.fall * nearness
            x, y = left - 1 + (x - left) % width, bottom - 1 + (y - bottom) % height
            size = nearness * 0.42 / sprite.width
            batch.add(sprite, x, y, flake * 50 + sway * 50, size, size, tint, 0.8)
