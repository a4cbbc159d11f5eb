"""The Timeline panel: go to any tick, see how it would play under the current tuning, and take over from there."""

from bisect import insort
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.actions import EditorAction
from editor.overlay.auto_camera import AutoCamera
from editor.overlay.gizmos.trails import ghost_colour
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.replay_opener import ReplayOpener
from editor.overlay.timeline_bar import TimelineBar, format_time
from editor.overlay.timeline_controller import TimelineController
from editor.overlay.widgets import Widgets, begin_scroll_area, em, flow_layout, wrapped_text
from game.app.reports import list_reports, new_report_path
from game.app.window import GameWindow
from game.loading.files import write_atomically
from game.loading.problems import BadInput
from game.loading.project import Project
from game.schema.declare import ticks
from game.session.game import Game
from game.session.marks import TimelineMark
from game.session.recordings.export import export_script, export_warning
from game.session.recordings.writing import write_recording

TRAIL_LENGTHS = {f"{seconds} s trail": ticks(seconds) for seconds in (1, 3, 10, 30)}
REWIND_TICKS = ticks(2)
MAX_CONTRAST_LINES = 12
MAX_LISTED_REPORTS = 15
HELP = "Scrub back and change a number: the same input runs again, and its trail shows beside the original."


@dataclass
class TimelinePanel(Panel):
    title = "Timeline"
    side = "bottom"

    game: Game
    workspace: Workspace
    timeline: TimelineController
    camera: AutoCamera
    window: GameWindow
    replays: ReplayOpener
    navigator: Navigator
    timeline_bar: TimelineBar
    ui: Widgets

    def __post_init__(self) -> None:
        self._written_path: Path | None = None
        self.window.push_handlers(on_file_drop=self._on_file_drop)

    def actions(self) -> Iterator[EditorAction]:
        timeline = self.timeline
        game = self.game
        yield EditorAction("Rewind two seconds", partial(self._skip, -REWIND_TICKS), "F3")
        yield EditorAction("Go back one tick", partial(self._skip, -1), "Comma")
        yield EditorAction("Go on one tick", partial(self._skip, 1), "Period")
        yield EditorAction("Go back to the last mark", partial(self._go_to_next_mark, -1), "Bracketleft")
        yield EditorAction("Go on to the next mark", partial(self._go_to_next_mark, 1), "Bracketright")
        yield EditorAction("Play the logged input under today's tuning", self._rerun_to_end, "F9")
        yield EditorAction("Loop the stretch", self._toggle_loop, "F10")
        yield EditorAction("Take over from here", timeline.take_over)
        yield EditorAction("Add a bookmark", partial(self._add_bookmark, "bookmark"), "Ctrl+B")
        yield EditorAction("Fit the trails in the view", self.camera.fit_trails)
        yield EditorAction("Save a recording", partial(self._run_file_operation, self._save_recording))
        yield EditorAction(
            "Export the stretch as an input script", partial(self._run_file_operation, self._export_script)
        )
        if former_log := game.former_log:
            yield EditorAction(
                "Go back to the other timeline", partial(self.replays.go_to, game.state.tick, former_log)
            )
        for mark in timeline.log.marks:
            if mark.kind == "bookmark":
                yield EditorAction(
                    f"Go to {mark.label} at {format_time(mark.tick)}", partial(self.replays.go_to, mark.tick)
                )

    # Actions.

    def _skip(self, count: int) -> None:
        self.replays.go_to(self.game.state.tick + count)

    def _go_to_next_mark(self, direction: int) -> None:
        log = self.timeline.log
        now = self.game.state.tick
        stops = [log.start, log.end, *(mark.tick for mark in log.marks), *log.commands]
        stops += [tick for tick in log.patches if tick - 1 not in log.patches]  # A slider's drag counts as one stop.
        distances = [(tick - now) * direction for tick in stops]
        self._skip(direction * min((distance for distance in distances if distance > 0), default=0))

    def _active_range(self) -> tuple[int, int]:
        """The selected range, or else one trail's length: from the current tick on, or up to it at the log's end."""
        timeline = self.timeline
        log = timeline.log
        now = self.game.state.tick
        since, until = timeline.selected_range or (
            (now, now + timeline.trail_ticks) if now < log.end else (now - timeline.trail_ticks, now)
        )
        return max(log.start, min(log.end, since)), max(log.start, min(log.end, until))

    def _rerun_to_end(self) -> None:
        self.timeline.start_rerun(self.game.state.tick, self.timeline.log.end, loops=False)

    def _toggle_loop(self) -> None:
        if (rerun := self.timeline.rerun) and rerun.loops:
            self.timeline.go_to(rerun.since)
        else:
            self.timeline.start_rerun(*self._active_range(), loops=True)

    def _add_bookmark(self, name: str) -> None:
        insort(
            self.timeline.log.marks, TimelineMark(self.game.state.tick, "bookmark", name), key=lambda mark: mark.tick
        )

    def _save_recording(self) -> None:
        if self.timeline.rerun:
            self._skip(0)
        write_recording(path := new_report_path("recording"), self.game)
        self._written_path = path

    def _export_script(self) -> None:
        project = self.workspace.project
        on_disk = Project(project.root, plugins=project.loads_plugins).load()  # What `trisoul run` will start from.
        since, until = self._active_range()
        script = export_script(self.timeline.log, since, until, on_disk, self.game.next_content.registry.button_bits)
        write_atomically(path := new_report_path("script", ".txt"), script)
        self._written_path = path
        self.timeline.notice = export_warning(script, self.timeline.log, until, on_disk)

    def _on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self._run_file_operation(partial(self.replays.open_recording, Path(paths[0])))

    def _run_file_operation(self, operation: Callable[[], None]) -> None:
        """Runs a file operation, and shows the panel with any error."""
        self.timeline.notice = ""
        self._written_path = None
        try:
            operation()
        except BadInput as error:
            self.timeline.notice = str(error)
        except OSError as error:
            self.timeline.notice = f"{error.filename}: {error.strerror}."
        self.navigator.show_panel(self.title)

    # Drawing.

    def draw(self) -> None:
        self._draw_buttons()
        self.timeline_bar.draw()
        begin_scroll_area("words")
        if self.timeline.notice:
            wrapped_text(self.timeline.notice, theme.RED)
        if self._written_path and self.ui.link("written", f"Wrote {self._written_path} (click to copy)", theme.GREEN):
            imgui.set_clipboard_text(str(self._written_path))
            self._written_path = None
        self._draw_contrasts()
        self._draw_recording_status()
        imgui.end_child()

    def _draw_buttons(self) -> None:
        timeline = self.timeline
        has_future = self.game.state.tick < timeline.log.end
        looping = bool(timeline.rerun and timeline.rerun.loops)
        buttons: dict[str, tuple[Callable[[], object], bool, str]] = {
            "←": (
                partial(self._skip, -1),
                True,
                "Back one tick (,). F3 goes back two seconds, and [ to the last mark.",
            ),
            "→": (partial(self._skip, 1), has_future, "On one tick (.). ] goes to the next mark."),
            "Try it": (
                self._rerun_to_end,
                has_future,
                "Really play the logged input from here under today's tuning (F9).",
            ),
            "Loop": (self._toggle_loop, True, "Play the stretch over and over under today's tuning (F10)."),
            "Take over": (
                timeline.take_over,
                has_future,
                "Drop the future and play on from here. In playback, any button does.",
            ),
        }
        for label in flow_layout([*buttons, "Bookmark", "More…    ", f"{max(TRAIL_LENGTHS, key=len)}    "]):
            if label in buttons:
                run, enabled, tooltip = buttons[label]
                imgui.begin_disabled(not enabled)
                imgui.push_item_flag(imgui.ItemFlags_.button_repeat, len(label) == 1)
                if self.ui.toggle(label, label == "Loop" and looping):
                    run()
                imgui.pop_item_flag()
                imgui.end_disabled()
                imgui.set_item_tooltip(tooltip)
            elif label == "Bookmark":
                if name := self.ui.name_prompt(label, "Its name, then Enter"):
                    self._add_bookmark(name)
            elif label.startswith("More"):
                self._draw_more_menu()
            else:
                imgui.set_next_item_width(em(5))
                current = next((name for name, count in TRAIL_LENGTHS.items() if count == timeline.trail_ticks), "")
                if picked := self.ui.combo("##trail", current, TRAIL_LENGTHS):
                    timeline.trail_ticks = TRAIL_LENGTHS[picked]

    def _draw_more_menu(self) -> None:
        actions: dict[str, Callable[[], object]] = {}

        def entries() -> Iterator[str]:
            actions.update({action.name: action.run for action in self.actions() if not action.shortcut})
            for path in list_reports()[:MAX_LISTED_REPORTS]:
                actions[f"Open {path.name}"] = partial(self._on_file_drop, 0, 0, [str(path)])
            yield from actions

        imgui.set_next_item_width(em(4.2))
        if name := self.ui.combo("##more", "More…", entries()):
            actions[name]()

    def _draw_contrasts(self) -> None:
        timeline = self.timeline
        if not timeline.contrasts and not timeline.log.caption:
            wrapped_text("It was played under today's tuning. Change a number." if timeline.trails.original else HELP)
        for name, contrasts in timeline.contrasts.items():
            prefix = f"{name}: " if len(timeline.contrasts) > 1 else ""
            if not contrasts:
                wrapped_text(
                    f"{prefix}{'nothing changes' if timeline.trails.are_complete else '…'}", ghost_colour(name)
                )
            for index, contrast in enumerate(contrasts[: MAX_CONTRAST_LINES // len(timeline.contrasts) ** 2]):
                imgui.text_disabled(str(contrast.tick))
                imgui.same_line(em(3))
                wrapped_text(prefix + contrast.words, ghost_colour(name))
                self.ui.record(f"contrast {prefix}{index}")

    def _draw_recording_status(self) -> None:
        timeline = self.timeline
        verifier = timeline.verifier
        if verifier and verifier.recording.log is timeline.log:
            if timeline.checking and not verifier.desync:
                wrapped_text(f"Checking: it matches up to {format_time(max(verifier.passed, default=0))}…")
            else:
                wrapped_text(verifier.verdict(), theme.GREEN if verifier.is_in_sync else theme.RED)
        if timeline.log.caption:
            wrapped_text(timeline.log.caption, theme.TEXT)


PANEL = TimelinePanel
