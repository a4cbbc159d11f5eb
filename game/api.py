"""All that a plug-in may use. What docs/api.md describes of it keeps working in every later release."""

from math import sqrt
from typing import cast

from msgspec import field
from msgspec.structs import replace

from game.schema import content_keys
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
    ShownText,
    Size,
    Speed,
    Velocity,
    about,
    table,
    ticks,
)
from game.schema.level import LevelObject, Point
from game.schema.names import STATS
from game.sim import actions, actors, dialogue, hits, stats
from game.sim.boss import resources, selection
from game.sim.combat import entities, statuses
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
from game.sim.enemy.senses import distance_to_player
from game.sim.events import FeedbackPlayed, PickedUp, Refusal, ShotEnded
from game.sim.physics import mover, rays
from game.sim.physics.maths import cos, move_toward, normalized, rotated, sin, turned_toward
from game.sim.physics.shapes import SKIN, Collider, Rect, TurnedBox, overlap, place_box
from game.sim.player import movement
from game.sim.prompt import Prompt
from game.sim.state.actor import LEVEL_ID, PLAYER_ID, Actor
from game.sim.state.attacks import DamageSource, Entity
from game.sim.state.base import Component, SavedComponent
from game.sim.state.boss import Boss

__all__ = [  # noqa: RUF022  They are in the order of the reference.
    # Definitions.
    "Effect", "LastingEffect", "PlayerState", "EnemyState", "Condition", "Action", "ObjectProps", "CustomEvent",
    "Settings", "Gizmo",
    # State.
    "Component", "SavedComponent", "Entity", "field",
    # Settings.
    "table", "about", "Limits", "Ref", "Box", "Angle", "Colour", "Count", "Damage", "Distance", "Factor", "Fraction",
    "Gravity", "Offset", "Points", "Seconds", "Size", "Speed", "Velocity", "ShownText", "Prompt",
    # What a definition is given.
    "TickContext", "PlayerContext", "EnemyContext", "BossContext", "EffectContext", "ActionContext", "Actor",
    "LevelObject", "Collider", "DamageSource", "Canvas", "Rect", "TurnedBox", "Refusal", "ShotEnded",
    "FeedbackPlayed",
    # Functions.
    "move_actor", "move_player", "walk_and_fall", "launch_player", "floor_under", "give", "apply_status", "deal_damage",
    "reflected", "refuse", "cast_ray", "push_actor", "hold_actor", "throw_actor", "start_follow_up", "stat_amount",
    "max_hp", "give_item", "spawn_enemy", "fire_skill", "add_resource", "distance_to_player", "play_cutscene",
    "start_dialogue",
    # Arithmetic.
    "DT", "PLAYER_ID", "SKIN", "ticks", "sin", "cos", "length", "normalized", "rotated", "move_toward", "overlap",
    "place_box", "turned_toward",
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


def cast_ray(tick: TickContext, start: Point, end: Point) -> rays.RayHit | None:
    """Where a line first meets a solid: the `share` of the way, and the `normal` of the surface there."""
    return rays.cast_ray(tick.space, *start, *end)


def push_actor(actor: Actor, dx: float, dy: float) -> None:
    """Adds a distance to an actor's next move, and leaves its velocity alone."""
    x, y = actor.push or (0.0, 0.0)
    actor.push = x + dx, y + dy


def hold_actor(tick: TickContext, actor: Actor, x: float, y: float) -> bool:
    """Keeps an actor helpless at a place. Call it on each tick. Returns False if the actor cannot be held."""
    return actors.hold_actor(tick, actor, x, y)


def throw_actor(tick: TickContext, actor: Actor, velocity: Point, damage: int, source: DamageSource) -> None:
    """Lets go of an actor, hurts it through any invincibility, and sends it flying."""
    hits.throw(tick, actor, velocity, damage, source)


def start_follow_up(tick: TickContext, entity: Entity, effect_id: str, facing: int) -> None:
    """Runs another effect of an entity's pattern, all at once, where the entity is."""
    entities.start_follow_up(tick, entity, content_keys.effect(entity.pattern, effect_id), facing)


def max_hp(tick: TickContext, actor: Actor) -> int:
    return stats.max_hp(tick.progress, tick.content) if actor is tick.player else tick.context_of(actor).definition.hp


def stat_amount(tick: TickContext, stat: str) -> int:
    """How much the player has of a stat."""
    return stats.amount_of(tick, stat)


def give_item(tick: TickContext, item: str) -> None:
    """Gives the player an item from content/items.toml, and shows its name."""
    stats.give_item(tick, item)
    tick.events.append(PickedUp(tick.player.x, tick.player.middle, item))


def spawn_enemy(tick: TickContext, kind: str, x: float, y: float, source: DamageSource) -> None:
    """Spawns an enemy when the tick ends. A living boss's is its summon, and dies with it."""
    is_summon = isinstance(owner := tick.find_actor(source.owner), Boss) and owner.hp > 0
    tick.summon(kind, x, y, source if is_summon else DamageSource(LEVEL_ID, ""), tick.content.rules.limits.foes)


def play_cutscene(tick: TickContext, name: str) -> None:
    actions.play_cutscene(tick, name)


def start_dialogue(tick: TickContext, name: str) -> None:
    dialogue.start(tick, name)


def fire_skill(tick: TickContext, skill: str) -> None:
    """Makes each living boss of a kind start a skill or a sequence, such as "duellist.whirl", when it is next free."""
    kind, name = content_keys.split_attack_id(skill)
    for ctx in tick.boss_contexts():
        if ctx.actor.kind == kind and ctx.actor.hp > 0:
            selection.order_skill(ctx, name)


def add_resource(tick: TickContext, boss: Actor, resource: str, amount: float) -> None:
    """Changes a boss's resource. An actor that has no such resource is left alone."""
    if isinstance(boss, Boss) and resource in tick.content.bosses[boss.kind].resources:
        resources.add(tick.context_of(boss), resource, amount)


def give(tick: TickContext, stat: str, amount: float) -> None:
    """Adds to one of the player's stats, within its limits. The amount may be negative."""
    if stat not in STATS:
        raise ValueError(f"{stat!r} is not a stat. Choose from {', '.join(STATS)}.")
    stats.give(tick, cast(stats.Stat, stat), amount)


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
