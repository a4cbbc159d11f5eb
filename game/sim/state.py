"""The root of the state, and one tick's view of it."""

from game.schema.content import Content
from game.sim.arena import fixtures
from game.sim.boss import controller as bosses
from game.sim.boss.records import Boss, Bout
from game.sim.combat import dangers, foes
from game.sim.enemy.records import Enemy
from game.sim.enemy.senses import Mind
from game.sim.events import Event
from game.sim.intent import AT_REST, Intent
from game.sim.player.fighting import swing_danger
from game.sim.player.frame import Frame
from game.sim.player.records import Player, Progress
from game.sim.records import Actor, Cheats, Dice, Record, World
from game.sim.scene import Scene

# Goes up with any change that makes the same content and input play out differently.
RULES_VERSION = 1


class Room(Record):
    world: World
    player: Player
    enemies: list[Enemy] = []
    boss: Boss | None = None


class State(Record):
    """Everything that decides what happens next, besides content and input."""

    progress: Progress
    room: Room
    dice: Dice
    cheats: Cheats
    tick: int = 0
    frozen: bool = False  # The last tick was one of hit-stop.


class Cast:
    """Each actor joined to its content. Making one changes nothing, so the view and the tools read through it too."""

    __slots__ = ("bout", "frame", "minds", "scene", "state")

    def __init__(
        self,
        state: State,
        content: Content,
        intent: Intent = AT_REST,
        events: list[Event] | None = None,
        explain: bool = False,
    ) -> None:
        room, boss = state.room, state.room.boss
        world, level = room.world, content.levels[room.world.level]
        actors: list[Actor] = [*room.enemies, boss] if boss else [*room.enemies]
        space = fixtures.space_of(world, content, level)
        events = [] if events is None else events
        self.state = state
        self.scene = scene = Scene(
            content, level, world, space, state.dice, state.cheats, room.player, actors, events, explain
        )
        self.frame = Frame(room.player, state.progress, scene, intent)
        self.minds = [Mind(enemy, content.enemies[enemy.kind], scene) for enemy in room.enemies]
        self.bout = Bout(boss, content.bosses[boss.kind], scene) if boss else None

    def dangers(self) -> list[dangers.Danger]:
        """Every hitbox that is live."""
        scene, world, bout = self.scene, self.scene.world, self.bout
        found = [swing] if (swing := swing_danger(self.frame)) else []
        for actor in (scene.player, *scene.foes):
            if actor.performance:
                found += dangers.strikes(actor.performance, actor, scene)
        for me, kind, _ in self.minds:
            if kind.touch and me.hp > 0 and not me.stagger:
                found.append(foes.touch(me, me.kind, kind.touch))
        if bout and bout.me.hp > 0:
            found += bosses.passive_dangers(bout)
            if bout.kit.kind.touch and not bout.me.stagger:
                found.append(foes.touch(bout.me, bout.me.kind, bout.kit.kind.touch))
        if world.shots or world.zones:
            found += dangers.missiles(scene)
        if world.changes:
            found += fixtures.dangers(scene)
        return found
