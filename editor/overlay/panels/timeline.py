"""The timeline: go to any tick, see what today's tuning would make of it, and take over."""

from bisect import insort
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from editor.overlay import theme
from editor.overlay.bench import Action, Bench, Panel
from editor.overlay.gizmos.trails import colour_of, frame_trails
from editor.overlay.layout import flow
from editor.overlay.strip import Strip, clock
from editor.overlay.travel import go_to, open_recording
from editor.overlay.widgets import ask_name, choose, em, line_to_click, toggle, wrapped
from game.app.reports import new_path, reports
from game.loading.problems import BadInput
from game.loading.project import Project
from game.schema.declare import ticks
from game.session.marks import Mark
from game.session.recordings.export import script_of
from game.session.recordings.writing import write_recording

TRAILS = {f"{seconds} s trail": ticks(seconds) for seconds in (1, 3, 10, 30)}
REWIND = ticks(2)
MOST_LINES = 12
MOST_LISTED = 15
IDLE = "Scrub back and change a number: the same input runs again, and its trail shows beside the original."


class Timeline(Panel):
    title, side = "Timeline", "bottom"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._tape, self._strip = bench.tape, Strip(bench)
        self._written: Path | None = None
        bench.window.push_handlers(on_file_drop=self._dropped)

    def actions(self) -> Iterator[Action]:
        tape, game = self._tape, self.bench.game
        yield Action("Rewind two seconds", partial(self._skip, -REWIND), "F3")
        yield Action("Go back one tick", partial(self._skip, -1), "Comma")
        yield Action("Go on one tick", partial(self._skip, 1), "Period")
        yield Action("Go back to the last mark", partial(self._to_mark, -1), "Bracketleft")
        yield Action("Go on to the next mark", partial(self._to_mark, 1), "Bracketright")
        yield Action("Play the logged input under today's tuning", self._try, "F9")
        yield Action("Loop the stretch", self._loop, "F10")
        yield Action("Take over from here", tape.take_over)
        yield Action("Add a bookmark", partial(self._bookmark, "bookmark"), "Ctrl+B")
        yield Action("Fit the trails in the view", partial(frame_trails, self.bench))
        yield Action("Save a recording", partial(self._guarded, self._save))
        yield Action("Export the stretch as an input script", partial(self._guarded, self._export))
        if former := game.former_log:
            yield Action("Go back to the other timeline", partial(go_to, self.bench, game.state.tick, former))
        for mark in tape.log.marks:
            if mark.kind == "bookmark":
                yield Action(f"Go to {mark.label} at {clock(mark.tick)}", partial(go_to, self.bench, mark.tick))

    # What it does.

    def _skip(self, count: int) -> None:
        go_to(self.bench, self.bench.game.state.tick + count)

    def _to_mark(self, way: int) -> None:
        log, now = self._tape.log, self.bench.game.state.tick
        stops = [log.start, log.end, *(mark.tick for mark in log.marks), *log.commands]
        stops += [tick for tick in log.patches if tick - 1 not in log.patches]  # A drag is one stop.
        self._skip(way * min(((tick - now) * way for tick in stops if (tick - now) * way > 0), default=0))

    def _stretch(self) -> tuple[int, int]:
        """The chosen one, or else as much as a trail covers: from the cursor on, or up to it if nothing follows."""
        tape, log, now = self._tape, self._tape.log, self.bench.game.state.tick
        since, until = tape.stretch or (
            (now, now + tape.trail_ticks) if now < log.end else (now - tape.trail_ticks, now)
        )
        return max(log.start, min(log.end, since)), max(log.start, min(log.end, until))

    def _try(self) -> None:
        self._tape.run_again(self.bench.game.state.tick, self._tape.log.end, loops=False)

    def _loop(self) -> None:
        if (rerun := self._tape.rerun) and rerun.loops:
            self._tape.go_to(rerun.since)
        else:
            self._tape.run_again(*self._stretch(), loops=True)

    def _bookmark(self, name: str) -> None:
        insort(self._tape.log.marks, Mark(self.bench.game.state.tick, "bookmark", name), key=lambda mark: mark.tick)

    def _save(self) -> None:
        if self._tape.rerun:
            self._skip(0)
        write_recording(path := new_path("recording"), self.bench.game)
        self._written = path

    def _export(self) -> None:
        on_disk = Project(self.bench.workspace.project.root).load()  # What `trisoul run` will start from.
        script = script_of(self._tape.log, *self._stretch(), on_disk)
        (path := new_path("script", ".txt")).write_text(script, encoding="utf-8")
        self._written = path

    def _dropped(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self._guarded(partial(open_recording, self.bench, Path(paths[0])))

    def _guarded(self, work: Callable[[], None]) -> None:
        self._tape.notice, self._written = "", None
        try:
            work()
        except BadInput as bad:
            self._tape.notice = str(bad)
        except OSError as error:
            self._tape.notice = f"{error.filename}: {error.strerror}."
        self.bench.show(self.title)

    # What it shows.

    def draw(self) -> None:
        self._buttons()
        self._strip.draw()
        imgui.begin_child("words")
        if self._tape.notice:
            wrapped(self._tape.notice, theme.RED)
        if self._written and line_to_click(
            self.bench, "written", f"Wrote {self._written} (click to copy)", theme.GREEN
        ):
            imgui.set_clipboard_text(str(self._written))
            self._written = None
        self._contrasts()
        self._recording()
        imgui.end_child()

    def _buttons(self) -> None:
        bench, tape, game = self.bench, self._tape, self.bench.game
        behind, looping = game.state.tick < tape.log.end, bool(tape.rerun and tape.rerun.loops)
        buttons: dict[str, tuple[Callable[[], object], bool, str]] = {
            "←": (
                partial(self._skip, -1),
                True,
                "Back one tick (,). F3 goes back two seconds, and [ to the last mark.",
            ),
            "→": (partial(self._skip, 1), behind, "On one tick (.). ] goes to the next mark."),
            "Try it": (self._try, behind, "Really play the logged input from here under today's tuning (F9)."),
            "Loop": (self._loop, True, "Play the stretch over and over under today's tuning (F10)."),
            "Take over": (
                tape.take_over,
                behind,
                "Drop the future and play on from here. In playback, any button does.",
            ),
        }
        for label in flow([*buttons, "Bookmark", "More…    ", f"{max(TRAILS, key=len)}    "]):
            if label in buttons:
                run, enabled, tip = buttons[label]
                imgui.begin_disabled(not enabled)
                imgui.push_item_flag(imgui.ItemFlags_.button_repeat, len(label) == 1)
                if toggle(bench, label, label == "Loop" and looping):
                    run()
                imgui.pop_item_flag()
                imgui.end_disabled()
                imgui.set_item_tooltip(tip)
            elif label == "Bookmark":
                if name := ask_name(bench, label, "Its name, then Enter"):
                    self._bookmark(name)
            elif label.startswith("More"):
                self._menu()
            else:
                imgui.set_next_item_width(em(5))
                now = next((name for name, count in TRAILS.items() if count == tape.trail_ticks), "")
                tape.trail_ticks = TRAILS.get(choose(bench, "##trail", now, TRAILS) or "", tape.trail_ticks)

    def _menu(self) -> None:
        found: dict[str, Callable[[], object]] = {}

        def entries() -> Iterator[str]:
            found.update({each.name: each.run for each in self.actions() if not each.shortcut})
            for path in reports()[:MOST_LISTED]:
                found[f"Open {path.name}"] = partial(self._dropped, 0, 0, [str(path)])
            yield from found

        imgui.set_next_item_width(em(4.2))
        if name := choose(self.bench, "##more", "More…", entries()):
            found[name]()

    def _contrasts(self) -> None:
        tape = self._tape
        if not tape.contrasts and not tape.log.caption:
            wrapped("It was played under today's tuning. Change a number." if tape.trails.original else IDLE)
        for name, found in tape.contrasts.items():
            lead = f"{name}: " if len(tape.contrasts) > 1 else ""
            if not found:
                wrapped(f"{lead}{'nothing changes' if tape.trails.are_whole else '…'}", colour_of(name))
            for index, each in enumerate(found[: MOST_LINES // len(tape.contrasts) ** 2]):
                imgui.text_disabled(str(each.tick))
                imgui.same_line(em(3))
                wrapped(lead + each.words, colour_of(name))
                self.bench.mark(f"contrast {lead}{index}")

    def _recording(self) -> None:
        tape, checker = self._tape, self._tape.checker
        if checker and checker.recording.log is tape.log:
            if tape.checking and not checker.departure:
                wrapped(f"Checking: it matches up to {clock(max(checker.passed, default=0))}…")
            else:
                wrapped(checker.verdict(), theme.GREEN if checker.holds else theme.RED)
        if tape.log.caption:
            wrapped(tape.log.caption, theme.TEXT)


PANEL = Timeline
