"""Finds what the editor's last frame cut off: contents past a window's edge, and labels wider than their widgets."""

from contextlib import contextmanager
from unittest.mock import patch

from imgui_bundle import imgui

SLACK = 1.5  # Points.
NOT_PAGES = imgui.WindowFlags_.menu_bar.value | imgui.WindowFlags_.no_scroll_with_mouse.value  # Bars and docks.


def clipped_in(driver):
    """Draws a frame, and describes each thing in it that is cut off and cannot be scrolled to."""
    found = []
    with _measuring_widgets(found):
        driver.wait()
    screen = imgui.get_io().display_size
    for window in (window for window in imgui.get_current_context().windows if window.active and not window.hidden):
        if window.scroll_max.x > SLACK and not window.scrollbar_x:
            found.append(f"{window.name} is {window.scroll_max.x:.0f} too narrow")
        if window.scroll_max.y > SLACK and not window.scrollbar_y and not window.flags & NOT_PAGES:
            found.append(f"{window.name} is {window.scroll_max.y:.0f} too low")
        corner = window.pos + window.size
        if not window.parent_window and (corner.x > screen.x + SLACK or corner.y > screen.y + SLACK):
            found.append(f"{window.name} is off the screen")
    return found


def crowded_tabs():
    """The docks whose tabs are shortened, or must be scrolled to."""
    windows = (window for window in imgui.get_current_context().windows if window.active and window.dock_node)
    bars = ((window.name, window.dock_node.tab_bar) for window in windows if window.dock_node.tab_bar)
    return [name for name, bar in bars if bar.width_all_tabs_ideal > bar.bar_rect.get_width() + SLACK]


@contextmanager
def _measuring_widgets(found):
    def measuring(name, text_of, spare_frames=0):
        draw = getattr(imgui, name)

        def draw_and_measure(*args, **options):
            window, width = imgui.internal.get_current_window(), imgui.calc_item_width()
            result = draw(*args, **options)
            if imgui.internal.get_current_window() is window and not window.skip_items:
                text = text_of(*args).partition("##")[0]
                width = imgui.get_item_rect_size().x if name in ("button", "text") else width
                needed = imgui.calc_text_size(text).x
                is_too_wide = needed > width - spare_frames * imgui.get_frame_height() + SLACK
                # The Sequence panel's graph is panned and zoomed.
                is_outside = imgui.get_item_rect_min().x + needed > window.clip_rect.max.x + SLACK
                if is_too_wide or (is_outside and not window.scrollbar_x and not window.name.endswith("###Sequence")):
                    found.append(f"{text!r} does not fit in {window.name}")
            return result

        return patch.object(imgui, name, draw_and_measure)

    with (
        measuring("button", lambda label, *_: label),
        measuring("text", lambda text: text),
        measuring("begin_combo", lambda label, preview, *_: preview, spare_frames=1),
        measuring("slider_float", lambda label, value, low, high, text="%g", *_: text % value),
        measuring("input_text_with_hint", lambda label, hint, text, *_: "" if text else hint),
    ):
        yield
