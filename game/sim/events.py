"""What a tick reports. Each class is one type of event, and its `tag` is its type in traces and cues.

Gameplay only adds events, and never reads them. `actor` is the id of the actor that an event is about.
"""

from typing import Literal

from msgspec import Struct


class Event(Struct, tag_field="type", tag="event", frozen=True, gc=False):
    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class PositionedEvent(Event, frozen=True, tag="placed"):
    """An event that happens somewhere."""

    x: float
    y: float


# The player.


class StateEntered(Event, frozen=True, tag="state_entered"):
    state: str


class Jumped(PositionedEvent, frozen=True, tag="jumped"):
    kind: Literal["ground", "double", "wall", "water"]


class Landed(PositionedEvent, frozen=True, tag="landed"):
    speed: float


class Dashed(PositionedEvent, frozen=True, tag="dashed"):
    kind: Literal["ground", "air"]


class Plunged(PositionedEvent, frozen=True, tag="plunged"):
    """A plunge has hit the ground."""


class ChargesEmptied(PositionedEvent, frozen=True, tag="charges_emptied"):
    pass


class ChargesRefilled(PositionedEvent, frozen=True, tag="charges_refilled"):
    kind: Literal["landing", "wall_jump", "hit", "parry"]


class Swung(PositionedEvent, frozen=True, tag="swung"):
    attack: str
    form: str
    feedback: str | None = None


class Charged(PositionedEvent, frozen=True, tag="charged"):
    """A button has been held for long enough that letting go starts this move."""

    move: str
    feedback: str | None


class MoveStarted(PositionedEvent, frozen=True, tag="move_started"):
    """A move of the category `movement`."""

    move: str
    feedback: str | None


class Pogoed(PositionedEvent, frozen=True, tag="pogoed"):
    pass


class SkillCast(PositionedEvent, frozen=True, tag="skill_cast"):
    skill: str
    feedback: str | None = None


class FormSwitched(PositionedEvent, frozen=True, tag="form_switched"):
    form: str


class Healed(PositionedEvent, frozen=True, tag="healed"):
    amount: int


class SpringEarned(PositionedEvent, frozen=True, tag="spring_earned"):
    pass


class PlayerDied(Event, frozen=True, tag="player_died"):
    pass


RefusalReason = Literal[
    "priority", "cooldown", "cost", "locked", "no_charge", "not_grounded", "coyote", "too_high", "silenced", "rooted",
    "full_hp", "nothing_near", "early", "late", "behind", "unblockable", "not_perfect", "custom",
    "condition", "link_early", "link_late", "uncharged",
]  # fmt: skip


class Refusal(Struct, frozen=True, gc=False):
    """Why something did not happen. `key` is the tunable behind it; times are in ticks."""

    reason: RefusalReason
    key: str = ""
    have: int = 0
    need: int = 0
    subject: str = ""


class Refused(Event, frozen=True, tag="refused"):
    """A press that did nothing, or a parry that missed. Raised only when a tick is asked to explain itself."""

    button: str
    why: Refusal


# Fighting.

Target = Literal["player", "boss"] | int


class Hit(PositionedEvent, frozen=True, tag="hit"):
    attack: str
    damage: int
    target: Target
    weak_point: bool = False
    actor: int = 0


class Parried(PositionedEvent, frozen=True, tag="parried"):
    attack: str
    kind: Literal["plain", "perfect"]


class Blocked(PositionedEvent, frozen=True, tag="blocked"):
    """An enemy's shield, or a ward, stopped a hit."""

    attack: str
    actor: int


class Dodged(PositionedEvent, frozen=True, tag="dodged"):
    attack: str


class Staggered(PositionedEvent, frozen=True, tag="staggered"):
    target: Target
    actor: int


class StageEntered(PositionedEvent, frozen=True, tag="stage_entered"):
    """An actor's pattern has reached a stage."""

    actor: int
    pattern: str
    stage: str
    parry: str


class EffectStarted(PositionedEvent, frozen=True, tag="effect_started"):
    """`kind` is the effect's type."""

    actor: int
    effect: str
    kind: str
    feedback: str | None = None


class FeedbackPlayed(PositionedEvent, frozen=True, tag="feedback_played"):
    """A pattern or an action asks for a feedback preset."""

    actor: int
    feedback: str


class HpChanged(Event, frozen=True, tag="hp_changed"):
    """An actor's HP is not what it was before this tick, for whatever reason."""

    target: Target
    actor: int
    old: int
    new: int


