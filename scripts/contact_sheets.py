"""Draws every clip of every rig as a row of poses, and every level, boss phase and skill, for looking over."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from art.capture_window import CaptureWindow
from PIL import Image, ImageDraw

from game.schema.content import Content
from game.schema.declare import DT
from game.schema.forms import SKILL_SLOTS
from game.schema.level import Level, LevelObject
from game.sim.animation.mixer import Mixer, Track
from game.sim.effects.area import Zone
from game.sim.hits import active_hitboxes
from game.sim.state.actor import Actor
from game.view.rig_renderer import DrawnActor, RigRenderer
from game.view.sprite_batch import NO_TINT, SpriteBatch, tint_of

CLIP_SHARES = (0.03, 0.18, 0.3, 0.45, 0.55, 0.68, 0.85)  # Shares of a clip.
CELL = 125  # Pixels.
COLUMNS = 2


def _clip_row(studio: CaptureWindow, content: Content, rig: str, clip: str, cell: float) -> Image.Image:
    """`cell` is the side of a pose's square, in tiles."""
    window, library = studio.window, studio.picture.screen.textures
    batch, puppets = SpriteBatch(window.ctx), RigRenderer(library)
    puppets.use(content)
    form = content.forms.get(clip.partition("_")[0]) if "_" in clip and rig == "player" else None
    worn, floor = form or next(iter(content.forms.values())), cell * 0.14
    for index, share in enumerate(CLIP_SHARES):
        mixer, track = Mixer.playing("idle", 2), Track(clip, 1.0, share * content.clips[rig].clips[clip].frames)
        mixer.layers[bool(form)].tracks, mixer.layers[bool(form)].weight = [track], 1.0
        figure = DrawnActor(Actor(x=0, y=0, id=0, hp=1, mixer=mixer), rig, (index + 0.5) * cell, floor)
        puppets.add(batch, figure, mixer, 1.0, worn.icon, tint_of(worn.accent) if rig == "player" else NO_TINT)
    batch.add_stretched(library.fill, (0, floor - cell / CELL, cell * len(CLIP_SHARES), floor))
    window.clear((240, 232, 212))
    batch.draw(library.texture, (0, 0, window.width * cell / CELL, window.height * cell / CELL))
    row = studio.grab().crop((0, window.height - CELL, CELL * len(CLIP_SHARES), window.height))
    ImageDraw.Draw(row).text((3, 2), f"{rig} {clip}", "black")
    return row


def _grid(pictures: list[Image.Image], columns: int = COLUMNS) -> Image.Image:
    width, height = pictures[0].size
    sheet = Image.new("RGB", (width * columns, height * -(-len(pictures) // columns)), "white")
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % columns * width, index // columns * height))
    return sheet


def clips(studio: CaptureWindow, folder: Path, names: list[str]) -> None:
    content = studio.game.content
    bodies = {kind.rig: kind.body for kind in content.enemies.values()}
    bodies |= {kit.rig: kit.body for kit in content.bosses.values()}
    for rig, timing in content.clips.items():
        if names and rig not in names:
            continue
        body = bodies.get(rig, content.movement.body)
        rows = [
            _clip_row(studio, content, rig, clip, max(body.width, body.height) * 1.6 + 0.9) for clip in timing.clips
        ]
        _grid(rows).save(folder / f"clips-{rig}.png")


def _phases(studio: CaptureWindow) -> Iterator[Image.Image]:
    """The first attack of each phase of the boss."""
    game = studio.game
    boss_ctx = game.context().nearest_boss_context()
    for phase in boss_ctx.definition.phases if boss_ctx else ():
        boss = game.state.room.nearest_boss()
        if boss_ctx and boss and (wound := boss.hp - int(boss_ctx.definition.hp * phase.threshold)) > 0:
            studio.play(f"!hurt {wound} boss;60", frame_every=60)
        for _ in studio.ticks("1800"):
            if any(danger.source.use for danger in active_hitboxes(game.context())):
                break
        studio.picture.forget()
        studio.play("5")
        yield studio.photograph()


def _level_views(studio: CaptureWindow, level: Level) -> Iterator[Image.Image]:
    """A view from each object that is a screen or more from those already seen."""
    seen: list[LevelObject] = []
    for thing in level.objects:
        if all(abs(thing.x - other.x) > 24 or abs(thing.y - other.y) > 11 for other in seen):
            seen.append(thing)
            studio.play(
                f"!teleport {min(level.width - 5, max(5, thing.x - 2))} {thing.y + 0.1};1 interact;1;1 interact"
            )
            studio.picture.forget()
            yield studio.photograph()


def rooms(studio: CaptureWindow, folder: Path, names: list[str]) -> None:
    for name, level in studio.game.content.levels.items():
        if name in names or not names:
            studio.play(f"!level {name};!god on;2;1 interact;2")
            _grid([*_phases(studio)] or [*_level_views(studio, level)] or [studio.photograph()]).save(
                folder / f"level-{name}.png"
            )


def _skill(studio: CaptureWindow, name: str, start: str) -> Image.Image:
    """A few ticks after it first can hurt, or a while in if it never can."""
    studio.play(f"!restart;!god on;!infinite on;!give soul 99;!ai off;2;{start}", frame_every=999)
    for waited, _ in enumerate(studio.ticks("240")):
        tick = studio.game.context()
        if any(danger.source.use for danger in active_hitboxes(tick)) or (
            waited > 100 and not tick.world.entities_of(Zone)
        ):
            break
        studio.picture.feedback.advance(DT)
    studio.picture.camera.cut()
    studio.play("8", frame_every=4)
    picture = studio.photograph().reduce(2)
    ImageDraw.Draw(picture).text((220, 8), name, "black", stroke_width=2, stroke_fill="white")
    return picture


def skills(studio: CaptureWindow, folder: Path, names: list[str]) -> None:
    content = studio.game.content
    for boss, kit in content.bosses.items():
        if boss in names or not names:
            studio.play(f"!level {boss};1")
            shots = [_skill(studio, skill, f"40 right;!fire {boss}.{skill}") for skill in kit.skills]
            _grid(shots, 3).save(folder / f"skills-{boss}.png")
    if "player" in names or not names:
        studio.play("!level gym;1")
        forms = {name: f"1 form{number};50" for number, name in enumerate(content.forms, 1)}
        shots = [
            _skill(studio, f"{name} {slot}", f"{worn};1 {slot}") for name, worn in forms.items() for slot in SKILL_SLOTS
        ]
        _grid(shots, 3).save(folder / "skills-player.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the pictures go")
    parser.add_argument("names", nargs="*", metavar="NAME", help="rigs and levels; all if none is named")
    parser.add_argument("--project", type=Path, metavar="DIR")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    opened = CaptureWindow(args.project)
    clips(opened, args.folder, args.names)
    rooms(opened, args.folder, args.names)
    skills(opened, args.folder, args.names)
