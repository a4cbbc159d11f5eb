"""The Timeline panel: go to any tick, see how it would play under the current tuning, and take over from there."""

from bisect import insort
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from editor.documents.messages import message, recognised, translated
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
from editor.overlay.widgets import Widgets, as_message, begin_scroll_area, em, flow_layout, wrapped_text
from game.app.reports import list_reports, new_report_path
from game.app.window import GameWindow
from game.language import N_, _
from game.loading.files import write_atomically
from game.loading.problems import BadInput
from game.loading.project import Project
from game.schema.declare import ticks
from game.session.game import Game
from game.session.marks import TimelineMark
from game.session.recordings.export import export_script, export_warning
from game.session.recordings.writing import write_recording

TRAIL_LENGTHS: dict[str, int] = {
    message(N_("{seconds} s trail"), seconds=seconds): ticks(seconds) for seconds in (1, 3, 10, 30)
}
REWIND_TICKS = ticks(2)
MAX_CONTRAST_LINES = 12
MAX_LISTED_REPORTS = 15
SESSION_TEXTS = (  # What `game/session` says of recordings and scripts. It has no language but English.
    N_("Every checkpoint matches, {count} in all."),
    N_("It matches its checkpoints until it crashes. {error}"),
    N_("It differs from the checkpoint at tick {tick}: {difference}. It last matched at tick {last}."),
    N_("It differs from the checkpoint at tick {tick}: {difference}."),
    N_("The script is over the limit of {most} bytes, and cannot be run. Export fewer ticks."),
    N_("The script cannot be run: {error}"),
    N_("The script does not end as the recording does."),
    N_(
        "{file}, made by Trisoul {version} with rules {rules}."
        " This release has rules {current}, so it may play differently."
    ),
    N_("{file}, made by Trisoul {version} with rules {rules}."),
    N_("Note: {note}"),
    N_("It crashed on the last tick:"),
    N_("Today's content stands in for {files}."),
    N_("It was played with the preset {name}. Use that to compare like with like."),
)
HELP = N_("Scrub back and change a number: the same input runs again, and its trail shows beside the original.")


@dataclass
class TimelinePanel(Panel):
    title = N_("Timeline")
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
        yield EditorAction(N_("Rewind two seconds"), partial(self._skip, -REWIND_TICKS), "F3")
        yield EditorAction(N_("Go back one tick"), partial(self._skip, -1), "Comma")
        yield EditorAction(N_("Go on one tick"), partial(self._skip, 1), "Period")
        yield EditorAction(N_("Go back to the last mark"), partial(self._go_to_next_mark, -1), "Bracketleft")
        yield EditorAction(N_("Go on to the next mark"), partial(self._go_to_next_mark, 1), "Bracketright")
        yield EditorAction(N_("Play the logged input under today's tuning"), self._rerun_to_end, "F9")
        yield EditorAction(N_("Loop the stretch"), self._toggle_loop, "F10")
        yield EditorAction(N_("Take over from here"), timeline.take_over)
        yield EditorAction(N_("Add a bookmark"), partial(self._add_bookmark, _("bookmark")), "Ctrl+B")
        yield EditorAction(N_("Fit the trails in the view"), self.camera.fit_trails)
        yield EditorAction(N_("Save a recording"), partial(self._run_file_operation, self._save_recording))
        yield EditorAction(
            N_("Export the stretch as an input script"), partial(self._run_file_operation, self._export_script)
        )
        if former_log := game.former_log:
            yield EditorAction(
                N_("Go back to the other timeline"), partial(self.replays.go_to, game.state.tick, former_log)
            )
        for mark in timeline.log.marks:
            if mark.kind == "bookmark":
                yield EditorAction(
                    message(N_("Go to {name} at {time}"), name=mark.label, time=format_time(mark.tick)),
                    partial(self.replays.go_to, mark.tick),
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
            wrapped_text(recognised(self.timeline.notice, SESSION_TEXTS), theme.RED)
        if self._written_path and self.ui.link(
            "written", _("Wrote {path} (click to copy)").format(path=self._written_path), theme.GREEN
        ):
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
                _("Back one tick (,). F3 goes back two seconds, and [ to the last mark."),
            ),
            "→": (partial(self._skip, 1), has_future, _("On one tick (.). ] goes to the next mark.")),
            N_("Try it"): (
                self._rerun_to_end,
                has_future,
                _("Really play the logged input from here under today's tuning (F9)."),
            ),
            N_("Loop"): (self._toggle_loop, True, _("Play the stretch over and over under today's tuning (F10).")),
            N_("Take over"): (
                timeline.take_over,
                has_future,
                _("Drop the future and play on from here. In playback, any button does."),
            ),
        }
        more, trail = (f"{text}    " for text in (_("More…"), translated(max(TRAIL_LENGTHS, key=len))))
        for label in flow_layout([*buttons, N_("Bookmark"), more, trail]):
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
                if name := self.ui.name_prompt(label, N_("Its name, then Enter")):
                    self._add_bookmark(name)
            elif label == more:
                self._draw_more_menu()
            else:
                imgui.set_next_item_width(em(5))
                current = next((name for name, count in TRAIL_LENGTHS.items() if count == timeline.trail_ticks), "")
                if picked := self.ui.combo("##trail", current, TRAIL_LENGTHS):
                    timeline.trail_ticks = TRAIL_LENGTHS[picked]

    def _draw_more_menu(self) -> None:
        actions: dict[str, Callable[[], object]] = {}

        def entries() -> Iterator[str]:
            actions.update({as_message(action.name): action.run for action in self.actions() if not action.shortcut})
            for path in list_reports()[:MAX_LISTED_REPORTS]:
                actions[message(N_("Open {name}"), name=path.name)] = partial(self._on_file_drop, 0, 0, [str(path)])
            yield from actions

        imgui.set_next_item_width(em(4.2))
        if name := self.ui.combo("##more", _("More…"), entries()):
            actions[name]()

    def _draw_contrasts(self) -> None:
        timeline = self.timeline
        if not timeline.contrasts and not timeline.log.caption:
            wrapped_text(
                _("It was played under today's tuning. Change a number.") if timeline.trails.original else _(HELP)
            )
        for name, contrasts in timeline.contrasts.items():
            prefix = f"{name}: " if len(timeline.contrasts) > 1 else ""
            shown_prefix = prefix and f"{translated(name)}: "
            if not contrasts:
                wrapped_text(
                    shown_prefix + (_("nothing changes") if timeline.trails.are_complete else "…"), ghost_colour(name)
                )
            for index, contrast in enumerate(contrasts[: MAX_CONTRAST_LINES // len(timeline.contrasts) ** 2]):
                imgui.text_disabled(str(contrast.tick))
                imgui.same_line(em(3))
                wrapped_text(shown_prefix + translated(contrast.words), ghost_colour(name))
                self.ui.record(f"contrast {prefix}{index}")

    def _draw_recording_status(self) -> None:
        timeline = self.timeline
        verifier = timeline.verifier
        if verifier and verifier.recording.log is timeline.log:
            if timeline.checking and not verifier.desync:
                wrapped_text(
                    _("Checking: it matches up to {time}…").format(time=format_time(max(verifier.passed, default=0)))
                )
            else:
                wrapped_text(
                    recognised(verifier.verdict(), SESSION_TEXTS), theme.GREEN if verifier.is_in_sync else theme.RED
                )
        for line in translated(timeline.log.caption).splitlines():
            wrapped_text(recognised(line, SESSION_TEXTS), theme.TEXT)


PANEL = TimelinePanel
