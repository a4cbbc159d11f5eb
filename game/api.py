"""All that a plug-in may use. What docs/api.md describes of it keeps working in every later release."""

from math import sqrt

from msgspec import field
from msgspec.structs import replace

from game.schema.declare import (
    DT,
    Angle,
    Box,
    Colour,
    Count,
    Damage,
    Distance,
    Factor,
    Fraction,
    Gravity,
    Limits,
    Offset,
    Points,
    Ref,
    Seconds,
    Size,
    Speed,
    Velocity,
    about,
    table,
    ticks,
)
from game.schema.level import LevelObject
from game.sim import hits, stats
from game.sim.combat import statuses
from game.sim.context import BossContext, EnemyContext, PlayerContext, TickContext
from game.sim.definitions import (
    Action,
    ActionContext,
    Condition,
    CustomEvent,
    Effect,
    EffectContext,
    EnemyState,
    Gizmo,
    LastingEffect,
    ObjectProps,
    PlayerState,
    Settings,
)
from game.sim.drawing import Canvas
from game.sim.events import Refusal, ShotEnded
from game.sim.physics import mover
from game.sim.physics.maths import cos, move_toward, normalized, rotated, sin
from game.sim.physics.shapes import SKIN, Collider, Rect, overlap, place_box
from game.sim.player import movement
from game.sim.state.actor import LEVEL_ID, PLAYER_ID, Actor
from game.sim.state.attacks import DamageSource, Entity
from game.sim.state.base import Component, SavedComponent

__all__ = [  # noqa: RUF022  They are in the order of the reference.
    # Definitions.
    "Effect", "LastingEffect", "PlayerState", "EnemyState", "Condition", "Action", "ObjectProps", "CustomEvent",
    "Settings", "Gizmo",
    # State.
    "Component", "SavedComponent", "Entity", "field",
    # Settings.
    "table", "about", "Limits", "Ref", "Box", "Angle", "Colour", "Count", "Damage", "Distance", "Factor", "Fraction",
    "Gravity", "Offset", "Points", "Seconds", "Size", "Speed", "Velocity",
    # What a definition is given.
    "TickContext", "PlayerContext", "EnemyContext", "BossContext", "EffectContext", "ActionContext", "Actor",
    "LevelObject", "Collider", "DamageSource", "Canvas", "Rect", "Refusal", "ShotEnded",
    # Functions.
    "move_actor", "move_player", "walk_and_fall", "launch_player", "floor_under", "give", "apply_status", "deal_damage",
    "reflected", "refuse",
    # Arithmetic.
    "DT", "PLAYER_ID", "SKIN", "ticks", "sin", "cos", "length", "normalized", "rotated", "move_toward", "overlap",
    "place_box",
]  # fmt: skip


def length(x: float, y: float) -> float:
    """A vector's length. Unlike `math.hypot`, it is the same on every system."""
    return sqrt(x * x + y * y)


def move_actor(tick: TickContext, actor: Actor, dx: float, dy: float) -> None:
    """Moves an actor at once, as far as solids allow. A solid that stops it also stops its velocity that way."""
    mover.move(actor, tick.space, dx, dy)


def move_player(ctx: PlayerContext) -> None:
    """Moves the player for one tick at their own velocity, with landing and leaving the ground. It adds no gravity."""
    movement.move_and_collide(ctx, ctx.actor.vy)


def walk_and_fall(ctx: PlayerContext) -> None:
    """The player's ordinary movement for one tick: the stick steers, and gravity pulls."""
    movement.steer(ctx)
    movement.move_and_collide(ctx, movement.apply_gravity(ctx))


def launch_player(tick: TickContext, speed: float) -> None:
    """Throws the player upward. Letting go of jump does not cut it short."""
    movement.launch(tick.player, speed)


def floor_under(tick: TickContext, x: float, y: float, width: float = SKIN) -> float | None:
    """The height of the first ground under a point, or under a line of this width. None over a pit."""
    return mover.floor_under(tick.space, x, y, tick.level.height, width)


def give(tick: TickContext, stat: stats.Stat, amount: float) -> None:
    """Adds to one of the player's stats, within its limits. The amount may be negative."""
    if stat not in stats.STATS:
        raise ValueError(f"{stat!r} is not a stat. Choose from {', '.join(stats.STATS)}.")
    stats.give(tick, stat, amount)


def apply_status(tick: TickContext, actor: Actor, status: str, source: DamageSource | None = None) -> None:
    """Gives an actor a status from content/statuses.toml, or starts it again."""
    if status not in tick.content.statuses:
        raise ValueError(f"{status!r} is not a status. Choose from {', '.join(tick.content.statuses)}.")
    statuses.apply(actor, status, source or DamageSource(LEVEL_ID, status), tick)


def deal_damage(tick: TickContext, target: Actor, damage: int, attack: str, attacker: Actor | None = None) -> None:
    """Hurts an actor with no hitbox. `attack` is its name in events. An invincible player is not hurt."""
    hits.deal_damage(tick, target, DamageSource(attacker.id if attacker else LEVEL_ID, attack), damage)


def reflected(tick: TickContext, source: DamageSource) -> DamageSource:
    """The source of an attack that the player has parried back, and that now hits foes."""
    power = tick.content.rules.foes.reflected_damage
    return replace(source, owner=PLAYER_ID, parry="unblockable", reflectable=False, power=power)


def refuse(reason: str, setting: str = "") -> Refusal:
    """A refusal in a plug-in's own words, which follow the button's name: "found no anchor within reach".

    `setting` is the key that a click on it in the Why not? panel goes to.
    """
    return Refusal("custom", setting, subject=reason)