class ShotEnded(PositionedEvent, frozen=True, tag="shot_ended"):
    effect: str


class StatusGained(PositionedEvent, frozen=True, tag="status_gained"):
    status: str
    target: Target
    actor: int


class EnemyChanged(Event, frozen=True, tag="enemy_changed"):
    enemy: int
    old: str
    new: str
    trigger: str


class EnemyDied(PositionedEvent, frozen=True, tag="enemy_died"):
    enemy: int
    kind: str


# Bosses. A skill or a sequence goes by its full id, such as spider_guard.web_shot.

EndReason = Literal[
    "completed", "interrupted", "replaced", "aborted", "phase", "death", "player_died", "retry", "removed"
]


class SkillStarted(Event, frozen=True, tag="skill_started"):
    skill: str
    use: int


class SkillEnded(Event, frozen=True, tag="skill_ended"):
    skill: str
    use: int
    reason: EndReason


class WindowOpened(PositionedEvent, frozen=True, tag="window_opened"):
    skill: str
    weak_point: str
    feedback: str | None
    actor: int


class WindowClosed(PositionedEvent, frozen=True, tag="window_closed"):
    skill: str
    feedback: str | None
    actor: int


class Countered(PositionedEvent, frozen=True, tag="countered"):
    skill: str
    use: int
    kind: str
    feedback: str | None


class SoulGranted(Event, frozen=True, tag="soul_granted"):
    skill: str
    amount: int


class SpiritGranted(Event, frozen=True, tag="spirit_granted"):
    skill: str
    amount: int


class ActionBegan(Event, frozen=True, tag="arena_event"):
    """`skill` is the skill, or whatever else, that ran it, and `kind` its action."""

    skill: str
    kind: str
    key: str


class SequenceStarted(Event, frozen=True, tag="sequence_started"):
    sequence: str


class SequenceEnded(Event, frozen=True, tag="sequence_ended"):
    sequence: str
    reason: EndReason


class PhaseStarted(PositionedEvent, frozen=True, tag="phase_started"):
    phase: int
    actor: int


class PartBroken(PositionedEvent, frozen=True, tag="part_broken"):
    actor: int
    part: str
    feedback: str | None


class BossDied(PositionedEvent, frozen=True, tag="boss_died"):
    boss: str
    actor: int


class DrawCandidate(Struct, frozen=True):
    id: str
    chance: float
    passed_over: str | None


class SkillDrawn(Event, frozen=True, tag="drew"):
    """A boss's choice, with every candidate. Raised only when a tick is asked to explain itself."""

    chosen: str | None
    candidates: tuple[DrawCandidate, ...]
    actor: int


# The world.


class FlagChanged(Event, frozen=True, tag="flag_changed"):
    flag: str
    on: bool


class ObjectEvent(PositionedEvent, frozen=True, tag="object_event"):
    """`object` is the id of a level object."""

    object: int
    kind: str


class ObjectAppeared(ObjectEvent, frozen=True, tag="object_appeared"):
    """`kind` is its class. A gate appears as it closes."""


class ObjectVanished(ObjectEvent, frozen=True, tag="object_vanished"):
    pass


class ObjectStruck(ObjectEvent, frozen=True, tag="object_struck"):
    """`kind` is `damaged` or `unharmed`."""


class Switched(ObjectEvent, frozen=True, tag="switched"):
    """`kind` is `on` or `off`."""


class EncounterChanged(ObjectEvent, frozen=True, tag="encounter"):
    """`kind` is `started`, `wave` or `cleared`."""

    wave: int


class LineShown(Event, frozen=True, tag="line_shown"):
    dialogue: str
    node: str
    line: int


class ChoiceMade(Event, frozen=True, tag="choice_made"):
    dialogue: str
    node: str
    choice: str


class RoomEntered(Event, frozen=True, tag="room_entered"):
    level: str


class Rested(PositionedEvent, frozen=True, tag="rested"):
    """A save point was used. Whoever keeps saves writes one now."""


class PickedUp(PositionedEvent, frozen=True, tag="picked_up"):
    item: str


class GeoDropped(PositionedEvent, frozen=True, tag="geo_dropped"):
    """The player died, and left geo here."""

    amount: int


class GeoCollected(PositionedEvent, frozen=True, tag="geo_collected"):
    amount: int
