"""What the player's modules share for one tick."""

from game.schema.declare import ticks
from game.schema.forms import Form, Slot
from game.schema.player import Ability
from game.sim.intent import BITS, STICK_STEPS, Intent
from game.sim.player.records import Place, Player, Progress
from game.sim.scene import Scene

BODY, ARMS = 0, 1  # The mixer's layers.


class Frame:
    __slots__ = ("content", "intent", "leaving", "me", "movement", "progress", "rested", "scene", "side", "spirit_slot")

    def __init__(self, me: Player, progress: Progress, scene: Scene, intent: Intent) -> None:
        self.me, self.progress, self.scene, self.intent = me, progress, scene, intent
        self.content, self.movement = scene.content, scene.content.movement
        self.side = (intent.x > 0) - (intent.x < 0)
        self.spirit_slot: Slot = "spirit1"  # The one whose press is being tried.
        self.rested = False
        self.leaving: Place | None = None  # Where a door or death sends the player when the tick ends.

    @property
    def aim(self) -> int:
        """1 for up, -1 for down, or 0."""
        y = self.intent.y
        return 0 if abs(y) <= self.movement.input.aim * STICK_STEPS else 1 if y > 0 else -1

    @property
    def form(self) -> Form:
        return self.content.forms[self.progress.form]

    def holds(self, button: str) -> bool:
        return bool(self.intent.held & BITS[button])

    def can(self, ability: Ability) -> bool:
        return self.progress.abilities.get(ability, ability in self.content.stats.abilities)

    def within(self, moment: int, seconds: float) -> bool:
        """Whether a span that began at a moment is still running."""
        return self.me.now - moment < ticks(seconds)

    def play(self, clip: str, layer: int = BODY, again: bool = False, speed: float = 1.0) -> None:
        self.me.mixer.play(self.content.clips["player"], clip, layer, again, speed)
