"""What tells the three shipped forms apart: their charged moves, their ways to travel, and changing between them."""

import pytest

from game.sim.objects.progression import Pickup
from tests.support import FLOOR, level, play, shipped, thing

FORMS = {"sky": "form1", "earth": "form2", "death": "form3"}


def swings(played):
    return [event.attack for event in played.events("swung")]


@pytest.mark.parametrize("form", FORMS)
def test_a_held_attack_hits_harder_than_a_tap(form):
    played = play(f"!spawn dummy 21.5 1; 1 {FORMS[form]}; 5; 45 attack; 90")
    tap, *charged = played.events("hit")
    assert {hit.attack for hit in charged} == {"charged"}
    assert sum(hit.damage for hit in charged) >= 2 * tap.damage


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("1 attack; 5; 1 form2; 20; 1 attack", ["attack1", "switch_attack"]),
        ("1 attack; 25; 1 form3; 5; 1 attack", ["attack1", "switch_attack"]),
        ("1 attack; 70; 1 form2; 5; 1 attack", ["attack1", "attack1"]),
        ("1 attack; 5; 1 form2; 70; 1 attack", ["attack1", "attack1"]),
        ("1 form2; 5; 1 attack", ["attack1"]),
        ("1 attack; 5; 1 form2; 20; 1 attack; 5; 1 form3; 30; 1 attack", ["attack1", "switch_attack", "attack1"]),
    ],
)
def test_only_a_change_of_form_within_a_combo_earns_the_stronger_blow(script, expected):
    assert swings(play(f"5; {script}; 30")) == expected


@pytest.mark.parametrize("form", FORMS)
def test_each_way_to_travel_is_one_forms_own(form):
    def travel(script, on):
        return play(f"!unlock wind_ride; !unlock vault; !unlock ghost_step; 1 {FORMS[form]}; 5; {script}", on=on)

    gap = travel("20 right; 180 right jump", level(("solid", 0, 0, 23, 5), ("solid", 43, 0, 50, 5), spawn=(20, 5)))
    ledge = travel("40 up jump; 60", level(FLOOR, ("one_way", 15, 10.5, 10, 0.5)))
    thorns = travel("2 right; 1 right dash; 30", level(FLOOR, ("hazard", 22, 1, 1, 30)))
    passed = {"sky": gap.player.x > 43, "earth": ledge.player.y > 10, "death": thorns.player.x > 23}
    assert [name for name in passed if passed[name]] == [form]


def test_stone_skin_stops_one_hit_of_any_size():
    played = play("1 form2; 2; 1 spirit1; 30; !spawn crawler 21.5 1").until(lambda row: row.player.hp < 10)
    assert len(played.events("blocked")) == 1
    assert played.ticks_of("blocked")[0] < played.last.tick


def with_charm(name, script, **options):
    played = play("2", on=level(FLOOR, thing(Pickup(item=name), 20, 1, 1, 1), *options.pop("parts", ())), **options)
    played.game.state.progress.charms = [name]
    return played.then(script)


@pytest.mark.parametrize("name", [name for name, item in shipped().items.items() if item.changes])
def test_a_charm_changes_the_players_settings(name):
    assert shipped().for_player("sky", [name], [name]).tables != shipped().for_player("sky", [name], []).tables


def test_geo_stays_where_the_player_died_and_can_be_won_back():
    played = play("!give geo 40; !teleport 40 1; 5; !hurt 99; 100")
    assert (played.player.x, played.player.geo) == (20, 0)
    assert played.until(lambda row: row.player.geo, "right").player.geo == 40
    assert played.player.x == pytest.approx(40, abs=1.1)


def test_a_second_death_loses_it():
    played = play("!give geo 40; !teleport 40 1; 5; !hurt 99; 100; !hurt 99; 100; 200 right")
    assert played.player.x > 42
    assert played.player.geo == 0


def test_geo_that_is_dropped_in_deep_water_lies_on_the_shore():
    played = play("!give geo 40; 5", on=level(("solid", 0, 0, 30, 9), ("water", 30, 0, 30, 8), spawn=(20, 9)))
    played.until(lambda row: row.player.state == "dead", "right").then("100")
    assert played.until(lambda row: row.player.geo, "right").player.state != "dead"


def test_spirit_money_keeps_geo_through_a_death():
    assert with_charm("spirit_money", "!give geo 40; 2; !hurt 99; 100").player.geo == 40


def test_a_death_that_costs_nothing_leaves_the_geo_of_an_earlier_one():
    played = play("!give geo 40; !teleport 40 1; 5; !hurt 99; 100; !set rules.death.geo_dropped 0; !hurt 99; 100")
    assert played.then("200 right").player.geo == 40


def fight(form, foe):
    """The HP lost and the ticks taken by a player who walks up to a foe as far as their weapon needs, and swings."""
    played = play(f"1 {FORMS[form]}; !spawn {foe} 28 1; 1")
    reach = shipped().move_index.moveset(form).moves["attack1"].move.pattern.effects[0].box.width
    while (foes := [it for it in played.last.enemies if it.hp]) and played.player.hp and played.last.tick < 1500:
        gap = foes[0].x - played.player.x
        is_near = abs(gap) < reach + shipped().enemies[foe].body.width / 2 - 0.15 and gap * played.player.facing > 0
        played.then("1 attack; 1" if is_near else "1 right" if gap > 0 else "1 left")
    return 10 - played.player.hp, played.last.tick


@pytest.mark.parametrize(("foe", "best"), [("shade", "sky"), ("warden", "earth"), ("porcupine", "death")])
def test_each_form_is_the_best_against_some_foe(foe, best):
    results = {form: fight(form, foe) for form in FORMS}
    assert min(results, key=results.get) == best, results
