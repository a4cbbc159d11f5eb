"""Checks that a dialogue jumps only to nodes that exist, reaches each, and can always be left."""

from collections.abc import Iterator

from game.loading.problems import Problem, suggest
from game.schema.content import Content
from game.schema.dialogue import END, Dialogue, DialogueNode

USES_FILES = ("dialogue.",)
USES_NUMBERS_OF: tuple[str, ...] = ()


def check(content: Content) -> Iterator[Problem]:
    for name, dialogue in content.dialogues.items():
        known = [*(node.id for node in dialogue.nodes), END]
        reached = _reached_from(dialogue, [dialogue.nodes[0].id])
        for node in dialogue.nodes:
            key = f"dialogue.{name}.nodes.{node.id}"
            jumps = {f"{key}.choices.{it.id}.next": it.next for it in node.choices} | {f"{key}.next": node.next}
            for place, target in jumps.items():
                if target is not None and target not in known:
                    yield Problem(f"It leads nowhere: there is no node {target!r}. {suggest(target, known)}", place)
            for choice in node.choices:
                if not (choice.text or choice.item):
                    yield Problem("The choice has no words. Give it `text` or an `item`.", f"{key}.choices.{choice.id}")
            if node.id == END:
                yield Problem(f"`{END}` ends a dialogue, so no node can have that id. Rename it.", key)
            elif node.id not in reached:
                remedy = "Name it in a `next`, or give the node before it a `when`."
                yield Problem(f"Nothing leads to the node {node.id}. {remedy}", key, severity="warning")
            elif _is_in_silent_loop(dialogue, node):
                yield Problem(f"{node.id} is in a loop with no line and no choice. Give it one.", key)


def _tried(dialogue: Dialogue, name: str) -> Iterator[DialogueNode]:
    """The nodes that a jump to this one may come to."""
    for node in dialogue.nodes_from(name):
        yield node
        if not node.when:
            return


def _reached_from(dialogue: Dialogue, names: list[str], only_silent: bool = False) -> list[str]:
    reached: list[str] = []
    for name in names:
        for node in _tried(dialogue, name):
            if node.id not in reached and not (only_silent and (node.lines or node.choices)):
                reached.append(node.id)
                names += [node.next, *(choice.next or END for choice in node.choices)]
    return reached


def _is_in_silent_loop(dialogue: Dialogue, node: DialogueNode) -> bool:
    return node.id in _reached_from(dialogue, [node.next], only_silent=True)
