"""Words for the player, as data. The view translates them."""


class Prompt:
    """A whole sentence in the source language, and the values of its named `{placeholders}`.

    A value that is text is translated too. A button's name in braces shows what the button is bound to.
    """

    def __init__(self, text: str, /, **values: str | float) -> None:
        if not isinstance(text, str):
            raise TypeError(f"A prompt must be text, and {text!r} is not.")
        self.text = text
        self.values = values
