from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game.schema.clips import Clip, ClipSet
from game.sim.animation.mixer import Mixer
from tests.support import play

CLIPS = ClipSet(
    frame_rate=60,
    clips={
        "a": Clip(frames=10, fade=0.1, loop=True),
        "b": Clip(frames=10, fade=0.1, loop=True, events={"step": 2}),
        "c": Clip(frames=4, fade=0.1, speed=2, events={"first": 0, "last": 4}),
    },
)
MODES = st.sampled_from(["fixed_speed", "fixed_duration", "from_start"])


def weights(mixer):
    return [(track.clip, approx(track.weight)) for track in mixer.layers[0].tracks]


def run(mixer, ticks):
    return [name for _ in range(ticks) for name in mixer.advance(CLIPS)]


def halfway():
    mixer = Mixer.playing("a")
    mixer.layers[0].play("b", 10 / 60)
    run(mixer, 5)
    return mixer


def test_weights_move_in_straight_lines():
    mixer = halfway()
    mixer.layers[0].play("c", 10 / 60)
    run(mixer, 2)
    assert weights(mixer) == [("a", 0.4), ("b", 0.4), ("c", 0.2)]


@given(st.lists(st.tuples(st.sampled_from("abc"), st.floats(0, 0.5), MODES, st.integers(0, 9)), max_size=12))
def test_a_layers_clips_always_sum_to_one(plays):
    mixer = Mixer.playing("a")
    for clip, fade, mode, ticks in plays:
        mixer.layers[0].play(clip, fade, mode)
        run(mixer, ticks)
        assert sum(track.weight for track in mixer.layers[0].tracks) == approx(1)


def test_at_fixed_speed_a_clip_at_half_weight_needs_half_the_time():
    quick, slow = halfway(), halfway()
    quick.layers[0].play("a", 10 / 60)
    slow.layers[0].play("a", 10 / 60, "fixed_duration")
    run(quick, 5), run(slow, 5)
    assert (weights(quick), weights(slow)) == ([("a", 1)], [("b", 0.25), ("a", 0.75)])


def test_playing_the_current_clip_keeps_its_time_unless_from_start():
    mixer = Mixer.playing("a")
    run(mixer, 3)
    mixer.layers[0].play("a", 0.1)
    assert [track.time for track in mixer.layers[0].tracks] == [3]
    mixer.layers[0].play("a", 0.1, "from_start")
    assert [track.time for track in mixer.layers[0].tracks] == [3, 0]


def test_speeds_multiply():
    mixer = Mixer.playing("c")
    mixer.speed, mixer.layers[0].speed = 0.5, 3
    run(mixer, 1)
    assert mixer.layers[0].tracks[0].time == approx(3)


def test_a_clip_that_does_not_loop_holds_its_last_pose_and_ends_once():
    mixer = Mixer.playing("c")
    assert (run(mixer, 9), mixer.layers[0].tracks[0].time) == (["first", "last", "end"], 4)


def test_an_event_fires_once_for_each_crossing_even_when_a_tick_wraps_twice():
    assert run(Mixer.playing("b"), 30) == ["step"] * 3
    fast = Mixer.playing("b")
    fast.speed = 25
    assert run(fast, 2) == ["step"] * 5


def test_a_clip_or_a_layer_that_is_fading_out_fires_nothing():
    mixer = Mixer.playing("b", layers=2)
    mixer.layers[0].play("a", 1)
    mixer.layers[1].play("b", 0)
    run(mixer, 1)
    mixer.layers[1].fade_out(1)
    assert run(mixer, 30) == []


def test_from_rest_it_is_the_upper_layer_that_fades_in_over_running_legs():
    played = play("30 right; 1 right attack")
    legs, arms = played.player.layers
    assert (legs.clips, arms.clips, arms.weight) == ({"run": 1}, {"sky_attack1": 1}, approx(1 / 3))
    assert played.then("40 right").player.layers[1].weight == 0


def test_a_parry_takes_the_whole_body_and_fades_the_upper_layer_out():
    body, arms = play("5 attack; 5 parry").player.layers
    assert (body.clips, arms.weight) == ({"parry_pose": 1}, 0)
