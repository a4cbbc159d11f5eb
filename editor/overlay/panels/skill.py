"""The Skill panel: a boss skill's stages, hitboxes, poise, windows and arena events, as bars to drag in time."""

from dataclasses import dataclass

from imgui_bundle import imgui

from editor.analysis.skill_bars import Bar, Handle, bars_of, boxes_of, patterns_of, playhead
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.boss_file_picker import BossFilePicker, full_id_of
from editor.overlay.fairness_view import FairnessView
from editor.overlay.game_view import GameView
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.settings_form import SettingsForm
from editor.overlay.track_editor import TrackEditor
from editor.overlay.widgets import Widgets, begin_scroll_area, em, wrapped_text
from game.schema.bosses import NEVER_DRAWN, Phase, Skill
from game.schema.declare import DT, ticks
from game.session.game import Game

BAR_COLOURS = {
    "telegraph": theme.TEAL,
    "windup": theme.GREEN,
    "active": theme.RED,
    "recovery": theme.BLUE,
    "hitbox": theme.RED,
    "effect": theme.TEXT,
    "poise": theme.DIM,
    "window": theme.AMBER,
    "arena": theme.VIOLET,
}


@dataclass
class SkillPanel(Panel):
    title = "Skill"
    side = "bottom"

    game: Game
    workspace: Workspace
    game_view: GameView
    navigator: Navigator
    picker: BossFilePicker
    fairness: FairnessView
    tracks: TrackEditor
    form: SettingsForm
    ui: Widgets

    def __post_init__(self) -> None:
        self.key = ""
        self.selected_key = ""  # The key of the pattern, effect or window whose fields are shown.

    def draw(self) -> None:
        previous_key = self.key
        self.key = key = self.picker.draw("skills")
        if not key:
            return
        self._draw_phase_picker()
        if key != previous_key:
            self.navigator.show_setting(key)
        if key != previous_key or not self.form.setting(self.selected_key):
            self.selected_key = next((name for name, _ in patterns_of(self.workspace.edited_content, key)), key)
        begin_scroll_area("bars", imgui.get_content_region_avail().x * 0.66)
        self._draw_bars()
        imgui.end_child()
        imgui.same_line()
        begin_scroll_area("fields")
        self.fairness.draw_verdict(full_id_of(key))
        if self.ui.link("opened", self.selected_key.split(".", 2)[2], theme.DIM):
            self.navigator.show_setting(self.selected_key)
        imgui.set_item_tooltip("Show it in the Tuning panel.")
        self.form.draw(self.selected_key, scope="skill ")
        imgui.end_child()

    def _draw_phase_picker(self) -> None:
        workspace = self.workspace
        _, boss, _, name = self.key.split(".")
        phases = workspace.edited_content.folder(f"bosses.{boss}.phases", Phase)
        phases_without_skill = [
            phase_id for phase_id, phase in phases.items() if all(choice.id != name for choice in phase.choices)
        ]
        if phases_without_skill and workspace.edited_content.one(self.key, Skill).category not in NEVER_DRAWN:
            imgui.same_line()
            imgui.set_next_item_width(em(8))
            if phase := self.ui.combo("##phase", "Add to a phase", phases_without_skill):
                choices = f"bosses.{boss}.phases.{phase}.choices"
                workspace.edit(choices, [*workspace.raw_value(choices), {"id": name}])
            if len(phases_without_skill) == len(phases):
                imgui.same_line()
                imgui.text_disabled("No phase draws it.")

    def _draw_bars(self) -> None:
        tracks = self.tracks
        content = self.workspace.edited_content
        performing_boss = None
        bars = bars_of(content, self.key)
        _, kind, _, name = self.key.split(".")
        if (room_boss := self.game.state.room.boss) and room_boss.kind == kind:
            self.game_view.editable_boxes |= {key: (box, room_boss) for key, box in boxes_of(content, self.key).items()}
            performing_boss = room_boss if room_boss.skill and room_boss.skill.skill == name else None
        rows = list(dict.fromkeys(["stages", "template", *(bar.row for bar in bars)]))
        tracks.begin(max((bar.end for bar in bars), default=0) * 1.1 + 0.1, (0.1, 0.25, 0.5, 1, 2, 5), " s", em(4.5))
        for index, row in enumerate(rows):
            tracks.row(index, row)
        for bar in bars:
            self._draw_bar(bar, rows.index(bar.row))
        # ImGui gives a click to the first handle: ends before bars, and the last of ends that coincide.
        for index, bar in reversed(list(enumerate(bars))):
            if bar.stretch:
                self._drag_bar(f"{bar.stretch.key} end", index, bar, rows.index(bar.row), bar.end, (bar.stretch,))
        for index, bar in enumerate(bars):
            self._drag_bar(f"{bar.key} {bar.kind}", index, bar, rows.index(bar.row), bar.start, bar.move)
        row_count = self.fairness.draw_answers(f"{kind}.{name}", tracks, len(rows))
        tracks.end(row_count, playhead(bars, performing_boss) if performing_boss and bars else None)
        files = tuple(f"{file}." for file in (self.key, *(key for key, _ in patterns_of(content, self.key))))
        for problem in self.workspace.problems:
            if f"{problem.key}.".startswith(files):
                wrapped_text(problem.message, theme.RED if problem.severity == "error" else theme.AMBER)

    def _draw_bar(self, bar: Bar, row: int) -> None:
        length = ticks(bar.end - bar.start)
        tracks = self.tracks
        labels = f"{bar.label} {length}", bar.label, str(length)
        is_selected = bar.key == self.selected_key and bool(bar.move)
        tracks.bar(row, bar.start, bar.end, BAR_COLOURS[bar.kind], *labels, highlighted=is_selected)
        if bar.usual:
            low, high = (tracks.x(bar.start + time) for time in bar.usual)
            colour = theme.packed(theme.AMBER if bar.is_unusual else BAR_COLOURS[bar.kind])
            draw_list = imgui.get_window_draw_list()
            top = tracks.y(1.1 if bar.kind == "windup" else 1.45)
            draw_list.add_line((tracks.x(bar.start), top + em(0.18)), (low, top + em(0.18)), colour)
            draw_list.add_rect_filled((low - 1, top), (high + 1, top + em(0.4)), colour)

    def _drag_bar(self, name: str, index: int, bar: Bar, row: int, start: float, handles: tuple[Handle, ...]) -> None:
        imgui.push_id(index)  # A skill may use one pattern twice.
        moved = self.tracks.drag_handle(name, row, start, bar.end, [handle.value for handle in handles])
        imgui.pop_id()
        if imgui.is_item_activated():
            self.selected_key = bar.key
        if imgui.is_item_hovered() or imgui.is_item_active():
            usual = f"\nThe template has {bar.usual[0]:g} to {bar.usual[1]:g} s." if bar.usual else ""
            length = bar.end - bar.start
            imgui.set_tooltip(f"{bar.label}: {length:.3g} s, {ticks(length)} ticks, from {bar.start:.3g} s{usual}")
        if moved:
            # Only a stage may have a length of 0. For any other bar, 0 would mean that it never ends.
            min_ticks = 1 if handles == (bar.stretch,) and bar.row != "stages" else 0
            times = [round(max(min_ticks, ticks(time)) * DT, 3) for time in moved]
            self.workspace.edit_all({handle.key: time for handle, time in zip(handles, times, strict=True)})


PANEL = SkillPanel
