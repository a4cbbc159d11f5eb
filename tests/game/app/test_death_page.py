"""What the death screen says that a death has cost."""

from game.app.menus.page import MenuStack
from game.app.menus.pause import DeathPage
from tests.support import play


class NoExits:
    def retry(self, fight):
        return []

    def quit_to_title(self):
        return None


def respawn_help(script):
    return DeathPage(MenuStack(), play(script).game, NoExits(), None).rows()[0].help


def test_it_says_where_dropped_geo_is_and_does_not_say_that_all_is_kept():
    text = respawn_help("!give geo 40; 60 right; !hurt 99; 300")
    assert "Your geo lies where you died" in text and "keep all" not in text


def test_it_says_that_all_is_kept_when_nothing_was_dropped():
    assert "You keep all" in respawn_help("!hurt 99; 300")
