"""What the editor says about play: refusals in words, and who can act first."""

from typing import get_args

import pytest

from editor.analysis.meter import FrameMeter
from editor.analysis.refusals import MESSAGES, describe_refusal
from game.sim.events import RefusalReason, Refused
from tests.support import FLAT, level, play

LEDGE = level(("solid", 0, 0, 20.5, 30), spawn=(20, 30))
BITER = "!spawn crawler 21.5 1;"


def first_refusal(played, held):
    """The first refusal while a button is held."""
    played.until(lambda row: any(event.type == "refused" for event in row.events), held)
    return next(describe_refusal(event) for event in played.game.events if isinstance(event, Refused))


def test_refusals_are_put_in_words_with_their_numbers():
    fallen = play("1", on=LEDGE).until(lambda row: not row.player.grounded, "right").then("8 right")
    assert first_refusal(fallen, "jump") == "Jump came 2 ticks after coyote time ended (7 ticks)"
    assert first_refusal(play("!give soul 20; 1"), "soul") == "Soul skill needs 33; you have 20"
    bitten = play(f"{BITER} 1").until(lambda row: row.player.hp < 10).last.tick
    assert first_refusal(play(f"{BITER} {bitten - 15}; 1 parry"), "") == "Parry was 3 ticks early"


def test_every_reason_has_words():
    assert set(MESSAGES) == set(get_args(RefusalReason))


@pytest.mark.parametrize("script", ["1 attack", "!hurt 1; 1"])
def test_the_meter_counts_who_is_free_first(script):
    played = play(f"{BITER} 1", on=FLAT)
    meter = FrameMeter()
    busy = []
    played.until(lambda row: row.enemies[0].state == "attacking").then(f"!ai off; {script}")
    for _ in range(150):
        game = played.then("1").game
        meter.record(game.context(), game.last_intent)
        player = game.state.room.player
        foe = game.state.room.enemies[0]
        if not game.state.frozen:
            busy.append((bool(player.action or player.state == "hurt"), bool(foe.pattern_run or foe.stagger)))
    assert meter.advantage == sum(foe - player for player, foe in busy) != 0
