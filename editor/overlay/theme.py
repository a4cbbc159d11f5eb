"""The overlay's colours, type and spacing."""

from pathlib import Path

from imgui_bundle import ImVec2, ImVec4, imgui

import game.view

FONT = Path(game.view.__file__).parent / "fonts" / "NotoSansSC-subset.otf"
FONT_SIZE = 18.0  # The height of a line. This face has a tall one, so its letters are smaller than that suggests.


def rgb(code: str, alpha: float = 1.0) -> ImVec4:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return ImVec4(red / 255, green / 255, blue / 255, alpha)


def ink(colour: ImVec4, alpha: float = 1.0) -> int:
    """A colour as draw lists take it."""
    return imgui.color_convert_float4_to_u32(ImVec4(colour.x, colour.y, colour.z, colour.w * alpha))


NIGHT, PANEL, WELL, RAISED, LIT = map(rgb, ("#121318", "#1b1d24", "#272a34", "#333744", "#454b5e"))
TEXT, DIM, ACCENT, CHOSEN = map(rgb, ("#e9e5da", "#9094a3", "#5f9fd6", "#33506f"))
AMBER, VIOLET, TEAL, RED, GREEN, BLUE = map(rgb, ("#f2b134", "#b590f5", "#4fc9c0", "#f0625a", "#58c27d", "#5b8ff0"))

VERDICTS = {"fair": GREEN, "unfair": RED, "harmless": DIM}
ORIGINS = {"unsaved": AMBER, "preset": VIOLET, "--set": TEAL, "conflict": RED}

COLOURS = (
    (TEXT, "text input_text_cursor"),
    (DIM, "text_disabled"),
    (PANEL, "window_bg tab_selected tab_dimmed_selected"),
    (NIGHT, "title_bg title_bg_active title_bg_collapsed menu_bar_bg tab tab_dimmed popup_bg"),
    (WELL, "frame_bg table_header_bg separator table_border_light checkbox_selected_bg"),
    (RAISED, "button frame_bg_hovered frame_bg_active border scrollbar_grab tab_hovered header_hovered"),
    (LIT, "button_hovered scrollbar_grab_hovered tab_dimmed_selected_overline"),
    (CHOSEN, "header header_active button_active slider_grab plot_histogram"),
    (ACCENT, "check_mark slider_grab_active tab_selected_overline separator_hovered separator_active text_link"),
    (rgb("#000000", 0), "scrollbar_bg"),
    (rgb("#000000", 0.45), "modal_window_dim_bg"),
)


def scale_for(width: int, height: int) -> float:
    """Larger, by quarters, in a large window, such as a 4K one that the system does not scale."""
    return max(1.0, int(min(width / 1280, height / 850) * 4) / 4)


def load() -> None:
    imgui.get_io().fonts.add_font_from_file_ttf(str(FONT), FONT_SIZE)
    for colour, names in COLOURS:
        for name in names.split():
            imgui.get_style().set_color_(getattr(imgui.Col_, name), colour)


def resize(scale: float) -> None:
    style = imgui.get_style()

    def pair(x: float, y: float) -> ImVec2:
        return ImVec2(round(x * scale), round(y * scale))

    style.font_scale_main = scale
    style.window_padding, style.frame_padding = pair(8, 6), pair(6, 1)
    style.item_spacing, style.item_inner_spacing, style.cell_padding = pair(5, 3), pair(4, 3), pair(4, 1)
    style.indent_spacing, style.scrollbar_size, style.grab_min_size = 10 * scale, 10 * scale, 3 * scale
    style.frame_rounding = style.grab_rounding = style.tab_rounding = style.popup_rounding = 3 * scale
    style.window_border_size, style.separator_text_border_size, style.tab_bar_overline_size = 0, 1, 2 * scale
    style.window_menu_button_position = imgui.Dir.none
