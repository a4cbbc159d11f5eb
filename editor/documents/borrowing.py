"""Chooses the rigs, clips and feedback of a project that a new thing borrows until it has its own."""

from collections.abc import Mapping

from game.loading.checks.enemies import FOE_CLIPS
from game.loading.problems import BadInput, suggest
from game.schema.content import BossDef, Content
from game.schema.declare import BodySize
from game.schema.enemies import EnemyDef


def foe_rigs(content: Content) -> list[str]:
    return [name for name, it in content.clips.items() if it.clips.keys() >= set(FOE_CLIPS)]


def rig_and_body(
    content: Content, of_its_kind: Mapping[str, EnemyDef | BossDef], usual: BodySize, rig: str
) -> tuple[str, BodySize]:
    """The rig that is asked for, or else that of the foe whose size is nearest to `usual`, with a body that fits it."""
    rigs = foe_rigs(content)
    if rig and rig not in rigs:
        raise BadInput(f"There is no rig {rig!r} with the clips {', '.join(FOE_CLIPS)}. {suggest(rig, rigs)}")
    if not rigs:
        raise BadInput("The project has no rig for a foe. Bring one with `trisoul new rig NAME --from FILE`.")
    foes = (
        [foe for foe in content.foes.values() if foe.rig == rig]
        if rig
        else list((of_its_kind or content.foes).values())
    )
    if not foes:
        return rig or rigs[0], usual
    foe = min(foes, key=lambda it: abs(it.body.width - usual.width) + abs(it.body.height - usual.height))
    return foe.rig, foe.body


def attack_clip(content: Content, rig: str) -> str:
    clips = content.clips[rig].clips.items()
    return next((name for name, clip in clips if name not in FOE_CLIPS and not clip.loop), "idle")


def move_clip(content: Content, move: str, is_swing: bool) -> str:
    """The clip of the first form's move with this id, or else of its first that will do."""
    moves, clips = content.move_index.moveset(next(iter(content.forms))).moves, content.clips["player"].clips
    used = [each.move.pattern.clip for each in (*filter(None, [moves.get(move)]), *moves.values())]
    for clip in (*used, *clips):
        if not is_swing or "open" in clips[clip].events:
            return clip
    raise BadInput("No clip in content/clips/player.toml can time a swing. Give one `events = { open = 2 }`.")


def jump_feedback(content: Content) -> str:
    cues = content.tables["cues"].get("jumped", {})
    return str(cues.get("double", cues.get("any", "")))
