"""What the editor does for plug-ins while the game runs: pausing on a crash, and going on when the code changes."""

from dataclasses import dataclass

from editor.analysis.plugin_checks import DeterminismMonitor
from editor.documents.messages import message
from editor.documents.tiled_project import update_tiled_project
from editor.documents.workspace import Workspace
from editor.overlay.navigation import Navigator
from game.app.pacing import Pacer
from game.language import N_
from game.loading.plugins.errors import PluginError
from game.loading.problems import BadInput, Problem
from game.schema.registry import Registry
from game.session.carry_over import carry_over_warnings
from game.session.game import Game
from game.sim.commands import Command

PANEL_TITLE = N_("Plug-ins")


@dataclass
class PluginSupervisor:
    game: Game
    pacer: Pacer
    workspace: Workspace
    navigator: Navigator

    def __post_init__(self) -> None:
        self.crash: PluginError | None = None
        self._monitor = DeterminismMonitor(self.game)
        self._warnings: list[Problem] = []  # From the last change of code.
        self._registry: Registry = self.game.content.registry
        self._resumes_at: int | None = None  # The tick at which a crash paused live play.
        self._unsent: list[Command] = []  # The commands of the tick that failed.
        self._update_tiled_project()

    @property
    def problems(self) -> list[Problem]:
        return [*(self.crash.problems if self.crash else ()), *self._monitor.problems, *self._warnings]

    def show_crash(self, error: PluginError) -> None:
        """Pauses the game, and shows the traceback."""
        self.crash = error
        self.pacer.paused = True
        self.navigator.show_panel(PANEL_TITLE)

    def on_live_crash(self, error: PluginError) -> None:
        """A tick has failed and been undone, or drawing has failed. Play goes on from here once the code changes."""
        game = self.game
        if not self.pacer.paused:
            self._resumes_at = game.state.tick
        if error.tick is not None:
            self._unsent = game.log.commands.get(error.tick, [])
            game.log = game.log.until(game.state.tick)
        self.show_crash(error)

    def before_ticks(self) -> None:
        registry = self.game.next_content.registry
        if registry is self._registry:
            return
        self._warnings = list(carry_over_warnings(self._registry, registry))
        self._registry = registry
        self._update_tiled_project()
        if self._resumes_at == self.game.state.tick and not self.game.is_behind:
            self.pacer.paused = False
            self.game.commands[:0] = self._unsent
        self._forget_crash()

    def after_tick(self) -> None:
        self._monitor.after_tick()
        if self.crash and self.crash.tick == self.game.state.tick:  # It has been played past.
            self._forget_crash()

    def _forget_crash(self) -> None:
        self.crash = self._resumes_at = None
        self._unsent = []

    def _update_tiled_project(self) -> None:
        project, registry = self.workspace.project, self._registry
        adds_to_tiled = any(each.definition_kind == "level_object" for each in registry.added) or any(
            state.ability for state in registry.added_player_states.values()
        )
        if adds_to_tiled and not project.is_installed_copy:
            try:
                update_tiled_project(project.root, self.workspace.content)
            except (BadInput, OSError) as error:
                self._warnings.append(
                    Problem(message(N_("Tiled's classes were not updated. {error}"), error=error), severity="warning")
                )
