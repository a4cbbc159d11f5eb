"""Key positions. Each is named after the key that a US keyboard has there, whatever the player's layout."""

from collections.abc import Mapping

PUNCTUATION = {
    "-": "minus", "=": "equal", "[": "bracketleft", "]": "bracketright", ";": "semicolon", "'": "apostrophe",
    "`": "grave", "\\": "backslash", ",": "comma", ".": "period", "/": "slash",
    "<": "iso",  # The extra key beside the left Shift on European keyboards.
}  # fmt: skip
# Runs of keys, each with the PC scancode of its first.
ROWS = {0x02: "1234567890-=", 0x10: "qwertyuiop[]", 0x1E: "asdfghjkl;'`", 0x2B: "\\zxcvbnm,./", 0x56: "<"}

SCANCODES = {
    code: PUNCTUATION.get(character, character)
    for first, row in ROWS.items()
    for code, character in enumerate(row, first)
}
SCANCODE_OF = {position: code for code, position in SCANCODES.items()}
US_LAYOUT = {PUNCTUATION.get(character, character): character for row in ROWS.values() for character in row}


def key_labels(layout: Mapping[str, str]) -> dict[str, str]:
    """What is printed on each key. A keyboard for another script has the US letters too, and every one has digits."""
    labels = {}
    for position, character in layout.items():
        is_latin = "!" <= character <= "ſ" and character.isprintable()
        label = character if is_latin and not position.isdigit() else US_LAYOUT[position]
        labels[position] = label.upper() if label.isascii() else label
    return labels
