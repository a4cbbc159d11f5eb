"""The Lab panel: bot fights, the searches and playtest summaries, all under the unsaved tuning."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from editor.analysis.fights.comparison import Subject
from editor.analysis.fights.fight import FightSetup
from editor.analysis.fights.fight_batch import Sweep
from editor.analysis.lab import Lab
from editor.analysis.playtests.difficulties import difficulties_of
from editor.analysis.summaries.html_page import to_html
from editor.analysis.summaries.parts import Summary
from editor.documents.messages import Message, message, message_of
from editor.documents.presets import save_as_preset
from editor.documents.search import setting_at
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.actions import EditorAction
from editor.overlay.job_controls import JobControls
from editor.overlay.lab_summary import LabSummaryView
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.widgets import Widgets, em, flow_layout, wrapped_text
from game.app.reports import new_report_path, reports_folder
from game.language import N_, _
from game.loading.files import write_atomically
from game.loading.problems import BadInput
from game.schema.bots import BotProfile
from game.session.game import Game

FIGHT_COUNTS: dict[str, int] = {
    Message.ngettext("{count} fight", "{count} fights", count): count for count in (5, 20, 100, 500, 2000)
}
COMPARISONS: dict[str, list[Subject]] = {
    message(N_("Compare…")): [],
    message(N_("Forms")): ["forms"],
    message(N_("Moves")): ["moves"],
    message(N_("Charms")): ["charms"],
}
SWEEP_HINT = N_("Sweep KEY=FROM:TO:STEPS")
RANGES_HINT = N_("Settings, as KEY=FROM:TO")
GOALS_HINT = N_("Goals, as win_rate=0.6 win_seconds=90")
FOLDER_HINT = N_("A folder of recordings (default: your reports)")
PAGE_HELP = {
    N_("Fights"): N_(
        "A bot fights the boss under today's tuning, saved or not. Click a run to open it on the timeline."
    ),
    N_("Fairness"): N_("Searches for the answers to each of the boss's skills. Click one to open it on the timeline."),
    N_("Exploits"): N_("Searches for mindless ways to win, and for safe places. Click one to open it on the timeline."),
    N_("Tune"): N_("Searches for the least change of some settings that meets your goals. Put spaces between several."),
    N_("Playtests"): N_("Adds up people's recordings, and draws their deaths over each level."),
}


@dataclass
class LabPanel(Panel):
    title = N_("Lab")
    side = "bottom"

    game: Game
    workspace: Workspace
    lab: Lab
    navigator: Navigator
    job_controls: JobControls
    summary_view: LabSummaryView
    ui: Widgets

    def __post_init__(self) -> None:
        self.page = "Fights"
        self.bot = "average"
        self.runs = next(label for label, count in FIGHT_COUNTS.items() if count == 20)
        self.comparison = next(iter(COMPARISONS))
        self.sweep = ""
        self.ranges = ""
        self.goals = "win_rate=0.6"
        self.folder = ""
        self._picked_boss = ""
        self._report_path = ""  # The path of the report that was last written.
        self._selected_parts = dict.fromkeys(PAGE_HELP, "")  # For each page, the title of the selected table or plot.
        jobs = self.lab.fights, self.lab.fairness, self.lab.exploits, self.lab.tuning, self.lab.playtests
        self._jobs = dict(zip(PAGE_HELP, jobs, strict=True))

    @property
    def boss(self) -> str:
        """The boss that was picked, or else the boss of this room, or else the first boss."""
        bosses = self.workspace.content.bosses
        room = self.game.state.room
        here = room.nearest_boss()
        candidates = self._picked_boss, here.kind if here else room.world.level, *bosses
        return next((name for name in candidates if name in bosses), "")

    def actions(self) -> Iterator[EditorAction]:
        yield EditorAction(N_("Have a bot fight the boss"), partial(self._start, "Fights"))
        yield EditorAction(N_("Check the boss's fairness"), partial(self._start, "Fairness"))
        yield EditorAction(N_("Search for exploits"), partial(self._start, "Exploits"))

    def close(self) -> None:
        self.lab.close()

    def _start(self, page: str) -> None:
        lab = self.lab
        content = self.workspace.content
        self.page = page
        self._report_path = ""
        self.navigator.show_panel(self.title)
        if page == "Fairness":
            lab.judge(content, self.boss)
        elif page == "Tune":
            lab.tune(content, FightSetup(self.boss, self.bot, 0), self.ranges, self.goals)
        elif page == "Exploits":
            lab.find_exploits(content, self.boss)
        elif page == "Playtests":
            lab.study(
                content,
                Path(self.folder.strip(" \"'") or reports_folder()),
                difficulties_of(self.workspace.project.sources),
            )
        else:
            try:
                subjects = COMPARISONS[self.comparison]
                sweep = Sweep.parse(self.sweep) if self.sweep.strip() and not subjects else None
                lab.simulate(content, FightSetup(self.boss, self.bot, 0), FIGHT_COUNTS[self.runs], sweep, subjects)
            except BadInput as error:
                lab.fights.error = message_of(error)

    def draw(self) -> None:
        for page in flow_layout(PAGE_HELP):
            if self.ui.toggle(page, page == self.page):
                self.page = page
                self._report_path = ""
                self.lab.latest = self._jobs[page]
        job = self._jobs[self.page]
        imgui.same_line(0, em())
        if self.job_controls.start_button(job, N_("Start"), "lab"):
            self._start(self.page)
        if (summary := job.result) and not job.is_running:
            imgui.same_line()
            if self.ui.button(N_("Write a report")):
                self._write_report(summary)
        self._draw_options()
        if self._report_path and self.ui.link(
            "report", message(N_("{path} (click to copy)"), path=self._report_path), theme.GREEN
        ):
            imgui.set_clipboard_text(self._report_path)
            self._report_path = ""
        self.job_controls.draw_status(job)
        if self.lab.replayed_fight.is_running:
            self.job_controls.start_button(self.lab.replayed_fight, "", "opening")
        if summary:
            self._selected_parts[self.page] = self.summary_view.draw(summary, self._selected_parts[self.page])
        else:
            wrapped_text(_(PAGE_HELP[self.page]))

    def _draw_options(self) -> None:
        content = self.workspace.content
        if self.page == "Playtests":
            self.folder = self.ui.text_box(FOLDER_HINT, self.folder)
            return
        imgui.set_next_item_width(em(7))
        self._picked_boss = self.ui.combo("##lab boss", self.boss, content.bosses) or self._picked_boss
        if self.page in ("Fights", "Tune"):
            imgui.same_line()
            imgui.set_next_item_width(em(5))
            self.bot = self.ui.combo("##bot", self.bot, self._bot_names()) or self.bot
        if self.page == "Tune":
            self._draw_tuning_options()
        if self.page == "Fights":
            imgui.same_line()
            imgui.set_next_item_width(em(5.5))
            self.runs = self.ui.combo("##runs", self.runs, FIGHT_COUNTS) or self.runs
            imgui.same_line()
            imgui.set_next_item_width(em(6.5))
            self.comparison = self.ui.combo("##compare", self.comparison, COMPARISONS) or self.comparison
        if self.page == "Fights" and not COMPARISONS[self.comparison]:
            if self.ui.button(N_("Sweep…")):
                self.sweep = f"{suggested}:5" if (suggested := self._suggested_range()) else self.sweep
            imgui.set_item_tooltip(_("Sweep a number with an unsaved change, or else the boss's HP."))
            imgui.same_line()
            self.sweep = self.ui.text_box(SWEEP_HINT, self.sweep)

    def _bot_names(self) -> Iterator[str]:
        yield from self.workspace.content.folder("bots", BotProfile)

    def _draw_tuning_options(self) -> None:
        imgui.same_line()
        self.goals = self.ui.text_box(GOALS_HINT, self.goals)
        if self.ui.button(N_("Vary…")):
            self.ranges = " ".join(dict.fromkeys([*self.ranges.split(), self._suggested_range()]))
        imgui.set_item_tooltip(_("Add a number with an unsaved change, or else the boss's HP."))
        imgui.same_line()
        self.ranges = self.ui.text_box(RANGES_HINT, self.ranges)
        if self.lab.tuned_values and not self.lab.tuning.is_running:
            name = self.ui.name_prompt(N_("Save the answer as a preset…"), N_("A name for it"))
            if name and self.workspace.edit_all(self.lab.tuned_values) and save_as_preset(self.workspace, name):
                self.navigator.show_panel("Presets")

    def _suggested_range(self) -> str:
        for key in (*(change.key for change in reversed(self.workspace.changes)), f"bosses.{self.boss}.boss.hp"):
            setting = setting_at(self.workspace.content, key)
            if setting and setting.value and (limits := setting.type.limits):
                low, high = (max(limits.low, min(limits.high, setting.value * share)) for share in (0.5, 1.5))
                return f"{key}={low:g}:{high:g}"
        return ""

    def _write_report(self, summary: Summary) -> None:
        try:
            write_atomically(path := new_report_path(self.page.lower(), ".html"), to_html(summary))
            self._report_path = str(path)
        except OSError as error:
            self._jobs[self.page].error = f"{error.filename}: {error.strerror}."


PANEL = LabPanel
