"""Makes a rig of art that is dropped on the window, and shows it in the game."""

from dataclasses import dataclass
from pathlib import Path

from editor.documents.new_things import NewThing, make_new
from editor.documents.rig_import import IMPORTED_SUFFIXES, name_from
from editor.documents.workspace import Workspace
from editor.overlay.navigation import Navigator
from editor.overlay.selection import Selection
from game.app.window import GameWindow
from game.loading.problems import BadInput, Problem
from game.loading.project import Project
from game.session.game import Game
from game.sim.commands import Spawn

SPAWN_DISTANCE = 2.5  # Tiles in front of the player.


@dataclass
class ArtDrops:
    window: GameWindow
    game: Game
    workspace: Workspace
    selection: Selection
    navigator: Navigator

    def __post_init__(self) -> None:
        self._awaited = ""  # A new rig, which is shown once the game has loaded it.
        self._spawned = ""
        self.window.push_handlers(on_file_drop=self._on_file_drop)

    def _on_file_drop(self, x: int, y: int, paths: list[str]) -> bool:
        """Of an export that is dropped with its image, only the export counts."""
        art = sorted(
            (path for path in map(Path, paths) if path.suffix.lower() in IMPORTED_SUFFIXES),
            key=lambda path: path.suffix.lower() == ".png",
        )
        if art:
            self._import(art[0])
        return bool(art)

    def _import(self, source: Path) -> None:
        name = name_from(source.name.partition(".")[0])
        project = Project(self.workspace.project.root, plugins=self.workspace.project.loads_plugins)
        try:
            make_new(project, NewThing("rig", name, source))
            self.show_rig(name)
        except (BadInput, OSError) as error:
            self.workspace.reject(error.problems if isinstance(error, BadInput) else [Problem(str(error))])
            self.navigator.show_panel("Problems")

    def show_rig(self, name: str) -> None:
        self._awaited = name

    def spawn(self, kind: str) -> None:
        player = self.game.state.room.player
        self.game.send(Spawn(kind, player.x + SPAWN_DISTANCE * player.facing, player.y))

    def before_ticks(self) -> None:
        """Selects an actor with the new rig in the Animation panel, and first spawns one if the room has none."""
        game, rig = self.game, self._awaited
        if not rig or rig not in game.next_content.clips:
            return
        tick = game.context()
        actor = next((it for it in self.selection.actors() if tick.context_of(it).definition.rig == rig), None)
        if actor is None and rig in game.next_content.enemies and self._spawned != rig:
            self._spawned = rig
            self.spawn(rig)
        elif actor or not game.commands:
            self.selection.actor_id = actor.id if actor else None
            self.navigator.show_panel("Animation")
            self._awaited = self._spawned = ""
