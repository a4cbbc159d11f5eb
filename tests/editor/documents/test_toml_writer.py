import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.documents.toml_writer import update_toml
from game.loading.keys import with_value

HANDWRITTEN_TOML = """\
# Réglages 设置
name = 'Épée # not a comment'   # the name
jump.speed=16   # dotted
jump . "cut" = 0.5
note = \"\"\"two
lines\"\"\"
tags = [
  "a",  # first
  # about b
  "b"
]
box = {x=1,  y = 2.50, deep = { list = [1, 2] }}

[[effects]]  # the first
id = "one"
at = 0.1

[run]
walk = 6

# About the second.
[[effects]]
id = "two"

[effects.box]
width = 1.0
"""


def edited_text(text, key, value):
    data = tomllib.loads(text.removeprefix("\ufeff"))
    return update_toml(text, with_value(data, key.split("."), value), "file")


@pytest.mark.parametrize("encoding_style", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n"), str.rstrip])
@pytest.mark.parametrize(
    ("key", "value", "old", "new"),
    [
        ("name", '剑 "x"', "'Épée # not a comment'", r'"剑 \"x\""'),
        ("jump.speed", 17.5, "=16 ", "=17.5 "),
        ("jump.cut", 0.25, "= 0.5", "= 0.25"),
        ("box.x", 3, "x=1", "x=3"),
        ("box.deep.list.1", 5, "[1, 2]", "[1, 5]"),
        ("box.z", 1.0, "] }}", "] }, z = 1.0}"),
        ("box.x", None, "x=1,  ", ""),
        ("tags.1", "c", '"b"', '"c"'),
        ("effects.one.at", 0.2, "at = 0.1", "at = 0.2"),
        ("effects.two.box.width", 2.0, "width = 1.0", "width = 2.0"),
        ("effects.two.at", 0.3, 'id = "two"\n', 'id = "two"\nat = 0.3\n'),
        ("effects.one.at", None, "at = 0.1\n", ""),
        ("run.walk", 6.0, "", ""),
    ],
)
def test_one_value_changes_and_no_other_byte(encoding_style, key, value, old, new):
    assert edited_text(encoding_style(HANDWRITTEN_TOML), key, value) == encoding_style(
        HANDWRITTEN_TOML.replace(old, new)
    )


def test_moved_entries_take_their_comments_along():
    effects = tomllib.loads(HANDWRITTEN_TOML)["effects"]
    text = edited_text(edited_text(HANDWRITTEN_TOML, "effects", effects[::-1]), "tags", ["b", "c", "a"])
    assert '[\n  # about b\n  "b",\n  "c",\n  "a",  # first\n]' in text
    assert text.index("# About the second.") < text.index("[effects.box]") < text.index("[[effects]]  # the first")


@pytest.mark.parametrize("text", ['rows = [\n  "a",\n  { a = 1 }\n]\n', "[[rows]]\nb = 2\n[[rows]]\na = 1\n"])
def test_an_entry_of_a_list_can_lose_its_last_key(text):
    expected = {"rows": [tomllib.loads(text)["rows"][0], {}]}
    assert tomllib.loads(update_toml(text, expected, "file")) == expected


NAMES = st.sampled_from(["a", "id", "box", "x", "名", "two words"])
VALUES = st.recursive(
    st.one_of(st.booleans(), st.integers(-9, 9), st.floats(-9, 9), st.text(max_size=4)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=6,
)


def mutated(data, draw):
    if isinstance(data, dict | list) and data and draw(st.integers(0, 3)):
        copy = data.copy()
        key = draw(st.sampled_from(list(data) if isinstance(data, dict) else range(len(data))))
        copy[key] = mutated(data[key], draw)
        if not draw(st.integers(0, 4)):
            del copy[key]
        return copy
    if isinstance(data, dict):
        return data | {draw(NAMES): draw(VALUES)}
    if isinstance(data, list):
        extra = st.dictionaries(NAMES, VALUES, max_size=2) if data and isinstance(data[0], dict) else VALUES
        return draw(st.permutations([*data, draw(extra)]))
    return draw(VALUES)


@settings(max_examples=100)
@given(st.data(), st.sampled_from(["\n", "\r\n"]))
def test_any_run_of_changes_reads_back_as_meant(data, newline):
    text = HANDWRITTEN_TOML.replace("\n", newline)
    for _ in range(4):
        expected = mutated(tomllib.loads(text), data.draw)
        text = update_toml(text, expected, "file")
        assert tomllib.loads(text) == expected
    assert "\n" not in text.replace(newline, "")
