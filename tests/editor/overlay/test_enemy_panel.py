"""The Enemy panel and its gizmos, and a level saved while it is played, in a real window."""

import arcade
import pytest

ROOM = """<map orientation="orthogonal" width="24" height="14" tilewidth="10" tileheight="10"><objectgroup name="all">
<object id="1" type="solid" y="120" width="240" height="20"/><object id="2" type="spawn" x="90" y="120"/>
<object id="3" type="enemy" x="140" y="120"><properties><property name="kind" value="crawler"/></properties>
<polyline points="0,0 40,0"/></object></objectgroup></map>"""


@pytest.fixture
def desk(project, open_window):
    (project / "levels/room.tmx").write_text(ROOM)
    return open_window("room")


def test_click_an_enemy_force_it_read_its_changes_and_spawn_another(desk):
    panel = desk.show("Enemy")
    enemy = desk.game.state.room.enemies[0]
    desk.click_level(enemy.x, enemy.middle)
    desk.wait(2)
    desk.click("enemy state idle")
    assert enemy.state == "idle"
    assert [(change.old, change.new, change.trigger) for _, change in panel.transitions_of(enemy.id)] == [
        ("patrolling", "idle", "forced")
    ]
    desk.game.rewind(8)
    assert panel.transitions_of(enemy.id) == []

    desk.click("dummy##spawn")
    desk.click_level(7, 3)
    spawned = desk.game.state.room.enemies[-1]
    assert (spawned.kind, spawned.x) == ("dummy", pytest.approx(7, abs=0.1))


def test_each_gizmo_draws(desk):
    desk.window.pacer.paused = True

    def picture(*gizmos):
        desk.editor.gizmos.visible = set(gizmos)
        desk.frames()
        return arcade.get_image(*desk.window.picture.lens.area)

    for name, colour in {"Sight": None, "Attack range": (220, 40, 40), "Routes": (40, 110, 240)}.items():
        before, after = picture(), picture(name)
        assert after.tobytes() != before.tobytes()
        if colour:
            assert pixels_near(after, colour) > pixels_near(before, colour) + 20


def pixels_near(image, colour):
    counts = image.convert("RGB").getcolors(2**24)
    return sum(
        count
        for count, pixel in counts
        if max(abs(found - wanted) for found, wanted in zip(pixel, colour, strict=True)) < 60
    )


def test_a_bad_save_leaves_the_running_level_and_a_good_one_replaces_it(desk, project):
    def save(text, until):
        (project / "levels/room.tmx").write_text(text)
        desk.until(until)

    level = desk.game.content.levels["room"]
    workspace = desk.workspace
    save(ROOM[:200], until=lambda: any(problem.file == "levels/room.tmx" for problem in workspace.problems))
    assert desk.game.content.levels["room"] is level
    save(ROOM.replace("crawler", "sentry"), until=lambda: desk.game.state.room.enemies[0].kind == "sentry")
    assert desk.player.y == 2
