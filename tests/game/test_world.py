"""The shipped rooms, as one game. `scripts/playthrough.py` makes the scripts again after a retune."""

import pytest

from game.loading.project import bundled
from game.session.game import Game
from game.session.playback import ScriptPlayback
from game.session.script import read_script
from tests.support import shipped

TESTS = bundled() / "tests"
CROSSINGS = sorted((TESTS / "crossings").glob("*.txt"))
STORY = shipped().tables["story"]


def played(path, level):
    game = Game.new(shipped(), level)
    playback = ScriptPlayback(read_script(path, game.content), game)
    for intent in playback:
        game.step(intent)
    assert not playback.failures, f"{playback.failures[0]} After a retune, run scripts/playthrough.py."
    return game.state


def explored(barred=()):
    """The rooms and items that doors and gates lead to from the start, for a player who never takes some abilities."""
    content, rooms, items, size = shipped(), {STORY.start}, set(), 0
    while size < (size := len(rooms) + len(items)):
        had = {"nothing", *(content.items[item].ability for item in items)} - set(barred)
        for level in [content.levels[room] for room in rooms]:
            rooms |= {door.props.level for door in level.all("door") if set(door.props.needs.split("+")) <= had}
            items |= {each.props.item for each in level.all("pickup") if set(each.props.needs.split("+")) <= had}
    return rooms, items


def test_doors_and_gates_lead_from_the_start_to_everything():
    rooms, items = explored()
    assert rooms == set(shipped().levels) - {"gym", "m1"}
    assert items == set(shipped().items)


@pytest.mark.parametrize("ability", STORY.abilities)
def test_the_ending_takes_each_ability(ability):
    assert STORY.ending not in explored(barred=[ability])[0]


def test_each_door_has_one_that_leads_back():
    for name, level in shipped().levels.items():
        for door in level.all("door"):
            back = shipped().levels[door.props.level].named("door", door.props.door).props
            assert (back.level, back.door) == (name, door.name)


def test_every_room_but_the_last_has_a_crossing():
    assert {path.stem.partition("-to-")[0] for path in CROSSINGS} == explored()[0] - {STORY.ending}


@pytest.mark.parametrize("path", CROSSINGS, ids=lambda path: path.stem)
def test_a_room_can_be_crossed(path):
    room, _, following = path.stem.partition("-to-")
    assert played(path, room).room.world.level == following


def test_the_game_can_be_finished_with_buttons_alone():
    lines = (TESTS / "playthrough.txt").read_text(encoding="utf-8").splitlines()
    assert all(line.startswith("!expect") for line in lines if line.startswith("!"))
    state = played(TESTS / "playthrough.txt", STORY.start)
    assert (state.room.world.level, set(state.progress.bosses)) == (STORY.ending, set(shipped().bosses))
