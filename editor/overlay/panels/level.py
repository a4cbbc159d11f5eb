"""The Level panel: a palette of classes to add, and the selected object's properties. It turns level editing on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from imgui_bundle import imgui

from editor.documents.maps import edits
from editor.documents.maps.editable_map import EditableMap, MapObject
from editor.documents.maps.new_objects import palette
from editor.documents.messages import message
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.actions import EditorAction
from editor.overlay.level_editor import PANEL_TITLE, LevelEditor
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.settings_form import SettingsForm
from editor.overlay.widgets import Widgets, em, flow_layout, wrapped_text
from game.language import N_, _, ngettext
from game.loading.tiled.classes import MATERIALS

SNAPS: dict[str, float] = {
    message(N_("No snap")): 0.0,
    message(N_("Quarter tile")): 0.25,
    message(N_("Half tile")): 0.5,
    message(N_("Whole tile")): 1.0,
}
NEW_ROUTE = "polyline", [(0.0, 0.0), (4.0, 0.0)]
HELP = N_(
    "Click an object in the game, and drag it or its dots. Drag on nothing, or with Shift, to select a box. "
    "Ctrl+click adds to the selection, and Alt turns snapping off. A double click removes a point of a line."
)


@dataclass
class LevelPanel(Panel):
    title = PANEL_TITLE
    side = "right"

    workspace: Workspace
    editor: LevelEditor
    navigator: Navigator
    form: SettingsForm
    ui: Widgets

    def actions(self) -> Iterator[EditorAction]:
        yield EditorAction(N_("Edit the level"), partial(self.navigator.show_panel, self.title), "Ctrl+E")
        if self.editor.is_active:
            yield EditorAction(N_("Duplicate the selected objects"), self.editor.duplicate, "Ctrl+D")
            yield EditorAction(N_("Delete the selected objects"), self.editor.delete, "Delete")

    def draw(self) -> None:
        editor = self.editor
        if editor.map is None:
            wrapped_text(_("This project has no file for this level."))
            return
        imgui.set_next_item_width(em(7))
        if snap := self.ui.combo("##snap", next(name for name, step in SNAPS.items() if step == editor.snap), SNAPS):
            editor.snap = SNAPS[snap]
        imgui.same_line()
        imgui.set_next_item_width(-1)
        preview = _("Click to place: {name}").format(name=editor.placing) if editor.placing else _("Add an object")
        editor.placing = self.ui.combo("##class", preview, palette(self.workspace.edited_content)) or editor.placing
        if not (selected := editor.selected):
            wrapped_text(_(HELP))
        else:
            self._draw_selection(editor.map, selected)
        for problem in self.workspace.problems:
            if problem.file == editor.map.level.file:
                wrapped_text(problem.message, theme.RED if problem.severity == "error" else theme.AMBER)

    def _draw_selection(self, editable: EditableMap, selected: list[str]) -> None:
        editor = self.editor
        obj = editor.objects()[selected[0]]
        count = ngettext("{count} object", "{count} objects", len(selected)).format(count=len(selected))
        kind = obj.kind or _("object")
        imgui.separator_text(f"{kind} {obj.id}" if len(selected) == 1 else count)
        buttons = {N_("Duplicate"): editor.duplicate, N_("Delete"): editor.delete}
        definition = self.workspace.content.registry.classes["level_object"].get(obj.kind)
        if len(selected) == 1 and definition and definition.has_route and not obj.path_key:
            buttons[N_("Edit its route") if obj.resolved.properties.get("route") else N_("Add a route")] = partial(
                self._route, editable, obj
            )
        for label in flow_layout(buttons):
            if self.ui.button(label):
                buttons[label]()
                return
        if len(selected) > 1:
            return
        imgui.set_next_item_width(-1)
        name = imgui.input_text_with_hint(f"##name {obj.id}", _("Its name"), obj.resolved.source.name)[1]
        self.ui.record("object name")
        if imgui.is_item_deactivated_after_edit():
            editor.commit(editor.document | {obj.id: editor.document[obj.id] | {"name": name.strip()}})
        left, bottom, right, top = obj.bounds
        wrapped_text(
            _("At {x:g}, {y:g}, and {width:g} × {height:g} tiles.").format(
                x=(left + right) / 2, y=bottom, width=right - left, height=top - bottom
            )
        )
        if obj.kind in MATERIALS:
            self._draw_material(obj)
        self.form.draw(f"{editor.key}.{obj.id}", scope="object ")

    def _draw_material(self, obj: MapObject) -> None:
        document = self.editor.document
        imgui.set_next_item_width(-1)
        if material := self.ui.combo("##material", obj.kind, MATERIALS):
            self.editor.commit(
                document | {obj.id: document[obj.id] | {"class" if "class" in document[obj.id] else "type": material}}
            )

    def _route(self, editable: EditableMap, obj: MapObject) -> None:
        """Selects an object's route, which is made first if it has none."""
        route = str(obj.resolved.properties.get("route") or "")
        if not route:
            left, bottom, right, _ = obj.bounds
            document, route = edits.added(
                editable, self.editor.document, "", ((left + right) / 2, bottom), path=NEW_ROUTE
            )
            speed = {"speed": 3.0} if obj.kind == "platform" and not obj.resolved.properties.get("speed") else {}
            self.editor.commit(edits.with_properties(document, obj.id, route=int(route), **speed))
        self.editor.select([route])


PANEL = LevelPanel
