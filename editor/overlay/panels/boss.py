"""The boss test window: go to an arena, fire and loop skills, set the boss's state, and see why it chose."""

from dataclasses import dataclass, field
from itertools import islice

from imgui_bundle import ImVec2, imgui

from editor.overlay.bench import Bench, Panel
from editor.overlay.layout import flow
from game.schema.declare import DT
from game.schema.patterns import STAGES
from game.sim import events
from game.sim.boss import resources, skills, windows
from game.sim.boss.records import Bout
from game.sim.boss.timing import window_length
from game.sim.commands import Fire, GoTo, OpenWindow, SetBoss, SetCheat

REMEMBERED = 10


@dataclass
class Performed:
    use: int
    skill: str
    start: int
    end: int | None = None
    ending: str = "running"  # Empty for one that is known only from its mark on the timeline.
    answers: list[str] = field(default_factory=list)


class BossWindow(Panel):
    title, side = "Boss", "right"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.history: list[Performed] = []  # The latest first.
        self.last_draw: events.Drew | None = None
        self._will_loop = False  # Ticked, with no skill chosen yet.

    def forget(self) -> None:
        game, self.last_draw = self.bench.game, None
        skills = (each for each in reversed(game.log.marks) if each.kind == "skill" and each.tick <= game.state.tick)
        theirs = (each for each in skills if each.label.partition(".")[0] in game.content.bosses)
        self.history = [Performed(-1, each.label, each.tick, ending="") for each in islice(theirs, REMEMBERED)]

    def after_tick(self, happened: list[events.Event]) -> None:
        game = self.bench.game
        for event in happened:
            if isinstance(event, events.SkillStarted):
                known = [each for each in self.history if (each.skill, each.start) != (event.skill, game.state.tick)]
                known.append(Performed(event.use, event.skill, game.state.tick))
                self.history = sorted(known, key=lambda each: -each.start)[:REMEMBERED]
            elif isinstance(event, events.Drew):
                self.last_draw = event
            elif isinstance(event, events.SkillEnded | events.Countered):
                self._note(event, game.state.tick)

    def _note(self, event: events.SkillEnded | events.Countered, tick: int) -> None:
        entry = next((each for each in self.history if (each.use, each.skill) == (event.use, event.skill)), None)
        if entry and isinstance(event, events.Countered):
            entry.answers.append(event.kind)
        elif entry and isinstance(event, events.SkillEnded):
            entry.end, entry.ending = tick, event.reason

    def draw(self) -> None:
        game = self.bench.game
        for name in flow(name for name in game.content.bosses if name in game.content.levels):
            if self.bench.button(name):
                game.send(GoTo(name))
            imgui.set_item_tooltip("Go to its arena")
        bout = game.cast().bout
        if bout is None:
            imgui.text_wrapped("There is no boss in this room. Choose one to go to its arena.")
            return
        self._fire(bout)
        self._state(bout)
        self._history()
        self._choice()

    def _fire(self, b: Bout) -> None:
        bench, ai = self.bench, self.bench.game.state.cheats.ai
        imgui.separator_text("Fire")
        if imgui.checkbox("AI", ai)[0]:
            bench.game.send(SetCheat("ai", not ai))
        bench.mark("AI")
        imgui.same_line()
        changed, loop = imgui.checkbox("Loop", self._will_loop or bool(bench.rehearsal.looping))
        bench.mark("Loop")
        imgui.same_line()
        if bench.button("Tune this boss"):
            bench.point_to(f"bosses.{b.me.kind}.boss")
        self._will_loop = loop and not bench.rehearsal.looping
        if changed and bench.rehearsal.looping:
            bench.rehearsal.loop(bench.game, "")
        for name in flow([*b.kit.skills, *b.kit.sequences]):
            if (pressed := bench.button(name)) and loop:
                bench.rehearsal.loop(bench.game, b.full_id(name))
            elif pressed:
                bench.game.send(Fire(b.full_id(name)))
            skill = b.kit.skills.get(name)
            imgui.set_item_tooltip(
                f"{skill.name}: {', '.join([skill.category, *skill.tags])}\n{skill.note}" if skill else "A sequence"
            )

    def _state(self, b: Bout) -> None:
        bench, me = self.bench, b.me
        imgui.separator_text("State")
        for name, value, low, high in (("phase", me.phase, 1, len(b.kit.phases)), ("hp", me.hp, 0, b.kit.kind.hp)):
            changed, value = imgui.slider_int(f"{name}##boss", value, low, high)
            bench.mark(f"boss {name}")
            if changed:
                bench.game.send(SetBoss(phase=value) if name == "phase" else SetBoss(hp=value))
        for name, resource in b.kit.resources.items():
            changed, level = imgui.slider_float(f"{name}##boss", resources.level(b, name), 0, resource.max, "%.0f")
            bench.mark(f"boss {name}")
            if changed:
                bench.game.send(SetBoss(resource=(name, level)))
        doing = f"{me.skill.skill}: {STAGES[me.performance.stage]}" if me.skill and me.performance else "between skills"
        imgui.text(f"{'staggered' if me.stagger else doing}, poise {skills.poise(b)}")
        if me.window and (window := windows.of(b, me.window)):
            length = max(1, window_length(window, b.scene.content.rules.difficulty))
            left = length - me.window.clock
            label = f"{window.weak_point} ×{window.multiplier:g}, {left * DT:.2f} s"
            imgui.progress_bar(left / length, ImVec2(-1, 0), label)
        elif bench.button("Open manual window"):
            bench.game.send(OpenWindow())

    def _history(self) -> None:
        imgui.separator_text("Last skills")
        for each in self.history:
            length = f" for {(each.end - each.start) * DT:.1f} s" if each.end else ""
            answered = f"countered by {', '.join(each.answers)}" if each.answers else "not countered"
            outcome = f"{length}: {each.ending}, {answered}" if each.ending else ""
            imgui.text_wrapped(f"{each.start * DT:.1f} s {each.skill.partition('.')[2]}{outcome}")

    def _choice(self) -> None:
        imgui.separator_text("Latest choice")
        for each in self.last_draw.candidates if self.last_draw else ():
            if each.passed_over:
                imgui.text_disabled(f"{each.id}: {each.passed_over}")
            else:
                chosen = self.last_draw and self.last_draw.chosen == each.id
                imgui.text(f"{each.id}: {each.chance:.0%}{', chosen' if chosen else ''}")


PANEL = BossWindow
