"""A number that gameplay never reads is a slider that does nothing."""

import random
import sys

from game.schema import actions, bosses, clips, enemies, items, moves, patterns, player, rules
from game.schema.settings import fields_of
from game.sim import commands
from game.sim.definitions import Effect, LastingEffect
from game.sim.intent import NO_INPUT
from game.sim.objects.progression import Pickup, SavePoint
from tests.game.sim import test_attacks, test_boss_groups, test_moves
from tests.support import FLOOR, Played, level, mashing, new_game, play, shipped, thing

GAMEPLAY = "game.sim.", "game.builtin.", "game.api", "game.schema.moveset", "game.schema.overrides", "game.schema.first"
NOTES = {("BalanceNotes", "learnt_by")}  # Balance notes never affect play.
COURSE = level(
    FLOOR,
    *[("solid", x, 1, 1, 30) for x in (10, 30, 60)],
    ("water", 31, 1, 9, 4),
    ("hazard", 50, 1, 3, 1),
    thing(SavePoint(), 20, 1, 6, 2),
    thing(Pickup(item="geo_cache"), 20, 1, 1, 1),
)
TOUR = """
!unlock double_jump; !unlock aerial_dash; !unlock swim; !infinite on; !item air_charge; !item light_wind; !ai off
20 dash; 5 jump; 1; 5 jump; 20 up dash; 60; !teleport 20 1
30 interact; !give hp -3; 70 spring; 30 spirit1
!teleport 29 9; 9 right; 3 jump; 1; !teleport 29.6 9; 30 right; 1 right jump
!teleport 35 3; 30; !teleport 51 4; 1 down attack; 200; !teleport 20 1; 80
!spawn warden 21 1; !spawn crawler 21 1; !teleport 20 3; !set forms.sky.weapon.damage 99; 120 down dash
"""


def tour():
    played = play(TOUR, on=COURSE)
    for early in (2, 9):
        played.then(f"!restart; !ai on; !spawn crawler 21.5 1; {35 - early}; 30 parry; 30 attack")
    for form in shipped().forms:
        played.then(f"1 form{list(shipped().forms).index(form) + 1}; 60 soul; 60 spirit1; 60 spirit2")
    played.then("1 form1; 1 up attack; 40; 5 jump; 20 attack; 40;" + "1 attack; 3;" * 20 + "!hurt 99; 200")
    for kind in shipped().enemies:
        played.then(f"!restart; !spawn {kind} 26 1; 300; !teleport 45 1; 200")
    for boss, kit in shipped().bosses.items():
        game = new_game(boss)
        for order in (commands.SetCheat("god", True), commands.SetCheat("infinite", True)):
            game.send(order)
        for intent in mashing(random.Random(1), 1200):
            game.step(intent)
        for name in (*kit.skills, *kit.sequences):
            game.commands += [commands.LoadLevel(), commands.FireSkill(f"{boss}.{name}")]
            for _ in range(400):
                game.step(NO_INPUT)
        Played(game, []).then("!hurt 99999 boss; 9")
    play("!hurt 200 boss; 400", on="duellist", values={"bosses.duellist.resources.rage.per_damage": 1.0})
    play("!ai off; !fire lantern_witch.kindle; 99; !teleport 9 2; 20 attack", on="lantern_witch")
    play("!ai off; !teleport 18 2; !fire spider_guard.web_shot; 54; 30 parry", on="spider_guard")
    tour_of_what_the_game_does_not_use_yet()


def tour_of_what_the_game_does_not_use_yet():
    test_attacks.test_a_grab_holds_the_player_and_its_pattern_and_then_throws()
    test_attacks.test_a_beam_ends_at_the_first_wall_and_does_not_hit_behind_it()
    test_attacks.test_a_turned_strike_hits_by_its_true_shape()
    test_attacks.test_a_force_pushes_or_pulls_and_does_not_stop_a_jump(3, -3)
    test_attacks.test_a_blink_goes_up_and_by_the_stick()
    test_attacks.test_a_shot_rebounds_as_often_as_it_may()
    test_attacks.test_any_moment_of_a_pattern_plays_a_preset()
    test_boss_groups.test_a_part_has_its_own_hurtbox_and_hp()
    test_boss_groups.test_a_flier_keeps_its_height_and_drops_when_staggered_or_dead()
    test_moves.test_a_form_overrides_movement_and_a_charm_lies_over_that()
    test_moves.test_a_hold_starts_once_and_a_release_needs_its_charge()
    test_moves.test_a_cancel_window_decides_when_a_state_may_interrupt(23, [25])
    play("!fire duellist.lunge; !give hp -5; 1; 70 spring", on="duellist")
    node = shipped().bosses["duellist"].sequences["lesson"].nodes[0].id
    play("1", values={f"bosses.duellist.sequences.lesson.nodes.{node}.abort": {"ask": "hp_below", "value": 0.1}})
    test_moves.test_cost_cooldown_condition_and_actions()
    play("1 attack; 20", values={"weapons.sword.moves.attack1.pattern.effects": [test_moves.EFFECTS[4]]})


def test_gameplay_reads_every_number(monkeypatch):
    tables = {
        table
        for module in (actions, bosses, clips, enemies, items, moves, patterns, player, rules)
        for table in vars(module).values()
        if hasattr(table, "__dataclass_fields__") and hasattr(table, "__pydantic_config__")
    }
    tables |= {*shipped().registry.classes["effect"].values(), Effect, LastingEffect}
    unread = {
        (table.__name__, name)
        for table in tables
        for name, (shape, _) in fields_of(table, shipped().registry).items()
        if shape.limits
    }
    assert len(unread) > 150

    def watch(table, name):
        slot = getattr(table, name)

        def read(self):
            if sys._getframe(1).f_globals["__name__"].startswith(GAMEPLAY):
                unread.difference_update((each.__name__, name) for each in type(self).__mro__)
            return slot.__get__(self)

        monkeypatch.setattr(table, name, property(read, slot.__set__))

    for table in tables:
        for name in fields_of(table, shipped().registry):
            if (table.__name__, name) in unread:
                watch(table, name)
    tour()
    assert unread == NOTES
