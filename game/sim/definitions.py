"""The base class of each kind of thing that content can name. A subclass with a name is in the project's registry."""

import re
from typing import Any, ClassVar

from msgspec import Struct

from game.schema.actions import ActionCall
from game.schema.conditions import ConditionText, is_number
from game.schema.declare import Id, Seconds, about, refuse_assignment, table, ticks
from game.schema.level import LevelObject, Point
from game.schema.patterns import FeedbackId
from game.schema.registry import Definition
from game.sim.arena import action_targets
from game.sim.context import EnemyContext, PlayerContext, TickContext
from game.sim.drawing import Canvas
from game.sim.events import EffectStarted, PositionedEvent, Refusal
from game.sim.physics.shapes import Collider, Rect, TurnedBox
from game.sim.prompt import Prompt
from game.sim.state.actor import Actor
from game.sim.state.attacks import AttachedHitbox, DamageSource, Entity, PatternRun
from game.sim.state.world import RunningAction


class EffectContext(Struct, frozen=True, gc=False):
    """One tick of one effect."""

    key: str  # The effect's.
    run: PatternRun
    actor: Actor
    tick: TickContext
    elapsed: int  # Ticks since it started.
    length: int  # Ticks in all.

    @property
    def source(self) -> DamageSource:
        """Who makes the attack, and how it can be met."""
        return self.run.source

    @property
    def aim_x(self) -> float:
        """Where the target stood when the wind-up began."""
        return self.run.aim_x

    @property
    def aim_y(self) -> float:
        """The height of the target's middle when the wind-up began."""
        return self.run.aim_y

    @property
    def is_paused(self) -> bool:
        return bool(self.run.paused_by)

    def announce(self) -> None:
        """Reports that the effect starts, which plays its feedback. An effect that acts again may call this again."""
        actor, effect = self.actor, self.tick.content.effects[self.key]
        self.tick.events.append(EffectStarted(actor.x, actor.middle, actor.id, self.key, effect.type, effect.feedback))

    def spawn(self, x: float, y: float, **fields: Any) -> None:
        """Leaves an entity of the effect's `entity_type` in the room. In a full room, the oldest entity makes way."""
        tick = self.tick
        struct = tick.content.effects[self.key].entity_type
        if struct is None:
            raise TypeError("This effect has no `entity_type`. Set it to a subclass of Entity.")
        tick.world.entities.append(struct(tick.new_id(), self.run.source, self.run.pattern, self.key, x, y, **fields))
        del tick.world.entities[: -tick.content.rules.limits.shots]

    def open_hitbox(self) -> None:
        """Opens a hitbox that is at the effect's `attached_shape` while the effect lasts, and hits each target once.

        It replaces the one that the effect has open. A swing's hitboxes all have the swing's own id.
        """
        run = self.run
        hitbox = AttachedHitbox(run.source.use if run.source.melee else self.tick.new_id(), self.key)
        run.hitboxes = [*(other for other in run.hitboxes if other.effect != self.key), hitbox]

    def pause(self) -> None:
        """Closes the pattern's hitboxes, and holds it still for as long as the effect's `update_paused` says."""
        self.run.paused_by = self.key
        self.run.hitboxes = []

    def set_velocity(self, vx: float, vy: float) -> None:
        """Moves the attacker at this velocity for this tick, free of gravity and steering."""
        self.actor.vx, self.actor.vy = vx, vy
        self.run.sets_velocity = True

    def end_stage(self) -> None:
        """Ends the active stage after this tick."""
        self.run.cut_short = True


class ActionContext(Struct, frozen=True, gc=False):
    """One tick of one action."""

    tick: TickContext
    call: ActionCall  # Its settings.
    running: RunningAction

    @property
    def elapsed(self) -> int:
        """Ticks since it started."""
        return self.running.clock - 1

    @property
    def intensity(self) -> float:
        return self.call.intensity

    @property
    def source(self) -> DamageSource:
        """What ran it, and its owner."""
        return self.running.source

    @property
    def actor(self) -> Actor:
        """The enemy or boss that ran it, or else the player."""
        return self.tick.find_actor(self.source.owner) or self.tick.player

    @property
    def target(self) -> str:
        return self.call.target or ""

    @property
    def duration(self) -> float:
        return self.call.duration

    @property
    def amount(self) -> float:
        return self.call.amount

    @property
    def position(self) -> Point:
        """The bottom middle of the level object that `at` names, or else the actor's feet."""
        place = next(iter(self.tick.level.all_named(self.call.at) if self.call.at else ()), self.actor)
        return place.x, place.y

    @property
    def targets(self) -> list[LevelObject]:
        """The level objects that it acts on."""
        return action_targets(self.call, self.tick.level, self.tick.content)


class StatelessDefinition(Definition):
    """One instance serves every actor and every game, so nothing can be kept in it."""

    name: ClassVar[str]

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    __setattr__ = refuse_assignment


