"""Follows docs/tutorial.md from the page, with the editor open throughout. The searches are cut short."""

import re
import shlex
from pathlib import Path

import pytest
from arcade import key

from editor.cli.main import main
from game.loading.project import Project, bundled
from game.session.game import Game
from tests.guide import write_block
from tests.support import Played
from tests.window_driver import WindowDriver

STEP = re.compile(
    r"```(\w+)\n(.*?)```|^\| `(\w+)` \| `(\w+)` \| ([^|]+) \|([^|]*)\|"
    r"|(The \*\*World\*\* panel)|Jump height\*\* to about (\d)",
    re.S | re.M,
)
PLACES = {
    "The floor at the left wall": (2, 0),
    "The floor, further right": (11, 0),
    "The floor, past the crab": (14, 0),
    "The air, within a jump": (8, 2),
}
SHORTER = {"exploits": "--effort 0.1", "fairness": "--skill spin", "tune": "--runs 2 --trials 5"}
LEFT_OUT = "reach", "build"  # They take minutes, and have tests of their own.


class Reader:
    def __init__(self, monkeypatch):
        self.monkeypatch = monkeypatch
        self.driver = None
        self.doors = []

    def run(self, line):
        program, *words = shlex.split(line, comments=True)
        if program == "cd":
            self.monkeypatch.chdir(*words)
        elif not words:
            self.driver = WindowDriver(None, None, editor=True)
        elif words[0] not in LEFT_OUT:
            must_fail = "exits with 1" in line
            words += shlex.split(SHORTER.get(words[0], ""))
            words += ["--set", "bosses.king_crab.boss.hp=50"] * must_fail
            assert main(words) in ((0, 1) if words[0] == "tune" else (int(must_fail),)), line

    def add_object(self, room, kind, place, setting):
        driver = self.driver
        driver.wait_until(lambda: Project().load().documents.keys() <= driver.game.next_content.documents.keys())
        driver.wait_until(lambda: room in driver.game.next_content.levels)
        driver.press(key.KEY_4, key.MOD_ACCEL, frames=4)
        driver.select_option("level", room)
        driver.wait(3)
        driver.select_option("class", kind)
        x, height = PLACES[place]
        driver.click_level(x, driver.game.context().level.spawn[1] + height)
        level, (number,) = driver.editor.selection.objects
        if setting.strip():
            name, value = re.findall(r"`(\w+)`", setting)
            driver.select_option(f"object {level}.{number}.{name}", value)
        self.doors += [f"door {room} {driver.workspace.files[level][number].get('name')}"] * (kind == "door")
        driver.press(key.S, key.MOD_ACCEL)

    def join_doors(self):
        for door in self.doors:
            self.driver.click(door)
        self.driver.press(key.S, key.MOD_ACCEL)

    def follow(self, text):
        for language, block, *row, is_world, jump_height in STEP.findall(text):
            if language == "sh":
                for line in block.splitlines():
                    self.run(line)
            elif language:
                write_block(Path.cwd(), block)
            elif jump_height:
                self.driver.set_text("Jump height", jump_height)
                self.driver.press(key.S, key.MOD_ACCEL)
            else:
                self.join_doors() if is_world else self.add_object(*row)


@pytest.fixture
def reader(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, value in {"SAFE_SECONDS": 5, "BRIEF_SECONDS": 6, "GENERATIONS": 1, "BOT_FIGHTS": 1}.items():
        monkeypatch.setattr(f"editor.analysis.exploits.search.{name}", value)
    monkeypatch.setattr("editor.analysis.tuning.search.TRIAL_RUNS", 1)
    yield (reader := Reader(monkeypatch))
    if reader.driver:
        reader.driver.close()


def test_the_first_hour(reader):
    reader.follow((bundled() / "docs/tutorial.md").read_text(encoding="utf-8"))
    reader.driver.wait_until(lambda: reader.driver.window.caption == "Crab Day")
    assert not reader.driver.editor.problems.all()
    content = Project().load()

    def play(script, level=None):
        return Played(Game.new(content, level), []).then(script)

    def highest(played):
        return max(row.player.y for row in played.rows) - played.rows[0].player.y

    assert highest(play("1; 60 jump")) == pytest.approx(4, abs=0.25)
    assert max(len(row.shots) for row in play("40 attack; 20").rows) == 3
    beach = play("1").until(lambda row: row.level == "beach", "left").then("30 left").last
    assert ([enemy.kind for enemy in beach.enemies], beach.boss.id) == (["crab"], "king_crab")
    assert highest(play("!ai off; !teleport 8 2; 1; 90 jump", "beach")) > 5
    assert Project(presets=["brisk"]).load().bosses["king_crab"].hp > content.bosses["king_crab"].hp
