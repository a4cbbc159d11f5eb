"""The base class of each kind of thing that content can name. A subclass with a name is in the project's registry."""

from functools import cache
from typing import Any, ClassVar, NamedTuple

from game.schema.bosses import ArenaAction
from game.schema.declare import Id, Seconds, about, table, ticks
from game.schema.level import LevelObject
from game.schema.registry import Definition
from game.sim.context import BossContext, EnemyContext, PlayerContext, TickContext
from game.sim.events import Refusal
from game.sim.physics.shapes import Collider, Rect
from game.sim.state.actor import Actor
from game.sim.state.attacks import Entity, PatternRun
from game.sim.state.world import World


class EffectContext(NamedTuple):
    """One tick of one effect."""

    key: str  # The effect's.
    run: PatternRun
    actor: Actor
    tick: TickContext
    elapsed: int  # Ticks since it started.
    length: int  # Ticks in all.

    def spawn(self, struct: type[Entity], x: float, y: float, **fields: Any) -> None:
        """Leaves an entity in the room. Its struct must be in the effect's `saved_state`.

        In a room that is full, the oldest entity makes way.
        """
        entity = struct(self.tick.new_id(), self.run.source, self.run.pattern, self.key, x, y, **fields)
        self.tick.world.entities.append(entity)
        del self.tick.world.entities[: -self.tick.content.rules.limits.shots]


@table
class Effect(Definition):
    """What a pattern does on one tick of its active stage. Its fields are its settings, and `type` is its name."""

    definition_kind = "effect"
    hits: ClassVar[bool] = False  # Whether its pattern needs a blow.
    stopped_by_walls: ClassVar[bool] = False  # Whether its entities miss a target that is behind a solid.
    for_foes_only: ClassVar[bool] = False

    id: Id = about("Its name in keys.")
    at: Seconds = about("When it starts, into the active stage.", default=0.0)

    def span(self, active: int) -> tuple[int, int]:
        """The tick on which it starts, in an active stage of this many, and how many it lasts."""
        start = ticks(self.at)
        return start, min(1, active - start)

    def update(self, ctx: EffectContext) -> None:
        """Runs on each tick of its span."""

    def attached_rect(self, actor: Actor, run: PatternRun) -> Rect | None:
        """Where a hitbox that it has added to `run.hitboxes` is now."""
        return None

    def move_entity(self, entity: Any, tick: TickContext) -> bool:
        """Runs once a tick for each entity that it has left in the room. Returns False to remove the entity."""
        return False

    def entity_hitbox(self, entity: Any) -> tuple[Rect, float] | None:
        """Where an entity hurts now, and the x that the hit comes from. Such an entity needs an `already_hit` list."""
        return None

    def on_entity_hit(self, entity: Any, parried: bool, tick: TickContext) -> None:
        """Runs when an entity's hit has landed or been parried."""


@table
class LastingEffect(Effect):
    """An effect that runs on every tick of a stretch of the active stage."""

    duration: Seconds = about("How long it goes on; 0 is until the active stage ends.", default=0.0)

    def span(self, active: int) -> tuple[int, int]:
        start = ticks(self.at)
        return start, min(max(1, ticks(self.duration)), active - start) if self.duration else active - start


