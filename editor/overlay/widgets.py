"""Small widgets that several panels share."""

from collections.abc import Iterable

from imgui_bundle import ImVec4, imgui

from editor.overlay import theme
from editor.overlay.bench import Bench

LONG_MENU = 18


def em(count: float = 1.0) -> float:
    """Lengths are in lines of text, so that they follow the scale."""
    return imgui.get_font_size() * count


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def wrapped(text: str, colour: ImVec4 = theme.DIM) -> None:
    imgui.push_style_color(imgui.Col_.text, colour)
    imgui.text_wrapped(text)
    imgui.pop_style_color()


def toggle(bench: Bench, label: str, on: bool, width: float = 0.0) -> bool:
    """A button that is lit while something holds."""
    imgui.push_style_color(imgui.Col_.button, theme.CHOSEN if on else theme.WELL)
    pressed = imgui.button(label, (width, 0))
    imgui.pop_style_color()
    bench.mark(label)
    return pressed


def choose(bench: Bench, label: str, current: str, options: Iterable[str]) -> str | None:
    """A menu that returns what is picked. `options` is only read while it is open."""
    picked, name = None, label.removeprefix("##")
    if not imgui.begin_combo(label, current, imgui.ComboFlags_.height_largest):
        bench.mark(name)
        return None
    listed, opening = list(options), imgui.is_window_appearing()
    if is_long := len(listed) > LONG_MENU:
        width = max(imgui.calc_text_size(option).x for option in listed) + em(1.5)
        if opening:
            imgui.set_keyboard_focus_here()
        bench.narrowing = text_box(bench, "Type to narrow", "" if opening else bench.narrowing, width)
        listed = [option for option in listed if has_words(option, bench.narrowing)]
        picked = listed[0] if listed and bench.narrowing and imgui.is_key_pressed(imgui.Key.enter) else None
        imgui.begin_child("options", (max(width, imgui.get_content_region_avail().x), em(LONG_MENU)))
    for option in listed:
        if imgui.selectable(option, option == current)[0]:
            picked = option
        bench.mark(f"{name} = {option}")
        if opening and option == current:
            imgui.set_scroll_here_y()
    if is_long:
        imgui.end_child()
    if picked is not None or imgui.is_key_pressed(imgui.Key.escape):
        imgui.close_current_popup()
    imgui.end_combo()
    return picked


def has_words(text: str, words: str) -> bool:
    return all(word in text.casefold() for word in words.casefold().split())


def text_box(bench: Bench, hint: str, text: str, width: float = -1.0) -> str:
    imgui.set_next_item_width(width)
    text = imgui.input_text_with_hint(f"##{hint}", hint, text)[1]
    bench.mark(hint)
    return text


def ask_name(bench: Bench, label: str, hint: str) -> str | None:
    """A button that asks for a name, and returns it on Enter, with _ for its spaces."""
    if bench.button(label):
        imgui.open_popup(label)
    if not imgui.begin_popup(label):
        return None
    if imgui.is_window_appearing():
        imgui.set_keyboard_focus_here()
    imgui.set_next_item_width(em(14))
    entered, name = imgui.input_text_with_hint("##name", hint, "", imgui.InputTextFlags_.enter_returns_true)
    if entered or imgui.is_key_pressed(imgui.Key.escape):
        imgui.close_current_popup()
    imgui.end_popup()
    return "_".join(name.split()) or None if entered else None


def line_to_click(bench: Bench, name: str, text: str, colour: ImVec4 = theme.TEXT) -> bool:
    """Wrapped text that lights up under the pointer."""
    wrapped(text, colour)
    bench.mark(name)
    if imgui.is_item_hovered():
        imgui.set_mouse_cursor(imgui.MouseCursor_.hand)
        low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        imgui.get_window_draw_list().add_rect_filled(low, high, theme.ink(theme.ACCENT, 0.2), 3)
    return imgui.is_item_clicked()
