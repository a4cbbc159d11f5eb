"""What docs/moves.md makes does what it says, with no Python."""

import math

import pytest

from editor.analysis.fairness.verdicts import judge
from editor.analysis.fights.fight import FightSetup, run_fight
from game.loading.assembly import ContentPatch
from game.loading.project import Project
from game.session.game import Game
from tests.guide import follow
from tests.support import FLAT, Played


@pytest.fixture
def content(trisoul, project):
    follow("moves.md", project, trisoul)
    assert trisoul("check", "--json").json == {"problems": []}
    return ContentPatch({}, {"flat": FLAT}).applied_to(Project(project).load())


def play(content, script, level="flat"):
    return Played(Game.new(content, level), []).then(script)


def hits(played):
    return [(hit.attack, hit.damage) for hit in played.events("hit")]


def test_the_players_new_moves_and_items(content):
    dummy = "!spawn dummy 21.5 1;"
    combo = play(content, dummy + "1 attack; 5;" * 16 + "40")
    assert hits(combo)[:4] == [("attack1", 4), ("attack2", 4), ("attack3", 8), ("attack4", 12)]
    charged = {held: hits(play(content, f"{dummy} {held} attack; 60"))[1:] for held in (30, 50, 100)}
    assert charged == {30: [], 50: [("cleave", 10)], 100: [("sword_wave", 16)]}

    fall = "!teleport 20 30; 90 jump right"
    assert play(content, fall).player.y < 10
    glide = play(content, f"!item kite; {fall}")
    assert (glide.player.move, glide.player.vx, glide.player.vy) == ("glide", 7, -2)
    assert glide.then("5 jump left").player.facing == -1
    assert glide.then("20").player.vy < -10 and glide.player.move is None

    assert hits(play(content, f"!item whetstone; {dummy} 1 attack; 30")) == [("attack1", 4)]
    assert hits(play(content, f"!item whetstone; !equip whetstone on; 1; {dummy} 1 attack; 30")) == [("attack1", 6)]
    assert hits(play(content, f"!item borrowed_hammer; {dummy} 1 attack; 30")) == [("attack1", 8)]


def test_the_hydra(content):
    spiral = play(content, "!ai off; !god on; !fire hydra.spiral; 220", "hydra")
    headings = {round(math.degrees(math.atan2(s.vy, -s.vx))) % 360 for row in spiral.rows for s in row.shots}
    assert headings == {25 * volley % 360 for volley in range(24)}
    assert hits(play(content, "!ai off; !fire hydra.beam; 200", "hydra")) == [("hydra.beam", 2)]
    assert judge(content, "hydra.beam").word == "fair"

    fight = play(content, "!ai off; 1", "hydra")
    fight.then(f"!teleport {fight.last.boss.x - 2.5} {fight.last.boss.y}; 1 right")
    while not fight.last.boss.broken_parts:
        fight.then("1 attack; 5")
    assert fight.last.boss.broken_parts == ["front_head"]
    fight.then("!ai on; !god on; !teleport 6 1; 1500")
    assert {event.skill for event in fight.events("skill_started")} - {"hydra.strike"} == {"hydra.spiral"}
    assert run_fight(content, FightSetup("hydra", "expert", 0, limit=120))[0].ending == "win"
