"""What the designer has selected, which several panels and gizmos follow."""


class Selection:
    def __init__(self) -> None:
        self.actor_id: int | None = None  # The actor that was last clicked in the game view.
