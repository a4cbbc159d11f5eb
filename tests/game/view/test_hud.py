"""What the HUD shows of the player and the bosses."""

from unittest import mock

from game.sim.commands import SetBoss, Spawn
from game.view.sprite_batch import DANGER
from tests.game.view.drawing import draw_frame, sprites_drawn
from tests.support import play


def calls_to(method, renderer, game):
    """The positional arguments of each call of a method of the screen, over one frame drawn from scratch."""
    renderer.forget()
    with mock.patch.object(renderer.screen, method, wraps=getattr(renderer.screen, method)) as spy:
        draw_frame(renderer, game)
    return [call.args for call in spy.call_args_list]


def test_the_hud_follows_the_game_though_its_parts_are_cached(renderer):
    played = play("!ai off;30", "duellist")
    for command in ("!give hp -3", "!give soul 50", "!give spirit -60", "!give geo 777", "!hurt 90 boss"):
        before = draw_frame(renderer, played.game)
        after = draw_frame(renderer, played.then(f"{command};1").game)
        renderer.screen.clear_cache()
        assert (after != before).any()
        assert (after == draw_frame(renderer, played.game)).all()


def test_the_hud_shows_the_cost_that_a_skill_is_charged(renderer):
    played = play("!item light_wind; 2", values={"forms.sky.spirit1.cost": 25, "items.light_wind.modifier.cost": 0.5})
    texts = [text for text, *_ in calls_to("text", renderer, played.game)]
    charged = played.player.spirit - played.then("1 spirit1").player.spirit
    assert (texts[texts.index("Wind Blade") + 1], charged) == ("13", 13)


def test_each_living_boss_has_a_bar_of_its_own(renderer):
    def boss_bars():
        return [(rect, share) for rect, share, tint, *_ in calls_to("bar", renderer, played.game) if tint == DANGER]

    played = play("!ai off; 1")
    played.game.commands += [Spawn("duellist", 30, 1), Spawn("spider_guard", 10, 1, alongside=True)]
    room = played.then("1").game.state.room
    duellist, spider = room.find_boss("duellist"), room.find_boss("spider_guard")
    full_hp = spider.hp
    played.game.send(SetBoss(hp=full_hp - 10, actor=spider.id))
    played.then("1")
    (lower, duellist_share), (upper, spider_share) = boss_bars()
    assert (duellist_share, spider_share) == (1, (full_hp - 10) / full_hp)
    assert lower[3] < upper[1], "the bars do not overlap"

    played.game.send(SetBoss(hp=0, actor=duellist.id))
    played.then("1")
    assert boss_bars() == [(lower, spider_share)]


def test_one_pip_is_lit_for_each_hit_point(renderer):
    pips = sprites_drawn(renderer, play("!give hp -3; 1").game, "hud/life")
    assert [pip.alpha == 1 for pip in pips] == [True] * 7 + [False] * 3
