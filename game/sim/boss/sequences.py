"""Walks a sequence's graph. Every start has exactly one end, through `finish`."""

from game.schema import content_keys as keys
from game.schema.bosses import (
    END,
    ArenaNode,
    BranchNode,
    Node,
    SkillNode,
    WaitNode,
)
from game.schema.declare import ticks
from game.sim import actions
from game.sim.boss import skills
from game.sim.conditions import holds
from game.sim.context import BossContext
from game.sim.events import (
    EndReason,
    SequenceEnded,
    SequenceStarted,
)
from game.sim.state.attacks import DamageSource
from game.sim.state.boss import SequenceRun


def start(ctx: BossContext, name: str) -> None:
    finish(ctx, "replaced")
    ctx.actor.sequence = SequenceRun(name, ctx.definition.sequences[name].nodes[0].id)
    ctx.actor.used_at[name] = ctx.tick.world.clock
    ctx.actor.has_acted = True
    ctx.tick.events.append(SequenceStarted(keys.attack_id(ctx.actor.kind, name)))


def advance(ctx: BossContext) -> None:
    """One tick: passes the nodes that take no time, and stops at the one that does."""
    run = ctx.actor.sequence
    assert run
    sequence = ctx.definition.sequences.get(run.sequence)
    while sequence and (node := sequence.node(run.node)):
        if run.clock == 0 and isinstance(node, SkillNode):
            if not skills.is_available(ctx, ctx.definition.skills[node.skill]):
                run.clock = 1  # It is passed over, and takes a tick, so that a loop of such skills still takes time.
                return
            skills.start(ctx, node.skill)
        if node.abort_when and holds(ctx, node.abort_when):
            finish(ctx, "aborted")
            return
        if _run_node(ctx, run, node):
            run.clock += 1
            return
        taken = isinstance(node, BranchNode) and holds(ctx, node.when)
        run.node = node.then if isinstance(node, BranchNode) and taken else sequence.after(node)
        run.clock = 0
        run.recent_nodes = [*run.recent_nodes[-len(sequence.nodes) :], node.id]
    finish(ctx, "completed" if sequence and run.node == END else "removed")


def _run_node(ctx: BossContext, run: SequenceRun, node: Node) -> bool:
    """Returns whether the node takes this tick."""
    if isinstance(node, ArenaNode):
        key = keys.sequence_arena_event(keys.boss_file(ctx.actor.kind, "sequences", run.sequence), node.id)
        actions.schedule(ctx.tick, key, DamageSource(ctx.actor.id, keys.attack_id(ctx.actor.kind, run.sequence)))
    return ctx.actor.skill is not None or (isinstance(node, WaitNode) and run.clock < ticks(node.time))


def finish(ctx: BossContext, reason: EndReason) -> None:
    """Ends the running skill, and then the sequence if there is one."""
    skills.finish(ctx, reason)
    if run := ctx.actor.sequence:
        name = keys.attack_id(ctx.actor.kind, run.sequence)
        if reason != "completed":
            actions.cancel(ctx.tick, ctx.actor.id, lambda event: not event.begun and event.source.attack == name)
        ctx.actor.sequence = None
        ctx.actor.idle_ticks = 0
        ctx.tick.events.append(SequenceEnded(name, reason))
