"""Runs a conversation, which holds the rest of the room still."""

from game.schema.dialogue import END, Dialogue, DialogueChoice, DialogueNode
from game.sim import actions, conditions, stats
from game.sim.context import TickContext
from game.sim.events import ChoiceMade, LineShown, PickedUp
from game.sim.intent import BUTTON_BITS
from game.sim.state.actor import LEVEL_ID
from game.sim.state.attacks import DamageSource
from game.sim.state.world import Conversation

CONFIRM = BUTTON_BITS["interact"] | BUTTON_BITS["jump"] | BUTTON_BITS["attack"]
LEAVE = BUTTON_BITS["parry"] | BUTTON_BITS["dash"]


def first_node(tick: TickContext, name: str, start: str = "") -> DialogueNode | None:
    """The first node whose condition holds, from a given one or from the top."""
    if (dialogue := tick.content.dialogues.get(name)) is None:
        return None
    nodes = dialogue.nodes_from(start) if start else dialogue.nodes
    return next((node for node in nodes if conditions.holds(tick.player_context(), node.when)), None)


def start(tick: TickContext, name: str) -> None:
    """One starts at most once in a tick, so dialogues that start each other cannot hang the game."""
    if name in tick.dialogues_started:
        return
    tick.dialogues_started = [*tick.dialogues_started, name]
    tick.world.conversation = Conversation(name, aim=tick.aim)
    _go_to(tick, tick.world.conversation, "")


def _go_to(tick: TickContext, talk: Conversation, name: str) -> None:
    """Passes through the nodes that have nothing to show, and stops at the one that has."""
    passed: list[str] = []
    while name != END and (node := first_node(tick, talk.dialogue, name)) and node.id not in passed:
        passed.append(node.id)
        talk.node, talk.line, talk.selected = node.id, 0, 0
        _run(tick, talk, f"{node.id}.actions")
        if tick.world.conversation is not talk:  # An action has started another.
            return
        if node.lines or offered_choices(tick):
            tick.events.append(LineShown(talk.dialogue, talk.node, 0))
            return
        name = node.next
    tick.world.conversation = None


def _run(tick: TickContext, talk: Conversation, place: str) -> None:
    actions.run_list(tick, f"dialogue.{talk.dialogue}.nodes.{place}", DamageSource(LEVEL_ID, talk.dialogue))


def current(tick: TickContext) -> tuple[Conversation, Dialogue, DialogueNode] | None:
    """The conversation as the content now has it. None if there is none, or its node has been deleted."""
    talk = tick.world.conversation
    dialogue = tick.content.dialogues.get(talk.dialogue) if talk else None
    node = dialogue.node(talk.node) if talk and dialogue else None
    return (talk, dialogue, node) if talk and dialogue and node else None


def offered_choices(tick: TickContext) -> list[DialogueChoice]:
    """There are none before a node's last line."""
    if (found := current(tick)) is None:
        return []
    talk, _, node = found
    return [
        choice
        for choice in (node.choices if talk.line >= len(node.lines) - 1 else ())
        if _progress_id(talk, choice) not in tick.progress.taken
        and conditions.holds(tick.player_context(), choice.when)
    ]


def can_afford(tick: TickContext, choice: DialogueChoice) -> bool:
    return tick.cheats.infinite or tick.progress.geo >= choice.price


def _progress_id(talk: Conversation, choice: DialogueChoice) -> str:
    return f"dialogue/{talk.dialogue}/{talk.node}/{choice.id}"


def advance(tick: TickContext) -> None:
    """One tick: the stick picks a choice, and a button goes on or leaves."""
    found = current(tick)
    if found is None or tick.intent.pressed & LEAVE or tick.player.hp <= 0:
        tick.world.conversation = None
        return
    talk, count = found[0], max(1, len(offered_choices(tick)))
    step = -tick.aim if tick.aim != talk.aim else 0
    talk.selected = (min(talk.selected, count - 1) + step) % count
    talk.aim = tick.aim
    if tick.intent.pressed & CONFIRM:
        answer(tick, talk.selected)


def answer(tick: TickContext, index: int) -> None:
    """Takes one of the offered choices, or with none on offer goes on."""
    if (found := current(tick)) is None:
        return
    talk, _, node = found
    if choices := offered_choices(tick):
        if 0 <= index < len(choices) and can_afford(tick, choices[index]):
            _choose(tick, talk, node, choices[index])
    elif talk.line + 1 < len(node.lines):
        talk.line += 1
        tick.events.append(LineShown(talk.dialogue, talk.node, talk.line))
    else:
        _go_to(tick, talk, node.next)


def _choose(tick: TickContext, talk: Conversation, node: DialogueNode, choice: DialogueChoice) -> None:
    tick.events.append(ChoiceMade(talk.dialogue, talk.node, choice.id))
    stats.pay(tick, "geo", choice.price)
    if choice.item if choice.once is None else choice.once:
        tick.progress.taken.append(_progress_id(talk, choice))
    if choice.item:
        stats.give_item(tick, choice.item)
        tick.events.append(PickedUp(tick.player.x, tick.player.middle, choice.item))
    _run(tick, talk, f"{node.id}.choices.{choice.id}.actions")
    stays = choice.next is None and choice.item and offered_choices(tick)
    if tick.world.conversation is talk and not stays:
        _go_to(tick, talk, choice.next or END)
