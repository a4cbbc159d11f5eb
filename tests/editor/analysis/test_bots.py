"""What bots can do besides fighting one boss on a flat floor."""

from dataclasses import replace

import pytest

from editor.analysis.bots import travel
from editor.analysis.bots.bot import Bot, profile_of
from editor.analysis.fights.fight import FightSetup, run_fight
from game.sim.objects.encounter import Encounter
from game.sim.objects.enemy_spawn import BossSpawn, EnemySpawn
from tests.game.sim.golem import BOSS, golem
from tests.support import FLOOR, level, new_game, shipped, thing


def events_of(game, until, seconds=60, **options):
    bot, events = Bot(profile_of(game.content, "expert"), **options), []
    while not until(game):
        assert game.state.tick < seconds * 60
        events += game.step(bot.intent(game))
    return events


@pytest.mark.parametrize(
    "ground",
    [
        [("solid", 24, 4, 3, 0.5), ("solid", 29, 7, 8, 0.5)],
        [("solid", 26, 1, 12, 6.5)],
    ],
    ids=["over platforms", "up a wall"],
)
def test_a_bot_clears_an_encounter_whose_last_wave_is_out_of_reach(ground):
    waves = thing(EnemySpawn(kind="crawler", wave=1), 15, 1), thing(EnemySpawn(kind="sentry", wave=2), 34, 7.5)
    room = level(FLOOR, *ground, thing(Encounter(cleared_flag="won"), 20, 1, 4, 4), *waves)
    events_of(new_game(room), lambda game: game.context().flags == ["won"])


def test_a_bot_uses_a_charged_move_and_a_follow_up_on_another_button():
    moves = shipped().documents["weapons.sword"]["moves"]
    like_a_swing = {key: moves[2][key] for key in ("timed_by_clip", "pattern")}
    charged = {"id": "charged", "input": {"button": "attack", "on": "release", "charge": 0.4}, "damage": 9.0}
    finisher = {"id": "finisher", "input": {"button": "extra1"}, "opener": False}
    moves = [moves[0] | {"follows": [{"id": "finisher"}]}, charged | like_a_swing, finisher | like_a_swing]
    game = golem(ai=True, values={"weapons.sword.moves": moves, "controls.keyboard.extra1": ["h"]}).game
    events = events_of(game, lambda game: game.state.tick > 1200, form="sky")
    assert {"charged", "finisher"} <= {event.attack for event in events if event.type == "hit"}


def test_a_bot_seeks_no_route_to_a_boss_with_no_ground_near_it(monkeypatch):
    searches = []
    monkeypatch.setattr(travel, "_route_to", lambda ctx, target: searches.append(target) or [])
    game = golem(files={"boss": BOSS | {"flight": {"height": 9.0}}}).game
    events_of(game, lambda game: game.state.tick > 600)
    assert game.state.room.nearest_boss().y > 9 and not searches


def test_a_bot_jumps_to_hit_a_boss_in_the_air():
    game = golem(ai=True, files={"boss": BOSS | {"hp": 40, "gravity": 0, "flight": {"height": 3.2}}}).game
    events_of(game, lambda game: game.state.progress.bosses, without=("sky.spirit2",), form="sky")


def test_a_bot_beats_a_pair_of_bosses_and_changes_form():
    pair = level(FLOOR, thing(BossSpawn(kind="duellist"), 27, 1), thing(BossSpawn(kind="spider_guard"), 12, 1))
    game = new_game(pair, values={f"bosses.{name}.boss.hp": 150 for name in ("duellist", "spider_guard")})
    game.state.cheats.god = True
    events = events_of(game, lambda game: len(game.state.progress.bosses) == 2, seconds=120)
    assert any(event.type == "form_switched" for event in events)


def test_a_bot_keeps_to_one_form_and_leaves_out_a_move_when_told_to():
    usual = run_fight(shipped(), FightSetup("duellist", "expert", 0, 30, form="earth"))[0].moves
    without = run_fight(shipped(), FightSetup("duellist", "expert", 0, 30, "earth", ("earth.spirit2",)))[0].moves
    assert {name.partition(".")[0] for name in usual if name.startswith(("sky", "earth", "death"))} == {"earth"}
    assert "earth.spirit2" in usual and "earth.spirit2" not in without


def test_a_comparison_names_the_form_the_move_and_the_charm_that_are_never_worth_using(trisoul, project):
    items = project / "content/items.toml"
    items.write_text(
        '[might]\nname = "Might"\nslots = 1\nchanges = [{ key = "weapons.*.damage", times = 3.0 }]\n'
        '[trinket]\nname = "Trinket"\nslots = 1\n' + items.read_text("utf-8"),
        "utf-8",
    )
    values = "weapons.scythe.damage=1", "forms.sky.moves.spirit2.cost=999", "bosses.duellist.phases.courteous.rest=9.0"
    flags = [word for value in values for word in ("--set", value)]
    flags += [word for subject in ("forms", "moves", "charms") for word in ("--compare", subject)]
    found = trisoul("simulate", "duellist", "--runs", 1, "--limit", 8, "--workers", 1, "--json", *flags).json[
        "comparison"
    ]
    worth = {name: row["worth_using"] for rows in found.values() for name, row in rows.items()}
    assert [worth[name] for name in ("death", "sky.spirit2", "trinket", "might")] == [False, None, False, True]
    assert found["moves"]["sky.spirit2"]["uses"] == 0 < found["forms"]["earth"]["damage"]


def test_a_boss_that_never_appears_is_not_beaten():
    arena = level(FLOOR, thing(BossSpawn(kind="duellist", when="never"), 27, 1))
    content = new_game(levels={"arena": arena}).content
    content = replace(content, levels={"arena": arena})
    assert run_fight(content, FightSetup("duellist", "expert", 0, 2))[0].ending == "timeout"
