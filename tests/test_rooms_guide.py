"""What docs/rooms.md makes does what it says: its dialogue, its shop and its cutscene."""

import pytest

from game.loading.assembly import ContentPatch, with_settings
from game.loading.project import Project
from game.session.game import Game
from game.sim import dialogue
from game.sim.commands import Answer
from game.sim.objects.arena import Marker
from game.sim.objects.story import CutsceneTrigger, Person
from tests.guide import follow
from tests.maps import WALLS, write_map
from tests.support import FLOOR, Played, level, thing

ROOM = level(
    FLOOR,
    thing(Person(dialogue="hermit"), 21, 1, 1, 1.5),
    thing(CutsceneTrigger(scene="cellar_opens"), 40, 1, 1, 3),
    thing(Marker(), 45, 1, name="hatch"),
)
TALK, NEXT, DOWN = "1 interact; 30;", "1 interact; 2;", "1 down; 2;"
TO_THE_QUESTION = TALK + NEXT * 2


@pytest.fixture
def played(trisoul, project):
    follow("rooms.md", project, trisoul)
    write_map(project, "cellar", *WALLS, ("marker", 9, 1, 0, 0, {"name": "hatch"}))
    assert trisoul("check", "--json").json == {"problems": []}
    content = ContentPatch({}, {"room": ROOM}).applied_to(Project(project).load())
    return Played(Game.new(content, "room"), []).then("5")


def offered(played):
    return [choice.id for choice in dialogue.offered_choices(played.game.context())]


def test_the_hermit_greets_once_and_holds_the_player_still(played):
    played.then(f"{TO_THE_QUESTION} 20 right")
    assert [(line.node, line.line) for line in played.events("line_shown")] == [
        ("greeting", 0),
        ("greeting", 1),
        ("ask", 0),
    ]
    assert (offered(played), played.player.x) == (["wares", "nothing"], 20)
    assert played.then(DOWN + NEXT).last.dialogue is None
    assert played.then(f"!hurt 99; 400; {TALK}").last.dialogue.node == "ask"
    assert played.then("1 parry; 2").last.dialogue is None and played.player.action is None


def test_the_shop_sells_once_to_a_player_who_can_pay(played):
    hp = played.player.hp
    played.then(TO_THE_QUESTION + NEXT + NEXT)
    assert (offered(played), played.player.hp) == (["heart", "back"], hp)
    played.then(f"!give geo 130; 1; {NEXT}")
    assert (offered(played), played.player.hp, played.player.geo) == (["back"], hp + 2, 10)
    played.game.send(Answer(0))
    assert played.then("1").last.dialogue.node == "ask"


def test_a_conversation_follows_its_file(played):
    played.then(TO_THE_QUESTION + DOWN)
    game, key = played.game, "dialogue.hermit.nodes.ask"
    game.queue_content(with_settings(game.content, {f"{key}.choices.nothing.when": "never"}))
    assert (played.then("1").last.dialogue.selected, offered(played)) == (0, ["wares"])
    game.queue_content(
        ContentPatch({"dialogue.hermit": {"nodes": [{"id": "other", "lines": ["Hm."]}]}}).applied_to(game.content)
    )
    assert played.then("20 right").last.dialogue is None and played.player.x > 21


@pytest.mark.parametrize(("script", "ticks"), [("200", 183), ("5; 1 interact; 5", 6)])
def test_the_cutscene_ends_alike_whether_or_not_it_is_skipped(played, script, ticks):
    played.then(f"!teleport 40 1; 2; {script}")
    assert (played.player.x, played.last.flags) == (pytest.approx(45), ["hatch_open"])
    assert played.last.tick - played.game.state.room.world.clock == pytest.approx(ticks, abs=2)


@pytest.mark.parametrize(
    ("nodes", "words"),
    [
        ('{ id = "a", lines = ["Hi."], next = "shpo" }, { id = "shop", lines = ["Buy."] }', "Did you mean shop"),
        ('{ id = "a", lines = ["Hi."] }, { id = "b", lines = ["Lost."] }', "Nothing leads to the node b"),
        ('{ id = "a", next = "b" }, { id = "b", next = "a" }', "a loop with no line"),
        ('{ id = "a", when = "(met and", lines = ["Hi."] }', "condition"),
        ('{ id = "a", when = "__import__(\'os\')", lines = ["Hi."] }', "condition"),
        ('{ id = "a", when = "mte", actions = [{ action = "set_flag", target = "met" }] }', "Did you mean met"),
    ],
)
def test_a_faulty_dialogue_gets_a_located_message(trisoul, project, nodes, words):
    (project / "content/dialogue/odd.toml").write_text(f"speaker = 'Odd'\nnodes = [{nodes}]\n")
    problems = trisoul("check", "--json").json["problems"]
    assert [(it["file"], it["line"]) for it in problems if words in it["message"]][:1] == [
        ("content/dialogue/odd.toml", 2)
    ], problems
