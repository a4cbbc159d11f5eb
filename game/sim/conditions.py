"""Answers conditions. The one who asks is the enemy or boss whose file has the condition, or else the player."""

from game.schema.conditions import Expression, Question, parse_condition
from game.schema.declare import ticks
from game.sim.context import AnyContext


def holds(ctx: AnyContext, text: str) -> bool:
    """An empty condition always holds."""
    if asked := ctx.content.registry.conditions.get(text):  # Most are one word.
        return bool(asked.holds(ctx))
    return not text or _holds(parse_condition(text), ctx)


def _holds(expression: Expression, ctx: AnyContext) -> bool:
    if isinstance(expression, Question):
        registry = ctx.content.registry
        if (asked := registry.asked_conditions.get(expression)) is None:
            if (condition := registry.classes["condition"].get(expression.name)) is None:
                return ctx.tick.flag(expression.name)
            asked = registry.asked_conditions[expression] = condition(*expression.arguments)
        return bool(asked.holds(ctx))
    match expression.operator:
        case "not":
            return not _holds(expression.operands[0], ctx)
        case "for":
            return ctx.actor.condition_clocks.get(expression.text, 0) > ticks(expression.seconds)
    settling_answer = expression.operator == "or"
    for operand in expression.operands:
        if _holds(operand, ctx) == settling_answer:
            return settling_answer
    return not settling_answer


def run_clocks(ctx: AnyContext) -> None:
    """Counts the ticks for which each condition before a `for` has held, among those that an actor may ask."""
    actor, lasting = ctx.actor, ctx.content.lasting_conditions
    kind = getattr(actor, "kind", None)
    asked = lasting.get(kind, {}) if kind else lasting.get("", {}) | lasting.get(f"levels.{ctx.tick.world.level}", {})
    if (clocks := actor.condition_clocks) or asked:
        actor.condition_clocks = {text: clocks.get(text, 0) + 1 for text, inner in asked.items() if _holds(inner, ctx)}
