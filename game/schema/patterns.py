"""Patterns: one motion in four stages, built from effects. Forms, enemies and bosses all attack with them."""

from typing import Annotated, Literal

from pydantic import Discriminator

from game.schema.declare import (
    Angle,
    Box,
    Count,
    Damage,
    Distance,
    Factor,
    Gravity,
    Id,
    Limits,
    Offset,
    Ref,
    Seconds,
    Size,
    Speed,
    Velocity,
    about,
    table,
)

Stage = Literal["telegraph", "windup", "active", "recovery"]
STAGES: tuple[Stage, ...] = ("telegraph", "windup", "active", "recovery")
Tier = Literal["none", "light", "heavy", "unbreakable"]
TIERS: dict[Tier, int] = {"none": 0, "light": 1, "heavy": 2, "unbreakable": 3}
BreakLevel = Annotated[int, Limits(1, 3)]
StatusKind = Literal["haste", "armour", "invincibility", "might", "slow", "silence", "poison", "root"]
StatusId = Annotated[str, Ref("status")]
ClipId = Annotated[str, Ref("clip")]
Template = Literal["light_melee", "heavy_melee", "charge", "single_shot", "barrage", "summon", "phase_skill"]
TEMPLATES: dict[Template, dict[Stage, tuple[float, float]]] = {
    "light_melee": {"telegraph": (0.3, 0.5), "windup": (0.15, 0.2), "recovery": (0.3, 0.5)},
    "heavy_melee": {"telegraph": (0.7, 1.0), "windup": (0.3, 0.5), "recovery": (0.6, 1.0)},
    "charge": {"telegraph": (0.5, 0.8), "windup": (0.2, 0.2), "recovery": (0.4, 0.6)},
    "single_shot": {"telegraph": (0.5, 0.7), "windup": (0.2, 0.2), "recovery": (0.3, 0.5)},
    "barrage": {"telegraph": (0.8, 1.2), "windup": (0.3, 0.3), "recovery": (0.5, 0.8)},
    "summon": {"telegraph": (1.0, 1.5), "windup": (0.5, 0.5), "recovery": (1.0, 2.0)},
    "phase_skill": {"telegraph": (1.5, 2.5), "windup": (0.5, 1.0)},
}


@table
class Status:
    """A buff or a debuff."""

    name: str = about("What the HUD calls it.")
    kind: StatusKind = about("What it does.")
    duration: Seconds = about("How long it lasts.")
    strength: Factor = about(
        "Times speed (haste, slow), damage taken (armour) or damage dealt (might); HP a second (poison).", default=1.0
    )


@table
class Blow:
    """What a hit does."""

    damage: Damage = about("HP taken.")
    knockback: Speed = about("How fast it throws a target whose poise it breaks.", default=0.0)
    stagger: Seconds = about("How long such a target reels.", default=0.0)
    break_level: BreakLevel = about("Breaks poise of none (1), light (2) or heavy (3).", default=1)
    status: StatusId | None = about("A status that it leaves.", default=None)


@table
class Timed:
    id: Id = about("Its name in keys.")
    at: Seconds = about("When it starts, into the active stage.", default=0.0)


@table
class Lasting(Timed):
    duration: Seconds = about("How long it goes on; 0 is until the active stage ends.", default=0.0)


@table
class Strike(Lasting):
    """A hitbox that goes with the performer and hits each target once."""

    type: Literal["strike"]
    box: Box = about("The hitbox.")


@table
class Projectile(Timed):
    """Shots that fly until they meet a target or a wall."""

    type: Literal["projectile"]
    look: str = about("The sprite that shows it.", default="orb")
    x: Offset = about("Where it starts, in front of the feet.", default=0.0)
    y: Offset = about("Where it starts, above the feet.", default=0.0)
    size: Size = about("The side of its hitbox.")
    speed: Speed = about("Its speed at launch.")
    aimed: bool = about("Whether it flies at where the target is, and not straight ahead.", default=False)
    angle: Angle = about("Turns the launch upward.", default=0.0)
    count: Count = about("Shots in the fan.", default=1)
    spread: Angle = about("The angle between neighbours in the fan.", default=0.0)
    gravity: Gravity = about("Its pull downward.", default=0.0)
    lifetime: Seconds = about("How long it flies at most.")
    pierces: bool = about("Whether it flies on after a hit.", default=False)


@table
class Area(Timed):
    """A danger left in the world, after a warning."""

    type: Literal["area"]
    look: str = about("The sprite that shows it.", default="burst")
    box: Box = about("Its place, from the anchor.")
    anchor: Literal["self", "target"] = about("The performer's feet, or the ground under the target.", default="self")
    warning: Seconds = about("How long it shows before it hurts.", default=0.0)
    lifetime: Seconds = about("How long it hurts.")
    repeat: Seconds = about("Time between hits on one target; 0 hits once.", default=0.0)
    count: Count = about("Copies in a row.", default=1)
    spacing: Offset = about("Distance from each copy to the next, forward.", default=0.0)
    ripple: Seconds = about("Extra warning for each further copy.", default=0.0)


@table
class Move(Lasting):
    """Carries the performer in a straight line, free of gravity."""

    type: Literal["move"]
    speed: Velocity = about("Speed forward.", default=0.0)
    rise: Velocity = about("Speed upward.", default=0.0)
    until_wall: bool = about("Whether meeting a wall ends the active stage.", default=False)


@table
class Leap(Lasting):
    """An arc to where the target stood when the wind-up began."""

    type: Literal["leap"]
    height: Distance = about("The top of the arc.")
    reach: Distance = about("The furthest that it goes.")


@table
class Blink(Timed):
    """Moves the performer at once, as far as walls allow."""

    type: Literal["blink"]
    anchor: Literal["self", "target"] = about("What the distance is measured from.", default="self")
    distance: Offset = about("Forward of the anchor: past the target, if positive.")


@table
class Buff(Timed):
    """Gives the performer a status."""

    type: Literal["buff"]
    status: StatusId = about("The status.")


@table
class Summon(Timed):
    """Calls an enemy."""

    type: Literal["summon"]
    enemy: Annotated[str, Ref("enemy")] = about("Its kind.")
    x: Offset = about("Where it appears, in front of the feet.", default=0.0)
    y: Offset = about("Where it appears, above the feet.", default=0.0)
    limit: Count = about("It does not come while this many summons live.")


Effect = Strike | Projectile | Area | Move | Leap | Blink | Buff | Summon


@table
class Pattern:
    """One motion."""

    clip: ClipId = about("Its animation. Each quarter of the clip is stretched over one stage.")
    template: Template | None = about("The usual times to be warned against.", default=None)
    telegraph: Seconds = about("The warning, during which the performer still turns.", default=0.0)
    windup: Seconds = about("The committed start of the motion.")
    active: Seconds = about("When its effects happen; one tick at least.")
    recovery: Seconds = about("The opening afterwards.")
    blow: Blow | None = about("What its hits do.", default=None)
    shared_blow: Annotated[str, Ref("blow")] | None = about("A blow from bosses/shared, in its place.", default=None)
    effects: tuple[Annotated[Effect, Discriminator("type")], ...] = about("What it does.", default=())


FILES = {"statuses": dict[Id, Status], "bosses.shared.*": Blow}
