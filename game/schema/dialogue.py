"""What people say and sell: one conversation to a file."""

from typing import Annotated

from pydantic import Field

from game.schema.actions import Actions
from game.schema.conditions import ConditionText
from game.schema.declare import Id, Points, ShownText, about, table
from game.schema.items import ItemId

END = "end"


@table
class DialogueChoice:
    id: Id = about("Its name in keys, and in saves if it is offered once.")
    text: ShownText = about("What the player says; the item's name if left out.", default="")
    when: ConditionText = about("It is offered only while this holds.", default="")
    item: ItemId | None = about("An item that it gives.", default=None)
    price: Points = about("Geo that it costs.", default=0)
    once: bool | None = about("Whether it is gone once chosen; true if it has an item.", default=None)
    actions: Actions = about("Run when it is chosen.", default=())
    next: str | None = about(
        "The node that follows, or `end`. With none, a sale stays and any other ends.", default=None
    )


@table
class DialogueNode:
    id: Id = about("Its name in keys and jumps.")
    when: ConditionText = about("Unless this holds, the talk passes on to the next node in the file.", default="")
    speaker: ShownText | None = about("Who speaks here, if it is someone else.", default=None)
    lines: tuple[ShownText, ...] = about(
        "Shown one at a time. A button's name in braces shows its binding.", default=()
    )
    actions: Actions = about("Run as it begins.", default=())
    choices: tuple[DialogueChoice, ...] = about("Offered with its last line.", default=())
    next: str = about("The node that follows if it offers no choice, or `end`.", default=END)


@table
class Dialogue:
    speaker: ShownText = about("Who speaks.", default="")
    nodes: Annotated[tuple[DialogueNode, ...], Field(min_length=1)] = about("Its graph, entered at the first.")

    def node(self, name: str) -> DialogueNode | None:
        return next((node for node in self.nodes if node.id == name), None)

    def nodes_from(self, name: str) -> tuple[DialogueNode, ...]:
        """A node and those after it, which are tried in turn."""
        node = self.node(name)
        return self.nodes[self.nodes.index(node) :] if node else ()


FILES = {"dialogue.*": Dialogue}
