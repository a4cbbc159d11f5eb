"""One class adds an effect, a state, a trigger or a level object to one project, and to no other."""

import pickle
from typing import Literal

import pytest

from editor.documents.search import setting_at
from game.loading.assembly import with_settings
from game.loading.problems import BadInput
from game.loading.project import Project
from game.schema.declare import Speed, about, table
from game.schema.file_types import file_types
from game.schema.registry import validator
from game.session.game import Game
from game.session.recordings.reading import read_recording
from game.session.recordings.verification import RecordingVerifier
from game.session.recordings.writing import write_recording
from game.sim.definitions import Effect, EnemyState, EnemyTrigger, ObjectProps, PlayerState
from game.sim.state.attacks import Entity
from game.sim.state.base import Component
from tests.support import Played


class Mine(Entity, tag="Mine"):
    already_hit: list[int] = []


@table
class LayMine(Effect):
    hits = True
    saved_state = (Mine,)
    type: Literal["mine"]
    drift: Speed = about("Its speed to the right.")

    def update(self, ctx):
        ctx.spawn(Mine, ctx.actor.x, ctx.actor.y)

    def move_entity(self, entity, tick):
        entity.x += self.drift / 60
        return not entity.already_hit

    def entity_hitbox(self, entity):
        return (entity.x - 0.5, entity.y, entity.x + 0.5, entity.y + 1), entity.x


class Hover(PlayerState):
    name = "hover"
    buttons = ("dash",)

    def claims_press(self, ctx):
        return ctx.tick.aim > 0

    def update(self, ctx):
        return ctx.actor.clock < 30

    def move(self, ctx):
        ctx.actor.y += 0.1


class Flee(EnemyState):
    name = "flee"

    def update(self, ctx):
        ctx.actor.vx = 6.0


class Bored(EnemyTrigger):
    name = "bored"

    def holds(self, ctx):
        return ctx.actor.clock > 10


class Paid(Component, tag="Paid"):
    times: int = 0


@table
class Fountain(ObjectProps):
    saved_state = (Paid,)
    type: Literal["fountain"] = "fountain"
    geo: int = about("What it gives on each of its first three ticks.")

    def update(self, obj, tick):
        paid = tick.component(Paid, obj.id)
        if paid.times < 3:
            paid.times += 1
            tick.progress.geo += self.geo


ROOM = """<map orientation="orthogonal" width="60" height="20" tilewidth="1" tileheight="1"><objectgroup name="all">
<object id="1" type="solid" x="0" y="19" width="60" height="1"/><object id="2" type="spawn" x="10" y="19"/>
<object id="3" type="fountain" x="5" y="19">
<properties><property name="geo" type="int" value="7"/></properties></object>
</objectgroup></map>"""
VALUES = {
    "player.states.hover": {"priority": 80},
    "forms.sky.spirit1.pattern.effects": [{"id": "mine", "type": "mine", "drift": 6.0}],
    "enemies.crawler.default_state": "idle",
    "enemies.crawler.machine": {"idle": {"bored": "flee"}},
}


@pytest.fixture
def content(project):
    (project / "levels/yard.tmx").write_text(ROOM)
    return Project(project, values=VALUES, definitions=[LayMine, Hover, Flee, Bored, Fountain]).load()


def play(content, script):
    return Played(Game.new(content, "yard"), []).then(script)


def test_an_added_effect_leaves_an_entity_that_hits(content):
    played = play(content, "!ai off; !spawn crawler 16 1; 1 spirit1; 120")
    assert [hit.attack for hit in played.events("hit")] == ["sky.spirit1"]
    assert not played.game.state.room.world.entities


def test_an_added_player_state_takes_the_presses_that_it_claims(content):
    assert play(content, "1 up dash; 20").height == pytest.approx(2)
    assert play(content, "1 dash").player.state == "dash"


def test_an_added_trigger_leads_to_an_added_enemy_state(content):
    played = play(content, "!spawn crawler 30 1; 70")
    assert [(event.trigger, event.new) for event in played.events("enemy_changed")] == [("bored", "flee")]
    assert played.last.enemies[0].x == pytest.approx(36)


def test_added_state_is_rewound_recorded_and_sent_to_workers(content, tmp_path):
    played = play(content, "1 spirit1; 30")
    assert played.player.geo == 21
    assert played.game.state.room.world.entities_of(Mine)
    write_recording(tmp_path / "a.replay", played.game)
    verifier = RecordingVerifier(read_recording(tmp_path / "a.replay", content))
    assert (len(list(verifier.run())), verifier.is_in_sync, verifier.recording.substituted) == (31, True, [])
    assert play(pickle.loads(pickle.dumps(content)), "1 spirit1; 30").last.hash == played.last.hash
    assert played.then("!rewind 30; 1").player.geo == 14


def test_added_settings_are_checked_and_described(content):
    key = "forms.sky.spirit1.pattern.effects.mine.drift"
    assert setting_at(content, key).type.limits.unit == "tiles/s"
    with pytest.raises(BadInput, match="It must be from 0 to 60"):
        with_settings(content, {key: 99.0})
    assert "flee" in str(validator(file_types()["enemies.*"], content.registry).json_schema())


def test_another_project_in_the_same_process_has_none_of_it(content, project):
    with pytest.raises(BadInput) as refused:
        Project(project, values=VALUES).load()
    assert all(name in str(refused.value) for name in ("hover", "mine", "bored"))
    assert play(content, "3").player.geo == 21


def test_two_definitions_cannot_share_a_name(project):
    class OtherDash(PlayerState):
        name = "dash"

    with pytest.raises(ValueError, match="OtherDash and Dash are both called 'dash'"):
        Project(project, definitions=[OtherDash])
