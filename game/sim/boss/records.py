"""A boss's part of the state. Skills, sequences and resources go by their file names here."""

from typing import NamedTuple, cast

from game.schema.bosses import BossKind, Phase, Skill
from game.schema.content import BossKit
from game.sim.events import Target
from game.sim.records import Actor, Performance, Record
from game.sim.scene import Scene


class Use(Record):
    """One use of a skill, remembered for as long as anything that it made lasts."""

    id: int
    skill: str
    parried: bool = False
    hit: bool = False
    countered: list[str] = []
    opened: list[str] = []


class SkillRun(Record):
    skill: str
    use: int
    pattern: int = 0  # An index of the skill's patterns.
    clock: int = 0


class SequenceRun(Record):
    sequence: str
    node: str
    clock: int = 0  # Ticks in the node.
    trail: list[str] = []  # The nodes lately passed.


class Opening(Record):
    """A window that is open, or waiting out its delay."""

    skill: str
    use: int
    window: str
    clock: int = 0


class Passive(Record):
    pattern: int
    performance: Performance


class Urge(Record):
    """A skill that is to come before any draw: a reaction, or a resource that has filled."""

    skill: str
    resource: str = ""
    clock: int = 0


class Boss(Actor, kw_only=True):
    kind: str
    home_x: float
    home_y: float
    phase: int = 1
    idle: int = 0  # Ticks since it last had something to do, or since it died.
    has_acted: bool = False
    dead: bool = False
    skill: SkillRun | None = None
    sequence: SequenceRun | None = None
    window: Opening | None = None
    coming: list[Opening] = []
    uses: list[Use] = []
    passives: dict[str, Passive] = {}
    urges: list[Urge] = []
    used_at: dict[str, int] = {}
    resources: dict[str, float] = {}
    full: list[str] = []  # Resources that have fired and not yet drained.
    steady: int = 0  # Ticks left in which ordinary staggers are ignored.
    bonus: float = 0.0  # Added to the player's next hit.

    @property
    def as_target(self) -> Target:
        return "boss"


# Stands in for a folder that was deleted, for as long as it takes its boss to stand down.
NO_KIT = BossKit(cast(BossKind, None), skills={}, sequences={}, resources={}, phases=[], passives=[])


class Bout(NamedTuple):
    """A boss with its content and its scene."""

    me: Boss
    kit: BossKit
    scene: Scene

    @property
    def phase(self) -> Phase:
        return self.kit.phases[min(self.me.phase, len(self.kit.phases)) - 1]

    @property
    def running(self) -> Skill | None:
        return self.kit.skills.get(self.me.skill.skill) if self.me.skill else None

    @property
    def distance(self) -> float:
        """To the player, across."""
        return abs(self.scene.player.x - self.me.x)

    def has_in_phase(self, skill: Skill) -> bool:
        return not skill.phases or self.me.phase in skill.phases

    def full_id(self, name: str) -> str:
        return f"{self.me.kind}.{name}"

    def key(self, folder: str, name: str) -> str:
        return f"bosses.{self.me.kind}.{folder}.{name}"

    def use(self, use_id: int) -> Use | None:
        return next((use for use in self.me.uses if use.id == use_id), None)
