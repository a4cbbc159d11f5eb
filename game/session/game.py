"""A running game: the state, the content that it runs under, and the log of both."""

from collections.abc import Iterator
from copy import deepcopy

from game.schema.content import Content
from game.schema.story import Story
from game.session import snapshots
from game.session.carry_over import carry_over
from game.session.log import SNAPSHOT_EVERY, GameLog, TickError, ValidatedPatch
from game.session.marks import marks_of
from game.session.plugin_guard import as_plugin_error, check_after_tick
from game.sim import rooms
from game.sim.commands import Command
from game.sim.context import TickContext
from game.sim.events import Event
from game.sim.intent import NO_INPUT, Intent
from game.sim.state.game import GameState
from game.sim.step import step


class Game:
    """A running game. Commands and new content are queued for the next tick, and are logged with it.

    After a `seek` the game is behind its log. `replay_tick` then follows the logged ticks, and `step` replaces them.
    """

    state: GameState
    log: GameLog
    former_log: GameLog | None  # The log as it was before its later ticks were last dropped.
    events: list[Event]  # The events of the last tick.
    commands: list[Command]

    def __init__(self, content: Content, state: GameState) -> None:
        self.content = content  # The content that the last tick ran under.
        self.next_content = content
        self.explain = False
        self.seek_count = 0  # Rises with each seek or restore, so that histories of earlier ticks can be reset.
        self.restore(snapshots.save(_fitted(state, content)))

    @staticmethod
    def new(content: Content, level: str | None, seed: int = 0) -> "Game":
        """Starts a new game. The default level is the gym or, in a project with no gym, the start of the story."""
        level = level or ("gym" if "gym" in content.levels else content.one("story", Story).start)
        return Game(content, rooms.new_game(content, level, seed))

    @property
    def last_intent(self) -> Intent:
        return self.log.intent_of(self.state.tick)

    @property
    def is_behind(self) -> bool:
        return self.state.tick < self.log.end

    def context(self) -> TickContext:
        """A context for reading the state together with its content."""
        return TickContext(self.state, self.content)

    def send(self, command: Command) -> None:
        self.commands.append(command)

    def queue_content(self, content: Content) -> None:
        self.next_content = content

    def step(self, intent: Intent) -> list[Event]:
        """Runs one tick. If a plug-in fails, it raises `PluginError` with the game as it was before the tick.

        The failed tick stays in the log, as its future, for a crash report.
        """
        if not self.next_content.registry.plugins:
            return self._step(intent)
        before, content = snapshots.save(self.state), self.content
        try:
            events = self._step(intent)
            check_after_tick(self.state, self.content)
        except (Exception, SystemExit) as error:
            self.state, self.content = snapshots.load(before, content), content
            self.events = []
            self.log.snapshots.pop(self.state.tick + 1, None)
            self.seek_count += 1
            raise as_plugin_error(error, self.state.tick + 1)  # noqa: B904  It has its cause.
        return events

    def _step(self, intent: Intent) -> list[Event]:
        log = self.log
        tick = self.state.tick + 1
        commands = self.commands
        if tick - log.start <= len(log.intent_indexes):  # `is_behind`, without the cost of two calls on every tick.
            self.take_over()
            log = self.log
        if self.next_content is not self.content:
            log.patches[tick] = ValidatedPatch.between(self.content, self.next_content)
            self.content = self.next_content
            if log.patches[tick].registry:
                carry_over(self.state, self.content)
        if commands:
            log.commands[tick] = commands
            self.commands = []
        if not (intents := log.intents) or intents[-1] != intent:
            intents.append(intent)
        log.intent_indexes.append(len(intents) - 1)
        self.events = step(self.state, intent, self.content, commands, self.explain)
        if self.events:
            log.marks += marks_of(tick, self.events)
        if tick % SNAPSHOT_EVERY == 0:
            log.snapshots[tick] = snapshots.save(self.state)
        return self.events

    def replay_tick(self) -> list[Event]:
        """Runs the next logged tick exactly as it ran before. On a `TickError`, the game stays where it was."""
        tick = self.state.tick
        try:
            self.content, self.events = self.log.replay_tick(self.state, self.content, self.explain)
        except TickError:
            self.seek(tick)
            raise
        return self.events

    def step_with_logged_input(self, source: GameLog) -> list[Event]:
        """Steps with a log's next input and commands, under the current content. That log is not changed."""
        tick = self.state.tick + 1
        if self.log is source:
            self.log = source.until(tick - 1)
        self.commands += source.commands.get(tick, ())
        try:
            return self.step(source.intent_of(tick))
        except Exception as error:  # A log from a file can hold anything.
            self.seek(tick - 1, source)
            raise TickError(tick, error) from error

    def replay_recent(self, ticks: int) -> Iterator[list[Event]]:
        """Replays the last `ticks` ticks and yields their events, so that a caller can rebuild its history."""
        log = self.log
        state = self.state
        content = self.content
        try:
            self.state, self.content = log.state_at(max(log.start, state.tick - ticks))
            while self.state.tick < state.tick:
                self.content, self.events = log.replay_tick(self.state, self.content, self.explain)
                yield self.events
        except TickError:  # An old recording may still play on from a later stored state.
            self.events = []
        finally:
            self.state, self.content = state, content

    def snapshot(self) -> bytes:
        return snapshots.canonical(self.state, self.content.registry)

    def hash(self) -> str:
        return snapshots.digest(self.snapshot())

    def restore(self, snapshot: bytes, intent: Intent = NO_INPUT) -> None:
        """Continues from a snapshot, with a new log. `intent` is the input of the tick before the snapshot."""
        self.state = snapshots.load(snapshot, self.content)
        self.events = []
        self.commands = []
        rooms.reconcile(self.state, self.content, events=self.events)
        self.log = GameLog(self.content, self.state.tick, {self.state.tick: self.snapshot()}, intent)
        self.former_log = None
        self.seek_count += 1

    def seek(self, tick: int, log: GameLog | None = None) -> None:
        """Goes to a tick, clamped to the log's range. If another log is given, it becomes this game's log."""
        log = log or self.log
        self.state, self.content = log.state_at(max(log.start, min(log.end, tick)))
        self.log = log
        self.events = []
        self.commands = []
        self.seek_count += 1

    def take_over(self) -> None:
        """Drops the logged ticks after the current one. Later ticks run under the current content."""
        if self.is_behind:
            self.former_log = self.log
            self.log = self.log.until(self.state.tick)

    def rewind(self, ticks: int) -> None:
        """Goes back some ticks, at most to the start of the log, and drops the logged ticks after that."""
        self.seek(self.state.tick - ticks)
        self.take_over()


def _fitted(state: GameState, content: Content) -> GameState:
    """A copy of a state, which may come from another version of the plug-ins, that fits the content."""
    state = deepcopy(state)
    carry_over(state, content)
    return state
