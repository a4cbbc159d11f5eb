"""Checks rigs, and the images and sounds that content names. Every problem is a warning, since the game still runs."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from game.loading.plugins.declarations import problem_at
from game.loading.problems import BadInput, Problem, suggest
from game.schema.camera import CameraSettings
from game.schema.content import Content
from game.schema.feedback import Feedback
from game.schema.forms import Form
from game.schema.memo import cache_by_identity
from game.schema.moods import DEFAULT, VARIETIES
from game.schema.rigs import Rig
from game.schema.sheets import SheetSettings

if TYPE_CHECKING:
    from game.loading.sheets import Sheet

USES_FILES = ("rigs.", "clips.", "feedback.", "moods")
USES_NUMBERS_OF: tuple[str, ...] = ("rigs.", "clips.")


def _warning(message: str, key: str) -> Problem:
    return Problem(message, key, severity="warning")


def rig_problems(content: Content) -> Iterator[Problem]:
    rigs = content.folder("rigs", Rig)
    for name, clips in content.clips.items():
        if (rig := rigs.get(name)) is None:
            if f"rigs.{name}" not in content.documents:
                yield _warning(f"There is no content/rigs/{name}.toml, so a placeholder shows.", f"clips.{name}")
            continue
        borrowed_rig = rigs.get(rig.borrows.rig) if rig.borrows else None
        if rig.borrows and not borrowed_rig:
            remedy = suggest(rig.borrows.rig, rigs)
            yield _warning(f"There is no rig {rig.borrows.rig!r}. {remedy}", f"rigs.{name}.borrows.rig")
        for clip in clips.clips:
            if clip not in rig.clips and not (borrowed_rig and clip in borrowed_rig.clips):
                yield _warning(f"The clip {clip} has no motion in the rig {name}. Add one.", f"rigs.{name}.clips")
        yield from _bone_and_motion_problems(f"rigs.{name}", rig, borrowed_rig)


@cache_by_identity
def _bone_and_motion_problems(key: str, rig: Rig, borrowed_rig: Rig | None) -> list[Problem]:
    return [*_bone_problems(rig, key), *_motion_problems(rig, borrowed_rig, f"{key}.clips")]


def _bone_problems(rig: Rig, key: str) -> Iterator[Problem]:
    earlier: list[str] = []
    for name, bone in rig.bones.items():
        if bone.parent and bone.parent not in earlier:
            remedy = suggest(bone.parent, earlier)
            yield _warning(f"No bone {bone.parent!r} comes before {name}. {remedy}", f"{key}.bones.{name}.parent")
        earlier.append(name)
    named = [(rig.sash, "sash"), *((layer.mask, f"layers.{layer.id}.mask") for layer in rig.layers)]
    for name, pose in rig.poses.items():
        for part in ("turn", "x", "y", "scale", "sprite"):
            unknown = sorted(getattr(pose, part).keys() - rig.bones.keys())
            named += [(each, f"poses.{name}.{part}.{each}") for each in unknown]
    for wanted, place in named:
        if wanted and wanted not in rig.bones:
            yield _warning(f"There is no bone {wanted!r}. {suggest(wanted, rig.bones)}", f"{key}.{place}")


def _motion_problems(rig: Rig, borrowed_rig: Rig | None, key: str) -> Iterator[Problem]:
    poses = rig.poses.keys() | (borrowed_rig.poses if borrowed_rig else ())
    for name, motion in rig.clips.items():
        for pose in sorted(set(motion.poses) - poses):
            yield _warning(f"There is no pose {pose!r}. {suggest(pose, poses)}", f"{key}.{name}.poses")
        if motion.at and (len(motion.at) != len(motion.poses) or list(motion.at) != sorted(motion.at)):
            yield _warning(f"{name}.at needs one time for each pose, in rising order.", f"{key}.{name}.at")
        if not (motion.poses or motion.tag or motion.frames):
            yield _warning(f"The clip {name} shows nothing. Give it `poses`, a `tag` or `frames`.", f"{key}.{name}")
        if (motion.tag or motion.frames) and not any(bone.plays_frames for bone in rig.bones.values()):
            yield _warning("No bone shows these frames. Set `plays_frames` on one.", f"{key}.{name}")


def frame_problems(content: Content, sheets: Mapping[str, "Sheet"]) -> Iterator[Problem]:
    """Names the tags and frames that rigs ask for, and that their sheets lack, and sheets at odd scales."""
    for name, rig in content.folder("rigs", Rig).items():
        names = {rig.sheet_of(bone) for bone, each in rig.bones.items() if each.plays_frames}
        if not names or not names.issubset(sheets):
            continue
        tags = [tag for each in sorted(names) for tag in sheets[each].tags]
        count = max(len(sheets[each].durations) for each in names)
        scales = {sheets[each].pixels_per_tile for each in names}
        whole_scale = content.one("camera", CameraSettings).pixels_per_tile
        if len(scales) > 1 or any(whole_scale % scale for scale in scales):
            wanted = f"the camera's, {whole_scale}" if whole_scale else "the same for all"
            message = (
                f"The pixels_per_tile of {' and '.join(sorted(names))} must be {wanted}, or pixels differ in size."
            )
            yield _warning(f"{message} Set it in content/art.", f"rigs.{name}.sheet")
        for clip, motion in rig.clips.items():
            key, where = f"rigs.{name}.clips.{clip}", f"The sheet {' and '.join(sorted(names))}"
            if motion.tag and motion.tag not in tags:
                yield _warning(f"{where} has no tag {motion.tag!r}. {suggest(motion.tag, tags)}", f"{key}.tag")
            elif motion.tag and name in content.clips and getattr(content.clips[name].clips.get(clip), "loop", False):
                for lacking in sorted(each for each in names if motion.tag not in sheets[each].tags):
                    yield _warning(f"The sheet {lacking} has no tag {motion.tag!r}, which loops. Add it.", f"{key}.tag")
            if (last := max(motion.frames, default=0)) >= count:
                yield _warning(f"{where} has no frame {last}. It has {count}, counted from 0.", f"{key}.frames")


def check(content: Content) -> Iterator[Problem]:
    yield from rig_problems(content)
    presets = content.folder("feedback", Feedback)
    for event in content.registry.classes["event"].values():
        if (
            (preset := event.feedback_preset)
            and preset not in presets
            and (plugin := content.registry.plugin_of(event))
        ):
            yield problem_at(plugin, event, f"There is no feedback {preset!r}. {suggest(preset, presets)}", "warning")
    if DEFAULT not in content.tables["moods"]:
        yield _warning(f"There is no mood {DEFAULT!r}, so most levels are on bare paper.", "moods")


def _sprites(content: Content) -> Iterator[tuple[str, str, str]]:
    """The sheet and name of each sprite that content names, and the key that names it."""
    icons = {f"forms.{name}.icon": form.icon for name, form in content.folder("forms", Form).items() if form.icon}
    yield from (("icons", icon, key) for key, icon in icons.items())
    for name, rig in content.folder("rigs", Rig).items():
        named = [(bone, it.sprite or "0" * it.plays_frames, f"bones.{bone}.sprite") for bone, it in rig.bones.items()]
        for pose, each in rig.poses.items():
            named += [(it, each.sprite[it], f"poses.{pose}.sprite.{it}") for it in each.sprite if it in rig.bones]
        for bone, sprite, place in named:
            if "{icon}" in sprite:
                yield from ((rig.sheet_of(bone), sprite.replace("{icon}", icon), key) for key, icon in icons.items())
            elif sprite:
                yield rig.sheet_of(bone), sprite, f"rigs.{name}.{place}"
    for key, name in content.hud.named_sprites().items():
        yield name.partition("/")[0], name.partition("/")[2], key
    for key, effect in content.effects.items():
        if look := getattr(effect, "look", None):
            yield "looks", look, f"{key}.look"
    for name, preset in content.folder("feedback", Feedback).items():
        for burst, particles in preset.particles.items():
            yield "effects", particles.sprite, f"feedback.{name}.particles.{burst}.sprite"
    for name, mood in content.tables["moods"].items():
        yield from (("dressing", each.id, f"moods.{name}.dressing.{each.id}") for each in mood.dressing)
        yield from (("foreground", each.id, f"moods.{name}.foreground.{each.id}") for each in mood.foreground)
        if (edging := mood.ground.edging) != "none":
            for part in (*(f"{edging}_{each}" for each in ("stone", "floor", "wall", "ceiling")), "overhang"):
                yield from (("edging", f"{part}{each}", f"moods.{name}.ground.edging") for each in range(VARIETIES))
        if mood.weather:
            yield "effects", mood.weather.sprite, f"moods.{name}.weather.sprite"


def _scenery_problems(
    content: Content, sheets: Mapping[str, Collection[str]], broken: Collection[str]
) -> Iterator[Problem]:
    known = [f"{sheet}/{sprite}" for sheet, sprites in sheets.items() for sprite in sprites]
    for level in content.levels.values():
        for obj in level.all("scenery"):
            if (name := obj.props.sprite) not in known and name.partition("/")[0] not in broken:
                message = f"{obj}: There is no sprite {name!r}. {suggest(name, known)}"
                yield Problem(message, file=level.file, severity="warning")


def file_problems(root: Path, content: Content) -> Iterator[Problem]:
    """Checks the image and sound files. It opens them all, so `trisoul check` calls it and loading does not."""
    from game.loading import art  # Pillow is slow to import.
    from game.loading.sheets import DEFAULT_SETTINGS, cut_sheet, read_sheet_files, sheet_files
    from game.loading.sounds import read_sound

    settings = content.folder("art", SheetSettings)
    files, whole_sheets = sheet_files(root, settings), {}
    for name, file in files.items():
        try:
            whole_sheets[name] = cut_sheet(read_sheet_files(root, file), settings.get(name, DEFAULT_SETTINGS))
        except BadInput as bad:
            yield from bad.problems
    for name in sorted(settings.keys() - files.keys()):
        yield _warning(f"There is no sheet {name}. Add its files, or a `grid` for a plain image.", f"art.{name}")
    yield from frame_problems(content, whole_sheets)
    sheets, broken = {name: sheet.sprites for name, sheet in whole_sheets.items()}, files.keys() - whole_sheets.keys()
    for sheet, sprite, key in _sprites(content):
        if sheet not in broken and sprite not in (known := sheets.get(sheet, {})):
            file = files.get(sheet, f"{art.SHEETS}/{sheet}.json")
            yield _warning(f"{file} has no sprite {sprite!r}. {suggest(sprite, known)}", key)
    yield from _scenery_problems(content, sheets, broken)
    moods = content.tables["moods"]
    presets = content.folder("feedback", Feedback)
    sounds = {f"feedback.{name}.sound.name": each.sound.name for name, each in presets.items() if each.sound}
    sounds |= {"hud.menus.sound": content.hud.menus.sound} if content.hud.menus.sound else {}
    images = {}
    for name, mood in moods.items():
        sounds |= {f"moods.{name}.{use}": track for use in ("music", "boss_music") if (track := getattr(mood, use))}
        images[f"moods.{name}.ground.image"] = mood.ground.image
        images |= {f"moods.{name}.layers.{layer.id}": layer.id for layer in mood.layers}
    for wanted, read in ((sounds, read_sound), (images, art.read_backdrop)):
        for name, key in {name: key for key, name in wanted.items()}.items():
            try:
                read(root, name)
            except BadInput as bad:
                (problem,) = bad.problems
                is_missing = not (root / problem.file).exists()
                yield _warning(f"{problem.file}: {problem.message}", key) if is_missing else problem
