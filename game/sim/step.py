"""One tick, from top to bottom."""

from collections.abc import Sequence

from game.schema.content import Content
from game.sim import actions, coins, conditions, dialogue, hits, presence, rooms
from game.sim.actors import Controlled, all_actors, corpse_ticks_left, end_fights, spawn_summon
from game.sim.combat import entities, statuses
from game.sim.commands import Command
from game.sim.context import TickContext
from game.sim.events import Event, HpChanged
from game.sim.hitboxes import ActiveHitbox
from game.sim.intent import Intent
from game.sim.physics.shapes import overlap
from game.sim.player.controller import run_timers
from game.sim.player.input_buffer import buffer_presses
from game.sim.state.actor import PLAYER_ID
from game.sim.state.game import GameState


def step(
    state: GameState, intent: Intent, content: Content, commands: Sequence[Command] = (), explain: bool = False
) -> list[Event]:
    """Advances the state by 1/60 s and returns what happened. `explain` adds the reasons for decisions."""
    state.tick += 1
    tick = rooms.reconcile(state, content, intent, [], explain)
    player = tick.player
    hp_before, foes_before = player.hp, [(foe, foe.hp) for foe in tick.foes]
    run_tick(tick, commands)
    if tick.player.hp != hp_before:
        tick.events.append(HpChanged("player", PLAYER_ID, hp_before, tick.player.hp))
    for foe, before in foes_before if tick.player is player else ():
        if foe.hp != before:
            tick.events.append(HpChanged(foe.as_target, foe.id, before, foe.hp))
    return tick.events


def run_tick(tick: TickContext, commands: Sequence[Command], holds_player_still: bool = False) -> list[ActiveHitbox]:
    """Returns the tick's hitboxes, for tools that learn what an attack does. Those place the player themselves."""
    tick.is_running = True
    state, content = tick.state, tick.content
    for command in commands:
        command.apply(tick)
        tick.read_room()

    # A cutscene, a conversation or a hit-stop holds the world still. Presses wait out a hit-stop.
    world = tick.world
    state.frozen = world.hit_stop > 0
    if (world.actions or world.conversation) and not state.frozen and _tell_story(tick):
        _settle_room(tick)
        return []
    if tick.intent.pressed:
        buffer_presses(tick)
    if state.frozen:
        world.hit_stop -= 1
        return []

    # Time passes.
    world.clock += 1
    for obj in tick.level.with_hook.get("advance", ()):
        obj.props.advance(obj, tick)
    if "is_present" in tick.level.with_hook:
        presence.refresh(tick)
    if world.components or state.progress.components:
        tick.read_room()
    actors = all_actors(tick)
    in_order = [*actors.values()]
    run_timers(in_order[0][1])
    if holds_player_still:
        del in_order[0]
    for _, ctx in in_order:
        if ctx.actor.statuses:
            for source, damage in statuses.advance(ctx.actor, content):
                hits.deal_damage(tick, ctx.actor, source, damage, is_poison=True)

    if content.lasting_conditions:
        for _, ctx in in_order:
            conditions.run_clocks(ctx)

    for controller, ctx in in_order:
        controller.decide(ctx)
    if world.actions:
        actions.advance(tick)

    for controller, ctx in in_order:
        controller.move(ctx)
    if world.entities:
        entities.move_all(tick)

    for controller, ctx in in_order:
        controller.animate(ctx)

    # All hits are detected before any is resolved.
    hitboxes = hits.active_hitboxes(tick, actors)
    if hitboxes:
        for hitbox, target in hits.detect_hits(hitboxes, actors):
            hits.apply_hit(hitbox, target, actors)
        if "on_struck" in tick.level.with_hook:
            hits.strike_objects(tick, hitboxes)
    for controller, ctx in in_order:
        controller.after_hits(ctx, hitboxes)

    _handle_deaths(tick, actors)
    if tick.player.hp > 0:
        _touch_objects(tick)
    if tick.summons:
        _spawn_summons(tick)
    if tick.leaving_for:
        rooms.enter_room(tick, tick.leaving_for, "player_died", through_door=tick.player.hp > 0)
    elif tick.rested:
        presence.respawn_enemies(tick)
    if tick.summons:  # By the first states of the enemies that have just been placed.
        _spawn_summons(tick)
    return hitboxes


def _tell_story(tick: TickContext) -> bool:
    """Advances a cutscene, or else a conversation. Returns whether there was either."""
    if actions.advance_cutscene(tick):
        return True
    if is_talking := tick.world.conversation is not None:
        dialogue.advance(tick)
        actions.advance(tick, only=("dialogue.", "cutscenes."))
    return is_talking


def _settle_room(tick: TickContext) -> None:
    """Lets what the story's actions have done show, while the rest of the room is still."""
    presence.refresh(tick)
    _spawn_summons(tick)


def _spawn_summons(tick: TickContext) -> None:
    requests, tick.summons = tick.summons, ()
    for request in requests:
        spawn_summon(tick, request)


def _handle_deaths(tick: TickContext, actors: dict[int, Controlled]) -> None:
    for controller, ctx in actors.values():
        actor = ctx.actor
        if actor.hp > 0:
            controller.end_tick(ctx)
        elif controller.handle_death(ctx):
            if actor is tick.player:
                end_fights(tick, "player_died")
            elif actor.summoned_by and actor.summoned_by.owner in actors:
                summoner, summoner_ctx = actors[actor.summoned_by.owner]
                summoner.on_summon_killed(summoner_ctx, actor.summoned_by)
    for foe in tick.foes[:]:
        if foe.hp <= 0 and foe.is_corpse and corpse_ticks_left(tick, foe) <= 0:
            tick.foes.remove(foe)


def _touch_objects(tick: TickContext) -> None:
    player, level = tick.player, tick.level
    for obj in tick.with_hook("update"):
        obj.props.update(obj, tick)
    if player.in_doorway:
        player.in_doorway = any(overlap(door.rect, player.rect) for door in level.all("door"))
    if tick.world.coins:
        coins.attract(tick)
    if dropped := tick.progress.dropped_geo:
        coins.recover_dropped(tick, dropped)
