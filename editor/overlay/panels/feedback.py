"""The Feedback panel: plays any feedback preset on a click, so that it can be tuned without waiting for its event."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from imgui_bundle import imgui

from editor.overlay.actions import EditorAction
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.selection import Selection
from editor.overlay.widgets import Widgets, flow_layout
from game.schema.feedback import Cues, Feedback
from game.session.game import Game
from game.view.picture import Picture

REPEAT_INTERVAL = 1.0  # Seconds.


@dataclass
class FeedbackPanel(Panel):
    title = "Feedback"
    side = "bottom"

    game: Game
    selection: Selection
    picture: Picture
    navigator: Navigator
    ui: Widgets

    def __post_init__(self) -> None:
        self._last_preset = ""
        self._repeats = False
        self._played_at = 0.0

    def actions(self) -> Iterator[EditorAction]:
        for name in self.game.next_content.folder("feedback", Feedback):
            yield EditorAction(f"Preview feedback: {name}", partial(self._preview, name))

    def draw(self) -> None:
        content = self.game.next_content
        _, self._repeats = imgui.checkbox("Repeat", self._repeats)
        imgui.same_line()
        if not self._last_preset:
            imgui.text_disabled(f"Plays on: {self.selection.label_of(self.selection.actor())}")
        elif self.ui.button(f"Tune {self._last_preset}"):
            self.navigator.show_setting(f"feedback.{self._last_preset}")
        for notice in self.picture.notices:
            imgui.text_wrapped(str(notice))
        cues: Cues = content.tables["cues"]
        for name in flow_layout(content.folder("feedback", Feedback)):
            if imgui.button(f"{name}##feedback"):
                self._preview(name)
            self.ui.record(f"preview {name}")
            if imgui.is_item_hovered():
                uses = [f"{event} ({kind})" for event, row in cues.items() for kind in row if row[kind] == name]
                imgui.set_tooltip(f"Played on: {', '.join(uses) or 'no event in cues.toml'}")
        if self._repeats and imgui.get_time() - self._played_at > REPEAT_INTERVAL:
            self._preview(self._last_preset)

    def _preview(self, name: str) -> None:
        self.picture.play(self.game, name, self.selection.actor())
        self._last_preset = name
        self._played_at = imgui.get_time()


PANEL = FeedbackPanel
