"""Checks rigs, and the images and sounds that content names. Every problem is a warning, since the game still runs."""

from collections.abc import Iterator
from pathlib import Path

from game.loading.plugins.declarations import problem_at
from game.loading.problems import BadInput, Problem, suggest
from game.schema.content import Content
from game.schema.feedback import Feedback
from game.schema.forms import Form
from game.schema.memo import cache_by_identity
from game.schema.moods import DEFAULT
from game.schema.rigs import Rig

# The sprites that the view asks for by itself, by sheet.
REQUIRED_SPRITES = {
    "effects": "drop fade gloom glow halo parryable perfect_only slash star thrust unblockable weak_point whirl",
    "ground": "depths plank ripple rope slab stilt thorns "
    + " ".join(f"{stroke}{variety}" for stroke in ("edge", "grass", "turf") for variety in range(4)),
    "hud": "bar circle disc gourd key life panel",
    "looks": "flame",
    "things": "bars coin door flame hatching pickup save_point sign",
}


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
        for part, changes in (("turn", pose.turn), ("x", pose.x), ("y", pose.y)):
            named += [(each, f"poses.{name}.{part}.{each}") for each in sorted(changes.keys() - rig.bones.keys())]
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
    icons = {f"forms.{name}.icon": form.icon for name, form in content.folder("forms", Form).items()}
    yield from (("icons", icon, key) for key, icon in icons.items())
    for name, rig in content.folder("rigs", Rig).items():
        for bone, each in rig.bones.items():
            if each.sprite and "{icon}" in each.sprite:
                yield from ((rig.sheet, each.sprite.replace("{icon}", icon), key) for key, icon in icons.items())
            elif each.sprite:
                yield rig.sheet, each.sprite, f"rigs.{name}.bones.{bone}.sprite"
    for key, effect in content.effects.items():
        if look := getattr(effect, "look", None):
            yield "looks", look, f"{key}.look"
    for name, preset in content.folder("feedback", Feedback).items():
        for burst, particles in preset.particles.items():
            yield "effects", particles.sprite, f"feedback.{name}.particles.{burst}.sprite"
    for name, mood in content.tables["moods"].items():
        yield from (("dressing", each.id, f"moods.{name}.dressing.{each.id}") for each in mood.dressing)
        if mood.weather:
            yield "effects", mood.weather.sprite, f"moods.{name}.weather.sprite"


def file_problems(root: Path, content: Content) -> Iterator[Problem]:
    """Checks the image and sound files. It opens them all, so `trisoul check` calls it and loading does not."""
    from game.loading import art  # Pillow is slow to import.

    sheets = {}
    broken = set()
    for name in art.sheet_names(root):
        try:
            sheets[name] = art.read_sheet(root, name)[0].sprites
        except BadInput as bad:
            broken.add(name)
            yield from bad.problems
    for sheet, sprite, key in _sprites(content):
        if sheet not in broken and sprite not in (known := sheets.get(sheet, {})):
            yield _warning(f"{art.SHEETS}/{sheet}.json has no sprite {sprite!r}. {suggest(sprite, known)}", key)
    for sheet, names in REQUIRED_SPRITES.items():
        if sheet not in broken and (missing := [name for name in names.split() if name not in sheets.get(sheet, {})]):
            message = f"The game draws {', '.join(map(repr, missing))} from this sheet. Add what is missing."
            yield Problem(message, file=f"{art.SHEETS}/{sheet}.json", severity="warning")
    moods = content.tables["moods"]
    presets = content.folder("feedback", Feedback)
    sounds = {f"feedback.{name}.sound.name": each.sound.name for name, each in presets.items() if each.sound}
    images = {}
    for name, mood in moods.items():
        sounds |= {f"moods.{name}.{use}": track for use in ("music", "boss_music") if (track := getattr(mood, use))}
        images[f"moods.{name}.ground.image"] = mood.ground.image
        images |= {f"moods.{name}.layers.{layer.id}": layer.id for layer in mood.layers}
    for wanted, read in ((sounds, art.read_sound), (images, art.read_backdrop)):
        for name, key in {name: key for key, name in wanted.items()}.items():
            try:
                read(root, name)
            except BadInput as bad:
                (problem,) = bad.problems
                is_missing = not (root / problem.file).exists()
                yield _warning(f"{problem.file}: {problem.message}", key) if is_missing else problem
