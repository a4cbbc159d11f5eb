"""The editor's colours, font and spacing."""

from pathlib import Path

from imgui_bundle import ImVec2, ImVec4, imgui, implot

import game.view

FONT = Path(game.view.__file__).parent / "fonts" / "NotoSansSC-subset.otf"
FONT_SIZE = 18.0  # The height of a line. This font's lines are tall, so its letters are smaller than that suggests.


def rgb(code: str, alpha: float = 1.0) -> ImVec4:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return ImVec4(red / 255, green / 255, blue / 255, alpha)


def packed(colour: ImVec4, alpha: float = 1.0) -> int:
    """A colour packed into one integer, as draw lists take it."""
    return imgui.color_convert_float4_to_u32(ImVec4(colour.x, colour.y, colour.z, colour.w * alpha))


BACKGROUND = rgb("#121318")
PANEL = rgb("#1b1d24")
FRAME = rgb("#272a34")
BUTTON = rgb("#333744")
HOVERED = rgb("#454b5e")
TEXT = rgb("#e9e5da")
DIM = rgb("#9094a3")
ACCENT = rgb("#5f9fd6")
SELECTED = rgb("#33506f")
AMBER = rgb("#f2b134")
VIOLET = rgb("#b590f5")
TEAL = rgb("#4fc9c0")
RED = rgb("#f0625a")
GREEN = rgb("#58c27d")
BLUE = rgb("#5b8ff0")

VERDICT_COLOURS = {"fair": GREEN, "unfair": RED, "harmless": DIM}
SOURCE_COLOURS = {"unsaved": AMBER, "preset": VIOLET, "--set": TEAL, "conflict": RED}

STYLE_COLOURS = (
    (TEXT, "text input_text_cursor"),
    (DIM, "text_disabled"),
    (PANEL, "window_bg tab_selected tab_dimmed_selected"),
    (BACKGROUND, "title_bg title_bg_active title_bg_collapsed menu_bar_bg tab tab_dimmed popup_bg"),
    (FRAME, "frame_bg table_header_bg separator table_border_light checkbox_selected_bg"),
    (BUTTON, "button frame_bg_hovered frame_bg_active border scrollbar_grab tab_hovered header_hovered"),
    (HOVERED, "button_hovered scrollbar_grab_hovered tab_dimmed_selected_overline"),
    (SELECTED, "header header_active button_active plot_histogram"),
    (ACCENT, "check_mark tab_selected_overline separator_hovered separator_active text_link"),
    (rgb("#000000", 0), "scrollbar_bg slider_grab slider_grab_active"),  # `draw_slider_value` draws the handle.
    (rgb("#000000", 0.45), "modal_window_dim_bg"),
)


def scale_for(width: int, height: int) -> float:
    """The UI's scale for a window size. It grows in quarters, for large windows such as 4K with no system scaling."""
    return max(1.0, int(min(width / 1280, height / 850) * 4) / 4)


def load() -> None:
    imgui.get_io().fonts.add_font_from_file_ttf(str(FONT), FONT_SIZE)
    for colour, names in STYLE_COLOURS:
        for name in names.split():
            imgui.get_style().set_color_(getattr(imgui.Col_, name), colour)


def resize(scale: float) -> None:
    style = imgui.get_style()

    def scaled(x: float, y: float) -> ImVec2:
        return ImVec2(round(x * scale), round(y * scale))

    style.font_scale_main = scale
    style.window_padding = scaled(8, 6)
    style.frame_padding = scaled(6, 1)
    style.item_spacing = scaled(5, 3)
    style.item_inner_spacing = scaled(4, 3)
    style.cell_padding = scaled(4, 1)
    style.indent_spacing = 10 * scale
    style.scrollbar_size = 10 * scale
    style.grab_min_size = 3 * scale
    style.frame_rounding = style.grab_rounding = style.tab_rounding = style.popup_rounding = 3 * scale
    implot.get_style().plot_min_size = scaled(40, 40)
    style.window_border_size = 0
    style.separator_text_border_size = 1
    style.tab_bar_overline_size = 2 * scale
    style.window_menu_button_position = imgui.Dir.none
