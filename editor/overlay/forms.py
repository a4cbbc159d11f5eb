"""A form for any setting, made from the schema: tables, lists and maps, down to single values."""

from collections.abc import Callable
from typing import Any

from imgui_bundle import imgui

from editor.documents.defaults import choices_for, default_value
from editor.documents.search import setting_at
from editor.documents.workspace import ValueSource
from editor.overlay import theme
from editor.overlay.bench import Bench
from editor.overlay.fields import field, in_brief
from editor.overlay.opening import open_setting_in_file
from editor.overlay.widgets import ask_name, choose, em, wrapped
from game.loading.validation import tag_of
from game.schema.catalogue import file_of
from game.schema.settings import Setting

NAME_SHARE = 0.46
FEW = 12  # A file with more tables than this starts with them folded.


class Form:
    """What it works out about a setting is kept until the workspace changes."""

    def __init__(self, bench: Bench) -> None:
        self._bench, self._workspace = bench, bench.workspace
        self._revision = -1
        self._found: dict[str, Setting | None] = {}
        self._children: dict[str, list[Setting]] = {}
        self._origins: dict[str, ValueSource] = {}
        self._column = self._line = 0.0
        self._scope = ""

    def setting(self, key: str) -> Setting | None:
        if self._revision != self._workspace.revision:
            self._revision, self._found, self._children, self._origins = self._workspace.revision, {}, {}, {}
        if key not in self._found:
            self._found[key] = setting_at(self._workspace.edited_content, key)
        return self._found[key]

    def draw(self, key: str, label: str | None = None, scope: str = "") -> None:
        """With a label it is a row or a fold; without, its insides. `scope` tells apart two showings of one key."""
        if (setting := self.setting(key)) is None:
            return
        self._column = imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x * NAME_SHARE
        self._line, self._scope = imgui.get_frame_height(), scope
        imgui.push_id(scope)
        if label is None:
            self._insides(setting, unfolded=len(self._children_of(setting)) <= FEW)
        else:
            self._any(setting, label)
        imgui.pop_id()

    def _children_of(self, setting: Setting) -> list[Setting]:
        if setting.key not in self._children:
            self._children[setting.key] = setting.children()
        return self._children[setting.key]

    def _origin(self, key: str) -> ValueSource:
        if key not in self._origins:
            self._origins[key] = self._workspace.source_of(key)
        return self._origins[key]

    def _any(self, setting: Setting, label: str, parent: Setting | None = None, unfolded: bool = False) -> None:
        imgui.push_id(setting.key)
        if setting.shape.sort in ("table", "list", "map") and setting.value is not None:
            self._fold(setting, label, parent, unfolded)
        elif imgui.is_rect_visible((1, self._line)):
            self._row(setting, label, parent)
        else:
            imgui.dummy((1, self._line))
            self._bench.mark(self._scope + setting.key)
        imgui.pop_id()

    def _insides(self, setting: Setting, unfolded: bool = False) -> None:
        for child in self._children_of(setting):
            self._any(child, child.name.replace("_", " "), setting, unfolded and child.shape.sort == "table")
        if setting.shape.entry:
            self._add(setting)

    def _fold(self, setting: Setting, label: str, parent: Setting | None, unfolded: bool) -> None:
        if f"{self._bench.sought}.".startswith(f"{self._scope}{setting.key}."):
            imgui.set_next_item_open(True)
        flags = imgui.TreeNodeFlags_.span_avail_width | imgui.TreeNodeFlags_.allow_overlap
        flags |= imgui.TreeNodeFlags_.frame_padding | imgui.TreeNodeFlags_.default_open * unfolded
        imgui.push_style_color(imgui.Col_.text, theme.ORIGINS.get(self._origin(setting.key), theme.ACCENT))
        is_open = imgui.tree_node_ex(f"{label}###fold", flags)
        imgui.pop_style_color()
        self._bench.mark(self._scope + setting.key)
        self._about(setting)
        if imgui.is_item_visible():
            if brief := in_brief(setting):
                imgui.same_line(max(self._column, imgui.get_cursor_pos_x() + imgui.calc_text_size(label).x + em(2)))
                imgui.text_disabled(brief)
            self._entry_buttons(setting, parent)
        if is_open:
            self._insides(setting)
            imgui.tree_pop()

    def _row(self, setting: Setting, label: str, parent: Setting | None) -> None:
        bench, key, line, left = self._bench, setting.key, self._line, imgui.get_cursor_pos_x()
        origin, corner, pen = self._origin(key), imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
        width, colour = max(em(2), self._column - left - em(0.3)), theme.ORIGINS.get(origin)
        if key == bench.pointed:
            far = corner.x + imgui.get_content_region_avail().x, corner.y + line
            pen.add_rect_filled(corner, far, theme.ink(theme.ACCENT, 0.3), 3)
        if imgui.invisible_button("name", (width, line)) and imgui.get_io().mouse_pos.x < corner.x + em(0.8):
            self._workspace.revert(key)
        bench.mark(f"{self._scope}{key} name")
        self._about(setting)
        if colour:
            pen.add_circle_filled((corner.x + em(0.3), corner.y + line / 2), em(0.2), theme.ink(colour))
        clip = imgui.ImVec4(corner.x, corner.y, corner.x + width, corner.y + line)
        place = corner.x + em(0.8), corner.y + (line - em()) / 2
        pen.add_text(imgui.get_font(), em(), place, theme.ink(colour or theme.TEXT), label, 0.0, clip)
        imgui.same_line()
        buttons = 0 if not parent or not parent.shape.entry else 3 if parent.shape.sort == "list" else 1
        imgui.set_next_item_width(-1 - (buttons or (setting.shape.optional and setting.value is not None)) * (line + 2))
        field(bench, setting, self._scope + key)
        self._entry_buttons(setting, parent)

    def _about(self, setting: Setting) -> None:
        """The tooltip and the menu of the name just drawn."""
        bench, workspace, key = self._bench, self._workspace, setting.key
        if imgui.begin_item_tooltip():
            imgui.push_text_wrap_pos(em(22))
            imgui.text_wrapped(setting.help or key)
            if limits := setting.shape.limits:
                wrapped(f"From {limits.low:g} to {limits.high:g} {limits.unit}. Ctrl+click the slider to type.")
            wrapped(key)
            wrapped(self._provenance(key), theme.ORIGINS.get(self._origin(key), theme.DIM))
            imgui.pop_text_wrap_pos()
            imgui.end_tooltip()
        if imgui.begin_popup_context_item("menu"):
            pins = bench.preferences.pins
            entries: dict[str, Callable[[str], object]] = {
                "Unpin" if key in pins else "Pin": pins.remove if key in pins else pins.append,
                "Revert": workspace.revert,
                "Copy its key": imgui.set_clipboard_text,
                "Open its file": lambda key: open_setting_in_file(workspace, key),
            }
            for name, act in entries.items():
                if imgui.menu_item(name, "", False)[0]:
                    act(key)
                bench.mark(f"menu {name}")
            imgui.end_popup()

    def _provenance(self, key: str) -> str:
        workspace, origin = self._workspace, self._origin(key)
        file = file_of(workspace.locate(key)[0])
        if origin in ("unsaved", "conflict"):
            return f"An unsaved edit of {file}. Click its dot to revert."
        if origin == "--set":
            return "Given with --set."
        return f"The default: {file} leaves it out." if workspace.raw_value(key) is None else f"From {file}."

    def _entry_buttons(self, setting: Setting, parent: Setting | None) -> None:
        """Up, down and remove, for what can be moved or removed."""
        in_list = parent is not None and parent.shape.sort == "list"
        if not (parent and parent.shape.entry) and not (setting.shape.optional and setting.value is not None):
            return
        names, side = ("up", "down", "remove") if in_list else ("remove",), self._line
        for index, name in enumerate(names):
            imgui.same_line()
            right = imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x
            imgui.set_cursor_pos_x(right - (len(names) - index) * (side + 2) + 2)
            imgui.push_style_color(imgui.Col_.button, theme.PANEL)
            imgui.push_style_color(imgui.Col_.text, theme.DIM)
            pressed = imgui.button("×", (side, side)) if name == "remove" else imgui.arrow_button(name, imgui.Dir[name])
            imgui.pop_style_color(2)
            self._bench.mark(f"{self._scope}{setting.key} {name}")
            if pressed and parent and in_list:
                entries, at = list(self._entries(parent)), self._children_of(parent).index(setting)
                entry = entries.pop(at)
                if name != "remove":
                    entries.insert(max(0, at + (1 if name == "down" else -1)), entry)
                self._workspace.edit(parent.key, entries)
            elif pressed:
                self._workspace.edit(setting.key, None)

    def _entries(self, setting: Setting) -> list[Any]:
        written = self._workspace.raw_value(setting.key)
        return list(setting.value if written is None else written)

    def _add(self, setting: Setting) -> None:
        bench, content, key, entry = self._bench, self._workspace.edited_content, setting.key, setting.shape.entry
        assert entry
        taken, label = [child.name for child in self._children_of(setting)], f"{self._scope}{key} add"
        imgui.set_next_item_width(em(6))
        if setting.shape.sort == "map":
            free = [name for name in setting.shape.choices if name not in taken]
            name = choose(bench, f"##{label}", "Add", free) if free else None
            if not setting.shape.choices:
                name = ask_name(bench, f"Add##{label}", "Its name, then Enter")
            if name and name not in taken:
                self._workspace.edit(f"{key}.{name}", default_value(entry, content, setting.file))
            return
        value: Any = None
        if len(entry.tables) > 1:
            tables = {tag_of(table): table for table in entry.tables}
            if tag := choose(bench, f"##{label}", "Add", tables):
                value = default_value(entry, content, setting.file, taken, tables[tag])
        elif entry.sort in ("choice", "reference"):
            value = choose(bench, f"##{label}", "Add", choices_for(entry, content, setting.file))
        elif bench.button(f"Add##{label}"):
            like_the_last = entry.sort == "list" and setting.value
            value = self._entries(setting)[-1] if like_the_last else default_value(entry, content, setting.file, taken)
        if value is not None:
            self._workspace.edit(key, [*self._entries(setting), value])
