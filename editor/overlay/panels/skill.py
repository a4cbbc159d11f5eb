"""A boss's skill on a timeline: stages, hitboxes, poise, windows and arena events, as bars to drag."""

from imgui_bundle import imgui

from editor.analysis.skill_bars import Bar, Handle, bars_of, boxes_of, patterns_of, playhead
from editor.overlay import theme
from editor.overlay.bench import Bench, Panel
from editor.overlay.boss_files import pick_boss_file
from editor.overlay.forms import Form
from editor.overlay.tracks import Tracks
from editor.overlay.verdicts import draw_answers, draw_verdict
from editor.overlay.widgets import choose, em, line_to_click, wrapped
from game.schema.bosses import NEVER_DRAWN, Phase, Skill
from game.schema.declare import DT, ticks

COLOURS = {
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


class SkillTimeline(Panel):
    title, side = "Skill", "bottom"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.key = ""
        self.opened = ""  # The key of what has its fields showing.
        self._tracks, self._form = Tracks(bench), Form(bench)

    def draw(self) -> None:
        bench, last = self.bench, self.key
        self.key = key = pick_boss_file(bench, "skills", self.key)
        if not key:
            return
        self._offer_to_a_phase()
        if key != last:
            bench.point_to(key)
        if key != last or not self._form.setting(self.opened):
            self.opened = next((name for name, _ in patterns_of(bench.workspace.edited_content, key)), key)
        imgui.begin_child("bars", (imgui.get_content_region_avail().x * 0.66, 0))
        self._bars()
        imgui.end_child()
        imgui.same_line()
        imgui.begin_child("fields")
        draw_verdict(bench, ".".join(key.split(".")[1::2]))
        if line_to_click(bench, "opened", self.opened.split(".", 2)[2], theme.DIM):
            bench.point_to(self.opened)
        imgui.set_item_tooltip("Show it in the Tuning panel.")
        self._form.draw(self.opened, scope="skill ")
        imgui.end_child()

    def _offer_to_a_phase(self) -> None:
        workspace, (_, boss, _, name) = self.bench.workspace, self.key.split(".")
        phases = workspace.edited_content.folder(f"bosses.{boss}.phases", Phase)
        without = [each for each, phase in phases.items() if all(choice.id != name for choice in phase.choices)]
        if without and workspace.edited_content.one(self.key, Skill).category not in NEVER_DRAWN:
            imgui.same_line()
            imgui.set_next_item_width(em(8))
            if phase := choose(self.bench, "##phase", "Add to a phase", without):
                choices = f"bosses.{boss}.phases.{phase}.choices"
                workspace.edit(choices, [*workspace.raw_value(choices), {"id": name}])
            if len(without) == len(phases):
                imgui.same_line()
                imgui.text_disabled("No phase draws it.")

    def _bars(self) -> None:
        bench, tracks, content, boss = self.bench, self._tracks, self.bench.workspace.edited_content, None
        bars, (_, kind, _, name) = bars_of(content, self.key), self.key.split(".")
        if (here := bench.game.state.room.boss) and here.kind == kind:
            bench.boxes |= {key: (box, here) for key, box in boxes_of(content, self.key).items()}
            boss = here if here.skill and here.skill.skill == name else None
        rows = list(dict.fromkeys(["stages", "template", *(bar.row for bar in bars)]))
        tracks.begin(max((bar.end for bar in bars), default=0) * 1.1 + 0.1, (0.1, 0.25, 0.5, 1, 2, 5), " s", em(4.5))
        for index, row in enumerate(rows):
            tracks.row(index, row)
        for bar in bars:
            self._paint(bar, rows.index(bar.row))
        # An end is offered before the bars that it lies between, and of ends that coincide the last.
        for index, bar in reversed(list(enumerate(bars))):
            if bar.stretch:
                self._grip(f"{bar.stretch.key} end", index, bar, rows.index(bar.row), bar.end, (bar.stretch,))
        for index, bar in enumerate(bars):
            self._grip(f"{bar.key} {bar.kind}", index, bar, rows.index(bar.row), bar.start, bar.move)
        count = draw_answers(bench, f"{kind}.{name}", tracks, len(rows))
        tracks.end(count, playhead(bars, boss) if boss and bars else None)
        files = tuple(f"{each}." for each in (self.key, *(key for key, _ in patterns_of(content, self.key))))
        for problem in bench.workspace.problems:
            if f"{problem.key}.".startswith(files):
                wrapped(problem.message, theme.RED if problem.severity == "error" else theme.AMBER)

    def _paint(self, bar: Bar, row: int) -> None:
        length, tracks = ticks(bar.end - bar.start), self._tracks
        labels = f"{bar.label} {length}", bar.label, str(length)
        tracks.bar(row, bar.start, bar.end, COLOURS[bar.kind], *labels, lit=bar.key == self.opened and bool(bar.move))
        if bar.usual:
            low, high = (tracks.x(bar.start + time) for time in bar.usual)
            colour, pen = theme.ink(theme.AMBER if bar.is_unusual else COLOURS[bar.kind]), imgui.get_window_draw_list()
            top = tracks.y(1.1 if bar.kind == "windup" else 1.45)
            pen.add_line((tracks.x(bar.start), top + em(0.18)), (low, top + em(0.18)), colour)
            pen.add_rect_filled((low - 1, top), (high + 1, top + em(0.4)), colour)

    def _grip(self, name: str, index: int, bar: Bar, row: int, start: float, handles: tuple[Handle, ...]) -> None:
        imgui.push_id(index)  # A skill may use one pattern twice.
        moved = self._tracks.grip(name, row, start, bar.end, [each.value for each in handles])
        imgui.pop_id()
        if imgui.is_item_activated():
            self.opened = bar.key
        if imgui.is_item_hovered() or imgui.is_item_active():
            usual = f"\nThe template has {bar.usual[0]:g} to {bar.usual[1]:g} s." if bar.usual else ""
            length = bar.end - bar.start
            imgui.set_tooltip(f"{bar.label}: {length:.3g} s, {ticks(length)} ticks, from {bar.start:.3g} s{usual}")
        if moved:
            least = handles == (bar.stretch,) and bar.row != "stages"  # A length of 0 would mean no end at all.
            times = [round(max(least, ticks(time)) * DT, 3) for time in moved]
            self.bench.workspace.edit_all({each.key: time for each, time in zip(handles, times, strict=True)})


PANEL = SkillTimeline
