"""A boss's state. Skills, sequences and resources go by their file names here."""

from msgspec import field

from game.sim.events import Target
from game.sim.state.actor import Foe
from game.sim.state.attacks import PatternRun
from game.sim.state.base import Record


class SkillUse(Record):
    """One use of a skill, remembered for as long as anything that it made lasts."""

    stored_as = "Use"
    id: int
    skill: str
    parried: bool = False
    hit: bool = False
    countered: list[str] = []  # The counters that have paid out.
    opened: list[str] = []  # The windows that have been triggered.


class SkillRun(Record):
    stored_as = "SkillRun"
    skill: str
    use: int
    pattern: int = 0  # An index of the skill's patterns.
    clock: int = 0


class SequenceRun(Record):
    stored_as = "SequenceRun"
    sequence: str
    node: str
    clock: int = 0  # Ticks in the node.
    recent_nodes: list[str] = field(default_factory=list, name="trail")


class WindowRun(Record):
    """A vulnerability window that is open, or that waits out its delay."""

    stored_as = "Opening"
    skill: str
    use: int
    window: str
    clock: int = 0


class PassiveRun(Record):
    stored_as = "Passive"
    pattern: int  # An index of the skill's patterns.
    pattern_run: PatternRun = field(name="performance")


class QueuedSkill(Record):
    """A skill that comes before any draw: a reaction, an action's, or that of a resource which has filled."""

    stored_as = "Urge"
    skill: str
    resource: str = ""
    clock: int = 0
    is_ordered: bool = False  # An action asked for it, so it waits for as long as it must.


class Boss(Foe, kw_only=True, tag="Boss"):
    update_order = 1
    home_x: float
    home_y: float
    phase: int = 1
    idle_ticks: int = field(default=0, name="idle")  # Since it last had something to do, or since it died.
    has_acted: bool = False
    dead: bool = False
    skill: SkillRun | None = None
    sequence: SequenceRun | None = None
    window: WindowRun | None = None
    pending_windows: list[WindowRun] = field(default_factory=list, name="coming")
    uses: list[SkillUse] = []
    passives: dict[str, PassiveRun] = {}
    queued_skills: list[QueuedSkill] = field(default_factory=list, name="urges")
    used_at: dict[str, int] = {}
    resources: dict[str, float] = {}
    full_resources: list[str] = field(default_factory=list, name="full")  # They have fired and not yet drained.
    stagger_immunity: int = field(default=0, name="steady")  # Ticks left in which ordinary staggers are ignored.
    damage_bonus: float = field(default=0.0, name="bonus")  # Added to the multiplier of the player's next hit.
    part_damage: dict[str, int] = {}
    broken_parts: list[str] = []
    return_y: float | None = None  # Where a weightless boss goes back to, if its skill is interrupted.

    @property
    def as_target(self) -> Target:
        return "boss"

    @property
    def is_corpse(self) -> bool:
        return self.dead

    @property
    def latest_use(self) -> SkillUse | None:
        return self.uses[-1] if self.uses else None

    def find_use(self, use_id: int) -> SkillUse | None:
        for use in reversed(self.uses):
            if use.id == use_id:
                return use
        return None
