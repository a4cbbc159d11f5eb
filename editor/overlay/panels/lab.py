"""The balance lab: bots' fights, the fairness check and people's playtests, under the unsaved tuning."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from editor.analysis.fights.fight import Match
from editor.analysis.fights.simulation import Sweep
from editor.analysis.summaries.page import page_of
from editor.analysis.summaries.parts import Summary
from editor.documents.search import setting_at
from editor.overlay import theme
from editor.overlay.bench import Action, Bench, Panel
from editor.overlay.jobs import starts, tell_of
from editor.overlay.layout import flow
from editor.overlay.summaries import draw_summary
from editor.overlay.widgets import choose, em, line_to_click, text_box, toggle, wrapped
from game.app.reports import new_path, reports_folder
from game.loading.problems import BadInput
from game.schema.bots import BotProfile

RUNS = {f"{count} fights": count for count in (5, 20, 100, 500, 2000)}
SWEEP, FOLDER = "Sweep KEY=FROM:TO:STEPS", "A folder of recordings (default: your reports)"
IDLE = {
    "Fights": "A bot fights the boss under today's tuning, saved or not. Click a run to open it on the timeline.",
    "Fairness": "Searches for the answers to each of the boss's skills. Click one to open it on the timeline.",
    "Playtests": "Adds up people's recordings, and draws their deaths over each level.",
}


class LabPanel(Panel):
    title, side = "Lab", "bottom"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.page, self.bot, self.runs, self.sweep, self.folder = "Fights", "average", "20 fights", "", ""
        self._boss = self._written = ""
        self._parts = dict.fromkeys(IDLE, "")  # The title of the one that shows on each page.
        self._jobs = dict(zip(IDLE, (bench.lab.fights, bench.lab.fairness, bench.lab.playtests), strict=True))

    @property
    def boss(self) -> str:
        """The one that was picked, or else the one in this room, or else the first."""
        known = self.bench.workspace.content.bosses
        return next(
            (each for each in (self._boss, self.bench.game.state.room.world.level, *known) if each in known), ""
        )

    def actions(self) -> Iterator[Action]:
        yield Action("Have a bot fight the boss", partial(self._start, "Fights"))
        yield Action("Check the boss's fairness", partial(self._start, "Fairness"))

    def close(self) -> None:
        self.bench.lab.close()

    def _start(self, page: str) -> None:
        lab, content = self.bench.lab, self.bench.workspace.content
        self.page, self._written = page, ""
        self.bench.show(self.title)
        if page == "Fairness":
            lab.judge(content, self.boss)
        elif page == "Playtests":
            lab.study(content, Path(self.folder.strip(" \"'") or reports_folder()))
        else:
            try:
                sweep = Sweep.parse(self.sweep) if self.sweep.strip() else None
                lab.simulate(content, Match(self.boss, self.bot, 0), RUNS[self.runs], sweep)
            except BadInput as bad:
                lab.fights.error = str(bad)

    def draw(self) -> None:
        bench = self.bench
        for page in flow(IDLE):
            if toggle(bench, page, page == self.page):
                self.page, self._written, bench.lab.latest = page, "", self._jobs[page]
        job = self._jobs[self.page]
        imgui.same_line(0, em())
        if starts(bench, job, "Start##lab"):
            self._start(self.page)
        if (summary := job.result) and not job.is_running:
            imgui.same_line()
            if bench.button("Write a report"):
                self._write(summary)
        self._choices()
        if self._written and line_to_click(bench, "report", f"{self._written} (click to copy)", theme.GREEN):
            imgui.set_clipboard_text(self._written)
            self._written = ""
        tell_of(bench, job)
        if bench.lab.refight.is_running:
            starts(bench, bench.lab.refight, "##opening")
        if summary:
            self._parts[self.page] = draw_summary(bench, summary, self._parts[self.page])
        else:
            wrapped(IDLE[self.page])

    def _choices(self) -> None:
        bench, content = self.bench, self.bench.workspace.content
        if self.page == "Playtests":
            self.folder = text_box(bench, FOLDER, self.folder)
            return
        imgui.set_next_item_width(em(7))
        self._boss = choose(bench, "##lab boss", self.boss, content.bosses) or self._boss
        if self.page == "Fights":
            imgui.same_line()
            imgui.set_next_item_width(em(5))
            self.bot = choose(bench, "##bot", self.bot, self._bots()) or self.bot
            imgui.same_line()
            imgui.set_next_item_width(em(5.5))
            self.runs = choose(bench, "##runs", self.runs, RUNS) or self.runs
            imgui.same_line()
            if bench.button("Sweep…"):
                self._suggest_sweep()
            imgui.set_item_tooltip("Sweep a number with an unsaved change, or else the boss's HP.")
            imgui.same_line()
            self.sweep = text_box(bench, SWEEP, self.sweep)

    def _bots(self) -> Iterator[str]:
        yield from self.bench.workspace.content.folder("bots", BotProfile)

    def _suggest_sweep(self) -> None:
        workspace = self.bench.workspace
        for key in (*(each.key for each in reversed(workspace.changes)), f"bosses.{self.boss}.boss.hp"):
            if (setting := setting_at(workspace.content, key)) and (limits := setting.shape.limits) and setting.value:
                low, high = (max(limits.low, min(limits.high, setting.value * share)) for share in (0.5, 1.5))
                self.sweep = f"{key}={low:g}:{high:g}:5"
                return

    def _write(self, summary: Summary) -> None:
        try:
            (path := new_path(self.page.lower(), ".html")).write_text(page_of(summary), encoding="utf-8")
            self._written = str(path)
        except OSError as error:
            self._jobs[self.page].error = f"{error.filename}: {error.strerror}."


PANEL = LabPanel
