"""The shipped kinds, and kinds that designers write."""

import json
import tomllib

import pytest

from game.loading.project import bundled
from tests.support import FLOOR, level, play, shipped

FIGHTERS = [name for name, kind in shipped().enemies.items() if kind.attacks]
SLIME = """
name = "Slime"
rig = "crawler"
hp = 5
default_state = "idle"
body = { width = 1.0, height = 1.0 }
gait = { pursuit_speed = 6.0, gravity = 40.0 }
senses = { sight = 9.0, angle = 360.0, memory = 1.0, attack_range = 0.0, margin = 0.0 }
touch = { damage = 3 }

[machine.idle]
saw_target = "pursuit"
"""


@pytest.mark.parametrize("kind", FIGHTERS)
def test_each_fighter_finds_and_hurts_a_player_who_stands_still(kind):
    distance = min(5, shipped().enemies[kind].senses.sight - 0.5)
    played = play(f"!spawn {kind} {20 + distance} 1").until(lambda row: row.player.hp < 10, most=600)
    assert played.events("hit")[0].attack.startswith(f"{kind}.")


@pytest.mark.parametrize("kind", FIGHTERS)
def test_killed_target_is_the_first_row_of_each_state(kind):
    assert {next(iter(rows)) for rows in shipped().enemies[kind].machine.values()} == {"killed_target"}


def test_a_crawler_gives_up_on_a_player_behind_a_thin_wall():
    played = play(
        "!god on; !spawn crawler 21.4 1; 5", on=level(FLOOR, ("solid", 28, 1, 1, 5), ("solid", 30, 1, 0.1, 5))
    )
    played.game.state.room.enemies[0].x = 30.8
    assert played.then("!teleport 29.5 1; 200").last.enemies[0].state == "patrolling"


def test_the_dummy_shows_damage_and_never_moves_hurts_or_dies():
    played = play("!spawn dummy 21.2 1" + "; 1 attack; 20" * 6, values={"enemies.dummy.hp": 5})
    assert len(played.events("hit")) >= 3
    assert {(row.enemies[0].x, row.enemies[0].state, row.player.hp) for row in played.rows} == {(21.2, "idle", 10)}


def test_a_bolt_ends_at_a_wall():
    played = play("!spawn sentry 28 1; 55; !teleport 10 1; 90", on=level(FLOOR, ("solid", 17, 1, 1, 5)))
    assert played.events("shot_ended")[0].x == pytest.approx(18, abs=0.2)


def test_a_new_kind_needs_only_a_file(trisoul, project, tmp_path):
    (project / "content/enemies/slime.toml").write_text(SLIME)
    (tmp_path / "script").write_text("!spawn slime 11 3\n60\n")
    assert trisoul("run", tmp_path / "script", "--trace", tmp_path / "trace").status == 0
    rows = map(json.loads, (tmp_path / "trace").read_text().splitlines())
    assert [(e["attack"], e["damage"]) for row in rows for e in row["events"] if e["type"] == "hit"] == [
        ("slime.touch", 3)
    ]


@pytest.mark.parametrize(
    ("more", "line", "words"),
    [
        ('saw_targt = "pursuit"', 13, "Did you mean saw_target?"),
        ('lose_target = "persuit"', 13, "Did you mean pursuit?"),
        ('[machine.fleeing]\nlose_target = "idle"', 13, "fleeing is not known"),
        ('[machine.patrolling]\nlose_target = "idle"', 13, "No row leads from idle to patrolling"),
        ('saw_target = "idle"', 13, "saw_target"),
        ('reach_target = "attacking"', 11, "has no attack"),
        ('no_health = "pursuit"', 13, "always leads to dead"),
        ('[machine.dead]\nsaw_target = "idle"', 13, "never runs again"),
    ],
)
def test_a_faulty_machine_is_a_load_error(trisoul, project, more, line, words):
    (project / "content/enemies/slime.toml").write_text(f"{SLIME}{more}\n")
    result = trisoul("check")
    assert result.status == 1
    assert f"content/enemies/slime.toml:{line}: " in result.out
    assert words in result.out


def test_the_enemy_in_the_manual_works():
    example = (bundled() / "docs/enemies.md").read_text(encoding="utf-8").split("```toml")[1].split("```")[0]
    played = play("!spawn lurker 25 1; 120", files={"enemies.lurker": tomllib.loads(example)})
    assert played.events("hit")[0].attack == "lurker.bite"
