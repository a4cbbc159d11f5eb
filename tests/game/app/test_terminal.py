"""Text from files cannot control the terminal."""

import json

import pytest

from game.app.terminal import UNSAFE

CODES = "\x1b[2J\x9b31m\x07\u202e"
IN_TOML = json.dumps(CODES)[1:-1]


def test_a_bad_script_is_quoted_with_its_control_codes_escaped(trisoul, project, tmp_path):
    (tmp_path / "script.txt").write_text(f"!expect player.{CODES}.x == 1\n!set camera.{CODES} 1", "utf-8")
    (project / "content/presets/odd.toml").write_text(f'"camera.{IN_TOML}" = 1')
    for done in (trisoul("check"), trisoul("get", "--preset", "odd"), trisoul("run", tmp_path / "script.txt")):
        assert done.status and "[2" in done.out + done.err and not UNSAFE.search(done.out + done.err)


@pytest.mark.parametrize(
    "command", [("get", "bosses.duellist.boss.name"), ("simulate", "duellist", "--runs", 1, "--limit", 1)]
)
def test_a_name_is_printed_as_text(trisoul, command):
    out = trisoul(*command, "--set", f'bosses.duellist.boss.name="{IN_TOML}"').out
    assert r"\u001b[2J\u009b31m" in out and not any(code in out for code in "\x1b\x9b\x07\u202e")


def test_json_output_keeps_the_value(trisoul):
    done = trisoul("get", "story.title", "--json", "--set", f'story.title="{IN_TOML}三"')
    assert done.json["story.title"]["value"] == f"{CODES}三" and "\x9b" not in done.out and "三" in done.out
