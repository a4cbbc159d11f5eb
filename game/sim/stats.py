"""The player's HP, soul, spirit, springs, geo and air charges, and what items add to them."""

from typing import Literal, get_args

from game.schema import content_keys as keys
from game.schema.content import Content
from game.schema.forms import FormSkill, Item, SkillModifier, SkillSlot
from game.sim.context import TickContext
from game.sim.events import ChargesEmptied, ChargesRefilled, SpringEarned
from game.sim.state.player import Progress

Stat = Literal["hp", "soul", "spirit", "springs", "geo", "kill_points"]
STATS: tuple[Stat, ...] = get_args(Stat)
MAX_GEO = 999_999_999


def items(progress: Progress, content: Content) -> list[Item]:
    return [content.items[name] for name in progress.items if name in content.items]


def max_hp(progress: Progress, content: Content) -> int:
    return content.stats.max_hp + sum(item.max_hp for item in items(progress, content))


def max_springs(progress: Progress, content: Content) -> int:
    return content.stats.springs.max + sum(item.max_springs for item in items(progress, content))


def air_charges(tick: TickContext) -> int:
    """Air dashes and plunges left."""
    extra = sum(item.air_charges for item in items(tick.progress, tick.content))
    return max(0, tick.content.movement.dash.air_charges + extra - tick.player.charges_spent)


def skill_modifier(tick: TickContext, slot: SkillSlot) -> SkillModifier:
    """All that items do to one of the current form's skills, multiplied."""
    skill = keys.attack_id(tick.progress.form, slot)
    cost = damage = reach = 1.0
    for item in items(tick.progress, tick.content):
        if (modifier := item.modifier) and modifier.skill == skill:
            cost *= modifier.cost
            damage *= modifier.damage
            reach *= modifier.reach
    return SkillModifier(skill=skill, cost=cost, damage=damage, reach=reach)


def skill_cost(tick: TickContext, slot: SkillSlot) -> int:
    """What one of the current form's skills costs, in soul or spirit."""
    skill: FormSkill = getattr(tick.form, slot)
    return int(skill.cost * skill_modifier(tick, slot).cost + 0.5)


def skill_funds(tick: TickContext, slot: SkillSlot) -> int:
    """How much the player has of what pays for a skill."""
    return tick.progress.soul if slot == "soul" else int(tick.player.spirit)


def can_afford(tick: TickContext, slot: SkillSlot) -> bool:
    return tick.cheats.infinite or skill_funds(tick, slot) >= skill_cost(tick, slot)


def give(tick: TickContext, stat: Stat, amount: float) -> None:
    """Adds an amount, which may be negative, within the stat's limits."""
    player, progress, stats = tick.player, tick.progress, tick.content.stats

    def limited(value: float, most: int) -> float:
        return max(0, min(most, value + amount))

    match stat:
        case "hp":
            player.hp = int(limited(player.hp, max_hp(progress, tick.content))) if player.state != "dead" else 0
        case "soul":
            progress.soul = int(limited(progress.soul, stats.soul.max)) if player.state != "dead" else 0
        case "spirit":
            player.spirit = float(limited(player.spirit, stats.spirit.max))
        case "springs":
            progress.springs = int(limited(progress.springs, max_springs(progress, tick.content)))
        case "geo":
            progress.geo = int(limited(progress.geo, MAX_GEO))
        case "kill_points":
            progress.kill_points = int(limited(progress.kill_points, stats.springs.kill_points))
            if progress.kill_points == stats.springs.kill_points:
                progress.kill_points = 0
                give(tick, "springs", 1)
                tick.events.append(SpringEarned(player.x, player.middle))


def give_item(tick: TickContext, name: str) -> None:
    if item := tick.content.items.get(name):
        tick.progress.items.append(name)
        if item.ability:
            tick.progress.abilities[item.ability] = True
        give(tick, "hp", item.max_hp)
        give(tick, "springs", item.max_springs)
        give(tick, "geo", item.geo)


def pay(tick: TickContext, stat: Stat, amount: int) -> None:
    if not tick.cheats.infinite:
        give(tick, stat, -amount)


def refill(tick: TickContext) -> None:
    """What a rest does."""
    give(tick, "hp", max_hp(tick.progress, tick.content))
    give(tick, "spirit", tick.content.stats.spirit.max)
    give(tick, "springs", max_springs(tick.progress, tick.content))


def spend_air_charge(tick: TickContext) -> None:
    if not tick.cheats.infinite:
        tick.player.charges_spent += 1
        if not air_charges(tick):
            tick.events.append(ChargesEmptied(tick.player.x, tick.player.middle))


def refill_air_charges(tick: TickContext, by: Literal["landing", "wall_jump", "hit", "parry"]) -> None:
    if tick.player.charges_spent:
        tick.player.charges_spent = 0
        tick.events.append(ChargesRefilled(tick.player.x, tick.player.middle, by))
