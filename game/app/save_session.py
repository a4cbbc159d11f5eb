"""A saved game while it is played: its slot, autosaves, play time and difficulty."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.app.launch import Launch
from game.app.notices import Notices
from game.app.user_settings import Difficulty
from game.language import N_, _
from game.loading.assembly import with_settings
from game.loading.problems import BadInput
from game.schema.story import Story
from game.session import snapshots
from game.session.saves import SCRATCH, SaveData, SaveSlot, progress_of, save_of
from game.session.user_files import InaccessibleFileError
from game.sim import rooms
from game.sim.arena import action_of
from game.sim.coins import geo_with_uncollected
from game.sim.commands import RetryBoss
from game.sim.events import BossDied, Event, PickedUp, Rested, RoomEntered
from game.sim.state.player import progress_id

AUTOSAVE_EVENTS = (Rested, PickedUp, BossDied, RoomEntered)
SCRATCH_NOTICE = N_("This game was changed by the editor, a cheat or a script, so it saves to the scratch slot.")


class SaveSession:
    """Until `start`, the game is a sandbox that the command line opened.

    A sandbox saves only when the player rests, and only to the scratch slot.
    """

    def __init__(self, launch: Launch, notices: Notices) -> None:
        self.launch = launch
        self.game = launch.game
        self._notices = notices
        self.slot = SaveSlot.of(self.game.content, SCRATCH)
        self.is_sandbox = True
        self.finished = False  # Whether the player has reached the ending.
        self.play_seconds = 0.0
        self.save_count = 0
        self._seek_count = self.game.seek_count
        self._launch_content = self.game.next_content
        self._base_content = self._launch_content  # Without the difficulty's preset.
        self._difficulty_content = self._launch_content  # With it.
        self._difficulty: Difficulty = "normal"

    def start(self, slot: SaveSlot, save: SaveData | None, difficulty: Difficulty) -> None:
        """Replaces the game with a saved or a new one, and begins a new log."""
        game = self.game
        self.apply_difficulty(difficulty)
        content = game.content = game.next_content
        progress, notices = progress_of(save, content) if save else (None, [])
        first_level = content.one("story", Story).start
        game.restore(snapshots.save(rooms.new_game(content, first_level, self.launch.seed, progress)))
        self.slot = slot
        self.is_sandbox = False
        self._seek_count = game.seek_count
        self.play_seconds = save.seconds if save else 0.0
        self.finished = save.finished if save else False
        for notice in notices:
            self._notices.post(notice)
        if not save:
            self.save()
        self.use_scratch_if_modified()

    def apply_difficulty(self, difficulty: Difficulty) -> None:
        """Applies the difficulty's preset over the game's content. The log records it like any other edit."""
        if self.game.next_content is not self._difficulty_content:
            self._base_content = self.game.next_content
        elif difficulty == self._difficulty:
            return
        self._difficulty = difficulty
        self._difficulty_content = self._base_content
        if difficulty != "normal" and (values := self.launch.project.sources.presets.get(difficulty)):
            try:
                self._difficulty_content = with_settings(self._base_content, values)
            except BadInput as error:
                notice = _("The difficulty {preset} cannot be used: {problem}")
                self._notices.post(notice.format(preset=difficulty, problem=error.problems[0]))
        self.game.queue_content(self._difficulty_content)

    def use_scratch_if_modified(self, is_live_input: bool = True) -> None:
        """Switches to the scratch slot, until the next `start`, once anything but the player has changed the game."""
        if self.slot.name != SCRATCH and (self._is_modified() or not is_live_input):
            self.slot = SaveSlot(self.slot.folder, SCRATCH)
            self._notices.post(_(SCRATCH_NOTICE))

    def _is_modified(self) -> bool:
        game = self.game
        project = self.launch.project
        commands = (command for sent in (game.commands, *game.log.commands.values()) for command in sent)
        return (
            bool(project.presets or project.values)
            or game.seek_count != self._seek_count
            or game.next_content is not self._difficulty_content
            or self._base_content is not self._launch_content
            or not all(isinstance(command, RetryBoss) for command in commands)
        )

    def autosave(self, events: Sequence[Event]) -> None:
        if any(isinstance(event, Rested if self.is_sandbox else AUTOSAVE_EVENTS) for event in events):
            self.save()

    def save(self) -> bool:
        """Returns False, with a notice, if the save could not be written."""
        self.use_scratch_if_modified()
        state = self.game.state
        progress = replace(state.progress, geo=geo_with_uncollected(state))
        try:
            self.slot.write(save_of(progress, self.play_seconds, self.finished, self.game.content.registry.plugins))
        except (OSError, InaccessibleFileError) as error:
            reason = f"{error.strerror}." if isinstance(error, OSError) else error
            notice = _("The game could not be saved. {problem} The last save is as it was.")
            self._notices.post(notice.format(problem=reason))
            return False
        self.save_count += 1
        return True

    @property
    def has_reached_ending(self) -> bool:
        """Whether the player is in the last level and its cutscenes are over."""
        state = self.game.state
        content = self.game.content
        world = state.room.world
        ending = content.one("story", Story).ending
        if world.level != ending:
            return False
        cutscenes = content.levels[ending].all("cutscene")
        active_events = (content.action_calls.get(active.key) for active in world.actions)
        return all(progress_id(ending, cutscene.id) in state.progress.taken for cutscene in cutscenes) and not any(
            event and action_of(event, content).is_cutscene for event in active_events
        )
