"""Patterns: one motion in four stages, built from effects. Forms, enemies and bosses all attack with them."""

from typing import Annotated, Any, Literal

from game.schema.declare import (
    Damage,
    Factor,
    Id,
    Limits,
    Offset,
    Ref,
    Seconds,
    ShownText,
    Speed,
    about,
    table,
)
from game.schema.registry import Registered

Stage = Literal["telegraph", "windup", "active", "recovery"]
STAGES: tuple[Stage, ...] = ("telegraph", "windup", "active", "recovery")
PoiseTier = Literal["none", "light", "heavy", "unbreakable"]
POISE_TIERS: dict[PoiseTier, int] = {"none": 0, "light": 1, "heavy": 2, "unbreakable": 3}
BreakLevel = Annotated[int, Limits(1, 3)]
StatusKind = Literal["haste", "armour", "invincibility", "ward", "might", "slow", "silence", "poison", "root"]
StatusId = Annotated[str, Ref("status")]
ClipId = Annotated[str, Ref("clip")]
FeedbackId = Annotated[str, Ref("feedback")]
TimingTemplate = Literal["light_melee", "heavy_melee", "charge", "single_shot", "barrage", "summon", "phase_skill"]
TIMING_TEMPLATES: dict[TimingTemplate, dict[Stage, tuple[float, float]]] = {
    "light_melee": {"telegraph": (0.3, 0.5), "windup": (0.15, 0.2), "recovery": (0.3, 0.5)},
    "heavy_melee": {"telegraph": (0.7, 1.0), "windup": (0.3, 0.5), "recovery": (0.6, 1.0)},
    "charge": {"telegraph": (0.5, 0.8), "windup": (0.2, 0.2), "recovery": (0.4, 0.6)},
    "single_shot": {"telegraph": (0.5, 0.7), "windup": (0.2, 0.2), "recovery": (0.3, 0.5)},
    "barrage": {"telegraph": (0.8, 1.2), "windup": (0.3, 0.3), "recovery": (0.5, 0.8)},
    "summon": {"telegraph": (1.0, 1.5), "windup": (0.5, 0.5), "recovery": (1.0, 2.0)},
    "phase_skill": {"telegraph": (1.5, 2.5), "windup": (0.5, 1.0)},
}


@table
class StatusDef:
    """A buff or a debuff."""

    name: ShownText = about("What the HUD calls it.")
    kind: StatusKind = about("What it does. A ward stops one hit, and then ends.")
    duration: Seconds = about("How long it lasts.")
    strength: Factor = about(
        "Times speed (haste, slow), damage taken (armour) or damage dealt (might); HP a second (poison).", default=1.0
    )


@table
class HitData:
    """What a hit does."""

    damage: Damage = about("HP taken.")
    knockback: Speed = about("How fast it throws a target whose poise it breaks.", default=0.0)
    stagger: Seconds = about("How long such a target reels.", default=0.0)
    break_level: BreakLevel = about("Breaks poise of none (1), light (2) or heavy (3).", default=1)
    status: StatusId | None = about("A status that it leaves.", default=None)


@table
class PatternFeedback:
    """A feedback preset that plays at a moment of a pattern."""

    preset: FeedbackId = about("The preset.")
    stage: Stage = about("The stage that it plays in.", default="active")
    at: Seconds = about("When, into that stage; at its end if the stage is shorter.", default=0.0)
    x: Offset = about("Where, in front of the attacker's middle.", default=0.0)
    y: Offset = about("Where, above the attacker's middle.", default=0.0)


@table
class Pattern:
    """One motion."""

    clip: ClipId = about("Its animation. Each quarter of the clip is stretched over one stage.")
    template: TimingTemplate | None = about("The usual times to be warned against.", default=None)
    telegraph: Seconds = about("The warning, during which the performer still turns.", default=0.0)
    windup: Seconds = about("The committed start of the motion.", default=0.0)
    active: Seconds = about("When its effects happen; one tick at least.", default=0.0)
    recovery: Seconds = about("The opening afterwards.", default=0.0)
    blow: HitData | None = about("What its hits do.", default=None)
    shared_blow: Annotated[str, Ref("blow")] | None = about("A blow from bosses/shared, in its place.", default=None)
    effects: tuple[Annotated[Any, Registered("effect")], ...] = about("What it does.", default=())
    feedback: tuple[PatternFeedback, ...] = about("What is heard and seen along the way.", default=())


FILES = {"statuses": dict[Id, StatusDef], "bosses.shared.*": HitData}
