"""Picks one of the bosses' skills or sequences, or makes another, and has it performed."""

from imgui_bundle import imgui

from editor.documents.new_files import copy_file
from editor.overlay.bench import Bench
from editor.overlay.widgets import ask_name, choose, em, toggle


def pick_boss_file(bench: Bench, folder: str, key: str) -> str:
    """Returns the key of the file that is now chosen: at first one of the boss in the room."""
    tables, boss, noun = bench.workspace.edited_content.tables, bench.game.state.room.boss, folder.removesuffix("s")
    last, keys = key, (name for name in tables if name.startswith("bosses.") and name.split(".")[2] == folder)
    if key not in tables:
        key = min(keys, key=lambda name: (not boss or name.split(".")[1] != boss.kind, name), default="")
    if not key:
        imgui.text_disabled(f"No boss has a {noun}.")
        return ""
    imgui.set_next_item_width(em(11))
    if chosen := choose(bench, f"##{noun}", _id_of(key), map(_id_of, keys)):
        key = f"bosses.{chosen.replace('.', f'.{folder}.')}"
    imgui.same_line()
    if name := ask_name(bench, f"New {noun}…", "A copy of this one, called…"):
        key = copy_file(bench.workspace, key, name) or key
    imgui.same_line()
    _rehearse(bench, noun, _id_of(last), _id_of(key))
    return key


def _rehearse(bench: Bench, noun: str, last: str, full_id: str) -> None:
    rehearsal = bench.rehearsal
    if last != full_id and last and rehearsal.looping == last:
        rehearsal.loop(bench.game, full_id)
    if bench.button(f"Play once##{noun}"):
        rehearsal.perform(bench.game, full_id)
    imgui.same_line()
    if toggle(bench, f"Loop##{noun}", rehearsal.looping == full_id):
        rehearsal.loop(bench.game, "" if rehearsal.looping == full_id else full_id)
    imgui.set_item_tooltip("The boss does nothing else, and the player cannot be hurt.")


def _id_of(key: str) -> str:
    return ".".join(key.split(".")[1::2])
