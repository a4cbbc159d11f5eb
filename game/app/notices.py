"""Short messages to the player, such as "The game could not be saved", which fade after a few seconds."""

NOTICE_SECONDS = 9.0


class Notices:
    def __init__(self) -> None:
        self.seconds_left: dict[str, float] = {}  # By the text of each notice, oldest first.

    def post(self, text: str) -> None:
        """Shows a notice. An empty text is ignored."""
        if text:
            self.seconds_left[text] = NOTICE_SECONDS

    def update(self, seconds: float) -> None:
        self.seconds_left = {text: left - seconds for text, left in self.seconds_left.items() if left > seconds}

    def with_alpha(self) -> list[tuple[str, float]]:
        """Each notice with its opacity. It fades out in its last half second."""
        return [(text, min(1.0, left * 2)) for text, left in self.seconds_left.items()]
