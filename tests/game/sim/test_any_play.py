"""What holds whatever is pressed and whatever is tuned."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.loading.assembly import with_settings
from game.loading.problems import BadInput
from game.schema.declare import ticks
from game.schema.settings import root_setting
from game.session import snapshots
from game.sim import commands
from game.sim.intent import NO_INPUT
from game.sim.physics.shapes import SKIN
from game.sim.step import step
from tests.support import mashing, new_game, shipped

TUNABLE = ("player.", "forms.", "rules", "statuses", "clips.player")
NUMBERS = [
    leaf
    for name, table in shipped().tables.items()
    for leaf in root_setting(name, table, shipped().registry).leaves()
    if name.startswith(TUNABLE) and leaf.type.limits
]
MOVEMENT = [leaf for leaf in NUMBERS if leaf.file == "player.movement"]
ABILITIES = [commands.SetAbility(name, True) for name in ("double_jump", "aerial_dash", "swim")]


def any_value(chance, leaf):
    limits = leaf.type.limits
    value = chance.choice([limits.low, limits.high, chance.uniform(limits.low, limits.usual or limits.high)])
    return int(value) if leaf.type.whole else value


@pytest.mark.parametrize("level", ["gym", *shipped().bosses])
def test_a_snapshot_restored_at_every_tick_plays_on_the_same(level):
    content, chance = shipped(), random.Random(level)
    straight = new_game(level).state
    snapshot = snapshots.save(straight)
    for tick, intent in enumerate(mashing(chance, 2500)):
        orders = [*ABILITIES, commands.SetCheat("infinite", True), commands.SetCheat("god", level != "gym")]
        if tick % 250 == 1:
            orders = [
                commands.Teleport(chance.uniform(3, content.levels[level].width - 3), 7),
                commands.DealDamage(90, True),
            ]
        elif tick:
            orders = []
        restored = snapshots.load(snapshot, shipped())
        assert step(restored, intent, content, orders) == step(straight, intent, content, orders)
        snapshot = snapshots.save(restored)
        if snapshots.digest(snapshot) != snapshots.digest(snapshots.save(straight)):
            pytest.fail(f"tick {tick}: {next(snapshots.differences(*map(snapshots.named, (straight, restored))))}")


def test_a_difference_is_named_by_its_field():
    one, other = new_game().state, new_game().state
    other.room.player.vx = -0.0
    assert [field for field, *_ in snapshots.differences(*map(snapshots.named, (one, other)))] == ["room.player.vx"]


def test_explaining_changes_no_state():
    plain, explained = new_game("duellist"), new_game("duellist")
    explained.explain = True
    for intent in mashing(random.Random(1), 900):
        plain.step(intent), explained.step(intent)
    assert plain.hash() == explained.hash()


@settings(max_examples=40)
@given(st.integers(0, 2**32), st.floats(2, 148))
def test_no_tuning_or_buttons_crash_trap_or_wall_in_the_player(seed, x):
    chance, game = random.Random(seed), new_game("gym")
    for order in (*ABILITIES, commands.GiveStat("soul", 100), commands.Teleport(x, 8)):
        game.send(order)
    for intent in mashing(chance, 300):
        if chance.random() < 0.03:
            leaves = chance.sample(MOVEMENT, 5) + chance.sample(NUMBERS, 15)
            values = {leaf.key: any_value(chance, leaf) for leaf in leaves}
            try:
                game.queue_content(with_settings(game.next_content, values))
            except BadInput:  # Each value is within its limits, but some do not go together.
                continue
        if chance.random() < 0.01:
            game.send(commands.ForcePlayerState(chance.choice(list(shipped().registry.player_states))))
        game.step(intent)
        left, bottom, right, top = game.state.room.player.rect
        slack = 2 * SKIN
        assert not game.context().space.solid_in(left + slack, bottom + slack, right - slack, top - slack)
    game.queue_content(shipped())
    for _ in range(ticks(30)):
        game.step(NO_INPUT)
        if shipped().registry.player_states[game.state.room.player.state].is_free and not game.state.room.player.action:
            break
    else:
        pytest.fail(f"trapped in {game.state.room.player.state} and {game.state.room.player.action}")
