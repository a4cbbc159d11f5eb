"""Each actor's controller, and the spawning and removing of foes."""

from typing import Any

from game.schema.content import BossDef
from game.schema.declare import BodySize
from game.sim.animation.mixer import Mixer
from game.sim.boss.controller import BossController
from game.sim.context import ActorContext, SummonRequest, TickContext
from game.sim.controller import HOLD_TICKS, Controller, FoeController
from game.sim.enemy.controller import EnemyController
from game.sim.events import EndReason
from game.sim.physics.mover import move
from game.sim.player.controller import PlayerController
from game.sim.state.actor import LEVEL_ID, Actor, Foe
from game.sim.state.boss import Boss
from game.sim.state.enemy import Enemy

PLAYER_CONTROLLER = PlayerController()
FOE_CONTROLLERS: dict[type, FoeController[Any]] = {Enemy: EnemyController(), Boss: BossController()}
Controlled = tuple[Controller[Any], ActorContext[Any, Any]]

# Stands in for the definition of a foe whose files have been deleted, while its fight is ended.
_DELETED = BossDef(
    name="",
    rig="",
    hp=1,
    gravity=0,
    intro=0,
    poise="none",
    stagger_immunity=0,
    backfire_damage=1,
    body=BodySize(width=1, height=1),
    skills={},
    sequences={},
    resources={},
    phases=[],
    passives=[],
)


def all_actors(tick: TickContext) -> dict[int, Controlled]:
    """Each actor's controller and context, by id, in the order that they act: the player, and then the foes."""
    content = tick.content
    actors: dict[int, Controlled] = {
        tick.player.id: (PLAYER_CONTROLLER, ActorContext(tick.player, content.player, tick, content))
    }
    for foe in tick.foes:
        actors[foe.id] = FOE_CONTROLLERS[type(foe)], ActorContext(foe, content.foes[foe.kind], tick, content)
    return actors


def spawn_foe(tick: TickContext, kind: str, x: float, y: float) -> Foe | None:
    """Adds an enemy or a boss, facing the player. A full room takes no enemy, and takes a boss only if it has none."""
    if len(tick.foes) >= tick.content.rules.limits.foes and (kind in tick.content.enemies or tick.room.bosses):
        return None
    definition = tick.content.foes[kind]
    foe: Enemy | Boss = FOE_CONTROLLERS[Boss if kind in tick.content.bosses else Enemy].create(
        definition,
        id=tick.new_id(),
        kind=kind,
        x=float(x),
        y=float(y),
        width=definition.body.width,
        height=definition.body.height,
        hp=definition.hp,
        mixer=Mixer.playing("idle"),
    )
    foe.face(tick.player)
    tick.foes.append(foe)
    tick.foes.sort(key=lambda foe: (foe.update_order, foe.id))
    FOE_CONTROLLERS[type(foe)].on_spawn(tick.context_of(foe))
    return foe


def hold_actor(tick: TickContext, actor: Actor, x: float, y: float) -> bool:
    """Keeps an actor helpless for this tick, as near a place as walls allow. Returns False if it cannot be held."""
    controller: Controller[Any] = FOE_CONTROLLERS.get(type(actor), PLAYER_CONTROLLER)
    if actor.hp <= 0 or not controller.hold(tick.context_of(actor)):
        return False
    move(actor, tick.space, x - actor.x, y - actor.y)
    actor.held = HOLD_TICKS
    actor.vx = actor.vy = 0.0
    return True


def spawn_summon(tick: TickContext, request: SummonRequest) -> None:
    """Spawns a summoned enemy, if its summoner and the player still live and the summoner has room for another."""
    summoner = tick.room.find_actor(request.source.owner)
    if summoner is None and request.source.owner == LEVEL_ID:
        spawn_foe(tick, request.kind, request.x, request.y)
    elif summoner and summoner.hp > 0 and tick.player.hp > 0:
        alive = sum(1 for foe in tick.foes if foe.hp > 0 and foe.summoned_by and foe.summoned_by.owner == summoner.id)
        if alive < request.limit and (summon := spawn_foe(tick, request.kind, request.x, request.y)):
            summon.summoned_by = request.source


def end_fights(tick: TickContext, reason: EndReason) -> None:
    for ctx in tick.foe_contexts():
        FOE_CONTROLLERS[type(ctx.actor)].end_fight(ctx, reason)


def remove_foe(tick: TickContext, foe: Enemy | Boss, reason: EndReason) -> None:
    """Takes a foe out of the room, with all that it has made."""
    tick.foes.remove(foe)
    definition = tick.content.bosses.get(foe.kind, _DELETED)
    FOE_CONTROLLERS[type(foe)].end_fight(ActorContext(foe, definition, tick, tick.content), reason)


def corpse_ticks_left(tick: TickContext, foe: Foe) -> int:
    """For a dead foe, the ticks until its corpse is removed."""
    return FOE_CONTROLLERS[type(foe)].corpse_ticks_left(tick.context_of(foe))
