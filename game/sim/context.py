"""Joins the state to the content for one tick. Making a context changes nothing, so the view and tools use them too."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Generic, NamedTuple, TypeVar, cast

from msgspec import Struct, convert, to_builtins

from game.schema.clips import ClipSet
from game.schema.content import BossDef, Content, PlayerDef
from game.schema.enemies import EnemyDef
from game.schema.forms import Form
from game.schema.level import LevelObject
from game.schema.moveset import MoveDef, Moveset
from game.sim.arena import begun_actions, collision_space, gravity_scale
from game.sim.events import Event, FlagChanged
from game.sim.intent import NO_INPUT, STICK_STEPS, Intent
from game.sim.state.actor import LEVEL_ID, PLAYER_ID, Actor
from game.sim.state.attacks import DamageSource
from game.sim.state.base import Component, SavedComponent
from game.sim.state.boss import Boss
from game.sim.state.enemy import Enemy
from game.sim.state.game import GameState
from game.sim.state.player import Place, Player, progress_id

A = TypeVar("A", bound=Actor, covariant=True)
D = TypeVar("D", bound=PlayerDef | EnemyDef | BossDef, covariant=True)
C = TypeVar("C", bound=Component)
S = TypeVar("S", bound=SavedComponent)
T = TypeVar("T")


class SummonRequest(NamedTuple):
    """An enemy that is to be spawned when the tick ends, unless `limit` of its summoner's summons are alive."""

    kind: str
    x: float
    y: float
    source: DamageSource
    limit: int


class ActorContext(Struct, Generic[A, D], frozen=True, eq=False, gc=False):
    """An actor with its definition, the tick and the tick's content."""

    actor: A
    definition: D
    tick: "TickContext"
    content: Content

    def __repr__(self) -> str:
        return f"ActorContext(actor={self.actor})"

    @property
    def clips(self) -> ClipSet:
        return self.content.clips[self.definition.rig]

    def play(self, clip: str, layer: int = 0, again: bool = False, speed: float = 1.0) -> None:
        """Plays a clip of the actor's rig. `again` starts it afresh even if it is the one that is playing."""
        self.actor.mixer.play(self.content.clips[self.definition.rig], clip, layer, again, speed)


AnyContext = ActorContext[Actor, PlayerDef | EnemyDef | BossDef]
FoeContext = ActorContext[Enemy | Boss, EnemyDef | BossDef]
PlayerContext = ActorContext[Player, PlayerDef]
EnemyContext = ActorContext[Enemy, EnemyDef]
BossContext = ActorContext[Boss, BossDef]


