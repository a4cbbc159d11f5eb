"""An exported script plays as its recording did, whatever was done to the content."""

import random

import pytest

from game.loading.assembly import ContentPatch, with_settings
from game.loading.keys import with_value
from game.loading.problems import BadInput
from game.session.game import Game
from game.session.recordings.export import export_script, export_warning
from game.session.recordings.reading import read_recording
from game.session.recordings.writing import write_recording
from tests.support import FLAT, Played, new_game, play, shipped

LUNGE = "bosses.duellist.patterns.lunge"
START = "!ai off;!teleport 14 1;5"
FIGHT = "!fire duellist.lunge;60;20 right;1 attack;60"


def exported(game, tmp_path, today, since=0):
    """The script of a game's recording, once it is known to end in the game's own state."""
    write_recording(tmp_path / "game.replay", game)
    log = read_recording(tmp_path / "game.replay", today).log
    script = export_script(log, since, log.end, today)
    assert Played(Game.new(today, "gym"), []).then(script.replace(";", r"\u003b")).game.hash() == game.hash()
    assert not export_warning(script, log, log.end, today)
    return script


def test_plain_edits_are_set_lines(tmp_path):
    played = play(f"{START};!set player.movement.jump.speed 19;!set story.title 'A # b';{FIGHT}", "duellist")
    script = exported(played.game, tmp_path, shipped())
    assert "!set player.movement.jump.speed 19\n" in script and "!content" not in script


def test_a_removed_entry_stays_removed(tmp_path):
    edit = f'!set {LUNGE}.effects [{{id = "rush", type = "move", speed = 14.0}}]'
    exported(play(f"{START};{edit};{FIGHT}", "duellist").game, tmp_path, shipped())


def test_a_script_starts_amid_things_that_today_lacks(tmp_path):
    files = {"enemies.twin": shipped().documents["enemies.crawler"]}
    script = exported(play("!spawn twin 24 1;30;60 right", FLAT, files=files).game, tmp_path, shipped(), since=20)
    assert script.index("!content") < script.index("!state")


def test_files_and_levels_that_were_added_since_are_left_out(tmp_path):
    today = new_game(FLAT, files={"enemies.twin": shipped().documents["enemies.crawler"]}).content
    exported(play(f"{START};{FIGHT}", "duellist").game, tmp_path, today)


def entries(data, path=()):
    """The path of every value and of every entry of a list of tables."""
    named = data.items() if isinstance(data, dict) else ()
    if isinstance(data, list):
        named = [(each["id"], each) for each in data if isinstance(each, dict) and "id" in each]
    for name, value in named:
        yield (*path, name)
        yield from entries(value, (*path, name))


@pytest.mark.parametrize("seed", range(6))
def test_entries_removed_and_put_back_during_play(tmp_path, seed):
    played = play(START, "duellist")
    files = {name: data for name, data in shipped().documents.items() if "duellist" in name}
    places = [(name, path) for name, data in files.items() for path in entries(data)]
    for name, path in random.Random(seed).sample(places, 12):
        content = played.game.next_content
        try:
            played.game.queue_content(
                ContentPatch({name: with_value(content.documents[name], path, None)}).applied_to(content)
            )
        except (BadInput, KeyError):
            played.game.queue_content(shipped())
        played.then("!fire duellist.lunge;25")
    exported(played.game, tmp_path, shipped())


def test_a_script_that_ends_elsewhere_gets_a_warning():
    log = play("30 right", "gym").game.log
    slower = with_settings(shipped(), {"player.movement.run.walk_speed": 1.0})
    assert "does not end as" in export_warning(export_script(log, 0, 30, shipped()), log, 30, slower)


@pytest.mark.parametrize("change", ['{"documents":{"camera":null},"levels":{}}', '{"documents":[],"levels":{}}'])
def test_a_content_line_that_cannot_be_applied_is_refused(change):
    with pytest.raises(BadInput, match=r"^script:2: This"):
        play(f"1;!content {change};1")
