"""The moveset's graph: inputs, windows, costs, and what is refused."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.analysis.refusals import describe_refusal
from game.loading.assembly import ContentPatch, assemble, with_settings
from game.loading.keys import with_values
from game.loading.problems import BadInput
from game.session import snapshots
from game.sim import commands
from game.sim.events import Refused
from game.sim.intent import NO_INPUT
from game.sim.step import step
from tests.support import mashing, new_game, play, shipped

EDGE = {"id": "edge", "type": "strike", "box": {"x": 1, "y": 1, "width": 2, "height": 2}}
PATTERN = {"clip": "sky_attack1", "windup": 0.1, "active": 0.1, "recovery": 0.3, "effects": [EDGE]}  # 30 ticks.


def move(name, button="attack", **more):
    given_input = {"button": button, **more.pop("input", {})}
    return {"id": name, "pattern": PATTERN, **({"input": given_input} if button else {}), **more}


def weapon(*moves):
    return {"weapons.sword": {"damage": 4, "speed": 1, "knockback": 0, "stagger": 0, "moves": list(moves)}}


def with_moves(script, *moves, **options):
    return play(script, files=weapon(*moves), **options)


def swings(played):
    return [event.attack for event in played.events("swung")]


def why(script, *moves):
    """The explanations, and the settings that they point to."""
    game = new_game(files=weapon(*moves))
    game.explain = True
    found = []
    for line in script.split(";"):
        count, *buttons = line.split()
        held = sum(game.content.registry.button_bits[button] for button in buttons)
        for _ in range(int(count)):
            events = game.step(game.last_intent.then(0, 0, held))
            found += [(describe_refusal(it), it.why.key.split(".moves.")[-1]) for it in events if type(it) is Refused]
    return found


def problems(*moves):
    content = shipped()
    documents = {**content.documents, **weapon(*moves)}
    return [(p.severity, p.key, p.message) for p in assemble(documents, content.levels, content.registry, content)[1]]


@pytest.mark.parametrize(
    ("stick", "chosen"), [("", "neutral"), ("up", "up"), ("down", "down"), ("right", "forward"), ("left", "back")]
)
def test_the_stick_chooses_among_moves_on_one_button(stick, chosen):
    moves = [move(name, input={"direction": name}) for name in ("neutral", "up", "down", "forward", "back")]
    assert swings(with_moves(f"1 attack {stick}", move("plain"), *moves)) == [chosen]


FOLLOWED = move("a", follows=[{"id": "b", "start": 0.3, "end": 0.5}], queues=False), move("b", opener=False)


@pytest.mark.parametrize(("wait", "second"), [(47, "b"), (59, "b"), (60, "a")])
def test_a_follow_window_counts_from_the_end_of_the_move(wait, second):
    assert swings(with_moves(f"1 attack; {wait}; 1 attack", *FOLLOWED)) == ["a", second]


def test_a_missed_follow_is_explained_in_ticks():
    assert why("1 attack; 62; 1 attack", *FOLLOWED) == [
        ("Attack was 3 ticks late for b to follow a", "a.follows.b.end")
    ]
    early = why("1 attack; 31; 1 attack; 30", *FOLLOWED)
    assert early == [("Attack was 16 ticks early for b to follow a", "a.follows.b.start")]


CANCELLED = move("a", cancels=[{"id": "dash", "start": 0.3, "end": 0.4}, {"id": "b", "start": 0.2}])


@pytest.mark.parametrize(("wait", "dashes_on"), [(0, []), (16, [19]), (23, [25]), (24, [31])])
def test_a_cancel_window_decides_when_a_state_may_interrupt(wait, dashes_on):
    played = with_moves(f"1 attack; {wait}; 1 dash; 40", CANCELLED, move("b", opener=False))
    assert played.ticks_of("dashed") == dashes_on


def test_a_queued_press_cancels_as_the_window_opens_and_an_early_one_is_explained():
    moves = CANCELLED, move("b", opener=False)
    assert with_moves("1 attack; 1; 1 attack; 40", *moves).ticks_of("swung") == [1, 13]
    assert why("1 attack; 1 dash; 20", *moves) == [
        ("Dash was 17 ticks early for dash to cancel a", "a.cancels.dash.start")
    ]


def test_a_move_with_no_input_starts_when_its_window_and_its_condition_allow():
    dive = move("dive", cancels=[{"id": "land"}], pattern=PATTERN | {"recovery": 5})
    played = with_moves("!teleport 20 6; 1 attack; 90", dive, move("land", None, when="grounded"))
    assert played.ticks_of("swung") == [1, played.ticks_of("landed")[0] + 1]


def test_a_hold_starts_once_and_a_release_needs_its_charge():
    held = move("held", input={"on": "hold", "charge": 0.5})
    assert with_moves("200 attack", held).ticks_of("swung") == [31]
    released = move("big", input={"on": "release", "charge": 0.5})
    assert with_moves("40 attack; 5", released).ticks_of("charged") == [31]
    assert swings(with_moves("40 attack; !hurt 1; 30 attack; 5", released)) == []
    assert why("27 attack; 5", released) == [
        ("Attack was let go 4 ticks before big was charged (30 ticks)", "big.input.charge")
    ]


def test_a_held_move_that_runs_out_needs_a_new_hold():
    hover = move("hover", "jump", input={"on": "hold"}, category="movement", while_held=True)
    assert len(with_moves("200 jump", hover).events("move_started")) == 1
    assert len(with_moves("60 jump; 1; 60 jump", hover).events("move_started")) == 2


def test_a_move_on_a_built_in_button_takes_the_press_only_when_it_can():
    played = with_moves("1 dash; 60; 1 up dash", move("rise", "dash", input={"direction": "up"}))
    assert (played.ticks_of("dashed"), played.ticks_of("swung")) == ([1], [62])


def test_cost_cooldown_condition_and_actions():
    dear = move(
        "dear", cost=60, cost_stat="spirit", cooldown=1.0, actions=[{"action": "give", "target": "geo", "amount": 5}]
    )
    played = with_moves("1 attack; 35; 1 attack; 30; 1 attack; 30", dear, values={"player.stats.spirit.regain": 0})
    assert (swings(played), played.player.spirit, played.player.geo) == (["dear"], 40, 5)
    assert [reason for _, reason in with_moves("1 attack; 35; 1 attack; 20", dear | {"cost": 0}).refusals] == [
        "cooldown"
    ]
    assert why("1 attack; 20", move("air", when="not grounded")) == [
        ("Attack found no move: it needs not grounded", "air.when")
    ]


@pytest.mark.parametrize(
    ("moves", "severity", "key", "words"),
    [
        ([move("a"), move("b")], "error", "b.input", "b has the same input as a"),
        ([move("a"), move("b", opener=False)], "warning", "b", "Nothing leads to the move b"),
        ([move("a", follows=[{"id": "c"}])], "error", "a.follows.c.id", "there is no move 'c'"),
        (
            [move("a", cancels=[{"id": "b"}]), move("b", None, cancels=[{"id": "b"}])],
            "error",
            "b.cancels",
            "takes no time",
        ),
        ([move("a", when="grounded and")], "error", "a.when", "It needs a name at its end"),
        ([move("a", when="saw_target")], "error", "a.when", "cannot ask saw_target"),
        ([move("a", "extra1")], "warning", "a.input.button", "extra1 has no key"),
        ([move("a", input={"charge": 1})], "error", "a.input.charge", "A press has no charge"),
    ],
)
def test_a_broken_moveset_gets_a_located_message(moves, severity, key, words):
    (found,) = problems(*moves)
    assert found[:2] == (severity, f"weapons.sword.moves.{key}") and words in found[2]


def test_a_move_that_is_deleted_or_shortened_mid_swing_ends():
    for change in ([move("other")], [move("a", pattern={"clip": "sky_attack1"})]):
        played = with_moves("1 attack; 8", move("a"))
        played.game.queue_content(with_settings(played.game.content, {"weapons.sword.moves": change}))
        assert played.then("2").player.action is None and played.game.state.room.player.pattern_run is None


def test_a_form_overrides_movement_and_a_charm_lies_over_that():
    boots = {"name": "Boots", "slots": 2, "changes": [{"key": "player.movement.run.walk_speed", "times": 2, "add": 1}]}
    values = {"forms.earth.movement.run.walk_speed": 2.0, "items.boots": boots, "items.more": boots}
    speed = lambda script: play(f"{script}; 2; 8 right", values=values).player.vx  # noqa: E731
    assert speed("1") == shipped().movement.run.walk_speed
    assert speed("1 form2") == speed("!item boots; 1 form2") == speed("!equip boots on; 1 form2") == 2
    assert speed("!item boots; !equip boots on; 1 form2") == 5
    assert speed("!item boots; !item more; !equip boots on; !equip more on; 1 form2") == 5, "there are three slots"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"key": "player.movement.jump.sped", "to": 3}, "Did you mean player.movement.jump.speed?"),
        ({"key": "player.movement.jump.speed", "to": "fast"}, "is a number"),
        ({"key": "forms.sky.weapon", "to": "spoon"}, "cannot be 'spoon'"),
        ({"key": "player.movement.jump", "to": 1}, "cannot be changed by an item"),
    ],
)
def test_a_charm_that_names_no_setting_or_a_wrong_value_is_refused(change, words):
    with pytest.raises(BadInput, match=words.replace("?", ".")):
        with_settings(shipped(), {"items.charm": {"name": "Charm", "changes": [change]}})


def test_the_first_releases_keys_reach_the_bundled_weapons_and_skills():
    old = {
        "weapon.damage": 9,
        "weapon.attacks.attack1.box.x": 3.0,
        "soul.cost": 1,
        "weapon.attacks.attack2.clip": "idle",
    }
    documents = with_values(shipped().documents, {f"forms.sky.{key}": value for key, value in old.items()})
    sword = documents["weapons.sword"]
    assert (sword["damage"], sword["moves"][0]["pattern"]["effects"][0]["box"]["x"]) == (9, 3)
    assert (sword["moves"][1]["pattern"]["clip"], documents["forms.sky"]["moves"][0]["cost"]) == ("idle", 1)


EFFECTS = [
    EDGE | {"sweep": 90, "pivot": 1, "repeat": 0.05},
    {"id": "ray", "type": "beam", "y": 1, "length": 9, "width": 0.3, "sweep": 200},
    {"id": "hand", "type": "grab", "box": EDGE["box"], "hold": 0.3, "throw_damage": 2},
    {"id": "wind", "type": "force", "speed": -9, "radius": 8, "vertical": True},
    {"id": "wings", "type": "steer", "speed": 9, "climb": 5},
    {"id": "hop", "type": "blink", "distance": 4, "follows_stick": True},
    {"id": "shot", "type": "projectile", "size": 0.4, "speed": 9, "lifetime": 1, "homing": 90, "bounces": 2, "y": 1},
]


def random_moves(chance):
    names = [f"m{number}" for number in range(chance.randint(1, 7))]

    def windows(targets):
        chosen = chance.sample(targets, chance.randint(0, min(2, len(targets))))
        return [{"id": name, "start": chance.choice([0.02, 0.1]), "end": chance.choice([0.1, 0.6])} for name in chosen]

    def one(index, name):
        on = chance.choice(["press", "press", "hold", "release"])
        stages = {stage: chance.choice([0, 0.05, 0.3]) for stage in ("telegraph", "windup", "active", "recovery")}
        return move(
            name,
            chance.choice(["attack", "attack", "jump", "dash", "parry"]),
            input={"on": on, "charge": 0 if on == "press" else chance.choice([0, 0.1])},
            priority=index,
            category=chance.choice(["attack", "soul_skill", "spirit_skill", "movement"]),
            when=chance.choice(["", "grounded", "falling for 0.1"]),
            while_held=on != "release" and chance.random() < 0.3,
            queues=chance.random() < 0.5,
            pogo=chance.random() < 0.2,
            follows=windows(names),
            cancels=windows([*names, "dash", "parry"]),
            pattern=PATTERN | stages | {"effects": chance.sample(EFFECTS, 2)},
        )

    return weapon(*(one(index, name) for index, name in enumerate(names)))


@settings(max_examples=25)
@given(st.integers(0, 2**32))
def test_no_moveset_crashes_sticks_or_plays_differently_from_a_snapshot(seed):
    chance = random.Random(seed)
    game = new_game(files=random_moves(chance))
    game.commands += [commands.Spawn(kind, 22, 1) for kind in ("crawler", "dummy")]
    for intent in mashing(chance, 400):
        if chance.random() < 0.01:
            game.queue_content(ContentPatch(random_moves(chance)).applied_to(game.content))
        restored, sent = snapshots.load(game.snapshot(), game.content), list(game.commands)
        game.step(intent)
        step(restored, intent, game.content, sent)
        assert snapshots.save(restored) == game.snapshot()
    game.send(commands.SetCheat("ai", False))
    for _ in range(300):
        game.step(NO_INPUT)
    room = game.state.room
    assert room.player.action is None and not any(actor.held for actor in (room.player, *room.foes))
