"""All that it takes to run a game again: its start, and three tracks of what it was given."""

from dataclasses import dataclass, field

from game.loading.assembly import Patch
from game.schema.content import Content
from game.session import snapshots
from game.sim.commands import Command
from game.sim.intent import Intent
from game.sim.state import State
from game.sim.step import step

SNAPSHOT_EVERY = 60


@dataclass
class Log:
    """Commands and patches are filed under the tick that they come before, and snapshots under the one they follow."""

    content: Content  # As it was at the start.
    start: int
    snapshots: dict[int, bytes]
    intents: list[Intent] = field(default_factory=list)
    commands: dict[int, list[Command]] = field(default_factory=dict)
    patches: dict[int, Patch] = field(default_factory=dict)

    @property
    def end(self) -> int:
        return self.start + len(self.intents)

    def intent_of(self, tick: int) -> Intent:
        return self.intents[tick - self.start - 1]

    def content_at(self, tick: int) -> Content:
        """The content under which a tick ran."""
        total = Patch()
        for at, patch in self.patches.items():
            if at <= tick:
                total = total.then(patch)
        return total.applied_to(self.content) if total != Patch() else self.content

    def state_at(self, tick: int) -> tuple[State, Content]:
        """The state exactly as it was after a tick, and the content of that time."""
        base = max(self.start, tick - tick % SNAPSHOT_EVERY)
        state, content = snapshots.load(self.snapshots[base]), self.content_at(base)
        for each in range(base + 1, tick + 1):
            if each in self.patches:
                content = self.patches[each].applied_to(content)
            step(state, self.intent_of(each), content, self.commands.get(each, ()))
        return state, content

    def cut(self, tick: int) -> None:
        """Forgets all that came after a tick."""
        del self.intents[tick - self.start :]
        for track in (self.snapshots, self.commands, self.patches):
            for later in [at for at in track if at > tick]:
                del track[later]