@table
class Effect(Definition):
    """What a pattern does on one tick of its active stage. Its fields are its settings, and `type` is its name."""

    definition_kind = "effect"
    hits: ClassVar[bool] = False  # Whether its pattern needs a blow.
    stopped_by_walls: ClassVar[bool] = False  # Whether its entities miss a target that is behind a solid.
    for_foes_only: ClassVar[bool] = False
    entity_type: ClassVar[type[Entity] | None] = None  # What `ctx.spawn` leaves in the room.
    can_follow_up: ClassVar[bool] = False  # It needs no body, so another effect's entity can start it.

    id: Id = about("Its name in keys.")
    at: Seconds = about("When it starts, into the active stage.", default=0.0)
    feedback: FeedbackId | None = about("Played as it starts, in place of the usual cue.", default=None)

    def follow_ups(self) -> tuple[str, ...]:
        """The ids of the pattern's effects that it starts with `start_follow_up`. They do not start by themselves."""
        return ()

    def span(self, active: int) -> tuple[int, int]:
        """The tick on which it starts, in an active stage of this many, and how many it lasts."""
        start = ticks(self.at)
        return start, min(1, active - start)

    def update(self, ctx: EffectContext) -> None:
        """Runs on each tick of its span."""

    def attached_shape(self, ctx: EffectContext) -> Rect | TurnedBox | None:
        """Where the hitbox that it has opened is now."""
        return None

    def on_hit(self, ctx: EffectContext, target: Actor, broke_poise: bool) -> None:
        """Runs when that hitbox has landed."""

    def update_paused(self, ctx: EffectContext) -> bool:
        """Runs on each tick after `ctx.pause`, in place of all the pattern's effects. Returns False to go on."""
        return False

    def move_entity(self, entity: Any, tick: TickContext) -> bool:
        """Runs once a tick for each entity that it has left in the room. Returns False to remove the entity."""
        return False

    def entity_hitbox(self, entity: Any) -> tuple[Rect, float] | None:
        """Where an entity hurts now, and the x that the hit comes from. Such an entity needs an `already_hit` list."""
        return None

    def on_entity_hit(self, entity: Any, parried: bool, tick: TickContext) -> None:
        """Runs when an entity's hit has landed or been parried."""

    def draw(self, ctx: EffectContext, canvas: Canvas) -> None:
        """Runs on each frame of its span."""

    def draw_entity(self, entity: Any, tick: TickContext, canvas: Canvas) -> None:
        pass


@table
class LastingEffect(Effect):
    """An effect that runs on every tick of a stretch of the active stage."""

    duration: Seconds = about("How long it goes on; 0 is until the active stage ends.", default=0.0)

    def span(self, active: int) -> tuple[int, int]:
        start = ticks(self.at)
        return start, min(max(1, ticks(self.duration)), active - start) if self.duration else active - start


class PlayerState(StatelessDefinition):
    """A state of the player's machine. Who may interrupt whom is in content/player/states.toml."""

    definition_kind = "player_state"
    ability: ClassVar[str] = ""  # It is locked without this. A new name adds an ability to the project.
    buttons: ClassVar[tuple[str, ...]] = ()  # A press of one of these asks for it. A new name adds a button.
    # A plug-in's state has these, until controls.toml and states.toml say otherwise.
    keys: ClassVar[tuple[str, ...]] = ()
    pad: ClassVar[tuple[str, ...]] = ()
    priority: ClassVar[int] = 50
    interrupted_by: ClassVar[tuple[str, ...] | None] = None
    runs_over_movement: ClassVar[bool] = False  # It runs in the action slot, on top of the body's state.
    is_free: ClassVar[bool] = False  # The contacts and the stick choose it, also under an action.

    def claims_press(self, ctx: PlayerContext) -> bool:
        """Whether a press of its button is meant for it now, where two states share the button."""
        return True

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

    def draw(self, ctx: PlayerContext, canvas: Canvas) -> None:
        pass


class EnemyState(StatelessDefinition):
    """A state of an enemy's machine."""

    definition_kind = "enemy_state"
    needs_attacks: ClassVar[bool] = False

    def update(self, ctx: EnemyContext) -> None:
        """Runs once a tick, and sets the enemy's velocity."""

    def draw(self, ctx: EnemyContext, canvas: Canvas) -> None:
        pass


class Condition(StatelessDefinition):
    """A question that the text of a condition can ask, such as `hp_below(0.5)`."""

    definition_kind = "condition"
    for_enemies: ClassVar[bool] = True
    for_bosses: ClassVar[bool] = True
    for_player: ClassVar[bool] = True  # Moves, level objects and dialogue ask as the player.
    takes: ClassVar[tuple[str, ...]] = ()  # Its arguments: "number" and one kind of name, at most.
    needs_senses: ClassVar[bool] = False  # An enemy that asks it must have [senses].
    value: float  # The number that it was given, or 0.
    subject: str  # The name that it was given, or "".

    def __init__(self, *arguments: str) -> None:
        vars(self).update(value=0.0, subject="")
        for kind, word in zip(self.takes or ("number",), arguments, strict=False):
            vars(self).update({"value": float(word)} if kind == "number" and is_number(word) else {"subject": word})

    def holds(self, ctx: Any) -> bool:
        """`ctx` is the context of the actor that asks."""
        raise NotImplementedError(f"{type(self).__name__} needs a method `holds`.")


