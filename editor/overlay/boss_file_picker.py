"""The row of controls that picks a boss skill or sequence, copies it, and plays it once or in a loop."""

from collections.abc import Iterator
from dataclasses import dataclass

from imgui_bundle import imgui

from editor.analysis.skill_preview import SkillPreview
from editor.documents.new_files import copy_file
from editor.documents.workspace import Workspace
from editor.overlay.selection import BossFolder, Selection
from editor.overlay.widgets import Widgets, em, wrapped_text
from game.language import N_, _
from game.session.game import Game


def full_id_of(key: str) -> str:
    """The id that commands use for a skill or sequence: "ogre.quake" for "bosses.ogre.skills.quake"."""
    return ".".join(key.split(".")[1::2])


@dataclass
class BossFilePicker:
    game: Game
    workspace: Workspace
    selection: Selection
    skill_preview: SkillPreview
    ui: Widgets

    def __post_init__(self) -> None:
        self._room_boss = ""  # The kind of the boss that was in the room when this was last drawn.

    def draw(self, folder: BossFolder) -> str:
        """Returns the key of the selected file in `folder`, or "" if no boss has one."""
        noun = folder.removesuffix("s")
        key = previous_key = self._selected_key(folder)
        if not key:
            wrapped_text(_("No boss has a skill.") if folder == "skills" else _("No boss has a sequence."))
            return ""
        imgui.set_next_item_width(em(11))
        if picked := self.ui.combo(f"##{noun}", full_id_of(key), map(full_id_of, self._keys_in(folder))):
            key = f"bosses.{picked.replace('.', f'.{folder}.')}"
        imgui.same_line()
        label = N_("New skill…") if folder == "skills" else N_("New sequence…")
        if name := self.ui.name_prompt(label, N_("A copy of this one, called…")):
            key = copy_file(self.workspace, key, name) or key
        self.selection.boss_files[folder] = key
        if key != previous_key and self.skill_preview.looping == full_id_of(previous_key):
            self.skill_preview.loop(self.game, full_id_of(key))
        imgui.same_line()
        self._draw_play_buttons(noun, full_id_of(key))
        return key

    def _keys_in(self, folder: BossFolder) -> Iterator[str]:
        tables = self.workspace.edited_content.tables
        return (key for key in tables if key.startswith("bosses.") and key.split(".")[2] == folder)

    def _selected_key(self, folder: BossFolder) -> str:
        """The selected file. If there is none, or another boss has entered the room, one of the room's boss's."""
        key = self.selection.boss_files[folder]
        boss = self.game.state.room.nearest_boss()
        room_boss = boss.kind if boss else ""
        is_outdated = room_boss not in ("", self._room_boss) and not key.startswith(f"bosses.{room_boss}.")
        self._room_boss = room_boss
        if key in self.workspace.edited_content.tables and not is_outdated:
            return key
        return min(self._keys_in(folder), key=lambda key: (key.split(".")[1] != room_boss, key), default="")

    def _draw_play_buttons(self, noun: str, full_id: str) -> None:
        skill_preview = self.skill_preview
        if self.ui.button(N_("Play once"), noun):
            skill_preview.perform(self.game, full_id)
        imgui.same_line()
        if self.ui.toggle(N_("Loop"), skill_preview.looping == full_id, scope=noun):
            skill_preview.loop(self.game, "" if skill_preview.looping == full_id else full_id)
        imgui.set_item_tooltip(_("The boss does nothing else, and the player cannot be hurt."))
