"""Checks that a sequence jumps only to nodes that exist, and that each of its loops takes time."""

from collections.abc import Iterator

from game.loading.problems import Problem, suggest
from game.schema import content_keys as keys
from game.schema.bosses import END, BranchNode, Node, Sequence, SkillNode, WaitNode
from game.schema.content import Content
from game.schema.declare import ticks

USES_FILES = USES_NUMBERS_OF = ("bosses.",)


def check(content: Content) -> Iterator[Problem]:
    for boss, definition in content.bosses.items():
        for name, sequence in definition.sequences.items():
            known = [*(node.id for node in sequence.nodes), END]
            for node in sequence.nodes:
                key = keys.sequence_node(keys.boss_file(boss, "sequences", name), node.id)
                for target in _exits(sequence, node):
                    if target not in known:
                        yield Problem(f"There is no node {target!r}. {suggest(target, known)}", key)
                if isinstance(node, BranchNode) and not node.when:
                    yield Problem(f"The branch {node.id} asks nothing. Give it `when`.", key, severity="warning")
                if node.id == END:
                    yield Problem(f"`{END}` ends a sequence, so no node can have that id. Rename it.", key)
                if _is_in_instant_loop(sequence, node):
                    yield Problem(f"{node.id} is in a loop that takes no time. Put a skill or a wait in it.", key)


def _exits(sequence: Sequence, node: Node) -> list[str]:
    return [sequence.after(node), *([node.then] if isinstance(node, BranchNode) else [])]


def _is_in_instant_loop(sequence: Sequence, start: Node) -> bool:
    reached = [start]
    for node in reached:
        if isinstance(node, SkillNode) or (isinstance(node, WaitNode) and ticks(node.time)):
            continue
        following = [each for name in _exits(sequence, node) if (each := sequence.node(name))]
        if start in following:
            return True
        reached += [each for each in following if each not in reached]
    return False
