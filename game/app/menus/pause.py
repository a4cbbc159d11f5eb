"""The pause menu and the death screen, with the retry and quit rows that they share."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from game.app.menus.actions import MenuAction
from game.app.menus.charms import CharmsPage, owned_charms
from game.app.menus.labels import format_play_time, room_name, slot_number
from game.app.menus.map_screen import MapScreen
from game.app.menus.page import MenuPage, MenuStack
from game.app.menus.renderer import MenuRenderer
from game.app.menus.row import MenuRow
from game.app.save_session import SaveSession
from game.language import _, project_text
from game.session.game import Game
from game.session.saves import SCRATCH
from game.sim.commands import RetryBoss
from game.view.wording import resource_name


def boss_in_room(game: Game) -> RetryBoss | None:
    """The fight with a boss that this level places, if that boss is there."""
    room = game.state.room
    present = (start.kind for start in game.content.boss_starts(room.world.level) if room.find_boss(start.kind))
    return next((RetryBoss(kind, room.world.level) for kind in present), None)


def _respawn_room_name(game: Game) -> str:
    return room_name(game.state.progress.home.level, game.content)


@dataclass(frozen=True)
class ExitRows:
    """Builds the rows that restart a fight or leave the game."""

    game: Game
    saves: SaveSession
    retry_boss: Callable[[RetryBoss], None]
    show_title: Callable[[], None]
    close_window: Callable[[], None]

    def retry(self, fight: RetryBoss | None) -> list[MenuRow]:
        """One row, or none if there is no boss or it is already beaten."""
        if not fight or fight.boss in self.game.state.progress.bosses:
            return []
        content = self.game.next_content
        help = _("From its start, healed and with full {springs}.").format(
            springs=resource_name("springs", content.hud)
        )
        help = _("From its start, healed.") if "spring" in content.lacking_states else help
        return [MenuRow(_("Retry the fight"), partial(self.retry_boss, fight), help=help)]

    def quit_to_title(self) -> MenuRow:
        return self._quit_row(_("Quit to the title"), _("Save and quit to the title"), self.show_title)

    def quit_game(self) -> MenuRow:
        return self._quit_row(_("Quit the game"), _("Save and quit"), self.close_window)

    def _quit_row(self, sandbox_label: str, saving_label: str, leave: Callable[[], None]) -> MenuRow:
        if self.saves.is_sandbox:
            return MenuRow(sandbox_label, leave)
        slot = self.saves.slot.name
        if slot == SCRATCH:
            where = _("Saves to the scratch slot.")
        else:
            where = _("Saves to slot {number}.").format(number=slot_number(slot))
        kept = _("You keep all that you have found, and will wake where you last rested: {room}.")
        help = f"{where} {kept.format(room=_respawn_room_name(self.game))}"
        return MenuRow(saving_label, leave, help=help)


class PausePage(MenuPage):
    def __init__(
        self,
        menus: MenuStack,
        game: Game,
        saves: SaveSession,
        exit_rows: ExitRows,
        map_key_label: Callable[[], str],
        open_controls: Callable[[], None],
        open_settings: Callable[[], None],
    ) -> None:
        super().__init__(menus)
        self._game = game
        self._saves = saves
        self._exit_rows = exit_rows
        self._map_key_label = map_key_label
        self._open_controls = open_controls
        self._open_settings = open_settings

    def title(self) -> str:
        return _("Paused")

    def rows(self) -> list[MenuRow]:
        room = room_name(self._game.state.room.world.level, self._game.content)
        return [
            MenuRow(_("Resume"), self.back, help=f"{room}  ·  {format_play_time(self._saves.play_seconds)}"),
            MenuRow(_("Map"), self._open_map, help=_("{key} opens it as you play.").format(key=self._map_key_label())),
            *([MenuRow(_("Charms"), self._open_charms)] if owned_charms(self._game) else []),
            *self._exit_rows.retry(boss_in_room(self._game)),
            MenuRow(_("Controls"), self._open_controls, help=_("F12 saves a report of a problem.")),
            MenuRow(_("Settings"), self._open_settings),
            self._exit_rows.quit_to_title(),
            self._exit_rows.quit_game(),
        ]

    def _open_charms(self) -> None:
        self.menus.push(CharmsPage(self.menus, self._game))

    def _open_map(self) -> None:
        self.menus.push(MapScreen(self.menus, self._game))


class DeathPage(MenuPage):
    """By the time that it opens, the simulation has put the player back at the last save point."""

    input_delay = 0.5

    def __init__(self, menus: MenuStack, game: Game, exit_rows: ExitRows, boss: RetryBoss | None) -> None:
        super().__init__(menus)
        self._game = game
        self._exit_rows = exit_rows
        self._boss = boss

    def title(self) -> str:
        return project_text(self._game.next_content.hud.words.died) or _("The souls scatter")

    def rows(self) -> list[MenuRow]:
        room = _respawn_room_name(self._game)
        style = self._game.next_content.hud
        if self._game.state.progress.dropped_geo:
            help = _("Where you last rested: {room}. Your {geo} lies where you died.")
        else:
            help = _("Where you last rested: {room}. You keep all that you have found.")
        label = project_text(style.words.respawn) or _("Rise again")
        respawn = MenuRow(label, self.back, help=help.format(room=room, geo=resource_name("geo", style)))
        return [*self._exit_rows.retry(self._boss), respawn, self._exit_rows.quit_to_title()]

    def hints(self) -> dict[MenuAction, str]:
        return {"confirm": _("Choose")}

    def draw(self, renderer: MenuRenderer) -> None:
        screen = renderer.screen
        renderer.place_page(260)
        x, y = renderer.centre_x, screen.height / 2
        fade = min(1.0, self.seconds_open / self.input_delay)
        spacing = 1.5 + 0.9 * (1 - math.exp(-self.seconds_open))
        renderer.fill_screen(screen.colours.ink, 1.0)
        renderer.form_icons(self._game.next_content.forms.values(), y + 190, self.seconds_open, spacing, alpha=0.75)
        screen.text(
            self.title(), x, y + 84, screen.size_to_fit(self.title(), 52, 520), screen.colours.paper, "centre", fade
        )
        screen.bar((x - 210, y + 34, x + 210, y + 44), fade, screen.colours.danger)
        if fade == 1:
            renderer.rows(self.rows(), self.selected, y - 4, 190, screen.style.menus.row_height, is_on_ink=True)
            renderer.footer(self.hints())
