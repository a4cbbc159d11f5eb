"""The pages that open over a game: pause and death."""

from functools import partial
from typing import TYPE_CHECKING

from game.app.menus.atlas import Atlas, room_name
from game.app.menus.options import Bindings, SettingsPage
from game.app.menus.page import Move, Page, Row
from game.app.menus.steering import MOVES
from game.app.menus.title import SLOT_NAMES, clock
from game.session.saves import SCRATCH
from game.view.screen import ScreenCanvas

if TYPE_CHECKING:
    from game.app.shell import Shell


def _leaving(shell: "Shell") -> list[Row]:
    journey, home = shell.journey, room_name(shell.game.state.progress.home.level, shell.game.content)
    rows = {"to the title": shell.show_title, "the game": shell.window.on_close}
    if journey.is_sandbox:
        return [Row(f"Quit {where}", leave) for where, leave in rows.items()]
    slot = "the scratch slot" if journey.slot.name == SCRATCH else SLOT_NAMES[journey.slot.name].lower()
    words = f"Saves to {slot}. You keep all that you have found, and will wake where you last rested: {home}."
    return [Row(f"Save and quit {where}".removesuffix(" the game"), leave, help=words) for where, leave in rows.items()]


def _retrying(shell: "Shell", boss: str) -> list[Row]:
    if not boss or boss in shell.game.state.progress.bosses:
        return []
    return [Row("Retry the fight", partial(shell.retry, boss), help="From its start, healed and with full springs.")]


class Pause(Page):
    title = "Paused"

    def rows(self) -> list[Row]:
        shell, device = self.shell, self.shell.window.hands.device
        map_key = shell.input_label(device, MOVES[device]["map"][0])
        where = f"{room_name(shell.game.state.room.world.level, shell.game.content)}  ·  {clock(shell.journey.seconds)}"
        return [
            Row("Resume", self.back, help=where),
            Row("Map", lambda: shell.open(Atlas(shell)), help=f"{map_key} opens it as you play."),
            *_retrying(shell, shell.boss_here()),
            Row("Controls", lambda: shell.open(Bindings(shell, device)), help="F12 saves a report of a problem."),
            Row("Settings", lambda: shell.open(SettingsPage(shell))),
            *_leaving(shell),
        ]


class Death(Page):
    """The game has already put the player back at the last save point, and waits there."""

    title, deaf_for = "The souls scatter", 0.5

    def __init__(self, shell: "Shell", boss: str) -> None:
        super().__init__(shell)
        self._boss = boss

    def rows(self) -> list[Row]:
        shell = self.shell
        home = room_name(shell.game.state.progress.home.level, shell.game.content)
        rise = Row("Rise again", self.back, help=f"Where you last rested: {home}. You keep all that you have found.")
        return [*_retrying(shell, self._boss), rise, _leaving(shell)[0]]

    def hints(self) -> dict[Move, str]:
        return {"choose": "Choose"}

    def draw(self, screen: ScreenCanvas) -> None:
        self.shell.brush.mourning(self)