class Action(StatelessDefinition):
    """Something that content can make happen. What the switches below do lasts while it holds, and ends with it."""

    definition_kind = "action"
    target_class: ClassVar[str] = ""  # The class of level object that it acts on. With none it acts on the room.
    target_kind: ClassVar[str] = ""  # In place of that, what its target names, such as "flag" or "item".
    is_instant: ClassVar[bool] = False  # `start` is all that it does.
    switches: ClassVar[bool | None] = None  # It switches its targets on (True) or off (False).
    hurts: ClassVar[bool] = False  # Its targets hurt the player, by its intensity.
    shakes_camera: ClassVar[bool] = False
    toggles_darkness: ClassVar[bool] = False
    shows_text: ClassVar[bool] = False
    aims_camera: ClassVar[bool] = False  # The camera looks at its `at`.
    needs_duration: ClassVar[bool] = False
    scales_gravity: ClassVar[bool] = False
    is_cutscene: ClassVar[bool] = False  # It holds the world still, and shows its text.

    def start(self, ctx: ActionContext) -> None:
        """Runs once, when its delay is over."""

    def update(self, ctx: ActionContext) -> None:
        """Runs on that tick and on each one after, while it holds."""

    def draw(self, ctx: ActionContext, canvas: Canvas) -> None:
        pass


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


class CustomEvent(PositionedEvent, Definition, frozen=True, tag=_snake_case):
    """A plug-in's event. Traces and cues call it by the name of its class in snake case, or by the `tag` it gives."""

    definition_kind = "event"
    feedback_preset: ClassVar[str] = ""  # From content/feedback. It plays unless content/cues.toml names another.


@table
class Settings(Definition):
    """A plug-in's own settings, each with a default. Their values are in the TOML file with the plug-in's name."""

    definition_kind = "settings"


class Gizmo(StatelessDefinition):
    """A debug drawing, which the editor's Gizmos menu turns on and off."""

    definition_kind = "gizmo"

    def draw(self, tick: TickContext, canvas: Canvas) -> None:
        raise NotImplementedError(f"{type(self).__name__} needs a method `draw`.")


@table
class ObjectProps(Definition):
    """A class of level object. Its fields are the properties that Tiled shows, and `type` is its name."""

    definition_kind = "level_object"
    tiled_colour: ClassVar[str] = "#d0a020"
    has_route: ClassVar[bool] = False  # It takes a `route` property, which points at a polyline.
    may_be_its_route: ClassVar[bool] = False  # Drawn as a line, it starts at the first point and follows the line.
    needs_area: ClassVar[bool] = False
    needs_open_space: ClassVar[bool] = False  # An actor appears at it, so `check` warns if it is inside a wall.
    is_entrance: ClassVar[bool] = False  # A door or a save can name it as the place where the player enters.

    when: ConditionText = about("It is there only while this holds. A foe appears when it first does.", default="")

    def hooks(self) -> list[str]:
        """The methods below that are worth calling on this object."""
        names: tuple[str, ...] = (
            "foe",
            "advance",
            "collider",
            "update",
            "is_usable",
            "draw",
            "is_present",
            "on_struck",
        )
        names += ("locks_doors", "looks_solid")
        found = [name for name in names if getattr(type(self), name) is not getattr(ObjectProps, name)]
        return [*found, "is_present"] if self.when and "is_present" not in found else found

    def is_present(self, obj: LevelObject, tick: TickContext) -> bool:
        """Whether it is there, if its `when` holds. One that is not has no collider, and only `advance` runs."""
        return True

    def on_struck(self, obj: LevelObject, tick: TickContext, damage: int, source: DamageSource) -> None:
        """Runs when a hitbox of the player's meets it."""

    def locks_doors(self, obj: LevelObject, tick: TickContext) -> bool:
        return False

    def looks_solid(self) -> bool:
        """Whether it is painted as the level's own ground while it is there."""
        return False

    def foe(self) -> tuple[str, int] | None:
        """The kind and the facing of a foe that starts at the object, and comes back with each rest."""
        return None

    def advance(self, obj: LevelObject, tick: TickContext) -> None:
        """Runs at the start of each tick, before colliders are placed."""

    def collider(self, obj: LevelObject, tick: TickContext, switch: bool | None) -> Collider | None:
        """What actors collide with. `tick.space` is not ready yet. `switch` is how an action has left the object."""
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

    def prompt(self, obj: LevelObject, tick: TickContext) -> Prompt | str:
        """The words over it while it can be used. A button's name in braces shows what it is bound to."""
        return Prompt("{interact} Use")

    def use_refusal(self, obj: LevelObject, tick: TickContext) -> Refusal | None:
        """Why it cannot be used now."""
        return None

    def use(self, obj: LevelObject, tick: TickContext) -> None:
        pass

    def draw(self, obj: LevelObject, tick: TickContext, canvas: Canvas) -> None:
        pass
