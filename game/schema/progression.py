"""The abilities and the saved flags that a project declares. Both files are optional."""

from game.schema.declare import Id, about, table


@table
class AbilityDef:
    """An ability of the project's own. An item unlocks it, and a move asks for it with `ability(NAME)`."""

    name: str = about("What people call it.", default="")
    traversal: bool = about("Whether it helps to get about, so that `trisoul reach` tries it.", default=False)


@table
class SavedFlag:
    """A flag that is the same in every room, and that a save keeps. Any other flag is off again in the next room."""

    note: str = about("What it stands for.", default="")


FILES = {"abilities": dict[Id, AbilityDef], "flags": dict[Id, SavedFlag]}
