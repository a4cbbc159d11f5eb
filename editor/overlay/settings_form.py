"""A form for any setting, generated from the schema: tables, lists and maps, down to single values."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from imgui_bundle import imgui

from editor.documents.art_choices import art_choices
from editor.documents.defaults import choices_for, default_value
from editor.documents.messages import verbatim
from editor.documents.preferences import Preferences
from editor.documents.search import setting_at
from editor.documents.workspace import ValueSource, Workspace
from editor.overlay import theme
from editor.overlay.external_editor import open_setting_in_file
from editor.overlay.fields import FieldEditor, summary_text
from editor.overlay.navigation import Navigator
from editor.overlay.widgets import Widgets, em, imgui_label, shortened, text_width, wrapped_text
from game.language import N_, _
from game.schema.registry import definition_name
from game.schema.settings import Setting

NAME_SHARE = 0.46  # The share of the form's width that the names take.
MIN_VALUE_WIDTH = 4.5  # Lines of text. A long name may take the rest.
MAX_EXPANDED = 12  # A file with more entries than this starts with its tables collapsed.


def _entry_button_names(setting: Setting, parent: Setting | None) -> tuple[str, ...]:
    if parent and parent.type.kind == "list":
        return "up", "down", "remove"
    is_removable = (parent and parent.type.entry) or (setting.type.optional and setting.value is not None)
    return ("remove",) if is_removable else ()


@dataclass
class SettingsForm:
    """Draws settings as rows and tree nodes. Settings and their sources are cached until the workspace changes."""

    workspace: Workspace
    preferences: Preferences
    navigator: Navigator
    field_editor: FieldEditor
    ui: Widgets

    def __post_init__(self) -> None:
        self._revision = -1
        self._settings: dict[str, Setting | None] = {}
        self._children: dict[str, list[Setting]] = {}
        self._sources: dict[str, ValueSource] = {}
        self._value_column_x = self._row_height = 0.0
        self._scope = ""

    def setting(self, key: str) -> Setting | None:
        if self._revision != self.workspace.revision:
            self._revision = self.workspace.revision
            self._settings = {}
            self._children = {}
            self._sources = {}
        if key not in self._settings:
            self._settings[key] = setting_at(self.workspace.edited_content, key)
        return self._settings[key]

    def draw(self, key: str, label: str | None = None, scope: str = "") -> None:
        """Draws a setting as a row or tree node with this label, or with no label draws only its children.

        `scope` is a prefix for the widgets' names, for a key that is drawn in more than one place.
        """
        if (setting := self.setting(key)) is None:
            return
        self._value_column_x = imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x * NAME_SHARE
        self._row_height = imgui.get_frame_height()
        self._scope = scope
        imgui.push_id(scope)
        if label is None:
            self._draw_children(setting, expanded=len(self._children_of(setting)) <= MAX_EXPANDED)
        else:
            self._draw_setting(setting, label)
        imgui.pop_id()

    def _children_of(self, setting: Setting) -> list[Setting]:
        if setting.key not in self._children:
            content = self.workspace.edited_content
            unused = content.unused_tables if "player.states" in content.tables else ()
            self._children[setting.key] = [child for child in setting.children() if child.key not in unused]
        return self._children[setting.key]

    def _source_of(self, key: str) -> ValueSource:
        if key not in self._sources:
            self._sources[key] = self.workspace.source_of(key)
        return self._sources[key]

    def _draw_setting(
        self, setting: Setting, label: str, parent: Setting | None = None, expanded: bool = False
    ) -> None:
        imgui.push_id(setting.key)
        if setting.type.kind in ("table", "list", "map") and setting.value is not None:
            self._draw_tree_node(setting, label, parent, expanded)
        elif imgui.is_rect_visible((1, self._row_height)):
            self._draw_row(setting, label, parent)
        else:
            imgui.dummy((1, self._row_height))
            self.ui.record(self._scope + setting.key)
        imgui.pop_id()

    def _draw_children(self, setting: Setting, expanded: bool = False) -> None:
        for child in self._children_of(setting):
            self._draw_setting(child, child.name.replace("_", " "), setting, expanded and child.type.kind == "table")
        if setting.type.entry:
            self._draw_add_button(setting)

    def _draw_tree_node(self, setting: Setting, label: str, parent: Setting | None, expanded: bool) -> None:
        if f"{self.ui.scroll_target}.".startswith(f"{self._scope}{setting.key}."):
            imgui.set_next_item_open(True)
        flags = imgui.TreeNodeFlags_.span_avail_width | imgui.TreeNodeFlags_.allow_overlap
        flags |= imgui.TreeNodeFlags_.frame_padding | imgui.TreeNodeFlags_.default_open * expanded
        imgui.push_style_color(imgui.Col_.text, theme.SOURCE_COLOURS.get(self._source_of(setting.key), theme.ACCENT))
        buttons_width = len(_entry_button_names(setting, parent)) * (self._row_height + 2)
        label = shortened(label, imgui.get_content_region_avail().x - buttons_width - em(2))
        is_open = imgui.tree_node_ex(imgui_label(verbatim(label), "fold"), flags)
        imgui.pop_style_color()
        self.ui.record(self._scope + setting.key)
        self._draw_tooltip_and_menu(setting)
        if imgui.is_item_visible():
            if summary := summary_text(setting):
                imgui.same_line(
                    max(self._value_column_x, imgui.get_cursor_pos_x() + imgui.calc_text_size(label).x + em(2))
                )
                room = imgui.get_content_region_avail().x - buttons_width
                if room > em():
                    imgui.text_disabled(shortened(summary, room))
                else:
                    imgui.new_line()
            self._draw_entry_buttons(setting, parent)
        if is_open:
            self._draw_children(setting)
            imgui.tree_pop()

    def _draw_row(self, setting: Setting, label: str, parent: Setting | None) -> None:
        key = setting.key
        row_height = self._row_height
        left = imgui.get_cursor_pos_x()
        source = self._source_of(key)
        corner = imgui.get_cursor_screen_pos()
        draw_list = imgui.get_window_draw_list()
        free_width = imgui.get_content_region_avail().x - len(_entry_button_names(setting, parent)) * (row_height + 2)
        width = max(self._value_column_x - left - em(0.3), text_width(label) + em(0.8))
        width = max(em(2), min(width, free_width - em(MIN_VALUE_WIDTH)))
        colour = theme.SOURCE_COLOURS.get(source)
        if key == self.navigator.highlighted_key:
            bottom_right = corner.x + imgui.get_content_region_avail().x, corner.y + row_height
            draw_list.add_rect_filled(corner, bottom_right, theme.packed(theme.ACCENT, 0.3), 3)
        if imgui.invisible_button("name", (width, row_height)) and imgui.get_io().mouse_pos.x < corner.x + em(0.8):
            self.workspace.revert(key)
        self.ui.record(f"{self._scope}{key} name")
        self._draw_tooltip_and_menu(setting)
        if colour:
            draw_list.add_circle_filled((corner.x + em(0.3), corner.y + row_height / 2), em(0.2), theme.packed(colour))
        text_position = corner.x + em(0.8), corner.y + (row_height - em()) / 2
        draw_list.add_text(text_position, theme.packed(colour or theme.TEXT), shortened(label, width - em(0.7)))
        imgui.same_line()
        imgui.set_next_item_width(-1 - len(_entry_button_names(setting, parent)) * (row_height + 2))
        self.field_editor.draw(setting, self._scope + key)
        self._draw_entry_buttons(setting, parent)

    def _draw_tooltip_and_menu(self, setting: Setting) -> None:
        """Adds the tooltip and the context menu to the setting name that was just drawn."""
        key = setting.key
        if imgui.begin_item_tooltip():
            imgui.push_text_wrap_pos(em(22))
            imgui.text_wrapped(_(setting.help) or key)
            if limits := setting.type.limits:
                wrapped_text(
                    _("From {low:g} to {high:g} {unit}. Ctrl+click the slider to type.").format(
                        low=limits.low, high=limits.high, unit=_(limits.unit)
                    )
                )
            wrapped_text(key)
            wrapped_text(self._describe_source(key), theme.SOURCE_COLOURS.get(self._source_of(key), theme.DIM))
            imgui.pop_text_wrap_pos()
            imgui.end_tooltip()
        if imgui.begin_popup_context_item("menu"):
            pins = self.preferences.pins
            entries: dict[str, Callable[[str], object]] = {
                N_("Unpin") if key in pins else N_("Pin"): pins.remove if key in pins else pins.append,
                N_("Revert"): self.workspace.revert,
                N_("Copy its key"): imgui.set_clipboard_text,
                N_("Open its file"): lambda key: open_setting_in_file(self.workspace, key),
            }
            for name, run in entries.items():
                if self.ui.menu_item(name):
                    run(key)
            imgui.end_popup()

    def _describe_source(self, key: str) -> str:
        source = self._source_of(key)
        file = self.workspace.file_of(self.workspace.locate(key)[0])
        if source in ("unsaved", "conflict"):
            return _("An unsaved edit of {file}. Click its dot to revert.").format(file=file)
        if source == "--set":
            return _("Given with --set.")
        return (
            _("The default: {file} leaves it out.").format(file=file)
            if self.workspace.raw_value(key) is None
            else _("From {file}.").format(file=file)
        )

    def _draw_entry_buttons(self, setting: Setting, parent: Setting | None) -> None:
        """The up, down and remove buttons, for an entry of a list or map, or an optional value."""
        names = _entry_button_names(setting, parent)
        size = self._row_height
        for index, name in enumerate(names):
            imgui.same_line()
            right = imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x
            imgui.set_cursor_pos_x(right - (len(names) - index) * (size + 2) + 2)
            imgui.push_style_color(imgui.Col_.button, theme.PANEL)
            imgui.push_style_color(imgui.Col_.text, theme.DIM)
            pressed = imgui.button("×", (size, size)) if name == "remove" else imgui.arrow_button(name, imgui.Dir[name])
            imgui.pop_style_color(2)
            self.ui.record(f"{self._scope}{setting.key} {name}")
            if pressed and parent and parent.type.kind == "list":
                entries = list(self._raw_entries(parent))
                position = self._children_of(parent).index(setting)
                entry = entries.pop(position)
                if name != "remove":
                    entries.insert(max(0, position + (1 if name == "down" else -1)), entry)
                self.workspace.edit(parent.key, entries)
            elif pressed:
                self.workspace.edit(setting.key, None)

    def _raw_entries(self, setting: Setting) -> list[Any]:
        raw_value = self.workspace.raw_value(setting.key)
        return list(setting.value if raw_value is None else raw_value)

    def _draw_add_button(self, setting: Setting) -> None:
        content = self.workspace.edited_content
        key = setting.key
        entry = setting.type.entry
        assert entry
        taken = [child.name for child in self._children_of(setting)]
        label = f"{self._scope}{key} add"
        imgui.set_next_item_width(em(6))
        if setting.type.kind == "map":
            allowed_keys = setting.type.choices or tuple(art_choices(self.workspace, key) or ())
            unused_keys = [name for name in allowed_keys if name not in taken]
            name = self.ui.combo(f"##{label}", _("Add"), unused_keys) if unused_keys else None
            if not allowed_keys:
                is_condition = bool(setting.type.key_syntax)
                name = self.ui.name_prompt(N_("Add"), N_("Its name, then Enter"), is_condition, label)
            if name and name not in taken:
                self.workspace.edit(f"{key}.{name}", default_value(entry, content, setting.file))
            return
        value: Any = None
        if len(entry.tables) > 1:
            tables = {definition_name(table): table for table in entry.tables}
            if tag := self.ui.combo(f"##{label}", _("Add"), tables):
                value = default_value(entry, content, setting.file, taken, tables[tag])
        elif entry.kind in ("choice", "reference"):
            value = self.ui.combo(f"##{label}", _("Add"), choices_for(entry, content, setting.file))
        elif self.ui.button(N_("Add"), label):
            copies_last_entry = entry.kind == "list" and setting.value
            value = (
                self._raw_entries(setting)[-1]
                if copies_last_entry
                else default_value(entry, content, setting.file, taken)
            )
        if value is not None:
            self.workspace.edit(key, [*self._raw_entries(setting), value])
