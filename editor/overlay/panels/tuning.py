"""The Tuning panel: every setting of every file, with search and pins."""

from collections.abc import Iterator
from dataclasses import dataclass

from imgui_bundle import imgui

from editor.documents.new_files import copy_file
from editor.documents.preferences import Preferences
from editor.documents.search import SearchIndex
from editor.documents.workspace import Workspace
from editor.overlay.actions import EditorAction
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.settings_form import SettingsForm
from editor.overlay.widgets import Widgets, begin_scroll_area, em, key_heading, wrapped_text
from game.language import N_, _, current_language
from game.schema.file_types import file_pattern_of
from game.schema.settings import Setting

MAX_RESULTS = 60
DEFAULT_FILE = "player.movement"


@dataclass
class TuningPanel(Panel):
    title = N_("Tuning")
    side = "left"

    workspace: Workspace
    preferences: Preferences
    navigator: Navigator
    form: SettingsForm
    ui: Widgets

    def __post_init__(self) -> None:
        self.query = ""
        self._files: dict[str, str] = {}  # The selected file in each layout.
        self._index = SearchIndex()
        self._last_search: tuple[object, list[Setting]] = None, []  # The last query and language, and the results.
        self._focus_frames = 0  # Frames left in which to give the search box the keyboard focus.

    @property
    def file(self) -> str:
        file = self._files.get(self.preferences.layout, "")
        return file if file in self.workspace.edited_content.tables else DEFAULT_FILE

    @file.setter
    def file(self, file: str) -> None:
        self._files[self.preferences.layout] = file

    def actions(self) -> Iterator[EditorAction]:
        yield EditorAction(N_("Find a setting"), self._begin_search, "Ctrl+F")

    def _begin_search(self) -> None:
        self.navigator.show_panel(self.title)
        self._focus_frames = 3

    def draw(self) -> None:
        highlighted_key = self.navigator.highlighted_key
        if self.ui.scroll_target == highlighted_key and (highlighted := self.form.setting(highlighted_key)):
            self.file = highlighted.file
            self.query = ""
            if highlighted.key == highlighted.file:  # A whole file has no row to scroll to.
                self.ui.scroll_target = ""
        if self._focus_frames:
            self._focus_frames -= 1
            imgui.set_keyboard_focus_here()
        self.query = self.ui.text_box(N_("Search every setting (Ctrl+F)"), self.query)
        if not self.query.strip():
            self._draw_file_picker()
        begin_scroll_area(f"settings of {(self.query.strip() and 'a search') or self.file}")
        if self.query.strip():
            self._draw_results()
        else:
            self._draw_pins()
            self.form.draw(self.file)
        imgui.end_child()

    def _draw_file_picker(self) -> None:
        tables = self.workspace.edited_content.tables
        can_copy = (file_pattern_of(self.file) or "").endswith("*")
        imgui.set_next_item_width(-em(3.4) if can_copy else -1)
        self.file = self.ui.combo("##file", self.file, sorted(tables)) or self.file
        if can_copy:
            imgui.same_line()
            if name := self.ui.name_prompt(N_("Copy…"), N_("The copy's name, then Enter")):
                self.file = copy_file(self.workspace, self.file, name) or self.file

    def _draw_pins(self) -> None:
        if pins := list(self.preferences.pins):
            imgui.separator_text(_("Pinned"))
            for key in pins:
                self.form.draw(key, " ".join(key.split(".")[-2:]).replace("_", " "), "pinned ")
            key_heading(self.file)

    def _draw_results(self) -> None:
        if self._last_search[0] != (search := (self.query, current_language())):
            self._last_search = search, self._index.find(self.workspace.edited_content, self.query, MAX_RESULTS)
        results = self._last_search[1]
        heading = ""
        for setting in results:
            if heading != (heading := setting.key.rpartition(".")[0]):
                key_heading(heading)
            self.form.draw(setting.key, setting.name.replace("_", " "))
        if len(results) in (0, MAX_RESULTS):
            wrapped_text(_("There are more. Add a word.") if results else _("No setting has all of those words."))


PANEL = TuningPanel
