"""One sitting of a saved game: when and where it saves, how long it has taken, and its difficulty."""

from collections.abc import Callable, Sequence

from game.app.launch import Launch
from game.app.settings import Difficulty
from game.loading.assembly import retuned
from game.loading.problems import BadInput
from game.schema.story import Story
from game.session import snapshots
from game.session.saves import SCRATCH, Save, Slot, progress_of, save_of
from game.session.stored import OffLimits
from game.sim import rooms
from game.sim.commands import RetryBoss
from game.sim.events import BossDied, Event, PickedUp, Rested, RoomEntered
from game.sim.state.player import progress_id

MILESTONES = (Rested, PickedUp, BossDied, RoomEntered)
IN_SCRATCH = "This game was changed by the editor, a cheat or a script, so it saves to the scratch slot."


class Journey:
    """Until `begin`, the game is a sandbox that the command line opened, which saves only at rests, and to scratch."""

    def __init__(self, launch: Launch, tell: Callable[[str], None]) -> None:
        self.launch, self.game, self._tell = launch, launch.game, tell
        self.slot = Slot.of(self.game.content, SCRATCH)
        self.is_sandbox, self.finished, self.seconds = True, False, 0.0
        self.saves = 0  # How many have been written.
        self._jumps = self.game.jumps
        self._as_launched = self._plain = self._tuned = self.game.next_content  # `_tuned` has the difficulty too.
        self._difficulty: Difficulty = "normal"

    def begin(self, slot: Slot, save: Save | None, difficulty: Difficulty) -> None:
        """Replaces the game with a saved or a new one, which has a log of its own."""
        game = self.game
        self.use_difficulty(difficulty)
        content = game.content = game.next_content
        progress, notices = progress_of(save, content) if save else (None, [])
        start = content.one("story", Story).start
        game.restore(snapshots.save(rooms.new_game(content, start, self.launch.seed, progress)))
        self.slot, self.is_sandbox, self._jumps = slot, False, game.jumps
        self.seconds, self.finished = (save.seconds, save.finished) if save else (0.0, False)
        for notice in notices:
            self._tell(notice)
        if not save:
            self.save()
        self.watch()

    def use_difficulty(self, difficulty: Difficulty) -> None:
        """Lays its preset over whatever content the game has. That is a logged patch, like any other."""
        if self.game.next_content is not self._tuned:
            self._plain = self.game.next_content
        elif difficulty == self._difficulty:
            return
        self._difficulty, self._tuned = difficulty, self._plain
        if difficulty != "normal" and (values := self.launch.project.sources.presets.get(difficulty)):
            try:
                self._tuned = retuned(self._plain, values)
            except BadInput as bad:
                self._tell(f"The difficulty {difficulty} cannot be used: {bad.problems[0]}")
        self.game.retune(self._tuned)

    def watch(self, by_hand: bool = True) -> None:
        """Turns to the scratch slot, for the rest of the sitting, once anything but the player has touched the game."""
        if self.slot.name != SCRATCH and (self._is_changed() or not by_hand):
            self.slot = Slot(self.slot.folder, SCRATCH)
            self._tell(IN_SCRATCH)

    def _is_changed(self) -> bool:
        game, project = self.game, self.launch.project
        commands = (command for sent in (game.commands, *game.log.commands.values()) for command in sent)
        return (
            bool(project.presets or project.values)
            or game.jumps != self._jumps
            or game.next_content is not self._tuned
            or self._plain is not self._as_launched
            or not all(isinstance(command, RetryBoss) for command in commands)
        )

    def after_tick(self, events: Sequence[Event]) -> None:
        if any(isinstance(event, Rested if self.is_sandbox else MILESTONES) for event in events):
            self.save()

    def save(self) -> bool:
        self.watch()
        try:
            self.slot.write(save_of(self.game.state.progress, self.seconds, self.finished))
        except (OSError, OffLimits) as error:
            reason = f"{error.strerror}." if isinstance(error, OSError) else error
            self._tell(f"The game could not be saved. {reason} The last save is as it was.")
            return False
        self.saves += 1
        return True

    @property
    def at_the_end(self) -> bool:
        """In the last level, with its cutscenes over."""
        state, content = self.game.state, self.game.content
        world, ending = state.room.world, content.one("story", Story).ending
        if world.level != ending:
            return False
        cues = content.levels[ending].all("cutscene")
        due = (content.arena_events.get(change.key) for change in world.arena_events)
        return all(progress_id(ending, cue.id) in state.progress.taken for cue in cues) and not any(
            event and event.action == "trigger_cutscene" for event in due
        )
