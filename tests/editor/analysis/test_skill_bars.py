"""A skill's bars against what the simulation does."""

import pytest

from editor.analysis.skill_bars import bars_of
from game.builtin.area import Zone
from game.schema.declare import DT
from tests.support import play

STAMP = "bosses.spider_guard.patterns.quake.effects.stamp"


@pytest.mark.parametrize("changes", [{}, {"at": 0.1, "warning": 0.3, "count": 3, "ripple": 0.2, "lifetime": 0.25}])
def test_an_areas_bar_lasts_from_its_first_warning_until_its_last_copy_is_gone(changes):
    values = {f"{STAMP}.{name}": value for name, value in changes.items()}
    played = play("!ai off; !teleport 5 2; !spawn spider_guard 20 2; !fire spider_guard.quake; 1", values=values)
    world = played.game.state.room.world
    start = played.until(lambda _: world.entities_of(Zone)).last.tick * DT
    end = played.until(lambda _: not world.entities_of(Zone)).last.tick * DT
    (bar,) = (bar for bar in bars_of(played.game.content, "bosses.spider_guard.skills.quake") if bar.key == STAMP)
    assert (bar.start, bar.end) == pytest.approx((start, end), abs=1.5 * DT)
