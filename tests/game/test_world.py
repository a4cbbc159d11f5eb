"""The shipped rooms, as one game. `scripts/playthrough.py` makes the scripts again after a retune."""

from itertools import combinations

import pytest

from game.loading.project import bundled
from game.session.game import Game
from game.session.playback import ScriptPlayback
from game.session.saves import SaveSlot, progress_of, save_of
from game.session.script import read_script
from game.sim.events import EnemyDied, Swung
from game.sim.physics.shapes import overlap
from game.sim.rooms import new_game
from tests.support import shipped

TESTS = bundled() / "tests"
CROSSINGS = sorted((TESTS / "crossings").glob("*.txt"))
OLD_SAVES = TESTS / "first_release/saves"
STORY = shipped().tables["story"]


def played(path, level):
    game = Game.new(shipped(), level)
    playback = ScriptPlayback(read_script(path, game.content), game)
    events, rooms = [], []
    for intent in playback:
        events += game.step(intent)
        rooms.append(game.state.room.world.level)
    assert not playback.failures, f"{playback.failures[0]} After a retune, run scripts/playthrough.py."
    return game.state, events, rooms


def explored(barred=(), start=STORY.start, items=()):
    """The rooms and items that doors, gates and shops lead to, for a player who never takes some abilities."""
    content, rooms, items, size = shipped(), {start}, set(items), 0
    while size < (size := len(rooms) + len(items)):
        had = {"nothing", *(content.items[item].ability for item in items)} - set(barred)
        for level in [content.levels[room] for room in rooms]:
            rooms |= {door.props.level for door in level.all("door") if set(door.props.needs.split("+")) <= had}
            items |= {each.props.item for each in level.all("pickup") if set(each.props.needs.split("+")) <= had}
            talks = [content.tables[f"dialogue.{each.props.dialogue}"] for each in level.all("npc")]
            items |= {choice.item for talk in talks for node in talk.nodes for choice in node.choices if choice.item}
    return rooms, items


def test_doors_and_gates_lead_from_the_start_to_everything():
    rooms, items = explored()
    assert rooms == set(shipped().levels) - {"gym", "m1"}
    assert items == set(shipped().items)


@pytest.mark.parametrize("name", sorted(path.stem for path in OLD_SAVES.glob("*.json")))
def test_a_save_from_the_first_release_opens_whole_where_it_was_left(name):
    save = SaveSlot(OLD_SAVES, name).read().save
    progress, notices = progress_of(save, shipped())
    state = new_game(shipped(), STORY.start, progress=progress)
    assert (notices, state.room.world.level, save_of(progress, save.seconds, save.finished)) == ([], name, save)
    for level, _, object_id in (taken.partition("/") for taken in save.taken):
        taken = shipped().levels[level].by_id[int(object_id)].props
        assert taken.type == "cutscene" or taken.item in save.items
    assert explored(start=name, items=save.items)[0] == explored()[0]


@pytest.mark.parametrize("ability", STORY.abilities)
def test_each_ability_opens_a_door(ability):
    assert any(ability in door.props.needs for level in shipped().levels.values() for door in level.all("door"))


@pytest.mark.parametrize("ability", ["double_jump", "aerial_dash", "swim", "ghost_step"])
def test_some_abilities_have_no_way_round(ability):
    assert explored(barred=[ability]) != explored()


@pytest.mark.parametrize(("first", "barred"), [("duellist", "vault"), ("lantern_witch", "aerial_dash")])
def test_the_second_and_third_bosses_come_in_either_order(first, barred):
    assert first in explored(barred=[barred])[0]


def test_each_door_but_the_road_home_has_one_that_leads_back():
    for name, level in shipped().levels.items():
        for door in (it for it in level.all("door") if (name, it.props.level) != (STORY.ending, STORY.start)):
            back = shipped().levels[door.props.level].named("door", door.props.door).props
            assert (back.level, back.door) == (name, door.name)


def test_the_world_file_gives_every_room_a_place_of_its_own():
    rooms = [shipped().levels[name] for name in explored()[0]]
    rects = [(x, y, x + room.width, y + room.height) for room in rooms for x, y in [room.world_position]]
    assert not any(overlap(*pair) for pair in combinations(rects, 2))


def test_every_room_but_the_last_has_a_crossing():
    assert {path.stem.partition("-to-")[0] for path in CROSSINGS} == explored()[0] - {STORY.ending}


@pytest.mark.parametrize("path", CROSSINGS, ids=lambda path: path.stem)
def test_a_room_can_be_crossed(path):
    room, _, following = path.stem.partition("-to-")
    assert played(path, room)[0].room.world.level == following


def test_the_game_can_be_finished_with_buttons_alone():
    lines = (TESTS / "playthrough.txt").read_text(encoding="utf-8").splitlines()
    assert all(line.startswith("!expect") for line in lines if line.startswith("!"))
    state, events, rooms = played(TESTS / "playthrough.txt", STORY.start)
    assert (state.room.world.level, set(state.progress.bosses)) == (STORY.ending, set(shipped().bosses) - {"moon_moth"})
    assert {event.form for event in events if isinstance(event, Swung)} == set(shipped().forms)
    assert sum(isinstance(event, EnemyDied) for event in events) > 20
    assert sum(bool(shipped().boss_starts(room)) for room in rooms) / len(rooms) < 0.45
