"""A recording plays again exactly, wherever and however often it is played."""

import random

import pytest

from game.loading.assembly import with_settings
from game.session import snapshots
from game.session.game import Game
from game.session.recordings.reading import read_recording
from game.session.recordings.verification import RecordingVerifier, what_if
from game.session.recordings.writing import write_recording
from game.sim import rooms
from game.sim.state.player import Place, Progress
from tests.support import Played, mashing, play, shipped

FIGHT = "20 right; 1 attack; 15 jump; 1 dash; 20 left; 1 parry; 10;" * 4
EVENTFUL = f"{FIGHT} !set player.movement.jump.speed 19; !hurt 1; {FIGHT} !level gym; {FIGHT} !hurt 99; 200; {FIGHT}"


@pytest.fixture
def again(tmp_path):
    def recorded(game, today=None, **more):
        write_recording(tmp_path / "a.replay", game, **more)
        return read_recording(tmp_path / "a.replay", today or shipped())

    return recorded


def hashes(recording):
    return [snapshots.digest(snapshots.save(state)) for state, _ in recording.ticks()]


def checked(recording):
    verifier = RecordingVerifier(recording)
    for state, _ in recording.ticks():
        verifier.check(state)
    return verifier


def test_every_tick_comes_again_through_edits_rooms_and_a_death_and_again_the_second_time(again):
    played = play(EVENTFUL, on="spider_guard")
    recording = again(played.game, note="跳不上去", screenshot=b"jpeg")
    assert hashes(recording) == hashes(recording) == [row.hash for row in played.rows]
    assert (recording.stored.note, recording.stored.screenshot, recording.substituted) == ("跳不上去", b"jpeg", [])
    assert {"room", "death", "hurt", "skill"} <= {mark.kind for mark in recording.log.marks}
    assert checked(recording).desync is None


def test_it_uses_its_own_content_and_none_of_the_viewers_tuning_or_bindings(again):
    played = play(FIGHT, on="duellist")
    viewers = with_settings(shipped(), {"player.movement.jump.speed": 9, "controls.keyboard.jump": ["p"]})
    recording = again(played.game, viewers)
    assert hashes(recording) == [row.hash for row in played.rows]
    desync = what_if(recording, viewers)
    assert desync.tick == played.ticks_of("jumped")[0]
    assert "room.player.y was" in str(desync)
    assert what_if(recording, played.game.content) is None


def test_a_game_from_saved_progress_replays(again):
    progress = Progress(Place("gym"), "earth", 1, geo=77, abilities={"double_jump": True})
    played = Played(Game(shipped(), rooms.new_game(shipped(), "gym", 5, progress)), []).then(FIGHT)
    recording = again(played.game)
    assert hashes(recording) == [row.hash for row in played.rows]
    assert recording.game().state.progress.geo == 77


def test_the_last_of_a_game_replays_without_its_beginning(again):
    played = play(EVENTFUL, on="spider_guard")
    assert hashes(again(played.game, since=401)) == [row.hash for row in played.rows[401:]]


def test_a_seek_past_a_stored_minute_is_what_playing_there_gives(again):
    game = play("!god on", on="lantern_witch").game
    for intent in mashing(random.Random(1), 3700):
        game.step(intent)
    recording = again(game)
    assert list(recording.stored.states) == [0, 3600, 3700]
    assert recording.game(3690).snapshot() == snapshots.save(game.log.state_at(3690)[0])


def test_a_recording_made_behind_the_log_keeps_the_future_and_opens_at_the_cursor(again):
    played = play(FIGHT)
    played.game.seek(50)
    recording = again(played.game)
    assert recording.stored.moment == 50
    assert hashes(recording) == [row.hash for row in played.rows]


def test_one_made_on_the_death_screen_opens_before_the_death(again):
    played = play("300; !hurt 99; 1").until(lambda row: row.player.hp > 0)
    assert 100 < again(played.game).stored.moment < 300
