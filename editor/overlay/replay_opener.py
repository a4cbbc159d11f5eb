"""Opens a log, a recording or one of the lab's runs on the timeline, and shows the Timeline panel."""

from dataclasses import dataclass
from pathlib import Path

from editor.analysis.lab import Lab
from editor.analysis.runs import BotRun, OpenableRun, RecordedRun, ScriptedRun
from editor.documents.workspace import Workspace
from editor.overlay.navigation import Navigator
from editor.overlay.timeline_controller import TimelineController
from game.loading.problems import BadInput
from game.schema.declare import ticks
from game.session.log import GameLog
from game.session.recordings.reading import read_recording

LEAD_IN = ticks(3)  # A run opens this long before its moment of interest.


@dataclass
class ReplayOpener:
    timeline: TimelineController
    workspace: Workspace
    lab: Lab
    navigator: Navigator

    def go_to(self, tick: int, log: GameLog | None = None) -> None:
        """Pauses at a tick of the current log, or of another. The designer can go back to a log that is replaced."""
        self.timeline.go_to(tick, log)
        self.navigator.show_panel("Timeline")

    def open_recording(self, path: Path, tick: int | None = None) -> None:
        """Opens a recording at a tick, by default the moment that it was saved for. A bad file raises `BadInput`."""
        recording = read_recording(path, self.workspace.content, self.workspace.project.sources.presets)
        self.timeline.open(recording, tick)
        self.navigator.show_panel("Timeline")

    def open_run(self, run: OpenableRun) -> None:
        """Opens a run. A bot's fight is first fought again in the background, for `open_finished_refight` to open."""
        match run:
            case BotRun():
                self.lab.fight_again(run)
            case ScriptedRun():
                self.go_to(1, run.log())
            case RecordedRun():
                try:
                    self.open_recording(run.path, run.tick - LEAD_IN)
                except BadInput as error:
                    self.timeline.notice = str(error)
                    self.navigator.show_panel("Timeline")

    def open_finished_refight(self) -> None:
        job = self.lab.replayed_fight
        if log := job.result:
            job.result = None
            self.go_to(log.end - LEAD_IN, log)
