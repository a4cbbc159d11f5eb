"""The page that equips charms. They can be changed only at a save point."""

from functools import partial

from msgspec.structs import replace

from game.app.menus.page import MenuPage, MenuStack
from game.app.menus.row import MenuRow
from game.language import _, ngettext, project_text
from game.schema.content import Content
from game.session.game import Game
from game.sim import stats
from game.sim.commands import EquipCharm
from game.sim.interaction import is_near
from game.sim.state.player import Progress


def owned_charms(game: Game) -> list[str]:
    items = game.next_content.items
    return [name for name in dict.fromkeys(game.state.progress.items) if name in items and items[name].slots]


class CharmsPage(MenuPage):
    has_values = True

    def __init__(self, menus: MenuStack, game: Game) -> None:
        super().__init__(menus)
        self._game = game

    def _progress(self) -> Progress:
        """The progress as it will be. The game is suspended under a menu, so its commands are still waiting."""
        progress = replace(self._game.state.progress)
        for command in self._game.commands:
            if isinstance(command, EquipCharm):
                stats.equip(progress, self._content_of(progress), command.item, command.on)
        return progress

    def _content_of(self, progress: Progress) -> Content:
        return self._game.next_content.for_player(progress.form, progress.items, progress.charms)

    def title(self) -> str:
        progress = self._progress()
        filled, total = stats.charm_slots(progress, self._content_of(progress))
        text = ngettext("Charms: {filled} of {count} slot", "Charms: {filled} of {count} slots", total)
        return text.format(filled=filled, count=total)

    def rows(self) -> list[MenuRow]:
        progress, tick = self._progress(), self._game.context()
        content = self._content_of(progress)
        filled, total = stats.charm_slots(progress, content)
        at_save_point = any(is_near(tick, obj, content.stats.gathering.reach) for obj in tick.level.all("save_point"))
        rows = []
        for name in owned_charms(self._game):
            item, is_worn = content.items[name], name in progress.charms
            fits = is_worn or filled + item.slots <= total + item.charm_slots
            note = "" if fits else _("Too few slots are free.")
            note = note if at_save_point else _("Charms are changed at a shrine.")
            toggle = None if note else partial(self._game.send, EquipCharm(name, not is_worn))
            if is_worn:
                value = ngettext("Worn, {count} slot", "Worn, {count} slots", item.slots)
            else:
                value = ngettext("{count} slot", "{count} slots", item.slots)
            help = f"{project_text(item.text)} {note}".strip()
            rows.append(MenuRow(project_text(item.name), toggle, value.format(count=item.slots), help=help))
        return rows
