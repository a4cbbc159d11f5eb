"""Draws ImGui's lists with arcade.gl. The stock pyglet backend needs PyOpenGL and ticks pyglet's clock."""

from typing import Any

import arcade
from arcade.gl import BufferDescription, Texture2D
from imgui_bundle import imgui
from pyglet import gl

INDEX = gl.GL_UNSIGNED_INT if imgui.INDEX_SIZE == 4 else gl.GL_UNSIGNED_SHORT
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
void main() { result = tint * texture(image, at); }"""


class Renderer:
    def __init__(self, window: arcade.Window) -> None:
        self._window, ctx = window, window.ctx
        self._program: Any = ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)
        self._vertices: Any = ctx.buffer(reserve=imgui.VERTEX_SIZE)
        self._indexes = ctx.buffer(reserve=imgui.INDEX_SIZE)
        layout = BufferDescription(self._vertices, "2f 2f 4f1", ["position", "uv", "colour"])
        self._geometry = ctx.geometry([layout], self._indexes, index_element_size=imgui.INDEX_SIZE)
        self._array: Any = self._geometry.instance(self._program)
        self._textures: dict[int, Texture2D] = {}
        imgui.get_io().backend_flags |= imgui.BackendFlags_.renderer_has_textures

    def render(self) -> None:
        """Calls GL itself in the loop, where arcade's wrappers would cost more than all else here."""
        self._update_textures()
        window, ctx, ratio = self._window, self._window.ctx, self._window.get_pixel_ratio()
        (width, height), bound = window.get_size(), 0
        ctx.screen.viewport, ctx.blend_func = (0, 0, width, height), ctx.BLEND_DEFAULT
        self._program["size"] = width, height
        self._program.use()
        gl.glBindVertexArray(self._array.glo)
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
                    across, up = max(0, round((clip.z - clip.x) * ratio)), max(0, round((clip.w - clip.y) * ratio))
                    gl.glScissor(round(clip.x * ratio), round((height - clip.w) * ratio), across, up)
                    if bound != (bound := command.get_tex_id()):
                        self._textures[bound].use(0)
                    gl.glDrawElements(gl.GL_TRIANGLES, command.elem_count, INDEX, command.idx_offset * imgui.INDEX_SIZE)
        gl.glBindVertexArray(0)
        ctx.screen.scissor = None

    def _update_textures(self) -> None:
        for texture in imgui.get_platform_io().textures:
            if texture.status in (imgui.ImTextureStatus.want_create, imgui.ImTextureStatus.want_updates):
                size, pixels = (texture.width, texture.height), texture.get_pixels_array().tobytes()
                self._textures[texture.unique_id + 1] = self._window.ctx.texture(size, data=pixels)
                texture.set_tex_id(texture.unique_id + 1)
                texture.set_status(imgui.ImTextureStatus.ok)
            elif texture.status == imgui.ImTextureStatus.want_destroy and texture.unused_frames > 0:
                self._textures.pop(texture.unique_id + 1, None)
                texture.set_tex_id(0)
                texture.set_status(imgui.ImTextureStatus.destroyed)
