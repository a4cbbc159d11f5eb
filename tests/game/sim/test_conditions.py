"""The language of conditions, and the actions and flags that go with it."""

import pytest

from game.loading.assembly import assemble
from game.loading.keys import with_values
from game.schema.actions import parse_actions
from game.schema.conditions import ConditionSyntaxError, parse_condition
from game.sim import conditions
from tests.game.sim.golem import PHASE, golem, skill, smash, started
from tests.support import play, shipped

CRAWLER = "enemies.crawler"


def problems(values):
    content = shipped()
    return assemble(with_values(content.documents, values), content.levels, content.registry, content)[1]


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("a", True),
        ("b", False),
        ("a or b and b", True),
        ("(a or b) and b", False),
        ("not a or a", True),
        ("NOT (a Or b)", False),
        ("grounded and form(sky) and not form(earth) and has(springs, 3) and not has(geo, 1)", True),
        ("ability(parry) and not ability(swim) and player_state(idle) and not hp_below(1)", True),
    ],
)
def test_operators_bind_as_documented(text, holds):
    tick = play("1").game.context()
    tick.set_flag("a", True)
    assert conditions.holds(tick.player_context(), text) == holds


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a b", "`and` or `or` in place of `b`"),
        ("(a", "`)` at its end"),
        ("a && b", "Write `and`"),
        ("a for ever", "a number of seconds"),
        ("__import__('os').system('x')", "a name or a number"),
        ("(" * 500, "over the limit"),
        (" ", "a name at its end"),
    ],
)
def test_text_that_is_no_condition_is_refused(text, words):
    with pytest.raises(ConditionSyntaxError) as refused:
        parse_condition(text)
    assert words in str(refused.value)


def test_a_row_can_ask_how_long_the_player_has_been_somewhere():
    rows = {"idle": {"player_above(1.5) for 0.5": "pursuit"}}
    values = {f"{CRAWLER}.default_state": "idle", f"{CRAWLER}.machine": rows, "player.movement.jump.gravity": 1}
    up, down = "!teleport 20 9", "!teleport 20 1"
    played = play(f"!spawn crawler 30 1; {up}; 25; {down}; 1; {up}; 40", values=values)
    assert played.ticks_of("enemy_changed") == [57]


def test_a_row_with_a_decimal_in_it_has_a_key():
    rows = {"idle": {"hp_below(0.5) for 1.5": "pursuit"}}
    documents = with_values(shipped().documents, {f"{CRAWLER}.machine": rows})
    changed = with_values(documents, {f"{CRAWLER}.machine.idle.hp_below(0.5) for 1.5": "idle"})
    assert changed[CRAWLER]["machine"] == {"idle": {"hp_below(0.5) for 1.5": "idle"}}


def test_entering_and_leaving_a_state_run_actions():
    flag = lambda name: [{"action": "set_flag", "target": name}]  # noqa: E731
    values = {
        f"{CRAWLER}.on_enter": {"patrolling": flag("born"), "dead": [{"action": "spawn_enemy", "target": "dummy"}]},
        f"{CRAWLER}.on_exit": {"patrolling": flag("woke")},
    }
    played = play("!spawn crawler 60 1; 2", values=values)
    assert played.last.flags == ["born"]
    played.then('!send {"type":"ForceEnemy","enemy":2,"state":"dead"}; 2')
    assert played.last.flags == ["born", "woke"] and [enemy.kind for enemy in played.last.enemies] == [
        "crawler",
        "dummy",
    ]


def test_only_a_declared_flag_outlasts_the_room():
    actions = [{"action": "set_flag", "target": name} for name in ("kept", "lost")]
    played = play("1 attack", values={"weapons.sword.moves.attack1.actions": actions}, files={"flags": {"kept": {}}})
    assert played.last.flags == ["kept", "lost"]
    assert played.then("!restart; 1").last.flags == ["kept"]
    assert played.then("!flag kept off; 1").last.flags == []


@pytest.mark.parametrize(
    ("row", "severity", "words"),
    [
        ("saw_targt", "error", "Did you mean saw_target?"),
        ("alarm", "warning", "nothing sets a flag of that name"),
        ("player_above", "error", "`player_above(NUMBER)`"),
        ("form(skye)", "error", "Did you mean sky?"),
        ("phase(2)", "error", "an enemy cannot ask phase"),
    ],
)
def test_a_faulty_condition_is_reported_at_its_row(row, severity, words):
    (found,) = problems({f"{CRAWLER}.machine.patrolling": {"saw_target": "pursuit", row: "pursuit"}})
    assert (found.severity, found.key) == (severity, f"{CRAWLER}.machine.patrolling.{row}") and words in found.message


def test_an_action_with_a_wrong_target_is_reported():
    (found,) = problems({f"{CRAWLER}.on_enter.dead": [{"action": "give_item", "target": "swimm"}]})
    assert found.key == f"{CRAWLER}.on_enter.dead.0.target" and "Did you mean swim?" in found.message


def test_actions_as_text():
    text = 'set_flag alarm;shake_arena duration=0.5\r\n\ntrigger_cutscene text="It\'s here; run" duration=2;'
    assert parse_actions(text) == [
        {"action": "set_flag", "target": "alarm"},
        {"action": "shake_arena", "duration": 0.5},
        {"action": "trigger_cutscene", "text": "It's here; run", "duration": 2},
    ]


def test_a_boss_draws_a_choice_only_while_its_condition_holds():
    choices = [{"id": "smash", "when": "player_behind or player_in_range(4)"}, {"id": "far", "when": "player_in(pit)"}]
    files = {"phases.first": PHASE | {"choices": choices}, "skills.far": skill(patterns=["pose"])}
    assert set(started(golem("!god on; !teleport 10 1; 400", files=files, ai=True))) == {"far"}
    assert started(golem("!teleport 15 1; 400", files=files, ai=True)) == []


def test_an_action_scales_gravity_while_it_holds():
    event = {"id": "light", "action": "scale_gravity", "intensity": 0.5, "duration": 3}
    light, plain = (smash(f"!teleport 5 1; {wait}; 60 jump", arena_events=[event]).height for wait in (2, 200))
    assert light == pytest.approx(2 * plain, rel=0.05)


def test_every_change_of_hp_is_an_event():
    played = golem("!hurt 3; 90; !give hp 1; 1; !hurt 7 boss; 1; 70 spring")
    changes = [(event.target, event.old, event.new) for event in played.events("hp_changed")]
    assert changes == [("player", 10, 7), ("player", 7, 8), ("boss", 1000, 993), ("player", 8, 10)]
