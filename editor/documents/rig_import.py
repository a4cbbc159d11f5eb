"""Makes a rig, its clips and an enemy to try it on, from a file or an export of Aseprite's or from a plain image."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from editor.documents.toml_writer import update_toml
from game.loading.art import SHEETS
from game.loading.aseprite import Export, PixelRect, Tag
from game.loading.checks.enemies import FOE_CLIPS
from game.loading.problems import BadInput
from game.loading.project import Project
from game.loading.sheets import SUFFIXES, Sheet, SheetFiles, cut_sheet, read_sheet_files, sheet_files
from game.schema.camera import CameraSettings
from game.schema.content import Content, Document
from game.schema.file_types import file_of
from game.schema.rigs import Rig
from game.schema.sheets import Grid, Pivot, SheetSettings

IMPORTED_SUFFIXES = *SUFFIXES, ".png"
FRAME_RATE = 30.0
USUAL_HEIGHT = 1.5  # Tiles. A new sheet is scaled to about this.
PLAYED_ONCE = "hurt", "death"
# What artists call the tags of the clips that the game asks for.
OTHER_NAMES = {
    "idle": ("stand",),
    "move": ("walk", "run", "fly"),
    "run": ("walk", "move"),
    "hurt": ("hit", "damage"),
    "death": ("die", "dead"),
    "jump_rise": ("jump",),
    "jump_fall": ("fall", "jump"),
}


class Animation(NamedTuple):
    """A tag, or all the frames of a sheet that has no tags."""

    tag: Tag
    seconds: list[float]  # Of each frame, in the order of play.
    hit_frames: range  # Of those, the ones in which a hitbox slice shows.
    hitbox: Document | None


class RigImport(NamedTuple):
    files: dict[str, str | bytes]  # By their paths in the project.
    advice: str


def name_from(text: str) -> str:
    """A tag's or a file's name as an id."""
    return re.sub(r"\W+", "_", text).strip("_").lower()[:60] or "unnamed"


def import_rig(project: Project, content: Content, name: str, source: Path, grid: Grid | None = None) -> RigImport:
    """Importing again replaces the art and adds clips for new tags. It changes nothing that has been tuned."""
    if (rig := content.folder("rigs", Rig).get(name)) and not any(it.plays_frames for it in rig.bones.values()):
        remedy = "Choose another name, or delete that file to replace it and keep its clips' timing."
        raise BadInput(f"{project.file_of(f'rigs.{name}')} is a rig of bones, and is left as it is. {remedy}")
    all_settings = content.folder("art", SheetSettings)
    taken = sheet_files(project.root, all_settings)
    source_files = _read_source(source)
    is_in_place = source.resolve().parent == (project.root / SHEETS).resolve()
    sheet_name = source.stem if is_in_place else rig.sheet if rig else _unused_sheet_name(project, name, taken)
    art_files = {} if is_in_place else _art_files(source, source_files, sheet_name)
    if (old := taken.get(sheet_name)) and not is_in_place:
        _refuse_to_lose(project.root, old, art_files, source)
    settings = all_settings.get(sheet_name) or _first_settings(source_files, content, grid)
    if grid and settings.grid and (grid.width, grid.height) != (settings.grid.width, settings.grid.height):
        remedy = "Change it there, with the `frames` of the rig's clips, or choose another name."
        raise BadInput(f"{project.file_of(f'art.{sheet_name}')} has another grid. {remedy}")
    sheet = cut_sheet(source_files, settings)
    animations = dict(_animations(sheet, source_files))
    old_documents = project.sources.documents
    documents = _rig_documents(name, sheet_name, animations, old_documents)
    documents[f"art.{sheet_name}"] = old_documents.get(f"art.{sheet_name}") or _settings_document(settings)
    width, height = sheet.sprites["0"][2:4]
    advice = f"The sheet {sheet_name} has {len(sheet.durations)} frames, and the first is {width} × {height} pixels."
    clips_by_tag: dict[str, list[str]] = {}
    for clip, motion in documents[f"rigs.{name}"]["clips"].items():
        clips_by_tag.setdefault(motion.get("tag", "All frames"), []).append(clip)
    advice += "".join(f"\n  {tag}: {', '.join(clips)}" for tag, clips in clips_by_tag.items())
    if name not in content.clips and name not in content.foes:
        documents[f"enemies.{name}"] = _enemy_document(name, sheet, _drawn_part(sheet, source_files, 0), animations)
        advice += f'\nSpawn the enemy {name} to see it, or give any foe `rig = "{name}"`.'
    elif boxes := [f"{clip} has box = {it.hitbox}" for clip, it in animations.items() if it.hitbox]:
        advice += f"\nFrom its slices, {'; '.join(boxes).replace(chr(39), '').replace(':', ' =')}."
    texts = {
        project.file_of(key): update_toml(project.sources.texts.get(key, ""), document, file_of(key))
        for key, document in documents.items()
        if document != old_documents.get(key)
    }
    return RigImport({**art_files, **texts}, advice)


def _refuse_to_lose(root: Path, old: str, art_files: dict[str, str | bytes], source: Path) -> None:
    if old not in art_files:
        raise BadInput(f"The rig is drawn from {old}, which is another kind of file. Delete that first.")
    for file, data in art_files.items():
        if (
            (path := root / file).exists()
            and path.read_bytes() != data
            and path.stat().st_mtime > source.stat().st_mtime
        ):
            raise BadInput(
                f"{file} is newer than {source.name}, and is left as it is. Import {old} itself, or delete it."
            )


def _unused_sheet_name(project: Project, name: str, taken: dict[str, str]) -> str:
    names = (name, *(f"{name}_{number}" for number in range(2, 1000)))
    return next(it for it in names if it not in taken and not (project.root / SHEETS / f"{it}.png").exists())


def _read_source(source: Path) -> SheetFiles:
    if source.suffix.lower() not in IMPORTED_SUFFIXES or not source.is_file():
        raise BadInput(f"{source} is not a file that ends in {', '.join(IMPORTED_SUFFIXES)}.")
    try:
        files = read_sheet_files(source.parent, source.name)
        if files.index and not isinstance(files.index, Export):
            raise BadInput(f"{source} is not an export of Aseprite's. Use File > Export Sprite Sheet with JSON Data.")
        cut_sheet(files, SheetSettings())
    except BadInput as bad:
        raise BadInput([replace(problem, severity="error") for problem in bad.problems]) from None
    return files


def _art_files(source: Path, files: SheetFiles, name: str) -> dict[str, str | bytes]:
    image = f"{name}.png"
    if files.image_file == files.file:
        return {f"{SHEETS}/{name}{source.suffix.lower()}": source.read_bytes()}
    index = re.sub(rb'("image"\s*:\s*")(?:[^"\\]|\\.)*', lambda found: found[1] + image.encode(), source.read_bytes())
    return {f"{SHEETS}/{image}": (source.parent / files.image_file).read_bytes(), f"{SHEETS}/{name}.json": index}


def _first_settings(files: SheetFiles, content: Content, grid: Grid | None) -> SheetSettings:
    """Scales the first frame to a usual height, and stands it on its lowest pixels."""
    if files.index is None and grid is None:
        side = min(files.image.size)
        grid = Grid(width=side, height=side)  # A strip of squares.
    sheet = cut_sheet(files, SheetSettings(grid=grid if files.index is None else None))
    drawn = _drawn_part(sheet, files, 0)
    usual = 2.0 ** max(3, round(math.log2(max(1, drawn.h) / USUAL_HEIGHT)))
    x, y = sheet.pivots[0]
    return SheetSettings(
        pixels_per_tile=float(content.one("camera", CameraSettings).pixels_per_tile or usual),
        pivot=Pivot(x=float(x), y=float(drawn.y + drawn.h if drawn.h else y)),
        grid=grid if files.index is None else None,
    )


def _drawn_part(sheet: Sheet, files: SheetFiles, frame: int) -> PixelRect:
    """The box on a frame's canvas round all that is not transparent."""
    left, top, width, height, pivot_x, pivot_y = sheet.sprites[str(frame)]
    x0, y0, x1, y1 = files.image.crop((left, top, left + width, top + height)).getbbox() or (0, 0, 0, 0)
    x, y = sheet.pivots[frame]
    return PixelRect(x1 - x0, y1 - y0, round(x - pivot_x) + x0, round(y - pivot_y) + y0)


