"""Every setting of every file, with search and pins."""

from collections.abc import Iterator

from imgui_bundle import imgui

from editor.documents.new_files import copy_file
from editor.documents.search import SearchIndex
from editor.overlay.bench import Action, Bench, Panel
from editor.overlay.forms import Form
from editor.overlay.widgets import ask_name, choose, em, text_box, wrapped
from game.schema.catalogue import pattern_of
from game.schema.settings import Setting

MOST_FOUND = 60
FIRST_FILE = "player.movement"


class Tuning(Panel):
    title, side = "Tuning", "left"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.query = ""
        self._files: dict[str, str] = {}  # Each layout keeps its own.
        self._form, self._index = Form(bench), SearchIndex()
        self._found: tuple[str, list[Setting]] = "", []
        self._focus = 0  # Frames left in which to give the search box the keyboard.

    @property
    def file(self) -> str:
        file = self._files.get(self.bench.preferences.layout, "")
        return file if file in self.bench.workspace.edited_content.tables else FIRST_FILE

    @file.setter
    def file(self, file: str) -> None:
        self._files[self.bench.preferences.layout] = file

    def actions(self) -> Iterator[Action]:
        yield Action("Find a setting", self._begin_search, "Ctrl+F")

    def _begin_search(self) -> None:
        self.bench.show(self.title)
        self._focus = 3

    def draw(self) -> None:
        bench = self.bench
        if bench.sought == bench.pointed and (pointed := self._form.setting(bench.pointed)):
            self.file, self.query = pointed.file, ""
            bench.sought *= pointed.key != pointed.file  # A whole file has no row to scroll to.
        if self._focus:
            self._focus -= 1
            imgui.set_keyboard_focus_here()
        self.query = text_box(bench, "Search every setting (Ctrl+F)", self.query)
        if not self.query.strip():
            self._file_picker()
        imgui.begin_child(f"settings of {(self.query.strip() and 'a search') or self.file}")
        if self.query.strip():
            self._results()
        else:
            self._pins()
            self._form.draw(self.file)
        imgui.end_child()

    def _file_picker(self) -> None:
        bench, tables = self.bench, self.bench.workspace.edited_content.tables
        many = (pattern_of(self.file) or "").endswith("*")
        imgui.set_next_item_width(-em(3.4) if many else -1)
        self.file = choose(bench, "##file", self.file, sorted(tables)) or self.file
        if many:
            imgui.same_line()
            if name := ask_name(bench, "Copy…", "The copy's name, then Enter"):
                self.file = copy_file(bench.workspace, self.file, name) or self.file

    def _pins(self) -> None:
        if pins := list(self.bench.preferences.pins):
            imgui.separator_text("Pinned")
            for key in pins:
                self._form.draw(key, " ".join(key.split(".")[-2:]).replace("_", " "), "pinned ")
            imgui.separator_text(self.file)

    def _results(self) -> None:
        if self._found[0] != self.query:
            self._found = self.query, self._index.find(self.bench.workspace.edited_content, self.query, MOST_FOUND)
        found, heading = self._found[1], ""
        for setting in found:
            if heading != (heading := setting.key.rpartition(".")[0]):
                imgui.separator_text(heading)
            self._form.draw(setting.key, setting.name.replace("_", " "))
        if len(found) in (0, MOST_FOUND):
            wrapped("There are more. Add a word." if found else "No setting has all of those words.")


PANEL = Tuning
