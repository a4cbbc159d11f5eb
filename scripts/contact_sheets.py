"""Draws every clip of every rig as a row of poses, and every level, boss phase and skill, for looking over."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from art.capture_window import CaptureWindow
from PIL import Image, ImageDraw

from game.builtin.area import Zone
from game.schema.content import Content
from game.schema.content_keys import attack_id
from game.schema.declare import DT
from game.schema.level import Level, LevelObject
from game.sim.animation.mixer import Mixer, Track
from game.sim.hits import active_hitboxes
from game.sim.state.actor import Actor
from game.view.rig_renderer import DrawnActor, RigRenderer
from game.view.sprite_batch import NO_TINT, SpriteBatch, tint_of

CLIP_SHARES = (0.03, 0.18, 0.3, 0.45, 0.55, 0.68, 0.85)  # Shares of a clip.
CELL = 125  # Pixels.
COLUMNS = 2


def _clip_row(capture: CaptureWindow, content: Content, rig: str, clip: str, cell: float) -> Image.Image:
    """Draws a row of poses from one clip. `cell` is the side of each pose's square, in tiles."""
    window = capture.window
    textures = capture.renderer.screen.textures
    batch = SpriteBatch(window.ctx)
    rig_renderer = RigRenderer(textures)
    rig_renderer.set_content(content)
    form = content.forms.get(clip.partition("_")[0]) if "_" in clip and rig == "player" else None
    form_worn = form or next(iter(content.forms.values()))
    floor = cell * 0.14
    for index, share in enumerate(CLIP_SHARES):
        mixer = Mixer.playing("idle", 2)
        track = Track(clip, 1.0, share * content.clips[rig].clips[clip].frames)
        mixer.layers[bool(form)].tracks = [track]
        mixer.layers[bool(form)].weight = 1.0
        drawn = DrawnActor(Actor(x=0, y=0, id=0, hp=1, mixer=mixer), rig, (index + 0.5) * cell, floor)
        rig_renderer.add(
            batch, drawn, mixer, 1.0, form_worn.icon, tint_of(form_worn.accent) if rig == "player" else NO_TINT
        )
    batch.add_stretched(textures.fill, (0, floor - cell / CELL, cell * len(CLIP_SHARES), floor))
    window.clear((240, 232, 212))
    batch.draw(textures.atlas, (0, 0, window.width * cell / CELL, window.height * cell / CELL))
    row = capture.grab().crop((0, window.height - CELL, CELL * len(CLIP_SHARES), window.height))
    ImageDraw.Draw(row).text((3, 2), f"{rig} {clip}", "black")
    return row


def _grid(images: list[Image.Image], columns: int = COLUMNS) -> Image.Image:
    width, height = images[0].size
    sheet = Image.new("RGB", (width * columns, height * -(-len(images) // columns)), "white")
    for index, image in enumerate(images):
        sheet.paste(image, (index % columns * width, index // columns * height))
    return sheet


def clips(capture: CaptureWindow, folder: Path, names: list[str]) -> None:
    content = capture.game.content
    bodies = {kind.rig: kind.body for kind in content.enemies.values()}
    bodies |= {boss_def.rig: boss_def.body for boss_def in content.bosses.values()}
    for rig, timing in content.clips.items():
        if names and rig not in names:
            continue
        body = bodies.get(rig, content.movement.body)
        rows = [
            _clip_row(capture, content, rig, clip, max(body.width, body.height) * 1.6 + 0.9) for clip in timing.clips
        ]
        _grid(rows).save(folder / f"clips-{rig}.png")


def _phases(capture: CaptureWindow) -> Iterator[Image.Image]:
    """Yields a screenshot of the first attack of each phase of the boss."""
    game = capture.game
    boss_ctx = game.context().nearest_boss_context()
    for phase in boss_ctx.definition.phases if boss_ctx else ():
        boss = game.state.room.nearest_boss()
        if boss_ctx and boss and (damage := boss.hp - int(boss_ctx.definition.hp * phase.threshold)) > 0:
            capture.play(f"!hurt {damage} boss;60", frame_every=60)
        for _ in capture.ticks("1800"):
            if any(hitbox.source.use for hitbox in active_hitboxes(game.context())):
                break
        capture.renderer.forget()
        capture.play("5")
        yield capture.screenshot()


def _level_views(capture: CaptureWindow, level: Level) -> Iterator[Image.Image]:
    """Yields a screenshot at each level object that is a screen or more from those already shown."""
    seen: list[LevelObject] = []
    for level_object in level.objects:
        if all(abs(level_object.x - other.x) > 24 or abs(level_object.y - other.y) > 11 for other in seen):
            seen.append(level_object)
            x = min(level.width - 5, max(5, level_object.x - 2))
            capture.play(f"!teleport {x} {level_object.y + 0.1};1 interact;1;1 interact")
            capture.renderer.forget()
            yield capture.screenshot()


def rooms(capture: CaptureWindow, folder: Path, names: list[str]) -> None:
    for name, level in capture.game.content.levels.items():
        if name in names or not names:
            capture.play(f"!level {name};!god on;2;1 interact;2")
            _grid([*_phases(capture)] or [*_level_views(capture, level)] or [capture.screenshot()]).save(
                folder / f"level-{name}.png"
            )


def _skill(capture: CaptureWindow, name: str, start: str) -> Image.Image:
    """A screenshot of a skill a few ticks after it can first hurt, or a while in if it never can."""
    capture.play(f"!restart;!god on;!infinite on;!give soul 99;!ai off;2;{start}", frame_every=999)
    for waited, _ in enumerate(capture.ticks("240")):
        tick = capture.game.context()
        if any(hitbox.source.use for hitbox in active_hitboxes(tick)) or (
            waited > 100 and not tick.world.entities_of(Zone)
        ):
            break
        capture.renderer.feedback.advance(DT)
    capture.renderer.camera.cut()
    capture.play("8", frame_every=4)
    image = capture.screenshot().reduce(2)
    ImageDraw.Draw(image).text((220, 8), name, "black", stroke_width=2, stroke_fill="white")
    return image


def skills(capture: CaptureWindow, folder: Path, names: list[str]) -> None:
    content = capture.game.content
    for boss, boss_def in content.bosses.items():
        if boss in names or not names:
            capture.play(f"!level {boss};1")
            shots = [_skill(capture, skill, f"40 right;!fire {attack_id(boss, skill)}") for skill in boss_def.skills]
            _grid(shots, 3).save(folder / f"skills-{boss}.png")
    if "player" in names or not names:
        capture.play("!level gym;1")
        forms = {name: f"1 form{number};50" for number, name in enumerate(content.forms, 1)}
        shots = [
            _skill(capture, f"{name} {slot}", f"{switch_form};1 {slot}")
            for name, switch_form in forms.items()
            for slot in ("soul", "spirit1", "spirit2")
        ]
        _grid(shots, 3).save(folder / "skills-player.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the pictures go")
    parser.add_argument("names", nargs="*", metavar="NAME", help="rigs and levels; all if none is named")
    parser.add_argument("--project", type=Path, metavar="DIR")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    capture_window = CaptureWindow(args.project)
    clips(capture_window, args.folder, args.names)
    rooms(capture_window, args.folder, args.names)
    skills(capture_window, args.folder, args.names)
