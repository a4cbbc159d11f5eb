"""A running game: the state, the content that it runs under, and the log of both."""

from game.loading.assembly import Patch
from game.schema.content import Content
from game.session import snapshots
from game.session.log import SNAPSHOT_EVERY, Log
from game.sim import rooms
from game.sim.commands import Command
from game.sim.events import Event
from game.sim.intent import AT_REST, Intent
from game.sim.state import Cast, State
from game.sim.step import step


class Game:
    """Commands and new content wait for the next tick, and go into the log with it."""

    state: State
    log: Log
    events: list[Event]  # Of the last tick.
    commands: list[Command]

    def __init__(self, content: Content, state: State) -> None:
        self.content = content  # What the state last ran under.
        self.next_content = content
        self.explain = False
        self.restore(snapshots.save(state))

    @staticmethod
    def new(content: Content, level: str, seed: int = 0) -> "Game":
        return Game(content, rooms.new_game(content, level, seed))

    @property
    def last_intent(self) -> Intent:
        return self.log.intents[-1] if self.log.intents else self._first_intent

    def cast(self) -> Cast:
        """For reading the state together with its content."""
        return Cast(self.state, self.content)

    def send(self, command: Command) -> None:
        self.commands.append(command)

    def retune(self, content: Content) -> None:
        self.next_content = content

    def step(self, intent: Intent) -> list[Event]:
        log, tick, commands = self.log, self.state.tick + 1, self.commands
        if self.next_content is not self.content:
            log.patches[tick] = Patch.between(self.content, self.next_content)
            self.content = self.next_content
        if commands:
            log.commands[tick], self.commands = commands, []
        log.intents.append(intent)
        self.events = step(self.state, intent, self.content, commands, self.explain)
        if tick % SNAPSHOT_EVERY == 0:
            log.snapshots[tick] = self.snapshot()
        return self.events

    def snapshot(self) -> bytes:
        return snapshots.save(self.state)

    def hash(self) -> str:
        return snapshots.digest(self.snapshot())

    def restore(self, snapshot: bytes, intent: Intent = AT_REST) -> None:
        """Goes on from a snapshot, with a new log. `intent` is that of the tick that the snapshot follows."""
        self._first_intent = intent
        self.state, self.events, self.commands = snapshots.load(snapshot), [], []
        rooms.reconcile(self.state, self.content, self.events)
        self.log = Log(self.content, self.state.tick, {self.state.tick: self.snapshot()})

    def rewind(self, ticks: int) -> None:
        """Goes back, as far as the log does. What follows replaces the old future, under today's content."""
        tick = max(self.log.start, self.state.tick - ticks)
        self.state, self.content = self.log.state_at(tick)
        self.log.cut(tick)
        self.events, self.commands = [], []