def _settings_document(settings: SheetSettings) -> Document:
    document: Document = {"pixels_per_tile": settings.pixels_per_tile, "pixel_art": True}
    if pivot := settings.pivot:
        document["pivot"] = {"x": pivot.x, "y": pivot.y}
    if grid := settings.grid:
        document["grid"] = {"width": grid.width, "height": grid.height}
    return document


def _animations(sheet: Sheet, files: SheetFiles) -> Iterator[tuple[str, Animation]]:
    """A tag is an attack if a slice called `hit…` has a key in it, or shows in it and the tag is called an attack."""
    plain_names = {*OTHER_NAMES, *(name for others in OTHER_NAMES.values() for name in others)}
    names: list[str] = []
    last_drawn = next((it for it in reversed(range(len(sheet.durations))) if _drawn_part(sheet, files, it).w), 0)
    for tag in sheet.tags.values() or [Tag("", 0, last_drawn)]:
        numbers, name = tag.frame_numbers(), name_from(tag.name or "idle")
        names.append(name)
        hit_frames, hitbox = range(0), None
        for each in (each for each in sheet.slices if each.name.lower().startswith("hit") and name not in plain_names):
            keys = [each.key_at(number) for number in numbers]
            if shown := [
                (index, key) for index, key in enumerate(keys) if key and (tag.first <= key.frame or "attack" in name)
            ]:
                (first, key), (last, _) = shown[0], shown[-1]
                hit_frames, hitbox = range(first, last + 1), _box(sheet, numbers[first], key.bounds)
        seconds = [sheet.durations[number] / 1000 for number in numbers]
        yield name + f"_{names.count(name)}" * (names.count(name) > 1), Animation(tag, seconds, hit_frames, hitbox)


