"""What a tick reports. Each class is one type of event, named in traces by its name in snake case."""

import re
from typing import Literal

from msgspec import Struct


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Event(Struct, tag_field="type", tag=_snake_case, frozen=True, gc=False):
    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class Placed(Event, frozen=True):
    """An event that happens somewhere."""

    x: float
    y: float


# The player.


class StateEntered(Event, frozen=True):
    state: str


class Jumped(Placed, frozen=True):
    kind: Literal["ground", "double", "wall", "water"]


class Landed(Placed, frozen=True):
    speed: float


class Dashed(Placed, frozen=True):
    kind: Literal["ground", "air"]


class Plunged(Placed, frozen=True):
    """The impact."""


class ChargesEmptied(Placed, frozen=True):
    pass


class ChargesRefilled(Placed, frozen=True):
    kind: Literal["landing", "wall_jump", "hit", "parry"]


class Swung(Placed, frozen=True):
    attack: str
    form: str


class Pogoed(Placed, frozen=True):
    pass


class SkillCast(Placed, frozen=True):
    skill: str


class FormSwitched(Placed, frozen=True):
    form: str


class Healed(Placed, frozen=True):
    amount: int


class SpringEarned(Placed, frozen=True):
    pass


class PlayerDied(Event, frozen=True):
    pass


Reason = Literal[
    "priority", "cooldown", "cost", "locked", "no_charge", "not_grounded", "coyote", "too_high", "silenced", "rooted",
    "full_hp", "nothing_near", "early", "late", "behind", "unblockable", "not_perfect",
]  # fmt: skip


class Refusal(Struct, frozen=True, gc=False):
    """Why something did not happen. `key` is the tunable behind it; times are in ticks."""

    reason: Reason
    key: str = ""
    have: int = 0
    need: int = 0
    subject: str = ""


class Refused(Event, frozen=True):
    """A press that did nothing, or a parry that missed. Raised only when a tick is asked to explain itself."""

    button: str
    why: Refusal


# Fighting.

Target = Literal["player", "boss"] | int


class Hit(Placed, frozen=True):
    attack: str
    damage: int
    target: Target
    weak_point: bool = False


class Parried(Placed, frozen=True):
    attack: str
    kind: Literal["plain", "perfect"]


class Blocked(Placed, frozen=True):
    """An enemy's shield stopped a hit."""

    attack: str


class Dodged(Placed, frozen=True):
    attack: str


class Staggered(Placed, frozen=True):
    target: Target


class StageEntered(Placed, frozen=True):
    """A pattern, anyone's, has reached a stage."""

    actor: int
    pattern: str
    stage: str
    parry: str


class EffectStarted(Placed, frozen=True):
    """`kind` is the effect's type."""

    actor: int
    effect: str
    kind: str


class ShotEnded(Placed, frozen=True):
    effect: str


class StatusGained(Placed, frozen=True):
    status: str
    target: Target


class EnemyChanged(Event, frozen=True):
    enemy: int
    old: str
    new: str
    trigger: str


class EnemyDied(Placed, frozen=True):
    enemy: int
    kind: str


# Bosses. A skill or a sequence goes by its full id, such as spider_guard.web_shot.

Ending = Literal["completed", "interrupted", "replaced", "aborted", "phase", "death", "player_died", "retry", "removed"]


class SkillStarted(Event, frozen=True):
    skill: str
    use: int


class SkillEnded(Event, frozen=True):
    skill: str
    use: int
    reason: Ending


class WindowOpened(Placed, frozen=True):
    skill: str
    weak_point: str
    feedback: str | None


class WindowClosed(Placed, frozen=True):
    skill: str
    feedback: str | None


class Countered(Placed, frozen=True):
    skill: str
    use: int
    kind: str
    feedback: str | None


class SoulGranted(Event, frozen=True):
    skill: str
    amount: int


class SpiritGranted(Event, frozen=True):
    skill: str
    amount: int


class ArenaEvent(Event, frozen=True):
    """`skill` is the skill or sequence that caused it, and `kind` its action."""

    skill: str
    kind: str
    key: str


class SequenceStarted(Event, frozen=True):
    sequence: str


class SequenceEnded(Event, frozen=True):
    sequence: str
    reason: Ending


class PhaseStarted(Placed, frozen=True):
    phase: int


class BossDied(Placed, frozen=True):
    boss: str


class Candidate(Struct, frozen=True):
    id: str
    chance: float
    passed_over: str | None


class Drew(Event, frozen=True):
    """A boss's choice, with every candidate. Raised only when a tick is asked to explain itself."""

    chosen: str | None
    candidates: tuple[Candidate, ...]


# The world.


class RoomEntered(Event, frozen=True):
    level: str


class Rested(Placed, frozen=True):
    """A save point was used. Whoever keeps saves writes one now."""


class PickedUp(Placed, frozen=True):
    item: str


class GeoCollected(Placed, frozen=True):
    amount: int
