"""The Feedback panel: plays any feedback preset on a click, so that it can be tuned without waiting for its event."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from imgui_bundle import imgui

from editor.documents.messages import message, translated, verbatim
from editor.overlay.actions import EditorAction
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.selection import Selection
from editor.overlay.widgets import Widgets, flow_layout, wrapped_text
from game.language import N_, _
from game.schema.feedback import Feedback, FeedbackCues
from game.session.game import Game
from game.view.renderer import Renderer

REPEAT_INTERVAL = 1.0  # Seconds.


@dataclass
class FeedbackPanel(Panel):
    title = N_("Feedback")
    side = "bottom"

    game: Game
    selection: Selection
    renderer: Renderer
    navigator: Navigator
    ui: Widgets

    def __post_init__(self) -> None:
        self._last_preset = ""
        self._repeats = False
        self._played_at = 0.0

    def actions(self) -> Iterator[EditorAction]:
        for name in self.game.next_content.folder("feedback", Feedback):
            yield EditorAction(message(N_("Preview feedback: {name}"), name=name), partial(self._preview, name))

    def draw(self) -> None:
        content = self.game.next_content
        self._repeats ^= self.ui.checkbox(N_("Repeat"), self._repeats)
        imgui.same_line()
        if not self._last_preset:
            wrapped_text(
                _("Plays on: {actor}").format(actor=translated(self.selection.label_of(self.selection.actor())))
            )
        elif self.ui.button(message(N_("Tune {name}"), name=self._last_preset)):
            self.navigator.show_setting(f"feedback.{self._last_preset}")
        for notice in self.renderer.notices:
            imgui.text_wrapped(str(notice))
        cues: FeedbackCues = content.tables["cues"]
        for name in flow_layout(content.folder("feedback", Feedback), are_names=True):
            if self.ui.button(verbatim(name), "feedback"):
                self._preview(name)
            self.ui.record(f"preview {name}")
            if imgui.is_item_hovered():
                uses = [f"{event} ({kind})" for event, row in cues.items() for kind in row if row[kind] == name]
                imgui.set_tooltip(
                    _("Played on: {events}").format(events=", ".join(uses))
                    if uses
                    else _("Played on: no event in cues.toml")
                )
        if self._repeats and imgui.get_time() - self._played_at > REPEAT_INTERVAL:
            self._preview(self._last_preset)

    def _preview(self, name: str) -> None:
        self.renderer.play(self.game, name, self.selection.actor())
        self._last_preset = name
        self._played_at = imgui.get_time()


PANEL = FeedbackPanel
