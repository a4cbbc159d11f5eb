"""The Skill panel: a boss skill's stages, hitboxes, poise, windows and arena events, as bars to drag in time."""

from dataclasses import dataclass

from imgui_bundle import imgui

from editor.analysis.skill_bars import STAGES_ROW, bars_of, boxes_of, patterns_of, playhead
from editor.documents.messages import message
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.attack_paths import AttackPaths
from editor.overlay.bar_editor import BarEditor
from editor.overlay.boss_file_picker import BossFilePicker, full_id_of
from editor.overlay.fairness_view import FairnessView
from editor.overlay.game_view import GameView
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.settings_form import SettingsForm
from editor.overlay.widgets import Widgets, begin_scroll_area, em, wrapped_text
from game.language import N_, _
from game.schema.bosses import NEVER_DRAWN, Phase, Skill
from game.session.game import Game
from game.sim.commands import FireSkill
from game.sim.state.boss import Boss


@dataclass
class SkillPanel(Panel):
    title = N_("Skill")
    side = "bottom"

    game: Game
    workspace: Workspace
    game_view: GameView
    navigator: Navigator
    picker: BossFilePicker
    fairness: FairnessView
    bars: BarEditor
    paths: AttackPaths
    form: SettingsForm
    ui: Widgets

    def __post_init__(self) -> None:
        self.key = ""

    def draw(self) -> None:
        previous_key = self.key
        self.key = key = self.picker.draw("skills")
        if not key:
            return
        self._draw_phase_picker()
        if key != previous_key:
            self.navigator.show_setting(key)
        if key != previous_key or not self.form.setting(self.bars.selected_key):
            self.bars.selected_key = next(
                (name for name, _pattern in patterns_of(self.workspace.edited_content, key)), key
            )
        begin_scroll_area("bars", imgui.get_content_region_avail().x * 0.66)
        self._draw_bars()
        imgui.end_child()
        imgui.same_line()
        begin_scroll_area("fields")
        self.fairness.draw_verdict(full_id_of(key))
        if self.ui.link("opened", self.bars.selected_key.split(".", 2)[2], theme.DIM):
            self.navigator.show_setting(self.bars.selected_key)
        imgui.set_item_tooltip(_("Show it in the Tuning panel."))
        self.form.draw(self.bars.selected_key, scope="skill ")
        imgui.end_child()

    def _draw_phase_picker(self) -> None:
        workspace = self.workspace
        boss, name = self.key.split(".")[1::2]
        phases = workspace.edited_content.folder(f"bosses.{boss}.phases", Phase)
        phases_without_skill = [
            phase_id for phase_id, phase in phases.items() if all(choice.id != name for choice in phase.choices)
        ]
        if phases_without_skill and workspace.edited_content.one(self.key, Skill).category not in NEVER_DRAWN:
            imgui.same_line()
            imgui.set_next_item_width(em(8))
            if phase := self.ui.combo("##phase", _("Add to a phase"), phases_without_skill):
                choices = f"bosses.{boss}.phases.{phase}.choices"
                workspace.edit(choices, [*workspace.raw_value(choices), {"id": name}])
            if len(phases_without_skill) == len(phases):
                imgui.same_line()
                wrapped_text(_("No phase draws it."))

    def _draw_bars(self) -> None:
        tracks = self.bars.tracks
        content = self.workspace.edited_content
        performing_boss = None
        bars = bars_of(content, self.key)
        kind, name = self.key.split(".")[1::2]
        if room_boss := self.game.state.room.find_boss(kind):
            self.game_view.editable_boxes |= {key: (box, room_boss) for key, box in boxes_of(content, self.key).items()}
            performing_boss = room_boss if room_boss.skill and room_boss.skill.skill == name else None
            if not room_boss.skill and room_boss.hp > 0:
                self._preview_paths(room_boss)
        rows = self.bars.begin(bars, (STAGES_ROW, message(N_("template"))))
        row_count = self.fairness.draw_answers(f"{kind}.{name}", tracks, rows)
        tracks.end(row_count, playhead(bars, performing_boss) if performing_boss and bars else None)
        files = tuple(f"{file}." for file in (self.key, *(key for key, _pattern in patterns_of(content, self.key))))
        for problem in self.workspace.problems:
            if f"{problem.key}.".startswith(files):
                wrapped_text(problem.message, theme.RED if problem.severity == "error" else theme.AMBER)

    def _preview_paths(self, boss: Boss) -> None:
        """Shows in the game where the skill would go, if the boss began it now."""
        player = self.game.state.room.player
        places = [round(value * 2) for actor in (boss, player) for value in (actor.x, actor.y)]
        self.paths.update((self.key, self.game.state.room.world.level, places), [FireSkill(full_id_of(self.key))])
        self.paths.draw(theme.packed(theme.RED, 0.55))


PANEL = SkillPanel
