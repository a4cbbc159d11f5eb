"""Small widgets and layout helpers that the panels share.

A label is an English message, marked with `N_`, or a `Message`. The English is the widget's id and its recorded name,
and the translation is shown. A user's own name is given as `verbatim(name)`.
"""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from imgui_bundle import ImVec2, ImVec4, imgui

from editor.documents.messages import Message, message, translated
from editor.overlay import theme
from game.language import N_, _
from game.sim.physics.shapes import Rect

Label = TypeVar("Label", bound=str)
LONG_COMBO = 18  # A combo box with more options than this gets a filter box and scrolls.
FITS_CONTENTS = imgui.WindowFlags_.always_auto_resize.value | imgui.WindowFlags_.menu_bar.value  # No row wraps there.


def em(count: float = 1.0) -> float:
    """A length in lines of text, so that it follows the UI's scale."""
    return imgui.get_font_size() * count


def as_message(label: str) -> Message:
    return label if isinstance(label, Message) else message(label)


def shown(label: str) -> str:
    """A label in the language in use."""
    return translated(label) if isinstance(label, Message) else _(label.partition("##")[0])


def imgui_label(label: str, name: str = "") -> str:
    """What ImGui takes for a label that shows translated. Its id is `name`, or else the English label."""
    return f"{_escaped(shown(label))}###{name or label}"


def _escaped(text: str) -> str:
    """ImGui hides what follows two #s in a label. It draws nothing for a carriage return, which keeps them apart."""
    return text.replace("#", "#\r")


def contains_words(text: str, query: str) -> bool:
    return all(word in text.casefold() for word in query.casefold().split())


def text_width(text: str) -> float:
    return imgui.calc_text_size(text).x


def framed_width(text: str) -> float:
    """The width of a button or a box that holds this text."""
    return text_width(text) + 2 * imgui.get_style().frame_padding.x


def shortened(text: str, width: float, keeps_end: bool = False) -> str:
    """The text, or as much of it as fits beside an ellipsis."""
    if text_width(text) <= width:
        return text
    cuts = [
        f"…{text[len(text) - count :]}" if keeps_end else f"{text[:count]}…" for count in range(min(200, len(text)))
    ]
    return cuts[max(0, bisect_right(cuts, width, key=text_width) - 1)]


def _fitted(text: str, needed: float) -> str:
    """A widget's text, shortened if the widget would need more width than the line has left."""
    excess = needed - imgui.get_content_region_avail().x
    if excess <= 0 or imgui.internal.get_current_window().flags & FITS_CONTENTS:
        return text
    return shortened(text, text_width(text) - excess)


def make_room(width: float) -> None:
    """After `same_line`, goes to the next line if this one has less than `width` left."""
    window = imgui.internal.get_current_window()
    if window.dc.is_same_line and width > imgui.get_content_region_avail().x and not window.flags & FITS_CONTENTS:
        imgui.new_line()


def wrapped_text(text: str, colour: ImVec4 = theme.DIM) -> None:
    text = translated(text)
    make_room(min(text_width(text), em(12)))
    imgui.push_style_color(imgui.Col_.text, colour)
    imgui.text_wrapped(text)
    imgui.pop_style_color()


def key_heading(key: str) -> None:
    """A heading that is a key or a path. A long one loses its start."""
    imgui.separator_text(shortened(key, imgui.get_content_region_avail().x - em(3), keeps_end=True))


def reserve_scrollbar() -> None:
    """Keeps the current window's scrollbar strip free, so that no control moves when the scrollbar appears."""
    window = imgui.internal.get_current_window()
    if not window.scrollbar_y:
        window.work_rect.max.x -= imgui.get_style().scrollbar_size
        window.content_region_rect.max.x -= imgui.get_style().scrollbar_size


def begin_scroll_area(name: str, width: float = 0.0) -> None:
    """A child window with its scrollbar strip reserved. End it with `imgui.end_child`."""
    imgui.begin_child(name, (width, 0))
    reserve_scrollbar()


@contextmanager
def side_bar(name: str, side: imgui.Dir) -> Iterator[bool]:
    """One row of widgets along an edge of the window. Yields whether it shows."""
    flags = imgui.WindowFlags_.menu_bar | imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_saved_settings
    viewport, height = imgui.get_main_viewport(), imgui.get_frame_height()
    is_visible = imgui.internal.begin_viewport_side_bar(name, viewport, side, height, flags) and imgui.begin_menu_bar()
    yield is_visible
    if is_visible:
        imgui.end_menu_bar()
    imgui.end()


