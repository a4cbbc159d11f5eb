"""Walks a sequence's graph. Every start has exactly one end, through `finish`."""

from collections.abc import Callable

from game.schema.bosses import END, ArenaNode, BranchNode, Condition, Node, Question, SkillNode, WaitNode
from game.schema.declare import ticks
from game.sim.arena import changes
from game.sim.boss import skills
from game.sim.boss.records import Bout, SequenceRun
from game.sim.events import Ending, SequenceEnded, SequenceStarted
from game.sim.records import Origin

QUESTIONS: dict[Question, Callable[[Bout, float], bool]] = {
    "player_in_range": lambda b, value: b.distance <= value,
    "player_above": lambda b, value: b.scene.player.y > b.me.y + value,
    "hp_below": lambda b, value: b.me.hp < b.kit.kind.hp * value,
    "last_skill_parried": lambda b, value: bool(b.me.uses) and b.me.uses[-1].parried,
    "last_skill_hit": lambda b, value: bool(b.me.uses) and b.me.uses[-1].hit,
}


def holds(b: Bout, condition: Condition) -> bool:
    return QUESTIONS[condition.ask](b, condition.value) != condition.negate


def start(b: Bout, name: str) -> None:
    finish(b, "replaced")
    b.me.sequence = SequenceRun(name, b.kit.sequences[name].nodes[0].id)
    b.me.used_at[name], b.me.has_acted = b.scene.world.clock, True
    b.scene.events.append(SequenceStarted(b.full_id(name)))


def advance(b: Bout) -> None:
    """One tick: passes the nodes that take no time, and stops at the one that does."""
    run = b.me.sequence
    assert run
    sequence = b.kit.sequences.get(run.sequence)
    while sequence and (node := sequence.node(run.node)):
        if run.clock == 0 and isinstance(node, SkillNode):
            skills.start(b, node.skill)
        if node.abort and holds(b, node.abort):
            finish(b, "aborted")
            return
        if _goes_on(b, run, node):
            run.clock += 1
            return
        taken = isinstance(node, BranchNode) and holds(b, node.condition)
        run.node, run.clock = node.then if isinstance(node, BranchNode) and taken else sequence.after(node), 0
        run.trail = [*run.trail[-len(sequence.nodes) :], node.id]
    finish(b, "completed" if sequence and run.node == END else "removed")


def _goes_on(b: Bout, run: SequenceRun, node: Node) -> bool:
    if isinstance(node, ArenaNode):
        key = f"{b.key('sequences', run.sequence)}.nodes.{node.id}.event"
        changes.schedule(key, Origin(b.me.id, b.full_id(run.sequence)), b.scene)
    return b.me.skill is not None or (isinstance(node, WaitNode) and run.clock < ticks(node.time))


def finish(b: Bout, reason: Ending) -> None:
    """Ends the running skill, and then the sequence if there is one."""
    skills.finish(b, reason)
    if run := b.me.sequence:
        name, world = b.full_id(run.sequence), b.scene.world
        if reason != "completed":
            world.changes = [change for change in world.changes if change.begun or change.origin.attack != name]
        b.me.sequence, b.me.idle = None, 0
        b.scene.events.append(SequenceEnded(name, reason))