def _box(sheet: Sheet, frame: int, bounds: PixelRect) -> Document:
    x, y = sheet.pivots[frame]
    pixels = {"x": bounds.x + bounds.w / 2 - x, "y": y - bounds.y - bounds.h / 2, "width": bounds.w, "height": bounds.h}
    box = {side: round(length / sheet.pixels_per_tile, 3) for side, length in pixels.items()}
    return box | {side: max(0.1, min(12.0, box[side])) for side in ("width", "height")}


def _animation_for(clip: str, animations: dict[str, Animation], is_attack: bool) -> Animation:
    """The one with the clip's name, or with the end of it, or else the nearest in kind."""
    words = clip.split("_")
    names = [*("_".join(words[start:]) for start in range(len(words))), *OTHER_NAMES.get(clip, ())]
    names += [name for name, it in animations.items() if is_attack and (it.hitbox or "attack" in name)]
    return next((animations[name] for name in (*names, "idle") if name in animations), next(iter(animations.values())))


def _rig_documents(
    name: str, sheet: str, animations: dict[str, Animation], old: dict[str, Document]
) -> dict[str, Document]:
    clips = old.get(f"clips.{name}") or {"frame_rate": FRAME_RATE, "clips": {}}
    layers = {"layers": [{"id": "body"}, {"id": "arms"}]} if name == "player" else {}
    rig = old.get(f"rigs.{name}") or {"sheet": sheet, **layers, "bones": {"body": {"plays_frames": True}}}
    timings, motions = dict(clips["clips"]), dict(rig.get("clips", {}))
    for clip in dict.fromkeys([*timings, *(FOE_CLIPS if name != "player" else ()), *animations]):
        animation = _animation_for(clip, animations, "open" in timings.get(clip, {}).get("events", ()))
        timings.setdefault(clip, _timing(clip, animation, clips["frame_rate"]))
        motions.setdefault(clip, _motion(animation))
    return {f"clips.{name}": clips | {"clips": timings}, f"rigs.{name}": rig | {"clips": motions}}


def _timing(clip: str, animation: Animation, frame_rate: float) -> Document:
    def frames(count: int | None) -> float:
        return min(1000, round(sum(animation.seconds[:count]) * frame_rate))

    timing: Document = {"frames": max(1, frames(None)), "fade": 0.0}
    if hits := animation.hit_frames:
        return timing | {"events": {"open": frames(hits.start), "close": frames(hits.stop)}}
    return timing | ({"loop": True} if animation.tag.loops and clip not in PLAYED_ONCE else {})


def _motion(animation: Animation) -> Document:
    motion: Document = {"tag": animation.tag.name} if animation.tag.name else {"frames": animation.tag.frame_numbers()}
    if hits := animation.hit_frames:
        motion["stages"] = {"windup": max(0, hits.start - 1), "active": hits.start, "recovery": hits.stop}
    return motion


def _enemy_document(name: str, sheet: Sheet, bounds: PixelRect, animations: dict[str, Animation]) -> Document:
    """It has an attack for each tag with a hitbox. Its body is a slice called `body` or `hurtbox`, or else `bounds`."""
    with suppress(StopIteration):
        bounds = next(it.keys[0].bounds for it in sheet.slices if it.keys and it.name.lower() in ("body", "hurtbox"))
    body = _box(sheet, 0, bounds)
    attacks = [_attack(clip, it) for clip, it in animations.items() if it.hitbox and clip not in FOE_CLIPS]
    reach = max((it.hitbox["x"] + it.hitbox["width"] / 2 for it in animations.values() if it.hitbox), default=1.0)
    fighting = {
        "patrolling": {"saw_target": "pursuit"},
        "pursuit": {"killed_target": "default", "reach_target": "attacking", "lose_target": "default"},
        "attacking": {"killed_target": "default", "without_attack_range": "pursuit"},
    }
    return {
        "name": name.replace("_", " ").title(),
        "rig": name,
        "hp": 12,
        "geo": 2,
        "default_state": "patrolling",
        "body": {"width": body["width"], "height": body["height"]},
        "gait": {"patrol_speed": 1.5, "pursuit_speed": 3.5, "gravity": 40.0},
        "senses": {
            "sight": 8.0,
            "angle": 150.0,
            "memory": 2.0,
            "attack_range": max(0.5, round(reach, 2)),
            "margin": 0.5,
        },
        **({"attacks": attacks, "machine": fighting} if attacks else {"machine": {}}),
    }


def _attack(clip: str, animation: Animation) -> Document:
    hits, seconds = animation.hit_frames, animation.seconds
    windup = max(0, hits.start - 1)
    stages = seconds[:windup], seconds[windup : hits.start], seconds[hits.start : hits.stop], seconds[hits.stop :]
    names = "telegraph", "windup", "active", "recovery"
    times = {stage: round(min(600.0, sum(each)), 3) for stage, each in zip(names, stages, strict=True)}
    strike = {"id": "edge", "type": "strike", "box": animation.hitbox}
    return {"id": clip, "cooldown": 1.0, "pattern": {"clip": clip, **times, "blow": {"damage": 1}, "effects": [strike]}}
