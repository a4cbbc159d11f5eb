"""Renders ImGui's draw lists with arcade.gl. ImGui's own pyglet backend needs PyOpenGL and ticks pyglet's clock."""

from typing import Any

import arcade
from arcade.gl import BufferDescription, Texture2D
from imgui_bundle import imgui
from pyglet import gl

INDEX_TYPE = gl.GL_UNSIGNED_INT if imgui.INDEX_SIZE == 4 else gl.GL_UNSIGNED_SHORT
VERTEX_SHADER = """#version 330
uniform vec2 size;
in vec2 position; in vec2 uv; in vec4 colour;
out vec2 at; out vec4 tint;
void main() {
    at = uv; tint = colour;
    gl_Position = vec4(position.x / size.x * 2 - 1, 1 - position.y / size.y * 2, 0, 1);
}"""
FRAGMENT_SHADER = """#version 330
uniform sampler2D image;
in vec2 at; in vec4 tint;
out vec4 result;
void main() {
    result = tint * (at.x > 1.5 ? texelFetch(image, ivec2(fract(at) * textureSize(image, 0)), 0) : texture(image, at));
}"""  # As in the game, a u past 1.5 marks pixel art.
GAME_ATLAS = 1 << 20  # The id of the texture that has the game's sprites.


class ImGuiRenderer:
    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        ctx = window.ctx
        self._program: Any = ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)
        self._vertices: Any = ctx.buffer(reserve=imgui.VERTEX_SIZE)
        self._indexes = ctx.buffer(reserve=imgui.INDEX_SIZE)
        layout = BufferDescription(self._vertices, "2f 2f 4f1", ["position", "uv", "colour"])
        self._geometry = ctx.geometry([layout], self._indexes, index_element_size=imgui.INDEX_SIZE)
        self._vertex_array: Any = self._geometry.instance(self._program)
        self._textures: dict[int, Texture2D] = {}
        imgui.get_io().backend_flags |= imgui.BackendFlags_.renderer_has_textures

    def render(self, game_atlas: Texture2D) -> None:
        """The loop calls OpenGL directly, because arcade's wrappers would take longer than all the rest of it."""
        self._update_textures()
        self._textures[GAME_ATLAS] = game_atlas
        window = self._window
        ctx = window.ctx
        ratio = window.get_pixel_ratio()
        width, height = window.get_size()
        bound_texture = 0
        ctx.screen.viewport = (0, 0, width, height)
        ctx.blend_func = ctx.BLEND_DEFAULT
        self._program["size"] = width, height
        self._program.use()
        gl.glBindVertexArray(self._vertex_array.glo)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._vertices.glo)
        with ctx.enabled(ctx.BLEND):
            for draw_list in imgui.get_draw_data().cmd_lists:
                for target, source, size in (
                    (gl.GL_ARRAY_BUFFER, draw_list.vtx_buffer, imgui.VERTEX_SIZE),
                    (gl.GL_ELEMENT_ARRAY_BUFFER, draw_list.idx_buffer, imgui.INDEX_SIZE),
                ):
                    gl.glBufferData(target, source.size() * size, source.data_address(), gl.GL_STREAM_DRAW)
                commands = draw_list.cmd_buffer
                for index in range(commands.size()):
                    command = commands[index]
                    clip = command.clip_rect
                    clip_width = max(0, round((clip.z - clip.x) * ratio))
                    clip_height = max(0, round((clip.w - clip.y) * ratio))
                    gl.glScissor(round(clip.x * ratio), round((height - clip.w) * ratio), clip_width, clip_height)
                    if bound_texture != (bound_texture := command.get_tex_id()):
                        self._textures[bound_texture].use(0)
                    gl.glDrawElements(
                        gl.GL_TRIANGLES, command.elem_count, INDEX_TYPE, command.idx_offset * imgui.INDEX_SIZE
                    )
        gl.glBindVertexArray(0)
        ctx.screen.scissor = None

    def _update_textures(self) -> None:
        for texture in imgui.get_platform_io().textures:
            if texture.status in (imgui.ImTextureStatus.want_create, imgui.ImTextureStatus.want_updates):
                size = (texture.width, texture.height)
                pixels = texture.get_pixels_array().tobytes()
                self._textures[texture.unique_id + 1] = self._window.ctx.texture(size, data=pixels)
                texture.set_tex_id(texture.unique_id + 1)
                texture.set_status(imgui.ImTextureStatus.ok)
            elif texture.status == imgui.ImTextureStatus.want_destroy and texture.unused_frames > 0:
                self._textures.pop(texture.unique_id + 1, None)
                texture.set_tex_id(0)
                texture.set_status(imgui.ImTextureStatus.destroyed)