def flow_layout(labels: Iterable[Label], are_names: bool = False) -> Iterator[Label]:
    """Lays buttons out in rows that wrap. Yields each label with the cursor where its button belongs.

    With `are_names` the labels are users' names, which are measured untranslated.
    """
    style = imgui.get_style()
    free_width = 0.0
    for label in labels:
        text = label if are_names else shown(label)
        width = imgui.calc_text_size(text).x + 2 * style.frame_padding.x + style.item_spacing.x
        if width <= free_width:
            imgui.same_line()
        else:
            free_width = imgui.get_content_region_avail().x
        free_width -= width
        yield label


class Widgets:
    """Draws widgets and records where each one is by name, so that it can be scrolled to, or clicked by a test.

    A widget that does not fit after `same_line` goes to the next line.
    """

    def __init__(self) -> None:
        self.rects: dict[str, Rect] = {}  # Left, top, right and bottom on the screen, as last drawn.
        self.scroll_target = ""  # The name of a widget to unfold and scroll to. Cleared once it has been drawn.
        self._combo_filter = ""  # The text typed into the long combo box that is open.

    def record(self, name: str) -> None:
        """Names the widget that was just drawn, and scrolls to it if it is the scroll target."""
        top_left, bottom_right = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        self.rects[name] = top_left.x, top_left.y, bottom_right.x, bottom_right.y
        if name == self.scroll_target:
            imgui.set_scroll_here_y()
            if not imgui.is_rect_visible(bottom_right - ImVec2(1, 1), bottom_right):
                imgui.set_scroll_here_x()
            self.scroll_target = ""

    def button(self, label: str, scope: str = "", width: float = 0.0) -> bool:
        """`scope` tells apart buttons with one label. The recorded name is then "label##scope"."""
        name, text = f"{label}##{scope}" if scope else label, shown(label)
        needed = framed_width(text)
        make_room(max(width, needed))
        fitted = _fitted(text, needed)
        fixed_width = max(width, needed) if width and fitted is text else 0
        pressed = imgui.button(f"{_escaped(fitted)}###{name}", (fixed_width, 0))
        self._record_with_full_text(name, text, fitted)
        return pressed

    def _record_with_full_text(self, name: str, text: str, fitted: str) -> None:
        if fitted is not text:
            imgui.set_item_tooltip(text)
        self.record(name)

    def toggle(self, label: str, is_on: bool, width: float = 0.0, scope: str = "") -> bool:
        """A button that is highlighted while `is_on`. Returns whether it was pressed."""
        imgui.push_style_color(imgui.Col_.button, theme.SELECTED if is_on else theme.FRAME)
        pressed = self.button(label, scope, width)
        imgui.pop_style_color()
        return pressed

    def checkbox(self, label: str, is_on: bool, name: str = "") -> bool:
        """Returns whether it was clicked. It is recorded under `name`, or else its label."""
        needed = framed_width(text := shown(label)) + em()
        make_room(needed)
        fitted = _fitted(text, needed + em(0.5))
        clicked = imgui.checkbox(f"{_escaped(fitted)}###{name or label}", is_on)[0]
        self._record_with_full_text(name or label, text, fitted)
        return clicked

    def combo(self, label: str, current: str, options: Iterable[str], may_wrap: bool = True) -> str | None:
        """A combo box. Returns the option picked in this frame. `options` is only iterated while the box is open.

        Options are mostly users' names, so only those that are a `Message` are translated.
        """
        name = label.removeprefix("##")
        text, margin, width = translated(current), framed_width("") + imgui.get_frame_height(), imgui.calc_item_width()
        if may_wrap:
            width = max(width, min(text_width(text) + margin, em(12)))
            make_room(width)
            imgui.set_next_item_width(width := min(width, max(em(3), imgui.get_content_region_avail().x)))
        preview = shortened(text, width - margin + 1, keeps_end="." in text[:-1])  # The end of a key says the most.
        if not imgui.begin_combo(label, _escaped(preview), imgui.ComboFlags_.height_largest):
            self.record(name)
            if preview != text:
                imgui.set_item_tooltip(text)
            return None
        picked = None
        listed = list(options)
        just_opened = imgui.is_window_appearing()
        if is_long := len(listed) > LONG_COMBO:
            width = max(imgui.calc_text_size(translated(option)).x for option in listed) + em(1.5)
            if just_opened:
                imgui.set_keyboard_focus_here()
            self._combo_filter = self.text_box(N_("Type to narrow"), "" if just_opened else self._combo_filter, width)
            listed = [it for it in listed if contains_words(f"{it} {translated(it)}", self._combo_filter)]
            if listed and self._combo_filter and imgui.is_key_pressed(imgui.Key.enter):
                picked = listed[0]
            imgui.begin_child("options", (max(width, imgui.get_content_region_avail().x), em(LONG_COMBO)))
        for option in listed:
            if imgui.selectable(f"{_escaped(translated(option))}###{option}", option == current)[0]:
                picked = option
            self.record(f"{name} = {option}")
            if just_opened and option == current:
                imgui.set_scroll_here_y()
        if is_long:
            imgui.end_child()
        if picked is not None or imgui.is_key_pressed(imgui.Key.escape):
            imgui.close_current_popup()
        imgui.end_combo()
        return picked

    def text_box(self, hint: str, text: str, width: float = -1.0) -> str:
        make_room(width if width > 0 else min(framed_width(_(hint)), em(10)) - width)
        imgui.set_next_item_width(width)
        shown_hint = shortened(_(hint), imgui.calc_item_width() - framed_width(""))
        text = imgui.input_text_with_hint(f"##{hint}", shown_hint, text)[1]
        if shown_hint != _(hint):
            imgui.set_item_tooltip(_(hint))
        self.record(hint)
        return text

    def name_prompt(self, label: str, hint: str, keeps_spaces: bool = False, scope: str = "") -> str | None:
        """A button that opens a box for a name. Returns the name on Enter, with underscores for its spaces."""
        if self.button(label, scope):
            imgui.open_popup(label + scope)
        if not imgui.begin_popup(label + scope):
            return None
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(em(14))
        entered, name = imgui.input_text_with_hint("##name", _(hint), "", imgui.InputTextFlags_.enter_returns_true)
        if entered or imgui.is_key_pressed(imgui.Key.escape):
            imgui.close_current_popup()
        imgui.end_popup()
        return (" " if keeps_spaces else "_").join(name.split()) or None if entered else None

    def link(self, name: str, text: str, colour: ImVec4 = theme.TEXT) -> bool:
        """Wrapped text that is highlighted under the mouse. Returns whether it was clicked."""
        wrapped_text(text, colour)
        self.record(name)
        if imgui.is_item_hovered():
            imgui.set_mouse_cursor(imgui.MouseCursor_.hand)
            top_left, bottom_right = imgui.get_item_rect_min(), imgui.get_item_rect_max()
            imgui.get_window_draw_list().add_rect_filled(top_left, bottom_right, theme.packed(theme.ACCENT, 0.2), 3)
        return imgui.is_item_clicked()

    def begin_menu(self, name: str) -> bool:
        is_open = imgui.begin_menu(imgui_label(name))
        if not is_open:
            self.record(f"{name} menu")
        return is_open

    def menu_item(self, name: str, shortcut: str = "", checked: bool = False) -> bool:
        clicked = imgui.menu_item(imgui_label(name), shortcut, checked)[0]
        self.record(f"menu {name}")
        return clicked


def draw_arrow(start: ImVec2, end: ImVec2, node_size: ImVec2, colour: int) -> None:
    """Draws an arrow between the edges of two nodes. It is offset to one side, so the arrow back does not cover it."""
    draw_list = imgui.get_window_draw_list()
    direction = (end - start) / (math.hypot(end.x - start.x, end.y - start.y) or 1.0)
    offset = ImVec2(-direction.y, direction.x) * 4
    to_edge = direction * (2 + 1 / max(2 * abs(direction.x) / node_size.x, 2 * abs(direction.y) / node_size.y, 0.01))
    tip = end + offset - to_edge
    draw_list.add_line(start + offset + to_edge, tip, colour, 1.5)
    draw_list.add_triangle_filled(tip, tip - direction * 9 + offset, tip - direction * 9 - offset, colour)
