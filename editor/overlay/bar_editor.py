"""Draws the bars of a skill or a move on a time ruler, and turns drags of them into edits."""

from dataclasses import dataclass

from imgui_bundle import imgui

from editor.analysis.refusals import format_ticks
from editor.analysis.skill_bars import STAGES_ROW, DragHandle, SkillBar
from editor.documents.messages import message, translated
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.track_editor import TrackEditor
from editor.overlay.widgets import em
from game.language import N_, _
from game.schema.declare import DT, ticks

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
    "cancel": theme.VIOLET,
}


@dataclass
class BarEditor:
    workspace: Workspace
    tracks: TrackEditor

    def __post_init__(self) -> None:
        self.selected_key = ""  # The key of the bar that was last clicked.

    def begin(self, bars: list[SkillBar], first_rows: tuple[str, ...] = (STAGES_ROW,)) -> int:
        """Draws the ruler and the bars, and returns how many rows they take. `tracks.end` must follow."""
        tracks = self.tracks
        rows = list(dict.fromkeys([*first_rows, *(bar.row for bar in bars)]))
        tracks.begin(
            max((bar.end for bar in bars), default=0) * 1.1 + 0.1, (0.1, 0.25, 0.5, 1, 2, 5, 20), " " + _("s"), em(4.5)
        )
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
        return len(rows)

    def _draw_bar(self, bar: SkillBar, row: int) -> None:
        length = ticks(bar.end - bar.start)
        tracks = self.tracks
        labels = f"{translated(bar.label)} {length}", bar.label, str(length)
        is_selected = bar.key == self.selected_key and bool(bar.move)
        tracks.bar(row, bar.start, bar.end, BAR_COLOURS[bar.kind], *labels, highlighted=is_selected)
        if bar.usual:
            low, high = (tracks.x(bar.start + time) for time in bar.usual)
            colour = theme.packed(theme.AMBER if bar.is_unusual else BAR_COLOURS[bar.kind])
            draw_list = imgui.get_window_draw_list()
            top = tracks.y(1.1 if bar.kind == "windup" else 1.45)
            draw_list.add_line((tracks.x(bar.start), top + em(0.18)), (low, top + em(0.18)), colour)
            draw_list.add_rect_filled((low - 1, top), (high + 1, top + em(0.4)), colour)

    def _drag_bar(
        self, name: str, index: int, bar: SkillBar, row: int, start: float, handles: tuple[DragHandle, ...]
    ) -> None:
        imgui.push_id(index)  # A skill may use one pattern twice.
        moved = self.tracks.drag_handle(name, row, start, bar.end, [it.value / it.rate for it in handles])
        imgui.pop_id()
        if imgui.is_item_activated():
            self.selected_key = bar.key
        if imgui.is_item_hovered() or imgui.is_item_active():
            length = bar.end - bar.start
            lines = [
                message(
                    N_("{label}: {length:.3g} s, {ticks}, from {start:.3g} s"),
                    label=bar.label,
                    length=length,
                    ticks=format_ticks(ticks(length)),
                    start=bar.start,
                )
            ]
            if bar.usual:
                lines.append(
                    message(N_("The template has {low:g} to {high:g} s."), low=bar.usual[0], high=bar.usual[1])
                )
            imgui.set_tooltip("\n".join(map(translated, lines)))
        if moved:
            # Only a stage may have a length of 0. For any other bar, 0 would mean that it never ends.
            min_ticks = 1 if handles == (bar.stretch,) and bar.row != STAGES_ROW else 0
            pairs = zip(handles, moved, strict=True)
            self.workspace.edit_all(
                {it.key: round(max(min_ticks, ticks(time)) * DT * it.rate, 3) for it, time in pairs}
            )
