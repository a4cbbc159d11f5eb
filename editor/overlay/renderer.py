"""Draws ImGui's lists with arcade.gl. The stock pyglet backend needs PyOpenGL and ticks pyglet's clock."""

import ctypes

import arcade
from arcade.gl import BufferDescription, Texture2D
from imgui_bundle import imgui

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
        self._program = ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)
        self._vertices, self._indexes = ctx.buffer(reserve=imgui.VERTEX_SIZE), ctx.buffer(reserve=imgui.INDEX_SIZE)
        layout = BufferDescription(self._vertices, "2f 2f 4f1", ["position", "uv", "colour"])
        self._geometry = ctx.geometry([layout], self._indexes, index_element_size=imgui.INDEX_SIZE)
        self._textures: dict[int, Texture2D] = {}
        imgui.get_io().backend_flags |= imgui.BackendFlags_.renderer_has_textures

    def render(self) -> None:
        self._update_textures()
        window, ctx = self._window, self._window.ctx
        ctx.screen.viewport = 0, 0, window.width, window.height
        self._program["size"] = window.width, window.height
        ctx.blend_func = ctx.BLEND_DEFAULT
        with ctx.enabled(ctx.BLEND):
            for draw_list in imgui.get_draw_data().cmd_lists:
                for buffer, source, size in (
                    (self._vertices, draw_list.vtx_buffer, imgui.VERTEX_SIZE),
                    (self._indexes, draw_list.idx_buffer, imgui.INDEX_SIZE),
                ):
                    buffer.orphan(max(1, source.size()) * size)
                    buffer.write(ctypes.string_at(source.data_address(), source.size() * size))
                for command in draw_list.cmd_buffer:
                    clip = command.clip_rect
                    width, height = max(0, int(clip.z - clip.x)), max(0, int(clip.w - clip.y))
                    ctx.screen.scissor = int(clip.x), int(window.height - clip.w), width, height
                    self._textures[command.get_tex_id()].use(0)
                    self._geometry.render(self._program, first=command.idx_offset, vertices=command.elem_count)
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
