"""Which feedback presets each event plays, and the debris that they throw."""

import math

import pytest

from game.schema.controls import Controls
from game.schema.declare import DT
from game.schema.feedback import ParticleBurst
from game.session.playback import ScriptPlayback
from game.session.script import parse_script
from game.view.cues import cues_of
from game.view.debris import LINK_COUNT, LINK_LENGTH, Debris, Sash
from game.view.feedback import ActiveFeedback
from game.view.particles import ParticleSystem
from game.view.screen import label_of
from game.view.sprite_batch import INK
from game.view.terrain_outline import TerrainOutline
from tests.support import FLAT, level, new_game, shipped


def presets_played(script):
    game = new_game()
    intents = ScriptPlayback(parse_script(script.replace(";", "\n"), "script", game.content), game)
    return [cue.preset for intent in intents for event in game.step(intent) for cue in cues_of(event, game.context())]


@pytest.mark.parametrize(
    ("script", "wanted"),
    [
        ("2;1 jump;60", {"jump", "land"}),
        ("2;1 dash;2", {"ground_dash"}),
        ("!unlock aerial_dash;2;12 jump;1 dash;20;1 dash;90", {"air_dash", "charges_spent", "charge_landed"}),
        ("2;25 jump;1 down dash;60", {"plunge", "plunge_impact"}),
        ("!spawn dummy 21.3 1;2;1 attack;20", {"swing", "hit_given"}),
        ("!hurt 1;2", {"hit_taken"}),
        ("2;1 form2;40", {"form_switch"}),
        ("!ai off;!spawn spider_guard 30 1;2;!fire spider_guard.web_shot;20", {"warn_parryable"}),
        ("!ai off;!spawn spider_guard 30 1;2;!fire spider_guard.charge;20", {"warn_unblockable"}),
        ("!ai off;!spawn lantern_witch 60 1;2;!fire lantern_witch.bind;300", {"weak_point_open", "weak_point_close"}),
    ],
)
def test_each_event_plays_its_preset(script, wanted):
    assert wanted <= set(presets_played(script))


def settled_pieces(debris):
    particles = ParticleSystem(debris)
    burst = ParticleBurst(sprite="chip", count=8, size=0.3, lifetime=4.0, motion="bounce")
    particles.emit(burst, (20, 4), (20, 1), 1, 1, INK, 1.0)
    for _ in range(120):
        particles.advance(DT)
    return [particle.piece for particle in particles.live]


def test_debris_comes_to_rest_on_the_ground():
    assert [piece.body.position.y for piece in settled_pieces(Debris(TerrainOutline(FLAT)))] == pytest.approx(
        [1.05] * 8, abs=0.1
    )


def test_the_next_room_throws_the_same_pieces_onto_its_own_ground():
    debris = Debris(TerrainOutline(level(("solid", 1, 2, 40, 1))))
    before = settled_pieces(debris)
    after = settled_pieces(debris.for_next_level(TerrainOutline(FLAT)))
    assert set(after) == set(before)
    assert [piece.body.position.y for piece in after] == pytest.approx([1.05] * 8, abs=0.1)


def test_the_sash_streams_out_behind_a_runner():
    sash = Sash((0, 0), 1)
    for tick in range(60):
        sash.advance((tick * 0.15, 0), 1, tick * DT, DT)
    assert LINK_COUNT * LINK_LENGTH * 0.6 < sash.points[0][0] - sash.points[-1][0] < LINK_COUNT * LINK_LENGTH * 1.5


def test_shapes_that_touch_have_no_edge_between_them():
    outline = TerrainOutline(level(("solid", 1, 1, 2, 2), ("solid", 3, 1, 2, 1)))
    assert sum(edge.length for edge in outline.edges((0, 0))) == pytest.approx(12)


def test_prompts_name_what_the_device_in_use_is_bound_to():
    controls = shipped().one("controls", Controls)
    assert [label_of("jump", controls, device, {}) for device in ("keyboard", "pad")] == ["Space", "A"]


@pytest.mark.parametrize("facing", [-1, 1])
def test_a_burst_flies_the_way_that_its_cue_faces(facing):
    particles = ParticleSystem(Debris(TerrainOutline(FLAT)))
    burst = ParticleBurst(sprite="chip", count=8, size=0.3, lifetime=1.0, speed=5.0, angle=30.0, spread=20.0)
    particles.emit(burst, (20, 4), (20, 1), 1, facing, INK, 1.0)
    assert [particle.vx * facing > 0 and particle.vy > 0 for particle in particles.live] == [True] * 8


@pytest.mark.parametrize("strengths", [(0.5, 0.1), (0.1, 0.5)])
def test_of_two_shakes_the_stronger_plays_and_then_dies_away(strengths):
    feedback = ActiveFeedback(Debris(TerrainOutline(FLAT)))
    for strength in strengths:
        feedback.shake(strength, 0.3)
    assert math.hypot(*feedback.shake_offset) == pytest.approx(0.5)
    feedback.advance(0.3)
    assert feedback.shake_offset == (0, 0)
