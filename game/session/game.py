"""A running game: the state, the content that it runs under, and the log of both."""

from collections.abc import Iterator

from game.schema.content import Content
from game.schema.story import Story
from game.session import snapshots
from game.session.log import SNAPSHOT_EVERY, Edit, Log, Stalled
from game.session.marks import marks_of
from game.sim import rooms
from game.sim.commands import Command
from game.sim.context import TickContext
from game.sim.events import Event
from game.sim.intent import NO_INPUT, Intent
from game.sim.state.game import GameState
from game.sim.step import step


class Game:
    """Commands and new content wait for the next tick, and go into the log with it.

    After a `seek` the game is behind its log. `repeat` then follows the logged future, and `step` replaces it.
    """

    state: GameState
    log: Log
    former_log: Log | None  # As it was before its future was last replaced.
    events: list[Event]  # Of the last tick.
    commands: list[Command]

    def __init__(self, content: Content, state: GameState) -> None:
        self.content = content  # What the state last ran under.
        self.next_content = content
        self.explain = False
        self.jumps = 0  # Counts the times that the state was replaced, for whoever remembers earlier ticks.
        self.restore(snapshots.save(state))

    @staticmethod
    def new(content: Content, level: str | None, seed: int = 0) -> "Game":
        """With no level named it is in the gym or, in a project with none, at the start of the story."""
        level = level or ("gym" if "gym" in content.levels else content.one("story", Story).start)
        return Game(content, rooms.new_game(content, level, seed))

    @property
    def last_intent(self) -> Intent:
        return self.log.intent_of(self.state.tick)

    @property
    def is_behind(self) -> bool:
        return self.state.tick < self.log.end

    def context(self) -> TickContext:
        """For reading the state together with its content."""
        return TickContext(self.state, self.content)

    def send(self, command: Command) -> None:
        self.commands.append(command)

    def retune(self, content: Content) -> None:
        self.next_content = content

    def step(self, intent: Intent) -> list[Event]:
        log, tick, commands = self.log, self.state.tick + 1, self.commands
        if tick - log.start <= len(log.picks):  # `is_behind`, without the cost of two calls on every tick.
            self.take_over()
            log = self.log
        if self.next_content is not self.content:
            log.patches[tick] = Edit.between(self.content, self.next_content)
            self.content = self.next_content
        if commands:
            log.commands[tick], self.commands = commands, []
        if not (pool := log.pool) or pool[-1] != intent:
            pool.append(intent)
        log.picks.append(len(pool) - 1)
        self.events = step(self.state, intent, self.content, commands, self.explain)
        if self.events:
            log.marks += marks_of(tick, self.events)
        if tick % SNAPSHOT_EVERY == 0:
            log.snapshots[tick] = self.snapshot()
        return self.events

    def repeat(self) -> list[Event]:
        """Runs the next logged tick just as it ran before. If it stalls, the game stays where it was."""
        tick = self.state.tick
        try:
            self.content, self.events = self.log.repeat(self.state, self.content, self.explain)
        except Stalled:
            self.seek(tick)
            raise
        return self.events

    def rehearse(self, source: Log) -> list[Event]:
        """Plays the next tick of a log's input and commands under today's content, and leaves that log as it is."""
        tick = self.state.tick + 1
        if self.log is source:
            self.log = source.until(tick - 1)
        self.commands += source.commands.get(tick, ())
        try:
            return self.step(source.intent_of(tick))
        except Exception as error:  # A log from a file can hold anything.
            self.seek(tick - 1, source)
            raise Stalled(tick, error) from error

    def run_up(self, ticks: int) -> Iterator[list[Event]]:
        """Goes through the ticks that led to this one again, for whoever keeps a history of them."""
        log, state, content = self.log, self.state, self.content
        try:
            self.state, self.content = log.state_at(max(log.start, state.tick - ticks))
            while self.state.tick < state.tick:
                self.content, self.events = log.repeat(self.state, self.content, self.explain)
                yield self.events
        except Stalled:  # An old recording may still go on, from a state that it has stored.
            self.events = []
        finally:
            self.state, self.content = state, content

    def snapshot(self) -> bytes:
        return snapshots.save(self.state)

    def hash(self) -> str:
        return snapshots.digest(self.snapshot())

    def restore(self, snapshot: bytes, intent: Intent = NO_INPUT) -> None:
        """Goes on from a snapshot, with a new log. `intent` is that of the tick that the snapshot follows."""
        self.state, self.events, self.commands = snapshots.load(snapshot, self.content), [], []
        rooms.reconcile(self.state, self.content, events=self.events)
        self.log, self.former_log = Log(self.content, self.state.tick, {self.state.tick: self.snapshot()}, intent), None
        self.jumps += 1

    def seek(self, tick: int, log: Log | None = None) -> None:
        """Goes to the nearest tick that the log has, or that another log has, which then is this game's."""
        log = log or self.log
        self.state, self.content = log.state_at(max(log.start, min(log.end, tick)))
        self.log, self.events, self.commands = log, [], []
        self.jumps += 1

    def take_over(self) -> None:
        """Drops the logged future. What follows runs under today's content."""
        if self.is_behind:
            self.former_log, self.log = self.log, self.log.until(self.state.tick)

    def rewind(self, ticks: int) -> None:
        """Goes back, as far as the log does, and takes over there."""
        self.seek(self.state.tick - ticks)
        self.take_over()
