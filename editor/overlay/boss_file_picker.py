"""The row of controls that picks a boss skill or sequence, copies it, and plays it once or in a loop."""

from dataclasses import dataclass

from imgui_bundle import imgui

from editor.analysis.rehearsal import Rehearsal
from editor.documents.new_files import copy_file
from editor.documents.workspace import Workspace
from editor.overlay.widgets import Widgets, em
from game.session.game import Game


def full_id_of(key: str) -> str:
    """The id that commands use for a skill or sequence: "ogre.quake" for "bosses.ogre.skills.quake"."""
    return ".".join(key.split(".")[1::2])


@dataclass
class BossFilePicker:
    game: Game
    workspace: Workspace
    rehearsal: Rehearsal
    ui: Widgets

    def draw(self, folder: str, previous_key: str) -> str:
        """Returns the key of the picked file in `folder`. The default is one that belongs to the boss in the room."""
        tables = self.workspace.edited_content.tables
        boss = self.game.state.room.boss
        noun = folder.removesuffix("s")
        keys = (name for name in tables if name.startswith("bosses.") and name.split(".")[2] == folder)
        key = previous_key
        if key not in tables:
            key = min(keys, key=lambda name: (not boss or name.split(".")[1] != boss.kind, name), default="")
        if not key:
            imgui.text_disabled(f"No boss has a {noun}.")
            return ""
        imgui.set_next_item_width(em(11))
        if picked := self.ui.combo(f"##{noun}", full_id_of(key), map(full_id_of, keys)):
            key = f"bosses.{picked.replace('.', f'.{folder}.')}"
        imgui.same_line()
        if name := self.ui.name_prompt(f"New {noun}…", "A copy of this one, called…"):
            key = copy_file(self.workspace, key, name) or key
        imgui.same_line()
        self._draw_play_buttons(noun, full_id_of(previous_key), full_id_of(key))
        return key

    def _draw_play_buttons(self, noun: str, previous_id: str, full_id: str) -> None:
        rehearsal = self.rehearsal
        if previous_id and previous_id != full_id and rehearsal.looping == previous_id:
            rehearsal.loop(self.game, full_id)
        if self.ui.button(f"Play once##{noun}"):
            rehearsal.perform(self.game, full_id)
        imgui.same_line()
        if self.ui.toggle(f"Loop##{noun}", rehearsal.looping == full_id):
            rehearsal.loop(self.game, "" if rehearsal.looping == full_id else full_id)
        imgui.set_item_tooltip("The boss does nothing else, and the player cannot be hurt.")
