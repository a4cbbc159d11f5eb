"""Explains in plain words, with numbers, why a button press was refused."""

from editor.documents.messages import Message, message, recognised
from game.language import N_
from game.sim.events import RefusalReason, Refused

BUTTON_NAMES = {
    "jump": N_("Jump"),
    "dash": N_("Dash"),
    "attack": N_("Attack"),
    "parry": N_("Parry"),
    "soul": N_("Soul skill"),
    "spirit1": N_("Spirit skill 1"),
    "spirit2": N_("Spirit skill 2"),
    "spring": N_("Spring"),
    "interact": N_("Interact"),
}
SUBJECTS = (N_("spring"), N_("air charge"), N_("double jump"), N_("aerial dash"), N_("parry"))
MESSAGES: dict[RefusalReason, str] = {
    "coyote": N_("{act} came {over} after coyote time ended ({need_ticks})"),
    "early": N_("{act} was {have_ticks} early"),
    "late": N_("{act} was {have_ticks} late"),
    "not_perfect": N_("{act} was {have_ticks} too early to be perfect, and only a perfect one stops this"),
    "cost": N_("{act} needs {need}; you have {have}"),
    "cooldown": N_("{act} came {under} before its cooldown ended ({need_ticks})"),
    "priority": N_("{act} cannot interrupt {subject}"),
    "locked": N_("{act} needs the ability {subject}"),
    "no_charge": N_("{act} found no {subject} left"),
    "not_grounded": N_("{act} needs the ground"),
    "too_high": N_("{act} cannot climb a wall above where you first held it"),
    "silenced": N_("{act} cannot be cast while you are silenced"),
    "rooted": N_("{act} cannot move you while you are rooted"),
    "full_hp": N_("{act} would be wasted at full HP"),
    "nothing_near": N_("{act} found nothing within reach"),
    "behind": N_("{act} faced away from {subject}"),
    "unblockable": N_("{act} cannot stop {subject}, which is unblockable"),
    "condition": N_("{act} found no move: it needs {raw_subject}"),
    "link_early": N_("{act} was {have_ticks} early for {raw_subject}"),
    "link_late": N_("{act} was {have_ticks} late for {raw_subject}"),
    "uncharged": N_("{act} was let go {under} before {raw_subject} was charged ({need_ticks})"),
    "custom": N_("{act} {subject}"),
}


def format_ticks(count: int) -> Message:
    return Message.ngettext("{count} tick", "{count} ticks", count)


def describe_refusal(event: Refused) -> Message:
    why = event.why
    words = MESSAGES.get(why.reason, N_("{act} was refused: {reason}"))
    if why.reason == "not_grounded" and why.subject == "under water":
        words = N_("{act} cannot start under water")
    elif why.reason == "not_grounded" and why.subject:
        words = N_("{act} cannot start {subject}")
    elif why.reason == "not_grounded" and why.key:
        words = N_("{act} was pressed in the air, and its buffer ran out before you landed")
    elif why.reason == "cost" and why.subject == "geo":
        words = N_("That costs {need} geo; you have {have}")
    subject = why.subject.replace("_", " ")
    return message(
        words,
        act=message(BUTTON_NAMES[event.button]) if event.button in BUTTON_NAMES else event.button.capitalize(),
        reason=why.reason.replace("_", " "),
        subject=recognised(subject, SUBJECTS) if why.reason in ("locked", "no_charge") else subject,
        raw_subject=why.subject,
        have=why.have,
        need=why.need,
        have_ticks=format_ticks(why.have),
        need_ticks=format_ticks(why.need),
        over=format_ticks(why.have - why.need),
        under=format_ticks(why.need - why.have),
    )
