"""Calls the `draw` of everything in a room that has one."""

from collections.abc import Collection

from game.schema import content_keys as keys
from game.sim.arena import begun_actions
from game.sim.combat.patterns import ACTIVE, effect_context
from game.sim.context import TickContext
from game.sim.definitions import ActionContext
from game.sim.drawing import Canvas
from game.sim.state.actor import Actor


def draw_under_actors(tick: TickContext, canvas: Canvas) -> None:
    """Level objects and actions."""
    for obj in tick.with_hook("draw"):
        obj.props.draw(obj, tick, canvas)
    for active, event, action in begun_actions(tick.world, tick.content):
        action.draw(ActionContext(tick, event, active), canvas)


def draw_over_actors(tick: TickContext, canvas: Canvas, gizmos: Collection[str]) -> None:
    """States, effects and their entities, and then the gizmos with these names."""
    registry = tick.content.registry
    for state in filter(None, (tick.player.state, tick.player.action)):
        registry.player_states[state].draw(tick.player_context(), canvas)
    for ctx in tick.enemy_contexts():
        registry.enemy_states[ctx.actor.state].draw(ctx, canvas)
    for actor in (tick.player, *tick.foes):
        _draw_effects(actor, tick, canvas)
    for entity in tick.world.entities:
        if (effect := tick.content.effects.get(entity.effect)) and type(entity) is effect.entity_type:
            effect.draw_entity(entity, tick, canvas)
    for name, gizmo in registry.gizmos.items():
        if name in gizmos:
            gizmo.draw(tick, canvas)


def _draw_effects(actor: Actor, tick: TickContext, canvas: Canvas) -> None:
    run = actor.pattern_run
    if run and run.stage == ACTIVE and (pattern := tick.content.patterns.get(run.pattern)):
        for effect in pattern.effects:
            key = keys.effect(run.pattern, effect.id)
            ctx = effect_context(effect, key, run, actor, tick)
            if 0 <= ctx.elapsed < ctx.length and key not in tick.content.follow_up_effects:
                effect.draw(ctx, canvas)
