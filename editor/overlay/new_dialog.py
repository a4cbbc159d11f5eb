"""Makes anything that `trisoul new` makes, and then takes the designer to it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from imgui_bundle import imgui

from editor.documents.borrowing import foe_rigs
from editor.documents.messages import message, verbatim
from editor.documents.new_things import KINDS, TAKE_A_RIG, NewThing, Scaffold, make_new
from editor.documents.rig_import import IMPORTED_SUFFIXES, name_from
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.actions import EditorAction
from editor.overlay.art_drops import ArtDrops
from editor.overlay.dialog import Dialog, PathPicker
from editor.overlay.external_editor import open_in_text_editor
from editor.overlay.navigation import Navigator
from editor.overlay.widgets import Widgets, flow_layout, wrapped_text
from game.language import N_, _
from game.loading.project import Project
from game.session.game import Game
from game.sim.commands import LoadLevel

NAMES = {
    "boss": N_("Boss"),
    "skill": N_("Skill"),
    "enemy": N_("Enemy"),
    "form": N_("Form"),
    "weapon": N_("Weapon"),
    "level": N_("Level"),
    "dialogue": N_("Dialogue"),
    "plugin": N_("Plug-in"),
    "rig": N_("Rig"),
}
SHOWN_IN_THE_GAME = "boss", "enemy", "level", "rig"  # The dialog stays for any other, to say how to try it.


@dataclass
class NewDialog:
    game: Game
    workspace: Workspace
    navigator: Navigator
    art_drops: ArtDrops
    dialog: Dialog
    picker: PathPicker
    ui: Widgets

    def __post_init__(self) -> None:
        self._new = NewThing(KINDS[0], "")
        self._boss = ""  # That of a skill.
        self._is_open = False
        self._made: Scaffold | None = None
        self._awaited: NewThing | None = None  # It is shown once the dialog is closed and the game has loaded it.

    def actions(self) -> Iterator[EditorAction]:
        yield EditorAction(N_("New…"), lambda: self._show(self._new.kind), "Ctrl+N")

    def actions_by_kind(self) -> Iterator[EditorAction]:
        for kind in KINDS:
            yield EditorAction(message(N_("New: {kind}"), kind=message(NAMES[kind])), partial(self._show, kind))

    def _show(self, kind: str) -> None:
        here = self.game.state.room.nearest_boss()
        self._new, self._made = NewThing(kind, ""), None
        self._boss = here.kind if here else next(iter(self.workspace.content.bosses), "")
        self.picker.start(self.workspace.project.root, IMPORTED_SUFFIXES)
        self.dialog.open(N_("New"))

    def draw(self) -> None:
        self._is_open = self.dialog.begin()
        if not self._is_open:
            return
        if self._made:
            self._draw_files(self._made)
        else:
            self._draw_form()
        is_confirmed = self.dialog.confirm(N_("Done") if self._made else N_("Make it"))
        if is_confirmed and (self._made or (self.dialog.attempt(self._make) and not self._made)):
            self.dialog.close()
        self.dialog.end(None if self._made else N_("Go back"))

    def _draw_form(self) -> None:
        content, ui, new = self.workspace.content, self.ui, self._new
        wants_name = imgui.is_window_appearing()
        for kind, label in zip(KINDS, flow_layout(NAMES[kind] for kind in KINDS), strict=True):
            if ui.toggle(label, kind == new.kind, scope="new"):
                new, self.dialog.problems, wants_name = NewThing(kind, new.name), (), True
        if wants_name:
            imgui.set_keyboard_focus_here()
        new = replace(new, name=ui.text_box(N_("Its name"), new.name))
        if new.kind == "skill":
            imgui.set_next_item_width(-1)
            self._boss = ui.combo("##new skill's boss", self._boss, content.bosses) or self._boss
        elif new.kind in TAKE_A_RIG:
            imgui.set_next_item_width(-1)
            borrowed = message(N_("Borrow another foe's rig"))
            if rig := ui.combo("##new rig", new.rig or borrowed, [borrowed, *foe_rigs(content)]):
                new = replace(new, rig="" if rig is borrowed else rig)
        elif new.kind == "rig":
            wrapped_text(_("Pick a file of Aseprite's, its export's .json, or a plain sheet."))
            self.picker.draw()
            if self.picker.path.suffix.lower() == ".png":
                new = replace(new, grid=ui.text_box(N_("The size of a frame, as in 32x48"), new.grid))
        self._new = new

    def _draw_files(self, made: Scaffold) -> None:
        for file in made.files:
            if self.ui.link(f"new {file}", verbatim(file), theme.ACCENT):
                open_in_text_editor(self.workspace, file, 1)
        wrapped_text(made.advice, theme.TEXT)

    def _make(self) -> None:
        new = replace(self._new, name="_".join(self._new.name.split()))
        if new.kind == "skill":
            new = replace(new, name=f"{self._boss}.{new.name}")
        elif new.kind == "rig":
            new = replace(new, source=self.picker.path, name=new.name or name_from(self.picker.path.stem))
        made = make_new(Project(self.workspace.project.root, plugins=self.workspace.project.loads_plugins), new)
        self._made, self._awaited = None if new.kind in SHOWN_IN_THE_GAME else made, new

    def before_ticks(self) -> None:
        if (new := self._awaited) and not self._is_open and self._show_new(new):
            self._awaited = None

    def _show_new(self, new: NewThing) -> bool:
        """Returns False for as long as the game has not loaded it."""
        content, name = self.game.next_content, new.name
        boss, _dot, skill = name.partition(".")
        files = {
            "boss": f"bosses.{name}.boss",
            "skill": f"bosses.{boss}.patterns.{skill}",
            "enemy": f"enemies.{name}",
            "form": f"forms.{name}",
            "weapon": f"weapons.{name}",
            "dialogue": f"dialogue.{name}",
            "plugin": f"plugins.{name}",
        }
        file, has_room = files.get(new.kind), new.kind in ("boss", "level")
        if (file and file not in content.tables) or (has_room and name not in content.levels):
            return False
        if file:
            self.navigator.show_setting(file)
        if has_room:
            self.game.send(LoadLevel(name))
            self.navigator.show_panel(NAMES[new.kind])
        elif new.kind == "enemy":
            self.art_drops.spawn(name)
        elif new.kind == "rig":
            self.art_drops.show_rig(name)
        return True
