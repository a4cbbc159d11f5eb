import subprocess
import sys

import pytest

from game import Session
from game.loading.problems import BadInput
from game.session.script import read_script
from tests.support import play, shipped


def test_a_script_as_people_save_it_reads_as_a_clean_one(tmp_path):
    (tmp_path / "a").write_bytes(b"3 right jump\n!unlock swim\n")
    (tmp_path / "b").write_bytes(b"\xef\xbb\xbf  3\tRIGHT  Jump right # go\r\n! Unlock SWIM\r\n\r\n")
    assert read_script(tmp_path / "a", shipped()).lines == read_script(tmp_path / "b", shipped()).lines


def test_two_lines_that_name_a_button_are_one_press():
    assert len(play("60 jump; 60 jump").events("jumped")) == 1


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("3 jmup", "Did you mean jump?"),
        ("right", "'right' is not a whole number"),
        ("999999999999", "from 0 to"),
        ("1 stick=2,0", "from -1 to 1"),
        ("!teleport 3", "needs a number"),
        ("!teleport nan 3", "'nan'"),
        ("!spawn crawlr 1 1", "Did you mean crawler?"),
        ("!restart now", "'now' is one word too many"),
        ("!set player.movement.jump.speed 999", "from 0 to 60"),
        ("!expect player.hpp == 3", "Did you mean hp?"),
        ("!expect player.state < 3", "cannot be compared"),
    ],
)
def test_a_bad_line_is_named(line, words):
    with pytest.raises(BadInput) as caught:
        play(f"1; {line}")
    assert str(caught.value).startswith("script:2: ") and words in str(caught.value)


def test_expectations_reach_into_lists_and_know_null():
    played = play(
        "!spawn dummy 30 1; 1; !expect enemies.0.kind == dummy; !expect boss == null; !expect player.action == null"
    )
    with pytest.raises(AssertionError, match="but at tick 1 it is 10"):
        played.then("!expect player.hp < 10")


def test_a_restart_keeps_the_tuning():
    assert play("!set player.movement.run.walk_speed 3; 30 right; !restart; 1 right").player.x == pytest.approx(20.05)


def test_the_log_gives_back_any_tick_under_the_content_of_its_time():
    played = play("50 right; !set player.movement.run.run_speed 2; !hurt 1; 90 right")
    for tick in (0, 49, 55, 60, 131):
        state, _ = played.game.log.state_at(tick)
        assert state.room.player.x == (played.rows[tick - 1].player.x if tick else 20)


def test_the_public_session_steps_snapshots_and_restores():
    session = Session(values={"player.movement.jump.speed": 20})
    assert "jumped" in [event["type"] for event in session.step("right", "jump", ticks=5)]
    moment = session.snapshot()
    session.step("jump", ticks=99)
    first = session.state["hash"]
    session.restore(moment)
    session.step("jump", ticks=99)
    assert session.state["hash"] == first


def test_a_session_needs_no_window_and_no_editor():
    code = "import sys, game; game.Session().step(); print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "game" in loaded and not {"arcade", "pyglet", "editor", "imgui_bundle"} & set(loaded)
