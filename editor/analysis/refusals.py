"""Explains in plain words, with numbers, why a button press was refused."""

from game.sim.events import RefusalReason, Refused

BUTTON_NAMES = {"soul": "Soul skill", "spirit1": "Spirit skill 1", "spirit2": "Spirit skill 2"}
MESSAGES: dict[RefusalReason, str] = {
    "coyote": "{act} came {over} after coyote time ended ({need_ticks})",
    "early": "{act} was {have_ticks} early",
    "late": "{act} was {have_ticks} late",
    "not_perfect": "{act} was {have_ticks} too early to be perfect, and only a perfect one stops this",
    "cost": "{act} needs {need}; you have {have}",
    "cooldown": "{act} came {under} before its cooldown ended ({need_ticks})",
    "priority": "{act} cannot interrupt {subject}",
    "locked": "{act} needs the ability {subject}",
    "no_charge": "{act} found no {subject} left",
    "not_grounded": "{act} needs the ground",
    "too_high": "{act} cannot climb a wall above where you first held it",
    "silenced": "{act} cannot be cast while you are silenced",
    "rooted": "{act} cannot move you while you are rooted",
    "full_hp": "{act} would be wasted at full HP",
    "nothing_near": "{act} found nothing within reach",
    "behind": "{act} faced away from {subject}",
    "unblockable": "{act} cannot stop {subject}, which is unblockable",
    "condition": "{act} found no move: it needs {raw_subject}",
    "link_early": "{act} was {have_ticks} early for {raw_subject}",
    "link_late": "{act} was {have_ticks} late for {raw_subject}",
    "uncharged": "{act} was let go {under} before {raw_subject} was charged ({need_ticks})",
    "custom": "{act} {subject}",
}


def format_ticks(count: int) -> str:
    return "1 tick" if count == 1 else f"{count} ticks"


def describe_refusal(event: Refused) -> str:
    why = event.why
    words = MESSAGES.get(why.reason, "{act} was refused: {reason}")
    if why.reason == "not_grounded" and why.subject:
        words = "{act} cannot start {subject}"
    elif why.reason == "not_grounded" and why.key:
        words = "{act} was pressed in the air, and its buffer ran out before you landed"
    elif why.reason == "cost" and why.subject == "geo":
        words = "That costs {need} geo; you have {have}"
    return words.format(
        act=BUTTON_NAMES.get(event.button, event.button.capitalize()),
        reason=why.reason.replace("_", " "),
        subject=why.subject.replace("_", " "),
        raw_subject=why.subject,
        have=why.have,
        need=why.need,
        have_ticks=format_ticks(why.have),
        need_ticks=format_ticks(why.need),
        over=format_ticks(why.have - why.need),
        under=format_ticks(why.need - why.have),
    )