class PlayerState(Definition):
    """A state of the player's machine. Who may interrupt whom is in content/player/states.toml."""

    definition_kind = "player_state"
    name: ClassVar[str]
    buttons: ClassVar[tuple[str, ...]] = ()  # A press of one of these asks for it.
    is_action: ClassVar[bool] = False  # It runs in the action slot, on top of the body's state.
    is_free: ClassVar[bool] = False  # The contacts and the stick choose it, also under an action.

    def claims_press(self, ctx: PlayerContext) -> bool:
        """Whether a press of its button is meant for it now, where two states share the button."""
        return True

    def absorbs_press(self, ctx: PlayerContext) -> bool:
        """Runs on a press before the state is tried. Returns True if that has used the press up."""
        return False

    def refusal(self, ctx: PlayerContext) -> Refusal | None:
        """Why it cannot start now."""
        return None

    def explain_refusal(self, ctx: PlayerContext, refusal: Refusal) -> Refusal:
        """The reason to report for a press that was refused."""
        return refusal

    def enter(self, ctx: PlayerContext) -> None:
        pass

    def update(self, ctx: PlayerContext) -> bool:
        """Runs at the start of each later tick. Returns False when the state is over."""
        return True

    def move(self, ctx: PlayerContext) -> None:
        """Moves the body for this tick. An action leaves that to the state under it."""

    def animate(self, ctx: PlayerContext) -> None:
        """Chooses the body's clip, after the move."""

    def exit(self, ctx: PlayerContext) -> None:
        """Runs however the state ends."""


class EnemyState(Definition):
    """A state of an enemy's machine."""

    definition_kind = "enemy_state"
    name: ClassVar[str]
    needs_attacks: ClassVar[bool] = False

    def update(self, ctx: EnemyContext) -> None:
        """Runs once a tick, and sets the enemy's velocity."""


class EnemyTrigger(Definition):
    """What a row of an enemy's machine asks."""

    definition_kind = "enemy_trigger"
    name: ClassVar[str]
    needs_senses: ClassVar[bool] = False

    def holds(self, ctx: EnemyContext) -> bool:
        raise NotImplementedError


class BossCondition(Definition):
    """What a branch or an abort of a boss's sequence asks."""

    definition_kind = "boss_condition"
    name: ClassVar[str]

    def holds(self, ctx: BossContext, value: float) -> bool:
        raise NotImplementedError


@table
class ObjectProps(Definition):
    """A class of level object. Its fields are the properties that Tiled shows, and `type` is its name."""

    definition_kind = "level_object"
    colour: ClassVar[str] = "#d0a020"  # In Tiled.
    has_route: ClassVar[bool] = False  # It takes a `route` property, which points at a polyline.
    may_be_its_route: ClassVar[bool] = False  # Drawn as a line, it starts at the first point and follows the line.
    needs_area: ClassVar[bool] = False
    needs_open_space: ClassVar[bool] = False  # An actor appears at it, so `check` warns if it is inside a wall.
    is_entrance: ClassVar[bool] = False  # A door or a save can name it as the place where the player enters.

    @classmethod
    @cache
    def hooks(cls) -> list[str]:
        """The methods below that this class overrides."""
        names = ("foe", "advance", "collider", "update", "is_usable")
        return [name for name in names if getattr(cls, name) is not getattr(ObjectProps, name)]

    def foe(self) -> tuple[str, int] | None:
        """The kind and the facing of a foe that starts at the object, and comes back with each rest."""
        return None

    def advance(self, obj: LevelObject, tick: TickContext) -> None:
        """Runs at the start of each tick, before colliders are placed."""

    def collider(self, obj: LevelObject, world: World, switch: ArenaAction | None) -> Collider | None:
        """What actors collide with. It may read `world.components`. `switch` is the last arena event on the object."""
        return None

    def swept_rects(self, obj: LevelObject) -> list[Rect]:
        """Boxes that cover wherever its solid can move to. No ground there is safe."""
        return []

    def on_arrival(self, obj: LevelObject, tick: TickContext) -> None:
        """Runs when the player has come through a door to this entrance."""

    def update(self, obj: LevelObject, tick: TickContext) -> None:
        """Runs at the end of each tick while the player lives: the time to see whether they touch the object."""

    def is_usable(self, obj: LevelObject, tick: TickContext) -> bool:
        """Whether the interact button is meant for it, when it is near."""
        return False

    def use_refusal(self, obj: LevelObject, tick: TickContext) -> Refusal | None:
        """Why it cannot be used now."""
        return None

    def use(self, obj: LevelObject, tick: TickContext) -> None:
        pass
