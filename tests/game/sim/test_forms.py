import pytest

from game.loading.problems import BadInput
from tests.support import play, shipped

SKILLS = [(form, slot) for form in (1, 2, 3) for slot in ("soul", "spirit1", "spirit2")]


def cast(form, slot, before="", at=23):
    return play(f"{before} !give soul 100; !spawn dummy {at} 1; 1 form{form}; 150 {slot}")


def damage(played):
    return sum(hit.damage for hit in played.events("hit"))


def test_a_switch_interrupts_nothing_and_a_swing_ends_with_its_old_weapon():
    played = play("!spawn dummy 21.2 1; 1 attack; 1 form2; 60; 1 attack; 30")
    assert [(hit.attack, hit.damage) for hit in played.events("hit")] == [("attack1", 4), ("attack1", 8)]


def test_picking_the_current_form_does_nothing():
    played = play("25 attack; 1 form1; 1 attack")
    assert not played.events("form_switched") and played.events("swung")[1].attack == "attack2"


def test_sky_is_quick_earth_breaks_poise_and_death_reaches():
    lengths = [play(f"1 form{n}; 60 attack").count(lambda row: row.player.action) for n in (1, 2, 3)]
    assert lengths[0] < lengths[2] < lengths[1]
    breaks = [bool(play(f"!ai off; !spawn warden 21.5 1; 1 form{n}; 40 attack").events("staggered")) for n in (1, 2, 3)]
    assert breaks == [False, True, False]
    assert [bool(damage(play(f"!spawn dummy 23 1; 1 form{n}; 40 attack"))) for n in (1, 2, 3)] == [False, False, True]


def test_a_skill_pays_on_entry_acts_after_its_wind_up_and_is_not_refunded():
    played = play("1 spirit1; 20")
    assert played.rows[0].player.spirit == 75 and played.ticks_of("effect_started") == [7]
    interrupted = play("3 spirit1; 20 dash")
    assert not interrupted.events("effect_started") and interrupted.player.spirit < 78


def test_all_nine_skills_play_differently():
    def outcome(played):
        gained = tuple(event.status for event in played.events("status_gained"))
        return damage(played), round(played.player.x), round(played.height), gained

    outcomes = [outcome(cast(form, slot, at=23 if slot != "spirit2" else 28)) for form, slot in SKILLS]
    assert len(set(outcomes)) == 9 and (0, 20, 0, ()) not in outcomes


def test_modifiers_change_cost_damage_and_reach():
    assert cast(1, "spirit1", "!item light_wind;").rows[1].player.spirit == 85
    assert damage(cast(2, "soul", "!item deep_root;")) > damage(cast(2, "soul")) > 0
    assert damage(cast(3, "soul", "!item long_shadow;", at=24.5)) > damage(cast(3, "soul", at=24.5)) == 0


def test_armour_might_and_poison():
    armour = {"statuses.stone_skin.kind": "armour", "statuses.stone_skin.strength": 0.4}
    assert play("1 form2; 30 spirit1; !hurt 5; 1", values=armour).player.hp == 8
    assert play("!spawn dummy 24 1; 1 form3; 20 spirit2; 30 attack").events("hit")[0].damage == 8
    withered = play("!spawn dummy 26 1; 1 form3; 600 spirit1")
    assert [hit.damage for hit in withered.events("hit")].count(1) > 7


def test_a_fourth_form_needs_only_data():
    storm = {**shipped().documents["forms.sky"], "name": "Storm"}
    values = {"player.forms.order": ["sky", "earth", "death", "storm"], "forms.storm.weapon.damage": 7}
    played = play("!spawn dummy 21.2 1; 1 form4; 30 attack", files={"forms.storm": storm}, values=values)
    assert (played.player.form, damage(played)) == ("storm", 7)


def test_an_empty_list_of_forms_is_an_error():
    with pytest.raises(BadInput, match="order is empty"):
        play(values={"player.forms.order": []})


def test_a_form_that_is_taken_off_the_list_in_use_gives_way_to_the_first():
    played = play('1 form2; 3 attack; !set player.forms.order ["sky", "death"]; 30')
    assert (played.player.form, played.player.action) == ("sky", None)
