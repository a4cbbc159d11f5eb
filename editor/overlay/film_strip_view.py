"""Draws the frames of a clip as a film strip, each under the stage of an attack that it shows."""

from dataclasses import dataclass, replace

from imgui_bundle import ImVec2, imgui

from editor.overlay import theme
from editor.overlay.imgui_renderer import GAME_ATLAS
from editor.overlay.widgets import Widgets, em, flow_layout
from game.language import N_
from game.schema.rigs import StageFrames
from game.view.frames import FilmStrip
from game.view.renderer import Renderer
from game.view.sprite_batch import Sprite

STAGE_COLOURS = theme.AMBER, theme.GREEN, theme.RED, theme.BLUE  # Telegraph, wind-up, active and recovery.
STAGE_BUTTONS = {
    "windup": N_("Wind-up from here"),
    "active": N_("Active from here"),
    "recovery": N_("Recovery from here"),
}


@dataclass
class FilmStripView:
    renderer: Renderer
    ui: Widgets

    def draw(self, sheet: str, strip: FilmStrip, stages: StageFrames | None, current: int | None) -> int | None:
        """Returns the index of the frame that was clicked."""
        sprites = [self.renderer.screen.textures[f"{sheet}/{number}"] for number in strip.frames]
        reach = max(max(-it.left, it.left + it.width, it.height / 2) for it in sprites) or 1.0
        side, clicked = em(3), None
        columns = max(1, int(imgui.get_content_region_avail().x / (side + imgui.get_style().item_spacing.x)))
        for index, sprite in enumerate(sprites):
            if index % columns:
                imgui.same_line()
            if imgui.invisible_button(f"frame {index}", (side, side + em(0.3))):
                clicked = index
            self.ui.record(f"frame {index}")
            if imgui.is_item_visible():
                stage = sum(index >= it for it in (stages.windup, stages.active, stages.recovery)) if stages else None
                self._draw_frame(sprite, side / (2 * reach), strip.frames[index], stage, index == current)
        return clicked

    def _draw_frame(self, sprite: Sprite, scale: float, number: int, stage: int | None, is_current: bool) -> None:
        draw_list, low, high = imgui.get_window_draw_list(), imgui.get_item_rect_min(), imgui.get_item_rect_max()
        floor = high.y - em(0.3)
        draw_list.add_rect_filled(low, (high.x, floor), theme.packed(theme.SELECTED if is_current else theme.HOVERED))
        corner = ImVec2((low.x + high.x) / 2 + sprite.left * scale, floor - sprite.height * scale)
        far_corner = corner + ImVec2(sprite.width, sprite.height) * scale
        draw_list.add_image(
            imgui.ImTextureRef(GAME_ATLAS), corner, far_corner, (sprite.u0, sprite.v1), (sprite.u1, sprite.v0)
        )
        draw_list.add_text(low + ImVec2(2, -2), theme.packed(theme.TEXT), str(number))
        if stage is not None:
            draw_list.add_rect_filled((low.x, floor), high, theme.packed(STAGE_COLOURS[stage]))
        if is_current:
            draw_list.add_rect(low, high, theme.packed(theme.TEXT), thickness=2)

    def draw_stage_buttons(self, stages: StageFrames | None, current: int, count: int) -> StageFrames | None:
        """Returns the stages if a button has started one at the current frame. The others make room for it."""
        for name, label in zip(STAGE_BUTTONS, flow_layout(STAGE_BUTTONS.values()), strict=True):
            if self.ui.button(label):
                old = stages or StageFrames(active=current, recovery=count)
                order = list(STAGE_BUTTONS)
                earlier = {it: min(getattr(old, it), current) for it in order[: order.index(name)]}
                later = {it: max(getattr(old, it), current) for it in order[order.index(name) + 1 :]}
                return replace(old, **earlier, **later, **{name: current})
        return None
