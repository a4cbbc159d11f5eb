from typing import Literal, get_args

import pytest

from game.builtin.area import Zone
from game.builtin.projectile import Shot
from game.loading.assembly import ContentPatch
from game.schema import bosses, patterns
from game.schema.settings import root_setting
from game.session.game import Game
from game.sim import commands
from game.sim.hits import active_hitboxes
from game.sim.intent import NO_INPUT
from tests.support import new_game, shipped

ARENA_ACTIONS = (
    *("destroy_platform", "spawn_platform", "activate_hazard", "deactivate_hazard", "spawn_hazard_area"),
    *("shake_arena", "toggle_lighting", "trigger_cutscene"),
)
SKILLS = [(boss, name) for boss, kit in shipped().bosses.items() for name in kit.skills if name not in kit.passives]


def used(field):
    roots = [
        root_setting(name, table, shipped().registry)
        for name, table in shipped().tables.items()
        if name.startswith("bosses.")
    ]
    values = [leaf.value for root in roots for leaf in root.leaves() if leaf.name == field]
    return {each for value in values for each in (value if isinstance(value, tuple) else [value])}


@pytest.mark.parametrize(
    ("field", "names"),
    [
        ("category", bosses.Category),
        ("tags", bosses.Tag),
        ("trigger", bosses.WindowTrigger),
        ("weak_point", bosses.WeakPoint),
        ("answer", bosses.CounterAction),
        ("action", Literal[ARENA_ACTIONS]),
        ("template", patterns.TimingTemplate),
    ],
)
def test_the_bosses_use_every_name(field, names):
    assert set(get_args(names)) <= used(field)


def test_the_bosses_use_every_tier_node_and_boss_status_and_an_abort():
    nodes = [node for kit in shipped().bosses.values() for each in kit.sequences.values() for node in each.nodes]
    assert {type(node) for node in nodes} == set(get_args(bosses.Node)) and any(node.abort_when for node in nodes)
    assert set(patterns.POISE_TIERS) <= used("tier") | used("poise")
    statuses = {shipped().statuses[name].kind for name in used("status") if name}
    assert statuses == {"haste", "armour", "invincibility", "slow", "silence", "poison", "root"}


def without(content, boss, skill=None):
    """The content with a boss's folder deleted, or one skill and all that names it."""
    if skill is None:
        return ContentPatch(
            {name: None for name in content.documents if name.startswith(f"bosses.{boss}.")}
        ).applied_to(content)
    folder = f"bosses.{boss}"
    gone = {name: None for name in content.documents if name.startswith((f"{folder}.sequences", f"{folder}.phases"))}
    gone |= {
        f"{folder}.skills.{skill}": None,
        f"{folder}.phases.only": {"threshold": 1, "rest": 1, "speed": 1, "distance": 1, "choices": []},
    }
    for name, data in content.documents.items():
        if name.startswith(f"{folder}.") and name not in gone:
            gone[name] = {key: value for key, value in data.items() if key not in ("phases", "when_full")}
    return ContentPatch(gone).applied_to(content)


def moments(boss, skill):
    """A snapshot in each stage of a skill and one after it, each with the events so far."""
    game, events, seen = new_game(boss), [], {}
    for order in (commands.SetCheat("ai", False), commands.Teleport(16, 2), commands.FireSkill(f"{boss}.{skill}")):
        game.send(order)
    while None not in seen:
        events += game.step(NO_INPUT)
        run = game.state.room.nearest_boss().pattern_run
        seen[(run.pattern, run.stage) if run else None] = game.state.tick, list(events)
    return [(game.log.state_at(tick)[0], so_far) for tick, so_far in seen.values()]


@pytest.mark.parametrize(("boss", "skill"), SKILLS)
def test_however_a_skill_is_cut_off_at_any_stage_nothing_strays(boss, skill):
    content = shipped()
    no_skill, no_boss = without(content, boss, skill), without(content, boss)
    other = next(name for kind, name in SKILLS if kind == boss and name != skill)
    kill = commands.DealDamage(99999, boss=True)
    cuts = [
        (content, [kill]),
        (content, [commands.GiveStat("hp", -99)]),
        (content, [commands.LoadLevel()]),
        (content, [commands.FireSkill(f"{boss}.{other}"), kill]),
        (content, [commands.SetBoss(hp=1), kill]),
        (no_skill, [commands.SetCheat("god", True), kill]),
        (no_boss, []),
    ]
    for state, before in moments(boss, skill):
        for changed, orders in cuts:
            game, events = Game(content, state), list(before)
            game.queue_content(changed)
            for order in [*orders, None]:
                game.commands += [order] if order else []
                events += [event for _ in range(12) for event in game.step(NO_INPUT)]
            counts = [
                sum(e.type == kind for e in events)
                for kind in ("skill_started", "skill_ended", "window_opened", "window_closed")
            ]
            room = game.state.room
            assert (counts[0], counts[2]) == (counts[1], counts[3]), orders
            strays = [
                active_hitboxes(game.context()),
                room.world.entities_of(Shot),
                room.world.entities_of(Zone),
                room.world.actions,
                room.player.statuses,
            ]
            assert not any(strays) and all(enemy.hp == 0 for enemy in room.enemies), orders