class TickContext:
    """What every part of a tick may read and add to. It holds no actor context, so it is in no reference cycle."""

    __slots__ = (
        *("state", "content", "intent", "side", "explain", "events", "progress", "cheats"),
        *("room", "world", "level", "space", "gravity", "player", "foes"),
        *("button", "chosen_move", "entered_states", "summons", "leaving_for", "rested", "is_running"),
        "dialogues_started",
    )

    def __init__(
        self,
        state: GameState,
        content: Content,
        intent: Intent = NO_INPUT,
        events: list[Event] | None = None,
        explain: bool = False,
    ) -> None:
        self.state = state
        progress = state.progress
        if content.has_overrides or progress.charms:
            content = content.for_player(progress.form, progress.items, progress.charms)
        self.content = content
        self.intent = intent
        self.side = (intent.x > 0) - (intent.x < 0)  # Where the stick points: -1, 0 or 1.
        self.explain = explain  # Whether to report why presses were refused and how bosses chose.
        self.events = [] if events is None else events
        self.progress = progress
        self.cheats = state.cheats
        # What one part of the tick leaves for a later part.
        self.button = ""  # The one whose press is being tried.
        self.chosen_move: MoveDef | None = None  # The move whose state is being entered.
        self.entered_states: Sequence[str] = ()  # By the player.
        self.summons: Sequence[SummonRequest] = ()
        self.leaving_for: Place | None = None  # Where a door or death sends the player when the tick ends.
        self.rested = False
        self.dialogues_started: Sequence[str] = ()
        self.is_running = False  # Only `step` sets it. The view and tools make contexts too, and change nothing.
        self.read_room()

    def __repr__(self) -> str:
        return f"TickContext(level={self.world.level!r}, clock={self.clock}, stick={self.stick}, player={self.player})"

    def read_room(self) -> None:
        """Call this after the room has been replaced, or its colliders have changed."""
        self.room = room = self.state.room
        self.world = world = room.world
        self.level = self.content.levels[world.level]
        self.player = room.player
        self.foes = room.foes
        begun = begun_actions(world, self.content) if world.actions else ()
        self.space = collision_space(self, begun)
        self.gravity = gravity_scale(begun) if begun else 1.0  # Times every gravity.

    def player_context(self) -> PlayerContext:
        return ActorContext(self.player, self.content.player, self, self.content)

    def context_of(self, actor: Any) -> ActorContext[Any, Any]:
        definition = self.content.player if actor is self.player else self.content.foes[actor.kind]
        return ActorContext(actor, definition, self, self.content)

    def foe_contexts(self) -> list[FoeContext]:
        return [self.context_of(foe) for foe in self.foes]

    def enemy_contexts(self) -> list[EnemyContext]:
        return [self.context_of(enemy) for enemy in self.room.enemies]

    def boss_contexts(self) -> list[BossContext]:
        return [self.context_of(boss) for boss in self.room.bosses]

    def nearest_boss_context(self) -> BossContext | None:
        boss = self.room.nearest_boss()
        return self.context_of(boss) if boss else None

    @property
    def in_boss_fight(self) -> bool:
        return any(boss.hp > 0 for boss in self.room.bosses)

    @property
    def are_doors_shut(self) -> bool:
        return self.in_boss_fight or any(obj.props.locks_doors(obj, self) for obj in self.with_hook("locks_doors"))

    def present(self, kind: str, /) -> Sequence[LevelObject]:
        """The level's objects of one class that are there now."""
        return self._present(self.level.all(kind))

    def with_hook(self, hook: str) -> Sequence[LevelObject]:
        """The objects that are there now, and have use for a method of `ObjectProps`."""
        return self._present(self.level.with_hook.get(hook, ()))

    def _present(self, objects: Sequence[LevelObject]) -> Sequence[LevelObject]:
        absent = self.world.absent
        return [obj for obj in objects if obj.id not in absent] if absent else objects

    def is_done(self, obj: LevelObject, /) -> bool:
        """Whether a level object has been marked done, which a save keeps."""
        return progress_id(self.world.level, obj.id) in self.progress.taken

    def mark_done(self, obj: LevelObject, /) -> None:
        if not self.is_done(obj):
            self.progress.taken.append(progress_id(self.world.level, obj.id))

    @property
    def aim(self) -> int:
        """Where the stick points: 1 for up, -1 for down, or 0."""
        y = self.intent.y
        return 0 if abs(y) <= self.content.movement.input.aim * STICK_STEPS else 1 if y > 0 else -1

    @property
    def form(self) -> Form:
        return self.content.forms[self.progress.form]

    @property
    def swapped_weapon(self) -> str:
        """The weapon that the player's latest item for their form gives, or "" if they have the form's own."""
        progress, content = self.progress, self.content
        items = content.working_items(progress.items, progress.charms)
        swaps = (content.items[name].weapon for name in reversed(items))
        return next((swap.weapon for swap in swaps if swap and swap.form == progress.form), "")

    @property
    def moveset(self) -> Moveset:
        content = self.content
        return content.move_index.moveset(self.progress.form, self.swapped_weapon if content.has_weapon_swaps else "")

    @property
    def running_move(self) -> MoveDef | None:
        run = self.player.pattern_run
        return self.content.moves.get(run.pattern) if run else None

    def flag(self, name: str, /) -> bool:
        return name in self._flags_with(name)

    def set_flag(self, name: str, on: bool, /) -> None:
        flags = self._flags_with(name)
        if on != (name in flags):
            flags[:] = sorted({*flags} ^ {name})
            self.events.append(FlagChanged(name, on))

    def _flags_with(self, name: str) -> list[str]:
        return self.progress.flags if name in self.content.saved_flags else self.world.flags

    @property
    def flags(self) -> list[str]:
        """The flags that are on."""
        return [name for name in dict.fromkeys([*self.progress.flags, *self.world.flags]) if self.flag(name)]

    def has_ability(self, ability: str) -> bool:
        progress, content = self.progress, self.content
        if progress.abilities.get(ability, ability in content.stats.abilities):
            return True
        return bool(progress.charms) and any(
            getattr(content.items.get(it), "ability", "") == ability for it in progress.charms
        )

    def new_id(self) -> int:
        self.world.last_id += 1
        return self.world.last_id

    @property
    def clock(self) -> int:
        """Ticks since the room was entered. Hit-stop and cutscenes hold it still."""
        return self.world.clock

    @property
    def stick(self) -> tuple[float, float]:
        """How far the stick is tilted right and up, each from -1 to 1."""
        return self.intent.x / STICK_STEPS, self.intent.y / STICK_STEPS

    def is_held(self, button: str) -> bool:
        registry = self.content.registry
        if button not in registry.buttons:
            raise ValueError(f"{button!r} is not a button. Choose from {', '.join(registry.buttons)}.")
        return bool(self.intent.held & registry.button_bits[button])

    @property
    def is_any_button_pressed(self) -> bool:
        return bool(self.intent.pressed)

    def random(self) -> float:
        """From 0 up to but not including 1. It follows from the game's seed, and rewinds with the game."""
        return (self.state.rng if self.is_running else copy(self.state.rng)).random()

    def emit(self, event: Event) -> None:
        """Reports an event. One with a field of the wrong type is refused here, where the mistake is."""
        if not isinstance(event, Event):
            raise TypeError(f"{event!r} is not an event. Make one, as in `MyEvent(x, y)`.")
        self.events.append(convert(to_builtins(event), type(event)) if self.content.registry.plugins else event)

    def settings(self, table: type[T], /) -> T:
        """A plug-in's settings as they are now tuned."""
        found: T = self.content.tables.get(table.__module__) or table()
        return found

    def component(self, struct: type[C], owner: Actor | LevelObject | None = None, /) -> C:
        """The state kept for an actor or a level object, or with no owner for the room. It starts at its defaults."""
        owner_id = LEVEL_ID if owner is None else -owner.id if isinstance(owner, Actor) else owner.id
        if (found := self.world.find_component(struct, owner_id)) is None:
            found = struct()
            if self.is_running:
                self.world.components.setdefault(str(struct.__struct_config__.tag), {})[owner_id] = found
        return found

    def saved(self, struct: type[S], /) -> S:
        """The state kept for the whole game. It starts at its defaults."""
        name = str(struct.__struct_config__.tag)
        found: Any = self.progress.components.get(name)
        if found is None:
            found = struct()
            if self.is_running:
                self.progress.components[name] = found
        return cast(S, found)

    def summon(self, kind: str, x: float, y: float, source: DamageSource, limit: int) -> None:
        """Spawns an enemy when the tick ends, unless `limit` of the summons of the source's owner are alive."""
        self.summons = [*self.summons, SummonRequest(kind, x, y, source, limit)]

    def find_actor(self, actor_id: int, /) -> Actor | None:
        return self.room.find_actor(actor_id)

    def target_of(self, actor: Actor) -> Actor | None:
        """Whom an actor aims at: the player, or for the player the nearest living foe in front."""
        if actor.id != PLAYER_ID:
            return self.player
        ahead = [foe for foe in self.foes if foe.hp > 0 and (foe.x - actor.x) * actor.facing > 0]
        return min(ahead, key=lambda foe: abs(foe.x - actor.x) + abs(foe.y - actor.y), default=None)

    def opponents_of(self, actor: Actor, /) -> list[Actor]:
        """The living actors that an actor's attacks can hit."""
        return [each for each in (self.foes if actor.id == PLAYER_ID else [self.player]) if each.hp > 0]

    def target_near(self, owner: int, x: float, y: float, /) -> Actor | None:
        """Whom an attack at a place goes for: the player, or if the player owns it the nearest living foe."""
        if owner != PLAYER_ID:
            return self.player
        return min(self.opponents_of(self.player), key=lambda foe: abs(foe.x - x) + abs(foe.middle - y), default=None)

    def hit_stop(self, length: int, /) -> None:
        """Freezes the world for some ticks. Of two hit-stops in one tick the longer stays."""
        self.world.hit_stop = max(self.world.hit_stop, length)
