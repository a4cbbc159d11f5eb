"""The command palette: every action, with its shortcut, found by typing."""

from collections.abc import Callable

from imgui_bundle import imgui

from editor.overlay.bench import Action, Bench
from editor.overlay.widgets import em, has_words

MOST_ROWS = 14


class Palette:
    def __init__(self, bench: Bench, actions: Callable[[], list[Action]]) -> None:
        self._bench, self._actions = bench, actions
        self._opening, self._query, self._row = False, "", 0

    def open(self) -> None:
        self._opening, self._query, self._row = True, "", 0

    def draw(self) -> Action | None:
        """Returns the action that is chosen."""
        if self._opening:
            imgui.open_popup("palette")
        imgui.set_next_window_pos((imgui.get_io().display_size.x / 2, em(2.5)), pivot=(0.5, 0))
        imgui.set_next_window_size((em(26), 0))
        if not imgui.begin_popup("palette"):
            return None
        if self._opening:
            imgui.set_keyboard_focus_here()
        self._opening = False
        imgui.set_next_item_width(-1)
        typed, self._query = imgui.input_text_with_hint("##command", "Type a command", self._query)
        found = [each for each in self._actions() if has_words(each.name, self._query)]
        move = imgui.is_key_pressed(imgui.Key.down_arrow) - imgui.is_key_pressed(imgui.Key.up_arrow)
        self._row = 0 if typed or not found else (self._row + move) % len(found)
        chosen = found[self._row] if found and imgui.is_key_pressed(imgui.Key.enter) else None
        imgui.begin_child("found", (0, min(max(1, len(found)), MOST_ROWS) * imgui.get_text_line_height_with_spacing()))
        for row, action in enumerate(found):
            if imgui.selectable(f"{action.name}##{row}", row == self._row)[0]:
                chosen = action
            self._bench.mark(f"palette {action.name}")
            if row == self._row and (move or typed):
                imgui.set_scroll_here_y()
            imgui.same_line(imgui.get_window_width() - imgui.calc_text_size(action.keys).x - em(1))
            imgui.text_disabled(action.keys)
        imgui.end_child()
        if chosen or imgui.is_key_pressed(imgui.Key.escape):
            imgui.close_current_popup()
        imgui.end_popup()
        return chosen
