"""The command palette: a searchable list of every action, with its shortcut."""

from collections.abc import Callable
from dataclasses import dataclass

from imgui_bundle import imgui

from editor.overlay.actions import EditorAction
from editor.overlay.widgets import Widgets, contains_words, em, imgui_label, shown
from game.language import _

MAX_ROWS = 14


@dataclass
class CommandPalette:
    ui: Widgets

    def __post_init__(self) -> None:
        self._just_opened = False
        self._query = ""
        self._selected_row = 0

    def open(self) -> None:
        self._just_opened = True
        self._query = ""
        self._selected_row = 0

    def draw(self, list_actions: Callable[[], list[EditorAction]]) -> EditorAction | None:
        """Draws the palette if it is open. Returns the action chosen in this frame."""
        if self._just_opened:
            imgui.open_popup("palette")
        imgui.set_next_window_pos((imgui.get_io().display_size.x / 2, em(2.5)), pivot=(0.5, 0))
        imgui.set_next_window_size((em(26), 0))
        if not imgui.begin_popup("palette"):
            return None
        if self._just_opened:
            imgui.set_keyboard_focus_here()
        self._just_opened = False
        imgui.set_next_item_width(-1)
        typed, self._query = imgui.input_text_with_hint("##command", _("Type a command"), self._query)
        matches = [it for it in list_actions() if contains_words(f"{it.name} {shown(it.name)}", self._query)]
        row_step = imgui.is_key_pressed(imgui.Key.down_arrow) - imgui.is_key_pressed(imgui.Key.up_arrow)
        self._selected_row = 0 if typed or not matches else (self._selected_row + row_step) % len(matches)
        chosen = matches[self._selected_row] if matches and imgui.is_key_pressed(imgui.Key.enter) else None
        imgui.begin_child("found", (0, min(max(1, len(matches)), MAX_ROWS) * imgui.get_text_line_height_with_spacing()))
        for row, action in enumerate(matches):
            if imgui.selectable(imgui_label(action.name, str(row)), row == self._selected_row)[0]:
                chosen = action
            self.ui.record(f"palette {action.name}")
            if row == self._selected_row and (row_step or typed):
                imgui.set_scroll_here_y()
            imgui.same_line(imgui.get_window_width() - imgui.calc_text_size(action.shortcut_label).x - em(1))
            imgui.text_disabled(action.shortcut_label)
        imgui.end_child()
        if chosen or imgui.is_key_pressed(imgui.Key.escape):
            imgui.close_current_popup()
        imgui.end_popup()
        return chosen
