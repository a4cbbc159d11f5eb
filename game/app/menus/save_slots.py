"""The page that lists the save slots, to load or erase them."""

from collections.abc import Callable
from functools import partial

from game.app.menus.labels import SLOT_NAMES, format_play_time, room_name
from game.app.menus.page import ConfirmPage, MenuPage, MenuStack
from game.app.menus.row import MenuRow
from game.app.notices import Notices
from game.session.game import Game
from game.session.saves import SCRATCH, SaveSlot, SlotContents
from game.session.user_files import InaccessibleFileError

EMPTY = SlotContents()


class SlotList:
    """What each slot held at the last `refresh`, so that no file is read while a page is drawn."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.refresh()

    def refresh(self) -> None:
        slots = [SaveSlot.of(self._game.next_content, name) for name in SLOT_NAMES]
        self.contents = {slot: slot.read() for slot in slots}
        used = [slot for slot in slots if self.contents[slot].save and slot.name != SCRATCH]
        self.latest = max(used, key=SaveSlot.written_at, default=None)

    def first_empty(self) -> SaveSlot | None:
        return next((slot for slot in self.contents if self.contents[slot] == EMPTY and slot.name != SCRATCH), None)

    def describe(self, slot: SaveSlot) -> str:
        contents = self.contents[slot]
        if not (save := contents.save):
            return "Cannot be opened" if contents.is_inaccessible else "Damaged" if contents.warning else "Empty"
        content = self._game.next_content
        bosses = f"{len(set(save.bosses) & content.bosses.keys())} of {len(content.bosses)} bosses"
        parts = room_name(save.level, content), "finished" if save.finished else bosses, f"{save.geo} geo"
        return "  ·  ".join([*parts, format_play_time(save.seconds)])


class SaveSlotsPage(MenuPage):
    title = "Saved games"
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

    def rows(self) -> list[MenuRow]:
        contents = self._slots.contents
        return [
            *(self._load_row(slot) for slot in contents if slot.name != SCRATCH or contents[slot] != EMPTY),
            *(self._erase_row(slot) for slot in contents if contents[slot].save),
            MenuRow("Back", self.back),
        ]

    def _load_row(self, slot: SaveSlot) -> MenuRow:
        contents = self._slots.contents[slot]
        if slot.name == SCRATCH:
            purpose = "The last game that the editor, a cheat or a script changed."
        else:
            purpose = "Go on with this game." if contents.save else "Begin a new game here."
        return MenuRow(
            SLOT_NAMES[slot.name],
            partial(self._start_game, slot),
            self._slots.describe(slot),
            help=contents.warning or purpose,
            is_warning=bool(contents.warning),
        )

    def _erase_row(self, slot: SaveSlot) -> MenuRow:
        label = f"Erase {SLOT_NAMES[slot.name].lower()}"
        confirm = MenuRow("Erase it", partial(self._erase, slot), help=self._slots.describe(slot))
        return MenuRow(label, lambda: self.menus.push(ConfirmPage(self.menus, f"{label}?", "Keep it", confirm)))

    def _erase(self, slot: SaveSlot) -> None:
        try:
            slot.erase()
        except (OSError, InaccessibleFileError) as error:
            self._notices.post(f"It could not be erased: {error}")
        self._slots.refresh()
        self.selected = list(self._slots.contents).index(slot)
        self._on_erase()
