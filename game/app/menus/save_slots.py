"""The page that lists the save slots, to load or erase them."""

from collections.abc import Callable
from functools import partial

from game.app.menus.labels import format_play_time, room_name, slot_label, slot_number
from game.app.menus.page import ConfirmPage, MenuPage, MenuStack
from game.app.menus.row import MenuRow
from game.app.notices import Notices
from game.language import _, ngettext
from game.session.game import Game
from game.session.saves import SCRATCH, SLOTS, SaveSlot, SlotContents
from game.session.user_files import InaccessibleFileError
from game.view.wording import resource_name

EMPTY = SlotContents()


class SlotList:
    """What each slot held at the last `refresh`, so that no file is read while a page is drawn."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.refresh()

    def refresh(self) -> None:
        slots = [SaveSlot.of(self._game.next_content, name) for name in (*SLOTS, SCRATCH)]
        self.contents = {slot: slot.read() for slot in slots}
        used = [slot for slot in slots if self.contents[slot].save and slot.name != SCRATCH]
        self.latest = max(used, key=SaveSlot.written_at, default=None)

    def first_empty(self) -> SaveSlot | None:
        return next((slot for slot in self.contents if self.contents[slot] == EMPTY and slot.name != SCRATCH), None)

    def describe(self, slot: SaveSlot) -> str:
        contents = self.contents[slot]
        if not (save := contents.save):
            if contents.is_inaccessible:
                return _("Cannot be opened")
            return _("Damaged") if contents.warning else _("Empty")
        content = self._game.next_content
        beaten, count = len(set(save.bosses) & content.bosses.keys()), len(content.bosses)
        bosses = ngettext("{beaten} of {count} boss", "{beaten} of {count} bosses", count)
        progress = _("finished") if save.finished else bosses.format(beaten=beaten, count=count)
        geo = _("{amount} {geo}").format(amount=save.geo, geo=resource_name("geo", content.hud))
        parts = room_name(save.level, content), progress, geo
        return "  ·  ".join([*parts, format_play_time(save.seconds)])


class SaveSlotsPage(MenuPage):
    has_values = True

    def __init__(
        self,
        menus: MenuStack,
        slots: SlotList,
        notices: Notices,
        start_game: Callable[[SaveSlot], None],
        on_erase: Callable[[], None],
    ) -> None:
        super().__init__(menus)
        self._slots = slots
        self._notices = notices
        self._start_game = start_game
        self._on_erase = on_erase

    def title(self) -> str:
        return _("Saved games")

    def rows(self) -> list[MenuRow]:
        contents = self._slots.contents
        return [
            *(self._load_row(slot) for slot in contents if slot.name != SCRATCH or contents[slot] != EMPTY),
            *(self._erase_row(slot) for slot in contents if contents[slot].save),
            MenuRow(_("Back"), self.back),
        ]

    def _load_row(self, slot: SaveSlot) -> MenuRow:
        contents = self._slots.contents[slot]
        if slot.name == SCRATCH:
            purpose = _("The last game that the editor, a cheat or a script changed.")
        else:
            purpose = _("Go on with this game.") if contents.save else _("Begin a new game here.")
        return MenuRow(
            slot_label(slot.name),
            partial(self._start_game, slot),
            self._slots.describe(slot),
            help=contents.warning or purpose,
            is_warning=bool(contents.warning),
        )

    def _erase_row(self, slot: SaveSlot) -> MenuRow:
        if slot.name == SCRATCH:
            label, question = _("Erase scratch"), _("Erase scratch?")
        else:
            label = _("Erase slot {number}").format(number=slot_number(slot.name))
            question = _("Erase slot {number}?").format(number=slot_number(slot.name))
        confirm = MenuRow(_("Erase it"), partial(self._erase, slot), help=self._slots.describe(slot))
        return MenuRow(label, lambda: self.menus.push(ConfirmPage(self.menus, question, _("Keep it"), confirm)))

    def _erase(self, slot: SaveSlot) -> None:
        try:
            slot.erase()
        except (OSError, InaccessibleFileError) as error:
            self._notices.post(_("It could not be erased: {reason}").format(reason=error))
        self._slots.refresh()
        self.selected = list(self._slots.contents).index(slot)
        self._on_erase()
