"""What can be reached in this room, and with which abilities."""

from collections.abc import Iterator

from imgui_bundle import imgui

from editor.analysis.reach.survey import Survey, worded
from editor.analysis.runs import Scripted
from editor.overlay import theme
from editor.overlay.bench import Action, Bench, Panel
from editor.overlay.gizmos.lab import colour_of
from editor.overlay.jobs import starts, tell_of
from editor.overlay.travel import open_run
from editor.overlay.widgets import line_to_click, wrapped


class Reach(Panel):
    title, side = "Reach", "right"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._worded: tuple[Survey, list[str]] | None = None  # The warnings, which take a while to work out.

    def actions(self) -> Iterator[Action]:
        yield Action("Search for what can be reached", self._search)

    def _search(self) -> None:
        bench = self.bench
        bench.lab.survey(bench.workspace.content, bench.game.state.room.world.level)
        bench.gizmos.add("Reach")
        bench.show(self.title)

    def draw(self) -> None:
        bench, job = self.bench, self.bench.lab.reach
        if starts(bench, job, "Search##reach"):
            self._search()
        tell_of(bench, job)
        if not (found := job.result):
            wrapped("Finds each place in this room that can be stood on under today's tuning, and what it takes.")
            return
        if not self._worded or self._worded[0] is not found:
            self._worded = found, [*found.warnings()]
        imgui.separator_text(found.level)
        for warning in self._worded[1]:
            wrapped(warning, theme.AMBER)
        for kit in found.kits:
            wrapped(f"■ {worded(kit)}", colour_of(kit))
        imgui.separator()
        for target in found.targets:
            if target.kind != "platform" or not target.routes:
                words = f"{target.kind.replace('_', ' ')} {target.name}: {target.verdict}"
                if not target.routes:
                    wrapped(words, theme.DIM if target.kind == "platform" else theme.RED)
                elif line_to_click(bench, f"reach {target.name}", words):
                    content, script = found.playable(bench.lab.used[job], target)
                    open_run(bench, Scripted(content, found.level, script, f"The way to the {words}."))


PANEL = Reach
